import type { CheckRequest } from '@headgate/core';
import { type NodeRequest, type Passage, peerOf } from '@headgate/core/adapter';
import type { ExecutionContext } from '@nestjs/common';
import { exceptionFor } from '../exception.js';
import type { Route } from '../routes.js';

/** Decides some of a call's rules, given what has been decided of it so far. */
export type Enter = (earlier: unknown) => Passage | Promise<Passage>;

/** Decides calls that have no HTTP response of their own, as those of gateways and microservices. */
export class MessageEnforcer {
  /** Passages that end with their handler. */
  private readonly running = new WeakMap<object, Passage[]>();

  async decide(route: Route, context: ExecutionContext): Promise<boolean> {
    const { message } = route;
    return (
      !message || this.pass((earlier) => message.enter(messageRequest(context, route.name), earlier), route, context)
    );
  }

  async pass(enter: Enter, route: Route, context: ExecutionContext): Promise<boolean> {
    const earlier = this.running.get(context.getArgs()) ?? [];
    const passage = await enter(earlier.at(-1)?.decision);
    if (!passage.decision.allowed) throw await exceptionFor(context.getType(), passage.decision);
    await passage.waitOut(() => () => {});
    this.running.set(context.getArgs(), [...earlier, passage]);
    // A later guard may refuse, and then no interceptor runs. So a slot gets one lease, which is not renewed.
    await (route.isIntercepted ? passage.lease?.letLapse() : passage.lease?.end('answered'));
    return true;
  }

  handlerEnded(context: ExecutionContext, how: 'answered' | 'threw'): void {
    for (const passage of this.running.get(context.getArgs()) ?? []) passage.lease?.end(how);
  }
}

/** A client of Socket.IO, or of ws. */
interface GatewayClient {
  readonly request?: NodeRequest;
  readonly handshake?: { readonly address?: string; readonly headers?: NodeRequest['headers'] };
  readonly _socket?: NodeRequest['socket'];
}

/** A gateway's or a microservice's message. It has no method or path, and its functions get the `ExecutionContext`. */
function messageRequest(context: ExecutionContext, route: string): CheckRequest {
  const client = context.getType() === 'ws' ? context.getArgByIndex<GatewayClient | undefined>(0) : undefined;
  return {
    ip: client?.handshake?.address ?? peerOf({ socket: client?._socket }),
    headers: client?.handshake?.headers ?? client?.request?.headers,
    route,
    native: context,
  };
}
