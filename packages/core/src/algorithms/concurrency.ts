import { type Algorithm, type Counter, empty } from './counter.js';
import { dropLapsedHolds, lastLeaseEnd } from './holds.js';

/** Nobody knows when a request in flight will end, so this is the wait that a client is told. */
export const IN_FLIGHT_RETRY_MS = 1000;

function endWithLastLease(counter: Counter): void {
  counter.endsAt = lastLeaseEnd(counter);
  if (counter.endsAt === 0) empty(counter);
}

/** The holds are the slots, and `used` is their sum. */
export const concurrency: Algorithm = {
  refills: false,

  advance(counter) {
    if (counter.holds) counter.used -= dropLapsedHolds(counter);
  },

  rewind: endWithLastLease,

  reserved: () => 0,

  fitsAt: (counter) => counter.stamp + IN_FLIGHT_RETRY_MS,

  resetAfterMs: () => 0,

  charge(counter, _terms, units) {
    counter.used += units;
    endWithLastLease(counter);
  },

  refund(counter, _terms, units) {
    counter.used -= units;
    endWithLastLease(counter);
  },
};
