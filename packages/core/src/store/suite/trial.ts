import type { Amendment, Check, Receipt, Store, Terms, Verdict, Zone } from '../../contract.js';
import { ALL_OR_NOTHING } from '../../contract.js';

/** A whole minute, so that windows start with each case. */
export const START = Date.UTC(2026, 0, 1);
export const PATIENCE_MS = 10_000;
const PATIENT = { remainingMs: () => PATIENCE_MS };

/** Each rejects if the store does not do what its name says. */
export type Cases = Record<string, (trial: Trial) => Promise<void>>;

/** Terms for a cost of 1 in a window of a second, unless told otherwise. */
export function termsOf(algorithm: Zone['algorithm'], limit: number, other: Partial<Terms> = {}, name = 'rule'): Terms {
  const windowMs = algorithm === 'concurrency' ? 0 : 1000;
  return {
    zone: { name: `${name}:${algorithm}`, tenant: undefined, algorithm, windowMs },
    limit,
    capacity: limit,
    need: 1,
    charge: other.need ?? 1,
    delayAfter: -1,
    blockMs: 0,
    leaseMs: algorithm === 'concurrency' ? 5000 : 0,
    countRefused: false,
    role: 'enforced',
    ...other,
  };
}

/** Drives one store. Times are ms from the start, and undefined leaves the time to the store. */
export class Trial {
  private latestTicket = 0;

  constructor(readonly store: Store) {}

  check(terms: Terms, key = 'client'): Check {
    return { terms, key, ticket: terms.leaseMs > 0 ? ++this.latestTicket : 0 };
  }

  async takeAll(at: number | undefined, checks: readonly Check[], mode = ALL_OR_NOTHING): Promise<Verdict[]> {
    return this.store.take(checks, mode, at === undefined ? at : START + at, PATIENT);
  }

  async take(at: number | undefined, terms: Terms, key?: string): Promise<Verdict> {
    return (await this.takeAll(at, [this.check(terms, key)]))[0] as Verdict;
  }

  async amend(at: number, ...amendments: Amendment[]): Promise<Receipt[]> {
    return this.store.amend(amendments, START + at, PATIENT);
  }

  /** Takes at each time, and compares the fields given for it. */
  async timeline(terms: Terms, steps: readonly (readonly [at: number, expected: Partial<Verdict>])[]): Promise<void> {
    for (const [index, [at, expected]] of steps.entries()) {
      expectFields(await this.take(at, terms), expected, `step ${index + 1}, at ${at} ms`);
    }
  }
}

export function expectFields<Actual>(actual: Actual | undefined, expected: Partial<Actual>, where: string): void {
  for (const name of Object.keys(expected) as (keyof Actual & string)[]) {
    if (actual?.[name] === expected[name]) continue;
    throw new Error(`${where}: ${name} is ${String(actual?.[name])}, expected ${String(expected[name])}`);
  }
}
