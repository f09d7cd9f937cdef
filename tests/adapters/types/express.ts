import { createLimiter as createCoreLimiter } from '@headgate/core';
import { createLimiter, type Decision, type Limiter, type Rule, rateLimit } from '@headgate/express';
import { memoryStore } from '@headgate/memory';
import express, { type Request } from 'express';
import { expectTypeOf } from 'vitest';

const rule: Rule<Request> = { id: 'api', limit: 5, window: '1m', key: (req) => req.get('x-api-key') };
const limiter: Limiter<Request> = createLimiter({
  rules: [rule],
  attributes: { user: async (req) => expectTypeOf(req).toEqualTypeOf<Request>() },
  respond: (decision, _req, res) => res.json({ wait: decision.retryAfterMs }),
});

const app = express();
app.use(rateLimit(limiter, { only: ['api'] }));
app.use(rateLimit(createCoreLimiter({ store: memoryStore() })));
app.get('/users/:id', rateLimit({ limit: 5, window: '1m', key: (req) => req.params.id }), (req, res) => {
  expectTypeOf(req.rateLimit).toEqualTypeOf<Decision>();
  expectTypeOf(req.params.id).toEqualTypeOf<string>();
  res.end();
});

export const asHandler: express.RequestHandler = rateLimit(limiter);

// @ts-expect-error: a duration has a unit
rateLimit({ limit: 5, window: 60 });
// @ts-expect-error: Express's request has no such member
rateLimit({ limit: 5, window: '1m', key: (req) => req.raw });
