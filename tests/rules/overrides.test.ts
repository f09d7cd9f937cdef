import { createLimiter } from '@headgate/core';
import { openGate } from '@headgate/core/adapter';
import { memoryStore } from '@headgate/memory';
import { describe, expect, onTestFinished, test } from 'vitest';
import { EPOCH, STORES } from '../support/stores.ts';

const HOUR = 3_600_000;
const quota = (more) => ({ id: 'quota', key: 'attr.customer', limit: 2, window: '1d', ...more });
const topUp = (more) => ({ rule: 'quota', key: 'cus_42', limit: 3, ...more });
const ban = (ip, until) => ({ ip, limit: 0, until });
const exempt = (ip, until) => ({ ip, limit: 'unlimited', until });

function start(rules, options) {
  const clock = { now: EPOCH };
  const base = { store: memoryStore(), clock: () => clock.now, logger: false, storeTimeout: '20s' };
  const limiter = createLimiter({ ...base, rules, ...options });
  onTestFinished(() => limiter.close());
  const check = (customer = 'cus_42', ip = '192.0.2.1') => limiter.check({ ip, url: '/', attributes: { customer } });
  const admitted = async (customer) => {
    let count = 0;
    while (count < 10 && (await check(customer)).allowed) count++;
    return count;
  };
  return { limiter, clock, check, admitted };
}

describe.each(Object.keys(STORES))('on %s', (name) => {
  test.each(['fixed-window', 'sliding-window', 'sliding-log', 'concurrency'])(
    'a top-up of a %s keeps what was used, and is for one key',
    async (algorithm) => {
      const rule = quota({ algorithm, window: algorithm === 'concurrency' ? undefined : '1d' });
      const { limiter, admitted } = start([rule], { store: STORES[name]() });
      expect(await admitted()).toBe(2);
      limiter.setOverrides([topUp({ limit: 5 })]);
      expect([await admitted(), await admitted('cus_43')]).toEqual([3, 2]);
      limiter.setOverrides([]);
      expect(await admitted()).toBe(0);
    },
  );

  test('a top-up does not come back the next month', async () => {
    const rule = quota({ algorithm: 'fixed-window', window: 'calendar-month' });
    const { limiter, clock, admitted } = start([rule], { store: STORES[name]() });
    limiter.setOverrides([topUp({ until: '2026-02-01T00:00:00Z' })]);
    clock.now = Date.UTC(2026, 1, 1) - 1;
    expect(await admitted()).toBe(3);
    clock.now++;
    expect(await admitted()).toBe(2);
  });

  test('another window is another counter, which block and reset reach', async () => {
    const { limiter, check, admitted } = start([quota()], { store: STORES[name]() });
    await check();
    limiter.setOverrides([{ rule: 'quota', key: 'cus_42', window: '1h' }]);
    expect((await check()).headers['ratelimit-policy']).toBe('"quota";q=2;w=3600');
    await limiter.reset('quota', 'cus_42');
    expect(await admitted()).toBe(2);
    await limiter.block('quota', 'cus_42', '1m');
    expect((await check()).outcome).toBe('blocked');
  });
});

describe('for a key', () => {
  test.each([
    ['unlimited', 3, 3],
    [0, 3, 3],
    [2, 'unlimited', 10],
    [2, 0, 0],
    [{ by: 'attr.plan', values: {}, default: 1 }, 3, 3],
  ])('a limit of %j gives way to %j', async (own, limit, count) => {
    const { limiter, admitted } = start([quota({ limit: own })]);
    limiter.setOverrides([topUp({ limit })]);
    expect(await admitted()).toBe(count);
  });

  test('it holds in consume, peek, wait, usage and explain', async () => {
    const { limiter } = start([quota()]);
    limiter.setOverrides([topUp({ limit: 9, note: 'paid' })]);
    for (const method of ['consume', 'peek', 'wait', 'usage']) {
      expect((await limiter[method]('quota', 'cus_42')).limit).toBe(9);
    }
    const explain = async () => (await limiter.explain({ attributes: { customer: 'cus_42' } }))[0];
    expect(await explain()).toMatchObject({ limit: 9, override: { note: 'paid' }, reason: /override "paid"/ });
    limiter.setOverrides([topUp({ limit: 'unlimited' })]);
    expect(await explain()).toMatchObject({ applies: false, override: { limit: 'unlimited' } });
    expect((await explain()).reason).toMatch(/override/);
  });

  test('a ban says when it ends, and wait outlasts none that has no end', async () => {
    const { limiter, check } = start([quota()]);
    limiter.setOverrides([topUp({ limit: 0, until: EPOCH + HOUR }), topUp({ key: 'gone', limit: 0 })]);
    expect(await check()).toMatchObject({ outcome: 'limited', retryAfterMs: HOUR, headers: { 'retry-after': '3600' } });
    await expect(limiter.wait('quota', 'gone')).rejects.toMatchObject({ decision: { retryAfterMs: undefined } });
  });

  test('a key that is looked up is waited for, also on an unlimited plan', async () => {
    const key = async ({ attributes }) => attributes.customer || Promise.reject(new Error('no such customer'));
    const { limiter, admitted } = start([quota({ key, limit: 'unlimited' })]);
    limiter.setOverrides([topUp()]);
    expect(await admitted()).toBe(3);
    await expect(admitted('')).rejects.toThrow('no such customer');
  });

  test.each([
    ['attr.customer', (value) => value],
    [['method', 'attr.customer', 'ip'], (value) => [undefined, value, '192.0.2.1']],
    [{ first: ['attr.customer', 'ip'] }, (value) => value],
  ])('it outlasts a change of revealKey, with the key %j', async (key, keyOf) => {
    for (const value of ['cus_42', 'é, #1 (50%) 🙂', 'x'.repeat(200)]) {
      for (const revealKey of [true, false]) {
        const { limiter, check } = start([]);
        limiter.setRules([quota({ key, revealKey })]);
        limiter.setOverrides([topUp({ key: keyOf(value) })]);
        limiter.setRules([quota({ key, revealKey: !revealKey })]);
        expect([(await check(value)).limit, (await check(`${value}!`)).limit]).toEqual([3, 2]);
      }
    }
  });

  test('it has no effect on a rule that can no longer follow it', async () => {
    const { limiter, admitted } = start([]);
    limiter.setRules([quota()]);
    limiter.setOverrides([topUp()]);
    limiter.setRules([quota({ limit: 0, window: undefined })]);
    expect(await admitted()).toBe(0);
  });
});

describe('for addresses', () => {
  test('a ban holds where no rule applies, in a dry run, and asks no store', async () => {
    const fail = () => Promise.reject(new Error('down'));
    const options = { store: { take: fail, amend: fail }, dryRun: true, status: 403 };
    const { limiter, check } = start([quota({ match: { path: '/api' } })], options);
    const events = [];
    for (const name of ['refused', 'failure']) limiter.on(name, ({ ruleId, key }) => events.push([name, ruleId, key]));
    limiter.setOverrides([ban('192.0.2.0/24')]);
    const decision = await check();
    expect(decision).toMatchObject({ allowed: false, outcome: 'blocked', status: 403, retryAfterMs: undefined });
    expect(decision.headers).toEqual({ 'cache-control': 'no-store' });
    expect(events).toEqual([['refused', 'override:ip', '192.0.2.1']]);
  });

  test.each([
    ['10.1.1.1', 'blocked'],
    ['::ffff:10.1.1.1', 'blocked'],
    ['10.2.0.1', 'passed'],
    ['10.2.3.4', 'blocked'],
    ['11.0.0.1', 'limited'],
    ['200.0.0.1', 'blocked'],
    ['2001:DB8::2', 'blocked'],
    ['[2001:db8:0::1]:443', 'passed'],
    ['2001:db9::1', 'limited'],
    ['nonsense', 'limited'],
  ])('the narrowest range wins: %s is %s', async (ip, outcome) => {
    const entries = [ban('10.0.0.0/8'), exempt('10.2.0.9/16'), ban('::ffff:10.2.3.4'), ban('128.0.0.0/1')];
    entries.push(exempt('2001:db8::1'), ban('2001:db8::/32'), topUp({ limit: 0 }));
    for (const list of [entries, entries.toReversed()]) {
      const { limiter, check } = start([quota()]);
      limiter.setOverrides(list);
      expect((await check('cus_42', ip)).outcome).toBe(outcome);
    }
  });

  test('Retry-After covers the bans behind the narrowest, and what lapses uncovers the next', async () => {
    const { limiter, clock, check } = start([quota()]);
    const hours = (count) => EPOCH + count * HOUR;
    limiter.setOverrides([exempt('192.0.2.1', hours(1)), ban('192.0.2.0/24', hours(2)), ban('192.0.0.0/8', hours(4))]);
    expect(await check()).toMatchObject({ allowed: true, results: [] });
    clock.now = hours(1);
    expect((await check()).headers['retry-after']).toBe('10800');
    clock.now = hours(4);
    expect(await check()).toMatchObject({ allowed: true, remaining: 1 });
  });

  test('it is the client behind a trusted proxy that is banned or exempt, on every kind of mount', async () => {
    const { limiter } = start([{ id: 'all', limit: 0 }], { trustProxy: ['10.0.0.0/8'] });
    limiter.setOverrides([ban('203.0.113.7'), exempt('198.51.100.7')]);
    const gate = openGate(limiter, memoryStore);
    const outcomeOf = (mount, ip, client) =>
      mount.enter({ ip, headers: { 'x-forwarded-for': client } }, undefined).decision.outcome;
    for (const mount of [
      gate.mount(),
      gate.mount({ only: 'all' }),
      gate.route({ name: '/', global: true, skip: true }),
    ]) {
      expect(outcomeOf(mount, '10.0.0.1', '203.0.113.7')).toBe('blocked');
      expect(outcomeOf(mount, '203.0.113.7', '198.51.100.7')).toBe('blocked');
      expect(outcomeOf(mount, '10.0.0.1', '198.51.100.7')).toBe('passed');
    }
  });

  test.each([
    ['ip', (ip) => ip],
    [['attr.user', 'ip'], (ip) => ['jane', ip]],
    [{ first: ['attr.user', 'ip'] }, (ip) => [undefined, ip]],
  ])('consume, peek and wait follow it with the key %j', async (key, keyOf) => {
    const { limiter } = start([quota({ key })]);
    const { results } = await limiter.peek('quota', keyOf('203.0.113.7'));
    limiter.setOverrides([ban('203.0.113.7'), exempt('2001:db8::7')]);
    expect((await limiter.consume('quota', keyOf('203.0.113.7'))).outcome).toBe('blocked');
    expect((await limiter.peek('quota', { digest: results[0].key })).outcome).toBe('blocked');
    await expect(limiter.wait('quota', keyOf('203.0.113.7'))).rejects.toMatchObject({
      decision: { outcome: 'blocked' },
    });
    expect((await limiter.consume('quota', keyOf('2001:db8::7'))).results).toEqual([]);
  });

  test('an IPv6 key as results show it follows the override of a range that holds all of it', async () => {
    const { limiter } = start([quota({ key: 'ip' })]);
    const { key } = (await limiter.peek('quota', '2001:db8::7')).results[0];
    limiter.setOverrides([ban('2001:db8::/32')]);
    for (const given of [key, { digest: key }]) expect((await limiter.consume('quota', given)).outcome).toBe('blocked');
    limiter.setOverrides([exempt('2001:db8::/64')]);
    expect((await limiter.consume('quota', key)).remaining).toBe(1);
  });

  test('a narrower override at the start of such a key neither lifts nor prolongs its ban', async () => {
    const { limiter } = start([quota({ key: 'ip' })]);
    const key = '2001:db8::/56';
    for (const narrower of [exempt('2001:db8::/64'), ban('2001:db8::')]) {
      limiter.setOverrides([ban('2001:db8::/32', EPOCH + HOUR), narrower]);
      expect((await limiter.consume('quota', key)).results).toMatchObject([
        { key, outcome: 'blocked', retryAfterMs: HOUR },
      ]);
    }
  });

  test.each([
    ['ip', (ip) => ip],
    [['attr.net', 'ip'], (ip) => ['10.0.0.0/8', ip]],
    [{ first: ['attr.net', 'ip'] }, (ip) => ip],
    [{ first: ['attr.net', 'ip'] }, (ip) => [undefined, ip]],
  ])('a range is refused for the address in the key %j, where it would ban nobody', (key, keyOf) => {
    const { limiter } = start([quota({ key })]);
    const banKey = (ip) => () => limiter.setOverrides([topUp({ key: keyOf(ip), limit: 0 })]);
    for (const range of ['203.0.113.0/24', '2001:db8::/32']) expect(banKey(range)).toThrow('key: has a range');
    for (const client of ['203.0.113.7', '2001:db8::/56', 'a/b']) expect(banKey(client)).not.toThrow();
  });

  test('a value that only looks like an exempt address is counted', async () => {
    const { limiter } = start([quota()]);
    limiter.setOverrides([exempt('198.51.100.7')]);
    expect((await limiter.consume('quota', '198.51.100.7')).remaining).toBe(1);
  });

  test('explain names the override, and no rule applies', async () => {
    const { limiter } = start([quota()]);
    limiter.setOverrides([{ ...ban('192.0.2.9/24', EPOCH + 5), note: 'scraper' }, exempt('192.0.2.2')]);
    const banned = await limiter.explain({ ip: '192.0.2.1' });
    expect(banned).toMatchObject([
      { applies: true, outcome: 'blocked', retryAfterMs: 5, override: { ip: '192.0.2.0/24', limit: 0 } },
      { ruleId: 'quota', applies: false },
    ]);
    expect(banned[0].reason).toContain('"scraper" of 192.0.2.0/24');
    expect(await limiter.explain({ ip: '192.0.2.2' })).toMatchObject([
      { applies: false, override: { limit: 'unlimited' } },
      { applies: false },
    ]);
  });
});

test.each([
  [{}, ''],
  [null, ''],
  [topUp({ rule: 'quotas' }), '.rule'],
  [topUp({ key: undefined }), '.key'],
  [topUp({ key: ['a', 'b'] }), '.key'],
  [topUp({ key: { id: 1 } }), '.key'],
  [topUp({ key: `#${'a'.repeat(22)}` }), '.key'],
  [topUp({ limit: -1 }), '.limit'],
  [topUp({ limit: undefined }), '.limit'],
  [topUp({ window: 60 }), '.window'],
  [topUp({ window: 'calendar-day' }), '.window'],
  [topUp({ rule: 'deny', key: '192.0.2.1' }), '.window'],
  [topUp({ until: '2027-02-30' }), '.until'],
  [topUp({ until: '2027-02-01T00:00' }), '.until'],
  [topUp({ until: new Date(Number.NaN) }), '.until'],
  [topUp({ note: 'x'.repeat(501) }), '.note'],
  [topUp({ expires: '2027-02-01' }), '.expires'],
  [ban('203.0.113.0/33'), '.ip'],
  [ban('::ffff:192.0.2.1'), ''],
  [{ ip: '203.0.113.7', limit: 5 }, '.limit'],
  [{ ...ban('203.0.113.7'), rule: 'quota' }, '.rule'],
])('%j is refused, and the old list stays', async (entry, path) => {
  const { limiter, check } = start([quota(), { id: 'deny', limit: 0, manual: true }]);
  limiter.setOverrides([topUp({ key: 'old' })]);
  expect(() => limiter.setOverrides([ban('192.0.2.1'), entry])).toThrow(`overrides[1]${path}: `);
  expect((await check('old')).limit).toBe(3);
});
