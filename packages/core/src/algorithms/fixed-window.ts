import type { Terms } from '../contract.js';
import { type Algorithm, type Counter, empty } from './counter.js';
import { dropLapsedHolds, reservedSince } from './holds.js';

/** The end of the calendar window that holds `time`. */
export function calendarEndOf({ windowBounds }: Terms, time: number): number {
  const bounds = windowBounds as NonNullable<typeof windowBounds>;
  if (time >= bounds[0] && time < bounds[3]) {
    return time < bounds[1] ? bounds[1] : time < bounds[2] ? bounds[2] : bounds[3];
  }
  // The store's clock is more than a window from the caller's. The count then lasts for a window's length.
  return time + bounds[3] - bounds[2];
}

/** The end of the window that a first charge at `time` would be in. */
export function windowEndAt(terms: Terms, time: number): number {
  const { windowMs } = terms.zone;
  if (terms.startsAtCharge) return time + windowMs;
  return windowMs > 0 ? (Math.floor(time / windowMs) + 1) * windowMs : calendarEndOf(terms, time);
}

function windowEnd(counter: Counter, terms: Terms): number {
  return counter.endsAt > 0 ? counter.endsAt : windowEndAt(terms, counter.stamp);
}

export const fixedWindow: Algorithm = {
  refills: false,

  advance(counter) {
    if (counter.holds) dropLapsedHolds(counter);
  },

  rewind(counter, terms, backMs) {
    counter.endsAt = terms.startsAtCharge ? counter.endsAt - backMs : windowEndAt(terms, counter.stamp);
  },

  reserved: (counter, _terms, enough) => reservedSince(counter, 0, enough),

  fitsAt: windowEnd,

  resetAfterMs: (counter, terms, _extra, now) => windowEnd(counter, terms) - now,

  charge(counter, terms, units) {
    if (counter.endsAt === 0) counter.carry = terms.anchor ?? 0;
    counter.endsAt = windowEnd(counter, terms);
    counter.used += units;
  },

  refund(counter, _terms, units) {
    counter.used -= units;
    if (counter.used <= 0) empty(counter);
  },
};
