import { createLimiter, type Decision, rateLimit } from '@headgate/fastify';
import Fastify, { type FastifyRequest } from 'fastify';
import { expectTypeOf } from 'vitest';

const app = Fastify();
app.register(rateLimit);
app.register(rateLimit, { limiter: createLimiter({}), only: ['api'], hook: 'preHandler' });
app.register(rateLimit, {
  limit: 5,
  window: '1m',
  key: (request) => expectTypeOf(request).toEqualTypeOf<FastifyRequest>(),
  respond: (decision, _request, reply) => reply.send({ wait: decision.retryAfterMs }),
});
Fastify({ http2: true }).register(rateLimit, { limit: 5, window: '1m' });

app.get(
  '/',
  {
    config: { rateLimit: ['api', { limit: 1, window: '1m', hook: 'preHandler', key: (request) => request.hostname }] },
  },
  (request) => expectTypeOf(request.rateLimit).toEqualTypeOf<Decision>(),
);
app.get('/health', { config: { rateLimit: false, skipRateLimit: ['api'] } }, () => 'ok');

// @ts-expect-error: that is another library's option
app.get('/', { config: { rateLimit: { max: 1 } } }, () => 'ok');
// @ts-expect-error: rules cannot run there
app.register(rateLimit, { hook: 'onSend' });
