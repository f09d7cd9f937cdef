import { describe, expect, test } from 'vitest';
import { Counter } from './counter.js';
import { takeFromCounters } from './take.js';

const START = Date.UTC(2026, 0, 1);
const DAY = 86_400_000;
const TAKE = { inOrder: false, peek: false };

function termsOf(algorithm, { limit = 3, cost = 1, windowMs = 1000, ...rest } = {}) {
  const plain = { delayAfter: -1, blockMs: 0, leaseMs: 0, countRefused: false, role: 'enforced' };
  return { zone: { algorithm, windowMs }, limit, capacity: limit, need: cost, charge: cost, ...plain, ...rest };
}

/** A row is a time, what differs in that request's terms, and what is expected of its verdict. */
function timeline(algorithm, terms, rows) {
  let saved = new Counter();
  for (const [i, [at, other, expected]] of rows.entries()) {
    const counter = Object.assign(new Counter(), saved, { changed: false });
    const check = { terms: termsOf(algorithm, { ...terms, ...other }), key: 'k', ticket: i + 1 };
    expect(takeFromCounters([counter], [check], TAKE, START + at)[0], `row ${i + 1}`).toMatchObject(expected);
    if (counter.changed) saved = counter;
  }
}

const passed = (remaining, waitMs, rest) => ({ outcome: 'passed', remaining, waitMs, ...rest });
const limited = (waitMs) => ({ outcome: 'limited', waitMs });
const blocked = (waitMs) => ({ outcome: 'blocked', remaining: 0, waitMs });

describe('fixed window', () => {
  test('starts afresh at each multiple of the window', () =>
    timeline('fixed-window', {}, [
      [400, { cost: 2 }, passed(1, 600)],
      [500, { cost: 2 }, limited(500)],
      [500, { cost: 4 }, { outcome: 'oversized', remaining: 1 }],
      [999, {}, passed(0, 1, { nextUnitMs: undefined })],
      [1000, {}, passed(2, 1000)],
    ]));

  test('takes a calendar window from the bounds, whichever of the three the store’s clock is in', () =>
    timeline('fixed-window', { windowMs: 0, windowBounds: [0, 100, 350, 700].map((it) => START + it) }, [
      [0, {}, passed(2, 100)],
      [100, {}, passed(2, 250)],
      [349, {}, passed(1, 1)],
      [350, {}, passed(2, 350)],
      [700, {}, passed(2, 350)],
    ]));

  test('waits out a small step back, and follows a large one', () =>
    timeline('fixed-window', {}, [
      [20_000, { cost: 3 }, passed(0, 1000)],
      [10_000, {}, limited(11_000)],
      [9999, {}, limited(1)],
      [10_000, {}, passed(2, 1000)],
    ]));
});

describe('sliding window', () => {
  test('weighs the previous window by what is left of this one', () =>
    timeline('sliding-window', { limit: 4 }, [
      [900, { cost: 3 }, passed(1, 100, { nextUnitMs: undefined })],
      [900, {}, passed(0, 100, { nextUnitMs: 101 })],
      [1000, {}, limited(1)],
      [1001, {}, passed(0, 999, { nextUnitMs: 250 })],
      [1001, { cost: 2 }, limited(500)],
      [3000, {}, passed(3, 1000)],
    ]));

  test('with a limit of 1, passes once in each window', () =>
    timeline('sliding-window', { limit: 1 }, [
      [999, {}, passed(0, 1)],
      [1001, {}, passed(0, 999)],
      [1999, {}, limited(2)],
    ]));

  test('counts refusals if asked to', () =>
    timeline('sliding-window', { limit: 2, countRefused: true }, [
      [0, { cost: 2 }, passed(0, 1000)],
      [0, { cost: 2 }, { ...limited(1751), charged: 2, used: 4 }],
      [1751, { cost: 2 }, passed(0, 249)],
    ]));

  test('keeps the weight of the previous window when the clock is corrected', () =>
    timeline('sliding-window', { limit: 4 }, [
      [DAY, { cost: 4 }, passed(0, 1000)],
      [DAY + 1250, {}, passed(0, 750)],
      [900, {}, { ...limited(101), used: 4 }],
    ]));
});

describe('sliding log', () => {
  test('frees each entry one window after it', () =>
    timeline('sliding-log', { limit: 6 }, [
      [0, { cost: 2 }, passed(4, 1000)],
      [100, {}, passed(3, 900)],
      [200, { cost: 3 }, passed(0, 800)],
      [300, { cost: 2 }, limited(700)],
      [300, { cost: 3 }, limited(800)],
      [300, { cost: 4 }, limited(900)],
      [1100, {}, passed(2, 100)],
    ]));

  /** A full log with an entry for each millisecond, which counts the numbers read from it. */
  function ask(unitsOf, at, cost) {
    const log = Array.from({ length: 100_000 }, (_, i) => [START + i, unitsOf(i)]);
    const used = log.reduce((sum, [, units]) => sum + units, 0);
    let reads = 0;
    const counter = Object.assign(new Counter(), { stamp: START + 99_999, endsAt: START + 99_999 + DAY, used });
    counter.log = new Proxy(log.flat(), { get: (target, name) => ++reads && target[name] });
    const terms = termsOf('sliding-log', { limit: used, windowMs: DAY, cost: cost ?? used });
    const [verdict] = takeFromCounters([counter], [{ terms, ticket: 0 }], { ...TAKE, peek: true }, START + at);
    expect(reads).toBeLessThan(100);
    return verdict;
  }

  test('reads few of 100,000 entries to drop most of them, or to refuse a large cost', () => {
    expect(ask(() => 1, DAY + 49_999, 1)).toMatchObject({ used: 50_000 });
    expect(ask(() => 1, DAY - 1, 50_000)).toMatchObject(limited(50_000));
    expect(ask((i) => 1 + (i % 2), DAY + 99_997, 1)).toMatchObject({ used: 3 });
    expect(ask((i) => 1 + (i % 2), DAY - 1)).toMatchObject(limited(100_000));
  });
});

describe('bucket', () => {
  test('refills in whole tokens and keeps the remainder', () =>
    timeline('bucket', {}, [
      [0, { cost: 3 }, passed(0, 1000, { nextUnitMs: 334 })],
      [333, {}, limited(1)],
      [334, {}, passed(0, 1000, { nextUnitMs: 333 })],
      [1000, {}, passed(1, 667, { nextUnitMs: undefined })],
    ]));

  test('delays what is beyond delayAfter', () =>
    timeline('bucket', { limit: 5, capacity: 3, delayAfter: 1 }, [
      [0, { cost: 2 }, { delayMs: 0 }],
      [50, {}, { delayMs: 150 }],
      [50, {}, limited(150)],
    ]));

  test('after a lower limit, is full when it would have been', () =>
    timeline('bucket', {}, [
      [0, { limit: 100, cost: 90 }, passed(10, 900)],
      [0, {}, limited(900)],
      [899, {}, limited(1)],
      [900, {}, passed(2, 334)],
    ]));

  test('gains nothing from a refusal under a higher limit', () =>
    timeline('bucket', {}, [
      [0, { cost: 3 }, passed(0, 1000)],
      [200, { limit: 10, capacity: 3, cost: 3 }, limited(100)],
      [200, {}, limited(134)],
    ]));
});

test('a concurrency slot lapses with its lease', () =>
  timeline('concurrency', { windowMs: 0, limit: 2, leaseMs: 500 }, [
    [0, {}, passed(1, 0)],
    [100, {}, passed(0, 0)],
    [499, {}, limited(1000)],
    [500, {}, passed(0, 0)],
  ]));

test('a reservation crowds others out, and starts no block', () =>
  timeline('fixed-window', { limit: 1, leaseMs: 300, blockMs: 5000 }, [
    [0, {}, passed(0, 1000)],
    [299, {}, { outcome: 'crowded', waitMs: 1000 }],
    [300, {}, limited(5000)],
    [5299, {}, blocked(1)],
  ]));

test('a dry run sees every block, and only it sees its own', () =>
  timeline('fixed-window', { limit: 1, blockMs: 5000 }, [
    [0, {}, passed(0, 1000)],
    [0, { role: 'shadow' }, limited(5000)],
    [1000, { role: 'shadow' }, blocked(4000)],
    [1000, {}, passed(0, 1000)],
    [1000, {}, limited(5000)],
    [2000, { role: 'shadow' }, blocked(4000)],
  ]));

test.each([
  ['all or nothing', TAKE, 'enforced', [0, 0, 0]],
  ['in order', { ...TAKE, inOrder: true }, 'enforced', [1, 0]],
  ['with a dry run', TAKE, 'shadow', [1, 0, 1]],
  ['in a peek', { ...TAKE, peek: true }, 'shadow', [0, 0, 0]],
])('what is charged when the second of three checks refuses: %s', (_, mode, role, charged) => {
  const checks = [{}, { cost: 4, role }, {}].map((terms) => ({ terms: termsOf('bucket', terms), ticket: 0 }));
  const counters = checks.map(() => new Counter());
  expect(takeFromCounters(counters, checks, mode, START).map((it) => it.charged)).toEqual(charged);
  expect(counters.map((it) => it.changed)).toEqual([0, 1, 2].map((i) => charged[i] === 1));
});
