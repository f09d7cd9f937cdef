import type { CheckRequest, Decision } from '@headgate/core';
import { admit, type Gate, type Mount, type Passage, PROBLEM_TYPE, passThrough } from '@headgate/core/adapter';
import type { ExecutionContext } from '@nestjs/common';
import {
  graphqlExchange,
  httpRequest,
  messageRequest,
  type PlatformRequest,
  type PlatformResponse,
} from './contexts.js';
import { exceptionFor, RateLimitException } from './exception.js';
import { type Route, Routes } from './routes.js';

/**
 * Registered, so that a guard from the CommonJS build finds the module of the ES module one.
 * Nest prints the description when it cannot find the provider.
 */
export const ENFORCER = Symbol.for('from RateLimitModule.forRoot(), which the root module must import');

/** Decides each call of a handler, for every guard of an app. */
export class Enforcer {
  readonly routes: Routes;
  /** Calls that are not plain HTTP, with their answer, in case the guard is placed twice. */
  private readonly calls = new WeakMap<object, Promise<boolean>>();
  /** The latest resolver call of each request. They take turns, so that global rules count the request once. */
  private readonly turns = new WeakMap<object, Promise<unknown>>();
  /** Passages that end with their handler, since there is no response to follow. */
  private readonly running = new WeakMap<object, Passage>();

  constructor(
    readonly gate: Gate,
    readonly isGlobal: boolean,
    readonly ownsLimiter: boolean,
  ) {
    this.routes = new Routes(gate);
  }

  decide(context: ExecutionContext): boolean | Promise<boolean> {
    const handler = context.getHandler();
    const route = this.routes.of(context.getClass(), handler, handler.name);
    const type = context.getType<string>();
    if (type === 'http') return this.decideHttp(route.http, context.getArgByIndex(0), context.getArgByIndex(1));
    const call = context.getArgs();
    const answer =
      this.calls.get(call) ??
      (type === 'graphql'
        ? this.decideGraphql(route, context)
        : this.decideAlone(route, route.message, messageRequest(context), context));
    this.calls.set(call, answer);
    return answer;
  }

  handlerEnded(context: ExecutionContext): void {
    this.running.get(context.getArgs())?.finish();
  }

  private decideHttp(mount: Mount, req: PlatformRequest, res: PlatformResponse): boolean | Promise<boolean> {
    return passThrough(mount, httpRequest(req), req, res.raw ?? res, (course, { decision }) => {
      if (course === 'handle') return true;
      return course === 'refuse' ? this.refuse(decision, req, res) : halt();
    });
  }

  private async refuse(decision: Decision, req: PlatformRequest, res: PlatformResponse): Promise<never> {
    const { respond } = this.gate;
    res.status(decision.status as number);
    if (!respond) throw labelled(new RateLimitException(decision), res);
    const body = await respond(decision, req, res);
    if (body !== undefined && body !== res && !(res.raw ?? res).headersSent) res.send(body);
    return halt();
  }

  private decideGraphql(route: Route, context: ExecutionContext): Promise<boolean> {
    const { req, res } = graphqlExchange(context);
    const request = req ? httpRequest(req) : { native: context };
    if (!req || !res) return this.decideAlone(route, route.graphql, request, context);
    const decide = async (): Promise<boolean> => {
      const passage = await route.graphql.enter(request, req.rateLimit);
      if ((await admit(res, passage)) !== 'handle') throw new RateLimitException(passage.decision);
      // Only once it has passed: a refused call is not charged, so the next must meet the global rules afresh.
      req.rateLimit = passage.decision;
      return true;
    };
    const turn = this.turns.get(req)?.then(decide, decide) ?? decide();
    this.turns.set(req, turn);
    return turn;
  }

  /** A call with no HTTP response of its own. */
  private async decideAlone(
    route: Route,
    mount: Mount | undefined,
    request: CheckRequest,
    context: ExecutionContext,
  ): Promise<boolean> {
    if (!mount) return true;
    const passage = await mount.enter(request, undefined);
    if (!passage.decision.allowed) {
      passage.abandon();
      throw await exceptionFor(context.getType(), passage.decision);
    }
    if (passage.delayMs > 0) await passage.waitOut(() => () => {});
    this.running.set(context.getArgs(), passage);
    // A later guard may refuse, and then no interceptor runs. So a slot gets one lease, which is not renewed.
    await (route.isIntercepted ? passage.leave() : passage.finish());
    return true;
  }
}

/** Nest answers whatever a guard returns or throws. To leave a request as it is, a guard can only stay pending. */
function halt(): Promise<never> {
  return new Promise(() => {});
}

/** Sets the content type only if the problem is what gets sent, since an exception filter may send anything. */
function labelled(exception: RateLimitException, res: PlatformResponse): RateLimitException {
  const problem = exception.getResponse() as object;
  const toJSON = (key: string): object => {
    if (key === '' && !(res.raw ?? res).headersSent) res.header('content-type', PROBLEM_TYPE);
    return problem;
  };
  Object.defineProperty(problem, 'toJSON', { value: toJSON });
  return exception;
}
