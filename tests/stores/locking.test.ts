import { createLimiter } from '@headgate/core';
import { storeSuite } from '@headgate/core/store';
import { describe, expect, onTestFinished, test } from 'vitest';
import { syncLockingStore } from '../../packages/sqlite/src/sync-store.js';
import { EPOCH } from '../support/stores.ts';
import { Database } from './database.ts';

const storeOn = (database) => syncLockingStore(database.syncBackend());
const RULE = { id: 'api', algorithm: 'fixed-window', limit: 100, window: '1m' };

function frozenDatabase() {
  const database = new Database();
  database.clock = () => EPOCH;
  return database;
}

function limiterOn(store, options = {}) {
  const limiter = createLimiter({ store, rules: [RULE], storeTimeout: '20s', logger: false, ...options });
  onTestFinished(() => limiter.close());
  return limiter;
}

describe('the suite', () => {
  for (const { name, run } of storeSuite(() => storeOn(new Database()))) test(name, run);
});

describe('rows', () => {
  test("time is the database's, and a row lasts a little longer than its count or block", async () => {
    const database = frozenDatabase();
    const limiter = limiterOn(storeOn(database));
    const lifetimes = () => [...database.rows.values()].map(({ expiresAt }) => expiresAt - EPOCH);
    expect((await limiter.consume('api', 'a')).resetAfterMs).toBe(60_000);
    expect(lifetimes()).toEqual([90_000]);
    await limiter.block('api', 'a', '1h');
    expect(lifetimes()).toEqual([3_630_000, 3_630_000]);
    await limiter.reset('api', 'a');
    await limiter.peek('api', 'b');
    // What is left says that the block is lifted, for counters of other windows.
    expect(lifetimes()).toEqual([3_630_000]);
  });

  test("under an injected clock, a row still expires by the database's", async () => {
    const database = frozenDatabase();
    await limiterOn(storeOn(database), { clock: () => 10_000 }).consume('api', 'a');
    expect([...database.rows.values()]).toMatchObject([{ expiresAt: EPOCH + 80_000 }]);
  });

  test('a row that cannot be read fails only its own requests, and stays until it is reset', async () => {
    const database = frozenDatabase();
    const limiter = limiterOn(storeOn(database), { onStoreFailure: 'closed' });
    const errors = [];
    limiter.on('failure', ({ error }) => errors.push(error));
    await limiter.consume('api', 'bad');
    const [[name, row]] = database.rows;
    row.bytes = Uint8Array.of(7);
    const outcomes = async (...keys) =>
      (await Promise.all(keys.map((key) => limiter.consume('api', key)))).map(({ outcome }) => outcome);
    expect(await outcomes('a', 'bad', 'b')).toEqual(['passed', 'unavailable', 'passed']);
    expect(errors).toMatchObject([{ name: 'CounterError', message: expect.stringContaining(name) }]);
    expect(database.rows.get(name).bytes).toEqual(Uint8Array.of(7));
    expect(await limiter.reset('api', 'bad')).toBe(true);
    expect(await outcomes('bad')).toEqual(['passed']);
  });

  test.each([
    [{ values: [] }, 'the database read 0 of 2 rows'],
    [{ now: EPOCH + 0.5 }, 'and not whole epoch ms'],
  ])('a back end that gives %o fails, and its locks are freed', async (wrong, message) => {
    const database = frozenDatabase();
    const limiter = limiterOn(storeOn(database));
    database.read = (names) => ({ ...Database.prototype.read.call(database, names), ...wrong });
    await expect(limiter.reset('api', 'a')).rejects.toThrow(message);
    delete database.read;
    expect((await limiter.consume('api', 'a')).remaining).toBe(99);
  });
});

test('the synchronous store serves checkSync, and a failed commit admits nothing', () => {
  const database = frozenDatabase();
  const limiter = limiterOn(storeOn(database), { onStoreFailure: 'closed' });
  expect(limiter.checkSync({ ip: '192.0.2.1' }).remaining).toBe(99);
  database.write = () => {
    throw new Error('the disk is full');
  };
  expect(limiter.checkSync({ ip: '192.0.2.1' }).outcome).toBe('unavailable');
});
