import type { Terms, Zone } from '../contract.js';
import { followAnchor } from './anchor.js';
import { bucket } from './bucket.js';
import { concurrency } from './concurrency.js';
import { type Algorithm, type Counter, empty } from './counter.js';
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

export function usedOf(counter: Counter, terms: Terms): number {
  return terms.zone.algorithm === 'sliding-window' ? weighedUse(counter, terms) : counter.used;
}

const LEAST_SMALL_STEP_MS = 10_000;
const MOST_SMALL_STEP_MS = 3_600_000;

/** Drops a count or a block that has run out. Unlike `advance`, it does not depend on the limit. */
export function expire(counter: Counter, now: number): void {
  if (counter.endsAt <= now) empty(counter);
  if (Math.abs(counter.blockedUntil) <= now) counter.blockedUntil = 0;
}

/** Brings a counter to the present. */
export function advance(counter: Counter, terms: Terms, now: number): void {
  if (counter.stamp > now) rewind(counter, terms, now);
  const elapsedMs = Math.max(0, now - counter.stamp);
  counter.stamp = Math.max(now, counter.stamp);
  const { anchor } = terms;
  if (anchor !== undefined && anchor !== counter.carry && counter.endsAt > 0) followAnchor(counter, terms, anchor);
  expire(counter, counter.stamp);
  if (counter.endsAt > 0) algorithmOf(terms).advance(counter, terms, elapsedMs);
}

/**
 * A small step back of the clock is waited out, so that clocks that disagree grant nothing. After a larger one, which
 * is taken for a correction, the counter moves back with all that it holds.
 */
export function rewind(counter: Counter, terms: Terms, now: number): void {
  const backMs = counter.stamp - now;
  if (backMs <= smallStepMs(terms.zone)) return;
  counter.stamp = now;
  counter.blockedUntil -= Math.sign(counter.blockedUntil) * Math.min(backMs, Math.abs(counter.blockedUntil));
  counter.holds = counter.holds?.map((hold) => ({ ...hold, at: hold.at - backMs, until: hold.until - backMs }));
  if (counter.endsAt > 0) algorithmOf(terms).rewind(counter, terms, backMs);
  // Even a refusal must save this, or the wait would start again at each try.
  counter.changed = true;
}

/** One window, within bounds. */
export function smallStepMs({ algorithm, windowMs }: Zone): number {
  if (algorithm === 'fixed-window' && windowMs === 0) return MOST_SMALL_STEP_MS;
  return Math.min(Math.max(windowMs, LEAST_SMALL_STEP_MS), MOST_SMALL_STEP_MS);
}
