import { expect, test } from 'vitest';
import { onEachStore } from './rig.ts';

const HOUR = 3_600_000;
const byPlan = (free, pro) => ({ by: 'attr.plan', values: { pro, staff: 'unlimited', banned: 0 }, default: free });
const rules = [
  { id: 'burst', algorithm: 'token-bucket', limit: byPlan(2, 20), window: '1s' },
  { id: 'quota', algorithm: 'fixed-window', limit: byPlan(5, 12), window: 'calendar-month' },
];
const on = (plan) => ({ attributes: { plan } });

onEachStore(({ rig, oneRule }) => {
  test('refused requests spend nothing, and an upgrade takes effect at once', async () => {
    const { admitted, check, at } = rig({ rules });
    const each = [];
    for (const second of [0, 1, 2]) {
      at(second * 1000);
      each.push(await admitted(10));
    }
    expect(each).toEqual([2, 2, 1]);
    expect(await check()).toMatchObject({ ruleId: 'quota', retryAfterMs: 31 * 24 * HOUR - 2000 });
    expect(await admitted(10, on('pro'))).toBe(7);
    expect(await check()).toMatchObject({ allowed: false, limit: 5, remaining: 0 });
  });

  test('a plan may be unlimited or closed', async () => {
    const { check } = rig({ rules });
    expect(await check(on('staff'))).toMatchObject({ allowed: true, results: [] });
    expect(await check(on('banned'))).toMatchObject({ outcome: 'limited', limit: 0, retryAfterMs: undefined });
    for (const plan of ['__proto__', 'PRO', ['pro']]) expect((await check(on(plan))).results[1].limit).toBe(5);
  });

  test.each([
    [{ algorithm: 'token-bucket', capacity: byPlan(2, 6) }, 6],
    [{ algorithm: 'leaky-bucket', burst: byPlan(2, 6) }, 7],
    [{ algorithm: 'leaky-bucket', burst: async () => 3 }, 4],
    [{ limit: (req) => (req.attributes.plan === 'pro' ? '4' : 1) }, 4],
  ])('%j takes the forms of a limit', async (fields, count) => {
    expect(await oneRule({ limit: 1, window: '1h', ...fields }).admitted(9, on('pro'))).toBe(count);
  });

  test.each([
    ['calendar-day', undefined, '2026-01-01T00:00Z', '2026-01-02T00:00Z'],
    ['calendar-day', 'Europe/Prague', '2026-03-28T23:00Z', '2026-03-29T22:00Z'],
    ['calendar-day', 'Europe/Prague', '2026-10-24T22:00Z', '2026-10-25T23:00Z'],
    ['calendar-day', 'Asia/Kathmandu', '2026-01-01T18:15Z', '2026-01-02T18:15Z'],
    ['calendar-day', 'Australia/Lord_Howe', '2026-04-04T13:00Z', '2026-04-05T13:30Z'],
    // Havana skips midnight in March, and has it twice in November.
    ['calendar-day', 'America/Havana', '2026-03-07T05:00Z', '2026-03-08T05:00Z'],
    ['calendar-day', 'America/Havana', '2026-11-01T04:00Z', '2026-11-02T05:00Z'],
    ['calendar-month', undefined, '2028-02-01T00:00Z', '2028-03-01T00:00Z'],
    ['calendar-month', 'America/New_York', '2026-03-01T05:00Z', '2026-04-01T04:00Z'],
    ['calendar-month', 'Pacific/Kiritimati', '2026-11-30T10:00Z', '2026-12-31T10:00Z'],
  ])('a %s in %s runs from %s to %s', async (window, timeZone, start, end) => {
    const { check, at } = oneRule({ algorithm: 'fixed-window', limit: 1, window, timeZone });
    const justBefore = (time) => new Date(Date.parse(time) - 1).toISOString();
    at(justBefore(start));
    expect(await check()).toMatchObject({ allowed: true, resetAfterMs: 1 });
    at(start);
    expect(await check()).toMatchObject({ allowed: true, resetAfterMs: Date.parse(end) - Date.parse(start) });
    at(justBefore(end));
    expect(await check()).toMatchObject({ allowed: false, retryAfterMs: 1 });
    at(end);
    expect((await check()).allowed).toBe(true);
  });
});
