import { createLimiter } from '@headgate/core';
import { memoryStore } from '@headgate/memory';
import fc from 'fast-check';
import { expect } from 'vitest';
import { EPOCH } from '../support/stores.ts';
import { optional, pause, SEED, timedRate, WINDOWS } from './arbitraries.ts';

const pricing = fc.constantFrom(
  {},
  {},
  { countWhen: { status: 401 }, lease: '2s' },
  { countWhen: { status: 401 }, resetWhen: { status: '2xx' } },
  { countWhen: { status: 401 }, reserve: 0 },
  { cost: { responseHeader: 'x-score' }, lease: '500ms' },
  { cost: 'reported', reserve: 2 },
  { countMatch: { method: 'POST' }, match: { method: ['GET', 'PUT'] } },
);
const calendar = fc.record({
  algorithm: fc.constant('fixed-window'),
  limit: fc.integer({ min: 1, max: 6 }),
  window: fc.constantFrom('calendar-day', 'calendar-month'),
  timeZone: fc.constantFrom('UTC', 'Asia/Kathmandu'),
  anchor: optional(fc.constant('attr.since')),
});
const fromFirstRequest = fc.record({
  algorithm: fc.constant('fixed-window'),
  limit: fc.integer({ min: 1, max: 6 }),
  window: fc.constantFrom('700ms', '3s', '1m'),
  anchor: fc.constant('first-request'),
});
const balance = fc.record({
  algorithm: fc.constant('fixed-window'),
  limit: fc.integer({ min: 1, max: 9 }),
  window: fc.constant('never'),
});
const spaced = fc.record({ limit: fc.integer({ min: 1, max: 2 }), window: fc.constantFrom('1s', '3s') });
const timedRule = fc
  .tuple(
    fc.oneof(
      { weight: 8, arbitrary: timedRate },
      { weight: 3, arbitrary: calendar },
      { weight: 2, arbitrary: fromFirstRequest },
      balance,
      spaced,
    ),
    pricing,
    fc.boolean(),
  )
  .map(([rate, price, counts]) => ({ ...rate, ...price, countRefused: counts && WINDOWS.includes(rate.algorithm) }));
// The lease is long enough that no renewal runs by itself during a test.
const concurrency = fc.record({ algorithm: fc.constant('concurrency'), limit: fc.integer({ min: 1, max: 3 }) });
const rule = fc
  .tuple(
    fc.oneof({ weight: 6, arbitrary: timedRule }, concurrency),
    fc.record({
      blockFor: optional(fc.constantFrom('300ms', '5s', ['300ms', '2s', '1s'])),
      blockAfter: fc.constantFrom(undefined, 2, 3),
      dryRun: optional(fc.boolean()),
    }),
  )
  .map(([base, extras]) => ({ ...base, ...extras, blockAfter: extras.blockFor && extras.blockAfter }));

const ip = fc.constantFrom('10.0.0.1', '10.0.0.1', '10.0.0.2');
const place = fc.nat(5);
// Periods that end, and begin, while a scenario runs.
const attributes = fc.record({
  since: optional(fc.constantFrom(-40 * 86_400_000, -200_000, -15_000, -14_877, -5000).map((ms) => EPOCH + ms)),
});
const weighted = (weight, fields) => ({ weight, arbitrary: fc.record(fields) });
const kind = (...names) => fc.constantFrom(...names);
const operation = fc.oneof(
  weighted(10, {
    kind: kind('check'),
    ip,
    attributes,
    method: kind('GET', 'GET', 'POST'),
    times: fc.integer({ min: 1, max: 5 }),
  }),
  weighted(3, { kind: kind('consume'), ip, attributes, place, cost: fc.nat(8) }),
  weighted(8, { kind: kind('settle'), place, status: kind(200, 401, 500, undefined), score: fc.nat(9) }),
  weighted(2, { kind: kind('setCost'), place, cost: fc.nat(9) }),
  weighted(3, { kind: kind('peek', 'block', 'unblock', 'reset'), ip, place }),
  weighted(1, { kind: kind('changeLimit'), place, limit: fc.integer({ min: 1, max: 8 }) }),
  weighted(1, { kind: kind('changeWindow'), place, window: kind('1s', '3s') }),
);
const stepBack = fc.integer({ min: -1500, max: -1 });
const step = fc.tuple(fc.oneof({ weight: 20, arbitrary: pause }, stepBack), operation);

/** Applies operations to one limiter, and returns all that can be seen of each. */
function player(store, rules, combine, clock) {
  const limiter = createLimiter({
    store,
    combine,
    clock,
    storeTimeout: '10s',
    logger: false,
    headers: ['draft-11', 'x-ratelimit'],
  });
  const failures = [];
  limiter.on('failure', ({ error }) => failures.push(error.message));
  let current = rules.map((it, index) => ({ ...it, id: `r${index}` }));
  limiter.setRules(current);
  // In order, what a later rule's refusal frees is held for one round trip, which a parallel request can see.
  const holds = ({ algorithm, countWhen, cost }) => algorithm === 'concurrency' || countWhen || cost;
  const together = combine !== 'in-order' || !rules.some(holds);
  const open = [];
  const keep = (decision) => open.unshift(decision) && decision.toJSON();
  const play = async (op) => {
    const id = `r${op.place % rules.length}`;
    const held = open[op.place];
    switch (op.kind) {
      case 'check':
        return (await Promise.all(Array.from({ length: together ? op.times : 1 }, () => limiter.check(op)))).map(keep);
      case 'consume':
        return keep(await limiter.consume(id, op.ip, { cost: op.cost, attributes: op.attributes }));
      case 'settle':
        return held?.settle(op.status && { status: op.status, headers: { 'x-score': String(op.score) } });
      case 'setCost':
        return held?.setCost(op.cost);
      case 'peek':
        return (await limiter.peek(id, op.ip)).toJSON();
      case 'block':
        return limiter.block(id, op.ip, '2s');
      case 'changeLimit':
        current = current.map((it) => (it.id === id ? { ...it, limit: op.limit } : it));
        return limiter.setRules(current);
      case 'changeWindow':
        current = current.map((it) => (it.id === id && it.window && !it.timeZone ? { ...it, window: op.window } : it));
        return limiter.setRules(current);
      default:
        return limiter[op.kind](id, op.ip);
    }
  };
  return { play, failures, close: () => limiter.close() };
}

/** Plays random scenarios on memory and on an empty store. `inspect` runs after each, while the store is open. */
export async function expectToAgreeWithMemory(emptyStore, { runs, inspect = () => {} }) {
  const scenario = fc.record({
    rules: fc.array(rule, { minLength: 1, maxLength: 3 }),
    combine: fc.constantFrom('all-or-nothing', 'in-order'),
    steps: fc.array(step, { minLength: 1, maxLength: 60, size: 'max' }),
  });
  const agree = async ({ rules, combine, steps }) => {
    // Shortly before a day and a month end.
    let now = EPOCH - 20_000;
    const stores = [memoryStore(), await emptyStore()];
    const [memory, other] = stores.map((store) => player(store, rules, combine, () => now));
    try {
      for (const [index, [elapsed, op]] of steps.entries()) {
        now += elapsed;
        const expected = await memory.play(op);
        expect(await other.play(op), `step ${index}`).toEqual(expected);
        const results = [expected ?? []].flat().flatMap((decision) => decision.results ?? []);
        expect(results.filter(({ used, remaining }) => used < 0 || remaining < 0)).toEqual([]);
      }
      expect([...memory.failures, ...other.failures]).toEqual([]);
      await inspect();
    } finally {
      await Promise.all([memory.close(), other.close()]);
    }
  };
  await fc.assert(fc.asyncProperty(scenario, agree), { seed: SEED, numRuns: Number(process.env.RUNS ?? runs) });
}
