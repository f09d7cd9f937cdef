import { memoryStore } from '@headgate/memory';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadNest } from './nest.js';

const QUIET = { logger: false, clock: () => 0 };
const per = (limit, more) => ({ limit, window: '1m', ...more });
const GLOBAL = { ...QUIET, rules: [per(90, { id: 'a' }), per(80, { id: 'b' }), per(9, { id: 'named', manual: true })] };

describe.each([
  [12, 'express'],
  [12, 'fastify'],
  [11, 'express'],
  [11, 'fastify'],
])('Nest %i with %s', async (major, platform) => {
  const { common, core, headgate, Adapter } = await loadNest(major, platform);
  const { Catch, Controller, Get, Inject, Module, Post, UseFilters, UseGuards } = common;
  const { ConfigError, RateLimit, RateLimitException, RateLimiter, RateLimitGuard, RateLimitModule, SkipRateLimit } =
    headgate;

  async function start(rateLimitModule, controllers, prepare) {
    const imports = [...(rateLimitModule ? [rateLimitModule] : []), { module: class Feature {}, controllers }];
    const options = { logger: false, abortOnError: false, forceCloseConnections: true };
    const app = await core.NestFactory.create({ module: class App {}, imports }, new Adapter(), options);
    onTestFinished(() => app.close());
    prepare?.(app);
    await app.listen(0, '127.0.0.1');
    const origin = await app.getUrl();
    const send = (path, init) => fetch(origin + path, init);
    return {
      app,
      send,
      async statuses(...paths) {
        const seen = [];
        for (const path of paths) seen.push((await send(path)).status);
        return seen;
      },
      async rulesAt(path) {
        const { headers } = await send(path);
        return [...(headers.get('ratelimit') ?? '').matchAll(/"(.+?)"/g)].map(([, id]) => id);
      },
    };
  }

  @Controller()
  class Plain {
    @Get() hello() {}
  }

  test('class and handler rules add to the global ones, which they can drop', async () => {
    @Controller('limited')
    @RateLimit(per(20, { id: 'class' }))
    class Limited {
      @Get('plain') plain() {}
      @Get('own') @RateLimit(per(5)) @RateLimit(['named', per(4), 'a']) own() {}
      @Get('none') @SkipRateLimit() none() {}
      @Get('some') @SkipRateLimit('a', 'class') some() {}
      @SkipRateLimit() @RateLimit('named') @Get('only') only() {}
    }
    @Controller('skipped')
    @SkipRateLimit()
    @RateLimit('named')
    class Skipped {
      @Get() plain() {}
    }
    @Controller('partly')
    @SkipRateLimit('b')
    class Partly {
      @Get() plain() {}
    }
    const { rulesAt } = await start(RateLimitModule.forRoot(GLOBAL), [Limited, Skipped, Partly]);
    expect(await rulesAt('/limited/plain')).toEqual(['a', 'b', 'class']);
    expect(await rulesAt('/limited/own')).toEqual(['a', 'b', 'class', 'Limited.own.0', 'named', 'Limited.own.2']);
    expect(await rulesAt('/limited/none')).toEqual([]);
    expect(await rulesAt('/limited/some')).toEqual(['b']);
    expect(await rulesAt('/limited/only')).toEqual(['named']);
    expect(await rulesAt('/skipped')).toEqual(['named']);
    expect(await rulesAt('/partly')).toEqual(['a']);
  });

  test("a class's rule has one counter for its handlers, and none in common with a subclass or a namesake", async () => {
    const controllerAt = (path) => {
      @Controller(path)
      @RateLimit(per(2))
      class Users {
        @Get('a') a() {}
        @Get('b') b() {}
      }
      return Users;
    };
    const V1 = controllerAt('v1');
    @Controller('sub')
    class Sub extends V1 {}
    const module = RateLimitModule.forRoot({ ...QUIET, store: memoryStore() });
    const { statuses } = await start(module, [V1, controllerAt('v2'), Sub]);
    expect(await statuses('/v1/a', '/v1/b', '/v1/a', '/v2/a')).toEqual([200, 200, 429, 200]);
    expect(await statuses('/sub/a', '/sub/b', '/sub/a')).toEqual([200, 200, 429]);
  });

  test('a rule reads the parsed body, and matches the path with its global prefix', async () => {
    @Controller()
    class Login {
      @Post('login') @RateLimit(per(1, { match: { path: '/v1/login' }, key: (req) => req.body.email })) login() {}
    }
    const { send } = await start(RateLimitModule.forRoot(QUIET), [Login], (app) => app.setGlobalPrefix('v1'));
    const init = { method: 'POST', headers: { 'content-type': 'application/json' } };
    const as = async (email) => (await send('/v1/login', { ...init, body: JSON.stringify({ email }) })).status;
    expect([await as('a'), await as('b'), await as('a')]).toEqual([201, 201, 429]);
  });

  test('forRootAsync takes its options from providers, and the limiter can be injected anywhere', async () => {
    @Module({ providers: [{ provide: 'LIMIT', useValue: '2' }], exports: ['LIMIT'] })
    class Settings {}
    @Controller('unblock')
    class Admin {
      constructor(@Inject(RateLimiter) private readonly limiter) {}
      @Get() @SkipRateLimit() reset() {
        return this.limiter.reset('api', '127.0.0.1');
      }
    }
    const useFactory = async (limit) => per(limit, { ...QUIET, id: 'api' });
    const module = RateLimitModule.forRootAsync({ imports: [Settings], inject: ['LIMIT'], useFactory });
    const { statuses } = await start(module, [Plain, Admin]);
    expect(await statuses('/', '/', '/', '/unblock', '/')).toEqual([200, 200, 429, 200, 200]);
  });

  const byUser = per(1, { ...QUIET, key: (req) => req.user });

  test.each([
    ['forRoot', () => RateLimitModule.forRoot({ ...byUser, guard: false })],
    ['forRootAsync', () => RateLimitModule.forRootAsync({ guard: false, useFactory: () => byUser })],
    ['its factory', () => RateLimitModule.forRootAsync({ useFactory: () => ({ ...byUser, guard: false }) })],
  ])('with guard: false in %s, the guard runs where it is placed', async (_, module) => {
    const authenticate = {
      canActivate(context) {
        const req = context.switchToHttp().getRequest();
        req.user = req.query.user;
        return Boolean(req.user);
      },
    };
    @Controller('me')
    @UseGuards(authenticate, RateLimitGuard)
    class Me {
      @Get() me() {}
    }
    const { statuses } = await start(module(), [Me, Plain]);
    expect(await statuses('/me', '/me?user=a', '/me?user=b', '/me?user=a', '/', '/')).toEqual([
      403, 200, 200, 429, 200, 200,
    ]);
  });

  test('a guard that is placed twice counts once', async () => {
    @Controller()
    class Twice {
      @Get() @UseGuards(RateLimitGuard) @RateLimit(per(2)) hello() {}
    }
    const { statuses } = await start(RateLimitModule.forRoot(per(2, QUIET)), [Twice]);
    expect(await statuses('/', '/', '/')).toEqual([200, 200, 429]);
  });

  test('a refusal passes through exception filters, and keeps its headers', async () => {
    @Catch(RateLimitException)
    class AsJson {
      catch(exception, host) {
        const body = { rule: exception.decision.ruleId, problem: exception.getResponse() };
        host.switchToHttp().getResponse().status(exception.getStatus()).send(body);
      }
    }
    @Controller()
    class Filtered {
      @Get() @UseFilters(AsJson) hello() {}
    }
    const { send } = await start(RateLimitModule.forRoot(per(1, { ...QUIET, id: 'one' })), [Filtered]);
    await send('/');
    const response = await send('/');
    expect([response.status, await response.json()]).toMatchObject([429, { rule: 'one', problem: { status: 429 } }]);
    expect(response.headers.get('ratelimit')).toMatch(/^"one";r=0/);
    expect(response.headers.get('retry-after')).toMatch(/^\d+$/);
    expect(response.headers.get('content-type')).toMatch(/^application\/json/);
    expect(new Error('made after a refusal').stack).toContain('nest.test.ts');
  });

  test.each([
    ['returns a body', () => ({ wait: true }), 429],
    ['throws an exception of its own', () => Promise.reject(new common.HttpException({ wait: true }, 402)), 402],
  ])('respond %s', async (_, respond, status) => {
    const response = await (await start(RateLimitModule.forRoot({ ...QUIET, limit: 0, respond }), [Plain])).send('/');
    expect([response.status, await response.json()]).toEqual([status, { wait: true }]);
  });

  test.each([
    ['a bad rule', () => RateLimit({ limit: 1, ttl: 60 }), /Bad\.hello.*ttl/],
    ['no rule', () => RateLimit(), /expected a rule/],
    ['an unknown id', () => RateLimit('nameless'), /nameless/],
    ['an unknown id to skip', () => SkipRateLimit('c'), /skipRateLimit/],
  ])('%s stops the app as it starts', async (_, Decorator, message) => {
    @Controller()
    class Bad {
      @Get() @Decorator() hello() {}
    }
    const error = await start(RateLimitModule.forRoot(GLOBAL), [Bad]).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ConfigError);
    expect(error.message).toMatch(message);
  });

  test('bad options stop it too', async () => {
    await expect(start(RateLimitModule.forRoot({ limit: 1, window: 60 }), [])).rejects.toThrow(
      /window: 60 has no unit/,
    );
    await expect(start(RateLimitModule.forRootAsync({ useFactory() {} }), [])).rejects.toThrow(/expected options/);
    expect(() => RateLimitModule.forRootAsync({})).toThrow(/useFactory/);
  });

  test('a controller with rules can be tested without the module, with a warning', async () => {
    const warn = vi.spyOn(common.Logger.prototype, 'warn');
    onTestFinished(() => warn.mockRestore());
    @Controller()
    class Alone {
      @Get() @RateLimit('named') hello() {}
    }
    expect(await (await start(undefined, [Alone])).statuses('/')).toEqual([200]);
    expect(warn).toHaveBeenCalledWith(expect.stringContaining('RateLimitModule.forRoot()'));
  });

  test('the module without forRoot says what to import', async () => {
    await expect(start(RateLimitModule, [Plain])).rejects.toThrow('RateLimitModule.forRoot()');
  });

  test.each([
    ['closes a limiter that the module made', (store) => ({ store }), 1],
    ['leaves open one that it was given', (store) => ({ limiter: headgate.createLimiter({ store }) }), 0],
  ])('the app %s', async (_, optionsFor, times) => {
    const store = Object.assign(memoryStore(), { close: vi.fn() });
    await (await start(RateLimitModule.forRoot(optionsFor(store)), [])).app.close();
    expect(store.close).toHaveBeenCalledTimes(times);
  });
});
