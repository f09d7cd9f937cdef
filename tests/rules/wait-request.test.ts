import { memoryStore } from '@headgate/memory';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { fail, onEachStore, PER_MINUTE, rig } from './rig.ts';

const SEED = Number(process.env.SEED ?? 1);
const CALLS = { id: 'calls', key: [], algorithm: 'sliding-log', limit: 3, window: '1s' };
const TOKENS = {
  id: 'tokens',
  key: [],
  algorithm: 'sliding-log',
  limit: 100,
  window: '700ms',
  cost: { from: 'attr.n', default: 1 },
};
const SLOTS = { id: 'slots', key: 'host', algorithm: 'concurrency', limit: 1 };
const to = (host, attributes?) => ({ url: `https://${host}/`, attributes });
const used = async (limiter, id, key = []) => (await limiter.usage(id, key)).used;

/** It answers after a while, and counts what it is asked. */
function slowStore(ms = 1) {
  const store = memoryStore();
  const later = (step) => new Promise((resolve) => setTimeout(resolve, ms)).then(step);
  const slow = { asks: 0, isDown: false, amend: (...args) => later(() => store.amend(...args)) };
  slow.take = (checks, mode) =>
    later(() => (slow.isDown ? fail() : ++slow.asks && store.take(checks, mode, Date.now())));
  return slow;
}

function onFakeTime(options, newStore = memoryStore) {
  vi.useFakeTimers({ now: 0 });
  const rigged = rig({ clock: () => Date.now(), ...options }, newStore);
  // Before the limiter is closed, which waits for its store.
  onTestFinished(() => void vi.useRealTimers());
  return rigged;
}

/** When each goes, in the order in which they go. Each then works for `workMs`. */
async function timesOf(limiter, requests, untilMs, workMs = 0) {
  const times = [];
  for (const [i, request] of requests.entries()) {
    limiter.wait(request).then(
      (decision) => times.push([i, Date.now()]) && setTimeout(() => decision.settle(), workMs),
      (error) => times.push([i, error.code]),
    );
  }
  await vi.advanceTimersByTimeAsync(untilMs);
  return times;
}

onEachStore(({ rig }) => {
  test('a caller holds nothing while it waits, and is charged by all its rules at once', async () => {
    const { limiter, events } = rig({ rules: [CALLS, TOKENS, SLOTS], combine: 'in-order' });
    const first = await limiter.wait(to('a.test', { n: 10 }));
    const second = limiter.wait(to('a.test', { n: 20 }));
    await limiter.wait(to('b.test', { n: 5 }));
    expect([await used(limiter, 'calls'), await used(limiter, 'tokens')]).toEqual([2, 15]);
    await first.settle();
    expect((await second).results.map(({ used }) => used)).toEqual([3, 35, 1]);
    expect([events.decision.length, events.refused]).toEqual([3, []]);
  });

  test('an abort takes nothing, and lets the next one go', async () => {
    const { limiter } = rig({ rules: [CALLS, TOKENS] });
    await limiter.wait(to('a.test', { n: 60 }));
    const controller = new AbortController();
    const large = limiter.wait(to('a.test', { n: 60 }), { signal: controller.signal });
    const small = limiter.wait(to('a.test', { n: 30 }));
    controller.abort(new Error('enough'));
    await expect(large).rejects.toThrow('enough');
    expect((await small).results.map(({ used }) => used)).toEqual([2, 90]);
  });

  test('setCost takes an amount for each rule, and await using settles', async () => {
    const reported = (id, reserve) => ({ id, key: [], limit: 9000, ...PER_MINUTE, cost: 'reported', reserve });
    const byPlan = { by: 'attr.plan', values: { pro: 70 }, default: 7 };
    const { limiter } = rig({
      rules: [reported('tokens', 10), reported('money', 500), reported('other', byPlan), SLOTS],
    });
    const amounts = () => Promise.all(['tokens', 'money', 'other'].map((id) => used(limiter, id)));
    {
      await using decision = await limiter.wait(to('a.test', { plan: 'pro' }));
      expect(() => decision.setCost({ tokens: 1, monye: 1 })).toThrow('monye');
      expect(() => decision.setCost({ tokens: 1, money: 0.5 })).toThrow(`0.5 for "money"`);
      expect(() => decision.setCost(Promise.resolve(5))).toThrow('no amounts');
      await decision.setCost({ money: 3600 });
    }
    expect([await amounts(), await used(limiter, 'slots', 'a.test')]).toEqual([[10, 3600, 70], 0]);
  });
});

describe.each([
  ['a store that answers at once', memoryStore],
  ['a store that answers later', slowStore],
])('on %s', (_, newStore) => {
  test('no rule is ever over its limit, and everyone gets a turn', async () => {
    const callers = fc.array(fc.record({ host: fc.constantFrom('a', 'b', 'c'), n: fc.integer({ min: 1, max: 100 }) }), {
      maxLength: 25,
      size: 'max',
    });
    // One of these keeps a turn, and is then sent to stand behind an earlier one.
    const crossing = 'c18 a3 a77 a69 c77 b19 c60 c21 b44 c71 a24 b50 a45 b96 c64 c36'
      .split(' ')
      .map((it) => ({ host: it[0], n: Number(it.slice(1)) }));
    await fc.assert(
      fc.asyncProperty(
        callers,
        fc.nat(900),
        fc.shuffledSubarray([CALLS, TOKENS, SLOTS], { minLength: 3 }),
        async (calls, workMs, rules) => {
          const { limiter } = onFakeTime({ rules }, newStore);
          const times = await timesOf(
            limiter,
            calls.map(({ host, n }) => to(host, { n })),
            1100 * calls.length,
            workMs,
          );
          await vi.advanceTimersByTimeAsync(1000);
          expect(times.filter(([, at]) => at >= 0)).toHaveLength(calls.length);
          for (const [i, at] of times) {
            const within = (ms) => times.filter(([, it]) => it <= at && it > at - ms).map(([j]) => calls[j]);
            expect(within(1000).length).toBeLessThanOrEqual(3);
            expect(within(700).reduce((sum, { n }) => sum + n, 0)).toBeLessThanOrEqual(100);
            expect(within(workMs).filter(({ host }) => host === calls[i].host).length).toBeLessThanOrEqual(1);
          }
          vi.useRealTimers();
        },
      ),
      { seed: SEED, numRuns: 60, examples: [[crossing, 598, [TOKENS, SLOTS, CALLS]]] },
    );
  });

  test('a host that is full holds up no other', async () => {
    const { limiter } = onFakeTime({ rules: [{ ...CALLS, limit: 100 }, SLOTS] }, newStore);
    const times = await timesOf(
      limiter,
      ['a', 'a', 'a', 'b', 'c'].map((host) => to(host)),
      500,
      60_000,
    );
    expect(times.map(([i]) => i)).toEqual([0, 3, 4]);
  });

  test('a large call is not starved by small ones', async () => {
    const { limiter } = onFakeTime({ rules: [{ ...CALLS, limit: 1000 }, TOKENS] }, newStore);
    const [times, small] = [[], () => limiter.wait(to('a', { n: 10 })).catch(() => {})];
    const timer = setInterval(small, 100);
    await vi.advanceTimersByTimeAsync(1050);
    limiter.wait(to('a', { n: 100 })).then(() => times.push(Date.now()));
    await vi.advanceTimersByTimeAsync(1000);
    clearInterval(timer);
    expect(times).toHaveLength(1);
  });

  test('every caller ends, whatever the mix of rules, keys, queues and aborts', async () => {
    const rule = fc.tuple(
      fc.constantFrom(CALLS, TOKENS, SLOTS, { ...TOKENS, cost: 'reported', reserve: TOKENS.cost }),
      fc.constantFrom([], 'host', 'attr.team'),
      fc.constantFrom(undefined, { timeout: '10m', fairBy: 'attr.team' }, { timeout: '10m', priority: TOKENS.cost }),
    );
    const caller = fc.record({
      meets: fc.subarray([0, 1, 2, 3]),
      host: fc.constantFrom('a', 'b'),
      attributes: fc.record({ team: fc.constantFrom('x', 'y', 'z'), n: fc.integer({ min: 1, max: 100 }) }),
      workMs: fc.nat(900),
      abortAt: fc.constantFrom(undefined, undefined, 1, 700, 2500),
    });
    const callers = fc.array(caller, { maxLength: 40, size: 'max' });
    await fc.assert(
      fc.asyncProperty(fc.array(rule, { minLength: 2, maxLength: 4 }), callers, async (kinds, calls) => {
        const rules = kinds.map(([kind, key, queue], i) => {
          return { ...kind, id: `r${i}`, key, queue, match: ({ meets }) => meets.includes(i) };
        });
        const { limiter } = onFakeTime({ rules }, newStore);
        let ended = 0;
        for (const call of calls) {
          const controller = new AbortController();
          if (call.abortAt) setTimeout(() => controller.abort(), call.abortAt);
          limiter.wait({ ...to(call.host, call.attributes), native: call }, { signal: controller.signal }).then(
            (decision) => ++ended && setTimeout(() => decision.settle(), call.workMs),
            (error) => error.name === 'AbortError' && ended++,
          );
        }
        await vi.advanceTimersByTimeAsync(3000 + 1100 * calls.length);
        vi.useRealTimers();
        expect(ended).toBe(calls.length);
      }),
      { seed: SEED, numRuns: 40 },
    );
  });

  /** Each rule meets the paths that have its letter. Workers keep each one busy by itself. */
  function busy(kinds, workers) {
    const ids = [...'abc'].slice(0, kinds.length);
    const rules = ids.map((id, i) => ({ id, key: [], match: (request) => request.path.includes(id), ...kinds[i] }));
    const { limiter } = onFakeTime({ rules }, newStore);
    const turns = {};
    const work = async (path, ms) => {
      for (;;) {
        await using _ = await limiter.wait({ url: path, native: { path } });
        turns[path] = (turns[path] ?? 0) + 1;
        await new Promise((resolve) => setTimeout(resolve, ms));
      }
    };
    const start = (path, ms) => void work(path, ms).catch(() => {});
    for (const [i, id] of ids.entries()) for (let n = 0; n < workers; n++) start(`/${id}`, [13, 17, 29][i]);
    const stop = async () => {
      await Promise.all([limiter.close(), vi.advanceTimersByTimeAsync(1000)]);
      vi.useRealTimers();
    };
    return { limiter, turns, start, stop, all: `/${ids.join('')}` };
  }

  test('callers that need several busy counters are not starved by those that need one, nor starve them', async () => {
    const kind = fc.constantFrom(
      { algorithm: 'concurrency', limit: 1 },
      { algorithm: 'concurrency', limit: 3 },
      { algorithm: 'fixed-window', limit: 2, window: '50ms' },
      { algorithm: 'token-bucket', limit: 1, window: '47ms' },
      { algorithm: 'sliding-log', limit: 1, window: '31ms' },
      { algorithm: 'leaky-bucket', limit: 1, window: '30ms', burst: 2 },
    );
    const count = fc.integer({ min: 1, max: 4 });
    await fc.assert(
      fc.asyncProperty(fc.array(kind, { minLength: 2, maxLength: 3 }), count, count, async (kinds, workers, others) => {
        const { turns, start, stop, all } = busy(kinds, workers);
        await vi.advanceTimersByTimeAsync(100);
        for (let n = 0; n < others; n++) start(all, 5);
        await vi.advanceTimersByTimeAsync(5000);
        await stop();
        expect(Object.keys(turns)).toHaveLength(kinds.length + 1);
        expect(Math.min(...Object.values(turns))).toBeGreaterThanOrEqual(5);
      }),
      { seed: SEED, numRuns: 25 },
    );
  });

  test('a line stands still for a caller no longer than that caller has lost there', async () => {
    const slot = { algorithm: 'concurrency', limit: 1 };
    for (let blockedAt = 1; blockedAt < 100; blockedAt += 7) {
      const { limiter, turns, start, stop } = busy([slot, slot], 2);
      start('/ab', 5);
      await vi.advanceTimersByTimeAsync(blockedAt);
      void limiter.block('b', [], '1h');
      await vi.advanceTimersByTimeAsync(1000);
      await stop();
      expect(turns['/a']).toBeGreaterThan(55);
    }
  });
});

test('callers with the same rules go in the order in which they came', async () => {
  const costs = fc.array(fc.integer({ min: 1, max: 100 }), { maxLength: 30, size: 'max' });
  await fc.assert(
    fc.asyncProperty(
      costs,
      fc.nat(900),
      fc.shuffledSubarray([CALLS, TOKENS, { ...SLOTS, limit: 2 }], { minLength: 2 }),
      async (all, workMs, rules) => {
        const { limiter } = onFakeTime({ rules });
        const times = await timesOf(
          limiter,
          all.map((n) => to('a', { n })),
          1100 * all.length,
          workMs,
        );
        expect(times.map(([i]) => i)).toEqual(all.map((_, i) => i));
        vi.useRealTimers();
      },
    ),
    { seed: SEED, numRuns: 100 },
  );
});

test('the store is asked a few times for each caller, although two rules take turns at refusing', async () => {
  const store = slowStore();
  const { limiter } = onFakeTime({
    store,
    rules: [
      { ...CALLS, limit: 10 },
      { ...TOKENS, limit: 7 },
      { ...SLOTS, limit: 4 },
    ],
  });
  const times = await timesOf(limiter, Array(2000).fill(to('a')), 300_000, 350);
  expect([times.length, store.asks < 5 * 2000]).toEqual([2000, true]);
});

test("a rule's queue shares the turns, also where another rule holds its callers back", async () => {
  const queue = { fairBy: 'attr.team', timeout: '2500ms' };
  const { limiter } = onFakeTime({
    rules: [
      { ...CALLS, limit: 1 },
      { ...SLOTS, limit: 5, queue },
    ],
  });
  const times = await timesOf(
    limiter,
    [...'aaaab'].map((team) => to('a', { team })),
    5000,
  );
  expect(
    times
      .filter(([, at]) => at >= 0)
      .map(([i]) => i)
      .sort(),
  ).toEqual([0, 1, 4]);
  expect(times.filter(([, at]) => at === 'HEADGATE_QUEUE_TIMEOUT')).toHaveLength(2);
});

test('a leaky bucket spaces its callers beside other rules, and one that aborts in its delay is refunded by them', async () => {
  const leaky = { id: 'pace', key: [], algorithm: 'leaky-bucket', limit: 10, window: '1s', burst: 20 };
  const { limiter } = onFakeTime({ rules: [{ ...TOKENS, window: '1h' }, leaky] });
  const times = timesOf(limiter, Array(3).fill(to('a', { n: 5 })), 0);
  const controller = new AbortController();
  const aborted = limiter.wait(to('a', { n: 50 }), { signal: controller.signal }).catch(({ name }) => name);
  await vi.advanceTimersByTimeAsync(250);
  controller.abort();
  expect([await aborted, (await times).map(([, at]) => at)]).toEqual(['AbortError', [0, 100, 200]]);
  expect(await used(limiter, 'tokens')).toBe(15);
});

test('every rule keeps its pace when the store fails and when it returns', async () => {
  const store = slowStore();
  const rules = [
    { ...CALLS, onStoreFailure: 'open' },
    { ...TOKENS, limit: 4, window: '2s' },
  ];
  const { limiter } = onFakeTime({ store, rules });
  setTimeout(() => Object.assign(store, { isDown: true }), 500);
  setTimeout(() => Object.assign(store, { isDown: false }), 4500);
  const times = (await timesOf(limiter, Array(30).fill(to('a')), 30_000)).map(([, at]) => at);
  const most = (ms) => Math.max(...times.map((at) => times.filter((it) => it <= at && it > at - ms).length));
  expect([times.length, most(990), most(1990)]).toEqual([30, 3, 4]);
});

test('functions run once, and one that throws takes nothing', async () => {
  const n = vi.fn(async ({ url }) => (url.includes('bad') ? fail() : 60));
  const { limiter } = onFakeTime({ attributes: { n }, rules: [CALLS, TOKENS] });
  await expect(limiter.wait(to('bad'))).rejects.toThrow('database down');
  expect(await timesOf(limiter, [to('a'), to('a')], 800)).toEqual([
    [0, 0],
    [1, 700],
  ]);
  expect([n.mock.calls.length, await used(limiter, 'calls')]).toEqual([3, 2]);
});

test('a request that meets no rule, or only an adaptive one, goes at once', async () => {
  const rules = [
    { ...CALLS, match: { host: 'a.test' } },
    { id: 'load', algorithm: 'adaptive', match: { host: 'b.test' } },
  ];
  const { limiter } = rig({ rules });
  const decisions = [await limiter.wait(to('b.test')), await limiter.wait(to('c.test'))];
  expect(decisions.map(({ allowed, results }) => [allowed, results.length])).toEqual([
    [true, 1],
    [true, 0],
  ]);
});

test.each([
  [[to('a'), { cost: 5 }], 'unknown option "cost"'],
  [[to('a'), 'key'], 'expected a request and { signal }'],
  [[to('a'), AbortSignal.timeout(1)], 'expected a request and { signal }'],
  [[to('a', { n: 101 })], 'rule "tokens": the cost can never fit'],
])('wait(%j) is refused', async (args, message) => {
  await expect(rig({ rules: [CALLS, TOKENS] }).limiter.wait(...args)).rejects.toThrow(message);
});
