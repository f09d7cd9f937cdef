import { quote } from '@headgate/core/internal';
import { mediaTypeOf } from './body.js';
import { Problem } from './responses.js';

const FORM_TYPES = ['application/x-www-form-urlencoded', 'multipart/form-data', 'text/plain'];

/** Throws if a page of another origin may have made a browser send this request with its user's credentials. */
export function refuseCrossSite(request: Request, trustedOrigins: readonly string[]): void {
  if (request.method === 'GET' || request.method === 'HEAD') return;
  const origin = request.headers.get('origin');
  if (!trustedOrigins.includes(origin ?? '') && isFromElsewhere(request, origin)) {
    const source = origin ? quote(origin) : 'another site';
    throw new Problem(403, `A page of ${source} may not do this. If it is yours, list it in trustedOrigins.`);
  }
  // An old browser names no origin, but its forms can send only these types.
  if (FORM_TYPES.includes(mediaTypeOf(request))) {
    throw new Problem(415, `Send Content-Type: application/json, not ${mediaTypeOf(request)}.`);
  }
}

function isFromElsewhere({ headers, url }: Request, origin: string | null): boolean {
  const site = headers.get('sec-fetch-site');
  if (site !== null) return site !== 'same-origin' && site !== 'none';
  // Over plain HTTP, browsers send only this.
  return (
    origin !== null && !(URL.canParse(origin) && new URL(origin).host === (headers.get('host') ?? new URL(url).host))
  );
}
