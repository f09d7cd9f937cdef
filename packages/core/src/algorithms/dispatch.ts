import type { Terms } from '../contract.js';
import { bucket } from './bucket.js';
import { concurrency } from './concurrency.js';
import type { Algorithm, Counter } from './counter.js';
import { fixedWindow } from './fixed-window.js';
import { slidingLog } from './sliding-log.js';
import { slidingWindow, weighedUse } from './sliding-window.js';
import { spacing } from './spacing.js';

export function algorithmOf(terms: Terms): Algorithm {
  switch (terms.zone.algorithm) {
    case 'sliding-window':
      return terms.spaced ? spacing : slidingWindow;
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

// Every request makes these calls. V8 inlines one only if its place in the code always has the same target.

export function usedOf(counter: Counter, terms: Terms): number {
  return terms.zone.algorithm === 'sliding-window' ? weighedUse(counter, terms) : counter.used;
}

export function age(counter: Counter, terms: Terms, elapsedMs: number): void {
  const { algorithm } = terms.zone;
  if (algorithm === 'sliding-window' && !terms.spaced) slidingWindow.advance(counter, terms, elapsedMs);
  else if (algorithm === 'bucket') bucket.advance(counter, terms, elapsedMs);
  else if (algorithm === 'fixed-window') fixedWindow.advance(counter, terms, elapsedMs);
  else algorithmOf(terms).advance(counter, terms, elapsedMs);
}

export function resetAfterMs(counter: Counter, terms: Terms, extra: number, now: number): number {
  const { algorithm } = terms.zone;
  if (algorithm === 'sliding-window' && !terms.spaced) return slidingWindow.resetAfterMs(counter, terms, extra, now);
  if (algorithm === 'bucket') return bucket.resetAfterMs(counter, terms, extra, now);
  if (algorithm === 'fixed-window') return fixedWindow.resetAfterMs(counter, terms, extra, now);
  return algorithmOf(terms).resetAfterMs(counter, terms, extra, now);
}

export function addUnits(counter: Counter, terms: Terms, units: number): void {
  const { algorithm } = terms.zone;
  if (algorithm === 'sliding-window' && !terms.spaced) slidingWindow.charge(counter, terms, units);
  else if (algorithm === 'bucket') bucket.charge(counter, terms, units);
  else if (algorithm === 'fixed-window') fixedWindow.charge(counter, terms, units);
  else algorithmOf(terms).charge(counter, terms, units);
}
