import type { CheckRequest, Decision } from '@headgate/core';
import {
  fastifyRequest,
  legacyTarget,
  type NodeRequest,
  type NodeResponse,
  nodeRequest,
  type RouteFinder,
} from '@headgate/core/adapter';

/** Express's request is Node's own. Fastify's holds that in `raw`. */
export interface PlatformRequest extends NodeRequest {
  readonly raw?: NodeRequest;
  readonly url?: string;
  readonly originalUrl?: string;
  readonly route?: { readonly path?: unknown };
  readonly routeOptions?: { readonly url?: string | undefined };
  readonly res?: PlatformResponse;
  rateLimit?: Decision;
}

export interface PlatformResponse extends NodeResponse {
  readonly raw?: NodeResponse;
  status(code: number): unknown;
  header(name: string, value: string): unknown;
  send(body: unknown): unknown;
}

export function httpRequest(req: PlatformRequest, route: string | RouteFinder<PlatformRequest>): CheckRequest {
  if (req.raw) return fastifyRequest(req.raw, req, route);
  return nodeRequest(req, legacyTarget(req.originalUrl ?? req.url ?? ''), req, undefined, route);
}
