import type { Terms } from '../store/contract.js';
import { bucket } from './bucket.js';
import { concurrency } from './concurrency.js';
import { type Algorithm, type Counter, empty } from './counter.js';
import { fixedWindow } from './fixed-window.js';
import { slidingLog } from './sliding-log.js';
import { slidingWindow } from './sliding-window.js';

export function algorithmOf(terms: Terms): Algorithm {
  switch (terms.zone.algorithm) {
    case 'sliding-window':
      return slidingWindow;
    case 'fixed-window':
      return fixedWindow;
    case 'bucket':
      return bucket;
    case 'sliding-log':
      return slidingLog;
    case 'concurrency':
      return concurrency;
  }
}

/** Drops a count or a block that has run out. Unlike `advance`, it does not depend on the limit. */
export function expire(counter: Counter, now: number): void {
  if (counter.endsAt <= now) empty(counter);
  if (counter.blockedUntil <= now) counter.blockedUntil = 0;
}

/** Brings a counter to the present. */
export function advance(counter: Counter, terms: Terms, now: number): void {
  const time = Math.max(now, counter.stamp);
  expire(counter, time);
  if (counter.endsAt > 0) algorithmOf(terms).advance(counter, terms, time);
  counter.stamp = time;
}
