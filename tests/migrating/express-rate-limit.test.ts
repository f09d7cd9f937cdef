import { EventEmitter, once } from 'node:events';
import * as headgate from '@headgate/express';
import express from 'express';
import * as peer from 'express-rate-limit';
import { describe, expect, test, vi } from 'vitest';
import {
  advance,
  expectTheSame,
  MINUTE,
  onEach,
  pinDifferences,
  programs,
  serve,
  statusAndHeaders,
  statusesOf,
  times,
  traffic,
  useClock,
} from './rig.ts';

const WINDOW = 15 * MINUTE;

useClock();

const guide = () => programs(`from 'express-rate-limit'`, `from '@headgate/express'`);

/** `/STATUS` answers with that status, and `/held` leaves its response to the test. */
async function start(limits, app = express()) {
  const held = new EventEmitter();
  app.use(limits).get('/held', (_req, res) => held.emit('response', res));
  const send = await serve(app.all('/:status', (req, res) => res.status(Number(req.params.status)).end()));
  async function hold() {
    const arrived = once(held, 'response');
    return { ...send.open('/held'), res: (await arrived)[0] };
  }
  return Object.assign(send, { hold });
}

const both = async (...names) => Promise.all((await guide()).map((it) => start(names.map((name) => it[name]))));

/** The guide's port with other options, at a limit of 5. */
async function bothWith(theirs, ours, app = express) {
  const [, { asBefore }] = await guide();
  return Promise.all([
    start(peer.rateLimit({ windowMs: WINDOW, limit: 5, ...theirs }), app()),
    start(headgate.rateLimit({ ...asBefore, window: '15m', limit: 5, ...ours }), app()),
  ]);
}

const seen = statusAndHeaders(/ratelimit-(limit|re)|retry-after/);

describe('the same traffic gets the same answers', () => {
  const targets = ['/200', '/302', 'POST /401', '/404', 'HEAD /500'];

  test('from the limit on the API', async () => {
    const bursts = traffic({ windowMs: WINDOW, targets, longestBurst: 120, bursts: 30 });
    await expectTheSame((await both('api')).map(seen), bursts);
  });

  const bursts = traffic({ windowMs: WINDOW, targets, longestBurst: 6 });
  /** So that each window begins with a request that counts. */
  const ledBy = (first) => bursts.map((it) => ({ ...it, targets: [first, ...it.targets] }));

  test('from the limit on failed logins', async () => {
    const sides = await both('login');
    await expectTheSame(sides.map(seen), ledBy('/401'));
    for (const send of sides) {
      await statusesOf(send, ...times(5, '/401'));
      expect((await send('/200')).body).toBe('Slow down');
    }
  });

  test('from two limiters, one after the other', async () => {
    const [, { asBefore }] = await guide();
    const theirs = [peer.rateLimit({ windowMs: WINDOW, limit: 8 }), peer.rateLimit({ windowMs: MINUTE, limit: 3 })];
    const ours = [
      headgate.rateLimit({ ...asBefore, window: '15m', limit: 8 }),
      headgate.rateLimit({ ...asBefore, window: '1m', limit: 3 }),
    ];
    const withoutQuota =
      (send) =>
      async (...request) => {
        const { status, headers } = await send(...request);
        return { status, wait: headers['retry-after'] };
      };
    await expectTheSame([await start(theirs), await start(ours)].map(withoutQuota), bursts);
  });

  test.each([
    [{ skipFailedRequests: true }, { countWhen: { status: ['2xx', '3xx'] } }],
    [{ standardHeaders: true, legacyHeaders: false }, { headers: 'draft-6' }],
    [{ ipv6Subnet: false }, { ipv6Prefix: 128 }],
  ])('with %j', async (theirs, ours) => {
    await expectTheSame((await bothWith(theirs, ours)).map(seen), ledBy('/200'));
  });
});

test('a client that waits for X-RateLimit-Reset gets all 100', async () => {
  for (const send of await both('api')) {
    const allowance = [...times(100, 200), 429];
    expect(await statusesOf(send, ...times(101, '/200'))).toEqual(allowance);
    vi.setSystemTime((await send('/200')).headers['x-ratelimit-reset'] * 1000);
    expect(await statusesOf(send, ...times(101, '/200'))).toEqual(allowance);
  }
});

pinDifferences('express-rate-limit', {
  async 'A request that does not count starts no window'() {
    const waits = await onEach(await both('login'), async (send) => {
      await send('/200');
      advance(10 * MINUTE);
      await statusesOf(send, ...times(5, '/401'));
      return (await send('/200')).headers['retry-after'];
    });
    expect(waits).toEqual(['300', '900']);
  },

  async 'Open requests get a short wait'() {
    const found = await onEach(await both('login'), async (send) => {
      await statusesOf(send, ...times(4, '/401'));
      const { res, done } = await send.hold();
      const { headers } = await send('/200');
      res.end();
      await done;
      return [headers['retry-after'], (await send('/200')).status];
    });
    expect(found).toEqual([
      ['900', 429],
      ['1', 200],
    ]);
  },

  async 'A client that leaves early gets no refund'() {
    const sides = await bothWith({ skipFailedRequests: true }, { countWhen: { status: ['2xx', '3xx'] } });
    const remaining = await onEach(sides, async (send) => {
      const { res, leave } = await send.hold();
      leave();
      await once(res, 'close');
      return (await send('/200')).headers['x-ratelimit-remaining'];
    });
    expect(remaining).toEqual(['4', '3']);
  },

  async 'Stacked limiters advertise the one with the least left'() {
    const limits = await onEach(
      await both('login', 'api'),
      async (send) => (await send('/200')).headers['x-ratelimit-limit'],
    );
    expect(limits).toEqual(['100', '5']);
  },

  async 'The standard headers have fewer parts'() {
    const policyOf = async (send) => (await send('/200')).headers['ratelimit-policy'];
    const old = await bothWith({ standardHeaders: 'draft-6' }, { headers: 'draft-6' });
    expect(await onEach(old, policyOf)).toEqual(['5;w=900', undefined]);
    const recent = await bothWith({ standardHeaders: 'draft-8', identifier: 'a' }, { headers: 'draft-11', id: 'a' });
    expect(await onEach(recent, policyOf)).toEqual([expect.stringMatching(/^"a"; q=5; w=900; pk=/), '"a";q=5;w=900']);
  },
});

describe('what changes for everyone', () => {
  test("the framework's proxy setting is ignored", async () => {
    const remaining = async (send) => {
      await send('/200', { 'x-forwarded-for': '198.51.100.1' });
      return (await send('/200', { 'x-forwarded-for': '198.51.100.2' })).headers['x-ratelimit-remaining'];
    };
    const behindProxy = () => express().set('trust proxy', 1);
    expect(await onEach(await bothWith({}, {}, behindProxy), remaining)).toEqual(['4', '3']);
    expect(await onEach(await bothWith({}, { trustProxy: 1 }, behindProxy), remaining)).toEqual(['4', '4']);
  });

  test('the refusal is problem+json', async () => {
    const types = await onEach(await bothWith({}, {}), async (send) => {
      await statusesOf(send, ...times(5, '/200'));
      return (await send('/200')).headers['content-type'].split(';')[0];
    });
    expect(types).toEqual(['text/html', 'application/problem+json']);
  });

  test('when the store fails, the process counts by itself', async () => {
    const fail = () => Promise.reject(new Error('down'));
    const sides = await bothWith(
      { store: { increment: fail, decrement: fail, resetKey: fail } },
      { id: 'api', logger: false, store: { take: fail, amend: fail } },
    );
    expect(await onEach(sides, (send) => statusesOf(send, ...times(6, '/200')))).toEqual([
      times(6, 500),
      [...times(5, 200), 429],
    ]);
  });
});
