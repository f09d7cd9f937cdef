import { createLimiter } from '@headgate/core';
import { storeSuite } from '@headgate/core/store';
import { valkeyStore } from '@headgate/valkey';
import ioredis from 'ioredis';
import iovalkey from 'iovalkey';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { eventually, given, inTime, rig } from '../faults/rig.ts';
import { freshPrefix } from '../support/stores.ts';
import { startCluster } from './cluster-setup.ts';
import { NodeRedisCluster } from './node-redis.ts';

const window = '10000d';
const addresses = (count) => Array.from({ length: count }, (_, i) => `10.0.${i >> 8}.${i & 255}`);

describe.each([
  ['ioredis', ioredis.Cluster],
  ['iovalkey', iovalkey.Cluster],
  ['node-redis', NodeRedisCluster],
])('Cluster with %s', (_, Cluster) => {
  let cluster = {};
  beforeAll(async () => {
    cluster = await startCluster();
  });
  afterAll(() => cluster.stop());

  const source = (options, seeds = cluster.seeds) => given(new Cluster(seeds, options), onTestFinished);

  function limiterOn(rules, { prefix = freshPrefix(), clientOptions, ...options } = {}) {
    const store = valkeyStore({ ...source(clientOptions), prefix });
    const limiter = createLimiter({
      store,
      rules,
      storeTimeout: '10s',
      onStoreFailure: 'closed',
      logger: false,
      ...options,
    });
    onTestFinished(() => limiter.close());
    return limiter;
  }

  for (const { name, run } of storeSuite(() => valkeyStore({ ...source(), prefix: freshPrefix() }))) test(name, run);

  test('counters spread over all the shards, after the keyPrefix', async () => {
    const limiter = limiterOn([{ id: 'api', limit: 1, window }], {
      prefix: 'spread',
      clientOptions: { keyPrefix: 'shop:' },
    });
    const outcomes = async () =>
      new Set((await Promise.all(addresses(300).map((ip) => limiter.check({ ip })))).map((it) => it.outcome));
    expect([await outcomes(), await outcomes()]).toEqual([new Set(['passed']), new Set(['limited'])]);
    for (const { admin } of cluster.primaries)
      expect((await admin.keys('shop:spread:v1:*')).length).toBeGreaterThan(60);
  });

  test.each(['fixed-window', 'sliding-window', 'sliding-log', 'token-bucket', 'concurrency'])(
    'stacked %s rules never admit too much, and a refusal keeps nothing',
    async (algorithm) => {
      const rate = { algorithm, window: algorithm === 'concurrency' ? undefined : window };
      const rules = [
        { id: 'all', key: [], limit: 60, ...rate },
        { id: 'each', limit: 5, ...rate },
      ];
      const prefix = freshPrefix();
      const limiters = [limiterOn(rules, { prefix }), limiterOn(rules, { prefix })];
      const admitted = new Map(addresses(20).map((ip) => [ip, 0]));
      const ask = async (ip, i) => {
        const { outcome } = await limiters[i % 2].check({ ip });
        expect(outcome).not.toBe('unavailable');
        if (outcome === 'passed') admitted.set(ip, admitted.get(ip) + 1);
      };
      const total = () => [...admitted.values()].reduce((sum, it) => sum + it);
      await Promise.all(addresses(20).flatMap((ip) => Array.from({ length: 20 }, (_, i) => ask(ip, i))));
      expect(total()).toBeLessThanOrEqual(60);
      expect(Math.max(...admitted.values())).toBeLessThanOrEqual(5);
      await eventually(async () => {
        expect((await limiters[0].peek('all', [])).remaining).toBe(60 - total());
        for (const [ip, count] of admitted) expect((await limiters[0].peek('each', ip)).remaining).toBe(5 - count);
      });
      // What was given back can be used.
      await eventually(async () => {
        for (const ip of addresses(20)) await ask(ip, 0);
        expect(total()).toBe(60);
      });
    },
  );

  test('resetAll reaches every shard, and spares another limiter', async () => {
    const options = { prefix: freshPrefix(), clientOptions: { keyPrefix: 'shop:' } };
    const [ours, theirs] = ['ours', 'theirs'].map((id) => limiterOn([{ id, limit: 1, window }], options));
    const passed = async (limiter) =>
      (await Promise.all(addresses(30).map((ip) => limiter.check({ ip })))).filter((it) => it.allowed).length;
    expect([await passed(ours), await passed(theirs)]).toEqual([30, 30]);
    await ours.resetAll();
    expect([await passed(ours), await passed(theirs)]).toEqual([30, 0]);
  });

  test('in order, earlier rules keep their charge and later ones are not asked', async () => {
    const rules = [
      { id: 'first', key: [], limit: 9, window },
      { id: 'tight', limit: 1, window },
      { id: 'last', key: 'method', limit: 9, window },
    ];
    const limiter = limiterOn(rules, { combine: 'in-order' });
    for (let i = 0; i < 3; i++) await limiter.check({ ip: '10.0.0.1', method: 'GET' });
    expect([(await limiter.peek('first', [])).remaining, (await limiter.peek('last', 'GET')).remaining]).toEqual([
      6, 8,
    ]);
  });

  test('counting stays exact at each stage of a slot migration', async () => {
    const ip = '203.0.113.7';
    const rules = ['sliding-log', 'fixed-window'].map((algorithm) => ({ id: algorithm, algorithm, limit: 16, window }));
    const limiter = limiterOn(rules);
    const { slot, owner: from } = await cluster.locate(`{${ip}}`);
    const to = cluster.primaries.find((it) => it !== from);
    let sent = 0;
    const askThrice = async () => {
      const decisions = await Promise.all([1, 2, 3].map(() => limiter.check({ ip })));
      for (const { outcome } of decisions) expect(outcome).toBe(++sent <= 16 ? 'passed' : 'limited');
      for (const { id } of rules) expect((await limiter.peek(id, ip)).remaining).toBe(Math.max(0, 16 - sent));
    };
    await askThrice();
    await to.admin.cluster('SETSLOT', slot, 'IMPORTING', from.id);
    await from.admin.cluster('SETSLOT', slot, 'MIGRATING', to.id);
    await askThrice();
    const names = await from.admin.cluster('GETKEYSINSLOT', slot, 100);
    expect(names).toHaveLength(2);
    for (const name of names) {
      await from.admin.migrate('127.0.0.1', to.server.port, name, 0, 5000);
      await askThrice();
    }
    for (const { admin } of [to, from]) await admin.cluster('SETSLOT', slot, 'NODE', to.id);
    await askThrice();
    await askThrice();
    expect(await to.admin.cluster('COUNTKEYSINSLOT', slot)).toBe(2);
  });

  test('slots are taken and freed during a migration, and bundled ones before and after it', async () => {
    const ip = '203.0.113.8';
    const limiter = limiterOn([{ id: 'slots', algorithm: 'concurrency', limit: 300 }]);
    const failures = [];
    limiter.on('failure', ({ error }) => failures.push(error.message));
    const open = (length) => Promise.all(Array.from({ length }, () => limiter.check({ ip })));
    const settle = (decisions) => Promise.all(decisions.map((decision) => decision.settle()));
    const { slot, owner: from } = await cluster.locate(`{${ip}}`);
    const to = cluster.primaries.find((it) => it !== from);
    const decisions = await open(200);
    await settle(decisions.splice(150));
    await to.admin.cluster('SETSLOT', slot, 'IMPORTING', from.id);
    await from.admin.cluster('SETSLOT', slot, 'MIGRATING', to.id);
    await settle([...decisions.splice(0, 3), ...(await open(3))]);
    const names = await from.admin.cluster('GETKEYSINSLOT', slot, 1000);
    await from.admin.migrate('127.0.0.1', to.server.port, '', 0, 5000, 'KEYS', ...names);
    for (const { admin } of [to, from]) await admin.cluster('SETSLOT', slot, 'NODE', to.id);
    await settle(decisions.splice(1));
    expect([(await limiter.peek('slots', ip)).remaining, failures]).toEqual([299, []]);
  });

  test.each([
    ['killed', (server) => server.kill()],
    ['frozen', (server) => server.signal('SIGSTOP')],
  ])(
    'when a primary is %s, the other shards go on, and its replica takes over',
    { timeout: 120_000 },
    async (_, harm) => {
      const own = await startCluster();
      onTestFinished(() => own.stop());
      const app = rig(source({}, own.seeds), onTestFinished);
      const victim = '203.0.113.7';
      const { owner } = await own.locate(`{${victim}}`);
      const owners = await Promise.all(addresses(9).map((ip) => own.locate(`{${ip}}`)));
      const bystander = addresses(9)[owners.findIndex((it) => it.owner !== owner)];
      await Promise.all([app.counted(victim), app.counted(bystander)]);
      await app.ask('closed', victim);
      await owner.admin.set(`{${victim}}`, 'for WAIT');
      await owner.admin.wait(1, 10_000);

      await harm(owner.server);
      const refused = await inTime(Promise.all([1, 2, 3, 4].map(() => app.ask('closed', victim))));
      expect(refused.map(({ outcome }) => outcome)).toEqual(Array(4).fill('unavailable'));
      expect((await app.ask('closed', bystander)).outcome).toBe('passed');

      expect(await app.counted(victim)).toEqual([0, 1, 0]);
      expect((await app.ask('closed', victim)).remaining).toBe(3);
    },
  );
});
