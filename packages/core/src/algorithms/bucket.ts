import type { Terms } from '../store/contract.js';
import { type Algorithm, type Counter, empty } from './counter.js';
import { dropLapsedHolds, reservedSince } from './holds.js';

// A token is `windowMs` ticks, and a millisecond refills `limit` ticks, so all the arithmetic is on whole numbers.

/** Milliseconds until `tokens` more tokens have arrived. */
function refillMs(counter: Counter, terms: Terms, tokens: number): number {
  return tokens > 0 ? Math.ceil((tokens * terms.zone.windowMs - counter.carry) / terms.limit) : 0;
}

function updateEnd(counter: Counter, terms: Terms, time: number): void {
  if (counter.used <= 0) empty(counter);
  else counter.endsAt = time + refillMs(counter, terms, counter.used);
}

/** nginx's delay for a request that is about to take `need` tokens. */
export function queueDelayMs(counter: Counter, terms: Terms): number {
  const tokens = counter.used + terms.need - 1 - terms.delayAfter;
  return Math.max(0, Math.floor((tokens * terms.zone.windowMs - counter.carry) / terms.limit));
}

/** Token bucket and leaky bucket. `used` is the whole tokens missing. */
export const bucket: Algorithm = {
  advance(counter, terms, time) {
    const { windowMs } = terms.zone;
    const { endsAt } = counter;
    const ticks = (time - counter.stamp) * terms.limit + counter.carry;
    const tokens = Math.floor(ticks / windowMs);
    dropLapsedHolds(counter, time);
    counter.used -= tokens;
    counter.carry = Math.max(0, Math.min(windowMs - 1, ticks - tokens * windowMs));
    updateEnd(counter, terms, time);
    // The end moves when the limit has changed. Even a refusal must save that, or its retry time would be wrong.
    if (counter.endsAt !== endsAt) counter.changed = true;
  },

  used: (counter) => counter.used,

  usedUnreserved: (counter) => Math.max(0, counter.used - reservedSince(counter, 0)),

  fitsAt: (counter, terms, need) => counter.stamp + refillMs(counter, terms, counter.used + need - terms.capacity),

  resetAt: (counter, terms, extra) => counter.stamp + refillMs(counter, terms, counter.used + extra),

  charge(counter, terms, units) {
    counter.used += units;
    updateEnd(counter, terms, counter.stamp);
  },

  refund(counter, terms, units) {
    counter.used -= units;
    updateEnd(counter, terms, counter.stamp);
  },
};
