import { createLimiter } from '@headgate/core';
import { openGate } from '@headgate/core/adapter';
import { expect, test } from 'vitest';
import { failing, onEveryStore } from './every-store.ts';
import { configErrorOf, IP, PER_MINUTE, rig } from './rig.ts';

const RULE = { limit: 1, ...PER_MINUTE, blockFor: '1h', blockAfter: 3 };
const HOUR = 3_600_000;
const AT_THE_THIRD = ['passed', 'limited', 'limited', 'limited', 'blocked'];

async function outcomes(check, count) {
  const seen = [];
  for (let i = 0; i < count; i++) seen.push((await check()).results[0].outcome);
  return seen;
}

/** As an adapter asks, which lets a request wait. */
function throughMount(limiter) {
  const mount = openGate(limiter).mount();
  return async () => (await mount.enter({ ip: IP })).decision;
}

onEveryStore(({ oneRule, emptyStore }) => {
  test.each([
    {},
    { anchor: 'first-request' },
    { window: 'calendar-day' },
    { window: 'calendar-day', anchor: 'attr.since' },
    { algorithm: undefined },
    { algorithm: 'sliding-window' },
    { algorithm: 'sliding-log' },
    { algorithm: 'token-bucket' },
    { algorithm: 'leaky-bucket', burst: 0 },
    { algorithm: 'concurrency', window: undefined },
    { countRefused: true },
    { prefetch: true },
    { dryRun: true },
    { blockFor: ['1h', '1d'] },
  ])('the third refusal starts the block: %j', async (change) => {
    const { check } = oneRule({ ...RULE, ...change });
    expect(await outcomes(() => check({ attributes: { since: '2025-03-10T12:00Z' } }), 5)).toEqual(AT_THE_THIRD);
  });

  test('only that refusal is told to wait for the block', async () => {
    const { check, admitted } = oneRule(RULE);
    await admitted(1);
    for (const ms of [60_000, 60_000, HOUR, HOUR]) expect((await check()).retryAfterMs).toBe(ms);
  });

  test.each([{}, { anchor: 'first-request' }, { algorithm: 'sliding-log' }, { algorithm: 'token-bucket' }])(
    'refusals of an earlier window are forgotten: %j',
    async (change) => {
      const { at, check, admitted } = oneRule({ ...RULE, ...change });
      await admitted(3);
      at(60_000);
      expect(await outcomes(check, 5)).toEqual(AT_THE_THIRD);
    },
  );

  test('an anchor that two systems have noted a little apart is one window', async () => {
    const { check } = oneRule({ ...RULE, window: 'calendar-month', anchor: 'attr.since' });
    let since = Date.UTC(2025, 2, 10);
    expect(await outcomes(() => check({ attributes: { since: since++ } }), 5)).toEqual(AT_THE_THIRD);
  });

  test('each block takes as many refusals, and only blocks are offences', async () => {
    const { at, check, admitted, limiter } = oneRule({ ...RULE, window: '1d', blockFor: ['1m', '10m'] });
    await admitted(9);
    at(60_000);
    expect(await outcomes(check, 4)).toEqual(AT_THE_THIRD.slice(1));
    const { blockedUntil, resetsAt } = await limiter.usage('r', IP);
    expect(resetsAt - blockedUntil).toBe(24 * HOUR - 11 * 60_000);
  });

  test('a reset and resetWhen forget the refusals', async () => {
    const { check, admitted, limiter } = oneRule({ ...RULE, algorithm: 'sliding-log', resetWhen: { status: 204 } });
    await admitted(3);
    await limiter.reset('r', IP);
    const open = await check();
    expect(await outcomes(check, 2)).toEqual(['limited', 'limited']);
    await open.settle({ status: 204 });
    expect(await outcomes(check, 5)).toEqual(AT_THE_THIRD);
  });

  test('looking is no refusal', async () => {
    const { check, admitted, limiter } = oneRule(RULE);
    await admitted(1);
    for (let i = 0; i < 4; i++)
      await Promise.all([limiter.peek('r', IP), limiter.usage('r', IP), limiter.explain({ ip: IP })]);
    expect(await outcomes(check, 4)).toEqual(AT_THE_THIRD.slice(1));
  });

  test("a waiter's asks are no refusals", async () => {
    const store = failing(emptyStore());
    const rule = { ...RULE, algorithm: 'sliding-log', window: '20ms', blockAfter: 2, queue: { timeout: '1m' } };
    const { at, check, limiter } = oneRule(rule, { store });
    await check();
    await limiter.wait('r', '203.0.113.8');
    const waiting = Promise.all([throughMount(limiter)(), limiter.wait('r', '203.0.113.8')]);
    await expect.poll(() => store.takes, { timeout: 20_000 }).toBeGreaterThan(10);
    at(20);
    expect((await waiting).map(({ allowed }) => allowed)).toEqual([true, true]);
  });

  test('a request that its queue turns away is one refusal', async () => {
    const { limiter } = oneRule({ ...RULE, queue: { timeout: '1s' } });
    expect(await outcomes(throughMount(limiter), 5)).toEqual(AT_THE_THIRD);
  });

  test('no refusal of a flood is lost, in turn or at once, in any process', async () => {
    const store = emptyStore();
    const both = [0, 1].map(() => rig({ store, rules: [{ id: 'r', ...RULE, blockAfter: 40 }] }));
    await both[0].admitted(11);
    const decisions = await Promise.all(Array.from({ length: 100 }, (_, i) => both[i % 2].check()));
    expect(decisions.filter(({ outcome }) => outcome === 'limited')).toHaveLength(30);
  });

  test('refusals count while another rule refuses too, and not for that one alone', async () => {
    const rules = [
      { id: 'r', ...RULE, limit: 2 },
      { id: 'posts', limit: 1, ...PER_MINUTE, match: { method: 'POST' } },
    ];
    const { check, admitted } = rig({ rules }, emptyStore);
    const post = () => check({ method: 'POST' });
    await admitted(9, { method: 'POST' });
    expect(await admitted(1)).toBe(1);
    expect(await outcomes(post, 4)).toEqual(AT_THE_THIRD.slice(1));
  });

  test('the fallback counts refusals, and its block reaches the store', async () => {
    const store = failing(emptyStore());
    const { check } = oneRule(RULE, { store });
    store.isDown = true;
    expect(await outcomes(check, 5)).toEqual(AT_THE_THIRD);
    store.isDown = false;
    const other = oneRule(RULE, { store });
    await expect.poll(async () => (await other.limiter.peek('r', IP)).outcome, { timeout: 20_000 }).toBe('blocked');
  });
});

test.each([
  [{ blockFor: undefined }, 'blockAfter: needs blockFor'],
  [{ blockAfter: 0 }, 'blockAfter: got 0'],
  [{ blockAfter: 1.5 }, 'blockAfter: got 1.5'],
  [{ blockAfter: '10m' }, 'blockAfter: got '],
])('%j is refused', (change, message) => {
  expect(configErrorOf(() => createLimiter({ ...RULE, ...change })).message).toContain(message);
});
