import type { HeaderSource } from '../request/headers.js';
import type { CheckRequest } from '../request/view.js';

/** What is read of Node's `IncomingMessage` or `Http2ServerRequest`. */
export interface NodeRequest {
  readonly method?: string | undefined;
  readonly headers: HeaderSource;
  readonly socket?: { readonly remoteAddress?: string | undefined } | undefined;
}

/**
 * Reads a Node request. Call it before the first `await`: a socket that has closed no longer knows its peer.
 *
 * @example
 * mount.enter(nodeRequest(ctx.req, ctx.originalUrl, ctx), ctx.state.rateLimit);
 */
export function nodeRequest<Native>(req: NodeRequest, url: string | undefined, native: Native): CheckRequest<Native> {
  return { ip: peerOf(req), method: req.method, url, headers: req.headers, native };
}

function peerOf({ socket }: NodeRequest): string | undefined {
  const address = socket?.remoteAddress;
  if (address !== undefined) return address;
  // A TCP connection that was reset has no address either, and must not pass for a trusted Unix socket.
  const server = (socket as { server?: { address?(): unknown } } | undefined)?.server;
  return typeof server?.address?.() === 'string' ? 'unix' : undefined;
}

/**
 * The target as Express and Koa route it. Their URL parser reads `\` as `/` if the target has a fragment or a scheme,
 * and resolves no dot segments, which neither of a rule's two readings would match.
 *
 * @example
 * nodeRequest(req, legacyTarget(req.originalUrl), req);
 */
export function legacyTarget(url: string): string {
  if (!url.includes('\\') || (url.startsWith('/') && !url.includes('#'))) return url;
  return url.replace(/^[^?#]*/, (path) => path.replaceAll('\\', '/'));
}
