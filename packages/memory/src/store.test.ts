import { createLimiter } from '@headgate/core';
import { describe, expect, test } from 'vitest';
import { memoryStore } from './index.ts';

function setUp(maxKeys, rules = {}) {
  const clock = { now: Date.UTC(2026, 0, 1) };
  const limiter = createLimiter({
    store: memoryStore({ maxKeys }),
    clock: () => clock.now,
    logger: false,
    rules: Object.entries({ hour: {}, second: { window: '1s' }, ...rules }).map(([id, fields]) => ({
      id,
      manual: true,
      key: 'attr.user',
      algorithm: 'sliding-log',
      limit: 2,
      window: '1h',
      ...fields,
    })),
  });
  const warnings = [];
  limiter.on('warning', ({ code }) => warnings.push(code));
  const ask = async (key, times = 1, id = 'hour') => {
    for (let i = 0; i < times; i++) await limiter.consume(id, key);
  };
  const flood = async (count, times, id) => {
    for (let i = 0; i < count; i++) await ask(`flood ${i}`, times, id);
  };
  const used = async (key, id = 'hour') => (await limiter.peek(id, key)).results[0].used;
  /** How many of a flood's keys still have a count. */
  const kept = async (count, id) =>
    (await Promise.all(Array.from({ length: count }, (_, i) => used(`flood ${i}`, id)))).filter(Boolean).length;
  return { limiter, clock, warnings, ask, flood, used, kept };
}

describe('when the store is full', () => {
  test('it holds maxKeys counters, the ones charged last', async () => {
    const { flood, used } = setUp(100);
    await flood(1000);
    const kept = await Promise.all(Array.from({ length: 1000 }, (_, i) => used(`flood ${i}`)));
    expect(kept).toEqual([...Array(900).fill(0), ...Array(100).fill(1)]);
  });

  test('expired counters go first', async () => {
    const { ask, flood, used, clock } = setUp(10);
    await ask('oldest');
    await flood(9, 2, 'second');
    clock.now += 1000;
    await flood(9);
    expect(await used('oldest')).toBe(1);
  });

  test('a flood frees no client that is over its limit or blocked, and locks nobody out', async () => {
    const { limiter, ask, flood, used, warnings } = setUp(50, {
      jobs: { algorithm: 'concurrency', window: undefined },
    });
    await ask('over', 2);
    await ask('busy', 2, 'jobs');
    await limiter.block('hour', 'blocked', '1m');
    await flood(5000);
    await ask('newcomer', 3);
    expect([await used('over'), await used('busy', 'jobs'), await used('newcomer')]).toEqual([2, 2, 2]);
    expect((await limiter.peek('hour', 'blocked')).outcome).toBe('blocked');
    expect(warnings).toEqual([]);
  });

  test('a client that a lower limit now refuses is spared too', async () => {
    const { limiter, flood, used } = setUp(10);
    const withLimit = (limit) => limiter.setRules([{ id: 'live', key: 'attr.user', limit, window: '1h' }]);
    withLimit(5);
    await limiter.consume('live', 'over');
    withLimit(1);
    await limiter.consume('live', 'over');
    await flood(100);
    expect(await used('over', 'live')).toBe(1);
  });

  test('if every client is refused, the rule that floods loses the one nearest expiry, with a warning', async () => {
    const { ask, used, warnings, clock } = setUp(3);
    await ask('a', 2);
    clock.now++;
    await ask('b', 2, 'second');
    await ask('c', 2);
    await ask('d', 1, 'second');
    const counts = [await used('a'), await used('b', 'second'), await used('c'), await used('d', 'second')];
    expect(counts).toEqual([2, 0, 2, 1]);
    expect(warnings).toEqual(['HEADGATE_MEMORY_FULL']);
  });

  test.each([1, 2])('a flood of keys that ask %i times costs a smaller rule nothing', async (times) => {
    const { flood, kept } = setUp(200, { login: {} });
    await flood(10, 1, 'login');
    await flood(2000, times);
    expect([await kept(10, 'login'), await kept(2000)]).toEqual([10, 190]);
  });

  test.each([1, 2])('a small rule takes its room from one whose keys asked %i times', async (times) => {
    const { flood, kept } = setUp(200, { login: {} });
    await flood(2000, times);
    await flood(15, 1, 'login');
    expect([await kept(15, 'login'), await kept(2000)]).toEqual([15, 185]);
  });

  test.each([
    [1, 1],
    [1, 2],
    [2, 1],
    [2, 2],
  ])('a flood costs a larger rule nothing, whose keys asked %i times and its own %i', async (theirs, own) => {
    const { flood, kept } = setUp(100, { api: {} });
    await flood(80, theirs);
    await flood(1000, own, 'api');
    expect([await kept(80), await kept(1000, 'api')]).toEqual([80, 20]);
  });

  test('a rule that finds the store full gets a tenth of the largest to count in', async () => {
    const { flood, kept } = setUp(110, { api: {} });
    await flood(110);
    await flood(1000, 1, 'api');
    expect([await kept(110), await kept(1000, 'api')]).toEqual([100, 10]);
  });

  test('all the windows of a rule count as that rule', async () => {
    const window = { from: 'attr.window', default: '1h' };
    const { limiter, flood, kept } = setUp(100, { api: { window } });
    await flood(40);
    for (let i = 0; i < 1000; i++) await limiter.consume('api', i, { attributes: { window: `${1 + (i % 10)}h` } });
    expect(await kept(40)).toBe(40);
  });

  test('with a thousand rules, only the flooded one loses counters', async () => {
    const ids = Array.from({ length: 1000 }, (_, i) => `rule${i}`);
    const { ask, flood, used, kept } = setUp(1500, Object.fromEntries(ids.map((id) => [id, {}])));
    await flood(2000);
    for (const id of ids) await ask('user', 1, id);
    await flood(2000);
    expect(await Promise.all(ids.map((id) => used('user', id)))).toEqual(ids.map(() => 1));
    expect(await kept(2000)).toBe(500);
  });

  test('a tenant’s rules share its quarter, and a flood under one spares the others', async () => {
    const { limiter, flood, kept } = setUp(80);
    const rules = ['api', 'login'].map((id) => ({ id, key: 'attr.user', limit: 2, window: '1h' }));
    limiter.setRules(rules, 'tenant:a');
    await flood(5, 1, 'tenant:a/login');
    await flood(200, 1, 'tenant:a/api');
    expect([await kept(5, 'tenant:a/login'), await kept(200, 'tenant:a/api')]).toEqual([5, 15]);
  });

  test('resetAll gives the room back', async () => {
    const { limiter, flood, kept } = setUp(100, { api: {} });
    await flood(100, 2);
    await limiter.resetAll();
    await flood(100, 1, 'api');
    expect([await kept(100), await kept(100, 'api')]).toEqual([0, 100]);
  });

  test('a tenant gets a quarter, and its flood evicts nobody else', async () => {
    const { limiter, ask, flood, used, kept } = setUp(40);
    for (const tenant of ['a', 'b'])
      limiter.setRules([{ id: 'r', key: 'attr.user', limit: 2, window: '1h' }], `tenant:${tenant}`);
    await ask('user');
    await ask('user', 1, 'tenant:b/r');
    await flood(200, 1, 'tenant:a/r');
    expect([await used('user'), await used('user', 'tenant:b/r'), await kept(200, 'tenant:a/r')]).toEqual([1, 1, 10]);
    await flood(40);
    expect(await used('user', 'tenant:b/r')).toBe(1);
  });
});

test.each([0, -1, 1.5, 'many', 2e9])('maxKeys %s is an error that says what would be right', (maxKeys) => {
  expect(() => memoryStore({ maxKeys })).toThrow(/maxKeys: got .*, expected a whole number from 1 to/);
});
