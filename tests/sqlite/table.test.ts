import { readFileSync } from 'node:fs';
import { createLimiter } from '@headgate/core';
import { sqliteStore } from '@headgate/sqlite';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { EPOCH } from '../support/stores.ts';
import { DRIVERS } from './drivers.mjs';
import { DRIVER, freshFile } from './files.ts';

const TABLE = 'headgate_counters_v1';
const API = { id: 'api', algorithm: 'fixed-window', limit: 3, window: '1m' };
const ip = '203.0.113.7';
const address = (i) => `10.0.${i >> 8}.${i & 255}`;

function limiterOn(store, rules = [API]) {
  const limiter = createLimiter({ store, rules, onStoreFailure: 'closed', logger: false });
  onTestFinished(() => limiter.close());
  return limiter;
}

beforeEach(() => void vi.useFakeTimers({ now: EPOCH, toFake: ['Date', 'setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.useRealTimers());

describe.runIf(DRIVER)('version 1 of the format', () => {
  const golden = JSON.parse(readFileSync(new URL('v1.json', import.meta.url), 'utf8'));
  const window = '1m';
  const RULES = [
    { algorithm: 'fixed-window', window, limit: 3, blockFor: '10m' },
    { algorithm: 'sliding-window', window },
    { algorithm: 'sliding-log', window },
    { algorithm: 'token-bucket', window },
    { algorithm: 'leaky-bucket', window, burst: 9 },
    { algorithm: 'concurrency' },
  ].map((rule) => ({ id: rule.algorithm, limit: 10, ...rule }));

  /** Tickets are random, so the test gives the store its own. */
  function withOwnTickets(store) {
    let ticket = 0;
    const own = (check) => ({ ...check, ticket: check.ticket && ++ticket });
    return { ...store, take: (checks, ...rest) => store.take(checks.map(own), ...rest) };
  }

  test('is what the store writes', async () => {
    const file = freshFile();
    const limiter = limiterOn(withOwnTickets(DRIVER.storeAt(file)), RULES);
    for (const at of [1000, 1500, 2250, 4000]) {
      vi.setSystemTime(EPOCH + at);
      for (const { id } of RULES) await limiter.consume(id, ip);
    }
    const database = DRIVER.open(file);
    const written = {
      schema: database.prepare('SELECT group_concat(sql) AS sql FROM sqlite_schema').get().sql,
      rows: database.prepare(`SELECT name, expires_at, hex(counter) AS counter FROM ${TABLE} ORDER BY name`).all(),
    };
    // An older process does not look for this row. It finds the same block in the counter.
    const block = {
      name: 'fixed-window:block 203.0.113.7',
      expires_at: 1767226234000,
      counter:
        '0100007AAB6DB779420000000000000000000020F44ECBE5410000F63D6EB779420000F63D6EB7794200000000000000000000000000000000',
    };
    expect(written).toEqual({ ...golden, rows: golden.rows.toSpliced(1, 0, block) });
    expect(database.prepare('PRAGMA journal_mode').get()).toEqual({ journal_mode: 'wal' });
  });

  test('is what the store reads', async () => {
    const database = DRIVER.open(':memory:');
    database.exec(golden.schema);
    for (const { name, expires_at, counter } of golden.rows) {
      database.prepare(`INSERT INTO ${TABLE} VALUES (?, ?, ?)`).run(name, expires_at, Buffer.from(counter, 'hex'));
    }
    vi.setSystemTime(EPOCH + 4000);
    const limiter = limiterOn(sqliteStore({ database }), RULES);
    const decisions = await Promise.all(RULES.map(({ id }) => limiter.peek(id, ip)));
    expect(decisions.map(({ outcome, remaining }) => `${outcome} ${remaining}`)).toEqual([
      'blocked 0',
      ...Array(3).fill('passed 6'),
      'delayed 6',
      'passed 6',
    ]);
  });
});

describe.each(Object.keys(DRIVERS))('on a database of %s', (driver) => {
  function start(rules = [API], file = ':memory:') {
    const database = DRIVERS[driver].open(file);
    const limiter = limiterOn(sqliteStore({ database }), rules);
    return { database, limiter, rows: () => database.prepare(`SELECT count(*) AS n FROM ${TABLE}`).get().n };
  }

  test('expired rows go by themselves, a batch at a time, and a blocked one stays', async () => {
    const { limiter, rows } = start();
    for (let i = 0; i < 3000; i++) limiter.checkSync({ ip: address(i) });
    await limiter.block('api', address(1500), '1h');
    vi.advanceTimersByTime(59_000);
    // A block has a row of its own too.
    expect(rows()).toBe(3001);
    vi.setSystemTime(EPOCH + 120_000);
    vi.advanceTimersToNextTimer();
    expect(rows()).toBeGreaterThanOrEqual(3001 - 1024);
    vi.advanceTimersByTime(2000);
    expect(rows()).toBe(2);
    expect(limiter.checkSync({ ip: address(1500) }).outcome).toBe('blocked');
  });

  test('a flood of new keys that leaves no time for timers cannot outrun the sweeps', () => {
    const { limiter, rows } = start();
    for (let i = 0; i < 8000; i++) {
      // About 900 are alive at any time.
      vi.setSystemTime(EPOCH + 100 * i);
      limiter.checkSync({ ip: address(i) });
    }
    expect(rows()).toBeLessThan(3000);
  });

  test.each(["x'02'", "'text'", '7'])('a counter of %s fails only its own key, until that is reset', async (value) => {
    const { database, limiter } = start();
    limiter.checkSync({ ip });
    database.exec(`UPDATE ${TABLE} SET counter = ${value}`);
    expect([ip, address(1)].map((ip) => limiter.checkSync({ ip }).outcome)).toEqual(['unavailable', 'passed']);
    expect(await limiter.reset('api', ip)).toBe(true);
    expect(limiter.checkSync({ ip }).remaining).toBe(2);
  });

  test("the app's transaction is left alone, and cannot undo a count", () => {
    const { database, limiter } = start();
    database.exec('CREATE TABLE orders (id); BEGIN; INSERT INTO orders VALUES (1)');
    expect(limiter.checkSync({ ip }).outcome).toBe('unavailable');
    vi.advanceTimersByTime(3000);
    database.exec('COMMIT');
    expect(database.prepare('SELECT id FROM orders').all()).toEqual([{ id: 1 }]);
    expect(limiter.checkSync({ ip }).remaining).toBe(2);
  });

  test("the app's busy timeout is kept, and its database stays open", async () => {
    const file = freshFile();
    const { database, limiter } = start([API], file);
    // If SQLite did the waiting, this test would time out.
    database.exec('PRAGMA busy_timeout = 90000');
    const other = DRIVERS[driver].open(file);
    other.exec('BEGIN IMMEDIATE');
    expect(limiter.checkSync({ ip }).outcome).toBe('unavailable');
    other.close();
    await limiter.close();
    expect(database.prepare('PRAGMA busy_timeout').get()).toEqual({ timeout: 90_000 });
  });

  test('a table of that name with other columns is a failure, and keeps its rows', () => {
    const database = DRIVERS[driver].open(':memory:');
    database.exec(`CREATE TABLE ${TABLE} (note); INSERT INTO ${TABLE} VALUES ('mine')`);
    expect(limiterOn(sqliteStore({ database })).checkSync({ ip }).outcome).toBe('unavailable');
    expect(database.prepare(`SELECT * FROM ${TABLE}`).all()).toEqual([{ note: 'mine' }]);
  });

  test('a closed store leaves no timer, and serves the next limiter', async () => {
    const store = DRIVERS[driver].storeAt(freshFile());
    const first = limiterOn(store);
    first.checkSync({ ip });
    await first.close();
    expect(vi.getTimerCount()).toBe(0);
    expect(limiterOn(store).checkSync({ ip }).remaining).toBe(1);
  });
});
