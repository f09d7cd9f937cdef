import { type Entry, isLogged, type Reading, splitRequestLine } from './entry.js';
import { remembering } from './remembering.js';
import { parseTime } from './time.js';

/** What loggers call each part, best first, in lower case and without punctuation. */
const NAMES = {
  time: 'msec time timestamp ts timeiso8601 timelocal starttime startutc edgestarttimestamp datetime date',
  ip: 'ip clientip remoteaddr remoteaddress remoteip clienthost client',
  method: 'method requestmethod httpmethod clientrequestmethod',
  url: 'url requesturi originalurl requesturl clientrequesturi requestpath uri path',
  request: 'request',
  query: 'query querystring args',
  status: 'status statuscode responsestatus responsecode downstreamstatus edgeresponsestatus',
  host: 'host httphost requesthost clientrequesthost',
  agent: 'useragent httpuseragent clientrequestuseragent',
  referer: 'referer referrer httpreferer httpreferrer',
  forwardedFor: 'xforwardedfor httpxforwardedfor',
  headers: 'headers',
  action: 'action',
  attributes: 'attributes',
};
const HEADER_PARTS = [
  ['host', 'host'],
  ['agent', 'user-agent'],
  ['referer', 'referer'],
  ['forwardedFor', 'x-forwarded-for'],
] as const;
/** Objects in which pino-http, Caddy and Google Cloud put the parts. */
const GROUPS = new Set(['req', 'request', 'httprequest', 'res', 'response']);

type Part = keyof typeof NAMES;

const PARTS = new Map(
  Object.entries(NAMES).flatMap(([part, names]) =>
    names.split(' ').map((name, rank) => [name, { part: part as Part, rank }] as const),
  ),
);

const plainName = remembering((key) => key.toLowerCase().replace(/[^a-z\d]/g, ''));

interface Found {
  readonly parts: Partial<Record<Part, unknown>>;
  readonly ranks: Partial<Record<Part, number>>;
  readonly headers: Entry['headers'];
}

export function readJson(line: string): Reading {
  let record: Record<string, unknown>;
  try {
    record = JSON.parse(line);
  } catch {
    return 'it is not valid JSON';
  }
  const found: Found = { parts: {}, ranks: {}, headers: {} };
  collect(record, found, 'top');
  const { parts, headers } = found;
  const time = parseTime(parts.time);
  if (time === undefined) return parts.time === undefined ? 'it has no time' : 'its time is not understood';
  const target = typeof parts.request === 'string' ? splitRequestLine(parts.request) : undefined;
  const ip = textOf(parts.ip);
  const url = target?.url ?? withQuery(textOf(parts.url), textOf(parts.query));
  const action = textOf(parts.action);
  const method = target?.method ?? textOf(parts.method);
  if (method && !/^[A-Za-z_-]+$/.test(method)) return 'its method is not understood';
  if (!ip && !url && !action) return 'it has no client address, URL or action';
  for (const [part, name] of HEADER_PARTS) setHeader(headers, name, parts[part]);
  if (isObject(parts.headers))
    for (const [name, value] of Object.entries(parts.headers)) setHeader(headers, name, value);
  return {
    time,
    ip,
    method,
    url,
    headers,
    status: Number(textOf(parts.status)) || undefined,
    action,
    attributes: isObject(parts.attributes) ? parts.attributes : undefined,
  };
}

function collect(record: Record<string, unknown>, found: Found, place: string): void {
  for (const key of Object.keys(record)) {
    const value = record[key];
    if (!isLogged(value)) continue;
    const name = plainName(key);
    const known = PARTS.get(name);
    if (isObject(value) && GROUPS.has(name)) {
      if (place === 'top') collect(value, found, name);
    } else if (!known) {
      // nginx's name for a request header.
      if (key.startsWith('http_')) setHeader(found.headers, key.slice('http_'.length).replaceAll('_', '-'), value);
    } else if (known.rank < (found.ranks[known.part] ?? PARTS.size)) {
      if (place.startsWith('res') && known.part !== 'status') continue;
      found.parts[known.part] = value;
      found.ranks[known.part] = known.rank;
    }
  }
}

function setHeader(headers: Entry['headers'], name: string, value: unknown): void {
  const lines = Array.isArray(value) ? value.flatMap((item) => textOf(item) ?? []) : textOf(value);
  if (lines !== undefined && name !== '__proto__') headers[name.toLowerCase()] = lines;
}

function withQuery(url: string | undefined, query: string | undefined): string | undefined {
  return url && query && !url.includes('?') ? `${url}?${query.replace(/^\?/, '')}` : url;
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : undefined;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
