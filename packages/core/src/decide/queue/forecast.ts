import { DAY_MS } from '../../config/duration.js';
import type { RuleTerms, RuleVerdict } from '../../rules/compiled-rule.js';

/** A calendar day, when the clocks go forward. */
const SHORTEST_PERIOD_MS = (DAY_MS * 23) / 24;

/** What the store last said of a counter. */
export interface Word {
  readonly terms: RuleTerms;
  readonly verdict: RuleVerdict;
  /** When it was asked, by this process's time. */
  readonly askedAt: number;
}

/** Units that are free `elapsedMs` later, if nobody else takes any. Only a bucket's refill is certain. */
export function freeUnits({ terms: { zone, limit, capacity }, verdict }: Word, elapsedMs: number): number {
  if (zone.algorithm !== 'bucket' || verdict.outcome === 'blocked') return verdict.remaining;
  return Math.min(capacity, verdict.remaining + Math.floor((Math.max(0, elapsedMs) * limit) / zone.windowMs));
}

/** No sooner than this after the word can so many units have been admitted. 0 if nothing is known. */
export function leastWaitMs({ terms, verdict }: Word, units: number): number {
  const { zone, limit, capacity, need } = terms;
  const { outcome, remaining, waitMs } = verdict;
  if (outcome === 'blocked') return (verdict.blockedUntil ?? verdict.now) - verdict.now;
  if (units <= remaining || zone.algorithm === 'concurrency' || outcome === 'crowded') return 0;
  // Time brings a balance nothing, so only the store can tell who gets the rest.
  if (zone.isBalance) return 0;
  // The store's wait is for one request of this cost.
  const isTold = outcome === 'limited' && units >= need;
  const firstMs = isTold ? waitMs : 0;
  // Any of the units ahead may be given back.
  if (terms.settles) return firstMs;
  if (zone.algorithm === 'bucket' || zone.algorithm === 'sliding-window') {
    const rest = units - (isTold ? need : Math.min(capacity, remaining + 1));
    return firstMs + Math.max(0, Math.floor((rest * zone.windowMs) / limit));
  }
  const laterWindows = Math.ceil((units - remaining) / limit) - 1;
  return (zone.algorithm === 'fixed-window' ? waitMs : firstMs) + laterWindows * (zone.windowMs || SHORTEST_PERIOD_MS);
}
