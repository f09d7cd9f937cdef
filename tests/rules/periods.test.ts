import { describe, expect, test } from 'vitest';
import { onEveryStore } from './every-store.ts';

const QUOTA = { key: 'attr.user', algorithm: 'fixed-window', limit: 5, window: 'calendar-month', anchor: 'attr.since' };
const as = (since) => ({ attributes: { user: 'a', since } });
const SIGNED_UP = Date.parse('2025-03-10T09:00Z');

onEveryStore(({ oneRule }) => {
  describe.each([
    ['within a minute', SIGNED_UP + 123],
    ['within a minute, and earlier', SIGNED_UP - 59_000],
    ['at the end of the period', '2026-01-10T09:00Z'],
    ['at the end of the next period', '2026-02-10T09:00Z'],
    ['older, from a stale cache', '2024-06-20'],
    ['missing', undefined],
    ['in seconds', SIGNED_UP / 1000],
    ['in seconds, as text', String(SIGNED_UP / 1000)],
  ])('an anchor that is %s', (_, other) => {
    test('keeps the count', async () => {
      const { admitted, limiter } = oneRule(QUOTA);
      let passed = 0;
      for (let i = 0; i < 6; i++) passed += (await admitted(1, as(SIGNED_UP))) + (await admitted(1, as(other)));
      expect(passed).toBe(5);
      expect((await limiter.usage('r', 'a', as(other))).used).toBe(5);
    });
  });

  test.each([(ms) => new Date(ms), (ms) => ms / 1000])('a renewal restarts the count once (%#)', async (spelled) => {
    const { admitted, at, limiter } = oneRule(QUOTA);
    const renewed = spelled(Date.parse('2026-01-03'));
    expect(await admitted(9, as(SIGNED_UP))).toBe(5);
    at('2026-01-04');
    let passed = 0;
    for (let i = 0; i < 6; i++) passed += (await admitted(1, as(renewed))) + (await admitted(1, as(SIGNED_UP)));
    expect(passed).toBe(5);
    // By the stale anchor, a period has begun since.
    at('2026-01-20');
    expect(await admitted(1, as(SIGNED_UP))).toBe(0);
    expect((await limiter.usage('r', 'a')).resetsAt).toEqual(new Date('2026-02-03'));
    at('2026-02-03');
    expect(await admitted(9, as(renewed))).toBe(5);
  });

  test('a period that two anchors end apart is counted once, until the later end', async () => {
    const { admitted, at } = oneRule(QUOTA);
    at('2026-03-01');
    expect(await admitted(3, as('2026-02-28'))).toBe(3);
    expect(await admitted(9, as('2026-03-31'))).toBe(2);
    at('2026-03-30');
    expect(await admitted(9, as('2026-03-31'))).toBe(0);
    at('2026-03-31');
    expect(await admitted(9, as('2026-03-31'))).toBe(5);
  });

  test('the moment between the ends of two close anchors has no quota of its own', async () => {
    const { admitted, at } = oneRule(QUOTA);
    await admitted(9, as(SIGNED_UP));
    at('2026-01-10T09:00:00.050Z');
    expect(await admitted(9, as(SIGNED_UP + 123))).toBe(0);
    at('2026-01-10T09:00:00.123Z');
    expect(await admitted(9, as(SIGNED_UP))).toBe(5);
  });

  test('an adjust before the first request is kept, until the anchored period ends', async () => {
    const { admitted, at, limiter } = oneRule(QUOTA);
    at('2026-01-20');
    await limiter.adjust('r', 'a', 3);
    expect((await limiter.usage('r', 'a', as(SIGNED_UP))).used).toBe(3);
    expect(await limiter.adjust('r', 'a', -1, as(SIGNED_UP))).toMatchObject({ used: 2 });
    at('2026-02-05');
    expect(await admitted(9, as(SIGNED_UP))).toBe(3);
    expect(await limiter.adjust('r', 'a', -2)).toMatchObject({ used: 3 });
  });

  test('what was used before a subscription began is not of its period', async () => {
    const { admitted, at } = oneRule(QUOTA);
    expect(await admitted(9, as())).toBe(5);
    at('2026-01-04');
    expect(await admitted(9, as('2026-01-03'))).toBe(5);
  });

  test.each([
    ['before', [undefined, SIGNED_UP]],
    ['after', [SIGNED_UP, undefined]],
  ])('a reservation without an anchor, %s one that has it, is settled in the same count', async (_, anchors) => {
    for (const cost of [1, 50]) {
      const { check, limiter } = oneRule({ ...QUOTA, limit: 1000, cost: 'reported', reserve: 10 });
      const decisions = [await check(as(anchors[0])), await check(as(anchors[1]))];
      for (const decision of decisions) await Promise.all([decision.setCost(cost), decision.settle()]);
      expect((await limiter.usage('r', 'a', as(SIGNED_UP))).used).toBe(2 * cost);
    }
  });

  test('a limit of 1 is one in each window, whenever that begins', async () => {
    const limit = { from: 'attr.limit', default: 1 };
    const { admitted, at, check } = oneRule({ limit, window: '10s' });
    at(9999);
    expect(await check()).toMatchObject({ allowed: true, resetAfterMs: 10_000 });
    at(10_002);
    expect(await check()).toMatchObject({ allowed: false, retryAfterMs: 9997 });
    at(19_998);
    expect(await admitted(1)).toBe(0);
    at(19_999);
    expect(await admitted(2)).toBe(1);
    expect(await admitted(5, { attributes: { limit: 3 } })).toBe(2);
    at(25_000);
    expect(await check()).toMatchObject({ allowed: false, retryAfterMs: 4999 });
  });
});
