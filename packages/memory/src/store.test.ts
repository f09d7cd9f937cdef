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
      ...{ id, manual: true, key: 'attr.user', algorithm: 'sliding-log', limit: 2, window: '1h' },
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
  return { limiter, clock, warnings, ask, flood, used };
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

  test('if every client is refused, the one nearest expiry goes, with a warning', async () => {
    const { ask, used, warnings } = setUp(3);
    await ask('a', 2);
    await ask('b', 2, 'second');
    await ask('c', 2);
    await ask('d');
    expect([await used('a'), await used('b', 'second'), await used('c'), await used('d')]).toEqual([2, 0, 2, 1]);
    expect(warnings).toEqual(['HEADGATE_MEMORY_FULL']);
  });

  test('a tenant gets a quarter, and its flood evicts nobody else', async () => {
    const { limiter, ask, flood, used } = setUp(40);
    for (const tenant of ['a', 'b'])
      limiter.setRules([{ id: 'r', key: 'attr.user', limit: 2, window: '1h' }], `tenant:${tenant}`);
    await ask('user');
    await ask('user', 1, 'tenant:b/r');
    await flood(200, 1, 'tenant:a/r');
    const kept = await Promise.all(Array.from({ length: 200 }, (_, i) => used(`flood ${i}`, 'tenant:a/r')));
    expect([await used('user'), await used('user', 'tenant:b/r'), kept.filter(Boolean).length]).toEqual([1, 1, 10]);
    await flood(40);
    expect(await used('user', 'tenant:b/r')).toBe(0);
  });
});

test.each([0, -1, 1.5, 'many', 2e9])('maxKeys %s is an error that says what would be right', (maxKeys) => {
  expect(() => memoryStore({ maxKeys })).toThrow(/maxKeys: got .*, expected a whole number from 1 to/);
});
