import { describe, expect, onTestFinished, test } from 'vitest';
import { begin } from './contract/client.ts';
import { loadNest } from './nest.js';
import { Wrapped } from './wrapped.ts';

const per = (limit, more) => ({ limit, window: '1m', ...more });

describe.each([
  [12, 'express'],
  [12, 'fastify'],
  [11, 'express'],
  [11, 'fastify'],
])('Nest %i with %s enforces a @RateLimit', async (major, platform) => {
  const { common, core, headgate, Adapter } = await loadNest(major, platform);
  const { Controller, Get, Inject, UseGuards } = common;
  const { RateLimit, RateLimitGuard, RateLimitModule, SkipRateLimit } = headgate;

  async function start(controllers, { guard, providers, prepare, rules } = {}) {
    const limiter = headgate.createLimiter({ logger: false, clock: () => 0, rules });
    const imports = [RateLimitModule.forRoot({ limiter, guard })];
    const root = { module: class App {}, imports, controllers, providers };
    const app = await core.NestFactory.create(root, new Adapter(), { logger: false, abortOnError: false });
    onTestFinished(() => app.close());
    prepare?.(app);
    await app.listen(0, '127.0.0.1');
    const send = (path, headers) => begin(app.getHttpServer().address(), path, headers).done;
    /** For each path, how many of four requests pass. */
    async function admitted(paths, headers) {
      const counts = paths.map(() => 0);
      for (const [place, path] of paths.entries()) {
        for (let i = 0; i < 4; i++) counts[place] += Number((await send(path, headers)).status === 200);
      }
      return counts;
    }
    return { send, admitted };
  }

  test('under a decorator that replaces the method', async () => {
    @Controller()
    class Orders {
      @Get('a') @Wrapped() @RateLimit(per(1)) below() {}
      @Get('b') @RateLimit(per(3)) @Wrapped() @RateLimit(per(2)) both() {}
      @Get('c') @RateLimit(per(1)) @Wrapped() above() {}
      @Get('d') @Wrapped() free() {}
    }
    const { admitted, send } = await start([Orders]);
    expect(await admitted(['/a', '/b', '/c', '/d'])).toEqual([1, 2, 1, 4]);
    expect((await send('/a')).headers.ratelimit).toContain('"Orders.below.0"');
  });

  test('on a method that is overridden without a decorator', async () => {
    class Base {
      @Get('a') @RateLimit(per(1)) overridden() {}
      @Get('b') @RateLimit(per(1)) replaced() {}
      @Get('c') @RateLimit(per(1)) skipped() {}
      @Get('d') @Wrapped() @RateLimit(per(1)) inherited() {}
    }
    @Controller()
    class Child extends Base {
      @Get('a') overridden() {}
      @Get('b') @RateLimit(per(2)) replaced() {}
      @Get('c') @SkipRateLimit() skipped() {}
    }
    expect(await (await start([Child])).admitted(['/a', '/b', '/c', '/d'])).toEqual([1, 2, 4, 1]);
  });

  test('and a @SkipRateLimit under a wrapper, but not that of an overridden method', async () => {
    class Base {
      @Get('a') @Wrapped() @SkipRateLimit() wrapped() {}
      @Get('b') @SkipRateLimit() overridden() {}
    }
    @Controller()
    class Child extends Base {
      @Get('b') overridden() {}
    }
    expect(await (await start([Child], { rules: [per(1)] })).admitted(['/a', '/b'])).toEqual([4, 1]);
  });

  class Delegating {
    constructor(guard) {
      this.guard = guard;
    }

    canActivate(context) {
      return 'x-staff' in context.switchToHttp().getRequest().headers || this.guard.canActivate(context);
    }
  }
  Inject(RateLimitGuard)(Delegating, undefined, 0);

  test('with guard: false and no guard, after the other guards', async () => {
    const authenticate = {
      canActivate(context) {
        const request = context.switchToHttp().getRequest();
        request.user = { id: request.headers['x-user'] };
        return true;
      },
    };
    @Controller()
    @RateLimit(per(2, { key: (request) => request.user.id }))
    class Reports {
      @Get('a') @UseGuards(authenticate) open() {}
      @Get('b') @SkipRateLimit() skipped() {}
    }
    @Controller()
    class Others {
      @Get('c') @Wrapped() @RateLimit(per(1)) wrapped() {}
      @Get('d') plain() {}
    }
    const { admitted, send } = await start([Reports, Others], {
      guard: false,
      rules: [per(1, { match: { path: '/d' } })],
    });
    expect(await admitted(['/a', '/b', '/c', '/d'], { 'x-user': 'ann' })).toEqual([2, 4, 1, 4]);
    expect([await admitted(['/a'], { 'x-user': 'bob' }), (await send('/c')).status]).toEqual([[2], 429]);
  });

  @Controller()
  class Bare {
    @Get('a') @RateLimit(per(2)) first() {}
  }
  @Controller()
  @UseGuards(Delegating)
  class Guarded extends Bare {}

  test.each([
    ['on the class', Guarded, {}],
    ['as APP_GUARD', Bare, { providers: [{ provide: core.APP_GUARD, useClass: Delegating }] }],
    [
      'in request scope',
      Bare,
      { providers: [{ provide: core.APP_GUARD, useClass: Delegating, scope: common.Scope.REQUEST }] },
    ],
    ['in useGlobalGuards', Bare, { prepare: (app) => app.useGlobalGuards(new Delegating(app.get(RateLimitGuard))) }],
  ])('but leaves it to a guard that is placed %s', async (_, controller, placing) => {
    const { admitted } = await start([controller], { guard: false, ...placing });
    expect([await admitted(['/a']), await admitted(['/a'], { 'x-staff': '1' })]).toEqual([[2], [4]]);
  });
});
