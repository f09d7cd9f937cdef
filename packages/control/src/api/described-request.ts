import { parse as parseQuery } from 'node:querystring';
import type { CheckRequest } from '@headgate/core';
import { type Field, type Operations, parseAddress, parseCookies } from '@headgate/core/internal';
import { typedUrl } from '@headgate/policy/internal';

const TEXT_FIELDS = ['ip', 'method', 'url', 'action'];
const PEERS_WITHOUT_ADDRESS = ['', 'unix', 'platform'];
/** Twice what Node's server takes by default. Rules take longer on a longer request. */
const LARGEST_REQUEST_BYTES = 32 * 1024;
const WHOLE_URL = /^https?:\/\/(?:[^/?#]*@)?([^/?#]*)\/?(.*)$/is;
/** Hono's `get` reads the app's variables, such as `user`, and those cannot be known to be absent. */
const HEADER_NAME = /-|^(accept|authorization|cookie|forwarded|host|origin|referr?er)$/;

export interface DescribedRequest extends CheckRequest {
  readonly headers: Readonly<Record<string, string | readonly string[]>>;
  readonly body?: unknown;
  /** Whether a header or body that is not described is known to be absent. */
  readonly complete?: boolean | undefined;
}

export function readRequest(field: Field): DescribedRequest {
  const known = [...TEXT_FIELDS, 'headers', 'attributes', 'body', 'complete'];
  field.object(known, `a request, such as { "ip": "203.0.113.7", "url": "/" }`);
  const [headers, attributes] = [field.get('headers'), field.get('attributes')];
  for (const it of [headers, attributes]) if (it.given && !it.isObject) it.expected('an object of names and values');
  const lines = headers.names().flatMap((name) => headers.get(name).items());
  for (const it of [...TEXT_FIELDS.map((name) => field.get(name)), ...lines]) {
    if (it.given && typeof it.value !== 'string') it.expected('text');
  }
  const [ip, method, typed, action] = TEXT_FIELDS.map((name) => {
    const { value } = field.get(name);
    return typeof value === 'string' ? value.trim() : undefined;
  });
  if (!PEERS_WITHOUT_ADDRESS.includes(ip ?? '') && parseAddress(ip ?? '') === undefined) {
    field.get('ip').expected('one address, such as 203.0.113.7');
  }
  const complete = field.get('complete').boolean();
  const size = Buffer.byteLength(JSON.stringify(field.value) ?? '');
  if (size > LARGEST_REQUEST_BYTES)
    field.report(`a request may take ${LARGEST_REQUEST_BYTES} bytes, and this has ${size}`);
  field.throwIfBad();
  const url = typed && typedUrl(typed);
  // A client sends a whole URL as a path and a Host header.
  const [, host, rest] = WHOLE_URL.exec(url ?? '') ?? [];
  const renamed = <Value>(of: Field, rename: (name: string) => string): Record<string, Value> =>
    Object.fromEntries(of.names().map((name) => [rename(name), of.get(name).value as Value]));
  return {
    ip,
    method,
    action,
    complete,
    body: field.get('body').value,
    url: rest === undefined ? url : `/${rest.replace(/#.*/s, '')}`,
    // In lower case, as the host's attribute functions expect of Node.
    headers: { ...(host && { host }), ...renamed<string>(headers, (name) => name.toLowerCase()) },
    attributes: renamed(attributes, (name) => name.replace(/^attr\./, '')),
  };
}

/**
 * Gives the host's functions what the frameworks' requests have in common. Reading anything else, such as the `user`
 * that a middleware adds, throws: its value is unknown, which is not the same as absent.
 */
export function withStandIn(request: DescribedRequest, onUnknown?: () => void): CheckRequest {
  const unknown = (name: string): never => {
    onUnknown?.();
    throw new Error(`the described request has no ${name}`);
  };
  const strict = (known: object): object =>
    new Proxy(known, {
      get: (target, name) =>
        name in target || typeof name === 'symbol' || name === 'then' ? Reflect.get(target, name) : unknown(name),
    });
  const { ip, method, url, action, attributes, body, complete } = request;
  const lines = new Map(Object.entries(request.headers).map(([name, it]) => [name, [it].flat().join(', ')]));
  const [, path, search = ''] = /^([^?]*)\??(.*)$/s.exec(url ?? '') ?? [];
  const query = parseQuery(search);
  const cookies = [...parseCookies(lines.get('cookie') ?? '')].map(([name, [first]]) => [name, first]);
  const header = (written: string): string | undefined => {
    const name = written.toLowerCase();
    return lines.get(name) ?? (complete && HEADER_NAME.test(name) ? undefined : unknown(written));
  };
  const headers = Object.defineProperty({ ...request.headers }, 'get', { value: (it: string) => header(it) ?? null });
  const hasBody = body !== undefined || complete;
  const shared = {
    method: method?.toUpperCase(),
    url,
    originalUrl: url,
    path,
    headers,
    header,
    // Behind a proxy, it depends on the framework's own settings.
    ...(!lines.has('x-forwarded-for') && { ip }),
    ...(hasBody && { body, json: async () => body }),
  };
  const hostname = lines.get('host')?.replace(/:\d+$/, '');
  const native = strict({
    ...shared,
    get: header,
    query,
    action,
    attributes,
    ...(hostname && { hostname }),
    // Koa's are behind a method.
    cookies: Object.defineProperty(Object.fromEntries(cookies), 'get', {
      value: (name: string) => cookies.find(([it]) => it === name)?.[1],
    }),
    socket: strict({ remoteAddress: ip }),
    // Koa's context, and Hono's.
    request: strict({ ...shared, get: header, query }),
    req: strict({ ...shared, query: (name?: string) => (name === undefined ? query : [query[name]].flat()[0]) }),
  });
  return { ip, method, url, action, attributes, headers: request.headers, native };
}

/** Runs the `attributes` functions. One that has met something unknown is unresolved, even if it caught the error. */
export async function runAttributes(
  operations: Operations,
  request: DescribedRequest,
): ReturnType<Operations['resolveAttributes']> {
  const guessed = new Set<string>();
  const found = await operations.resolveAttributes(
    request,
    (name) => withStandIn(request, () => guessed.add(name)).native,
  );
  return {
    attributes: { ...found.attributes, ...Object.fromEntries([...guessed].map((name) => [name, undefined])) },
    unresolved: [...new Set([...found.unresolved, ...guessed])],
  };
}
