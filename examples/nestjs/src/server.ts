import { RateLimit, RateLimitModule, SkipRateLimit } from '@headgate/nestjs';
import { Controller, Get, Module, Post, Req } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { Request } from 'express';

@Controller()
class AppController {
  @Get()
  hello(@Req() req: Request) {
    return { hello: 'world', remaining: req.rateLimit.remaining };
  }

  @Post('export')
  @RateLimit({ limit: 1, window: '1m' })
  export() {
    return { queued: true };
  }

  @Get('health')
  @SkipRateLimit()
  health() {
    return 'ok';
  }
}

@Module({ imports: [RateLimitModule.forRoot({ limit: 5, window: '1m' })], controllers: [AppController] })
class AppModule {}

const app = await NestFactory.create(AppModule, { logger: ['error', 'warn'] });
await app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1');
console.log(`Listening on ${await app.getUrl()}/ where five requests a minute pass.`);
