import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { distant } from '../faults/distant.ts';
import { eventually } from '../faults/rig.ts';
import { connect, freshTable, limiterOn, poolThatSendsBy, serverForFile } from './rig.ts';

const { url, query } = await serverForFile({ shared_preload_libraries: 'pg_stat_statements' });
const rule = (id, more = {}) => ({ id, algorithm: 'fixed-window', limit: 1_000_000, window: '10000d', ...more });
const BY_CLIENT = rule('api', { key: 'header.client' });
const from = (client) => ({ ip: '192.0.2.1', headers: { client } });
/** Addresses are stored as they are, so a test can find their rows. */
const HOT = '203.0.113.7';
const addressOf = (n) => `10.0.${n >> 8}.${n & 255}`;
const range = (length) => Array.from({ length }, (_, i) => i);

/** Asks again at each answer, until it is stopped. `stop` gives how many passed. */
function hammer(ask) {
  let isStopped = false;
  const passed = (async () => {
    let count = 0;
    while (!isStopped) if ((await ask()).allowed) count++;
    return count;
  })();
  return () => {
    isStopped = true;
    return passed;
  };
}

describe('a row that processes contest', () => {
  test('is had in turn, also by a distant process among near ones that never rest', async () => {
    const table = freshTable();
    const options = { rules: [rule('api')] };
    const near = range(3).map(() => limiterOn({ url, table }, options));
    const far = limiterOn({ url: await distant(url, 30), table }, options);
    const stops = near.map(({ ask }) => hammer(ask));
    for (let i = 0; i < 5; i++) await far.ask();
    const passed = (await Promise.all(stops.map((stop) => stop()))).reduce((sum, it) => sum + it);
    expect([...near, far].flatMap(({ failures }) => failures)).toEqual([]);
    expect((await far.ask()).results[0].used).toBe(passed + 6);
    await eventually(async () => expect(await query(`SELECT FROM ${table} WHERE name LIKE '% % %'`)).toEqual([]));
  });

  test('beside another contested row and new clients, stalls nobody and admits exactly the limit', async () => {
    const table = freshTable();
    const address = await distant(url, 6);
    const rules = [BY_CLIENT, rule('all', { key: [], limit: 400 })];
    const fleet = range(6).map(() => limiterOn({ url: address, table }, { rules }));
    const decisions = [];
    for (const i of range(600)) {
      decisions.push(fleet[i % 6].limiter.check(from(i % 5 === 0 ? `new-${i}` : `hot-${i % 7 > 4}`)));
      if (i % 2) await sleep(1);
    }
    expect((await Promise.all(decisions)).filter(({ allowed }) => allowed)).toHaveLength(400);
    expect(fleet.flatMap(({ failures }) => failures)).toEqual([]);
  });

  test('is free again soon after the first in line has stopped', async () => {
    const table = freshTable();
    const options = { rules: [rule('api')] };
    const other = limiterOn({ url, table }, options);
    const turns = () => query(`SELECT FROM ${table} WHERE name LIKE '% % %'`);
    const stopped = withResolvers();
    const resumed = withResolvers();
    let hasStopped = false;
    const pool = poolThatSendsBy(url, async (proceed, { writes }) => {
      if (!writes || hasStopped) return proceed();
      hasStopped = (await turns()).length > 0;
      if (hasStopped) stopped.resolve();
      await (hasStopped ? resumed.promise : other.ask());
      return proceed();
    });
    const waiting = limiterOn({ pool, table }, options).ask();
    await stopped.promise;
    const { used } = (await other.ask()).results[0];
    resumed.resolve();
    expect([(await waiting).results[0].used, other.failures]).toEqual([used + 1, []]);
  });
});

function withResolvers() {
  let resolve = () => {};
  const promise = new Promise<void>((settle) => (resolve = settle));
  return { promise, resolve };
}

describe.each([
  ['locked', (table) => `SELECT FROM ${table} WHERE name LIKE 'api:% ${HOT}' FOR UPDATE`, true],
  ['half written', (table) => `UPDATE ${table} SET expires_at = expires_at + 1 WHERE name LIKE 'api:% ${HOT}'`, true],
  ['half inserted', (table) => `INSERT INTO ${table} VALUES ('api:fw864000000000 ${HOT}', '', 0)`, false],
])('a row that another transaction keeps %s', (_, holding, exists) => {
  async function held(options) {
    const table = freshTable();
    const rules = [rule('api'), rule('all', { key: [] })];
    const it = limiterOn({ url, table }, { rules, ...options });
    const check = (ip) => it.limiter.check({ ip });
    await check(exists ? HOT : addressOf(0));
    const holder = await connect(url);
    await holder.query('BEGIN');
    expect((await holder.query(holding(table))).rowCount).toBe(1);
    return { ...it, check, holder };
  }

  test('holds up its own calls alone, though they share a batch and a row with others', async () => {
    const { check, holder, failures } = await held();
    const waiting = check(HOT);
    for (const round of range(3)) {
      const others = await Promise.all(range(20).map((i) => check(addressOf(round * 20 + i))));
      expect(others.map(({ outcome }) => outcome)).toEqual(others.map(() => 'passed'));
    }
    expect(await Promise.race([waiting, 'waits'])).toBe('waits');
    await holder.query('ROLLBACK');
    expect([(await waiting).results.map(({ used }) => used), failures]).toEqual([[exists ? 2 : 1, 62], []]);
  });

  test('fails them in the end, and that is no outage', async () => {
    const { check, failures } = await held({ storeTimeout: '500ms' });
    const outcomes = [];
    for (const client of [HOT, HOT, HOT, HOT, addressOf(1)]) outcomes.push((await check(client)).outcome);
    expect(outcomes).toEqual([...range(4).map(() => 'unavailable'), 'passed']);
    expect(new Set(failures)).toEqual(new Set([`another transaction keeps api:fw864000000000 ${HOT} locked`]));
  });
});

test("other clients' calls do not wait for a busy key's exchange", async () => {
  const resumed = withResolvers();
  let hotExchanges = 0;
  const pool = poolThatSendsBy(url, async (proceed, { values, writes }) => {
    if (writes && values.join().includes(HOT) && ++hotExchanges === 2) await resumed.promise;
    return proceed();
  });
  const { ask } = limiterOn({ pool, table: freshTable() }, { rules: [rule('api')] });
  const flood = Promise.all(range(2000).map(() => ask(HOT)));
  await expect.poll(() => hotExchanges).toBe(2);
  expect((await ask('other')).outcome).toBe('passed');
  resumed.resolve();
  expect((await flood).map(({ results }) => results[0].used)).toEqual(range(2000).map((i) => i + 1));
});

test('long logs go a few at a time, and none is sent back to be compared', async () => {
  const table = freshTable();
  const rules = [{ id: 'api', algorithm: 'sliding-log', limit: 1000, window: '1h' }];
  let now = Date.now();
  const options = { rules, clock: () => now++ };
  const first = limiterOn({ url, table }, options);
  await Promise.all(range(400).map(() => first.ask(addressOf(0))));
  await query(`INSERT INTO ${table} SELECT replace(name, '10.0.0.0', host('10.0.0.0'::inet + n)), counter, expires_at
    FROM ${table}, generate_series(1, 499) n`);
  const [sent, received] = [[], []];
  const pool = poolThatSendsBy(url, async (proceed, { values }) => {
    sent.push(values.reduce((sum, it) => sum + (it.length ?? 0), 0));
    const reply = await proceed();
    received.push(Buffer.byteLength(reply.rows[0][0], 'hex'));
    return reply;
  });
  const { ask, failures } = limiterOn({ pool, table }, options);
  const decisions = await Promise.all(range(500).map((i) => ask(addressOf(i))));
  expect([new Set(decisions.map(({ remaining }) => remaining)), failures]).toEqual([new Set([599]), []]);
  expect(Math.max(...sent, ...received)).toBeLessThan(500_000);
  for (const sizes of [sent, received]) expect(sizes.reduce((sum, it) => sum + it)).toBeLessThan(1.5 * 500 * 6500);
});

test('a request from a known client takes one round trip', async () => {
  let trips = 0;
  const pool = poolThatSendsBy(url, (proceed) => ++trips && proceed());
  const { ask } = limiterOn({ pool, table: freshTable() }, { rules: [rule('api')] });
  await ask();
  trips = 0;
  for (const i of range(100)) await ask(`k${i % 10}`);
  // A stall of the machine can cost one more.
  expect(trips).toBeLessThan(105);
});

test("a process that joins a fleet soon reads the others' keys first, and still guesses its own", async () => {
  const table = freshTable();
  const options = { rules: [rule('api')] };
  const other = limiterOn({ url, table }, options);
  await Promise.all(range(500).map((i) => other.ask(`k${i}`)));
  const sent = [];
  const pool = poolThatSendsBy(url, (proceed, { writes }) => sent.push(writes) && proceed());
  const { ask } = limiterOn({ pool, table }, options);
  await Promise.all(range(400).map((i) => ask(`k${i}`)));
  sent.length = 0;
  for (const i of range(100)) await ask(`k${400 + i}`);
  expect(sent).toEqual(range(200).map((i) => i % 2 === 1));
  sent.length = 0;
  for (const i of range(100)) await ask(`k${i}`);
  // A stall of the machine can cost one more.
  expect(sent.length).toBeLessThan(105);
});

test('pg_stat_statements gets a few statements, and no key', async () => {
  const { ask } = limiterOn({ url, table: freshTable() });
  await ask();
  await query('CREATE EXTENSION pg_stat_statements; SELECT pg_stat_statements_reset()');
  for (const size of range(40)) await Promise.all(range(size).map((i) => ask(`203.0.${size}.${i}`)));
  const statements = (await query('SELECT query FROM pg_stat_statements')).map((row) => row.query);
  expect(statements.length).toBeLessThan(15);
  expect(statements.join()).not.toContain('203.0.');
});

test('a block from another process holds at once in every window, though the rule had never blocked anybody', async () => {
  const table = freshTable();
  const [hourly, daily] = ['1h', '1d'].map((window) => limiterOn({ url, table }, { rules: [rule('api', { window })] }));
  await daily.ask(HOT);
  await hourly.limiter.block('api', HOT, '1h');
  const decisions = await Promise.all([HOT, addressOf(1)].map(daily.ask));
  expect(decisions.map(({ outcome, results }) => [outcome, results[0].used])).toEqual([
    ['blocked', 1],
    ['passed', 1],
  ]);
  expect((await daily.ask(addressOf(1))).results[0].used).toBe(2);
});

test('rules that have blocked somebody cost a fresh process one more round trip, however many they are', async () => {
  const table = freshTable();
  const rules = range(61).map((i) => rule(`r${i}`));
  const operator = limiterOn({ url, table }, { rules }).limiter;
  await Promise.all(rules.slice(1).map(({ id }) => operator.block(id, HOT, '1h')));
  let trips = 0;
  const pool = poolThatSendsBy(url, (proceed) => ++trips && proceed());
  const { limiter } = limiterOn({ pool, table }, { rules });
  await limiter.ready();
  trips = 0;
  const decisions = await Promise.all(rules.map(({ id }) => limiter.consume(id, addressOf(1))));
  expect(decisions.map(({ results }) => results[0].used)).toEqual(rules.map(() => 1));
  expect(trips).toBeLessThan(5);
});
