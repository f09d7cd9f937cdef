import { createLimiter } from '@headgate/core';
import { asyncLockingStore, syncLockingStore } from '@headgate/core/internal';
import { storeSuite } from '@headgate/core/store';
import { describe, expect, onTestFinished, test } from 'vitest';
import { EPOCH } from '../support/stores.ts';
import { Database } from './database.ts';

const KINDS = {
  synchronous: (database) => syncLockingStore(database.syncBackend()),
  asynchronous: (database) => asyncLockingStore(database.asyncBackend()),
};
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

/** Processes of their own, which take turns at the calls. */
function several(stores) {
  let calls = 0;
  const next = () => stores[calls++ % stores.length];
  return { take: (...args) => next().take(...args), amend: (...args) => next().amend(...args) };
}

describe.each([
  ['synchronous', () => KINDS.synchronous(new Database())],
  ['asynchronous', () => KINDS.asynchronous(new Database())],
  ['three asynchronous on one database', () => several(Array(3).fill(new Database()).map(KINDS.asynchronous))],
])('the suite, %s', (_, emptyStore) => {
  for (const { name, run } of storeSuite(emptyStore)) test(name, run);
});

describe.each(Object.entries(KINDS))('%s', (_, storeOn) => {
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
  const limiter = limiterOn(KINDS.synchronous(database), { onStoreFailure: 'closed' });
  expect(limiter.checkSync({ ip: '192.0.2.1' }).remaining).toBe(99);
  database.write = () => {
    throw new Error('the disk is full');
  };
  expect(limiter.checkSync({ ip: '192.0.2.1' }).outcome).toBe('unavailable');
});

describe('the asynchronous store', () => {
  const zone = { name: 'zone', algorithm: 'fixed-window', windowMs: 60_000 };
  const terms = {
    zone,
    limit: 9,
    capacity: 9,
    need: 1,
    charge: 1,
    delayAfter: -1,
    blockMs: 0,
    leaseMs: 0,
    role: 'enforced',
  };
  const deadlineIn = (ms) => ({
    ms,
    remainingMs() {
      return this.ms;
    },
  });
  const take = async (store, key, deadline = deadlineIn(20_000)) =>
    (await store.take([{ terms, key, ticket: 0 }], { inOrder: false, peek: false }, undefined, deadline))[0].used;

  test('four limiters that each send 300 requests at once admit 100, in a transaction each', async () => {
    const database = frozenDatabase();
    const limiters = Array.from({ length: 4 }, () => limiterOn(KINDS.asynchronous(database)));
    const burst = (limiter) => Array.from({ length: 300 }, () => limiter.consume('api', 'a'));
    const decisions = await Promise.all(limiters.flatMap(burst));
    expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(100);
    expect([database.transactions.length, database.heldLocks]).toEqual([4, 0]);
  });

  test("locks each name once and in order, and learns the database's time", async () => {
    const database = frozenDatabase();
    const store = KINDS.asynchronous(database);
    expect(store.now()).toBeUndefined();
    expect(await Promise.all(['b', 'a', 'b'].map((key) => take(store, key)))).toEqual([1, 1, 2]);
    expect(database.transactions).toEqual([['zone a', 'zone b']]);
    expect(store.now() - EPOCH).toSatisfy((ms) => ms >= -1 && ms < 60_000);
  });

  test('leaves out a call whose time ran out in the wait for a lock', async () => {
    const database = frozenDatabase();
    const store = KINDS.asynchronous(database);
    const free = await database.acquire('zone a');
    const deadline = deadlineIn(20_000);
    const calls = Promise.allSettled([take(store, 'a', deadline), take(store, 'a')]);
    await expect.poll(() => database.transactions).toHaveLength(1);
    deadline.ms = 0;
    free();
    expect(await calls).toMatchObject([{ reason: { message: 'the database did not answer in time' } }, { value: 1 }]);
  });

  test('runs the others again, once, when a commit came too late for one call', async () => {
    const database = frozenDatabase();
    const deadline = deadlineIn(5000);
    const beforeCommit = () => {
      database.clock = () => EPOCH + 5000;
      deadline.ms = 0;
    };
    const store = asyncLockingStore(database.asyncBackend({ beforeCommit }));
    const calls = await Promise.allSettled([take(store, 'a', deadline), take(store, 'a')]);
    expect(calls).toMatchObject([{ status: 'rejected' }, { value: 1 }]);
    expect(await take(store, 'a')).toBe(2);
  });

  test('reads again when it is overtaken, and locks first after three times', async () => {
    const database = frozenDatabase();
    const read = async (names) => ({ ...database.read(names), commit: async () => 'overtaken', rollback() {} });
    const reads = [];
    const store = asyncLockingStore({ ...database.asyncBackend(), read: (names) => reads.push(names) && read(names) });
    expect([await take(store, 'a'), reads.length, database.transactions.length]).toEqual([1, 3, 1]);
  });

  test('asks for a second more when it has to connect, but not during an outage', async () => {
    const backend = frozenDatabase().asyncBackend();
    const state = { mustConnect: false, isDown: false };
    const store = asyncLockingStore({
      lock: (names) => (state.isDown ? Promise.reject(new Error('down')) : backend.lock(names)),
      mustConnect: () => state.mustConnect,
    });
    const asksAtOnce = async (change) => {
      Object.assign(state, change);
      let wishMs = 0;
      const answer = take(store, 'a', { ...deadlineIn(20_000), extend: (ms) => (wishMs = ms) }).catch(() => {});
      const asked = wishMs > 0;
      await answer;
      return asked;
    };
    const changes = [{}, {}, { mustConnect: true }, { isDown: true }, {}, { isDown: false }, { mustConnect: false }];
    const asked = [];
    for (const change of changes) asked.push(await asksAtOnce(change));
    expect(asked).toEqual([true, false, true, true, false, false, false]);
  });

  test('never repeats a commit that failed', async () => {
    const database = frozenDatabase();
    const store = asyncLockingStore(database.asyncBackend({ beforeCommit: () => Promise.reject(new Error('reset')) }));
    const calls = await Promise.allSettled([take(store, 'a'), take(store, 'b')]);
    expect(calls.map(({ reason }) => reason.message)).toEqual(['reset', 'reset']);
    expect(database.transactions).toHaveLength(1);
  });

  test('abandons a transaction that hangs, serves on, and writes nothing when it wakes', async () => {
    const database = frozenDatabase();
    const backend = database.asyncBackend();
    const signals = [];
    const store = asyncLockingStore({ lock: (names, signal) => signals.push(signal) && backend.lock(names) });
    const free = await database.acquire('zone a');
    const deadline = deadlineIn(5);
    const stuck = take(store, 'a', deadline).catch(({ message }) => message);
    await expect.poll(() => signals).toHaveLength(1);
    const next = take(store, 'b');
    deadline.ms = 0;
    expect([await stuck, await next]).toEqual(['the database did not answer in time', 1]);
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
    free();
    expect(await take(store, 'a')).toBe(1);
  });

  test('closes its back end after the calls that were waiting', async () => {
    const database = frozenDatabase();
    let rowsAtClose = 0;
    const store = asyncLockingStore({ ...database.asyncBackend(), close: () => (rowsAtClose = database.rows.size) });
    await Promise.all([take(store, 'a'), store.close()]);
    expect(rowsAtClose).toBe(1);
  });
});
