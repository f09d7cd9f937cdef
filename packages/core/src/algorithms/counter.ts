import type { Terms } from '../contract.js';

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
  /**
   * Sliding window: the previous count. Bucket: ticks towards the next token. Log: where its live entries start.
   * Fixed window: its anchor.
   */
  carry = 0;
  /** When all that is counted has lapsed. 0 if nothing is counted. */
  endsAt = 0;
  /** 0 for no block. Negative for one that a dry run earned, which refuses nobody. */
  blockedUntil = 0;
  /** The ticket of the first refundable charge since the counter was last empty. */
  generation = 0;
  /** Ordered by `until`. */
  holds: Hold[] | undefined = undefined;
  /** Pairs of time and units, oldest first. */
  log: number[] | undefined = undefined;
  changed = false;
}

/**
 * Arithmetic on a counter. `extra` is units that are about to be charged. The methods that every request calls take and
 * give spans rather than new epoch times, each of which V8 would have to allocate.
 */
export interface Algorithm {
  /** Whether units can return at other times than the reset. */
  readonly refills: boolean;
  /** Ages a counter that is not empty, whose stamp has just moved on by `elapsedMs`. */
  advance(counter: Counter, terms: Terms, elapsedMs: number): void;
  /** Carries over what a counter holds, when its stamp has just moved back by `backMs`. It needs no limit. */
  rewind(counter: Counter, terms: Terms, backMs: number): void;
  /** The units that would no longer be in use if every reservation were refunded. It may stop counting at `enough`. */
  reserved(counter: Counter, terms: Terms, enough: number): number;
  /** The first time at which `need` fits, given that it does not fit now but can. */
  fitsAt(counter: Counter, terms: Terms, need: number, extra: number): number;
  resetAfterMs(counter: Counter, terms: Terms, extra: number, now: number): number;
  charge(counter: Counter, terms: Terms, units: number): void;
  /** `at` is when the units were charged, or `NEWEST` for fewer than are in use. */
  refund(counter: Counter, terms: Terms, units: number, at: number): void;
}

/** In place of a time: the newest units, whenever they were charged. */
export const NEWEST = Number.POSITIVE_INFINITY;

/** Forgets all that is counted. A block stays. */
export function empty(counter: Counter): void {
  counter.used = 0;
  counter.carry = 0;
  counter.endsAt = 0;
  counter.generation = 0;
  counter.holds = undefined;
  counter.log = undefined;
}

/** The end of the block that holds for these terms, or 0. Only a dry run sees the blocks of a dry run. */
export function blockEnd({ blockedUntil }: Counter, terms: Terms): number {
  return blockedUntil >= 0 ? blockedUntil : terms.role === 'shadow' ? -blockedUntil : 0;
}

/** When a store may forget the counter. 0 if it holds nothing. */
export function keptUntil(counter: Counter): number {
  return Math.max(counter.endsAt, Math.abs(counter.blockedUntil));
}
