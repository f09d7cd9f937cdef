import type { Decision, Limiter } from '@headgate/core';
import {
  type AdapterOptions,
  admit,
  andThen,
  isBody,
  type MountOptions,
  mountMiddleware,
  type NodeResponse,
  openGate,
  type Passage,
  PROBLEM_TYPE,
  problemJsonOf,
  toError,
} from '@headgate/core/adapter';
import { memoryStore } from '@headgate/memory';
import type { Context, Env, MiddlewareHandler, Next } from 'hono';
import type { StatusCode } from 'hono/utils/http-status';
import { requestOf } from './request.js';
import { verifyingRoute } from './route.js';

export type * from '@headgate/core';
export { ConfigError } from '@headgate/core';

declare module 'hono' {
  interface ContextVariableMap {
    /** The decision of the rate limits that have run so far. */
    rateLimit: Decision;
  }
}

/** Other limiters set `rateLimit` too, so mounts find each other's decisions here. */
const LATEST = Symbol.for('headgate.decision');
type Remembering = Context & { [LATEST]?: Decision };

/** What a plain `Context` has: Hono's own default, which allows any variable. */
type DefaultEnv = Context extends Context<infer E> ? E : never;

/**
 * A limiter's options, whose functions get Hono's context.
 *
 * @example
 * const options: RateLimitOptions<AppEnv> = { limit: 100, window: '1m', key: (c) => c.get('user').id };
 */
export type RateLimitOptions<E extends Env = DefaultEnv, Id = string, Attribute = string> = AdapterOptions<
  Context<E>,
  [c: Context<E>, next: Next],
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
export function createLimiter<
  E extends Env = DefaultEnv,
  Id extends string = string,
  Attribute extends string = string,
>(options: RateLimitOptions<E, Id, Attribute>): Limiter<Context<E>, Id, Attribute> {
  return openGate(options, memoryStore).limiter;
}

/**
 * Middleware that limits requests.
 *
 * @example
 * app.use(rateLimit({ limit: 100, window: '1m' }));
 */
export function rateLimit<E extends Env = DefaultEnv, Attribute extends string = string>(
  options: RateLimitOptions<E, string, Attribute>,
): MiddlewareHandler<E>;
export function rateLimit<E extends Env = DefaultEnv, Id extends string = string>(
  limiter: Limiter<Context<E>, Id>,
  options?: MountOptions<Id>,
): MiddlewareHandler<E>;
export function rateLimit(source: RateLimitOptions | Limiter<Context>, options?: MountOptions): MiddlewareHandler {
  const { mount, respond, warn } = mountMiddleware(source, options, memoryStore);

  async function refuse(decision: Decision<false>, c: Context, next: Next): Promise<void> {
    c.status(decision.status as StatusCode);
    for (const [name, value] of Object.entries(decision.headers)) c.header(name, value);
    if (decision.status === 444) {
      // Only Node lets an app close a connection unanswered.
      c.res = c.newResponse(null, { headers: { connection: 'close' } });
      return;
    }
    try {
      const returned = await respond?.(decision, c, next);
      if (c.finalized) return;
      if (isBody(returned)) c.res = typeof returned === 'string' ? c.text(returned) : c.json(returned);
      else if ((returned as Response | undefined)?.headers) c.res = returned as Response;
      else c.res = c.newResponse(problemJsonOf(decision), undefined, { 'content-type': PROBLEM_TYPE });
    } catch (thrown) {
      // Hono 4 keeps what is not an Error from `onError`.
      throw toError(thrown);
    }
  }

  function pass(passage: Passage, c: Context, next: Next): unknown {
    const { decision, lease } = passage;
    (c as Remembering)[LATEST] = decision;
    if (passage.replaces(c.get('rateLimit'))) c.set('rateLimit', decision);
    const outgoing = outgoingOf(c);
    if (!outgoing) return passByFetch(passage, c, decision.allowed ? next : () => refuse(decision, c, next));
    // Headers cost far less on Node's own response than on a `Response`.
    return andThen(admit(outgoing, passage), (course): unknown => {
      if (course === 'handle') return lease?.followsBody ? next().finally(() => lease.handOver()) : next();
      if (course === 'refuse') return refuse(decision as Decision<false>, c, next);
      return new Response(null, { status: decision.status ?? 499 });
    });
  }

  return function rateLimit(c, next) {
    const entered = mount.enter(requestOf(c), (c as Remembering)[LATEST], undefined, outgoingOf(c) ?? c.req.raw);
    return Promise.resolve(andThen(entered, (passage) => pass(passage, c, verifyingRoute(c, next, warn)))) as Promise<
      Response | undefined
    >;
  };
}

/** A response that has begun belongs to another request, which has lent its bindings to this one. */
function outgoingOf({ env }: Context): NodeResponse | undefined {
  const outgoing = (env as { outgoing?: NodeResponse } | undefined)?.outgoing;
  return outgoing?.headersSent === false ? outgoing : undefined;
}

/** Without Node's response, as on Bun and Deno. `answer` leaves its own in `c.res`. */
async function passByFetch(passage: Passage, c: Remembering, answer: () => Promise<void>): Promise<void> {
  const response = await passage.carryOut(
    c.req.raw,
    async () => {
      await answer();
      return c.finalized ? c.res : undefined;
    },
    () => c[LATEST] as Decision,
    () => lifetimeOf(c),
  );
  if (!response || (c.finalized && response === c.res)) return;
  // Hono would copy the headers of the response that is replaced, with those that were removed.
  if (c.finalized) c.res = undefined;
  c.res = response;
}

function lifetimeOf(c: Context): Context['executionCtx'] | undefined {
  try {
    return typeof c.executionCtx.waitUntil === 'function' ? c.executionCtx : undefined;
  } catch {
    // Hono throws where the runtime has none.
    return undefined;
  }
}
