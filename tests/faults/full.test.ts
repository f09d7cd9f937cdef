import { createLimiter } from '@headgate/core';
import { valkeyStore } from '@headgate/valkey';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { startBridge } from '../clients/bridge.ts';
import { overHttp } from '../clients/over-http.mjs';
import { startLoneShard } from '../support/lone-shard.ts';
import { EPOCH, freshPrefix } from '../support/stores.ts';
import { startValkey } from '../support/valkey-server.mjs';
import { command, SOURCES } from './rig.ts';

const [single, sharded] = await Promise.all([startValkey(), startLoneShard()]);
afterAll(() => Promise.all([single.stop(), sharded.stop()]));

async function throughBridge(url) {
  const bridge = await startBridge(url);
  onTestFinished(() => bridge.stop());
  return { send: overHttp(bridge.url) };
}

const QUOTA = { key: 'attr.user', limit: 2, window: '1h' };

describe.each([
  ['ioredis', single, SOURCES.ioredis],
  ['node-redis', single, SOURCES['node-redis']],
  ['send', single, throughBridge],
  ['a Cluster', sharded, SOURCES.url],
  ['send to a Cluster', sharded, throughBridge],
])('a full server, by %s', (_, { url }, sourceOf) => {
  const free = () => command(url, 'CONFIG', 'SET', 'maxmemory', '0');
  async function fill() {
    onTestFinished(free);
    await command(url, 'CONFIG', 'SET', 'maxmemory', '1');
  }

  /** Each call of the result starts another process. */
  function fleet(rules, options = {}) {
    const prefix = freshPrefix();
    const start = async () => {
      const store = valkeyStore({ ...(await sourceOf(url, onTestFinished)), prefix });
      const limiter = createLimiter({
        store,
        rules,
        clock: () => EPOCH,
        storeTimeout: '10s',
        logger: false,
        ...options,
      });
      onTestFinished(() => limiter.close());
      const failures = [];
      limiter.on('failure', ({ error }) => failures.push(error.message));
      const check = (user, ip = '192.0.2.1') => limiter.check({ ip, attributes: { user } });
      const outcomes = (...users) => Promise.all(users.map(async (user) => (await check(user)).outcome));
      return { limiter, failures, check, outcomes };
    };
    return Object.assign(start, { keys: async () => (await command(url, 'KEYS', `${prefix}:*`)).sort() });
  }

  test.each([
    {},
    { algorithm: 'sliding-log' },
    { algorithm: 'token-bucket' },
    { algorithm: 'fixed-window', blockFor: '1h' },
    { countRefused: true },
  ])('refuses spent quotas and blocks among calls that fail, and writes nothing (%j)', async (fields) => {
    const start = fleet([{ id: 'r', ...QUOTA, onStoreFailure: 'open', ...fields }]);
    const first = await start();
    await first.outcomes('spent', 'spent', 'begun');
    await first.limiter.block('r', 'banned', '1h');
    const keys = await start.keys();
    await fill();
    await command(url, 'SCRIPT', 'FLUSH');

    for (const { limiter, failures, outcomes } of [first, await start()]) {
      for (let round = 0; round < 3; round++) {
        const mixed = await outcomes('a', 'spent', 'b', 'banned', 'begun');
        expect(mixed).toEqual(['passed', 'limited', 'passed', 'blocked', 'passed']);
      }
      expect((await limiter.peek('r', 'begun')).remaining).toBe(1);
      expect(failures).toEqual(Array(9).fill(expect.stringContaining('OOM')));
    }
    expect(await start.keys()).toEqual(keys);
  });

  test.each(['all-or-nothing', 'in-order'])(
    'refuses by a spent rule, though another would add a key (%s)',
    async (combine) => {
      const rules = [
        { id: 'address', limit: 100, window: '1h' },
        { id: 'r', ...QUOTA },
      ];
      const start = fleet(rules, { combine });
      const { check, outcomes, failures } = await start();
      await outcomes('spent', 'spent');
      await fill();
      expect([(await check('spent', '192.0.2.2')).outcome, failures]).toEqual(['limited', []]);
    },
  );

  test('counts and blocks again with the first request after memory is freed', async () => {
    const start = fleet([{ id: 'r', ...QUOTA, blockFor: '1h', onStoreFailure: 'closed' }]);
    const { limiter, outcomes } = await start();
    await outcomes('spent', 'spent');
    for (const user of ['spent', 'new']) {
      await fill();
      expect([await outcomes('new'), await outcomes('new')]).toEqual([['unavailable'], ['unavailable']]);
      await free();
      await outcomes(user);
    }
    expect(await limiter.peek('r', 'spent')).toMatchObject({ outcome: 'blocked' });
    expect(await limiter.peek('r', 'new')).toMatchObject({ remaining: 1 });
  });

  test('frees slots, settles, unblocks and resets, and makes no block', async () => {
    const start = fleet([
      { id: 'slot', key: 'attr.user', algorithm: 'concurrency', limit: 1 },
      { id: 'bill', ...QUOTA, limit: 100, cost: { responseHeader: 'x-cost' } },
      { id: 'r', ...QUOTA },
    ]);
    const { limiter, check, failures } = await start();
    const decision = await check('ada');
    await limiter.block('r', 'banned', '1h');
    await fill();
    await decision.settle({ status: 200, headers: { 'x-cost': '7' } });
    expect([await limiter.unblock('r', 'banned'), await limiter.reset('r', 'ada'), failures]).toEqual([true, true, []]);
    await expect(limiter.block('r', 'eve', '1h')).rejects.toThrow('OOM');

    const other = (await start()).limiter;
    const left = async (id, user) => (await other.peek(id, user)).remaining;
    expect([await left('slot', 'ada'), await left('bill', 'ada'), await left('r', 'ada')]).toEqual([1, 93, 2]);
    expect([await left('r', 'banned'), await left('r', 'eve')]).toEqual([2, 2]);
  });

  test('leaves a rule that reserves nothing to the fallback, which can count it', async () => {
    const start = fleet([{ id: 'r', ...QUOTA, cost: { responseHeader: 'x-cost' }, reserve: 0 }]);
    const { check } = await start();
    await fill();
    await (await check('ada')).settle({ status: 200, headers: { 'x-cost': '3' } });
    expect([(await check('ada')).outcome, await start.keys()]).toEqual(['limited', []]);
  });
});

test('a full server is not ready, and as a replica it decides nothing', async () => {
  const server = await startValkey(['maxmemory 1']);
  onTestFinished(() => server.stop());
  const rule = { id: 'r', ...QUOTA, onStoreFailure: 'closed' };
  const store = valkeyStore({ url: server.url });
  const limiter = createLimiter({ store, rules: [rule], storeTimeout: '10s', logger: false });
  onTestFinished(() => limiter.close());
  expect([await limiter.ready(), (await limiter.peek('r', 'ada')).outcome]).toEqual([false, 'passed']);
  const primary = await startValkey(['requirepass unknown']);
  onTestFinished(() => primary.stop());
  await command(server.url, 'REPLICAOF', '127.0.0.1', primary.port);
  expect((await limiter.peek('r', 'ada')).outcome).toBe('unavailable');
});
