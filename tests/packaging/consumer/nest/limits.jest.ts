// This becomes limits.spec.ts in the app. Under that name here, Vitest would run it.
import { RateLimit, RateLimitModule } from '@headgate/nestjs';
import { Controller, Get } from '@nestjs/common';
import { Test } from '@nestjs/testing';
import request from 'supertest';

@Controller()
class AppController {
  @Get()
  @RateLimit({ limit: 2, window: '1m' })
  hello() {
    return 'Hello';
  }
}

test('the third request is refused', async () => {
  const imports = [RateLimitModule.forRoot({ limit: 100, window: '1m', clock: () => 0, logger: false })];
  const module = await Test.createTestingModule({ imports, controllers: [AppController] }).compile();
  const app = module.createNestApplication();
  const server = await app.listen(0, '127.0.0.1');
  const statuses = [];
  for (let i = 0; i < 3; i++) statuses.push((await request(server).get('/')).status);
  await app.close();
  expect(statuses).toEqual([200, 200, 429]);
});
