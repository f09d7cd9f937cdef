import { RateLimit, RateLimitGuard, RateLimitModule, SkipRateLimit } from '@headgate/nestjs';
import { Controller, Get, Head } from '@nestjs/common';
import { APP_GUARD, NestFactory } from '@nestjs/core';
import { ExpressAdapter } from '@nestjs/platform-express';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { SkipThrottle, Throttle, ThrottlerGuard, ThrottlerModule } from '@nestjs/throttler';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  advance,
  expectTheSame,
  MINUTE,
  onEach,
  pinDifferences,
  programs,
  START,
  serve,
  statusesOf,
  times,
  traffic,
  useClock,
} from './rig.ts';

useClock();

const guide = () => programs(`from '@nestjs/throttler'`, `from '@headgate/nestjs'`);

async function start(module, Adapter = ExpressAdapter) {
  const app = await NestFactory.create(module, new Adapter(), { logger: false, abortOnError: false });
  onTestFinished(() => app.close());
  const instance = (await app.init()).getHttpAdapter().getInstance();
  await instance.ready?.();
  return serve(instance.routing ?? instance);
}

const both = async (Adapter?) => Promise.all((await guide()).map(({ AppModule }) => start(AppModule, Adapter)));

const app = (imports, controllers, providers) =>
  start({ module: class App {}, imports: [imports], controllers, providers });

const theirsWith = (throttlers, controllers, guards = []) =>
  app(ThrottlerModule.forRoot(throttlers), controllers, [{ provide: APP_GUARD, useClass: ThrottlerGuard }, ...guards]);

/** The guide's port with other rules. */
async function oursWith(rules, controllers, guards = [], more = {}) {
  const [, { perHandler }] = await guide();
  const options = { combine: 'in-order', headers: 'x-ratelimit', ipv6Prefix: 64, ...more };
  const limits = RateLimitModule.forRoot({ ...options, rules: rules.map((it) => ({ ...perHandler, ...it })) });
  return app(limits, controllers, guards);
}

/** Of headers with suffixes, the least counts. */
function seen(send) {
  return async (...request) => {
    const { status, headers } = await send(...request);
    const name = status === 429 ? 'retry-after' : 'x-ratelimit-remaining';
    const figures = Object.entries(headers).flatMap(([it, value]) => (it.startsWith(name) ? Number(value) : []));
    return { status, [name]: Math.min(...figures) };
  };
}

@Controller()
class Pages {
  @Get('a') a() {}
  @Get('b') b() {}
}

const ONE = { ttl: MINUTE, limit: 1 };
const ONE_OF_OURS = { id: 'default', window: '1m', limit: 1, blockFor: '1m' };

describe.each([
  ['Express', ExpressAdapter],
  ['Fastify', FastifyAdapter],
])('on %s', (_, Adapter) => {
  test('the same traffic gets the same answers', async () => {
    const targets = ['/users/1', 'HEAD /users/2', '/posts', 'POST /posts', 'POST /login', '/health'];
    const bursts = traffic({ windowMs: 10_000, targets, longestBurst: 20 });
    const answers = await expectTheSame((await both(Adapter)).map(seen), bursts);
    const waits = answers.map((it) => it['retry-after']);
    expect(waits).toEqual(expect.arrayContaining([10, 60]));
  });

  test('three routes pass 3, 3 and 3', async () => {
    const passes = await onEach(await both(Adapter), async (send) => {
      const passed = async (target) => (await statusesOf(send, ...times(5, target))).filter((it) => it < 300).length;
      return [await passed('/users/1'), await passed('/posts'), await passed('POST /posts')];
    });
    expect(passes).toEqual(times(2, [3, 3, 3]));
  });
});

describe('the same traffic gets the same answers', () => {
  const bursts = traffic({ windowMs: MINUTE, targets: ['/a', '/b'], longestBurst: 6 });

  test.each([
    [0, {}],
    [90_000, { blockFor: '90s' }],
  ])('with blockDuration: %i', async (blockDuration, block) => {
    const theirs = await theirsWith([{ ttl: MINUTE, limit: 3, blockDuration }], [Pages]);
    const ours = await oursWith([{ id: 'default', window: '1m', limit: 3, ...block }], [Pages]);
    await expectTheSame([theirs, ours].map(seen), bursts);
  });

  test('with a decorator on a class', async () => {
    const [, { perHandler }] = await guide();
    @Controller()
    @Throttle({ default: { limit: 3 } })
    class Theirs extends Pages {}
    @Controller()
    @SkipRateLimit('default')
    @RateLimit({ ...perHandler, window: '1m', limit: 3, blockFor: '1m' })
    class Ours extends Pages {}
    await expectTheSame([await theirsWith([ONE], [Theirs]), await oursWith([ONE_OF_OURS], [Ours])].map(seen), bursts);
  });
});

pinDifferences('@nestjs/throttler', {
  async 'There is one set of headers, without a suffix'() {
    const limitsIn = ({ headers }) =>
      Object.entries(headers)
        .filter(([it]) => /-limit|retry/.test(it))
        .map((it) => it.join(': '));
    const found = await onEach(await both(), async (send) => {
      const first = limitsIn(await send('/posts'));
      await statusesOf(send, '/posts', '/posts');
      return [first, limitsIn(await send('/posts')).sort()];
    });
    expect(found).toEqual([
      [['x-ratelimit-limit-short: 3', 'x-ratelimit-limit-long: 10'], ['retry-after-short: 10']],
      [['x-ratelimit-limit: 3'], ['retry-after: 10', 'x-ratelimit-limit: 3']],
    ]);
  },

  async '`X-RateLimit-Reset` is an epoch time'() {
    const resets = await onEach(await both(), async (send) => {
      await send('/posts');
      advance(4000);
      const { headers } = await send('/posts');
      return Number(headers['x-ratelimit-reset-short'] ?? headers['x-ratelimit-reset']);
    });
    expect(resets).toEqual([6, Math.ceil((START + 10_000) / 1000)]);
  },

  async 'The end of a block does not clear the counter'() {
    const theirs = await theirsWith([{ ...ONE, blockDuration: 5000 }], [Pages]);
    const ours = await oursWith([{ ...ONE_OF_OURS, blockFor: '5s' }], [Pages]);
    const statuses = await onEach([theirs, ours], async (send) => {
      await statusesOf(send, '/a', '/a');
      advance(5000);
      return (await send('/a')).status;
    });
    expect(statuses).toEqual([200, 429]);
  },

  async "A handler's rule is asked after the global ones"() {
    @Controller()
    class Theirs {
      @Get('a') @Throttle({ short: { limit: 1 } }) a() {}
    }
    const short = { id: 'short', algorithm: 'sliding-log', window: '10s', limit: 3, blockFor: '10s' };
    const long = { id: 'long', window: '1m', limit: 3, blockFor: '1m' };
    @Controller()
    class Ours {
      @Get('a') @SkipRateLimit('short') @RateLimit({ ...short, id: 'own', limit: 1 }) a() {}
    }
    const sides = [
      await theirsWith(
        [
          { name: 'short', ttl: 10_000, limit: 3 },
          { name: 'long', ttl: MINUTE, limit: 3 },
        ],
        [Theirs],
      ),
      await oursWith([short, long], [Ours]),
      await oursWith([{ ...short, limit: { by: 'route', values: { 'GET /a': 1 }, default: 3 } }, long], [Pages]),
    ];
    const statuses = await onEach(sides, async (send) => {
      await statusesOf(send, '/a', '/a', '/a');
      advance(10_000);
      return (await send('/a')).status;
    });
    expect(statuses).toEqual([200, 429, 200]);
  },

  async "The root module's own `APP_GUARD`s run first"() {
    const deny = { provide: APP_GUARD, useValue: { canActivate: () => false } };
    const sides = [
      await theirsWith([ONE], [Pages], [deny]),
      await oursWith([ONE_OF_OURS], [Pages], [deny]),
      await oursWith([ONE_OF_OURS], [Pages], [{ provide: APP_GUARD, useExisting: RateLimitGuard }, deny], {
        guard: false,
      }),
    ];
    expect(await onEach(sides, async (send) => (await statusesOf(send, '/a', '/a'))[1])).toEqual([429, 403, 429]);
  },

  async '`@SkipRateLimit()` drops every inherited rule'() {
    @Controller()
    @SkipThrottle()
    class Theirs extends Pages {}
    @Controller()
    @SkipRateLimit()
    class Ours extends Pages {}
    const sides = [
      await theirsWith([{ ...ONE, name: 'long' }], [Theirs]),
      await oursWith([{ ...ONE_OF_OURS, id: 'long' }], [Ours]),
    ];
    expect(await onEach(sides, async (send) => (await statusesOf(send, '/a', '/a'))[1])).toEqual([429, 200]);
  },

  async 'Counters go by route, not by name'() {
    const namesakes = ['a', 'b'].map((path) => {
      @Controller(path)
      class Page {
        @Head() probe() {}
        @Get() show() {}
      }
      return Page;
    });
    const sides = [await theirsWith([ONE], namesakes), await oursWith([ONE_OF_OURS], namesakes)];
    expect(await onEach(sides, (send) => statusesOf(send, '/a', 'HEAD /a', '/b'))).toEqual([
      [200, 200, 429],
      [200, 429, 200],
    ]);
  },
});
