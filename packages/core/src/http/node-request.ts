import type { CheckRequest, RouteFinder } from '../request/check-request.js';
import type { HeaderSource } from '../request/headers.js';
import { NODE_READINGS } from './node-readings.js';

/** What is read of Node's `IncomingMessage` or `Http2ServerRequest`. */
export interface NodeRequest {
  readonly method?: string | undefined;
  readonly headers: HeaderSource;
  readonly socket?: { readonly remoteAddress?: string | undefined } | undefined;
}

/**
 * Reads a Node request. Call it before the first `await`: a socket that has closed no longer knows its peer.
 * Rules also see the `hostname`, `query` and `cookies` of `native`, where it has them. `rewrites` are what the app has
 * rewritten `url` to. Those of Express are found without it. `route` serves the source of that name.
 *
 * @example
 * mount.enter(nodeRequest(ctx.req, ctx.originalUrl, ctx), ctx.state.rateLimit);
 */
export function nodeRequest<Native>(
  req: NodeRequest,
  url: string | undefined,
  native: Native,
  rewrites: readonly string[] | undefined = expressRewrites(req as ExpressRouting),
  route?: string | RouteFinder<Native>,
): CheckRequest<Native> {
  const { method, headers } = req;
  return { ip: peerOf(req), method, url, rewrites, route, headers, native, reported: NODE_READINGS };
}

/**
 * The socket's peer: its address, `unix`, or undefined if the connection was reset before it was read.
 *
 * @example
 * const request = { ip: peerOf(req), method: req.method, url: req.url, headers: req.headers };
 */
export function peerOf({ socket }: Pick<NodeRequest, 'socket'>): string | undefined {
  const address = socket?.remoteAddress;
  if (address !== undefined) return address;
  // A TCP connection that was reset has no address either, and must not pass for a trusted Unix socket.
  const server = (socket as { server?: { listening?: boolean; address?(): unknown } } | undefined)?.server;
  const listensOn = server?.address?.();
  // A Unix socket that was inherited as a file descriptor has no name.
  return typeof listensOn === 'string' || (listensOn === null && server?.listening) ? 'unix' : undefined;
}

/** A path, `*`, or an absolute URL whose host ends at the same place for every parser. */
export const PLAIN_START =
  /^(?:\/|\*$|(?:http|ws)s?:\/\/(?:[\w.~%:-]*@)?(?:[\w.-]*|\[[\da-f:.]+\])(?::\d*)?(?:\/|$|\?[^/]*$))/i;

/**
 * Routers disagree on which path such a target names, so no rule could be sure to meet it. No real client sends one.
 */
export function ambiguous(): Error {
  return Object.assign(new Error('The request target is ambiguous'), { status: 400, statusCode: 400, expose: true });
}

/** What makes Express and Koa hand a target to Node's legacy URL parser. */
const NEEDS_LEGACY_PARSER = /^[^/]|[#\s]/;
/** That parser trims spaces and escapes these, which moves where a prefix ends. */
const REWRITTEN_BY_LEGACY_PARSER = /^[^?#]*[\s"'<>^`{|}]/;
/**
 * It also finds a host in `//user@host`. A mounted router parses what follows its prefix again, so that may start at
 * any `//`, or at a backslash, before which Express puts a slash.
 */
const MAY_START_A_HOST = /^(?=\/)[^?#]*?(?:\/\/|\\)/;

/**
 * The target as Express and Koa route it: with a fragment or a scheme, they read `\` as `/` and resolve no dots,
 * which none of a rule's readings would match. Throws an error with status 400 for an ambiguous target.
 *
 * @example
 * nodeRequest(req, legacyTarget(req.originalUrl), req);
 */
export function legacyTarget(url: string): string {
  if (!NEEDS_LEGACY_PARSER.test(url)) return url;
  const target = url.replace(/^[^?#]*/, (path) => path.replaceAll('\\', '/'));
  if (!PLAIN_START.test(url) || REWRITTEN_BY_LEGACY_PARSER.test(target)) throw ambiguous();
  const start = MAY_START_A_HOST.exec(url);
  if (start && url.includes('@', start[0].length)) throw ambiguous();
  return target;
}

/** What Express's router keeps on the request. */
interface ExpressRouting {
  readonly url?: string | undefined;
  readonly originalUrl?: string;
  readonly baseUrl?: string;
}

/** A mounted router leaves this part of an absolute target in place, and cuts its prefix from what follows. */
const ORIGIN = /^[^/?]*:\/\/[^/?]*/;

/** The target that Express now routes, with the prefixes of mounted routers put back, unless that is the one sent. */
function expressRewrites({ url, originalUrl, baseUrl }: ExpressRouting): string[] | undefined {
  if (url === undefined || originalUrl === undefined || baseUrl === undefined) return undefined;
  if (baseUrl === '') return url === originalUrl ? undefined : [legacyTarget(url)];
  const origin = url[0] === '/' ? '' : (ORIGIN.exec(url)?.[0] ?? '');
  const rest = url.slice(origin.length);
  const whole = origin + baseUrl + rest;
  // The router adds a slash where nothing of the path is left.
  if (whole === originalUrl || origin + baseUrl + rest.replace(/^\//, '') === originalUrl) return undefined;
  return [legacyTarget(whole)];
}
