import { createLimiter } from '@headgate/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EPOCH, STORES } from '../support/stores.ts';
import { optional, pause, SEED, timedRate, WINDOWS } from './arbitraries.ts';

const cost = fc.oneof({ weight: 3, arbitrary: fc.constant(1) }, fc.integer({ min: 1, max: 4 }));
const traffic = fc.array(fc.tuple(pause, cost), { minLength: 1, maxLength: 30, size: 'max' });

describe.each([
  ['memory', 400],
  ['valkey', 30],
])('%s', (store, numRuns) => {
  /** `body` gets a function that asks at a time, for a cost and a client. */
  const holds = (rules, body) =>
    fc.assert(
      fc.asyncProperty(rules, traffic, async (list, requests) => {
        let now = 0;
        const limiter = createLimiter({
          store: STORES[store](),
          rules: list.map((rule, index) => ({ ...rule, id: `r${index}`, cost: (request) => request.cost })),
          clock: () => now,
          storeTimeout: '10s',
          logger: false,
        });
        const ask = (at, cost, ip = '10.0.0.1') => {
          now = EPOCH + at;
          return limiter.check({ ip, cost });
        };
        let at = 0;
        const timed = requests.map(([elapsed, cost]) => {
          at += elapsed;
          return [at, cost];
        });
        await body(ask, timed, list).finally(() => limiter.close());
      }),
      { seed: SEED, numRuns },
    );

  const harshRule = fc
    .tuple(timedRate, optional(fc.constantFrom('300ms', '5s')), fc.boolean())
    .map(([rate, blockFor, counts]) => [
      { ...rate, blockFor, countRefused: counts && WINDOWS.includes(rate.algorithm) },
    ]);
  const plainRules = fc.array(timedRate, { minLength: 1, maxLength: 3 });

  test('a request passes at retryAfterMs, and not 1 ms before', () =>
    holds(fc.oneof(harshRule, plainRules), async (ask, requests) => {
      // Two clients with one history, since the early try may itself be counted.
      let latest = {};
      for (const [at, cost] of requests) {
        await ask(at, cost, '10.0.0.2');
        const decision = await ask(at, cost);
        latest = { at, cost, retryAfterMs: decision.retryAfterMs };
        if (latest.retryAfterMs && at > requests.at(-1)[0] / 2) break;
      }
      if (!latest.retryAfterMs) return;
      const retryAt = latest.at + latest.retryAfterMs;
      expect((await ask(retryAt - 1, latest.cost, '10.0.0.2')).allowed).toBe(false);
      expect((await ask(retryAt, latest.cost)).allowed).toBe(true);
    }));

  test('a refusal takes nothing', () =>
    holds(plainRules, async (ask, requests) => {
      // The second client sends only what the first gets through.
      const figures = ({ results }) => results.map(({ key, ...rest }) => rest);
      for (const [at, cost] of requests) {
        const decision = await ask(at, cost);
        if (decision.allowed) expect(figures(await ask(at, cost, '10.0.0.2'))).toEqual(figures(decision));
      }
    }));

  test('remaining is how many more requests pass right now', () =>
    holds(plainRules, async (ask, requests) => {
      for (const [at, cost] of requests) await ask(at, cost);
      const [at] = requests.at(-1);
      const { allowed, remaining } = await ask(at, 1);
      for (let i = 0; allowed && i < remaining; i++) expect((await ask(at, 1)).allowed).toBe(true);
      expect((await ask(at, 1)).allowed).toBe(false);
    }));

  test('the sliding log admits all that fits in the last window, and no more', () =>
    holds(
      fc.integer({ min: 1, max: 8 }).map((limit) => [{ algorithm: 'sliding-log', limit, window: '1s' }]),
      async (ask, requests, [{ limit }]) => {
        const admitted = [];
        for (const [at, cost] of requests) {
          const used = admitted.filter(([time]) => time > at - 1000).reduce((sum, [, units]) => sum + units, 0);
          const { allowed } = await ask(at, cost);
          expect(allowed).toBe(used + cost <= limit);
          if (allowed) admitted.push([at, cost]);
        }
      },
    ));
});
