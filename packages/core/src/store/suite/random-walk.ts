import { amendCounter } from '../../algorithms/amend.js';
import { Counter } from '../../algorithms/counter.js';
import { takeFromCounters } from '../../algorithms/take.js';
import type { Amendment, Check, Origin, Store, Zone } from '../../contract.js';
import { nameOf } from '../names.js';
import { expectFields, Trial, termsOf } from './trial.js';

const STEPS = 400;
const ACTIONS = ['release', 'renew', 'charge', 'refund', 'refund', 'clear', 'block', 'unblock', 'reset'] as const;

/** The plainest store there can be. */
function referenceStore(): Store {
  const saved = new Map<string, Counter>();
  const load = (check: Check): Counter => Object.assign(new Counter(), saved.get(nameOf(check)), { changed: false });
  const save = (check: Check, counter: Counter | undefined): void => {
    if (counter?.changed) saved.set(nameOf(check), counter);
  };
  return {
    take(checks, mode, now = 0) {
      const counters = checks.map(load);
      const verdicts = takeFromCounters(counters, checks, mode, now);
      for (const [i, check] of checks.entries()) save(check, counters[i]);
      return verdicts;
    },
    amend: (amendments, now = 0) =>
      amendments.map((amendment) => {
        const counter = load(amendment.check);
        const receipt = amendCounter(counter, amendment, now);
        save(amendment.check, counter);
        return receipt;
      }),
  };
}

/** Gives a store and the reference the same fixed sequence of mixed operations, and compares every answer. */
export async function randomWalk(trial: Trial, algorithm: Zone['algorithm']): Promise<void> {
  const reference = new Trial(referenceStore());
  let seed = 1;
  const below = (bound: number): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % bound;
  };
  const charges: { check: Check; origin: Origin | undefined }[] = [];
  let at = 0;
  for (let step = 1; step <= STEPS; step++) {
    at += below(3) * below(200);
    const where = `step ${step}, at ${at} ms`;
    const charge = charges[charges.length - 1 - below(8)];
    if (charge && below(3) === 0) {
      const action = ACTIONS[below(algorithm === 'concurrency' ? 2 : ACTIONS.length)] as Amendment['action'];
      const amendment = { ...charge, action, amount: action === 'block' ? 300 : 1 };
      const [receipt] = await reference.amend(at, amendment);
      // Only a charge's receipt is ever used as an origin.
      const { found, wasHeld } = receipt ?? {};
      const expected = action === 'charge' ? { ...receipt } : { found, wasHeld };
      expectFields((await trial.amend(at, amendment))[0], expected, `${where}, ${action}`);
      continue;
    }
    const leaseMs = algorithm === 'concurrency' || below(2) === 0 ? 700 : 0;
    const capacity = 4 + below(2);
    // How soon a bucket is full after its rate has changed is left to the store.
    const limit = algorithm === 'bucket' ? 4 : capacity;
    const check = trial.check(
      termsOf(algorithm, limit, { capacity, need: 1 + below(2), leaseMs, blockMs: below(9) ? 0 : 250 }),
    );
    const [expected] = await reference.takeAll(at, [check]);
    const [actual] = await trial.takeAll(at, [check]);
    expectFields(actual, { ...expected }, where);
    if (leaseMs > 0 && expected?.charged) charges.push({ check, origin: expected });
  }
}
