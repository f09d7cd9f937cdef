import type { Terms } from '../contract.js';
import { type Algorithm, type Counter, empty } from './counter.js';
import { dropLapsedHolds, reservedSince } from './holds.js';

function endAfter(counter: Counter, { zone }: Terms, extra: number): number {
  return extra > 0 ? counter.stamp + zone.windowMs : Math.max(counter.stamp, counter.endsAt);
}

/**
 * One in each window's length, where a sliding window would round that one away. It uses the sliding window's counter,
 * so that a key keeps its count when its limit changes to 1 or from it.
 */
export const spacing: Algorithm = {
  refills: false,

  advance(counter, terms, elapsedMs) {
    if (counter.holds) dropLapsedHolds(counter);
    counter.used += counter.carry;
    counter.carry = 0;
    counter.endsAt = Math.min(counter.endsAt, counter.stamp - elapsedMs + terms.zone.windowMs);
    if (counter.endsAt <= counter.stamp) empty(counter);
  },

  rewind(counter, terms) {
    counter.endsAt = counter.stamp + terms.zone.windowMs;
  },

  reserved: (counter, _terms, enough) => reservedSince(counter, 0, enough),

  fitsAt: (counter, terms, _need, extra) => endAfter(counter, terms, extra),

  resetAfterMs: (counter, terms, extra, now) => endAfter(counter, terms, extra) - now,

  charge(counter, terms, units) {
    counter.used += units;
    counter.endsAt = endAfter(counter, terms, units);
  },

  refund(counter, _terms, units) {
    counter.used -= units;
    if (counter.used <= 0) empty(counter);
  },
};
