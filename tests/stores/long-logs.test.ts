// SQLite and Postgres keep a long counter decoded between requests. That must never change an answer.
import { createLimiter } from '@headgate/core';
import { memoryStore } from '@headgate/memory';
import { postgresStore } from '@headgate/postgres';
import { sqliteStore } from '@headgate/sqlite';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { syncLockingStore } from '../../packages/sqlite/src/sync-store.js';
import { freshTable, serverOnDemand } from '../postgres/rig.ts';
import { SEED } from '../properties/arbitraries.ts';
import { DRIVERS } from '../sqlite/drivers.mjs';
import { freshFile } from '../sqlite/files.ts';
import { EPOCH } from '../support/stores.ts';
import { Database } from './database.ts';

const postgresUrl = serverOnDemand();
const LIMIT = 200;
const LOG = { id: 'log', algorithm: 'sliding-log', limit: LIMIT, window: '1s' };
const ip = '203.0.113.7';

/** Limiters on one clock, and a log that the first has filled with an entry for each millisecond. */
async function filled(stores, rule = LOG, entries = LIMIT) {
  const clock = { now: EPOCH };
  const options = {
    rules: [rule],
    clock: () => clock.now,
    storeTimeout: '20s',
    onStoreFailure: 'closed',
    logger: false,
  };
  const limiters = stores.map((store) => createLimiter({ ...options, store }));
  onTestFinished(() => Promise.all(limiters.map((limiter) => limiter.close())));
  const decisions = [];
  for (; decisions.length < entries; clock.now++) decisions.push(await limiters[0].check({ ip }));
  return { clock, limiters, decisions };
}

const twice = (make) => [make(), make()];
const PAIRS = {
  async postgres() {
    const source = { url: await postgresUrl(), table: freshTable() };
    return twice(() => postgresStore(source));
  },
};
for (const [name, { open, storeAt }] of Object.entries(DRIVERS)) {
  PAIRS[name] = (file = freshFile()) => twice(() => storeAt(file));
  PAIRS[`one connection of ${name}`] = (database = open(freshFile())) => twice(() => sqliteStore({ database }));
}

test.each(Object.keys(PAIRS))('two limiters on %s answer as memory does', async (name) => {
  const step = fc.record({
    elapsed: fc.constantFrom(0, 0, 1, 1, 9),
    who: fc.constantFrom(0, 0, 0, 1),
    action: fc.constantFrom('check', 'check', 'check', 'peek', 'refund', 'count'),
    place: fc.nat(),
  });
  const steps = fc.sample(step, { seed: SEED, numRuns: 700 });
  async function play(stores) {
    const { clock, limiters, decisions } = await filled(stores, { ...LOG, countWhen: { status: 401 } });
    const answers = [];
    for (const { elapsed, who, action, place } of steps) {
      clock.now += elapsed;
      if (action === 'check' || action === 'peek') {
        const decision = await (action === 'check' ? limiters[who].check({ ip }) : limiters[who].peek('log', ip));
        if (action === 'check' && decision.allowed) decisions.push(decision);
        answers.push([decision.allowed, decision.remaining, decision.results[0].used, decision.resetAfterMs]);
      } else {
        await decisions.splice(place % decisions.length, 1)[0]?.settle({ status: action === 'count' ? 401 : 200 });
      }
    }
    return answers;
  }
  const expected = await play(Array(2).fill(memoryStore()));
  expect(new Set(expected.map(([allowed]) => allowed)).size).toBe(2);
  expect(await play(await PAIRS[name]())).toEqual(expected);
});

test('a write that fails leaves no entry behind', async () => {
  const database = new Database();
  const { clock, limiters } = await filled([syncLockingStore(database.syncBackend())], LOG, LIMIT - 1);
  const [limiter] = limiters;
  database.write = (changes) => {
    delete database.write;
    throw new Error(`no room for ${changes.length} row`);
  };
  expect((await limiter.check({ ip })).allowed).toBe(false);
  clock.now += 500;
  expect((await limiter.check({ ip })).remaining).toBe(0);
  // All that came before the failure has lapsed.
  clock.now += 499;
  expect((await limiter.peek('log', ip)).results[0].used).toBe(1);
});

describe.each(Object.entries(DRIVERS))('%s', (_, { open, storeAt }) => {
  /** A connection that calls `before` with the SQL of each statement that it is about to run. */
  function watched(file, before) {
    const database = open(file);
    const prepare = (sql) => {
      const statement = database.prepare(sql);
      const watch =
        (method) =>
        (...values) => {
          before(sql, values);
          return statement[method](...values);
        };
      return { run: watch('run'), get: watch('get'), all: watch('all') };
    };
    return { exec: (sql) => database.exec(sql), prepare };
  }

  test('a flood of refusals reads the log once, and sees what the app then deletes', async () => {
    let reads = 0;
    const database = watched(freshFile(), (sql, [name]) => {
      if (sql.startsWith('SELECT counter') && name === `log:sl1000 ${ip}`) reads++;
    });
    const [limiter] = (await filled([sqliteStore({ database })])).limiters;
    reads = 0;
    for (let i = 0; i < 50; i++) expect((await limiter.check({ ip })).allowed).toBe(false);
    expect(reads).toBe(1);
    database.exec('DELETE FROM headgate_counters_v1');
    expect((await limiter.check({ ip })).remaining).toBe(LIMIT - 1);
  });

  test('the last unit goes to one request, though another connection takes it just before the write', async () => {
    const file = freshFile();
    let overtake: (() => void) | undefined;
    const database = watched(file, (sql) => {
      if (sql.startsWith('INSERT')) overtake?.();
    });
    const [limiter, other] = (await filled([sqliteStore({ database }), storeAt(file)], LOG, LIMIT - 1)).limiters;
    await limiter.peek('log', ip);
    const passed = [];
    overtake = () => {
      overtake = undefined;
      passed.push(other.checkSync({ ip }).allowed);
    };
    passed.push(limiter.checkSync({ ip }).allowed);
    expect(passed).toEqual([true, false]);
  });
});
