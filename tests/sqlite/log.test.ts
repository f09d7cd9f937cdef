import { statSync } from 'node:fs';
import { createLimiter } from '@headgate/core';
import { sqliteStore } from '@headgate/sqlite';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { EPOCH } from '../support/stores.ts';
import { DRIVERS } from './drivers.mjs';
import { freshFile } from './files.ts';

const MB = 1e6;
const ip = '203.0.113.7';
const settingOf = (database, pragma) => Object.values(database.prepare(`PRAGMA ${pragma}`).get())[0];

beforeEach(() => void vi.useFakeTimers({ now: EPOCH, toFake: ['Date', 'setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

// A file with no test fails, as this one would on Node 20 without better-sqlite3.
if (Object.keys(DRIVERS).length === 0) test.skip('the log needs a driver of SQLite');

describe.each(Object.keys(DRIVERS))('the log of a database of %s', (driver) => {
  const { open } = DRIVERS[driver];

  /** Each request logs 64 kB, and takes a millisecond. */
  function start(file = freshFile(), database = open(file)) {
    database.exec('PRAGMA page_size = 65536');
    const rules = [{ id: 'api', limit: 1e9, window: '1d' }];
    const limiter = createLimiter({ store: sqliteStore({ database }), rules, logger: false });
    onTestFinished(() => limiter.close());
    const failures = [];
    limiter.on('failure', ({ error }) => failures.push(error.message));
    const bytes = () => statSync(`${file}-wal`).size;
    const checkpoints = [];
    const exec = database.exec.bind(database);
    const hooks = { beforeCheckpoint() {} };
    database.exec = (sql) => {
      if (/wal_checkpoint/.test(sql)) checkpoints.push(hooks.beforeCheckpoint());
      return exec(sql);
    };
    /** Gives the log's largest size. */
    function write(megabytes) {
      let most = 0;
      for (let i = 0; i < 16 * megabytes; i++) {
        vi.advanceTimersByTime(1);
        limiter.checkSync({ ip });
        most = Math.max(most, bytes());
      }
      return most;
    }
    return { file, database, limiter, failures, bytes, checkpoints, hooks, write };
  }
  const letSleepsPassTime = () =>
    vi.spyOn(Atomics, 'wait').mockImplementation((...args) => void vi.setSystemTime(Date.now() + args[3]));

  test('starts again when it is full, and gives its room back after the burst', () => {
    const { write, bytes, failures, limiter } = start();
    expect(write(40)).toBeLessThan(17 * MB);
    vi.advanceTimersByTime(2000);
    expect(bytes()).toBeLessThan(MB);
    expect([failures, limiter.checkSync({ ip }).results[0].used]).toEqual([[], 641]);
  });

  test('grows behind a reader that stays, with few checkpoints and no failure, and shrinks after it', () => {
    const { file, write, bytes, failures, checkpoints } = start();
    write(1);
    const reader = open(file);
    reader.exec('BEGIN; SELECT count(*) FROM headgate_counters_v1');
    expect(write(30)).toBeGreaterThan(30 * MB);
    expect(checkpoints.length).toBeLessThan(10);
    reader.close();
    vi.advanceTimersByTime(1000);
    expect([bytes() < MB, failures]).toEqual([true, []]);
  });

  // Before 3.51.3, a checkpoint that begins after another has moved everything can lose what a third party writes.
  test('has one checkpoint at a time, and none of SQLite’s own', () => {
    const first = start();
    const second = start(first.file);
    letSleepsPassTime();
    first.hooks.beforeCheckpoint = () => {
      const before = second.checkpoints.length;
      vi.advanceTimersByTime(1000);
      return second.checkpoints.length - before;
    };
    first.write(17);
    expect(first.checkpoints[0]).toBe(0);
    expect([first, second].map(({ database }) => settingOf(database, 'wal_autocheckpoint'))).toEqual([0, 0]);
  });

  test('holds a writer back during another’s checkpoint, and not for ever if that process has died', () => {
    const { file, write, checkpoints, failures } = start();
    write(15);
    open(file).exec(`INSERT INTO headgate_counters_v1 VALUES ('checkpoint', ${Date.now() + 1500}, x'00')`);
    const sleep = letSleepsPassTime();
    expect(write(1)).toBeLessThan(17 * MB);
    expect([sleep.mock.calls.length > 1000, checkpoints.length]).toEqual([true, 0]);
    expect(write(8)).toBeLessThan(20 * MB);
    expect([checkpoints.length > 0, failures]).toEqual([true, []]);
  });

  test('takes in what the app writes, and is SQLite’s own again when the last store has closed', async () => {
    const first = start();
    const { database, bytes } = first;
    const second = start(first.file, database);
    database.exec('CREATE TABLE uploads AS SELECT zeroblob(20000000)');
    vi.advanceTimersByTime(1000);
    expect(bytes()).toBeLessThan(MB);
    await first.limiter.close();
    expect(settingOf(database, 'wal_autocheckpoint')).toBe(0);
    await second.limiter.close();
    expect(settingOf(database, 'wal_autocheckpoint')).toBe(1000);
  });

  test('is synced for the app’s commits as the app has asked, and never for the store’s', () => {
    const { file, database, limiter, failures } = start();
    const seen = [];
    database.exec(`CREATE TABLE seen (level);
      CREATE TRIGGER spy AFTER UPDATE ON headgate_counters_v1 BEGIN INSERT INTO seen SELECT * FROM pragma_synchronous; END;
      PRAGMA trusted_schema = ON; PRAGMA synchronous = FULL`);
    const check = () => {
      limiter.checkSync({ ip });
      seen.push(settingOf(database, 'synchronous'));
    };
    vi.advanceTimersByTime(1000);
    check();
    check();
    database.exec('PRAGMA synchronous = EXTRA');
    check();
    const other = open(file);
    other.exec('BEGIN IMMEDIATE');
    vi.spyOn(Atomics, 'wait').mockImplementation((...args) => void vi.advanceTimersByTime(args[3]));
    check();
    other.close();
    expect([seen, failures.length]).toEqual([[2, 2, 3, 3], 1]);
    expect(database.prepare('SELECT level FROM seen').all()).toEqual([{ level: 1 }, { level: 1 }]);
  });
});
