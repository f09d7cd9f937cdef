import type { CheckRequest, Decision } from '@headgate/core';
import {
  fastifyRequest,
  legacyTarget,
  type NodeRequest,
  type NodeResponse,
  nodeRequest,
  peerOf,
} from '@headgate/core/adapter';
import type { ExecutionContext } from '@nestjs/common';

/** Express's request is Node's own. Fastify's holds that in `raw`. */
export interface PlatformRequest extends NodeRequest {
  readonly raw?: NodeRequest;
  readonly url?: string;
  readonly originalUrl?: string;
  readonly res?: PlatformResponse;
  rateLimit?: Decision;
}

export interface PlatformResponse extends NodeResponse {
  readonly raw?: NodeResponse;
  status(code: number): unknown;
  header(name: string, value: string): unknown;
  send(body: unknown): unknown;
}

export function httpRequest(req: PlatformRequest): CheckRequest {
  return req.raw ? fastifyRequest(req.raw, req) : nodeRequest(req, legacyTarget(req.originalUrl ?? req.url ?? ''), req);
}

/** What Apollo, Mercurius and graphql-ws put in a resolver's context. Nest's drivers always add `req`. */
interface GraphqlContext {
  readonly req?: PlatformRequest & { readonly extra?: { readonly request?: PlatformRequest } };
  readonly request?: PlatformRequest;
  readonly res?: PlatformResponse;
  readonly reply?: PlatformResponse & { readonly request?: PlatformRequest };
}

/** Over a WebSocket, the request is the one that opened it, and there is no response. */
export function graphqlExchange(context: ExecutionContext): { req?: PlatformRequest; res?: NodeResponse } {
  const given = context.getArgByIndex<GraphqlContext | undefined>(2) ?? {};
  const req = [given.req, given.req?.extra?.request, given.request, given.reply?.request].find((it) => it?.headers);
  // Fastify's WebSockets leave a response on the upgraded request, and it never ends.
  if (((req?.raw ?? req) as { upgrade?: boolean } | undefined)?.upgrade) return { req };
  const responses = [given.res?.raw, given.res, given.reply?.raw, req?.res, req && responseOnSocket(req)];
  return { req, res: responses.find((it) => typeof it?.writeHead === 'function') };
}

/** Apollo on Fastify passes on the request alone, which has no public way to its response. */
function responseOnSocket(req: PlatformRequest): NodeResponse | undefined {
  const res = (req.socket as { _httpMessage?: NodeResponse & { req?: unknown } } | undefined)?._httpMessage;
  return res?.req === (req.raw ?? req) ? res : undefined;
}

/** A client of Socket.IO, or of ws. */
interface GatewayClient {
  readonly request?: NodeRequest;
  readonly handshake?: { readonly address?: string; readonly headers?: NodeRequest['headers'] };
  readonly _socket?: NodeRequest['socket'];
}

/** A gateway's or a microservice's message. It has no method or path, and its functions get the `ExecutionContext`. */
export function messageRequest(context: ExecutionContext): CheckRequest {
  const client = context.getType() === 'ws' ? context.getArgByIndex<GatewayClient | undefined>(0) : undefined;
  return {
    ip: client?.handshake?.address ?? peerOf({ socket: client?._socket }),
    headers: client?.handshake?.headers ?? client?.request?.headers,
    native: context,
  };
}
