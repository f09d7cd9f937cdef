import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { postgresSchema, postgresStore } from '@headgate/postgres';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startRelay } from '../faults/relay.ts';
import { eventually, inTime, LIMIT, POLICIES, rig } from '../faults/rig.ts';
import { connect, freshTable, limiterOn, poolOn, poolThatSendsBy, serverForFile } from './rig.ts';

const { server, url, query } = await serverForFile();

/** A limiter with a rule for each failure policy, each of which has counted one request. */
async function warmRig(source, table = freshTable()) {
  const it = rig({ url: 'redis://127.0.0.1' }, onTestFinished, { store: postgresStore({ ...source, table }) });
  const askAll = () => inTime(Promise.all(POLICIES.map(async (id) => (await it.ask(id)).allowed)));
  await it.counted();
  await askAll();
  expect(await it.counted()).toEqual([1, 1, 1]);
  return { ...it, table, askAll };
}
const BY_POLICY = [true, false, true];

describe.each([
  ['url', (address) => ({ url: address })],
  ['pool', (address) => ({ pool: poolOn(address) })],
])('with a %s', (_, sourceOf) => {
  test('killed: each policy applies, and the counts are there after a restart', async () => {
    const { askAll, counted } = await warmRig(sourceOf(url));
    await server.kill();
    expect(await askAll()).toEqual(BY_POLICY);
    // It refuses to start while a killed worker is still there.
    await eventually(() => server.start());
    expect(await counted()).toEqual([1, 1, 1]);
  });

  test('frozen: answers come in time, and nothing counts after the thaw', async () => {
    const { askAll, counted } = await warmRig(sourceOf(url));
    server.signal('SIGSTOP');
    const answers = [await askAll(), await askAll()];
    server.signal('SIGCONT');
    expect(answers).toEqual([BY_POLICY, BY_POLICY]);
    expect(await counted()).toEqual([1, 1, 1]);
  });

  test('a connection that goes silent is replaced', async () => {
    const relay = await startRelay(server.port);
    onTestFinished(() => relay.stop());
    const { askAll, counted } = await warmRig(sourceOf(url.replace(server.port, new URL(relay.url).port)));
    relay.goSilent();
    expect(await askAll()).toEqual(BY_POLICY);
    expect(await counted()).toEqual([1, 1, 1]);
  });
});

test('read-only: a failure that says so, until it can write again', async () => {
  const { askAll, counted, failures } = await warmRig({ url });
  const admin = await connect(url);
  const setReadOnly = async (value) => {
    await admin.query(`ALTER SYSTEM SET default_transaction_read_only = ${value}`);
    await admin.query('SELECT pg_reload_conf()');
    await eventually(async () =>
      expect(await query('SHOW transaction_read_only')).toEqual([{ transaction_read_only: value }]),
    );
  };
  await setReadOnly('on');
  const answers = await askAll();
  await setReadOnly('off');
  expect([answers, failures.at(-1)]).toEqual([BY_POLICY, expect.stringContaining('read-only')]);
  expect(await counted()).toEqual([1, 1, 1]);
});

test('an exhausted pool: answers come in time, and no queue grows', async () => {
  const pool = poolOn(url, { max: 1 });
  const { askAll, counted } = await warmRig({ pool });
  const taken = await pool.connect();
  const answers = [await askAll(), await askAll(), await askAll()];
  const { waitingCount } = pool;
  taken.release();
  expect(answers).toEqual([BY_POLICY, BY_POLICY, BY_POLICY]);
  expect(waitingCount).toBeLessThanOrEqual(3);
  expect(await counted()).toEqual([1, 1, 1]);
});

test.each([
  ['rows', (table) => `SELECT FROM ${table} FOR UPDATE`],
  ['table', (table) => `LOCK TABLE ${table}`],
])('locked %s: answers come in time, no server process is left waiting, and nothing counts late', async (_, lock) => {
  const { askAll, counted, table, limiter } = await warmRig({ url });
  const other = await connect(url);
  await other.query(`BEGIN; ${lock(table)}`);
  expect(await askAll()).toEqual(BY_POLICY);
  await eventually(async () => expect(await query('SELECT FROM pg_locks WHERE NOT granted')).toEqual([]));
  await other.query('COMMIT');
  expect(await counted()).toEqual([1, 1, 1]);
  expect((await limiter.consume('closed', '203.0.113.7')).remaining).toBe(LIMIT - 2);
});

/** A pool whose writes of counters go through `send`. */
const poolThatWritesBy = (send) =>
  poolThatSendsBy(url, (proceed, sql) => (sql.writes ? send(proceed, sql) : proceed()));

test('a write that reaches the server after its deadline changes nothing', async () => {
  const table = freshTable();
  let delayed: { text: string; values: unknown[] } | undefined;
  const pool = poolThatWritesBy((_, sql) => new Promise(() => (delayed = sql)));
  const { ask } = limiterOn({ pool, table }, { storeTimeout: '500ms' });
  await eventually(async () =>
    expect([(await ask()).outcome, delayed?.text]).toEqual(['unavailable', expect.any(String)]),
  );
  await query(delayed?.text, delayed?.values);
  expect((await limiterOn({ url, table }).ask()).remaining).toBe(4);
});

test('a write whose reply is lost counts once', async () => {
  const table = freshTable();
  let losses = 1;
  const pool = poolThatWritesBy((send) =>
    send().then((reply) => (losses-- > 0 ? Promise.reject(new Error('read ECONNRESET')) : reply)),
  );
  const { ask, failures } = limiterOn({ pool, table });
  expect([(await ask()).outcome, failures]).toEqual(['unavailable', ['read ECONNRESET']]);
  expect((await limiterOn({ url, table }).ask()).remaining).toBe(3);
});

test("and so it does if the rule's first block comes before the repeat", async () => {
  const table = freshTable();
  const other = limiterOn({ url, table });
  let losses = 0;
  const pool = poolThatWritesBy(async (send) => {
    const reply = await send();
    if (losses-- <= 0) return reply;
    await other.limiter.block('api', 'b', '1h');
    throw new Error('read ECONNRESET');
  });
  const { ask } = limiterOn({ pool, table });
  await ask();
  await Promise.all([1, 2].map(() => pool.query('SELECT pg_sleep(0.01)')));
  losses = 1;
  await ask();
  expect((await other.ask()).remaining).toBe(2);
});

test('a write that arrives after it was repeated counts once', async () => {
  const table = freshTable();
  let first: { text: string; values: unknown[] } | undefined;
  const pool = poolThatWritesBy((send, sql) => {
    if (first) return send();
    first = sql;
    return Promise.reject(new Error('read ECONNRESET'));
  });
  const { ask } = limiterOn({ pool, table });
  expect((await ask()).remaining).toBe(4);
  await query(first?.text, first?.values);
  expect((await ask()).remaining).toBe(3);
});

describe.each([
  ['url', (address) => ({ url: address })],
  ['pool', (address) => ({ pool: poolOn(address) })],
])('a connection of a %s that died unnoticed', (_, sourceOf) => {
  async function behindRelay() {
    const relay = await startRelay(server.port);
    onTestFinished(() => relay.stop());
    const table = freshTable();
    const source = sourceOf(url.replace(server.port, new URL(relay.url).port));
    return { relay, source, table, ...limiterOn({ ...source, table }) };
  }

  test('costs no request, however many of them there are', async () => {
    const { relay, source, ask, failures } = await behindRelay();
    await ask();
    await Promise.all([1, 2, 3].map(() => source.pool?.query('SELECT pg_sleep(0.01)')));
    relay.dieUnnoticed();
    expect([(await ask()).remaining, failures]).toEqual([3, []]);
  });

  test('nor when another process has counted while this one was idle', async () => {
    const { relay, table, ask, failures } = await behindRelay();
    await ask();
    await limiterOn({ url, table }).ask();
    relay.dieUnnoticed();
    skipTime(5000);
    expect([(await ask()).remaining, failures]).toEqual([2, []]);
  });
});

/** Moves this process's monotonic clock, and so its estimate of the server's, until the test ends. */
function skipTime(ms) {
  const now = performance.now.bind(performance);
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => now() + ms);
  onTestFinished(() => spy.mockRestore());
}

test.each([500, -5000])("nothing is decided on an estimate of the server's time that is %i ms off", async (ms) => {
  const table = freshTable();
  const { ask, failures } = limiterOn({ url, table });
  await ask();
  await sleep(2);
  skipTime(ms);
  const before = Date.now();
  await ask();
  const after = Date.now();
  const [{ counter }] = await query(`SELECT counter FROM ${table}`);
  expect(counter.readDoubleLE(1)).toSatisfy((stamp) => stamp >= before - 1000 && stamp <= after);
  expect(failures).toEqual([]);
});

test('a process that stalls between its read and its write holds up no other, and counts once', async () => {
  const table = freshTable();
  const other = limiterOn({ url, table });
  const left = [];
  const pool = poolThatWritesBy(async (send) => {
    if (left.length < 3) left.push((await other.ask()).remaining);
    return send();
  });
  left.push((await limiterOn({ pool, table }).ask()).remaining);
  expect(left).toEqual([4, 3, 2, 1]);
});

test('a server with room for one connection serves both lanes', async () => {
  const table = freshTable();
  await query(
    `CREATE ROLE single LOGIN CONNECTION LIMIT 1; ${postgresSchema({ table })} GRANT ALL ON ${table} TO single`,
  );
  const rules = [{ id: 'api', limit: 10_000, window: '1h' }];
  const { limiter, ask, failures } = limiterOn({ url: url.replace('postgres@', 'single@'), table }, { rules });
  await limiter.ready();
  await Promise.all(Array.from({ length: 3000 }, (_, i) => ask(i % 2 ? 'hot' : `k${i}`)));
  expect([failures, (await ask('hot')).remaining]).toEqual([[], 8499]);
});

test('a distant server has the timeout for each round trip', async () => {
  const table = freshTable();
  const pool = poolOn(url);
  let delayMs = 0;
  pool.on('connect', (client) => {
    const query = client.query.bind(client);
    client.query = (sql) => sleep(delayMs).then(() => query(sql));
  });
  const { ask } = limiterOn({ pool, table }, { storeTimeout: '1500ms' });
  await ask();
  delayMs = 800;
  expect((await ask()).remaining).toBe(3);
});

test('a script ends by itself while the server is frozen', async () => {
  const script = `
    import { createLimiter } from '@headgate/core';
    import { postgresStore } from '@headgate/postgres';
    const store = postgresStore({ url: '${url}' });
    const limiter = createLimiter({ store, id: 'api', limit: 5, window: '1h', onStoreFailure: 'closed', logger: false });
    for (let i = 0; i < 4; i++) console.log((await limiter.consume('api', 'a')).outcome);`;
  server.signal('SIGSTOP');
  onTestFinished(() => server.signal('SIGCONT'));
  const options = { cwd: import.meta.dirname, timeout: 20_000 };
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], options);
  expect(stdout).toBe('unavailable\n'.repeat(4));
}, 30_000);
