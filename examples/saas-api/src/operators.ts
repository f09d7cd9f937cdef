import { createHash, timingSafeEqual } from 'node:crypto';

const digestOf = (text: string | Buffer): Buffer => createHash('sha256').update(text).digest();

/**
 * HTTP Basic authentication for the `name:password` pairs in a comma-separated list. A real app would look at its own
 * session here.
 */
export function operatorAuthentication(accounts: string): (request: Request) => string | Response {
  const known = accounts.split(',').filter((pair) => /^[^:]+:./.test(pair));
  return (request) => {
    const [, encoded = ''] = /^Basic (.+)$/i.exec(request.headers.get('authorization') ?? '') ?? [];
    const given = digestOf(Buffer.from(encoded, 'base64'));
    const name = known.find((pair) => timingSafeEqual(digestOf(pair), given))?.split(':')[0];
    const headers = { 'www-authenticate': 'Basic realm="Rate limits", charset="UTF-8"' };
    return name ?? new Response('Sign in as one of the accounts in OPERATORS.', { status: 401, headers });
  };
}
