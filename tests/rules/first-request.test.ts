import { createLimiter } from '@headgate/core';
import { describe, expect, test } from 'vitest';
import { EPOCH } from '../support/stores.ts';
import { failing, onEveryStore } from './every-store.ts';
import { configErrorOf, IP, PER_MINUTE, rig } from './rig.ts';

const RULE = { limit: 3, ...PER_MINUTE, anchor: 'first-request' };

onEveryStore(({ oneRule, emptyStore }) => {
  test('the whole limit is back at the advertised reset, and not before', async () => {
    const { at, check, admitted } = oneRule({ ...RULE, limit: 20 }, { headers: ['draft-11', 'x-ratelimit'] });
    at(47_000);
    const reset = String((EPOCH + 107_000) / 1000);
    expect((await check()).headers).toMatchObject({ ratelimit: '"r";r=19;t=60', 'x-ratelimit-reset': reset });
    at(61_000);
    expect(await admitted(25)).toBe(19);
    at(106_999);
    expect(await check()).toMatchObject({ retryAfterMs: 1, headers: { 'x-ratelimit-reset': reset } });
    at(107_000);
    expect(await admitted(25)).toBe(20);
  });

  test('each key has its own window, and none runs while it is idle', async () => {
    const { at, check } = oneRule(RULE);
    at(10);
    await check();
    at(20_000);
    expect((await check({ ip: '203.0.113.8' })).resetAfterMs).toBe(60_000);
    expect((await check()).resetAfterMs).toBe(40_010);
    at(200_123);
    expect((await check()).resetAfterMs).toBe(60_000);
  });

  test('only a request that counts starts the window', async () => {
    const rules = [
      { id: 'r', ...RULE, countWhen: { status: 401 } },
      { id: 'gate', limit: 1, ...PER_MINUTE, match: { method: 'POST' }, key: [] },
    ];
    const { at, check, admitted, limiter } = rig({ rules }, emptyStore);
    await admitted(1, { ip: '203.0.113.8', method: 'POST' });
    await limiter.peek('r', IP);
    await limiter.explain({ ip: IP });
    await limiter.consume('r', IP, { cost: 4 });
    expect((await check({ method: 'POST' })).ruleId).toBe('gate');
    await admitted(1, {}, { status: 200 });
    expect(await limiter.usage('r', IP)).toMatchObject({ used: 0, remaining: 3, resetsAt: undefined });
    at(5000);
    await admitted(1, {}, { status: 401 });
    at(6000);
    expect(await limiter.usage('r', IP)).toMatchObject({ used: 1, resetsAt: new Date(EPOCH + 65_000) });
    expect(await limiter.explain({ ip: IP })).toMatchObject([{ resetAfterMs: 59_000 }, { applies: false }]);
  });

  test('a refund stays in its window, and a later cost starts one', async () => {
    const { at, check, limiter } = oneRule({ ...RULE, limit: 10, cost: 'reported', reserve: 4, lease: '5m' });
    const [cheap, dear] = [await check(), await check()];
    at(70_000);
    await dear.setCost(7);
    await dear.settle();
    await cheap.setCost(0);
    await cheap.settle();
    expect(await limiter.usage('r', IP)).toMatchObject({ used: 3, resetsAt: new Date(EPOCH + 130_000) });
  });

  test("an override's limit keeps the window, and its window starts at a request too", async () => {
    const { at, check, admitted, limiter } = oneRule(RULE);
    at(7000);
    await admitted(3);
    at(9000);
    limiter.setOverrides([{ rule: 'r', key: IP, limit: 5 }]);
    expect(await check()).toMatchObject({ remaining: 1, resetAfterMs: 58_000 });
    limiter.setOverrides([{ rule: 'r', key: IP, window: '1h' }]);
    expect(await check()).toMatchObject({ remaining: 2, resetAfterMs: 3_600_000 });
  });

  test('adding the anchor keeps a count until its window ends', async () => {
    const store = emptyStore();
    const [before, after] = [oneRule({ ...RULE, anchor: undefined }, { store }), oneRule(RULE, { store })];
    for (const { at } of [before, after]) at(50_000);
    await before.admitted(3);
    expect((await after.check()).retryAfterMs).toBe(10_000);
  });

  test('with prefetch, each window has exactly the limit', async () => {
    const { at, admitted, check } = oneRule({ ...RULE, limit: 400, prefetch: true });
    for (const start of [59_900, 119_900]) {
      at(start);
      expect(await admitted(200)).toBe(200);
      at(start + 59_999);
      expect(await admitted(210)).toBe(200);
      expect((await check()).resetAfterMs).toBe(1);
    }
  });

  test('the fallback starts a window at its first request too', async () => {
    const store = failing(emptyStore());
    const { at, admitted, check } = oneRule(RULE, { store });
    store.isDown = true;
    at(50_000);
    expect(await admitted(5)).toBe(3);
    expect((await check()).retryAfterMs).toBe(60_000);
  });

  test('a share is announced once in each window, also in one that starts early', async () => {
    const { at, admitted, limiter } = oneRule({ ...RULE, limit: 2, notifyAt: [1], blockFor: '1h' });
    const ends = [];
    limiter.on('threshold', ({ resetsAt }) => ends.push(resetsAt.getTime() - EPOCH));
    await admitted(2);
    await limiter.adjust('r', IP, -2);
    at(1);
    await admitted(2);
    at(60_000);
    await admitted(2);
    expect(ends).toEqual([60_000, 60_001]);
  });

  test('a refusal that starts a block announces a share with the end of the window', async () => {
    const { at, admitted, limiter } = oneRule({ ...RULE, notifyAt: [1], blockFor: '1h' });
    const ends = [];
    limiter.on('threshold', ({ resetsAt }) => ends.push(resetsAt.getTime() - EPOCH));
    at(1000);
    await admitted(2);
    limiter.setOverrides([{ rule: 'r', key: IP, limit: 2 }]);
    at(9000);
    await admitted(1);
    expect(ends).toEqual([61_000]);
  });

  test('a window moves back with a clock that is corrected', async () => {
    const { at, admitted, check } = oneRule(RULE);
    at(86_400_123);
    await admitted(3);
    at(500);
    expect((await check()).retryAfterMs).toBe(60_000);
  });
});

describe('configuration', () => {
  test.each([
    [{ algorithm: undefined }, `'first-request' needs algorithm: 'fixed-window'`],
    [{ algorithm: 'token-bucket' }, `'first-request' needs algorithm: 'fixed-window'`],
    [{ window: 'calendar-day' }, `'first-request' needs a window that is a duration`],
    [{ anchor: 'first_request' }, `A duration takes anchor: 'first-request'`],
    [{ anchor: 'attr.since' }, `A duration takes anchor: 'first-request'`],
  ])('%j is refused', (change, message) => {
    expect(configErrorOf(() => createLimiter({ ...RULE, ...change })).message).toContain(message);
  });
});
