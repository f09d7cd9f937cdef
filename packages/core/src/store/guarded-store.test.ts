import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { GuardedStore } from './guarded-store.js';

const TIMEOUT_MS = 100;
let stalledMs = 0;

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  stalledMs = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => Date.now() + stalledMs);
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

/** A store that answers when it is told to. */
function start() {
  const pending = [];
  const take = (_checks, _mode, _now, deadline) => {
    queueMicrotask(() => deadline.remainingMs());
    return new Promise((resolve) => pending.push(resolve));
  };
  const guarded = new GuardedStore({ take }, TIMEOUT_MS, {}, {});
  const tally = { answered: 0, failed: 0 };
  return {
    tally,
    ask(count) {
      for (let i = 0; i < count; i++) {
        guarded.take([], {}, undefined).then(
          () => tally.answered++,
          () => tally.failed++,
        );
      }
    },
    answer(count, from = 0) {
      for (const resolve of pending.splice(from, count)) resolve([]);
    },
  };
}

async function pass(ms) {
  await new Promise(setImmediate);
  vi.advanceTimersByTime(ms);
  await new Promise(setImmediate);
}

test('a silent store fails at the deadline, however many wait', async () => {
  const { ask, tally } = start();
  ask(1000);
  await pass(TIMEOUT_MS - 1);
  expect(tally.failed).toBe(0);
  await pass(1);
  expect(tally.failed).toBe(1000);
});

test.each([60, 95, 110, 5000])('a stall of %i ms leaves the store most of its time', async (ms) => {
  const { ask, tally } = start();
  ask(1);
  await pass(0);
  stalledMs = ms;
  await pass(0.75 * TIMEOUT_MS);
  expect(tally.failed).toBe(0);
  await pass(0.25 * TIMEOUT_MS);
  expect(tally.failed).toBe(1);
});

test('a burst waits while the store works through it, and one timeout more', async () => {
  const { ask, answer, tally } = start();
  ask(1000);
  for (let i = 0; i < 8; i++) {
    await pass(50);
    answer(64);
  }
  await pass(TIMEOUT_MS - 1);
  expect(tally).toEqual({ answered: 512, failed: 0 });
  await pass(2);
  expect(tally).toEqual({ answered: 512, failed: 488 });
});

test('lasting overload fails', async () => {
  const { ask, answer, tally } = start();
  ask(2000);
  for (let i = 0; i < 23; i++) {
    await pass(50);
    answer(32);
  }
  expect(tally.answered + tally.failed).toBe(2000);
});

test('a few calls get no more time from a slow store', async () => {
  const { ask, answer, tally } = start();
  ask(100);
  await pass(80);
  answer(64);
  await pass(20);
  expect(tally).toEqual({ answered: 64, failed: 36 });
});

test('answers to later calls, as from another shard, give no more time', async () => {
  const { ask, answer, tally } = start();
  ask(300);
  await pass(80);
  ask(64);
  answer(64, 300);
  await pass(20);
  expect(tally).toEqual({ answered: 64, failed: 300 });
});

test.each([true, false])('a synchronous store gets the timeout, and its failures are seen (timed: %s)', (timed) => {
  const observer = { timesStoreCalls: timed, storeCallEnded: vi.fn() };
  const take = vi.fn((_checks, _mode, _now, deadline) => [deadline.remainingMs()]);
  const guarded = new GuardedStore({ synchronous: true, take }, TIMEOUT_MS, observer, {});
  for (let i = 0; i < 5; i++) {
    take.mockImplementationOnce(() => {
      throw new Error('locked');
    });
    expect(() => guarded.take([], {}, undefined)).toThrow('locked');
  }
  expect(guarded.available).toBe(false);
  expect(guarded.take([], {}, undefined)).toEqual([TIMEOUT_MS]);
  expect(guarded.available).toBe(true);
  const failures = observer.storeCallEnded.mock.calls.map(([, failed]) => failed);
  expect(failures).toEqual(timed ? [...Array(5).fill(true), false] : []);
});

test.each([
  [false, 11 * TIMEOUT_MS],
  [true, 31 * TIMEOUT_MS],
])('a store that asks for thirty timeouts more, for a turn: %s, is given %i ms', async (isTurn, givenMs) => {
  const take = (_checks, _mode, _now, deadline) => new Promise(() => deadline.extend(30 * TIMEOUT_MS, isTurn));
  const start = Date.now();
  const failedAt = new GuardedStore({ take }, TIMEOUT_MS, {}, {}).take([], {}).catch(() => Date.now());
  await vi.advanceTimersByTimeAsync(givenMs);
  expect((await failedAt) - start).toBe(givenMs);
});
