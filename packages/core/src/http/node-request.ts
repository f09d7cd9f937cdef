import type { CheckRequest } from '../request/check-request.js';
import type { HeaderSource } from '../request/headers.js';
import { NODE_READINGS } from './node-readings.js';
import { type ExpressRouting, expressRewrites } from './routed-target.js';

/** What is read of Node's `IncomingMessage` or `Http2ServerRequest`. */
export interface NodeRequest {
  readonly method?: string | undefined;
  readonly headers: HeaderSource;
  readonly socket?: { readonly remoteAddress?: string | undefined } | undefined;
}

/**
 * Reads a Node request. Call it before the first `await`: a socket that has closed no longer knows its peer.
 * Rules also see the `hostname`, `query` and `cookies` of `native`, where it has them. `rewrites` are what the app has
 * rewritten `url` to. Those of Express are found without it.
 *
 * @example
 * mount.enter(nodeRequest(ctx.req, ctx.originalUrl, ctx), ctx.state.rateLimit);
 */
export function nodeRequest<Native>(
  req: NodeRequest,
  url: string | undefined,
  native: Native,
  rewrites: readonly string[] | undefined = expressRewrites(req as ExpressRouting),
): CheckRequest<Native> {
  return { ip: peerOf(req), method: req.method, url, rewrites, headers: req.headers, native, reported: NODE_READINGS };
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
