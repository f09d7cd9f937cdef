import type { Terms } from '../contract.js';
import { type Algorithm, type Counter, empty, NEWEST } from './counter.js';
import { dropLapsedHolds, reservedSince } from './holds.js';

function windowStart(time: number, windowMs: number): number {
  return Math.floor(time / windowMs) * windowMs;
}

function weigh(current: number, previous: number, time: number, windowMs: number): number {
  if (previous <= 0) return current;
  return current + Math.floor((previous * (windowStart(time, windowMs) + windowMs - time)) / windowMs);
}

/** The units in use. In every other algorithm that is `used` itself. */
export function weighedUse(counter: Counter, terms: Terms): number {
  return weigh(counter.used, counter.carry, counter.stamp, terms.zone.windowMs);
}

/** How far into a window the previous count first weighs no more than `room`. */
function elapsedUntil(room: number, previous: number, windowMs: number): number {
  return windowMs - Math.ceil(((room + 1) * windowMs) / previous) + 1;
}

function updateEnd(counter: Counter, windowMs: number): void {
  if (counter.used === 0 && counter.carry === 0) empty(counter);
  else counter.endsAt = windowStart(counter.stamp, windowMs) + (counter.used > 0 ? 2 : 1) * windowMs;
}

export const slidingWindow: Algorithm = {
  refills: true,

  advance(counter, terms, elapsedMs) {
    if (counter.holds) dropLapsedHolds(counter);
    // Two windows on, the counter has already ended.
    if (windowStart(counter.stamp, terms.zone.windowMs) > counter.stamp - elapsedMs) {
      counter.carry = counter.used;
      counter.used = 0;
    }
  },

  rewind(counter, terms, backMs) {
    const { windowMs } = terms.zone;
    counter.used = weigh(counter.used, counter.carry, counter.stamp + backMs, windowMs);
    counter.carry = 0;
    updateEnd(counter, windowMs);
  },

  reserved(counter, terms, enough) {
    const { windowMs } = terms.zone;
    const start = windowStart(counter.stamp, windowMs);
    const inCurrent = reservedSince(counter, start, enough);
    if (inCurrent >= enough) return inCurrent;
    const inPrevious = reservedSince(counter, start - windowMs, Number.POSITIVE_INFINITY) - inCurrent;
    const unreserved = weigh(counter.used - inCurrent, counter.carry - inPrevious, counter.stamp, windowMs);
    return weighedUse(counter, terms) - unreserved;
  },

  fitsAt(counter, terms, need, extra) {
    const { windowMs } = terms.zone;
    const start = windowStart(counter.stamp, windowMs);
    const current = counter.used + extra;
    const room = terms.capacity - need;
    if (current <= room) return start + elapsedUntil(room - current, counter.carry, windowMs);
    return start + windowMs + elapsedUntil(room, current, windowMs);
  },

  resetAfterMs: (counter, { zone }, _extra, now) => windowStart(counter.stamp, zone.windowMs) + zone.windowMs - now,

  charge(counter, terms, units) {
    counter.used += units;
    updateEnd(counter, terms.zone.windowMs);
  },

  refund(counter, terms, units, at) {
    const { windowMs } = terms.zone;
    const start = windowStart(counter.stamp, windowMs);
    if (at === NEWEST && units > counter.used) {
      const weight = weigh(counter.used, counter.carry, counter.stamp, windowMs) - units;
      counter.carry = Math.ceil((weight * windowMs) / (start + windowMs - counter.stamp));
    }
    if (at >= start) counter.used = Math.max(0, counter.used - units);
    else if (at >= start - windowMs) counter.carry = Math.max(0, counter.carry - units);
    updateEnd(counter, windowMs);
  },
};
