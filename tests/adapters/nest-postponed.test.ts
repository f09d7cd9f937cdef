import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from './eventually.ts';
import { loadNest } from './nest.js';
import { Wrapped } from './wrapped.ts';

const per = (limit, more) => ({ id: 'r', limit, window: '1m', ...more });
const key = (request) => request.user.id;
const attributes = { user: (request) => request.user?.id, tenant: key };

describe.each([
  [12, 'express'],
  [12, 'fastify'],
  [11, 'express'],
  [11, 'fastify'],
])('Nest %i with %s lets a rule wait for the user', async (major, platform) => {
  const { common, core, headgate, Adapter } = await loadNest(major, platform);
  const { Controller, Get, Injectable, Query, Scope, UseGuards, UseInterceptors, UsePipes } = common;
  const { RateLimit, RateLimitGuard, RateLimitModule } = headgate;

  class Authenticate {
    async canActivate(context) {
      const request = context.switchToHttp().getRequest();
      if (request.query.user === 'wrong') throw new common.UnauthorizedException();
      request.user = { id: request.query.user };
      return true;
    }
  }
  const PASS = { canActivate: () => true };

  function controllerWith(ofClass = [], ofHandler = [UseGuards(Authenticate)], handle = () => 'ok') {
    @Controller()
    @common.applyDecorators(...ofClass)
    class Reports {
      @Get() @common.applyDecorators(...ofHandler) read(@Query() _query) {
        return handle();
      }
    }
    return Reports;
  }

  async function start(rules, { controller = controllerWith(), providers, prepare, options, replace } = {}) {
    const limiter = headgate.createLimiter({ logger: false, clock: () => 0, attributes, rules, ...options });
    const module = RateLimitModule.forRoot({ limiter });
    if (replace) module.providers = module.providers.map((it) => (it === replace.provide ? replace : it));
    const root = { module: class App {}, imports: [module], controllers: [controller], providers };
    const settings = { logger: false, abortOnError: false, forceCloseConnections: true };
    const app = await core.NestFactory.create(root, new Adapter(), settings);
    onTestFinished(() => app.close());
    prepare?.(app);
    await app.listen(0, '127.0.0.1');
    const origin = await app.getUrl();
    const send = (user) => fetch(`${origin}/?user=${user}`);
    async function statuses(users = 'a b a') {
      const seen = [];
      for (const user of users.split(' ')) seen.push((await send(user)).status);
      return seen;
    }
    return { limiter, send, statuses, used: async (id, value) => (await limiter.usage(id, value)).used };
  }

  test.each([
    { key },
    { key: async (request) => request.user.id },
    { key: 'attr.user' },
    { key: 'attr.user', onMissingKey: 'skip' },
    { key: { first: ['attr.user', 'ip'] } },
  ])('with %o, as a global, a class or a handler rule', async (fields) => {
    const rule = per(1, fields);
    for (const [rules, controller] of [
      [[rule], controllerWith()],
      [[], controllerWith([RateLimit(rule)])],
      [[], controllerWith([], [RateLimit(rule), UseGuards(Authenticate)])],
    ]) {
      expect(await (await start(rules, { controller })).statuses()).toEqual([200, 200, 429]);
    }
  });

  test.each([
    ['platform', per(1, { key: 'attr.user' })],
    ['tenant:a', per(1)],
  ])('in the document %s, set after the start', async (document, rule) => {
    const { limiter, statuses } = await start([]);
    limiter.setRules([rule], document);
    expect(await statuses()).toEqual([200, 200, 429]);
  });

  const scoped = { provide: core.APP_GUARD, useClass: Authenticate, scope: Scope.REQUEST };
  const subclassOf = (Parent) => {
    @Controller()
    @UseGuards(Authenticate)
    class Child extends Parent {}
    return Child;
  };

  test.each([
    ['on the class', () => ({ controller: controllerWith([UseGuards(Authenticate)], []) })],
    ['on the handler, after one on the class', () => ({ controller: controllerWith([UseGuards(PASS)]) })],
    ['on a subclass', () => ({ controller: subclassOf(controllerWith([UseGuards(PASS)], [])) })],
    ['on a wrapped handler', () => ({ controller: controllerWith([], [Wrapped(), UseGuards(Authenticate)]) })],
    [
      'on a controller in request scope',
      () => ({ controller: controllerWith([Injectable({ scope: Scope.REQUEST })]) }),
    ],
    [
      'in useGlobalGuards',
      () => ({ controller: controllerWith([], []), prepare: (app) => app.useGlobalGuards(new Authenticate()) }),
    ],
    ['as APP_GUARD in request scope', () => ({ controller: controllerWith([], []), providers: [scoped] })],
    [
      'before a second RateLimitGuard',
      () => ({ controller: controllerWith([UseGuards(Authenticate, RateLimitGuard)], []) }),
    ],
    ['after a second RateLimitGuard', () => ({ controller: controllerWith([UseGuards(RateLimitGuard)]) })],
  ])('that a guard finds %s, also in a second app', async (_, placing) => {
    const placed = placing();
    for (let i = 0; i < 2; i++) {
      const { statuses, used } = await start([per(2, { key: { first: ['attr.user', 'ip'] } })], placed);
      expect(await statuses('wrong a b a a')).toEqual([401, 200, 200, 200, 429]);
      expect([await used('r', 'b'), await used('r', '127.0.0.1')]).toEqual([1, 1]);
    }
  });

  test('before interceptors, pipes and the handler', async () => {
    const [transform, handle] = [vi.fn(), vi.fn()];
    const piped = controllerWith([UsePipes({ transform })], undefined, handle);
    expect(await (await start([per(1, { key })], { controller: piped })).statuses('a a')).toEqual([200, 429]);
    expect([transform.mock.calls.length, handle.mock.calls.length]).toEqual([1, 1]);
    const cache = { intercept: async () => ['cached'] };
    for (const placed of [
      { controller: controllerWith([UseInterceptors(cache)]) },
      { providers: [{ provide: core.APP_INTERCEPTOR, useValue: cache }] },
    ]) {
      expect(await (await start([per(1, { key })], placed)).statuses()).toEqual([200, 200, 429]);
    }
  });

  test('while a rule by address refuses before authentication', async () => {
    const { send, statuses, used } = await start([per(2, { id: 'address' }), per(9, { key })]);
    expect((await send('a')).headers.get('ratelimit')).toMatch(/^"address";r=1;.*"r";r=8;/);
    expect([await statuses('wrong wrong a'), await used('r', 'a')]).toEqual([[401, 429, 429], 1]);
  });

  test('and counts a rejected request with its status', async () => {
    const rule = per(5, { key: { first: ['attr.user', 'ip'] }, countWhen: { status: 401 } });
    const { statuses, used } = await start([rule]);
    expect(await statuses('a wrong wrong')).toEqual([200, 401, 401]);
    await eventually(() => used('r', '127.0.0.1')).toBe(2);
    expect(await used('r', 'a')).toBe(0);
  });

  test('and a key that still throws fails the request', async () => {
    expect(await (await start([per(1, { key })], { controller: controllerWith([], []) })).statuses('a')).toEqual([500]);
  });

  test('and refuses as ever', async () => {
    const problem = await (await start([per(0, { key })])).send('a');
    expect([problem.status, problem.headers.get('content-type')]).toEqual([
      429,
      expect.stringContaining('problem+json'),
    ]);
    const own = await (await start([per(0, { key })], { options: { respond: () => ({ wait: true }) } })).send('a');
    expect([own.status, await own.json()]).toEqual([429, { wait: true }]);
    await expect((await start([per(0, { key, status: 444 })])).send('a')).rejects.toThrow('fetch failed');
  });

  test('and delays', async () => {
    const { statuses } = await start([per(5, { key, algorithm: 'leaky-bucket', window: '1s', burst: 5 })]);
    await statuses('a');
    const began = performance.now();
    expect(await statuses('a')).toEqual([200]);
    expect(performance.now() - began).toBeGreaterThan(150);
  });

  test('and frees its slot, and that of an early rule when it refuses', async () => {
    const slot = { algorithm: 'concurrency', limit: 1 };
    const { statuses } = await start([{ ...slot, id: 'early' }, { ...slot, id: 'late', key }, per(2, { key })]);
    expect(await statuses('a a a b')).toEqual([200, 200, 429, 200]);
  });

  test('unless the guard is replaced', async () => {
    const replace = { provide: RateLimitGuard, useValue: PASS };
    const controller = controllerWith([RateLimit(per(0, { id: 'own', key }))]);
    expect(await (await start([per(0, { key })], { controller, replace })).statuses()).toEqual([200, 200, 200]);
  });

  test('and a route without guards is given none', async () => {
    const controller = controllerWith([], []);
    await start([per(1, { key })], { controller });
    const guards = [controller, controller.prototype.read].map((it) => Reflect.getMetadata('__guards__', it));
    expect(guards).toEqual([undefined, undefined]);
  });
});
