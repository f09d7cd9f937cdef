import type { Terms } from '../store/contract.js';

/** Units that a request in flight has reserved. */
export interface Hold {
  readonly ticket: number;
  readonly units: number;
  readonly at: number;
  readonly until: number;
}

/**
 * A working copy of one counter. Times are epoch ms. A store loads it, has it judged, and keeps it if `changed`.
 * Its arrays are only modified along with `changed`, so a store may lend its own.
 *
 * @example
 * const counter = Object.assign(new Counter(), saved.get(name));
 */
export class Counter {
  /** The latest time seen. Arithmetic runs on it, so a clock that steps back grants nothing. */
  stamp = 0;
  used = 0;
  /** Sliding window: the previous count. Bucket: ticks towards the next token. Log: where its live entries start. */
  carry = 0;
  /** When all that is counted has lapsed. 0 if nothing is counted. */
  endsAt = 0;
  blockedUntil = 0;
  /** The ticket of the first refundable charge since the counter was last empty. */
  generation = 0;
  /** Ordered by `until`. */
  holds: Hold[] | undefined = undefined;
  /** Pairs of time and units, oldest first. */
  log: number[] | undefined = undefined;
  changed = false;
}

/** Arithmetic on a counter. `extra` is units that are about to be charged. */
export interface Algorithm {
  /** Moves a counter that is not empty from its stamp to a time that is not earlier. */
  advance(counter: Counter, terms: Terms, time: number): void;
  used(counter: Counter, terms: Terms): number;
  /** What `used` would be if every reservation were refunded. */
  usedUnreserved(counter: Counter, terms: Terms): number;
  /** The first time at which `need` fits, given that it does not fit now but can. */
  fitsAt(counter: Counter, terms: Terms, need: number, extra: number): number;
  resetAt(counter: Counter, terms: Terms, extra: number): number;
  charge(counter: Counter, terms: Terms, units: number): void;
  refund(counter: Counter, terms: Terms, units: number, at: number): void;
}

/** Forgets all that is counted. A block stays. */
export function empty(counter: Counter): void {
  counter.used = 0;
  counter.carry = 0;
  counter.endsAt = 0;
  counter.generation = 0;
  counter.holds = undefined;
  counter.log = undefined;
}
