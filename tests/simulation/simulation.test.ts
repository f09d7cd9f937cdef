// Whole limiters on one store, under faults, against the invariants. `SEED=7 RUNS=5000` tries more cases.
import { postgresStore } from '@headgate/postgres';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { freshTable, serverOnDemand } from '../postgres/rig.ts';
import { SEED } from '../properties/arbitraries.ts';
import { DRIVER, freshFile } from '../sqlite/files.ts';
import { STORES } from '../support/stores.ts';
import { scenario } from './scenario.ts';
import { play } from './world.ts';

const RUNS = Number(process.env.RUNS ?? 400);
const postgresUrl = serverOnDemand();

/** What the scenarios on memory must have run into, or passing would mean little. */
const EXERCISED = {
  served: ['all-or-nothing', 'in-order'],
  limit: ['by', 'from'],
  window: ['by', 'from'],
  'limit 1': ['refuses'],
  'dry run': ['would refuse'],
  limited: ['in the store', 'in the process'],
  blocked: ['in the store', 'in the process'],
  balance: ['spent', 'closed in an outage'],
  crowded: ['in the store'],
  anchor: [
    'at the first request',
    'within a minute',
    'stale',
    'missing',
    'in seconds',
    'moved',
    'restarts the count',
    'joins a count that had none',
  ],
  block: [
    'earned',
    'grown',
    'not yet',
    'after several refusals',
    'lifted by unblock',
    'lifted by reset',
    'sent after an outage',
    'of an unlimited plan',
    'passed by an exemption',
  ],
  'override of a key': ['limit', 'window'],
  'override of an address': ['0', 'unlimited'],
  settled: ['by setCost', 'by countWhen', 'by a header'],
  settlement: ['sent after an outage'],
  reservation: ['freed by a later mount', 'freed by a later rule'],
  threshold: ['crossed', 'caught up'],
  adjust: ['up', 'down'],
  rules: ['another limit', 'another window', 'another dryRun'],
  lookup: ['failed, open', 'failed, closed', 'late, open', 'late, closed'],
  outage: ['of one', 'of all'],
  'store failure': ['fallback', 'open', 'closed'],
  take: ['rejected', 'lost', 'late'],
  amend: ['rejected', 'lost', 'late'],
  step: ['burst', 'block'],
};

/** Returns how often each thing happened. */
async function simulate(emptyStore, numRuns) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => vi.useRealTimers());
  const counts = {};
  const tally = (name) => {
    counts[name] = (counts[name] ?? 0) + 1;
  };
  await fc.assert(
    fc.asyncProperty(scenario, (drawn) => play(drawn, emptyStore(), tally)),
    { seed: SEED, numRuns },
  );
  if (process.env.RUNS) console.info(Object.fromEntries(Object.entries(counts).sort()));
  return counts;
}

test('the invariants hold on memory, under every feature and fault', { timeout: 0 }, async () => {
  const counts = await simulate(STORES.memory, RUNS);
  const names = Object.entries(EXERCISED).flatMap(([kind, cases]) => cases.map((it) => `${kind}: ${it}`));
  expect(names.filter((name) => !counts[name])).toEqual([]);
  expect(counts['scenario: cut short'] ?? 0).toBeLessThan(RUNS / 20);
});

const REAL_STORES = {
  Valkey: { share: 1 / 20, prepare: () => STORES.valkey },
  Postgres: {
    share: 1 / 50,
    prepare: () => postgresUrl().then((url) => () => postgresStore({ url, table: freshTable() })),
  },
  ...(DRIVER && { SQLite: { share: 1 / 40, prepare: () => () => DRIVER.storeAt(freshFile()) } }),
};

test.for(Object.keys(REAL_STORES))('the invariants hold on %s', { timeout: 0 }, async (name) => {
  const { share, prepare } = REAL_STORES[name];
  const counts = await simulate(await prepare(), Math.ceil(RUNS * share));
  expect(counts['step: request']).toBeGreaterThan(0);
});
