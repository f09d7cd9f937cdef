import type { Amendment, Check, Verdict } from '../contract.js';
import { StoreTimeout } from '../store/timeout.js';
import { refundOfFinal } from './key-counters.js';
import type { LimiterStore } from './limiter-store.js';

/**
 * If a call that missed its deadline is answered after all, takes back what nobody will settle: its reservations and
 * slots, and for a request that was not served every charge.
 */
export async function undoLateAnswer(
  error: Error,
  store: LimiterStore,
  isServed: Promise<boolean>,
  clock: { now(): number },
): Promise<void> {
  const late = error instanceof StoreTimeout ? error.claimAnswer() : undefined;
  if (!late) return;
  try {
    const [answer, served] = await Promise.all([late.answer, isServed]);
    const amendments = late.checks.flatMap((check, i) => {
      const verdict = (answer as Partial<Verdict>[] | undefined)?.[i];
      return verdict?.outcome === 'passed' && verdict.charged
        ? undoing(check, verdict as Verdict, served, clock.now())
        : [];
    });
    if (amendments.length > 0) await store.undo(amendments);
  } catch {
    // The failure has been reported, and what cannot be undone stays charged.
  }
}

function undoing(check: Check, origin: Verdict, served: boolean, now: number): Amendment[] {
  const { leaseMs, zone } = check.terms;
  if (zone.algorithm === 'concurrency') return [{ action: 'release', check, origin }];
  if (leaseMs > 0)
    return [
      { action: 'release', check, origin },
      { action: 'refund', check, amount: origin.charged, origin },
    ];
  return served ? [] : refundOfFinal(check, origin, now);
}
