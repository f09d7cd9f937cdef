import { spawnSync } from 'node:child_process';
import { inspect } from 'node:util';
import { ConfigError, createLimiter } from '@headgate/core';
import { valkeyStore } from '@headgate/valkey';
import { Redis } from 'ioredis';
import { afterAll, afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startValkey } from '../support/valkey-server.mjs';

// A server of its own, so that its commands can be counted.
const server = await startValkey();
const { url } = server;
const inspector = new Redis(url);
beforeEach(() => inspector.flushall());
afterEach(() => vi.useRealTimers());
afterAll(async () => {
  inspector.disconnect();
  await server.stop();
});

const ip = '203.0.113.7';
const API = { id: 'api', algorithm: 'sliding-log', limit: 2, window: '1h' };

function limiterOn(source, rules = [API], options = {}) {
  const limiter = createLimiter({ store: valkeyStore(source), rules, storeTimeout: '10s', logger: false, ...options });
  onTestFinished(() => limiter.close());
  return limiter;
}

/** How many times Valkey ran the script while `work` ran: by its hash, and from its source. */
async function scriptCalls(work) {
  await inspector.config('RESETSTAT');
  await work();
  const stats = await inspector.info('commandstats');
  const calls = (name) => Number(stats.match(new RegExp(`cmdstat_${name}:calls=(\\d+)`))?.[1] ?? 0);
  return { evalsha: calls('evalsha'), eval: calls('eval') };
}

const repeat = async (times, step) => {
  for (let i = 0; i < times; i++) await step();
};

describe('round trips', () => {
  test('several rules take one call, and so do the requests of one turn', async () => {
    const rules = ['sliding-log', 'token-bucket', 'fixed-window'].map((it) => ({
      id: it,
      algorithm: it,
      limit: 99,
      window: '1h',
    }));
    const limiter = limiterOn({ url }, rules);
    await limiter.check({ ip });
    expect(await scriptCalls(() => limiter.check({ ip }))).toEqual({ evalsha: 1, eval: 0 });
    const many = () => Promise.all(Array.from({ length: 64 }, (_, i) => limiter.check({ ip: `10.0.0.${i}` })));
    expect(await scriptCalls(many)).toEqual({ evalsha: 2, eval: 0 });
  });

  test('a request may meet more rules than Lua can unpack', async () => {
    const rules = Array.from({ length: 8100 }, (_, i) => ({ id: `r${i}`, limit: 1, window: '10000d' }));
    const limiter = limiterOn({ url }, rules, { onStoreFailure: 'closed' });
    expect((await limiter.check({ ip })).outcome).toBe('passed');
    expect((await limiter.check({ ip })).outcome).toBe('limited');
  });
});

describe('a refused client that keeps asking', () => {
  test('seldom reaches Valkey, and is told a wait that runs down', async () => {
    const limiter = limiterOn({ url });
    await repeat(2, () => limiter.check({ ip }));
    const waits = [];
    const calls = await scriptCalls(() =>
      repeat(5000, async () => waits.push((await limiter.check({ ip })).retryAfterMs)),
    );
    expect(calls.evalsha).toBeLessThan(50);
    expect(Math.max(...waits)).toBeLessThanOrEqual(3_600_000);
    expect(waits.at(-1)).toBeLessThan(waits[0]);
  });

  test.each([
    ['reserved units', { countWhen: { status: 401 } }],
    ['concurrency', { algorithm: 'concurrency', window: undefined }],
    ['countRefused', { countRefused: true }],
  ])('always reaches Valkey when the cause is %s', async (_, fields) => {
    const limiter = limiterOn({ url }, [{ ...API, ...fields }]);
    await repeat(2, () => limiter.check({ ip }));
    expect((await scriptCalls(() => repeat(20, () => limiter.check({ ip })))).evalsha).toBe(20);
  });

  test('passes at once after a reset in this process, by any store', async () => {
    const [limiter, other] = [limiterOn({ url }), limiterOn({ url })];
    for (const resetter of [limiter, other, limiter]) {
      await repeat(20, () => limiter.check({ ip }));
      await resetter.reset('api', ip);
      expect((await limiter.check({ ip })).allowed).toBe(true);
    }
  });

  test('passes at once after a refund, a higher limit, or with a lower cost', async () => {
    const limit = { by: 'attr.plan', values: { pro: 9 }, default: 5 };
    const limiter = limiterOn({ url }, [{ ...API, limit, cost: 'reported', reserve: 1 }]);
    const spent = await limiter.consume('api', ip, { cost: 4 });
    await spent.settle();
    const hammer = () =>
      repeat(9, async () => expect((await limiter.consume('api', ip, { cost: 2 })).allowed).toBe(false));
    await hammer();
    await (await limiter.consume('api', ip, { cost: 1 })).settle();
    await hammer();
    await spent.setCost(2);
    const afterRefund = await limiter.consume('api', ip, { cost: 2 });
    await afterRefund.settle();
    await hammer();
    expect(afterRefund.allowed).toBe(true);
    expect((await limiter.consume('api', ip, { cost: 2, attributes: { plan: 'pro' } })).allowed).toBe(true);
  });

  test('passes soon after another process has reset it', async () => {
    const limiter = limiterOn({ url });
    await repeat(20, () => limiter.check({ ip }));
    await inspector.flushall();
    await vi.waitFor(async () => expect((await limiter.check({ ip })).allowed).toBe(true), { timeout: 5000 });
  });

  test('is never refused past its retry time', async () => {
    const limiter = limiterOn({ url }, [{ ...API, limit: 1, window: '60ms' }]);
    for (let round = 0; round < 5; round++) {
      let dueAt = Number.POSITIVE_INFINITY;
      for (;;) {
        const askedAt = performance.now();
        const { allowed, retryAfterMs } = await limiter.check({ ip });
        if (allowed) break;
        expect(askedAt).toBeLessThan(dueAt);
        dueAt = Math.min(dueAt, performance.now() + retryAfterMs);
      }
    }
  });
});

describe('keys', () => {
  test("a client's keyPrefix comes first, once", async () => {
    const client = new Redis(url, { keyPrefix: 'shop:' });
    onTestFinished(() => client.disconnect());
    await limiterOn({ client, prefix: 'limits' }).check({ ip });
    expect(await inspector.keys('*')).toEqual([`shop:limits:v1:api:sl3600000:{${ip}}`]);
  });

  test('the database in the URL is used', async () => {
    await limiterOn({ url: `${url.replace('redis', 'valkey')}/3` }).check({ ip });
    expect(await inspector.info('keyspace')).toMatch(/^# Keyspace\s+db3:keys=1,expires=1/);
  });

  test.each(['fixed-window', 'sliding-window', 'sliding-log', 'token-bucket'])(
    'a %s key outlasts its count and its block by a second',
    async (algorithm) => {
      const limiter = limiterOn({ url }, [{ ...API, algorithm, window: '10000d' }]);
      const before = Date.now();
      await limiter.check({ ip });
      const { resetAfterMs } = await limiter.check({ ip });
      const [counter] = await inspector.keys('*');
      const expiry = (name = counter) => inspector.pexpiretime(name);
      expect(await expiry()).toBeGreaterThanOrEqual(before + resetAfterMs + 1000);
      await limiter.block('api', ip, '30000d');
      const [block] = await inspector.keys('*:block:*');
      for (const name of [counter, block]) {
        expect(await expiry(name)).toBeGreaterThanOrEqual(before + 30_000 * 86_400_000 + 1000);
      }
      await limiter.unblock('api', ip);
      expect(await expiry()).toBeLessThan(before + 20_001 * 86_400_000);
    },
  );

  test('a decision does not depend on the TTL', async () => {
    const limiter = limiterOn({ url });
    await repeat(2, () => limiter.check({ ip }));
    await inspector.pexpire((await inspector.keys('*'))[0], 60_000);
    expect((await limiter.check({ ip })).retryAfterMs).toBeGreaterThan(3_000_000);
  });
});

test.each([-90, 7, 3000])('an application clock that is wrong by %i minutes changes nothing', async (minutes) => {
  const realNow = Date.now();
  const hour = (offset) => new Date(realNow + offset).toISOString();
  vi.useFakeTimers({ toFake: ['Date'], now: realNow + minutes * 60_000 });
  const match = { time: { notBefore: hour(-300_000), notAfter: hour(300_000) } };
  const daily = { id: 'daily', match, algorithm: 'fixed-window', limit: 9, window: 'calendar-day' };
  const limiter = limiterOn({ url }, [API, daily], { headers: 'x-ratelimit', onStoreFailure: 'closed' });
  await limiter.check({ ip });
  const { results, headers } = await limiter.check({ ip });
  const dayEnd = Math.ceil(realNow / 86_400_000) * 86_400_000;
  expect(Math.abs(Number(headers['x-ratelimit-reset']) * 1000 - realNow - 3_600_000)).toBeLessThan(60_000);
  expect(Math.abs(realNow + results[1].resetAfterMs - dayEnd) % 86_400_000).toBeLessThan(60_000);
  expect((await limiter.check({ ip })).outcome).toBe('limited');
});

describe('connections', () => {
  const connections = async () => (await inspector.client('LIST')).trim().split('\n').length;

  test('a given client is neither changed nor closed', async () => {
    const client = new Redis(url);
    onTestFinished(() => client.disconnect());
    await client.ping();
    const state = () => [Object.keys(client), { ...client.options }, client.eventNames(), client.status];
    const before = state();
    const limiter = limiterOn({ client });
    await limiter.check({ ip });
    await limiter.close();
    expect(state()).toEqual(before);
    expect(await client.ping()).toBe('PONG');
  });

  test('a store disconnects when its last limiter closes, after the settlements under way', async () => {
    await vi.waitFor(async () => expect(await connections()).toBe(1));
    const store = valkeyStore({ url });
    const rules = [{ id: 'jobs', algorithm: 'concurrency', limit: 1 }];
    const [first, second] = [limiterOn({ url }, rules, { store }), limiterOn({ url }, rules, { store })];
    await first.close();
    const decision = await second.check({ ip });
    expect(decision.remaining).toBe(0);
    void decision.settle();
    await second.close();
    await vi.waitFor(async () => expect(await connections()).toBe(1));
    expect(await inspector.dbsize()).toBe(0);
    await expect(second.reset('jobs', ip)).rejects.toThrow(/closed/);
  });

  test.each([
    ['there', url, 'passed'],
    ['absent', '/nonexistent/valkey.sock', 'unavailable'],
  ])('a process exits by itself when Valkey is %s', (_, url, outcome) => {
    const program = `
      const store = require('@headgate/valkey').valkeyStore({ url: ${JSON.stringify(url)} });
      const options = { store, id: 'a', limit: 1, window: '1m', storeTimeout: '10s', onStoreFailure: 'closed' };
      const limiter = require('@headgate/core').createLimiter({ ...options, logger: false });
      Promise.all([1, 2, 3, 4].map((ip) => limiter.consume('a', '10.0.0.' + ip))).then(([it]) => console.log(it.outcome));`;
    const run = spawnSync(process.execPath, ['--input-type=commonjs', '-e', program], {
      cwd: import.meta.dirname,
      timeout: 30_000,
    });
    expect([run.status, `${run.stdout}${run.stderr}`]).toEqual([0, `${outcome}\n`]);
  });
});

describe('options', () => {
  test.each([
    [{}, /url: is missing.*or `client`/],
    [{ url: undefined }, /url: is missing/],
    [{ url: 'localhost:6379' }, /url: is not a URL such as/],
    [{ url: 'http://:hunter2@localhost' }, /url: is not a URL such as/],
    ['redis://:hunter2@localhost', /valkeyStore\(\{ url \}\)/],
    [inspector, /valkeyStore\(\{ client \}\)/],
    [{ url, client: inspector }, /cannot stand beside/],
    [{ client: { duplicate() {} } }, /ioredis or iovalkey/],
    [{ url, prefix: '' }, /prefix: got/],
    [{ url, prefx: 'a' }, /use `prefix`/],
  ])('bad options %# name the cause, and no password', (options, message) => {
    expect(() => valkeyStore(options)).toThrow(ConfigError);
    expect(() => valkeyStore(options)).toThrow(message);
    expect(() => valkeyStore(options)).not.toThrow(/hunter2/);
  });

  test('a logged store shows no password', () => {
    expect(inspect(valkeyStore({ url: 'redis://:hunter2@localhost' }), { depth: 9 })).not.toContain('hunter2');
  });
});
