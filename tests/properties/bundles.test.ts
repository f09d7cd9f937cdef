// Counters with so many holds that they bundle them: every store against the others, and against one without bundles.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { syncLockingStore } from '../../packages/sqlite/src/sync-store.js';
import { Database } from '../stores/database.ts';
import { EPOCH, STORES } from '../support/stores.ts';
import { SEED } from './arbitraries.ts';
import { PATIENT, plainStore, ZONES } from './plain-store.ts';

const LEASE_MS = 1280;
/** Holds that are taken within one such span share a bundle. */
const SPAN_MS = LEASE_MS / 64;
const BUNDLING = { ...STORES, locking: () => syncLockingStore(new Database().syncBackend()) };
const MODE = { inOrder: false, peek: false };

const stepsOf = (elapsed) =>
  fc.array(
    fc.record({
      elapsed,
      opened: fc.constantFrom(0, 1, 5, 40, 90),
      need: fc.constantFrom(1, 1, 2, 60),
      /** A second check refuses, so the first must leave no trace. */
      isRefused: fc.constantFrom(false, false, false, false, true),
      /** Each is a run of holds, counted from the newest, and what is done to them. */
      changes: fc.array(fc.tuple(fc.nat(200), fc.nat(30), fc.nat(24)), { maxLength: 3 }),
    }),
    { maxLength: 25, size: 'max' },
  );

const LEASE_ACTIONS = [['renew'], ['renew'], ['release'], ['release', 'renew', 'release']];
const ACTIONS = [
  ...Array(4)
    .fill([...LEASE_ACTIONS, ['release', 'refund'], ['release', 'refund']])
    .flat(),
  ['reset'],
];

/** Returns all that the store answers. */
async function play(store, zone, steps) {
  const isSlots = zone.algorithm === 'concurrency';
  const actions = isSlots ? [...Array(6).fill(LEASE_ACTIONS).flat(), ['reset']] : ACTIONS;
  const answers = [];
  const charges = [];
  let [now, ticket] = [EPOCH, 0];
  const checkOf = (key, need) => {
    const amounts = { limit: 250, capacity: 250, need, charge: need, delayAfter: -1, blockMs: 0 };
    return {
      terms: { zone, ...amounts, leaseMs: LEASE_MS, countRefused: false, role: 'enforced' },
      key,
      ticket: ++ticket,
    };
  };
  for (const { elapsed, opened, need, isRefused, changes } of steps) {
    now += elapsed;
    const sent = Array.from({ length: opened }, () => [checkOf('a', need), ...(isRefused ? [checkOf('b', 251)] : [])]);
    const verdicts = await Promise.all(sent.map((checks) => store.take(checks, MODE, now, PATIENT)));
    for (const [i, [origin]] of verdicts.entries()) if (origin.charged) charges.unshift({ check: sent[i][0], origin });
    answers.push(verdicts.map(([verdict]) => ({ ...verdict, isBundled: undefined })));
    for (const [from, count, choice] of changes) {
      const amendments = charges
        .slice(from, from + count)
        .flatMap((charge) => actions[choice].map((action) => ({ ...charge, action, amount: charge.origin.charged })));
      // A slot's `wasHeld` holds only if it is sent alone.
      const calls = isSlots && count % 2 === 0 ? amendments.map((it) => [it]) : [amendments];
      for (const call of amendments.length > 0 ? calls : []) {
        const receipts = await store.amend(call, now, PATIENT);
        if (!isSlots || call.length === 1) answers.push(receipts.map(({ wasHeld }) => wasHeld));
      }
    }
  }
  return answers;
}

function expectAllToAgree(reference, zone, elapsed) {
  const agree = async (steps) => {
    const expected = await play(reference(), zone, steps);
    for (const [name, emptyStore] of Object.entries(BUNDLING)) {
      const store = emptyStore();
      store.open({ isFallback: true, warn() {} });
      expect(await play(store, zone, steps).finally(() => store.close?.()), name).toEqual(expected);
    }
  };
  return fc.assert(fc.asyncProperty(stepsOf(elapsed), agree), { seed: SEED, numRuns: Number(process.env.RUNS ?? 8) });
}

test.each(ZONES)('$algorithm: bundles change no answer while each is of one instant', { timeout: 0 }, (zone) =>
  expectAllToAgree(
    plainStore,
    zone,
    fc.oneof({ weight: 8, arbitrary: fc.nat(8) }, fc.nat(70)).map((spans) => spans * SPAN_MS),
  ),
);

test.each(ZONES)('$algorithm: every store bundles alike, whatever the clock does', { timeout: 0 }, (zone) =>
  expectAllToAgree(
    BUNDLING.locking,
    zone,
    fc.oneof({ weight: 12, arbitrary: fc.nat(30) }, fc.nat(1400), fc.constantFrom(-200, -10_001)),
  ),
);
