// What can be wrong with a file. These run in every runtime, and so use no test framework.
import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createLimiter } from '@headgate/core';
import { sqliteStore } from '@headgate/sqlite';

const PAGE = 4096;
const NOBODY = 65534;

function appOn(store, options) {
  const rules = [{ id: 'api', limit: 3, window: '10000d', algorithm: 'fixed-window' }];
  const limiter = createLimiter({ store, rules, onStoreFailure: 'closed', logger: false, ...options });
  const failures = [];
  limiter.on('failure', ({ error }) => failures.push(error.message));
  const check = (ip = '203.0.113.7') => limiter.checkSync({ ip });
  return {
    limiter,
    check,
    expectFailure(pattern) {
      assert.equal(check().outcome, 'unavailable');
      assert.match(failures.at(-1), pattern);
    },
    async recovery() {
      for (let decision = check(); ; decision = check()) {
        if (decision.outcome !== 'unavailable') return decision;
        await sleep(20);
      }
    },
  };
}

/** Leaves a closed file in which the client has used one unit, and gives its bytes. */
async function usedFile({ open, file }) {
  const database = open(file);
  const app = appOn(sqliteStore({ database }));
  assert.equal(app.check().remaining, 2);
  await app.limiter.close();
  database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  database.close();
  return readFileSync(file);
}

/** How long the store asked to sleep during `step`. Unlike the time that passed, no load changes it. */
function sleptIn(step) {
  const { wait } = Atomics;
  let sleptMs = 0;
  Atomics.wait = (...args) => {
    sleptMs += args[3];
    return wait(...args);
  };
  try {
    step();
    return sleptMs;
  } finally {
    Atomics.wait = wait;
  }
}

const DAMAGE = {
  'one byte': () => Buffer.from('\n'),
  text: () => Buffer.from('These are my notes.\n'.repeat(500)),
  'a broken header': (bytes) => bytes.fill(0x55, 0, 100),
  'a broken schema': (bytes) => bytes.fill(0x55, 100, PAGE),
  'a broken table': (bytes) => bytes.fill(0x55, PAGE),
  'half a file': (bytes) => bytes.subarray(0, PAGE),
};

const damageCases = Object.entries(DAMAGE).map(([name, damage]) => [
  `a file with ${name} is a store failure, and is never overwritten`,
  async (rig) => {
    const damaged = damage(await usedFile(rig));
    // A given database is open already, and the store cannot see the file behind it.
    if (damaged.length === 1 && rig.driver === 'better-sqlite3') return;
    const file = `${rig.file}.damaged`;
    writeFileSync(file, damaged);
    const app = appOn(rig.storeAt(file));
    for (let i = 0; i < 3; i++) app.expectFailure(/limits\.db\.damaged: .*(not a database|malformed)/);
    await assert.rejects(app.limiter.reset('api', '203.0.113.7'));
    await app.limiter.close();
    assert(readFileSync(file).equals(damaged));
  },
]);

export const FAULT_CASES = {
  ...Object.fromEntries(damageCases),

  async 'a locked file costs one wait, within storeTimeout, and nothing is counted late'({ storeAt, open, file }) {
    const app = appOn(storeAt(file), { storeTimeout: '60ms' });
    app.check();
    for (let i = 0; i < 3; i++) app.check('203.0.113.8');
    const other = open(file);
    other.exec('BEGIN EXCLUSIVE');
    const fail = () => app.expectFailure(/limits\.db: database is locked, and was not free within 60 ms/);
    const sleptMs = sleptIn(fail);
    assert(sleptMs > 0 && sleptMs <= 60, `it slept ${sleptMs} ms`);
    for (let i = 0; i < 50; i++) assert.equal(sleptIn(fail), 0);
    assert.equal(app.check('203.0.113.8').outcome, 'limited');
    other.exec('ROLLBACK');
    assert.equal(app.check().remaining, 1);
    other.exec('BEGIN EXCLUSIVE');
    assert(sleptIn(fail) > 0);
  },

  async "the wait for another's checkpoint is not held against storeTimeout"({ storeAt, open, file }) {
    const app = appOn(storeAt(file), { storeTimeout: '20ms' });
    app.check();
    const other = open(file);
    const endsAt = Date.now() + 300;
    other.exec(`INSERT INTO headgate_counters_v1 VALUES ('checkpoint', ${endsAt}, x'00'); BEGIN IMMEDIATE`);
    app.expectFailure(/database is locked/);
    assert(Date.now() >= endsAt);
  },

  async 'a file is not ready while it is locked'({ storeAt, open, file }) {
    const { limiter } = appOn(storeAt(file));
    const other = open(file);
    other.exec('BEGIN IMMEDIATE');
    assert.equal(await limiter.ready(), false);
    other.exec('ROLLBACK');
    assert.equal(await limiter.ready(), true);
    assert.equal(other.prepare('SELECT count(*) AS found FROM headgate_counters_v1').get().found, 0);
  },

  async 'a file that is locked before it is set up is used once it is free'({ storeAt, open, file }) {
    const other = open(file);
    other.exec('BEGIN EXCLUSIVE');
    const app = appOn(storeAt(file));
    app.expectFailure(/database is locked/);
    other.exec('ROLLBACK');
    assert.equal(app.check().remaining, 2);
  },

  async 'a full database counts nothing more, and goes on when there is room'({ open, file }) {
    const database = open(file);
    const app = appOn(sqliteStore({ database }));
    app.check();
    database.exec('PRAGMA max_page_count = 2');
    const ips = Array.from({ length: 100 }, (_, i) => `10.0.0.${i}`);
    const turnedAway = ips.filter((ip) => app.check(ip).outcome === 'unavailable');
    assert(turnedAway.length > 0);
    database.exec('PRAGMA max_page_count = 1000');
    assert.deepEqual([app.check(turnedAway[0]).remaining, app.check().remaining], [2, 1]);
  },

  async 'a file that SQLite may only read is a store failure'(rig) {
    const bytes = await usedFile(rig);
    // The version that a writer must know. Unlike a file's mode, it also stops root.
    bytes[18] = 3;
    const file = `${rig.file}.newer`;
    writeFileSync(file, bytes);
    const app = appOn(rig.storeAt(file));
    app.expectFailure(/readonly database/);
    assert.equal(await app.limiter.ready(), false);
    await app.limiter.close();
    assert(readFileSync(file).equals(bytes));
  },

  async 'a connection that gives rows as arrays, or long names to columns, counts like any other'({ open, file }) {
    const database = open(file, { returnArrays: true });
    database.exec('PRAGMA short_column_names = OFF; PRAGMA full_column_names = ON');
    const app = appOn(sqliteStore({ database }));
    assert.deepEqual([app.check().remaining, app.check().remaining], [2, 1]);
    await app.limiter.resetAll();
    assert.equal(app.check().remaining, 2);
  },

  async 'counts outlive a restart'(rig) {
    await usedFile(rig);
    assert.equal(appOn(rig.storeAt(rig.file)).check().remaining, 1);
  },
};

/** Only a store that opens the file itself can open it again. */
export const PATH_CASES = {
  async 'a read-only file is a store failure until its mode changes'(rig) {
    const bytes = await usedFile(rig);
    const isRoot = process.getuid() === 0;
    if (isRoot && !process.seteuid) return;
    const folder = `${rig.file}.shared`;
    const file = path.join(folder, 'limits.db');
    mkdirSync(folder);
    for (const it of [path.dirname(folder), folder]) chmodSync(it, 0o777);
    if (isRoot) process.seteuid(NOBODY);
    try {
      writeFileSync(file, bytes, { mode: 0o444 });
      const app = appOn(rig.storeAt(file));
      app.expectFailure(/readonly database/);
      assert(readFileSync(file).equals(bytes));
      for (const ending of ['', '-wal', '-shm']) chmodSync(file + ending, 0o644);
      assert.equal((await app.recovery()).remaining, 1);
    } finally {
      if (isRoot) process.seteuid(0);
    }
  },

  async 'a missing folder, and then a damaged file, are failures until they are put right'({ storeAt, file }) {
    const inner = path.join(file, 'limits.db');
    const app = appOn(storeAt(inner));
    app.expectFailure(/its folder does not exist/);
    mkdirSync(file);
    writeFileSync(inner, 'no database');
    app.expectFailure(/not a database/);
    rmSync(inner);
    assert.equal(app.check().remaining, 2);
  },

  async 'after the file is deleted, old and new stores count together again'({ storeAt, file }) {
    const old = appOn(storeAt(file));
    for (let i = 0; i < 3; i++) old.check();
    for (const ending of ['', '-wal', '-shm']) rmSync(file + ending);
    const young = appOn(storeAt(file));
    assert.equal(young.check().remaining, 2);
    while (!old.check().allowed) await sleep(20);
    assert.equal(young.check().remaining, 0);
  },
};
