import theirPlugin from '@fastify/rate-limit';
import { rateLimit as ourPlugin } from '@headgate/fastify';
import Fastify from 'fastify';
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
  statusAndHeaders,
  statusesOf,
  times,
  traffic,
  useClock,
} from './rig.ts';

useClock();

const guide = () => programs(`from '@fastify/rate-limit'`, `from '@headgate/fastify'`);

async function start(app) {
  onTestFinished(() => app.close());
  app.setErrorHandler((error, _request, reply) => reply.code(error.statusCode).send('handled'));
  app.get('/users/:id', () => 'user').post('/posts', () => 'post');
  app.get('/private', { onRequest: async (_request, reply) => reply.code(401).send() }, () => 'secret');
  return serve((await app.ready()).routing);
}

const both = async () => Promise.all((await guide()).map(({ app }) => start(app)));

/** Other options, at a limit of 5 a minute. `ours` gets the guide's window. */
async function bothWith(theirs, ours) {
  const [, { minute }] = await guide();
  const apps = [Fastify(), Fastify()];
  await apps[0].register(theirPlugin, { max: 5, timeWindow: MINUTE, ...theirs });
  await apps[1].register(ourPlugin, { limit: 5, window: '1m', ipv6Prefix: 64, ...ours(minute) });
  return Promise.all(apps.map(start));
}

const seen = statusAndHeaders(/ratelimit-(limit|rem)|^ratelimit-reset|retry/);

describe('the same traffic gets the same answers', () => {
  test('from the global limit and that of a route', async () => {
    const targets = ['/users/1', 'HEAD /users/2', 'POST /posts', '/search', '/search?a', '/search?b', '/health'];
    const bursts = traffic({ windowMs: MINUTE, targets, longestBurst: 400, bursts: 20 });
    const answers = await expectTheSame((await both()).map(seen), bursts);
    const refusing = answers.filter(({ status }) => status === 429).map((it) => it['x-ratelimit-limit']);
    expect(new Set(refusing)).toEqual(new Set(['100', '120']));
  });

  test('from a ban, where a client that is banned stays away for a minute', async () => {
    const [theirs, ours] = await both();
    let bans = 0;
    for (const { pauseMs, peer, targets } of traffic({ windowMs: MINUTE, targets: ['POST /login'], longestBurst: 8 })) {
      advance(pauseMs);
      let isBlocked = false;
      for (const target of targets) {
        const { status } = await theirs(target, { peer });
        const answer = await ours(target, { peer });
        expect(answer.status).toBe(status);
        isBlocked ||= answer.headers['retry-after'] === '60';
        if (status === 403) bans++;
      }
      if (isBlocked) advance(MINUTE);
    }
    expect(bans).toBeGreaterThan(3);
  });

  const bursts = traffic({ windowMs: MINUTE, targets: ['/users/1', 'POST /posts'], longestBurst: 6 });

  test('with enableDraftSpec', async () => {
    const sides = await bothWith({ enableDraftSpec: true }, (minute) => ({ ...minute, headers: 'draft-6' }));
    await expectTheSame(sides.map(seen), bursts);
  });

  test('with ban: 0', async () => {
    const sides = await bothWith({ ban: 0 }, (minute) => ({ ...minute, headers: 'x-ratelimit', status: 403 }));
    await expectTheSame(sides.map(seen), bursts, ({ status }) => status === 403);
  });
});

test('a client that waits for X-RateLimit-Reset gets all 100', async () => {
  const [, ours] = await both();
  const allowance = [...times(100, 200), 429];
  expect(await statusesOf(ours, ...times(101, '/users/1'))).toEqual(allowance);
  advance((await ours('/users/1')).headers['x-ratelimit-reset'] * 1000 - Date.now());
  expect(await statusesOf(ours, ...times(101, '/users/1'))).toEqual(allowance);
});

/** What remains on a route after these requests. */
const remainingAfter =
  (route, ...targets) =>
  async (send) => {
    await statusesOf(send, ...targets);
    return Number((await send(route)).headers['x-ratelimit-remaining']);
  };

pinDifferences('@fastify/rate-limit', {
  async '`X-RateLimit-Reset` is an epoch time'() {
    const resets = await onEach(await both(), async (send) => (await send('/search')).headers['x-ratelimit-reset']);
    expect(resets.map(Number)).toEqual([60, Math.ceil((START + MINUTE) / 1000)]);
  },

  async 'A ban lasts for `blockFor`'() {
    const found = await onEach(await both(), async (send) => {
      await statusesOf(send, ...times(5, 'POST /login'));
      const answers = [];
      for (const pauseMs of [50_000, 0, 0, 0, 10_000, 50_000]) {
        advance(pauseMs);
        const { status, headers } = await send('POST /login');
        answers.push(`${status} ${headers['retry-after'] ?? '-'}`);
      }
      return answers;
    });
    expect(found).toEqual([
      ['429 10', '429 10', '429 10', '403 10', '200 -', '200 -'],
      ['429 10', '429 10', '429 60', '403 60', '403 50', '200 -'],
    ]);
  },

  async 'Requests without a route count'() {
    expect(await onEach(await both(), remainingAfter('/users/1', '/missing'))).toEqual([99, 98]);
  },

  async 'HEAD counts with GET'() {
    expect(await onEach(await both(), remainingAfter('/search', 'HEAD /search'))).toEqual([119, 118]);
  },

  async "A route's own `onRequest` hooks run after the limiter"() {
    expect(await onEach(await both(), remainingAfter('/users/1', '/private'))).toEqual([99, 98]);
  },

  async 'A refusal does not reach the error handler'() {
    const bodies = await onEach(await both(), async (send) => {
      await statusesOf(send, ...times(100, '/users/1'));
      return (await send('/users/1')).body;
    });
    expect(bodies).toEqual(['handled', '{"message":"Rate limit exceeded"}']);
  },

  async 'A refusal never restarts the window'() {
    async function retrySlowly(send) {
      const statuses = (await statusesOf(send, ...times(6, '/users/1'))).slice(5);
      for (let i = 0; i < 3; i++) {
        advance(50_000);
        statuses.push((await send('/users/1')).status);
      }
      return statuses;
    }
    const pairs = [
      await bothWith({ continueExceeding: true }, () => ({ algorithm: 'sliding-log', countRefused: true })),
      await bothWith({ exponentialBackoff: true }, (minute) => ({ ...minute, blockFor: ['1m', '2m', '4m'] })),
    ];
    for (const sides of pairs) expect(await onEach(sides, retrySlowly)).toEqual([times(4, 429), [429, 429, 200, 200]]);
  },
});
