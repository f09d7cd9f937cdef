import type { Terms } from '../store/contract.js';
import { type Algorithm, type Counter, empty } from './counter.js';
import { dropLapsedHolds, reservedSince } from './holds.js';

function windowEnd(counter: Counter, terms: Terms): number {
  if (counter.endsAt > 0) return counter.endsAt;
  const { windowMs, calendarEnd } = terms.zone;
  return calendarEnd ? calendarEnd(counter.stamp) : (Math.floor(counter.stamp / windowMs) + 1) * windowMs;
}

export const fixedWindow: Algorithm = {
  advance(counter, _terms, time) {
    dropLapsedHolds(counter, time);
  },

  used: (counter) => counter.used,

  usedUnreserved: (counter) => counter.used - reservedSince(counter, 0),

  fitsAt: windowEnd,

  resetAt: windowEnd,

  charge(counter, terms, units) {
    counter.endsAt = windowEnd(counter, terms);
    counter.used += units;
  },

  refund(counter, _terms, units) {
    counter.used -= units;
    if (counter.used <= 0) empty(counter);
  },
};
