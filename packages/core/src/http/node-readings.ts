import type { Reported } from '../request/check-request.js';
import { type HeaderSource, readHeader } from '../request/headers.js';
import { unquoted } from '../request/pairs.js';
import { percentDecode } from '../request/percent.js';
import { bracketedValues, type ExpressApp, hasSubApp } from './express-sub-apps.js';

type Fields = Readonly<Record<string, unknown>>;

/** Where method-override and its ports note the method that they replace. */
interface Overridden {
  readonly originalMethod?: unknown;
  /** Node's request, on Koa's context and on Fastify's request. */
  readonly req?: Overridden;
  readonly raw?: Overridden;
}

/** Express's request, Koa's context and Fastify's request agree on these names. Node's own has only the last two. */
interface Native {
  readonly hostname?: unknown;
  readonly query?: unknown;
  readonly cookies?: unknown;
  /** Express's has `get`, for its settings. */
  readonly app?: ExpressApp & { get?(setting: string): unknown };
  /** Fastify's has `parseCookie`, from @fastify/cookie. */
  readonly server?: { parseCookie?(header: string): unknown };
  readonly url?: string;
  readonly headers?: HeaderSource;
}

const BRACKET = /\[|%5b/i;

/** What the handlers of Node's frameworks see. */
export const NODE_READINGS: Reported = {
  host(native?: Native) {
    const hostname = native?.hostname;
    const forwarded = native?.app && native.headers && readHeader(native.headers, 'x-forwarded-host', false);
    if (!forwarded || forwarded === hostname) return hostname;
    // Express has none if it believes a list that starts with a comma. That must not agree with `Host`.
    const own = hostname ?? '';
    return maySeeSubApp(native) ? [own, String(forwarded).split(',')[0]] : own;
  },
  originalMethod: (native?: Overridden) => native?.originalMethod ?? (native?.raw ?? native?.req)?.originalMethod,
  query(native: Native | undefined, name, asSent) {
    const value = parsedValue(native, name, asSent);
    if (!native?.url || !BRACKET.test(native.url) || !maySeeSubApp(native)) return value;
    return [value ?? [], bracketedValues(native.url, name)].flat();
  },
  cookie(native: Native | undefined, name, asSent) {
    const header = native?.headers && readHeader(native.headers, 'cookie', false);
    if (!native || typeof header !== 'string') return asSent;
    const { cookies } = native;
    if (isKoaJar(cookies)) return koaCookie(cookies, name);
    const parsed = cookies ?? native.server?.parseCookie?.(header);
    // cookie-parser may run after the limiter, and it moves a signed cookie out of `cookies`.
    return (isFields(parsed) ? own(parsed, name) : undefined) ?? asCookieParserReads(header, name);
  },
};

function maySeeSubApp({ app }: Native): boolean {
  return typeof app?.get === 'function' && hasSubApp(app);
}

function parsedValue(native: Native | undefined, name: string, asSent: unknown): unknown {
  const query = native && parsedQuery(native);
  if (!isFields(query)) return asSent;
  const value = Object.hasOwn(query, name) ? query[name] : followBrackets(query, name);
  return Array.isArray(value) ? value.flat(Number.POSITIVE_INFINITY) : value;
}

/** Express 5 parses the query again each time that it is asked. */
const expressQueries = new WeakMap<Native, Pick<Native, 'app' | 'url' | 'query'>>();

/** Undefined if the app parses none. */
function parsedQuery(native: Native): unknown {
  const { app, url } = native;
  if (typeof app?.get !== 'function') return native.query;
  if (app.get('query parser') === false) return undefined;
  if (Object.hasOwn(native, 'query')) return native.query;
  const known = expressQueries.get(native);
  if (known?.app === app && known.url === url) return known.query;
  const { query } = native;
  expressQueries.set(native, { app, url, query });
  return query;
}

/** Where a parser such as qs puts `filter[status]`, `ids[]` or `items[][id]`. */
function followBrackets(query: Fields, name: string): unknown[] | undefined {
  if (!name.endsWith(']')) return undefined;
  let values: unknown[] = [query];
  for (const step of name.slice(0, -1).split(/\]?\[/)) {
    values = values.flatMap((value) => {
      if (step === '') return Array.isArray(value) ? value : [];
      return typeof value === 'object' && value !== null && Object.hasOwn(value, step) ? [(value as Fields)[step]] : [];
    });
  }
  return values;
}

interface KoaJar {
  get(name: string, options: { signed: false }): string | undefined;
}

function isKoaJar(cookies: unknown): cookies is KoaJar {
  return isFields(cookies) && typeof cookies.get === 'function';
}

/** Koa decodes nothing. A key takes the first, so that it is the same in every framework. */
function koaCookie(jar: KoaJar, name: string): string[] | undefined {
  const value = jar.get(name, { signed: false });
  return value === undefined ? undefined : [percentDecode(value), value];
}

/** The first of that name, padded only with spaces and tabs. `j:` marks JSON. */
function asCookieParserReads(header: string, name: string): unknown {
  for (const pair of header.split(';')) {
    const equals = pair.indexOf('=');
    if (equals < 0 || unpadded(pair.slice(0, equals)) !== name) continue;
    const value = percentDecode(unquoted(unpadded(pair.slice(equals + 1))));
    try {
      return (value.startsWith('j:') && JSON.parse(value.slice(2))) || value;
    } catch {
      return value;
    }
  }
  return undefined;
}

function unpadded(text: string): string {
  return /[^ \t](?:.*[^ \t])?/s.exec(text)?.[0] ?? '';
}

function isFields(value: unknown): value is Fields {
  return Object.prototype.toString.call(value) === '[object Object]';
}

function own(fields: Fields, name: string): unknown {
  return Object.hasOwn(fields, name) ? fields[name] : undefined;
}
