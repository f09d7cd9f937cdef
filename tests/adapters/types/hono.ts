import { createLimiter, type Decision, rateLimit } from '@headgate/hono';
import { Hono } from 'hono';
import { expectTypeOf } from 'vitest';

type AppEnv = { Variables: { user: { id: number } } };

new Hono()
  .use(rateLimit({ limit: 5, window: '1m', key: (c) => c.req.header('x-api-key'), respond: (_, c) => c.text('Wait') }))
  .get('/users/:id', rateLimit(createLimiter({}), { only: 'api' }), (c) => {
    expectTypeOf(c.get('rateLimit')).toEqualTypeOf<Decision>();
    expectTypeOf(c.req.param('id')).toEqualTypeOf<string>();
    return c.json({ remaining: c.var.rateLimit.remaining });
  });

const app = new Hono<AppEnv>();
app.use(rateLimit<AppEnv>({ limit: 5, window: '1m', key: (c) => expectTypeOf(c.get('user').id).toBeNumber() }));
app.use(rateLimit({ limit: 5, window: '1m', key: (c) => c.get('user').id }));
app.use(rateLimit(createLimiter<AppEnv>({ attributes: { user: (c) => c.get('user').id } })));
app.get('/', rateLimit(createLimiter({})), (c) => c.json(expectTypeOf(c.get('user').id).toBeNumber()));

// @ts-expect-error: the app has no such variable
rateLimit<AppEnv>({ limit: 5, window: '1m', key: (c) => c.get('tenant') });
