// Stores as users write them: on the public entry alone.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { amendCounter, Counter, storeSuite, takeFromCounters } from '@headgate/core/store';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Database } from './database.ts';

const nameOf = ({ terms, key }) => `${terms.zone.name} ${key}`;

/** `around(names, deadline, { read, write })` decides when each step happens. */
function storeWith(around) {
  const saved = new Map();
  const call = (checks, deadline, work) => {
    const found = new Map();
    const copy = (check) => Object.assign(new Counter(), structuredClone(found.get(nameOf(check))), { changed: false });
    const keep = (check, counter) => counter.changed && [found, saved].map((it) => it.set(nameOf(check), counter));
    const read = () => checks.map(nameOf).map((name) => found.set(name, saved.get(name)));
    return around(checks.map(nameOf), deadline, { read, write: () => work(copy, keep) });
  };
  return {
    take: (checks, mode, now, deadline) =>
      call(checks, deadline, (copy, keep) => {
        const counters = checks.map(copy);
        const verdicts = takeFromCounters(counters, checks, mode, now ?? Date.now());
        for (const [i, check] of checks.entries()) keep(check, counters[i]);
        return verdicts;
      }),
    amend: (amendments, now, deadline) =>
      call(
        amendments.map(({ check }) => check),
        deadline,
        (copy, keep) =>
          amendments.map((amendment) => {
            const counter = copy(amendment.check);
            const receipt = amendCounter(counter, amendment, now ?? Date.now());
            keep(amendment.check, counter);
            return receipt;
          }),
      ),
  };
}

function atOnce(_names, _deadline, { read, write }) {
  read();
  return write();
}

function lockingStore({
  locks = (names) => [...new Set(names)].sort(),
  honoursDeadline = true,
  mostWaiting = 1e9,
} = {}) {
  const database = new Database();
  let waiting = 0;
  return storeWith(async (names, deadline, { read, write }) => {
    const held = [];
    try {
      if (++waiting > mostWaiting) throw new Error('the pool is exhausted');
      for (const name of locks(names)) held.push(await database.acquire(name));
      read();
      await nextTurn();
      if (honoursDeadline && deadline.remainingMs() === 0) throw new Error('too late');
      return write();
    } finally {
      waiting--;
      for (const free of held) free();
    }
  });
}

describe.each([
  ['a map', () => ({ ...storeWith(atOnce), synchronous: true })],
  ['a map behind promises', () => storeWith(async (...args) => atOnce(...args))],
  ['a lock for each counter', lockingStore],
])('%s', (_, emptyStore) => {
  for (const { name, run } of storeSuite(emptyStore)) test(name, run);
});

const caseOf = (words, emptyStore) => storeSuite(emptyStore).find(({ name }) => name.includes(words));

function inUtc() {
  const store = storeWith(atOnce);
  const monthsAround = (date) => [-1, 0, 1, 2].map((by) => Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + by));
  const own = (check, now) => ({ ...check, terms: { ...check.terms, windowBounds: monthsAround(new Date(now)) } });
  return {
    ...store,
    take: (checks, mode, now, deadline) =>
      store.take(
        checks.map((it) => own(it, now)),
        mode,
        now,
        deadline,
      ),
  };
}

test.each([
  ['reads and then writes with no lock', () => lockingStore({ locks: () => [] }), 'a burst', 'passed is 1200'],
  ['turns a burst away', () => lockingStore({ mostWaiting: 200 }), 'a burst', 'the pool is exhausted'],
  ['ignores deadlines', () => lockingStore({ honoursDeadline: false }), 'deadline', 'after a late take: used is 3'],
  ['works months out for itself', inUtc, 'its month', 'waitMs is'],
])('the suite fails a store that %s', async (_, emptyStore, words, message) => {
  await expect(caseOf(words, emptyStore).run()).rejects.toThrow(message);
});

test.each([
  ['take', 'nextUnitMs'],
  ['take', 'blockedUntil'],
  ['amend', 'wasHeld'],
  ['amend', 'used'],
  ['amend', 'endsAt'],
])('the suite fails a store whose %s leaves out %s', async (method, field) => {
  const emptyStore = () => {
    const store = { ...storeWith(atOnce), synchronous: true };
    return { ...store, [method]: (...args) => store[method](...args).map(({ [field]: _, ...rest }) => rest) };
  };
  await expect(caseOf('bucket agrees', emptyStore).run()).rejects.toThrow(`${field} is undefined`);
});

test('the suite fails a store that locks in the order of the checks, and does not hang with it', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const outcome = caseOf('opposite orders', () => lockingStore({ locks: (names) => names }))
    .run()
    .catch(({ message }) => message);
  for (let turn = 0; turn < 200; turn++) await nextTurn();
  vi.runAllTimers();
  expect(await outcome).toContain('a call is still waiting');
});
