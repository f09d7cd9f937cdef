import { spawn } from 'node:child_process';
import { getEventListeners, once } from 'node:events';
import { createRequire } from 'node:module';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import * as core from '@headgate/core';
import { memoryStore } from '@headgate/memory';
import { valkeyStore } from '@headgate/valkey';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { freshPrefix } from '../support/stores.ts';
import { onEveryStore } from './every-store.ts';
import { PER_MINUTE, rig } from './rig.ts';

const ONE = { limit: 1, key: 'attr.user', ...PER_MINUTE };
const SLOT = { algorithm: 'concurrency', limit: 1, key: 'attr.user', lease: '1h' };
const REQUEST = { attributes: { user: 'a' } };

function fakeTimers(options) {
  vi.useFakeTimers(options);
  onTestFinished(() => void vi.useRealTimers());
}

/** Two limiters on one store, and callers of `wait` who note how it ends. */
function queueOn(store, rule, options = {}) {
  const made = [0, 1].map(() => rig({ store, id: 'r', ...rule, ...options }));
  const [limiter, other] = made.map((it) => it.limiter);
  const calls = [vi.spyOn(store, 'take'), vi.spyOn(store, 'amend')];
  const answers = () => calls.flatMap(({ mock }) => mock.results.map(({ value }) => value));
  const ends = [];
  const decisions = {};
  return {
    limiter,
    other,
    ends,
    decisions,
    at: made[0].at,
    takes: calls[0].mock,
    join(name, { through = limiter, key = 'a', ...given } = {}) {
      through.wait('r', key, given).then(
        (decision) => {
          decisions[name] = decision;
          ends.push(name);
        },
        (error) => ends.push(`${name}: ${error.code ?? error.message}`),
      );
    },
    /** Resolves once the store has answered every call, and the answers have led to no more. */
    async rest() {
      for (let seen = -1; seen < answers().length; ) {
        seen = answers().length;
        await Promise.allSettled(answers());
        for (let turn = 0; turn < 3; turn++) await nextTurn();
      }
    },
  };
}

onEveryStore(({ emptyStore }) => {
  /** No timer fires, so a caller goes on only if it is woken. */
  async function queue(rule) {
    const made = queueOn(emptyStore(), rule);
    await made.limiter.usage('r', 'a');
    fakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    return made;
  }

  test.each(['limiter', 'other'])('a slot that the %s frees goes to each waiter in turn', async (holder) => {
    const { join, rest, ends, decisions, ...limiters } = await queue(SLOT);
    let running = await limiters[holder].consume('r', 'a');
    for (const name of [0, 1, 2, 3]) join(name);
    await rest();
    expect(ends).toEqual([]);
    for (const name of [0, 1, 2, 3]) {
      await running.settle();
      await rest();
      expect(ends).toEqual([0, 1, 2, 3].slice(0, name + 1));
      running = decisions[name];
    }
  });

  test('the waiters of two limiters go in the order in which they came', async () => {
    const { limiter, other, join, rest, ends, decisions } = await queue(SLOT);
    const running = await limiter.consume('r', 'a');
    for (const [name, through] of [limiter, other, limiter, other].entries()) {
      join(name, { through });
      await rest();
    }
    for (let freed = 0; freed < 4; freed++) {
      await (decisions[ends.at(-1)] ?? running).settle();
      await rest();
      expect(ends).toHaveLength(freed + 1);
    }
    expect(ends).toEqual([0, 1, 2, 3]);
  });

  test('slots that are freed together admit as many waiters, of that key alone', async () => {
    const { limiter, join, rest, ends } = await queue({ ...SLOT, limit: 40 });
    const running = await Promise.all(Array.from({ length: 40 }, () => limiter.consume('r', 'a')));
    await limiter.consume('r', 'b', { cost: 40 });
    join('b', { key: 'b' });
    for (let name = 0; name < 32; name++) join(name);
    await rest();
    await Promise.all(running.slice(10).map((it) => it.settle()));
    await rest();
    expect(ends).toEqual([...Array(30).keys()]);
  });

  test('a slot that is freed while the waiter is asking is not missed', async () => {
    const { limiter, join, rest, ends } = await queue(SLOT);
    const running = await limiter.consume('r', 'a');
    join('next');
    await running.settle();
    await rest();
    expect(ends).toEqual(['next']);
  });

  test.each([
    ['a reset', ONE, (limiter) => limiter.reset('r', 'a')],
    ['a reset by digest', ONE, (limiter, { results }) => limiter.reset('r', { digest: results[0].key })],
    ['a reset of slots', SLOT, (limiter) => limiter.reset('r', 'a')],
    ['resetAll', ONE, (limiter) => limiter.resetAll()],
    ['units that are given back', ONE, (limiter) => limiter.adjust('r', 'a', -1)],
    ['a response that does not count', { ...ONE, countWhen: { status: 401 } }, (_, it) => it.settle({ status: 200 })],
    ['a response that resets', { ...ONE, resetWhen: { status: 200 } }, (_, it) => it.settle({ status: 200 })],
    ['a lower cost', { ...ONE, cost: 'reported', reserve: 1 }, (_, it) => it.setCost(0).then(() => it.settle())],
    ['closing the limiter that holds the slot', SLOT, (limiter) => limiter.close()],
  ])('%s wakes the next waiter', async (_, rule, free) => {
    const { other, join, rest, ends } = await queue(rule);
    const decision = await other.consume('r', 'a');
    for (const name of ['next', 'last']) join(name);
    await rest();
    expect(ends).toEqual([]);
    await free(other, decision);
    await rest();
    expect(ends).toEqual(['next']);
  });

  test.each([ONE, SLOT])('unblock wakes the next waiter for a $algorithm', async (rule) => {
    const { other, join, rest, ends } = await queue(rule);
    await other.block('r', 'a', '1h');
    for (const name of ['next', 'last']) join(name);
    await rest();
    expect(ends).toEqual([]);
    await other.unblock('r', 'a');
    await rest();
    expect(ends).toEqual(['next']);
  });

  test.each([
    ['setOverrides', (limiter) => limiter.setOverrides([{ rule: 'own', key: 'a', limit: 2 }])],
    ['setRules', (limiter) => limiter.setRules([{ ...SLOT, id: 'own', limit: 2 }])],
  ])('a limit that %s raises wakes the next waiter', async (_, raise) => {
    const { limiter } = await queue(SLOT);
    limiter.setRules([{ ...SLOT, id: 'own' }]);
    await limiter.wait('own', 'a');
    const waiting = limiter.wait('own', 'a');
    await limiter.usage('own', 'a');
    raise(limiter);
    expect(await waiting).toMatchObject({ allowed: true, limit: 2 });
  });

  test('consume and check take no freed slot ahead of a waiter, and do once nobody waits', async () => {
    const { limiter, other, join, rest, ends, decisions } = await queue(SLOT);
    decisions.first = await limiter.consume('r', 'a');
    for (const name of ['second', 'third']) join(name);
    await rest();
    for (const name of ['first', 'second']) {
      void decisions[name].settle();
      const asked = [limiter, other].flatMap((it) => [it.consume('r', 'a'), it.check(REQUEST)]);
      const refusal = { outcome: 'limited', status: 429, remaining: 0, retryAfterMs: 1000 };
      expect(await Promise.all(asked)).toMatchObject(Array(4).fill(refusal));
      await rest();
    }
    expect([ends, (await limiter.consume('r', 'b')).allowed]).toEqual([['second', 'third'], true]);
    await decisions.third.settle();
    expect((await other.check(REQUEST)).allowed).toBe(true);
  });

  test('a waiter that aborts hands its turn on, and holds back nobody', async () => {
    const { limiter, join, rest, ends } = await queue({ ...SLOT, limit: 3 });
    await limiter.consume('r', 'a');
    const controller = new AbortController();
    join('large', { cost: 3, signal: controller.signal });
    join('small');
    await rest();
    expect([ends, (await limiter.consume('r', 'a')).allowed]).toEqual([[], false]);
    controller.abort(new Error('stop'));
    await rest();
    expect(ends).toEqual(['large: stop', 'small']);
    expect(await limiter.consume('r', 'a')).toMatchObject({ allowed: true, remaining: 0 });
  });

  test('a waiter that aborts just as it is woken takes no slot with it', async () => {
    const { limiter, join, rest, ends, decisions } = await queue(SLOT);
    const running = await limiter.consume('r', 'a');
    const controller = new AbortController();
    join('leaving', { signal: controller.signal });
    join('next');
    await rest();
    void running.settle();
    controller.abort(new Error('stop'));
    await rest();
    expect(ends).toEqual(['leaving: stop', 'next']);
    await decisions.next.settle();
    expect((await limiter.usage('r', 'a')).used).toBe(0);
  });

  test('close rejects its own waiters, and those of another limiter go on', async () => {
    const { limiter, other, join, rest, ends } = await queue(SLOT);
    const running = await other.consume('r', 'a');
    for (const name of [0, 1]) join(name);
    join('other', { through: other });
    await rest();
    await limiter.close();
    join(2);
    await running.settle();
    await rest();
    expect(ends).toEqual([...[0, 1, 2].map((name) => `${name}: HEADGATE_CLOSED`), 'other']);
  });
});

function behindPromises() {
  const memory = memoryStore();
  return { take: async (...args) => memory.take(...args), amend: async (...args) => memory.amend(...args) };
}

describe.each([
  ['memory', memoryStore],
  ['an asynchronous store', behindPromises],
])('as time passes, on %s', (_, emptyStore) => {
  function queue(rule) {
    fakeTimers({ now: 0, toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'] });
    return queueOn(emptyStore(), rule, { clock: () => Date.now() });
  }

  test.each([ONE, SLOT])('5,000 idle waiters for one $algorithm ask as often as one', async (rule) => {
    const { limiter, join, takes } = queue(rule);
    const callsOf = async (key, waiters) => {
      await limiter.consume('r', key);
      const [before, controller] = [takes.calls.length, new AbortController()];
      for (let name = 0; name < waiters; name++) join(name, { key, signal: controller.signal });
      await vi.advanceTimersByTimeAsync(20_000);
      controller.abort();
      return takes.calls.length - before;
    };
    const alone = await callsOf('a', 1);
    expect(await callsOf('b', 5000)).toBe(alone);
    // Once a second, and ten times for a slot that another process may free.
    expect(alone).toBeLessThan(rule === SLOT && emptyStore !== memoryStore ? 220 : 25);
  });

  test.each([
    ['an abort', 'stop', ({ controller }) => controller.abort(new Error('stop'))],
    ['close', 'HEADGATE_CLOSED', ({ limiter }) => limiter.close()],
  ])('%s leaves no timer, listener or store call behind', async (_, reason, stop) => {
    for (const rule of [ONE, { ...ONE, algorithm: 'leaky-bucket', burst: 5 }]) {
      const { limiter, join, rest, ends, takes } = queue(rule);
      await limiter.consume('r', 'a');
      // An asynchronous store's deadlines have one.
      const timers = vi.getTimerCount();
      const controller = new AbortController();
      for (const name of [0, 1, 2]) join(name, { signal: controller.signal });
      await vi.advanceTimersByTimeAsync(1500);
      const before = takes.calls.length;
      await stop({ controller, limiter });
      await rest();
      expect(ends.sort()).toEqual([0, 1, 2].map((name) => `${name}: ${reason}`));
      expect(vi.getTimerCount()).toBeLessThanOrEqual(timers);
      await vi.runAllTimersAsync();
      expect([getEventListeners(controller.signal, 'abort'), takes.calls.length]).toEqual([[], before]);
    }
  });

  test('waiters that time out at the head, in the middle and at the end leave the others in order', async () => {
    const { limiter, join, ends } = queue(ONE);
    await limiter.consume('r', 'a');
    const timeout = (ms) => {
      const controller = new AbortController();
      setTimeout(() => controller.abort(new Error('late')), ms);
      return controller.signal;
    };
    for (const [name, ms] of [300, 0, 100, 0, 200].entries()) join(name, { signal: ms ? timeout(ms) : undefined });
    await vi.advanceTimersByTimeAsync(500);
    join(5);
    await vi.advanceTimersByTimeAsync(179_499);
    expect(ends).toEqual(['2: late', '4: late', '0: late', 1, 3]);
    await vi.advanceTimersByTimeAsync(1);
    expect(ends.at(-1)).toBe(5);
  });

  test('a call without a key does not wait behind the key "undefined"', async () => {
    const { limiter, join, rest, ends } = queue({ ...ONE, revealKey: true, onMissingKey: 'skip' });
    await limiter.consume('r', 'undefined');
    join('named', { key: 'undefined' });
    join('skipped', { key: null });
    await rest();
    expect(ends).toEqual(['skipped']);
  });
});

test('idle waiters for 5,000 keys make 1,000 calls a second between them', async () => {
  const { limiter, join, ends } = queueOn(memoryStore(), SLOT);
  for (let key = 0; key < 5000; key++) await limiter.consume('r', key);
  // Fake timers would search all 5,000 for each one that they fire.
  const naps = [];
  vi.stubGlobal('setTimeout', (wake, ms) => void naps.push({ wake, ms }));
  onTestFinished(() => void vi.unstubAllGlobals());
  for (let key = 0; key < 5000; key++) join(key, { key });
  for (const { wake } of naps.splice(0)) wake();
  await nextTurn();
  expect([naps.length, new Set(naps.map(({ ms }) => ms)), ends]).toEqual([5000, new Set([5000]), []]);
});

test('a waiter holds back no request of a rule with its id on another store', async () => {
  const [full, free] = [queueOn(memoryStore(), SLOT), queueOn(memoryStore(), SLOT)];
  await full.limiter.consume('r', 'a');
  full.join('next');
  await full.rest();
  const decision = await free.limiter.consume('r', 'a');
  await decision.settle();
  await full.rest();
  expect([decision.allowed, full.ends]).toEqual([true, []]);
});

test('a waiter holds back no caller of a rule with its id and other counters', async () => {
  const store = memoryStore();
  const [hourly, quick] = [queueOn(store, { ...ONE, window: '1h' }), queueOn(store, { ...ONE, window: '1s' })];
  await hourly.limiter.consume('r', 'a');
  hourly.join('next');
  quick.join('next');
  await quick.rest();
  expect([hourly.ends, quick.ends]).toEqual([[], ['next']]);
});

test.each([10, 50, 3000])('two processes whose jobs take %i ms both get the one slot', async (jobMs) => {
  fakeTimers({ now: 0, toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'] });
  const memory = memoryStore();
  // The other build has lines of its own, as another process has.
  const builds = [core, createRequire(import.meta.url)('@headgate/core')];
  const controller = new AbortController();
  const jobs = [0, 0];
  const workers = builds.flatMap(({ createLimiter }, place) => {
    const store = { take: async (...args) => memory.take(...args), amend: async (...args) => memory.amend(...args) };
    const limiter = createLimiter({ store, clock: () => Date.now(), logger: false, id: 'r', ...SLOT });
    onTestFinished(() => limiter.close());
    return [0, 1, 2].map(async () => {
      for (; ; jobs[place]++) {
        const decision = await limiter.wait('r', 'a', { signal: controller.signal });
        await new Promise((resolve) => setTimeout(resolve, jobMs));
        await decision.settle();
      }
    });
  });
  const ended = Promise.allSettled(workers);
  await vi.advanceTimersByTimeAsync(500 * jobMs);
  expect(Math.min(...jobs)).toBeGreaterThan(150);
  expect(jobs[0] + jobs[1]).toBeGreaterThan(425);
  controller.abort();
  await vi.advanceTimersByTimeAsync(jobMs);
  await ended;
});

test('peek and explain tell of a slot that is kept for a waiter', async () => {
  const { limiter, join, rest } = queueOn(memoryStore(), { ...SLOT, limit: 2 });
  await limiter.consume('r', 'a');
  join('large', { cost: 2 });
  await rest();
  const answers = [await limiter.peek('r', 'a'), ...(await limiter.explain(REQUEST)), await limiter.check(REQUEST)];
  expect(answers).toMatchObject(Array(3).fill({ outcome: 'limited', remaining: 0, retryAfterMs: 1000 }));
});

test('a key that is blocked while a caller waits for its slot is refused as blocked', async () => {
  const { limiter, join, rest } = queueOn(memoryStore(), SLOT);
  await limiter.consume('r', 'a');
  join('next');
  await limiter.block('r', 'a', '1h');
  await rest();
  expect(await limiter.consume('r', 'a')).toMatchObject({ outcome: 'blocked', retryAfterMs: 3_600_000 });
});

test('a slot that another process frees is found', async () => {
  const place = { url: inject('valkeyUrl'), prefix: freshPrefix() };
  const args = [path.join(import.meta.dirname, 'slot-holder.mjs'), JSON.stringify({ ...place, rule: SLOT })];
  const holder = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void holder.kill());
  expect(String(await once(holder.stdout, 'data'))).toBe('passed\n');
  const { limiter, rest, takes } = queueOn(valkeyStore(place), SLOT, { clock: undefined });
  const waiting = limiter.wait('r', 'a');
  await rest();
  expect(takes.settledResults[0].value[0].outcome).toBe('limited');
  holder.stdin.end();
  expect(await waiting).toMatchObject({ allowed: true, results: [{ used: 1 }] });
});
