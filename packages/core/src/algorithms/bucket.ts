import type { Terms } from '../contract.js';
import { type Algorithm, type Counter, empty } from './counter.js';
import { dropLapsedHolds, reservedSince } from './holds.js';

// A token is `windowMs` ticks, and a millisecond refills `limit` ticks, so all the arithmetic is on whole numbers.

/** Milliseconds until `tokens` more tokens have arrived. */
function refillMs(counter: Counter, terms: Terms, tokens: number): number {
  return tokens > 0 ? Math.ceil((tokens * terms.zone.windowMs - counter.carry) / terms.limit) : 0;
}

/** Milliseconds until the bucket is full again, once `units` more are taken. */
function fullAfterMs(counter: Counter, terms: Terms, units: number): number {
  const tokens = counter.used + units;
  const ms = refillMs(counter, terms, tokens);
  return tokens <= terms.capacity ? ms : Math.min(ms, longestDebtMs(counter, terms, units));
}

/**
 * The limit may have been lowered since `endsAt` was set. What was taken under the old one then lasts until that end,
 * or as long as a refill from empty, whichever is later.
 */
function longestDebtMs(counter: Counter, { zone, limit, capacity }: Terms, units: number): number {
  const earlierMs = Math.max(counter.endsAt - counter.stamp, Math.ceil((capacity * zone.windowMs) / limit));
  return earlierMs + Math.ceil((units * zone.windowMs) / limit);
}

/** nginx's delay for a request that is about to take `need` tokens. */
export function queueDelayMs(counter: Counter, terms: Terms): number {
  const tokens = counter.used + terms.need - 1 - terms.delayAfter;
  return Math.max(0, Math.floor((tokens * terms.zone.windowMs - counter.carry) / terms.limit));
}

/**
 * Token bucket and leaky bucket. `used` is the whole tokens missing. The bucket is full at `endsAt` at the latest, and
 * only a charge puts that off, so a client that is refused waits no longer than one that stays quiet.
 */
export const bucket: Algorithm = {
  refills: true,

  advance(counter, terms, elapsedMs) {
    const { windowMs } = terms.zone;
    const ticks = elapsedMs * terms.limit + counter.carry;
    const tokens = Math.floor(ticks / windowMs);
    if (counter.holds) dropLapsedHolds(counter);
    counter.used -= tokens;
    counter.carry = Math.max(0, Math.min(windowMs - 1, ticks - tokens * windowMs));
    if (counter.used <= 0) empty(counter);
  },

  rewind(counter, _terms, backMs) {
    counter.endsAt -= backMs;
  },

  reserved: (counter, _terms, enough) => reservedSince(counter, 0, enough),

  fitsAt: (counter, terms, need) =>
    Math.min(counter.endsAt, counter.stamp + refillMs(counter, terms, counter.used + need - terms.capacity)),

  resetAfterMs(counter, terms, extra, now) {
    const end = counter.stamp + fullAfterMs(counter, terms, extra);
    return (extra === 0 && counter.endsAt > 0 ? Math.min(end, counter.endsAt) : end) - now;
  },

  charge(counter, terms, units) {
    counter.endsAt = counter.stamp + fullAfterMs(counter, terms, units);
    counter.used += units;
  },

  refund(counter, terms, units) {
    counter.used -= units;
    if (counter.used <= 0) empty(counter);
    else counter.endsAt = Math.min(counter.endsAt, counter.stamp + refillMs(counter, terms, counter.used));
  },
};
