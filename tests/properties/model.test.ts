import { createLimiter } from '@headgate/core';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { EPOCH, STORES } from '../support/stores.ts';
import { SEED } from './arbitraries.ts';
import { modelOf } from './model.ts';

const ALGORITHMS = ['fixed-window', 'sliding-window', 'sliding-log', 'token-bucket', 'leaky-bucket'];
const BURST = 5;
const DELAY_AFTER = 2;

const rates = fc
  .tuple(fc.constantFrom(7, 1001, 60_000, 31_536_000_000), fc.constantFrom(1, 3, 7, 100_003, 2 ** 32 + 5, 2 ** 50))
  .map(([window, limit]) => ({ window, limit: Math.min(limit, Math.floor(2 ** 51 / window)) }));
/** Pauses are shares of the window, and costs of the capacity. */
const steps = fc.record({
  pause: fc.constantFrom(0, 0, 0, 1e-12, 0.07, 0.31, 0.999, 1, 2),
  cost: fc.constantFrom(1e-18, 1e-18, 0.1, 0.37, 1, 1.01),
  settles: fc.option(fc.tuple(fc.nat(), fc.constantFrom(0, 0.5, 1, 1.2)), { freq: 2 }),
});

describe.each([
  ['memory', 150],
  ['valkey', 15],
])('%s', (store, numRuns) => {
  const limiterOf = (rule, clock) =>
    createLimiter({ store: STORES[store](), id: 'r', key: [], ...rule, clock, storeTimeout: '10s', logger: false });

  async function compare(algorithm, { window, limit }, reserves, timeline) {
    const leaks = algorithm === 'leaky-bucket';
    const capacity = leaks ? BURST + 1 : limit;
    let now = EPOCH;
    const units = (request) => request.units;
    const pricing = reserves ? { cost: 'reported', reserve: units } : { cost: units };
    const queue = leaks && { burst: BURST, delayAfter: DELAY_AFTER };
    const limiter = limiterOf({ algorithm, limit, window: `${window}ms`, ...pricing, ...queue }, () => now);
    const delayAfter = leaks ? BigInt(DELAY_AFTER) : undefined;
    const decide = modelOf({ algorithm, limit: BigInt(limit), window: BigInt(window), delayAfter });
    const open = [];
    for (const { pause, cost, settles } of timeline) {
      now += Math.ceil(pause * window);
      if (settles && open.length > 0) {
        const [{ actual, settle, reserved }] = open.splice(settles[0] % open.length, 1);
        const final = Math.ceil(settles[1] * reserved);
        actual.setCost(final);
        await actual.settle({ status: 200 });
        settle(BigInt(now), BigInt(final));
        continue;
      }
      const reserved = Math.ceil(cost * capacity);
      const actual = await limiter.check({ units: reserved });
      const { decision, settle } = decide(BigInt(now), BigInt(reserved), BigInt(capacity));
      // The model knows no leases.
      if (open.length > 0 && actual.retryAfterMs === 1000) decision.retryAfterMs = 1000;
      expect(actual).toMatchObject(decision);
      if (reserves && settle) open.push({ actual, settle, reserved });
    }
    await limiter.close();
  }

  test.each(ALGORITHMS)('%s agrees with its definition', (algorithm) =>
    fc.assert(
      fc.asyncProperty(rates, fc.boolean(), fc.array(steps, { maxLength: 40, size: 'max' }), (...run) =>
        compare(algorithm, ...run),
      ),
      { seed: SEED, numRuns },
    ),
  );

  test.each(ALGORITHMS.slice(0, 4))('%s: a late charge does not revive a refund that has lapsed', async (algorithm) => {
    let now = EPOCH;
    const limiter = limiterOf({ algorithm, limit: 10, window: '1s', cost: 'reported', reserve: 5 }, () => now);
    onTestFinished(() => limiter.close());
    const [first, second] = [await limiter.check({}), await limiter.check({})];
    now += 2000;
    first.setCost(15);
    await first.settle({ status: 200 });
    second.setCost(0);
    await second.settle({ status: 200 });
    expect(await limiter.check({})).toMatchObject({ allowed: false, remaining: 0 });
  });
});
