import { peerByHeaders } from './next-sockets.js';
import { type NodeRequest, peerOf } from './node-request.js';

interface BunServer {
  requestIP?(request: Request): { address: string } | null;
  readonly url?: { readonly protocol: string };
}

/** What Bun, Deno and `@hono/node-server` pass beside a request. */
interface Bindings extends BunServer {
  readonly incoming?: NodeRequest;
  /** Bun's server, in an app with bindings of its own. */
  readonly server?: BunServer;
  readonly remoteAddr?: { readonly transport?: string; readonly hostname?: string };
}

/**
 * The peer of a fetch handler's request, from the handler's second argument. It is `platform` if neither that nor
 * Next.js's server tells of a socket, and undefined for a socket that has lost its address.
 *
 * @example
 * Bun.serve({ fetch: (request, server) => new Response(fetchPeer(request, server)) });
 */
export function fetchPeer(request: Request, bindings: unknown): string | undefined {
  if (typeof bindings !== 'object' || bindings === null) return peerByHeaders(request.headers);
  const env: Bindings = bindings;
  if (env.incoming) return peerOf(env.incoming);
  const bun = env.server?.requestIP ? env.server : env;
  if (bun.requestIP) return bun.requestIP(request)?.address ?? (bun.url?.protocol === 'unix:' ? 'unix' : undefined);
  if (!('remoteAddr' in env)) return peerByHeaders(request.headers);
  try {
    return env.remoteAddr?.transport === 'unix' ? 'unix' : env.remoteAddr?.hostname;
  } catch {
    // Deno throws once the request has closed.
    return undefined;
  }
}
