import type { CheckRequest } from '@headgate/core';
import { type NodeRequest, type NodeResponse, peerOf } from '@headgate/core/adapter';
import type { Context } from 'hono';

interface BunServer {
  requestIP?(request: Request): { address: string } | null;
  readonly url?: { readonly protocol: string };
}

/** What Node, Bun and Deno put in `c.env`. */
export interface Bindings extends BunServer {
  readonly incoming?: NodeRequest;
  readonly outgoing?: NodeResponse;
  /** Bun's server, in an app with bindings of its own. */
  readonly server?: BunServer;
  readonly remoteAddr?: { readonly transport?: string; readonly hostname?: string };
}

export function requestOf(c: Context): CheckRequest<Context> {
  const { req } = c;
  const { url } = req;
  const query = url.indexOf('?');
  return {
    ip: c.env ? peerIn(c.env, req.raw) : undefined,
    method: req.method,
    // The path that Hono routed. Each runtime builds `url` in its own way, and partly from the Host header.
    url: query < 0 ? req.path : req.path + url.slice(query),
    // Over HTTP/2 and under `app.request()`, only the URL names the host.
    headers: { get: (name: string) => req.header(name) ?? (name === 'host' ? url.split('/')[2] : undefined) },
    native: c,
  };
}

function peerIn(env: Bindings, request: Request): string | undefined {
  if (env.incoming) return peerOf(env.incoming);
  const bun = env.server?.requestIP ? env.server : env;
  if (bun.requestIP) return bun.requestIP(request)?.address ?? (bun.url?.protocol === 'unix:' ? 'unix' : undefined);
  try {
    return env.remoteAddr?.transport === 'unix' ? 'unix' : env.remoteAddr?.hostname;
  } catch {
    // Deno throws once the request has closed.
    return undefined;
  }
}
