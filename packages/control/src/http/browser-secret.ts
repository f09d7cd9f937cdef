import { randomBytes } from 'node:crypto';
import { parseCookies } from '@headgate/core/internal';

const NAME = 'headgate-browser';
const LASTS_SECONDS = 30 * 24 * 3600;

/** A random value that tells one browser from another. It signs nobody in, and no script can read it. */
export function browserSecretIn(cookies: string | null | undefined): string | undefined {
  return parseCookies(cookies ?? '')
    .get(NAME)
    ?.find((it) => /^[0-9a-f]{64}$/.test(it));
}

/** Without a `Path`, the cookie is for the folder of the request as the browser sees it, whatever a proxy rewrites. */
export function renewBrowserSecret({ headers, url }: Request): { secret: string; cookie: string } {
  const secret = browserSecretIn(headers.get('cookie')) ?? randomBytes(32).toString('hex');
  const secure = url.startsWith('https:') ? '; Secure' : '';
  return { secret, cookie: `${NAME}=${secret}; Max-Age=${LASTS_SECONDS}; HttpOnly; SameSite=Lax${secure}` };
}
