import { createLimiter } from '@headgate/core';
import { openGate } from '@headgate/core/adapter';
import { memoryStore } from '@headgate/memory';
import { valkeyStore } from '@headgate/valkey';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { recipeIn } from '../docs/recipe.ts';
import { startValkey } from '../support/valkey-server.mjs';
import { failing, onEveryStore } from './every-store.ts';
import { configErrorOf, IP, PER_MINUTE, rig } from './rig.ts';

const BALANCE = { algorithm: 'fixed-window', window: 'never', limit: 3 };
const BOUGHT = { ...BALANCE, limit: { from: 'attr.bought', default: 0 } };
const METERED = { ...BALANCE, limit: 1000, cost: 'reported', reserve: 400 };
const NO_TIMES = { resetAfterMs: undefined, retryAfterMs: undefined };
const having = (bought) => ({ attributes: { bought } });

onEveryStore(({ oneRule, emptyStore }) => {
  test('what is spent stays spent, wherever the clock goes', async () => {
    const { at, admitted } = oneRule(BALANCE);
    expect(await admitted(2)).toBe(2);
    at('2030-01-01');
    expect(await admitted(2)).toBe(1);
    for (const time of ['9999-12-31', '1970-01-01', '2026-01-01']) {
      at(time);
      expect(await admitted(1), time).toBe(0);
    }
  });

  test('nothing tells of a reset or a retry', async () => {
    const headers = ['draft-11', 'draft-6', 'x-ratelimit'];
    const { check, limiter, lines } = oneRule({ ...BALANCE, limit: 1 }, { headers });
    const quota = {
      'ratelimit-policy': '"r";q=1',
      ratelimit: '"r";r=0',
      'ratelimit-limit': '1',
      'ratelimit-remaining': '0',
      'x-ratelimit-limit': '1',
      'x-ratelimit-remaining': '0',
    };
    const [passed, refused, oversized] = [await check(), await check(), await limiter.consume('r', IP, { cost: 2 })];
    expect(passed.headers).toEqual(quota);
    for (const it of [refused, oversized]) expect(it.headers).toEqual({ ...quota, 'cache-control': 'no-store' });
    for (const it of [passed, refused, oversized, await limiter.peek('r', IP)]) {
      expect(it).toMatchObject({ ...NO_TIMES, results: [NO_TIMES] });
    }
    expect(await limiter.usage('r', IP)).toEqual({ used: 1, limit: 1, remaining: 0 });
    const reason = 'it would refuse however long the client waits';
    expect(await limiter.explain({ ip: IP })).toMatchObject([{ ...NO_TIMES, reason }]);
    expect(lines.join()).not.toMatch(/\d{12}/);
  });

  test('it decides beside a rule that would let the client retry', async () => {
    const rules = [
      { id: 'rate', limit: 3, ...PER_MINUTE },
      { id: 'credit', ...BALANCE },
    ];
    const { check, admitted } = rig({ rules }, emptyStore);
    await admitted(3);
    const refusal = await check();
    expect(refusal).toMatchObject({ ruleId: 'credit', ...NO_TIMES });
    expect(refusal.headers['retry-after']).toBeUndefined();
  });

  test('a block has a wait only while there is credit behind it', async () => {
    const { at, check, limiter } = oneRule(BALANCE);
    await limiter.block('r', IP, '1h');
    expect(await check()).toMatchObject({ outcome: 'blocked', retryAfterMs: 3_600_000, resetAfterMs: undefined });
    await limiter.adjust('r', IP, 3);
    expect(await check()).toMatchObject({ outcome: 'blocked', ...NO_TIMES });
    at(3_600_000);
    expect(await check()).toMatchObject({ outcome: 'limited', ...NO_TIMES });
  });

  test('refusals add up towards a block for as long as it would last', async () => {
    const { at, check, admitted } = oneRule({ ...BALANCE, blockFor: '1h', blockAfter: 2 });
    await admitted(4);
    at(3_600_000);
    for (const outcome of ['limited', 'limited', 'blocked']) expect((await check()).outcome).toBe(outcome);
  });

  test('neither wait nor a queue waits for a spent balance', async () => {
    const { admitted, limiter } = oneRule({ ...BALANCE, queue: { timeout: '1h' } });
    await admitted(2);
    const waits = await Promise.allSettled([1, 2, 3].map(() => limiter.wait('r', IP)));
    expect(waits.map(({ reason }) => reason?.code)).toEqual([undefined, 'HEADGATE_NEVER_FITS', 'HEADGATE_NEVER_FITS']);
    await expect(limiter.wait({ ip: IP })).rejects.toMatchObject({ code: 'HEADGATE_NEVER_FITS', decision: NO_TIMES });
    const { decision } = await openGate(limiter).mount().enter({ ip: IP });
    expect(decision).toMatchObject({ outcome: 'limited', ...NO_TIMES });
    expect(await limiter.explain({ ip: IP })).toMatchObject([{ outcome: 'limited' }]);
  });

  test('a caller waits for reserved units, and hears if they are spent', async () => {
    const { check, limiter } = oneRule(METERED);
    const [first, second] = [await check(), await check()];
    expect(await check()).toMatchObject({ outcome: 'limited', retryAfterMs: 1000, resetAfterMs: undefined });
    const [next, last] = [limiter.wait('r', IP), limiter.wait('r', IP).catch((error) => error.code)];
    for (const [decision, cost] of [
      [first, 100],
      [second, 400],
      [next, 300],
    ]) {
      await (await decision).setCost(cost);
      await (await decision).settle();
    }
    expect(await last).toBe('HEADGATE_NEVER_FITS');
    expect((await limiter.usage('r', IP)).used).toBe(800);
  });

  test.each([false, true])('a top-up admits at once after a flood of refusals, with prefetch: %s', async (prefetch) => {
    const { admitted, limiter } = oneRule({ ...BOUGHT, prefetch });
    expect(await admitted(320, having(300))).toBe(300);
    expect(await admitted(320, having(600))).toBe(300);
    limiter.setOverrides([{ rule: 'r', key: IP, limit: 605 }]);
    expect(await admitted(10, having(600))).toBe(5);
    await limiter.adjust('r', IP, -2);
    expect(await admitted(10, having(600))).toBe(2);
  });

  test('amounts of 10^15 are exact', async () => {
    const { check, limiter } = oneRule({ ...METERED, ...BOUGHT, reserve: 1e15 - 1 }, { headers: ['x-ratelimit'] });
    const decision = await check(having('1000000000000000'));
    expect(decision.headers).toEqual({ 'x-ratelimit-limit': '1000000000000000', 'x-ratelimit-remaining': '1' });
    await decision.setCost(1e15 - 7);
    await decision.settle();
    expect(await limiter.adjust('r', IP, 4, having(10n ** 15n))).toMatchObject({ used: 1e15 - 3, remaining: 3 });
  });

  test('a cost above the reserve is a debt that a top-up pays first', async () => {
    const { at, check, limiter } = oneRule({ ...METERED, ...BOUGHT });
    const decision = await check(having(1000));
    at('2027-01-01');
    await decision.setCost(1500);
    await decision.settle();
    expect((await limiter.usage('r', IP, having(2000))).remaining).toBe(500);
  });

  test.each([
    ['the rule', BALANCE, {}],
    ["the rule, against the limiter's policy", BALANCE, { onStoreFailure: 'fallback' }],
    ['an attribute', { ...BALANCE, window: { from: 'attr.window', default: '1m' }, onStoreFailure: 'fallback' }, {}],
    ['an override', { ...BALANCE, window: '1m' }, {}, [{ rule: 'r', key: IP, window: 'never' }]],
  ])('an outage hands out no balance that is named by %s', async (_, rule, options, overrides = []) => {
    const store = failing(emptyStore());
    const { check, limiter, events } = oneRule(rule, { store, ...options });
    const request = { ip: IP, attributes: { window: 'never' } };
    limiter.setOverrides(overrides);
    store.isDown = true;
    expect(await check(request)).toMatchObject({ outcome: 'unavailable', status: 503 });
    expect(events.failure).toMatchObject([{ policy: 'closed' }]);
    expect(await limiter.explain(request)).toMatchObject([{ outcome: 'unavailable' }]);
    await expect(limiter.wait(request)).rejects.toMatchObject({ code: 'HEADGATE_UNAVAILABLE' });
  });

  test(`'open' skips it in an outage`, async () => {
    const store = failing(emptyStore());
    store.isDown = true;
    expect(await oneRule({ ...BALANCE, onStoreFailure: 'open' }, { store }).admitted(5)).toBe(5);
  });

  test("the manual's move from a long window carries every charge over", async () => {
    const store = emptyStore();
    const rule = { id: 'credit', key: 'attr.customer', ...BALANCE, limit: 100 };
    const [before, after] = ['3650d', 'never'].map(
      (window) => rig({ store, clock: undefined, rules: [{ ...rule, window }] }).limiter,
    );
    const { carryOver, close } = (await recipeIn('docs/customers.md', 'carrierFor')).carrierFor(store);
    onTestFinished(close);
    await before.consume('credit', 'ada', { cost: 60 });
    const carried = await carryOver('ada');
    await before.consume('credit', 'ada', { cost: 7 });
    await after.consume('credit', 'ada', { cost: 20 });
    await carryOver('ada', carried);
    expect((await after.usage('credit', 'ada')).remaining).toBe(13);
  });

  test('a share is announced once, and again after a top-up', async () => {
    const { at, admitted, limiter } = oneRule({ ...BOUGHT, notifyAt: [0.5] });
    const counts = [];
    limiter.on('threshold', ({ used }) => counts.push(used));
    await admitted(3, having(4));
    at('2100-01-01');
    await admitted(3, having(4));
    await admitted(9, having(12));
    expect(counts).toEqual([2, 6]);
  });
});

describe('in memory', () => {
  const rules = [
    { id: 'credit', ...BALANCE, key: 'attr.user' },
    { id: 'rate', limit: 1, ...PER_MINUTE, key: 'attr.user' },
  ];

  test('a flood evicts no balance, and balances leave other rules their room', async () => {
    const { limiter, events } = rig({ rules, store: memoryStore({ maxKeys: 100 }) });
    const outcomes = async (id, from, count) => {
      const seen = [];
      for (let i = from; i < from + count; i++) seen.push((await limiter.consume(id, `user-${i}`)).outcome);
      return new Set(seen);
    };
    expect(await outcomes('credit', 0, 100)).toEqual(new Set(['passed']));
    expect(await outcomes('credit', 100, 300)).toEqual(new Set(['unavailable']));
    expect(events.failure[0].error.message).toContain('raise maxKeys');
    await expect(limiter.adjust('credit', 'late', 1)).rejects.toThrow('raise maxKeys');
    expect(await outcomes('rate', 0, 1000)).toEqual(new Set(['passed']));
    expect(await outcomes('rate', 999, 1)).toEqual(new Set(['limited']));
    for (let i = 0; i < 100; i++) expect((await limiter.consume('credit', `user-${i}`)).remaining).toBe(1);
    await limiter.reset('credit', 'user-0');
    expect(await outcomes('credit', 100, 1)).toEqual(new Set(['passed']));
    await limiter.resetAll();
    expect((await limiter.usage('credit', 'user-1')).used).toBe(0);
  });

  test('a request that needs two places when one is left charges nothing, and an ended block frees its place', async () => {
    const both = [rules[0], { ...rules[0], id: 'other' }];
    const { at, check, limiter } = rig({ rules: both, store: memoryStore({ maxKeys: 4 }) });
    await check({ attributes: { user: 'ada' } });
    await limiter.block('credit', 'eve', '1m');
    expect((await check({ attributes: { user: 'bob' } })).outcome).toBe('unavailable');
    at(60_000);
    expect((await check({ attributes: { user: 'bob' } })).remaining).toBe(2);
    expect((await check({ attributes: { user: 'ada' } })).remaining).toBe(1);
  });
});

test('in Valkey a balance has no TTL, so a full server with a volatile policy keeps it', async () => {
  const server = await startValkey();
  const client = new Redis(server.url);
  onTestFinished(() => server.stop());
  onTestFinished(() => client.disconnect());
  const { check, limiter } = rig({ id: 'r', ...METERED, clock: undefined, store: valkeyStore({ url: server.url }) });
  const ttl = () => client.pttl(`rl:v1:r:fw-never:{${IP}}`);
  await limiter.block('r', IP, '1h');
  expect(await ttl()).toBeGreaterThan(0);
  await limiter.adjust('r', IP, 5);
  expect(await ttl()).toBe(-1);
  await limiter.unblock('r', IP);
  await (await check()).settle();
  expect(await ttl()).toBe(-1);

  const used = Number(/used_memory:(\d+)/.exec(await client.info('memory'))[1]);
  await client.config('SET', 'maxmemory-policy', 'volatile-random', 'maxmemory', used + 1_000_000);
  for (let i = 0; i < 300; i++) await client.set(`filler:${i}`, 'x'.repeat(20_000), 'EX', 3600);
  expect(await client.info('stats')).toMatch(/evicted_keys:[1-9]/);
  expect((await limiter.usage('r', IP)).used).toBe(405);
});

describe('configuration', () => {
  test.each([
    [{ algorithm: undefined }, `'never' needs algorithm: 'fixed-window'`],
    [{ algorithm: 'token-bucket' }, `'never' needs algorithm: 'fixed-window'`],
    [{ anchor: 'first-request' }, 'needs a window that is a duration'],
    [{ anchor: 'attr.since' }, `anchor: needs window: 'calendar-day'`],
    [{ timeZone: 'UTC' }, `timeZone: needs window: 'calendar-day'`],
    [{ onStoreFailure: 'fallback' }, 'would give each key its whole balance again'],
    [{ blockFor: 'never' }, 'blockFor: got "never"'],
  ])('%j is refused', (change, message) => {
    const rules = [{ id: 'r', ...BALANCE, ...change }];
    expect(configErrorOf(() => createLimiter({ rules })).message).toContain(message);
  });

  test('a tenant cannot keep counters for good', () => {
    const { limiter } = rig({ rules: [] });
    const error = configErrorOf(() => limiter.setRules([{ id: 'r', ...BALANCE }], 'tenant:acme'));
    expect(error.message).toContain(`a tenant's rules cannot have 'never'`);
  });
});
