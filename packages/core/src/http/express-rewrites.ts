import { legacyTarget } from './routed-target.js';

/** What Express's router keeps on the request. */
export interface ExpressRouting {
  readonly url?: string | undefined;
  readonly originalUrl?: string;
  readonly baseUrl?: string;
}

/** A mounted router leaves this part of an absolute target in place, and cuts its prefix from what follows. */
const ORIGIN = /^[^/?]*:\/\/[^/?]*/;

/** The target that Express now routes, with the prefixes of mounted routers put back, unless that is the one sent. */
export function expressRewrites({ url, originalUrl, baseUrl }: ExpressRouting): string[] | undefined {
  if (url === undefined || originalUrl === undefined || baseUrl === undefined) return undefined;
  if (baseUrl === '') return url === originalUrl ? undefined : [legacyTarget(url)];
  const origin = url[0] === '/' ? '' : (ORIGIN.exec(url)?.[0] ?? '');
  const rest = url.slice(origin.length);
  const whole = origin + baseUrl + rest;
  // The router adds a slash where nothing of the path is left.
  if (whole === originalUrl || origin + baseUrl + rest.replace(/^\//, '') === originalUrl) return undefined;
  return [legacyTarget(whole)];
}
