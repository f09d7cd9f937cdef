import type { Answer, Store } from '../../contract.js';
import { CALENDAR_CASES } from './calendar-cases.js';
import { ALGORITHMS, CASES } from './cases.js';
import { randomWalk } from './random-walk.js';
import { TIMING_CASES } from './timing-cases.js';
import { Trial } from './trial.js';

interface StoreCase {
  readonly name: string;
  /** Rejects with an error that says what differs. */
  run(): Promise<void>;
}

/**
 * The cases that every store passes, for any test runner. `emptyStore` is called once for each case.
 *
 * @example
 * for (const { name, run } of storeSuite(() => myStore())) test(name, run);
 */
export function storeSuite(emptyStore: () => Answer<Store>): StoreCase[] {
  const cases = { ...CASES, ...CALENDAR_CASES, ...TIMING_CASES };
  for (const algorithm of ALGORITHMS) {
    cases[`${algorithm} agrees with the reference on mixed operations`] = (trial) => randomWalk(trial, algorithm);
  }
  return Object.entries(cases).map(([name, steps]) => ({
    name,
    async run() {
      const store = await emptyStore();
      store.open?.({ isFallback: false, warn() {} });
      try {
        await steps(new Trial(store));
      } finally {
        await store.close?.();
      }
    },
  }));
}
