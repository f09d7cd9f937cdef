import { admit, openGate } from '@headgate/core/adapter';
import { rateLimit } from '@headgate/fetch';
import { expect, onTestFinished, test, vi } from 'vitest';
import { passagesOf } from '../adapters/contract/app.js';
import { fail, IP, onEachStore, PER_MINUTE, rig } from './rig.ts';

const SLOTS = { id: 'slots', algorithm: 'concurrency', limit: 5 };
const BUDGET = { id: 'budget', ...PER_MINUTE, limit: 100, cost: 'reported', reserve: 10 };
const PACED = { id: 'paced', algorithm: 'leaky-bucket', limit: 1, window: '1s', burst: 5 };

const enter = (limiter) => openGate(limiter).mount().enter({ ip: IP }, undefined);
const usedIn = (limiter) => Promise.all(['slots', 'budget'].map(async (id) => (await limiter.usage(id, IP)).used));

onEachStore(({ rig }) => {
  // The reports come 100 ms apart. Another request is open all along, and must keep its slot and its reservation.
  test.each([
    ['answered', 'answered', 100, 0, 10],
    ['answered answered left threw', 'answered', 100, 0, 10],
    ['threw', 'threw', 100, 0, 0],
    ['threw answered threw', 'threw', 100, 0, 0],
    ['left', 'left', 100, 1, 10],
    ['left left', 'left', 100, 1, 10],
    ['left answered', 'left', 100, 0, 10],
    ['left threw', 'left', 100, 0, 10],
    ['left handOver', 'left', 100, 0, 10],
    ['handOver left', 'left', 200, 0, 10],
    ['never-ran never-ran answered', 'never-ran', 0, 0, 0],
    ['left never-ran', 'never-ran', 0, 0, 0],
  ])(
    'after "%s" a lease has ended as %s in %i ms, holds %i slots and costs %i',
    async (reports, how, tookMs, slots, cost) => {
      const { limiter, at } = rig({ rules: [SLOTS, BUDGET] });
      await enter(limiter);
      const { lease } = await enter(limiter);
      expect(lease.ended).toBeUndefined();
      for (const [i, report] of reports.split(' ').entries()) {
        at(100 * (i + 1));
        await (report === 'handOver' ? lease.handOver() : lease.end(report));
      }
      expect([lease.ended, await usedIn(limiter)]).toEqual([{ how, tookMs }, [1 + slots, 10 + cost]]);
    },
  );

  test.each(['answered', 'threw', 'left'])('a reported cost is billed once, before or after "%s"', async (how) => {
    const { limiter } = rig({ rules: [SLOTS, BUDGET] });
    const [early, late] = [await enter(limiter), await enter(limiter)];
    await early.decision.setCost(3);
    for (const { lease } of [early, late, early, late]) await lease.end(how);
    await late.decision.setCost(40);
    for (const { decision } of [early, late]) await decision.settle({ status: 200 });
    expect(await usedIn(limiter)).toEqual([0, 43]);
  });

  test('a lease that is left to lapse counts its reservation, so that a refusal starts a block', async () => {
    const { limiter } = rig({ id: 'r', ...PER_MINUTE, limit: 1, countWhen: { status: 401 }, blockFor: '1h' });
    await (await enter(limiter)).lease.letLapse();
    expect((await enter(limiter)).decision.retryAfterMs).toBe(3_600_000);
  });

  test.each([
    ['settles', ({ decision }) => decision.settle({ status: 500 })],
    ['is refused with 444', (passage) => admit({ setHeader() {}, removeHeader() {}, destroy() {} }, passage)],
  ])("a later call that %s ends the request's charges, and not the earlier call's", async (how, end) => {
    const { limiter } = rig({ rules: [SLOTS, { ...BUDGET, cost: 1, countWhen: { status: '2xx' } }] });
    const gate = openGate(limiter);
    const rule = { ...SLOTS, id: 'calls', limit: how === 'settles' ? 2 : 1, status: 444 };
    const mount = gate.route({ name: 'field', global: true, repeats: true, own: [gate.routeRule(rule, 'field', 0)] });
    const first = await mount.enter({ ip: IP }, undefined);
    await end(await mount.enter({ ip: IP }, first.decision));
    await vi.waitFor(async () => expect(await usedIn(limiter)).toEqual([0, 0]));
    expect((await limiter.usage('calls', IP)).used).toBe(1);
    await first.decision.settle({ status: 200 });
    expect([await usedIn(limiter), (await limiter.usage('calls', IP)).used]).toEqual([[0, 0], 0]);
  });

  test('only the first response counts, and none after the end', async () => {
    const { limiter } = rig({ id: 'r', ...PER_MINUTE, limit: 100, cost: { responseHeader: 'x-cost' } });
    const costing = (cost) => ({ status: 200, headers: { 'x-cost': String(cost) } });
    const { lease } = await enter(limiter);
    expect(lease.costHeaders).toEqual(['x-cost']);
    for (const cost of [7, 20]) await lease.respond(costing(cost));
    await lease.end('answered');
    await lease.respond(costing(30));
    expect((await limiter.usage('r', IP)).used).toBe(7);
  });
});

test('a request that owes nothing has no lease, and nor has one that is refused', async () => {
  expect((await enter(rig({ id: 'r', ...PER_MINUTE, limit: 1 }).limiter)).lease).toBeUndefined();
  const { limiter } = rig({ ...SLOTS, limit: 1 });
  await enter(limiter);
  expect(await enter(limiter)).toMatchObject({ decision: { allowed: false }, lease: undefined });
});

test.each([
  ['has no limit', { limit: { by: 'attr.app', values: { shop: 'unlimited' }, default: 5 } }],
  ['is not counted', { limit: 5, match: { path: '/' }, countMatch: { method: 'POST' } }],
])("the cost header of an app's rule is removed where the request %s", async (_, rule) => {
  const { limiter } = rig({ rules: [], attributes: { app: () => 'shop' } });
  limiter.setRules([{ id: 'r', ...PER_MINUTE, cost: { responseHeader: 'x-cost' }, ...rule }], 'app:shop');
  const handler = rateLimit(limiter)(() => new Response('', { headers: { 'x-cost': '7' } }));
  expect((await handler(new Request('http://localhost/'))).headers.get('x-cost')).toBeNull();
});

test('a fetch handler that throws ends its lease as threw, and is not billed', async () => {
  const { limiter, at } = rig({ rules: [SLOTS, BUDGET] });
  const passages = passagesOf(limiter);
  const handler = rateLimit(limiter, { peer: () => IP })(() => {
    at(250);
    fail();
  });
  await expect(handler(new Request('http://example.test/'))).rejects.toThrow('database down');
  expect([passages[0].lease.ended, await usedIn(limiter)]).toEqual([{ how: 'threw', tookMs: 250 }, [0, 0]]);
});

test('a delay is no part of the time that a request takes, and leaves no timer or listener', async () => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const { limiter } = rig({ rules: [PACED, BUDGET], clock: () => Date.now() });
  const [, staying, leaving] = [await enter(limiter), await enter(limiter), await enter(limiter)];
  const listeners = new Set();
  const watch = (onLeft) => listeners.add(onLeft) && (() => listeners.delete(onLeft));
  const stayed = [staying.waitOut(watch), leaving.waitOut(watch)];
  await vi.advanceTimersByTimeAsync(1250);
  await staying.lease.end('answered');
  for (const onLeft of listeners) onLeft();
  expect(await Promise.all(stayed)).toEqual([true, false]);
  expect([staying.lease.ended, leaving.lease.ended]).toEqual([
    { how: 'answered', tookMs: 250 },
    { how: 'never-ran', tookMs: 0 },
  ]);
  expect([listeners.size, vi.getTimerCount()]).toEqual([0, 0]);
});
