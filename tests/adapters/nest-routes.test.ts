import { SkipThrottle, Throttle, ThrottlerGuard, ThrottlerModule } from '@nestjs/throttler';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loadNest } from './nest.js';
import { routeSpy } from './route-spy.ts';

async function start({ core, headgate, Adapter }, { imports = [], ...parts }, prepare = (_app) => {}) {
  const spy = routeSpy();
  const limits = headgate.RateLimitModule.forRoot({ limiter: spy.limiter });
  const root = { module: class App {}, imports: [limits, ...imports], ...parts };
  const app = await core.NestFactory.create(root, new Adapter(), { logger: false, abortOnError: false });
  onTestFinished(() => app.close());
  prepare(app);
  const instance = (await app.init()).getHttpAdapter().getInstance();
  await instance.ready?.();
  return spy.serve(instance.routing ?? instance);
}

describe.each([
  [12, 'express'],
  [12, 'fastify'],
  [11, 'express'],
  [11, 'fastify'],
])('the route in Nest %i with %s', async (major, platform) => {
  const nest = await loadNest(major, platform);
  const { All, Controller, Get, Post, Version, VersioningType } = nest.common;

  test('is one for each handler', async () => {
    @Controller('orgs/:org')
    class Orgs {
      @Get() show() {}
      @Post() change() {}
      @All('any') any() {}
      @Get(['one', 'uno']) one() {}
    }
    const { routesOf } = await start(nest, { controllers: [Orgs] }, (app) => app.setGlobalPrefix('api'));
    expect(await routesOf('/api/orgs/a', 'HEAD /api/orgs/b', 'POST /api/orgs/a')).toEqual(
      ['GET', 'GET', 'POST'].map((method) => `${method} /api/orgs/:org`),
    );
    expect(await routesOf('/api/orgs/a/any', 'PUT /api/orgs/b/any')).toEqual(Array(2).fill('ALL /api/orgs/:org/any'));
    expect(await routesOf('/api/orgs/a/one', '/api/orgs/a/uno')).toEqual(['Orgs.one', 'Orgs.one']);
  });

  @Controller('items')
  class Items {
    @Get() @Version('1') old() {}
    @Get() @Version(['2', '3']) list() {}
  }

  test('with versions in the path', async () => {
    const { routesOf } = await start(nest, { controllers: [Items] }, (app) => app.enableVersioning());
    expect(await routesOf('/v1/items', '/v2/items', '/v3/items')).toEqual([
      'GET /v1/items',
      'Items.list',
      'Items.list',
    ]);
  });

  test('with versions in a header', async () => {
    const versioning = { type: VersioningType.HEADER, header: 'v' };
    const { routeOf } = await start(nest, { controllers: [Items] }, (app) => app.enableVersioning(versioning));
    expect([await routeOf('/items', { v: '1' }), await routeOf('/items', { v: '3' })]).toEqual([
      'Items.old',
      'Items.list',
    ]);
  });

  test.runIf(platform === 'express')('of namesakes for two hosts does not depend on who is called first', async () => {
    const controllers = ['a.test', 'b.test'].map((host) => {
      @Controller({ host })
      class Pages {
        @Get() home() {}
      }
      return Pages;
    });
    const { routeOf } = await start(nest, { controllers });
    expect(await routeOf('/', { host: 'b.test' })).toBe('Pages_2.home');
    expect(await routeOf('/', { host: 'a.test' })).toBe('Pages.home');
  });
});

describe('a decorator of @nestjs/throttler', async () => {
  const nest = await loadNest(12, 'express');
  const { Controller, Get, Injectable, Scope, UseGuards } = nest.common;
  const imports = [ThrottlerModule.forRoot([{ limit: 9, ttl: 1000 }])];
  const TIGHT = { short: { limit: 1 } };

  @Controller()
  @Throttle(TIGHT)
  class Old {
    @Get('a') @Throttle(TIGHT) login() {}
    @Get('b') @SkipThrottle() health() {}
    @Get('c') plain() {}
    @Get('d') @SkipThrottle({ default: false }) again() {}
    @Get('e') @Throttle({ default: { ttl: 5 } }) longer() {}
  }

  @Injectable()
  class BehindProxy extends ThrottlerGuard {}

  const warningsOf = async (parts, prepare) => (await start(nest, { controllers: [Old], ...parts }, prepare)).warnings;

  test.each([
    ['without its module', []],
    ['with its module but no guard', imports],
  ])('gets a warning at start-up %s', async (_, imports) => {
    expect(await warningsOf({ imports })).toEqual(
      [
        /^@Throttle on Old limits/,
        /^@Throttle on Old.login .*@RateLimit/,
        /^@SkipThrottle on Old.health .*@SkipRateLimit/,
        /^@SkipThrottle with false on Old.again .*Remove it/,
        /^@Throttle on Old.longer/,
      ].map((pattern) => ({ code: 'HEADGATE_LEFTOVER_THROTTLE', message: expect.stringMatching(pattern) })),
    );
  });

  test.each([
    ['its guard', { useClass: ThrottlerGuard }],
    ['a subclass', { useClass: BehindProxy }],
    ['a request-scoped guard', { useClass: ThrottlerGuard, scope: Scope.REQUEST }],
  ])('gets none with %s as APP_GUARD', async (_, guard) => {
    expect(await warningsOf({ imports, providers: [{ provide: nest.core.APP_GUARD, ...guard }] })).toEqual([]);
  });

  test('gets none with useGlobalGuards', async () => {
    const parts = { imports, providers: [ThrottlerGuard] };
    expect(await warningsOf(parts, (app) => app.useGlobalGuards(app.get(ThrottlerGuard)))).toEqual([]);
  });

  test('gets one only where @UseGuards has not put its guard', async () => {
    @Controller()
    @UseGuards(BehindProxy)
    class Guarded {
      @Get('a') @Throttle(TIGHT) login() {}
    }
    @Controller()
    class Mixed {
      @Get('b') @UseGuards(ThrottlerGuard) @Throttle(TIGHT) kept() {}
      @Get('c') @Throttle(TIGHT) forgotten() {}
    }
    const warnings = await warningsOf({ imports, controllers: [Guarded, Mixed] });
    expect(warnings).toMatchObject([{ message: expect.stringContaining('Mixed.forgotten') }]);
  });
});
