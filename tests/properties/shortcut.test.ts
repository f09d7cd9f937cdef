import { createLimiter } from '@headgate/core';
import { memoryStore } from '@headgate/memory';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EPOCH } from '../support/stores.ts';
import { SEED } from './arbitraries.ts';

const rule = fc.record({
  id: fc.constant('api'),
  algorithm: fc.constantFrom('sliding-window', 'fixed-window'),
  limit: fc.oneof(fc.integer({ min: 1, max: 20 }), fc.constant(2 ** 40)),
  window: fc.constantFrom('1500ms', '2s', '40d'),
  cost: fc.integer({ min: 1, max: 3 }),
  advertise: fc.constantFrom(true, true, false),
});
const styles = fc.constantFrom('draft-11', ['draft-11', 'draft-6', 'x-ratelimit'], 'x-ratelimit', false);
const step = fc.record({
  ip: fc.constantFrom('192.0.2.1', '::ffff:192.0.2.1', '192.0.2.2', '::1', '192.0.2.1:80', ''),
  pauseMs: fc.constantFrom(0, 0, 0, 1, 300, 1999, -700),
});

test('one rule by address decides the same with the shortcut as with a plan', () => {
  fc.assert(
    fc.property(rule, styles, fc.array(step, { minLength: 20, maxLength: 60 }), (rule, headers, steps) => {
      let now = EPOCH;
      const options = { clock: () => now, logger: false, headers };
      const quick = createLimiter({ ...options, store: memoryStore(), rules: [rule] });
      const planned = createLimiter({ ...options, store: memoryStore(), rules: [{ ...rule, match: () => true }] });
      const pairs = steps.map(({ ip, pauseMs }) => {
        now += pauseMs;
        return [quick.checkSync({ ip }), planned.checkSync({ ip })];
      });
      // Headers are read last, since a decision must not change with those that follow it.
      for (const [got, wanted] of pairs) expect(got.toJSON()).toStrictEqual(wanted.toJSON());
    }),
    { seed: SEED, numRuns: 100 },
  );
});

test('a handler that empties the results does not break the headers or settle', async () => {
  const limiter = createLimiter({ store: memoryStore(), id: 'api', limit: 5, window: '1m', clock: () => 0 });
  limiter.checkSync({ ip: '192.0.2.1' });
  const decision = limiter.checkSync({ ip: '192.0.2.1' });
  decision.results.pop();
  await decision.settle();
  expect(decision.headers.ratelimit).toBe('"api";r=3;t=60');
});
