import { operationsOf } from '@headgate/core/internal';
import { expect, test, vi } from 'vitest';
import { EPOCH } from '../support/stores.ts';
import { onEveryStore } from './every-store.ts';
import { rig } from './rig.ts';

const FIVE = { key: 'attr.user', limit: 5, window: '1m' };
const ATTRIBUTES = { attributes: { since: EPOCH - 86_400_000 } };
const RULES = [
  ...['fixed-window', 'sliding-window', 'sliding-log', 'token-bucket'].map((algorithm) => ({ ...FIVE, algorithm })),
  { ...FIVE, algorithm: 'leaky-bucket', burst: 4, delayAfter: 4 },
  { ...FIVE, algorithm: 'fixed-window', window: 'calendar-month', anchor: 'attr.since', notifyAt: 0.5 },
  { ...FIVE, algorithm: 'concurrency', window: undefined, lease: '1h' },
];

onEveryStore(({ oneRule }) => {
  test.each(RULES)('usage of a $algorithm makes one call, and standing and explain agree with it', async (rule) => {
    const { limiter, at } = oneRule(rule);
    const { store, clients } = operationsOf(limiter);
    const calls = [vi.spyOn(store, 'take'), vi.spyOn(store, 'amend')];
    const consume = (cost) => limiter.consume('r', 'a', { cost, ...ATTRIBUTES });

    async function expectAll({ used, limit = 5, remaining = limit - used, blockedUntil = undefined }) {
      for (const spy of calls) spy.mockClear();
      const usage = await limiter.usage('r', 'a', ATTRIBUTES);
      expect(calls.map(({ mock }) => mock.calls.length)).toEqual([1, 0]);
      expect(usage).toMatchObject({ used, limit, remaining, blockedUntil: blockedUntil && new Date(blockedUntil) });
      const standing = await clients.standing('r', 'a', ATTRIBUTES.attributes);
      expect(standing).toMatchObject({ usage, hasCount: used > 0, blockedUntil });
      const [explained] = await limiter.explain({ attributes: { user: 'a', ...ATTRIBUTES.attributes } });
      expect(explained).toMatchObject({
        used,
        limit,
        remaining,
        allowed: remaining > 0,
        retryAfterMs: standing.waitMs,
      });
      return usage;
    }

    at(1000);
    await expectAll({ used: 0 });
    const { resetAfterMs } = await consume(2);
    const { resetsAt } = await expectAll({ used: 2 });
    expect(resetsAt).toEqual(rule.window && new Date(EPOCH + 1000 + resetAfterMs));
    await limiter.block('r', 'a', '10m');
    await expectAll({ used: 2, remaining: 0, blockedUntil: EPOCH + 601_000 });
    await limiter.unblock('r', 'a');
    await consume(3);
    await expectAll({ used: 5 });
    if (rule.burst) return;
    limiter.setOverrides([{ rule: 'r', key: 'a', limit: 8 }]);
    await expectAll({ used: 5, limit: 8 });
  });
});

test('standing shows the block that a dry run has earned, as explain does', async () => {
  const { limiter } = rig({ id: 'r', ...FIVE, blockFor: '10m', dryRun: true });
  for (const cost of [5, 1]) await limiter.consume('r', 'a', { cost });
  const [explained] = await limiter.explain({ attributes: { user: 'a' } });
  expect(explained).toMatchObject({ outcome: 'blocked', retryAfterMs: 600_000 });
  expect((await operationsOf(limiter).clients.standing('r', 'a')).blockedUntil).toBe(EPOCH + 600_000);
});
