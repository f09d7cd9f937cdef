// The stores' own shortcuts, such as batches, bulk amendments and partial reads, against one plain step at a time.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EPOCH, STORES } from '../support/stores.ts';
import { SEED } from './arbitraries.ts';
import { PATIENT, plainStore, ZONES } from './plain-store.ts';

const demand = fc.record({
  limit: fc.constantFrom(3, 12, 12, 40),
  need: fc.constantFrom(0, 1, 1, 1, 1, 2, 3, 9),
  leaseMs: fc.constantFrom(0, 300, 2000, 2000),
  blockMs: fc.constantFrom(0, 0, 0, 0, 150),
  countRefused: fc.constantFrom(false, false, true),
  role: fc.constantFrom('enforced', 'enforced', 'enforced', 'shadow', 'counting'),
});
const request = fc.record({
  demands: fc.array(demand, { minLength: 1, maxLength: 2 }),
  mode: fc.record({ inOrder: fc.boolean(), peek: fc.constantFrom(false, false, false, true) }),
});
const change = fc.tuple(fc.nat(12), fc.nat(20));
const step = fc.record({
  elapsed: fc.oneof({ weight: 12, arbitrary: fc.nat(120) }, fc.nat(1200), fc.constantFrom(-200, -10_001, -86_400_000)),
  requests: fc.array(request, { maxLength: 5 }),
  changes: fc.array(change, { maxLength: 6 }),
});
const LEASE_ACTIONS = [...Array(7).fill('renew'), ...Array(6).fill('release')];
const ACTIONS = [...LEASE_ACTIONS, 'refund', 'refund', 'refund', 'charge', 'clear', 'block', 'unblock', 'reset'];

/** Returns all that the store answers. The requests of a step are sent together. */
async function play(store, { zone, ...window }, steps) {
  const isSlots = zone.algorithm === 'concurrency';
  const actions = isSlots ? LEASE_ACTIONS : ACTIONS;
  const answers = [];
  const charges = [];
  let [now, ticket] = [EPOCH, 0];
  const checkOf = ({ limit, need, leaseMs, countRefused, ...rest }, i) => ({
    terms: {
      zone,
      limit,
      capacity: limit,
      need,
      charge: need,
      delayAfter: zone.algorithm === 'bucket' ? 1 : -1,
      ...rest,
      ...window,
      leaseMs: isSlots ? leaseMs || 2000 : leaseMs,
      countRefused: countRefused && !isSlots && zone.algorithm !== 'bucket',
    },
    key: `key-${i}`,
    ticket: ++ticket,
  });
  for (const { elapsed, requests, changes } of steps) {
    now += elapsed;
    const sent = requests.map(({ demands }) => demands.map(checkOf));
    const verdicts = await Promise.all(sent.map((checks, i) => store.take(checks, requests[i].mode, now, PATIENT)));
    for (const [i, [origin]] of verdicts.entries()) if (origin.charged) charges.unshift({ check: sent[i][0], origin });
    const amendments = changes
      .filter(([place]) => charges[place])
      .map(([place, i]) => ({ ...charges[place], action: actions[i % actions.length], amount: 2 }))
      // A bulk refills a bucket once, so the amendments agree on the rate.
      .filter(({ check }, _, [first]) => zone.algorithm !== 'bucket' || check.terms.limit === first.check.terms.limit);
    const receipts = amendments.length > 0 ? await store.amend(amendments, now, PATIENT) : [];
    // Only a charge's receipt is ever used as an origin.
    answers.push(verdicts, ...receipts.map((it, i) => (amendments[i].action === 'charge' ? it : it.found)));
  }
  return answers;
}

const FIXED = ZONES.find(({ algorithm }) => algorithm === 'fixed-window');
const KINDS = [
  ...ZONES.map((zone) => [zone.algorithm, { zone }]),
  ['a window from the first charge', { zone: FIXED, startsAtCharge: true }],
  ['a balance', { zone: { ...FIXED, windowMs: 0, isBalance: true }, windowBounds: [0, 0, 8.64e15, 8.64e15 + 1] }],
];

test.each(KINDS)('%s is the same in every store', { timeout: 0 }, (_, kind) =>
  fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 40, size: 'max' }), async (steps) => {
      const expected = await play(plainStore(), kind, steps);
      for (const [name, emptyStore] of Object.entries(STORES)) {
        const store = emptyStore();
        store.open({ isFallback: true, warn() {} });
        expect(await play(store, kind, steps).finally(() => store.close?.()), name).toEqual(expected);
      }
    }),
    { seed: SEED, numRuns: Number(process.env.RUNS ?? 30) },
  ),
);
