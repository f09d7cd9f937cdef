import { createLimiter, RateLimit, RateLimitModule } from '@headgate/nestjs';
import { Controller, Get, Module, Req } from '@nestjs/common';
import type { Request } from 'express';
import type { FastifyRequest } from 'fastify';

// Exported, so that the app's own declarations must be able to name its type without importing core.
export const limiter = createLimiter({ limit: 100, window: '1m' });

@Controller()
class AppController {
  @Get()
  @RateLimit({ limit: 5, window: '1s' })
  hello(@Req() req: Request | FastifyRequest) {
    req.rateLimit.allowed satisfies boolean;
    // @ts-expect-error: the decision is not `any`.
    req.rateLimit.allowed satisfies string;
  }
}

@Module({ imports: [RateLimitModule.forRoot({ limit: 100, window: '1m' })], controllers: [AppController] })
export class AppModule {}
