import type { Decision, Limiter } from '@headgate/core';
import {
  type AdapterOptions,
  isBody,
  type Lease,
  legacyTarget,
  type MountOptions,
  mountMiddleware,
  nodeRequest,
  openGate,
  PROBLEM_TYPE,
  passThrough,
  problemJsonOf,
  toError,
} from '@headgate/core/adapter';
import { memoryStore } from '@headgate/memory';
import type { Context, Middleware, Next } from 'koa';
import { refuseUrlsAsPaths } from './mounted-path.js';
import { rewritesOf } from './rewrites.js';
import { routeFinder } from './route.js';

export type * from '@headgate/core';
export { ConfigError } from '@headgate/core';

declare module 'koa' {
  interface DefaultState {
    /** The decision of the rate limits that have run so far. */
    rateLimit: Decision;
  }
}

/**
 * A limiter's options, whose functions get Koa's context.
 *
 * @example
 * const options: RateLimitOptions = { limit: 100, window: '1m', key: (ctx) => ctx.get('x-api-key') };
 */
export type RateLimitOptions<Id = string, Attribute = string> = AdapterOptions<
  Context,
  [ctx: Context, next: Next],
  Id,
  Attribute
>;

/**
 * Makes a limiter, on a memory store unless one is given.
 *
 * @example
 * const limiter = createLimiter({ rules: [{ id: 'api', match: { path: '/api/**' }, limit: 100, window: '1m' }] });
 * app.use(rateLimit(limiter));
 */
export function createLimiter<Id extends string = string, Attribute extends string = string>(
  options: RateLimitOptions<Id, Attribute>,
): Limiter<Context, Id, Attribute> {
  return openGate(options, memoryStore).limiter;
}

/**
 * Middleware that limits requests.
 *
 * @example
 * app.use(rateLimit({ limit: 100, window: '1m' }));
 */
export function rateLimit<Attribute extends string = string>(options: RateLimitOptions<string, Attribute>): Middleware;
export function rateLimit<Id extends string = string>(
  limiter: Limiter<Context, Id>,
  options?: MountOptions<Id>,
): Middleware;
export function rateLimit(source: RateLimitOptions | Limiter<Context>, options?: MountOptions): Middleware {
  const { mount, respond, warn } = mountMiddleware(source, options, memoryStore);
  const findRoute = routeFinder(warn);

  async function refuse(decision: Decision<false>, ctx: Context, next: Next): Promise<void> {
    ctx.status = decision.status;
    if (!respond) {
      ctx.set('content-type', PROBLEM_TYPE);
      ctx.body = problemJsonOf(decision);
      return;
    }
    try {
      const returned = await respond(decision, ctx, next);
      if (isBody(returned) && ctx.body === undefined) ctx.body = returned;
    } catch (thrown) {
      // Koa never answers a request that failed with `undefined`.
      throw toError(thrown);
    }
  }

  return function rateLimit(ctx, next) {
    if (!ctx.state.rateLimit) keepHeadersOnError(ctx);
    refuseUrlsAsPaths(ctx);
    const request = nodeRequest(ctx.req, legacyTarget(ctx.originalUrl), ctx, rewritesOf(ctx), findRoute);
    return passThrough(mount, request, ctx.state, ctx.res, (course, passage): unknown => {
      if (course === 'handle') return passage.lease ? handle(passage.lease, ctx, next) : next();
      if (course === 'refuse') return refuse(passage.decision as Decision<false>, ctx, next);
      ctx.respond = false;
      return undefined;
    });
  };
}

async function handle(lease: Lease, ctx: Context, next: Next): Promise<void> {
  try {
    await next();
  } catch (thrown) {
    handOver(lease, ctx, Number(Object(thrown).status ?? Object(thrown).statusCode) || 500);
    throw thrown;
  }
  // A handler that writes to `ctx.res` by itself may still be at work.
  if (ctx.respond !== false) handOver(lease, ctx, ctx.status);
}

/** Koa writes nothing for a client that has left, which must still pay for what its answer costs. */
function handOver(lease: Lease, { writable, res }: Context, status: number): void {
  if (!writable) {
    lease.end('left');
    lease.respond({ status, headers: res.getHeaders() });
  }
  lease.handOver();
}

/** Koa's error handler removes every header, and then ends the response. */
function keepHeadersOnError(ctx: Context): void {
  const { onerror, res } = ctx;
  ctx.onerror = (error) => {
    if (error && !res.headersSent) {
      const { end } = res;
      res.end = ((...args: Parameters<typeof end>) => {
        if (!res.headersSent) ctx.set(ctx.state.rateLimit?.headers ?? {});
        return end.apply(res, args);
      }) as typeof end;
    }
    onerror.call(ctx, error);
  };
}
