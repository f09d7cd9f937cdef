import type { Decision } from '@headgate/core';
import { admit, type NodeResponse } from '@headgate/core/adapter';
import type { ExecutionContext } from '@nestjs/common';
import { RateLimitException } from '../exception.js';
import { onAnswered, postpone, type Rest } from '../postponed.js';
import type { Route } from '../routes.js';
import type { Enter, MessageEnforcer } from './messages.js';
import { httpRequest, type PlatformRequest, type PlatformResponse } from './platform.js';

/** Decides the calls of resolvers. One that came over a WebSocket is a message. */
export class GraphqlEnforcer {
  /** The latest resolver call of each request. They take turns, so that global rules count the request once. */
  private readonly turns = new WeakMap<object, Promise<unknown>>();
  /** Kept apart from `req.rateLimit`, which may be another limiter's. */
  private readonly decisions = new WeakMap<object, unknown>();
  /** The calls of each request that have left rules for their last guard. */
  private readonly postponed = new WeakMap<object, { count: Rest['count']; isWaiting: () => boolean }[]>();

  constructor(private readonly messages: MessageEnforcer) {}

  async decide(route: Route, context: ExecutionContext, mayWait: boolean): Promise<boolean> {
    const { req, res } = graphqlExchange(context);
    const request = req ? httpRequest(req, route.name) : { route: route.name, native: context };
    const pass = (enter: Enter): Promise<boolean> =>
      req && res ? this.pass(enter, req, res) : this.messages.pass(enter, route, context);
    let rest: Rest | undefined;
    const keep = (left: Rest): void => {
      rest = left;
    };
    await pass((earlier) => route.graphql.enter(request, earlier, mayWait ? keep : undefined, res));
    if (!rest) return true;
    const { enter, count } = rest;
    const isWaiting = postpone(context, route.graphql, () => pass(enter));
    if (req && res) this.countIfRejected(count, isWaiting, req, res);
    return true;
  }

  private pass(enter: Enter, req: PlatformRequest, res: NodeResponse): Promise<boolean> {
    return this.inTurn(req, async () => {
      const passage = await enter(this.decisions.get(req) ?? req.rateLimit);
      if ((await admit(res, passage)) !== 'handle') throw new RateLimitException(passage.decision as Decision<false>);
      // Only once it has passed: a refused call is not charged, so the next must meet the global rules afresh.
      this.decisions.set(req, passage.decision);
      if (passage.replaces(req.rateLimit)) req.rateLimit = passage.decision;
      return true;
    });
  }

  /** One listener serves all the calls of a request, however many aliases it has. */
  private countIfRejected(
    count: Rest['count'],
    isWaiting: () => boolean,
    req: PlatformRequest,
    res: NodeResponse,
  ): void {
    const known = this.postponed.get(req);
    if (known) return void known.push({ count, isWaiting });
    const calls = [{ count, isWaiting }];
    this.postponed.set(req, calls);
    onAnswered(res, async (response) => {
      let latest = this.decisions.get(req);
      for (const call of calls) if (call.isWaiting()) latest = await call.count(latest, response);
    });
  }

  private inTurn(req: PlatformRequest, decide: () => Promise<boolean>): Promise<boolean> {
    const turn = this.turns.get(req)?.then(decide, decide) ?? decide();
    this.turns.set(req, turn);
    return turn;
  }
}

/** What Apollo, Mercurius and graphql-ws put in a resolver's context. Nest's drivers always add `req`. */
interface GraphqlContext {
  readonly req?: PlatformRequest & { readonly extra?: { readonly request?: PlatformRequest } };
  readonly request?: PlatformRequest;
  readonly res?: PlatformResponse;
  readonly reply?: PlatformResponse & { readonly request?: PlatformRequest };
}

/** Over a WebSocket, the request is the one that opened it, and there is no response. */
function graphqlExchange(context: ExecutionContext): { req?: PlatformRequest; res?: NodeResponse } {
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
