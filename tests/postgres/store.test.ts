import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { inspect } from 'node:util';
import { postgresSchema, postgresStore } from '@headgate/postgres';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../faults/rig.ts';
import { EPOCH } from '../support/stores.ts';
import { fourProcesses, RULES } from './contenders.ts';
import { freshTable, limiterOn, poolOn, serverForFile } from './rig.ts';

const { url, query } = await serverForFile();

test('four processes with default settings admit exactly the limit, from a cold start with no table and later', async () => {
  const burst = await fourProcesses();
  const table = freshTable();
  for (const { id } of RULES) expect(await burst({ url, table, id }), id).toEqual({ passed: 100, limited: 1100 });
});

test('stores that keep overtaking each other lose no count', async () => {
  const table = freshTable();
  const rules = [{ id: 'api', algorithm: 'fixed-window', limit: 1000, window: '10000d' }];
  const work = async ({ ask }) => {
    const left = [];
    for (let i = 0; i < 25; i++) left.push((await ask()).remaining);
    return left;
  };
  const left = await Promise.all(Array.from({ length: 8 }, () => work(limiterOn({ url, table }, { rules }))));
  expect(left.flat().sort((a, b) => a - b)).toEqual(Array.from({ length: 200 }, (_, i) => 800 + i));
});

test('keys that mean something in SQL are counters like any other', async () => {
  const { ask, failures } = limiterOn({ url, table: freshTable() });
  const keys = ["'", "''", '\\', "\\'", '"', '\\"', ',', 'a,b', '{}', 'NULL', '$1', '$$', '$&', "';--", 'é\u0000', ' '];
  for (const remaining of [4, 3]) {
    expect((await Promise.all(keys.map(ask))).map((it) => it.remaining)).toEqual(keys.map(() => remaining));
  }
  expect(failures).toEqual([]);
});

test("a burst borrows two of the app's connections, and leaves no setting on them", async () => {
  const pool = poolOn(url);
  const { limiter, ask } = limiterOn({ pool, table: freshTable() });
  await Promise.all(Array.from({ length: 1000 }, (_, i) => ask(`k${i}`)));
  await limiter.close();
  await eventually(() => expect(pool.idleCount).toBe(pool.totalCount));
  // A third is for the sweep of expired rows.
  expect(pool.totalCount).toBeLessThanOrEqual(3);
  expect((await pool.query('SHOW lock_timeout')).rows).toEqual([{ lock_timeout: '0' }]);
});

test("the type parsers of the app's pool have no say", async () => {
  const pool = poolOn(url, { types: { getTypeParser: () => (text) => Buffer.from(text) } });
  const { ask } = limiterOn({ pool, table: freshTable() }, { storeTimeout: '2s' });
  expect([(await ask()).remaining, (await ask()).remaining]).toEqual([4, 3]);
});

test('a client that keeps being refused is answered without Postgres', async () => {
  const pool = poolOn(url);
  const { ask } = limiterOn({ pool, table: freshTable() });
  for (let i = 0; i < 5; i++) await ask();
  let loans = 0;
  pool.on('acquire', () => loans++);
  for (let i = 0; i < 200; i++) expect((await ask()).outcome).toBe('limited');
  expect(loans).toBeLessThan(50);
});

test('a store that was closed serves the next limiter', async () => {
  const source = { url, table: freshTable() };
  const store = postgresStore(source);
  for (const remaining of [4, 3]) {
    const { limiter, ask } = limiterOn(source, { store });
    expect((await ask()).remaining).toBe(remaining);
    await limiter.close();
  }
});

test('expired rows go by themselves, a thousand at a time, and live ones stay', async () => {
  const table = freshTable();
  await query(`${postgresSchema({ table })}
    INSERT INTO ${table} SELECT 'old ' || n, '', n FROM generate_series(1, 2500) n;
    CREATE TABLE batches (size bigint);
    CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS
      $$ BEGIN INSERT INTO batches SELECT count(*) FROM gone; RETURN NULL; END $$;
    CREATE TRIGGER note AFTER DELETE ON ${table} REFERENCING OLD TABLE AS gone EXECUTE FUNCTION note()`);
  const { ask } = limiterOn({ url, table });
  await ask();
  await eventually(async () => expect(await query(`SELECT count(*)::int FROM ${table}`)).toEqual([{ count: 1 }]));
  expect((await query('SELECT size::int FROM batches')).map(({ size }) => size)).toEqual([1000, 1000, 500]);
  expect((await ask()).remaining).toBe(3);
});

test('an idle store leaves the database alone, until it next writes', async () => {
  const pool = poolOn(url, { idleTimeoutMillis: 0 });
  const { limiter, ask } = limiterOn({ pool, table: freshTable() });
  await limiter.peek('api', 'a');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  for (const key of ['a', 'b']) {
    await ask(key);
    const swept = once(pool, 'release');
    vi.runOnlyPendingTimers();
    await swept;
    await nextTurn();
    expect(vi.getTimerCount()).toBe(0);
  }
});

describe('tables', () => {
  test('a role that may not create one is told what to run, and then needs only to read and write', async () => {
    await query('CREATE ROLE app LOGIN; CREATE SCHEMA limits; GRANT USAGE ON SCHEMA limits TO app');
    const table = 'limits.Shop-1';
    const { ask, failures } = limiterOn({ url: url.replace('postgres@', 'app@'), table });
    expect((await ask()).outcome).toBe('unavailable');
    expect(failures[0]).toContain('Run the SQL of postgresSchema()');
    const sql = postgresSchema({ table, control: true });
    await query(`${sql} ${sql} GRANT SELECT, INSERT, UPDATE, DELETE ON limits."Shop-1" TO app`);
    expect((await ask()).remaining).toBe(4);
  });

  test('a role that may only read it is not ready', async () => {
    const table = freshTable();
    await query(`CREATE ROLE reader LOGIN; ${postgresSchema({ table })} GRANT SELECT ON ${table} TO reader`);
    const { limiter } = limiterOn({ url: url.replace('postgres@', 'reader@'), table });
    expect(await limiter.ready()).toBe(false);
    await query(`GRANT INSERT, UPDATE, DELETE ON ${table} TO reader`);
    expect([await limiter.ready(), await limiter.ready()]).toEqual([true, true]);
  });

  test('one that was dropped is made again', async () => {
    const table = freshTable();
    const { ask } = limiterOn({ url, table });
    await ask();
    await query(`DROP TABLE ${table}`);
    expect((await ask()).remaining).toBe(4);
  });

  test("another's of the same name is left alone", async () => {
    await query(`CREATE TABLE users (name text PRIMARY KEY); INSERT INTO users VALUES ('ann')`);
    const { ask, failures } = limiterOn({ url, table: 'users' });
    expect((await ask()).outcome).toBe('unavailable');
    expect(failures).toEqual([expect.stringContaining('column "counter"')]);
    expect(await query('SELECT * FROM users')).toEqual([{ name: 'ann' }]);
  });
});

describe('the stored format, version 1', () => {
  test('has this SQL', async () => {
    const [tables, procedure] = postgresSchema({ control: true }).split(/(?=CREATE OR REPLACE)/);
    await expect(tables).toMatchFileSnapshot('v1.sql');
    // A database keeps the procedure that it has, so another needs another name.
    await expect(procedure).toMatchFileSnapshot('v1-swap.sql');
  });

  test('has these bytes', async () => {
    const table = freshTable();
    const { limiter } = limiterOn({ url, table }, { rules: RULES.slice(0, 5), clock: () => EPOCH + 1234 });
    for (const { id } of RULES.slice(0, 5)) await limiter.consume(id, '203.0.113.7', { cost: 3 });
    await limiter.block('fixed-window', '203.0.113.7', '1h');
    const rows = await query(`SELECT name, encode(counter, 'hex') AS hex FROM ${table} ORDER BY name`);
    // The sixth number is a generation, which is random.
    const lines = rows.map(({ name, hex }) => `${name}\n  ${hex.slice(0, 82)}${'x'.repeat(16)}${hex.slice(98)}\n`);
    await expect(lines.join('')).toMatchFileSnapshot('v1.txt');
  });

  test('a row of another version fails only its own requests, and is kept', async () => {
    const table = freshTable();
    const { ask, failures } = limiterOn({ url, table });
    await ask('newer');
    await query(`UPDATE ${table} SET counter = '\\x02'`);
    const decisions = await Promise.all(['newer', 'other'].map(ask));
    expect(decisions.map(({ outcome }) => outcome)).toEqual(['unavailable', 'passed']);
    expect(failures).toEqual([expect.stringContaining('its version is 2')]);
    expect(await query(`SELECT FROM ${table} WHERE counter = '\\x02'`)).toHaveLength(1);
  });
});

describe('options', () => {
  const secret = 'postgres://app:hunter2@127.0.0.1/shop';

  test.each([
    [secret, 'got text'],
    [new pg.Pool(), 'got a pool'],
    [{}, '`pool` instead'],
    [{ url: secret.replace('postgres', 'redis') }, 'is not a URL'],
    [{ url: secret, pool: new pg.Pool() }, 'cannot stand beside'],
    [{ pool: new pg.Client(secret) }, 'is not a Pool'],
    [{ url: secret, table: 'a"; DROP TABLE b' }, 'a name of up to 48'],
    [{ url: secret, table: 'a'.repeat(49) }, 'a name of up to 48'],
  ])('bad ones are refused, with no password shown: %#', (options, message) => {
    expect(() => postgresStore(options)).toThrow(message);
    expect(() => postgresStore(options)).not.toThrow('hunter2');
  });

  test('a logged store shows no password', () => {
    const store = postgresStore({ url: secret });
    onTestFinished(() => store.close());
    expect(inspect(store, { depth: 9 })).not.toContain('hunter2');
  });
});
