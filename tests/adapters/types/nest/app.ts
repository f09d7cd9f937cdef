import {
  createLimiter,
  type Decision,
  RateLimit,
  type RateLimiter,
  RateLimitModule,
  SkipRateLimit,
} from '@headgate/nestjs';
import type { ExecutionContext } from '@nestjs/common';
import type { Request, Response } from 'express';
import type { FastifyRequest } from 'fastify';
import { expectTypeOf } from 'vitest';

RateLimitModule.forRoot();
RateLimitModule.forRoot({ limit: 5, window: '1m', key: (req) => req.headers['x-api-key'], guard: false });
RateLimitModule.forRoot({ limit: 5, window: '1m', key: (req: FastifyRequest) => req.hostname });
RateLimitModule.forRoot({ limiter: createLimiter<Request>({ attributes: { key: (req) => req.get('x-api-key') } }) });
RateLimitModule.forRoot<Request, Response>({ respond: (decision, _req, res) => res.json(decision.ruleId) });
RateLimitModule.forRootAsync({
  inject: ['LIMIT'],
  useFactory: async (limit: number) => ({ limit, window: '1m', algorithm: 'token-bucket', key: (req) => req.url }),
});
RateLimitModule.forRootAsync({
  inject: ['SETTINGS'],
  useFactory: (settings) => ({ limit: settings.limit, window: '1m' }),
});

@RateLimit(['api', { limit: 5, window: '1m' }])
@SkipRateLimit('pages')
export class Reports {
  constructor(readonly limiter: RateLimiter) {}

  @RateLimit<Request>({ limit: 5, window: '1m', key: (req) => req.get('x-api-key') })
  onExpress(req: Request) {
    expectTypeOf(req.rateLimit).toEqualTypeOf<Decision>();
    return this.limiter.consume('api', 'key');
  }

  @RateLimit({ limit: 5, window: '1m', key: (request: FastifyRequest) => request.hostname })
  onFastify(request: FastifyRequest) {
    expectTypeOf(request.rateLimit).toEqualTypeOf<Decision>();
  }

  @RateLimit<ExecutionContext>({ limit: 5, window: '1m', key: (context) => context.switchToWs().getData().room })
  onMessage() {}

  // @ts-expect-error: that is another library's option
  @RateLimit({ limit: 5, ttl: 60 })
  mistaken() {}
}
