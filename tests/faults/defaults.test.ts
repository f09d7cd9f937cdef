// What a limiter does about its store's faults when nobody has told it what to do.
import { setTimeout as sleep } from 'node:timers/promises';
import { createLimiter } from '@headgate/core';
import { pacedFetch } from '@headgate/fetch';
import { memoryStore } from '@headgate/memory';
import { postgresStore } from '@headgate/postgres';
import { valkeyStore } from '@headgate/valkey';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { freshTable, serverOnDemand } from '../postgres/rig.ts';
import { fail, IP, PER_MINUTE, rig } from '../rules/rig.ts';
import { startValkey } from '../support/valkey-server.mjs';
import { distant } from './distant.ts';
import { command, eventually } from './rig.ts';

const postgresUrl = serverOnDemand();

async function ownValkey() {
  const server = await startValkey();
  onTestFinished(() => server.stop());
  return server;
}

function limiterOn(store, rule, options) {
  const limiter = createLimiter({ store, id: 'r', logger: false, ...rule, ...options });
  onTestFinished(() => limiter.close());
  return limiter;
}

/** Memory, behind a switch. */
function switchable() {
  const inner = memoryStore();
  const store = {
    isDown: false,
    take: async (...args) => (store.isDown ? fail() : inner.take(...args)),
    amend: async (...args) => (store.isDown ? fail() : inner.amend(...args)),
  };
  return store;
}

describe('each process goes on counting', () => {
  const onValkey = (harm) => async () => {
    const server = await ownValkey();
    return valkeyStore({ url: (await harm(server)) ?? server.url });
  };

  async function onBusyPool() {
    const pool = new pg.Pool({ connectionString: await postgresUrl(), max: 1 });
    const client = await pool.connect();
    onTestFinished(() => client.release() ?? pool.end());
    return postgresStore({ pool, table: freshTable() });
  }

  test.each([
    ['Valkey is killed', onValkey((server) => server.kill())],
    ['Valkey is full', onValkey(async ({ url }) => void (await command(url, 'CONFIG', 'SET', 'maxmemory', '1')))],
    ['Valkey is far away', onValkey(({ url }) => distant(url, 1000))],
    ["the app's Postgres pool is busy", onBusyPool],
  ])('when %s', async (_, brokenStore) => {
    const quota = { algorithm: 'fixed-window', limit: 5, window: '10000d', notifyAt: 1 };
    const limiter = limiterOn(await brokenStore(), quota, { headers: ['draft-11', 'draft-6', 'x-ratelimit'] });
    const thresholds = [];
    limiter.on('threshold', (event) => thresholds.push(event));
    const decisions = await Promise.all(Array.from({ length: 50 }, () => limiter.check({ ip: IP })));
    expect(decisions.filter(({ allowed }) => allowed).map(({ headers }) => headers)).toEqual(Array(5).fill({}));
    expect(thresholds).toEqual([]);
  });
});

describe('a block', () => {
  function twoProcesses(fields) {
    const store = switchable();
    const rules = [{ id: 'r', limit: 2, ...PER_MINUTE, blockFor: '1h', ...fields }];
    return { store, first: rig({ store, rules }), second: rig({ store, rules }) };
  }

  test.each([{}, { limit: 'unlimited', onStoreFailure: 'closed' }])(
    'that a process has seen holds in an outage (%j)',
    async (fields) => {
      const { store, first, second } = twoProcesses(fields);
      await first.limiter.block('r', IP, '10m');
      await second.check();
      store.isDown = true;
      for (const { check } of [first, second])
        expect(await check()).toMatchObject({ outcome: 'blocked', retryAfterMs: 600_000 });
      expect((await first.check({ ip: '192.0.2.1' })).allowed).toBe(true);
    },
  );

  test('that a process has seen lifted does not come back in one', async () => {
    const { store, first, second } = twoProcesses();
    await first.limiter.block('r', IP, '10m');
    await second.limiter.unblock('r', IP);
    await first.check();
    store.isDown = true;
    expect(await first.admitted(1)).toBe(1);
  });

  test.each([
    ['earned', ({ admitted }) => admitted(3)],
    ['set', ({ limiter }) => expect(limiter.block('r', IP, '1h')).rejects.toThrow()],
  ])('that is %s in an outage reaches the other processes after it', async (_, start) => {
    const { store, first, second } = twoProcesses();
    store.isDown = true;
    await start(first);
    store.isDown = false;
    await eventually(async () => expect((await second.limiter.peek('r', IP)).retryAfterMs).toBe(3_600_000));
  });
});

test('a cost with no reservation behind it is sent when the store is back, if it was never sent', async () => {
  const store = switchable();
  const { check, limiter } = rig({ store, id: 'r', limit: 100, ...PER_MINUTE, cost: 'reported', reserve: 0 });
  const decision = await check();
  store.isDown = true;
  // These open the breaker.
  for (let i = 0; i < 3; i++) await check({ ip: '192.0.2.1' });
  await Promise.all([decision.setCost(30), decision.settle()]);
  store.isDown = false;
  await eventually(async () => expect((await limiter.usage('r', IP)).used).toBe(30));
});

test('an anchored count stays in Valkey for as long as another anchor could put its end off', async () => {
  const { url } = await ownValkey();
  const rule = { algorithm: 'fixed-window', limit: 5, window: 'calendar-day', anchor: 'attr.since' };
  const limiter = limiterOn(valkeyStore({ url }), rule, { storeTimeout: '20s' });
  const { resetAfterMs } = await limiter.check({ ip: IP, attributes: { since: Date.now() } });
  const [key] = await command(url, 'KEYS', '*');
  expect(await command(url, 'PTTL', key)).toBeGreaterThan(resetAfterMs + 50_000);
});

test('a login that succeeds also clears what an earlier outage has counted', async () => {
  const store = switchable();
  const login = { id: 'r', limit: 3, ...PER_MINUTE, countWhen: { status: 401 }, resetWhen: { status: 200 } };
  const { admitted } = rig({ store, ...login });
  for (const [isDown, times, status] of [
    [true, 2, 401],
    [false, 1, 200],
    [true, 3, 401],
  ]) {
    store.isDown = isDown;
    expect(await admitted(times, {}, { status })).toBe(times);
  }
});

test.each([
  ['a reservation', { cost: 'reported', reserve: 50 }, 0],
  ['a slot', { algorithm: 'concurrency', window: undefined }, 0],
  ['the charge of a request that was refused', { onStoreFailure: 'closed' }, 0],
  ['no charge of a request that was served', {}, 1],
])('an answer that comes too late frees %s', async (_, fields, used) => {
  const inner = memoryStore();
  let answer = null;
  const take = (...args) => {
    const verdicts = inner.take(...args);
    return answer ? verdicts : new Promise((resolve) => (answer = () => resolve(verdicts)));
  };
  const store = { take, amend: (...args) => inner.amend(...args) };
  const { check, limiter } = rig({ store, storeTimeout: '5ms', id: 'r', limit: 100, ...PER_MINUTE, ...fields });
  await check();
  answer();
  await sleep(0);
  expect((await limiter.usage('r', IP)).used).toBe(used);
});

describe.each(['fallback', 'open'])("waiting, under onStoreFailure: '%s'", (onStoreFailure) => {
  test.each(['fixed-window', 'sliding-window', 'sliding-log', 'token-bucket'])(
    'a %s gives no second allowance when the store fails, or when it returns',
    async (algorithm) => {
      const store = switchable();
      const { limiter, events } = rig({ store, id: 'r', algorithm, limit: 10, window: '1h', onStoreFailure });
      const take = (count) => Promise.all(Array.from({ length: count }, () => limiter.wait('r', IP)));
      await take(4);
      store.isDown = true;
      await take(4);
      store.isDown = false;
      await eventually(() => limiter.usage('r', IP));
      take(100).catch(() => {});
      await eventually(() => expect(events.decision.length).toBeGreaterThanOrEqual(10));
      await sleep(20);
      expect(events.decision).toHaveLength(10);
    },
  );

  test.each([{ algorithm: 'concurrency' }, { algorithm: 'sliding-log', window: '1h', countWhen: { status: 200 } }])(
    'what is held under %j counts in the outage, and after it',
    async (fields) => {
      const store = switchable();
      const { limiter, events } = rig({ store, id: 'r', limit: 3, onStoreFailure, ...fields });
      await (await limiter.wait('r', IP)).settle({ status: 500 });
      await Promise.all([limiter.wait('r', IP), limiter.wait('r', IP)]);
      store.isDown = true;
      for (let i = 0; i < 9; i++) limiter.wait('r', IP).catch(() => {});
      await eventually(() => expect(events.decision.length).toBeGreaterThanOrEqual(4));
      store.isDown = false;
      await eventually(() => limiter.usage('r', IP));
      await sleep(100);
      expect(events.decision).toHaveLength(4);
    },
  );

  test.each([
    ['keeps its pace', undefined, 10],
    ["keeps a partner's pause", 429, 1],
  ])('%s through a freeze of Valkey', async (_, status, most) => {
    const server = await ownValkey();
    const rule = {
      key: [],
      algorithm: 'sliding-log',
      limit: status ? 1 : 10,
      window: status ? '100ms' : '1h',
      onStoreFailure,
    };
    const limiter = limiterOn(valkeyStore({ url: server.url }), rule);
    await limiter.ready();
    let sent = 0;
    const fetch = async () => {
      if (++sent === 1) server.signal('SIGSTOP');
      return new Response(null, { status: status ?? 200, headers: status && { 'retry-after': '600' } });
    };
    const paced = pacedFetch(limiter, 'r', [], { fetch, retries: 0 });
    for (let i = 0; i < 2000; i++) paced('http://partner.test').catch(() => {});
    await eventually(() => expect(sent).toBeGreaterThan(0));
    await sleep(400);
    server.signal('SIGCONT');
    await eventually(() => limiter.usage('r', []));
    await sleep(300);
    expect(sent).toBe(most);
  });
});

describe('ready', () => {
  const NEEDED = ['eval', 'evalsha', 'time', 'get', 'mget', 'set', 'del'];
  const FOR_LOGS = ['pexpire', 'lrange', 'rpush', 'lset', 'lrem', 'ltrim'];

  test('is true only for a Valkey user with all that the rules need', async ({ expect, onTestFinished }) => {
    const server = await startValkey();
    onTestFinished(() => server.stop());
    let users = 0;
    async function isReady(algorithm, ...acl) {
      const name = `user${users++}`;
      await command(server.url, 'ACL', 'SETUSER', name, 'on', '>secret', ...acl);
      const store = valkeyStore({ url: server.url.replace('//', `//${name}:secret@`) });
      const limiter = createLimiter({ store, id: 'r', algorithm, limit: 5, window: '1m', logger: false });
      return limiter.ready().finally(() => limiter.close());
    }
    const allowing = (commands) => ['~rl:*', ...commands.map((it) => `+${it}`)];
    const all = [...NEEDED, ...FOR_LOGS];
    expect(await isReady('fixed-window', ...allowing(NEEDED))).toBe(true);
    expect(await isReady('sliding-log', ...allowing(all))).toBe(true);
    const answers = await Promise.all([
      isReady('fixed-window', '%R~*', '+@all'),
      isReady('fixed-window', '~*', '+@all', '-@write'),
      ...all.map((lacked) => isReady('sliding-log', ...allowing(all.filter((it) => it !== lacked)))),
    ]);
    expect(answers).toEqual(answers.map(() => false));
    expect(await command(server.url, 'DBSIZE')).toBe(0);
  });
});
