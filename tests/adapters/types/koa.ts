import { createLimiter, type Decision, rateLimit } from '@headgate/koa';
import Router from '@koa/router';
import Koa, { type Context } from 'koa';
import { expectTypeOf } from 'vitest';

const limiter = createLimiter({
  attributes: { user: (ctx) => expectTypeOf(ctx).toEqualTypeOf<Context>() },
  respond(decision, ctx) {
    ctx.body = { wait: decision.retryAfterMs };
  },
});

new Koa().use(rateLimit(limiter)).use((ctx) => expectTypeOf(ctx.state.rateLimit).toEqualTypeOf<Decision>());
new Koa<{ user: string }>().use(rateLimit(limiter));
new Router().get('/', rateLimit({ limit: 5, window: '1m', key: (ctx) => ctx.get('x-api-key') }), (ctx) => {
  expectTypeOf(ctx.state.rateLimit).toEqualTypeOf<Decision>();
});

// @ts-expect-error: a header's name is text
rateLimit({ limit: 5, window: '1m', key: (ctx) => ctx.get(1) });
