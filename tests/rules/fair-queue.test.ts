import { createRequire } from 'node:module';
import { setImmediate as nextTurn } from 'node:timers/promises';
import * as core from '@headgate/core';
import { openGate } from '@headgate/core/adapter';
import { IS_MEMORY, operationsOf } from '@headgate/core/internal';
import { rateLimit } from '@headgate/fastify';
import { memoryStore } from '@headgate/memory';
import fc from 'fast-check';
import fastify from 'fastify';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../adapters/eventually.ts';
import { EPOCH } from '../support/stores.ts';
import { onEveryStore } from './every-store.ts';
import { configErrorOf, fail, PER_MINUTE, rig } from './rig.ts';

/** The other build has lines of its own, as another process has. */
const BUILDS = [core, createRequire(import.meta.url)('@headgate/core')];
const FAIR = { timeout: '1h', fairBy: 'attr.org', priority: { from: 'attr.rank', default: 0 } };
const SLOT = { id: 'slot', algorithm: 'concurrency', key: [], limit: 1, lease: '1d', queue: FAIR };
const ORG_RATE = { id: 'own', algorithm: 'token-bucket', key: 'attr.org', capacity: 1, window: '1s', queue: FAIR };
const COSTLY = { cost: { from: 'attr.cost', default: 1 } };
const QUOTA = { id: 'quota', key: [], limit: 100, ...PER_MINUTE };
const attributes = Object.fromEntries(['org', 'rank', 'cost', 'tenant'].map((name) => [name, () => undefined]));

function inVirtualTime() {
  vi.useFakeTimers({ now: 0, toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  return { clock: () => Date.now() };
}

/** Requests through a mount, which note how they end. A name's letter is its `org`. */
function hall(options) {
  const made = rig({ attributes, ...options });
  const mount = openGate(made.limiter).mount();
  const [ends, decisions, waits] = [[], {}, []];
  made.limiter.on('waited', (event) => waits.push(event));
  const waiting = () =>
    operationsOf(made.limiter)
      .queues()
      .reduce((sum, it) => sum + it.waiting, 0);
  async function send(name, given = {}, client = undefined) {
    const request = { ip: '203.0.113.7', url: given.url, attributes: { org: name[0], ...given } };
    const { decision } = await mount.enter(request, undefined, undefined, client);
    decisions[name] = decision;
    ends.push(decision.allowed ? name : `${name}: ${decision.outcome}`);
    return decision;
  }
  return {
    ...made,
    ends,
    decisions,
    waits,
    waiting,
    send,
    async join(name, given, client) {
      const before = waiting() + ends.length;
      void send(name, given, client);
      while (waiting() + ends.length === before) await nextTurn();
    },
    /** Frees the latest admission's slot until nobody waits. */
    async serveAll() {
      while (waiting() > 0) {
        const count = ends.length;
        await decisions[ends.findLast((name) => decisions[name])].settle();
        await eventually(() => ends.length).toBeGreaterThan(count);
      }
    },
  };
}

onEveryStore(({ emptyStore }) => {
  const onStore = (options) => hall({ store: emptyStore(), ...options });

  test('priorities go in order, and within one the clients take turns', async () => {
    const { send, join, serveAll, ends } = onStore({ rules: [SLOT] });
    await send('x');
    for (const name of ['a1', 'a2', 'a3', 'b1', 'b2', 'c1']) await join(name);
    await join('low', { rank: -1 });
    await join('top', { rank: 5 });
    await serveAll();
    expect(ends).toEqual(['x', 'top', 'a1', 'b1', 'c1', 'a2', 'b2', 'a3', 'low']);
  });

  test('requests and callers of wait stand in one line', async () => {
    const { limiter, send, join, serveAll, ends, decisions, waiting } = onStore({ rules: [SLOT] });
    await send('x');
    for (const name of ['a1', 'a2']) await join(name);
    void limiter.wait('slot', [], { attributes: { org: 'b' } }).then((decision) => {
      decisions.job = decision;
      ends.push('job');
    });
    await eventually(waiting).toBe(3);
    await serveAll();
    expect(ends).toEqual(['x', 'a1', 'job', 'a2']);
  });

  test.each(['all-or-nothing', 'in-order'])('%s, a waiter holds nothing, and is charged once', async (combine) => {
    const others = [QUOTA, { id: 'open', algorithm: 'concurrency', key: [], limit: 10 }];
    const { limiter, send, join, serveAll, events } = onStore({ combine, rules: [...others, SLOT] });
    const used = () => Promise.all(others.map(async ({ id }) => (await limiter.usage(id, [])).used));
    await send('x');
    for (const name of ['a1', 'a2', 'a3']) await join(name);
    await eventually(used).toEqual([1, 1]);
    await serveAll();
    await eventually(used).toEqual([4, 1]);
    expect([events.decision.length, events.refused]).toEqual([4, []]);
  });

  test('waiting starts no block and counts nothing, and a refusal that no wait could lift does both', async () => {
    const rule = { ...QUOTA, limit: 1, blockFor: '1h', countRefused: true, queue: { timeout: '50s' } };
    const { limiter, send, join, at, ends } = onStore({ rules: [rule] });
    at(30_000);
    await send('x');
    await join('a1');
    expect(await limiter.usage('quota', [])).toMatchObject({ used: 1, blockedUntil: undefined });
    at(60_000);
    await eventually(() => ends).toEqual(['x', 'a1']);
    expect(await send('b1')).toMatchObject({ outcome: 'limited', retryAfterMs: 3_600_000 });
    expect([(await send('b2')).outcome, (await limiter.usage('quota', [])).used]).toEqual(['blocked', 2]);
  });

  test('a request that another rule refuses does not wait to hear it', async () => {
    const { send, join } = onStore({ rules: [SLOT, { ...QUOTA, key: 'attr.org', limit: 1, blockFor: '1h' }] });
    await send('x1');
    await join('a1');
    expect(await send('x2')).toMatchObject({ outcome: 'limited', ruleId: 'quota' });
    expect(await send('x3')).toMatchObject({ outcome: 'blocked', ruleId: 'quota' });
  });

  test('check and consume never wait, and take nothing that a waiter needs', async () => {
    const { limiter, check, send, join } = onStore({ rules: [{ ...QUOTA, ...COSTLY, limit: 5, queue: FAIR }] });
    await send('x', { cost: 3 });
    await join('a1', { cost: 4 });
    const refusal = { outcome: 'limited', remaining: 0, retryAfterMs: 60_000 };
    expect([await check(), await limiter.consume('quota', [])]).toMatchObject([refusal, refusal]);
    expect((await limiter.usage('quota', [])).used).toBe(3);
  });

  test('a key that is blocked meanwhile has its waiting requests refused', async () => {
    const { limiter, send, join, ends } = onStore({ rules: [SLOT] });
    await send('x');
    for (const name of ['a1', 'a2']) await join(name);
    await limiter.block('slot', [], '1m');
    await eventually(() => ends).toEqual(['x', 'a1: blocked', 'a2: blocked']);
  });

  test('a line that is passed over claims the key, and other processes stand back until it is served', async (context) => {
    const store = emptyStore();
    context.skip(IS_MEMORY in store, 'no other process can use it');
    const rule = { id: 'r', algorithm: 'token-bucket', key: [], limit: 5, window: '5s', queue: { timeout: '1h' } };
    let now = EPOCH;
    const [large, small] = BUILDS.map(({ createLimiter }) =>
      createLimiter({ store, logger: false, clock: () => now, storeTimeout: '20s', ...rule }),
    );
    onTestFinished(() => Promise.all([large.close(), small.close()]));
    await small.consume('r', [], { cost: 5 });
    const waiting = large.wait('r', [], { cost: 5 });
    await eventually(() => operationsOf(large).queues()[0].waiting).toBe(1);
    now += 4000;
    await small.consume('r', [], { cost: 4 });
    now += 2000;
    await eventually(async () => (await small.peek('r')).allowed).toBe(false);
    expect([(await small.consume('r')).outcome, (await small.usage('r')).used]).toEqual(['limited', 3]);
    now += 3000;
    expect(await waiting).toMatchObject({ allowed: true, remaining: 0 });
    now += 1000;
    await eventually(async () => (await small.peek('r')).allowed).toBe(true);
  });

  test('a client that leaves as it is admitted is charged nothing', async () => {
    const { limiter, send, join, ends, events } = onStore({ rules: [QUOTA, SLOT] });
    const first = await send('x');
    const client = new AbortController();
    await join('a1', {}, client);
    await join('b1');
    void first.settle();
    await Promise.resolve();
    client.abort();
    await eventually(() => ends.at(-1)).toBe('b1');
    await eventually(async () => (await limiter.usage('quota', [])).used).toBe(2);
    expect([ends, events.refused]).toEqual([['x', 'a1: limited', 'b1'], []]);
  });
});

describe('in virtual time', () => {
  test('turns are weighted by cost', async () => {
    const rule = { id: 'r', algorithm: 'token-bucket', key: [], limit: 4, window: '1s', ...COSTLY, queue: FAIR };
    const { send, join, ends } = hall({ rules: [rule], ...inVirtualTime() });
    await send('x', { cost: 4 });
    for (let i = 0; i < 40; i++) await join('a', { cost: 4 }).then(() => join('b'));
    await vi.advanceTimersByTimeAsync(10_000);
    expect(['a', 'b'].map((name) => ends.filter((it) => it === name).length)).toEqual([5, 20]);
  });

  test('one that cannot be served in time is refused at once, and a quiet client still gets a place', async () => {
    const rule = { id: 'r', algorithm: 'token-bucket', key: [], limit: 1, window: '1s', status: 503 };
    const made = hall({ rules: [{ ...rule, queue: { ...FAIR, timeout: '2500ms' } }], ...inVirtualTime() });
    const { join, ends, decisions, waits } = made;
    for (const name of ['a1', 'a2', 'a3', 'a4', 'b1']) await join(name);
    expect([ends, decisions.a4]).toMatchObject([['a1', 'a4: limited'], { status: 503, retryAfterMs: 3000 }]);
    await vi.advanceTimersByTimeAsync(2500);
    expect(ends.slice(2)).toEqual(['a2', 'b1', 'a3: limited']);
    expect(waits.map(({ ending, waitedMs }) => [ending, waitedMs]).slice(0, 2)).toEqual([
      ['turn', 1000],
      ['turn', 2000],
    ]);
    expect(waits[2]).toMatchObject({ ruleId: 'r', priority: 0, ending: 'timeout' });
  });

  test.each(['fixed-window', 'sliding-window', 'sliding-log', 'token-bucket'])(
    'a %s turns away at once only those that would not have been served',
    async (algorithm) => {
      const time = inVirtualTime();
      async function served(costs, startMs, timeoutMs, queue) {
        vi.setSystemTime(startMs);
        const limiter = core.createLimiter({
          store: memoryStore(),
          logger: false,
          ...time,
          id: 'r',
          key: [],
          algorithm,
          limit: 5,
          window: '1s',
          queue,
        });
        const times = costs.map((cost) =>
          limiter.wait('r', [], { cost }).then(
            () => Date.now() - startMs,
            () => undefined,
          ),
        );
        await vi.advanceTimersByTimeAsync(timeoutMs);
        await limiter.close();
        return Promise.all(times);
      }
      const draws = [
        fc.array(fc.integer({ min: 1, max: 5 }), { maxLength: 12 }),
        fc.nat(999),
        fc.integer({ min: 1, max: 4000 }),
      ];
      const holds = fc.asyncProperty(...draws, async (costs, startMs, timeoutMs) => {
        const patient = (await served(costs, startMs, timeoutMs - 1, undefined)).filter((it) => it !== undefined);
        const limited = await served(costs, startMs, timeoutMs, { timeout: `${timeoutMs}ms` });
        expect(limited.slice(0, patient.length)).toEqual(patient);
      });
      await fc.assert(holds, { seed: 1, numRuns: 150 });
    },
  );

  test('wait rejects with the cause, and a burst that fits is not held to the size', async () => {
    const rule = { ...QUOTA, limit: 4, queue: { timeout: '90s', size: 2 } };
    const { limiter } = hall({ rules: [rule], store: distant(memoryStore(), 10), ...inVirtualTime() });
    const ends = Array.from({ length: 9 }, () =>
      limiter.wait('quota', []).then(
        ({ outcome }) => outcome,
        (error) => `${error.code} ${error.decision.status}`,
      ),
    );
    await vi.advanceTimersByTimeAsync(61_000);
    const [full, late] = ['HEADGATE_QUEUE_FULL 429', 'HEADGATE_QUEUE_TIMEOUT 429'];
    expect(await Promise.all(ends)).toEqual([...Array(6).fill('passed'), full, full, late]);
  });

  test.each([
    { algorithm: 'sliding-window', queue: { timeout: '1m' } },
    { algorithm: 'fixed-window', queue: { timeout: '1m' } },
    { algorithm: 'sliding-log' },
    { algorithm: 'token-bucket', capacity: 20, queue: { timeout: '1m' } },
    { algorithm: 'leaky-bucket', burst: 50 },
  ])('a $algorithm of 500 a second lets nearly all go at 20 ms from its store, in order', async (rule) => {
    const rules = [{ id: 'r', key: [], limit: 500, window: '1s', ...rule }];
    const { limiter } = hall({ rules, store: distant(memoryStore(), 20), ...inVirtualTime() });
    const order = [];
    for (let i = 0; i < 2500; i++)
      limiter.wait('r', [], { cost: 1 + (i % 3) }).then(
        () => order.push(i),
        () => {},
      );
    await vi.advanceTimersByTimeAsync(1500);
    const before = order.length;
    await vi.advanceTimersByTimeAsync(4000);
    expect(((order.length - before) * 2) / 2000).toBeGreaterThan(0.9);
    expect(order).toEqual([...order.keys()]);
  });

  function twoProcesses(rule) {
    const [memory, time] = [memoryStore(), inVirtualTime()];
    const controller = new AbortController();
    const limiters = BUILDS.map(({ createLimiter }, place) =>
      createLimiter({ store: distant(memory, 2 + 4 * place), logger: false, ...time, id: 'r', key: [], ...rule }),
    );
    const units = [0, 0];
    async function work(place, cost, jobMs) {
      for (;;) {
        const decision = await limiters[place].wait('r', [], { cost, signal: controller.signal });
        units[place] += cost;
        if (jobMs) await new Promise((resolve) => setTimeout(resolve, jobMs));
        await decision.settle();
      }
    }
    onTestFinished(() => controller.abort());
    const start = (place, workers, cost, jobMs) => {
      for (let i = 0; i < workers; i++) work(place, cost, jobMs && jobMs + i).catch(() => {});
    };
    return { units, start };
  }

  test.each(['token-bucket', 'sliding-window', 'sliding-log', 'fixed-window'])(
    'under a %s, a cost of 5 is served beside another process’s costs of 1',
    async (algorithm) => {
      const { units, start } = twoProcesses({ algorithm, limit: 10, window: '1s' });
      start(0, 20, 1);
      await vi.advanceTimersByTimeAsync(1500);
      start(1, 2, 5);
      await vi.advanceTimersByTimeAsync(58_400);
      expect(Math.min(...units)).toBeGreaterThan(120);
      expect(units[0] + units[1]).toBeGreaterThan(510);
      expect(units[0] + units[1]).toBeLessThanOrEqual(610);
    },
  );

  test.each(['all-or-nothing', 'in-order'])(
    '%s, so are 5 slots, although the other process never has to wait',
    async (combine) => {
      const { units, start } = twoProcesses({ combine, algorithm: 'concurrency', limit: 5, queue: { timeout: '1m' } });
      start(0, 3, 1, 100);
      await vi.advanceTimersByTimeAsync(500);
      start(1, 1, 5, 100);
      await vi.advanceTimersByTimeAsync(20_000);
      expect(Math.min(...units)).toBeGreaterThan(40);
    },
  );

  test('a request that meets two queues gets through both, beside others that meet one', async () => {
    const own = { ...ORG_RATE, limit: 2 };
    const shared = { ...own, id: 'shared', key: [], match: { path: '/model' }, limit: 3 };
    const { join, ends } = hall({ rules: [own, shared], ...inVirtualTime() });
    for (let i = 0; i < 20; i++) await join(`${i % 9}`, { url: '/model' });
    for (let i = 0; i < 20; i++) await join(i % 2 ? 'a, model' : 'a', { url: i % 2 ? '/model' : '/' });
    await vi.advanceTimersByTimeAsync(40_000);
    expect([ends.length, ends.filter((it) => it.includes(':'))]).toEqual([40, []]);
  });

  test.each([memoryStore, () => distant(memoryStore(), 4)])(
    'a flood under a rate and a slot with queues is served in order (%#)',
    async (newStore) => {
      const queue = { timeout: '2s' };
      const rules = [
        { id: 'rate', algorithm: 'token-bucket', limit: 10, capacity: 2, window: '1s', queue },
        { ...SLOT, key: 'ip', limit: 2, queue },
      ];
      const { send, ends, waiting } = hall({ rules, store: newStore(), ...inVirtualTime() });
      for (let i = 0; i < 300; i++) {
        void send(`${i}`).then((decision) => setTimeout(() => decision.settle(), 20 + ((i * 137) % 300)));
        await vi.advanceTimersByTimeAsync(16);
      }
      await vi.advanceTimersByTimeAsync(3000);
      const served = ends.filter((it) => !it.includes(':')).map(Number);
      expect([ends.length, waiting(), served.length > 45]).toEqual([300, 0, true]);
      if (newStore === memoryStore) expect(served).toEqual(served.toSorted((a, b) => a - b));
    },
  );

  test('a request that waits for a slot holds up none of its client’s that need no slot', async () => {
    const own = { ...ORG_RATE, limit: 100 };
    const { join, ends } = hall({ rules: [own, { ...SLOT, match: { path: '/model' } }], ...inVirtualTime() });
    for (const [name, url] of [
      ['a1', '/'],
      ['a2', '/model'],
      ['x', '/model'],
      ['a3', '/'],
    ])
      await join(name, { url });
    await vi.advanceTimersByTimeAsync(20);
    expect(ends).toEqual(['a1', 'x', 'a3']);
  });

  test('a client that overflows the queue is blocked, although it has waiters', async () => {
    const rule = {
      id: 'r',
      algorithm: 'token-bucket',
      limit: 1,
      window: '1s',
      blockFor: '1h',
      queue: { timeout: '1500ms' },
    };
    const { join, ends, decisions } = hall({ rules: [rule], ...inVirtualTime() });
    for (const name of ['a1', 'a2', 'a3']) await join(name);
    await vi.advanceTimersByTimeAsync(1000);
    expect([ends, decisions.a3.retryAfterMs]).toEqual([['a1', 'a3: limited', 'a2: blocked'], 3_600_000]);
  });

  test('in order, a request that a later rule refuses takes nothing from the waiters', async () => {
    const rules = [
      { ...QUOTA, ...COSTLY, id: 'shared', limit: 5, queue: FAIR },
      { ...QUOTA, key: 'attr.org', limit: 1 },
    ];
    const { limiter, send, join } = hall({ combine: 'in-order', rules, ...inVirtualTime() });
    await send('x');
    await join('a', { cost: 5 });
    expect([(await send('x')).ruleId, (await limiter.usage('shared', [])).used]).toEqual(['quota', 1]);
  });

  test('a tenant’s queue holds up nobody else', async () => {
    const rule = { id: 'all', algorithm: 'token-bucket', key: [], limit: 1, window: '200ms', queue: { timeout: '3s' } };
    const { limiter, join, ends } = hall({ rules: [rule], ...inVirtualTime() });
    limiter.setRules([{ ...SLOT, queue: { timeout: '1d' } }], 'tenant:t');
    for (const name of ['x', 't1', 't2', 'a']) await join(name, { tenant: name[0] });
    await vi.advanceTimersByTimeAsync(400);
    expect(ends).toEqual(['x', 't1', 'a']);
  });
});

/** A store that is a round trip of `ms` away. */
function distant(store, ms) {
  const halfway = () => new Promise((resolve) => setTimeout(resolve, ms / 2));
  const far =
    (method) =>
    async (items, ...rest) => {
      await halfway();
      const answer = store[method](items, ...rest.slice(0, -2), Date.now());
      return halfway().then(() => answer);
    };
  return { take: far('take'), amend: far('amend') };
}

test('when the queue is full, the lowest priority’s busiest client loses its newest place, whatever the key', async () => {
  const { send, join, ends, waits } = hall({ rules: [{ ...SLOT, key: 'path', queue: { ...FAIR, size: 4 } }] });
  for (const url of ['/1', '/2']) await send('x', { url });
  for (const [name, url] of [
    ['a1', '/1'],
    ['b1', '/1'],
    ['b2', '/2'],
    ['p1', '/2'],
  ])
    await join(name, { url, rank: Number(name === 'p1') });
  for (const name of ['c1', 'd1', 'p2', 'p3']) await join(name, { url: '/1', rank: Number(name[0] === 'p') });
  expect(ends.slice(2)).toEqual(['b2', 'd1', 'c1', 'b1'].map((name) => `${name}: limited`));
  expect(waits.map(({ ending }) => ending)).toEqual(Array(4).fill('full'));
});

test('on Fastify, a request that waits after the hooks gives back what the first one took', async () => {
  const others = [QUOTA, { id: 'open', algorithm: 'concurrency', key: [], limit: 10 }];
  const { limiter } = rig({ attributes: { ...attributes, org: (request) => request.org }, rules: [...others, SLOT] });
  const used = () => Promise.all(others.map(async ({ id }) => (await limiter.usage(id, [])).used));
  const app = fastify();
  const finishers = [];
  await app.register(rateLimit, { limiter });
  app.addHook('preHandler', async (request) => Object.assign(request, { org: 'a' }));
  app.get('/', () => new Promise((resolve) => finishers.push(() => resolve('done'))));
  const answers = [0, 1, 2].map(() => app.inject('/').then(({ headers }) => headers.ratelimit.match(/"quota";r=\d+/g)));
  await eventually(() => operationsOf(limiter).queues()[0].waiting).toBe(2);
  expect(await used()).toEqual([1, 1]);
  for (const place of [0, 1, 2]) {
    await eventually(() => finishers.length).toBe(place + 1);
    finishers[place]();
  }
  expect((await Promise.all(answers)).map(({ length }) => length)).toEqual([1, 1, 1]);
  expect(await used()).toEqual([3, 0]);
});

test('a tenant’s queues have room for 2,500 between them', async () => {
  const { limiter, send, ends, waiting } = hall({ rules: [] });
  limiter.setRules([{ ...SLOT, queue: { timeout: '1h', size: 250_000 } }], 'tenant:t');
  for (let i = 0; i < 2601; i++) void send('t', { tenant: 't' });
  await eventually(() => ends.length).toBe(101);
  expect(waiting()).toBe(2500);
});

test('close refuses the waiting requests, and a rule that is removed lets them go', async () => {
  for (const [end, expected] of [
    [(it) => it.close(), 'a1: limited'],
    [(it) => it.setRules([]), 'a1'],
  ]) {
    const { limiter, send, join, ends } = hall({ rules: [] });
    limiter.setRules([SLOT]);
    await send('x');
    await join('a1');
    await end(limiter);
    await eventually(() => ends).toEqual(['x', expected]);
  }
});

test('through an outage the queue goes on, by the fallback’s count', async () => {
  const { send, join, serveAll, ends } = hall({ store: { take: fail, amend: fail, synchronous: true }, rules: [SLOT] });
  await send('x');
  for (const name of ['a1', 'a2', 'b1']) await join(name);
  await serveAll();
  expect(ends).toEqual(['x', 'a1', 'b1', 'a2']);
});

test('a priority that cannot be read is the default, and is reported', async () => {
  const { send, join, serveAll, ends, events } = hall({ rules: [SLOT] });
  await send('x');
  await join('a1');
  await join('b1', { rank: 'high' });
  await serveAll();
  expect([ends, events.failure]).toMatchObject([['x', 'a1', 'b1'], [{ kind: 'lookup', policy: 'default' }]]);
});

test('a dry run and explain say that a request would wait, and make nobody wait', async () => {
  const rule = { ...QUOTA, limit: 1, queue: { timeout: '30s' } };
  const { limiter, send, at, events } = hall({ rules: [{ ...rule, dryRun: true }] });
  await send('x');
  expect((await send('a1')).results).toMatchObject([{ outcome: 'limited', dryRun: true }]);
  at(40_000);
  expect(await send('a2')).toMatchObject({
    outcome: 'passed',
    delayMs: 0,
    results: [{ outcome: 'delayed', delayMs: 20_000 }],
  });
  expect([events.refused.length, events.delayed.length]).toEqual([1, 1]);
  const reason = 'it would queue the request, for about 20000 ms and 30000 ms at most (dry run)';
  expect(await limiter.explain()).toMatchObject([{ outcome: 'delayed', reason }]);
});

test.each([
  [{ queue: {} }, 'queue.timeout', 'is missing'],
  [{ queue: true }, 'queue', 'expected an object'],
  [{ queue: { timeout: 30 } }, 'queue.timeout', 'has no unit'],
  [{ queue: { timeout: '1s', size: 0 } }, 'queue.size', 'from 1 to'],
  [{ queue: { timeout: '1s', fairby: 'ip' } }, 'queue.fairby', 'use `fairBy`'],
  [{ queue: { timeout: '1s', priority: 1.5 } }, 'queue.priority', 'a whole number'],
  [{ queue: { timeout: '1s', priority: () => 1 } }, 'queue.priority', 'a whole number'],
  [
    { queue: { timeout: '1s', priority: { by: 'header.x', values: {}, default: 0 } } },
    'queue.priority.by',
    'a client can write',
  ],
  [
    { queue: { timeout: '1s', priority: { from: 'query.x', default: 0 } } },
    'queue.priority.from',
    'a client can write',
  ],
  [{ queue: { timeout: '1s' }, algorithm: 'leaky-bucket', burst: 1 }, 'queue', 'has no meaning for leaky-bucket'],
])('%j is refused', (fields, path, message) => {
  const { problems } = configErrorOf(() => rig({ ...QUOTA, ...fields }));
  expect(problems).toMatchObject([{ path, message: expect.stringContaining(message) }]);
});
