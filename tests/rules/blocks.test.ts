import { expect, test } from 'vitest';
import { EPOCH } from '../support/stores.ts';
import { onEveryStore } from './every-store.ts';
import { IP, PER_MINUTE, rig } from './rig.ts';

const RULE = { limit: 2, ...PER_MINUTE };
const HOUR = 3_600_000;
const as = (attributes) => ({ attributes });

onEveryStore(({ oneRule, emptyStore }) => {
  /** Limiters on one store, which know only the windows that they have met. */
  function processes(...rules) {
    const store = emptyStore();
    return rules.map((rule) => rig({ store, rules: [{ id: 'r', ...rule }] }));
  }

  test.each([
    { ...RULE, limit: 'unlimited' },
    { limit: 'unlimited' },
    { ...RULE, limit: { from: 'attr.plan', default: 1 } },
    { ...RULE, limit: { from: 'attr.plan', default: 1 }, countUnlimited: true },
    { ...RULE, algorithm: 'token-bucket', capacity: { from: 'attr.plan', default: 1 } },
    { algorithm: 'concurrency', limit: { from: 'attr.plan', default: 1 } },
  ])('a block holds for an unlimited key: %j', async (rule) => {
    const { check, limiter } = oneRule(rule);
    const unlimited = as({ plan: 'unlimited' });
    expect(await check(unlimited)).toMatchObject({ allowed: true, ruleId: undefined, headers: {} });
    await limiter.block('r', IP, '1h');
    const { outcome, limit, headers } = await check(unlimited);
    expect([outcome, limit, headers]).toEqual([
      'blocked',
      undefined,
      { 'cache-control': 'no-store', 'retry-after': '3600' },
    ]);
    expect(await limiter.usage('r', IP, unlimited)).toMatchObject({
      remaining: 0,
      blockedUntil: new Date(EPOCH + HOUR),
    });
    expect(await limiter.explain({ ip: IP, ...unlimited })).toMatchObject([{ outcome: 'blocked' }]);
    expect(await limiter.unblock('r', IP)).toBe(true);
    expect((await check(unlimited)).allowed).toBe(true);
  });

  test('a process that has not met the window blocks and unblocks', async () => {
    const rule = { ...RULE, window: { from: 'attr.window', default: '1m' }, blockFor: '1h' };
    const [serving, other] = processes(rule, rule);
    await other.limiter.block('r', IP, '10m');
    expect(await serving.check(as({ window: '5m' }))).toMatchObject({ outcome: 'blocked', retryAfterMs: 600_000 });
    expect(await other.limiter.unblock('r', IP)).toBe(true);
    expect(await serving.admitted(3, as({ window: '5m' }))).toBe(2);
    expect((await other.check()).retryAfterMs).toBe(HOUR);
    expect(await other.limiter.unblock('r', IP)).toBe(true);
    serving.at(300_000);
    expect(await serving.admitted(1, as({ window: '5m' }))).toBe(1);
  });

  test.each([
    { window: '2m' },
    { window: 'calendar-day' },
    { window: 'calendar-day', anchor: 'attr.since' },
    { algorithm: 'sliding-log' },
    { algorithm: 'token-bucket' },
    { algorithm: 'concurrency', window: undefined },
    { limit: 'unlimited' },
  ])('a block outlasts a change to %j, and no more', async (change) => {
    for (const start of [({ admitted }) => admitted(3), ({ limiter }) => limiter.block('r', IP, '1h')]) {
      const [before, after] = processes({ ...RULE, blockFor: '1h' }, { ...RULE, ...change });
      await start(before);
      after.at(HOUR - 1);
      expect(await after.check(as({ since: EPOCH }))).toMatchObject({ outcome: 'blocked', retryAfterMs: 1 });
      after.at(HOUR);
      expect(await after.admitted(1, as({ since: EPOCH }))).toBe(1);
    }
  });

  test('only an exemption goes before a block', async () => {
    const { admitted, limiter } = oneRule(RULE);
    await limiter.block('r', IP, '1h');
    const under = (override) => limiter.setOverrides([override]) ?? admitted(1);
    const ofKey = { rule: 'r', key: IP };
    expect(await under({ ...ofKey, limit: 1, window: '1h' })).toBe(0);
    expect(await under({ ...ofKey, limit: 1000 })).toBe(0);
    expect(await under({ ...ofKey, limit: 'unlimited' })).toBe(1);
    expect(await under({ ip: IP, limit: 'unlimited' })).toBe(1);
    expect(await under({ ...ofKey, window: '5m' })).toBe(0);
  });

  test('every refusal of a burst is told the whole of a block that has grown', async () => {
    const rule = { ...RULE, window: '1s', blockFor: ['1s', '1h', '1d'] };
    const both = processes(rule, rule);
    const waitsAt = async (time) => {
      for (const { at } of both) at(time);
      const decisions = await Promise.all(Array.from({ length: 40 }, (_, i) => both[i % 2].check()));
      return new Set(decisions.flatMap(({ retryAfterMs }) => retryAfterMs ?? []));
    };
    expect(await waitsAt(0)).toEqual(new Set([1000]));
    expect(await waitsAt(1000)).toEqual(new Set([HOUR]));
    expect(await waitsAt(1000 + HOUR)).toEqual(new Set([24 * HOUR]));
  });
});
