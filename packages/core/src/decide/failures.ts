import type { Amendment, Check, Verdict } from '../contract.js';
import type { CompiledRule, RuleCheck } from '../rules/compiled-rule.js';
import { StoreTimeout } from '../store/guarded-store.js';
import type { Key } from '../store/memory/fingerprint.js';
import type { LimiterDecision } from './decision.js';
import { refundOfFinal } from './key-counters.js';
import type { RequestRecord } from './record.js';
import { UNAVAILABLE } from './verdict.js';

/** Throws the error of one that failed closed, unless a rule before it may yet refuse the request. */
export function reportFailedLookups({ engine, failures = [], error, manner }: RequestRecord): void {
  for (const it of failures) engine.reporter.failed('lookup', it.rule, it.policy, it.error);
  if (error && !manner.mode.inOrder) throw error;
}

export function concludeFailures({ undoLate = [], error }: RequestRecord, decision: LimiterDecision): void {
  for (const undo of undoLate) undo(decision.allowed && !error);
  // In order, a lookup's error counts only if the request gets past the rules before it, which keep their charge.
  if (error === undefined || !decision.allowed) return;
  void decision.cancel();
  throw error;
}

/** A request is refused for a failure only by a rule that could have refused it for its count. */
export function policyOf({ terms }: RuleCheck, hasFallbackFailed: boolean): CompiledRule['onStoreFailure'] {
  const { rule, role, isUnlimited, zone } = terms;
  // The fallback does not know what has been spent, and would give the whole balance again.
  const isClosed = hasFallbackFailed || (zone.isBalance && rule.onStoreFailure === 'fallback');
  const policy = isClosed ? 'closed' : rule.onStoreFailure;
  if (policy !== 'closed' || (role === 'enforced' && !isUnlimited)) return policy;
  // The fallback knows of blocks.
  return role === 'enforced' && !hasFallbackFailed ? 'fallback' : 'open';
}

/** Follows each rule's `onStoreFailure`, and leaves in the record what the fallback is to be asked. */
export function turnToFallback(record: RequestRecord, error: Error): void {
  const { engine, checks, split, manner } = record;
  const { fallback } = engine.stores;
  let asked: RuleCheck[] = [];
  const closed = new Set<RuleCheck>();
  expectLateAnswer(record, error);
  for (const check of split?.asked ?? checks) {
    const policy = policyOf(check, record.store === fallback);
    engine.reporter.failed('store', check.terms.rule, policy, error);
    if (policy === 'fallback' && closed.size === 0) asked.push(check);
    if (policy !== 'closed') continue;
    closed.add(check);
    if (manner.mode.inOrder) break;
    asked = [];
  }
  if (manner.isSync && asked.length > 0 && !fallback.guarded.synchronous) {
    throw new TypeError('checkSync needs a synchronous fallbackStore: use check');
  }
  record.store = fallback;
  record.split = { asked, known: checks.map((check, i) => (closed.has(check) ? UNAVAILABLE : split?.known[i])) };
}

/**
 * If a call that missed its deadline is answered after all, takes back what nobody will settle: its reservations and
 * slots, and for a request that was not served every charge.
 */
function expectLateAnswer(record: RequestRecord, error: Error): void {
  const late = error instanceof StoreTimeout ? error.claimAnswer() : undefined;
  if (!late) return;
  const { store } = record;
  const { context } = record.engine;
  const undo = async (isServed: boolean): Promise<void> => {
    try {
      const answer = (await late.answer) as Partial<Verdict>[] | undefined;
      const amendments = late.checks.flatMap((check, i) => {
        const verdict = answer?.[i];
        const isCharged = verdict?.outcome === 'passed' && verdict.charged;
        return isCharged ? undoing(check, verdict as Verdict, isServed, context.now()) : [];
      });
      if (amendments.length > 0) await store.guarded.undo(amendments);
    } catch {
      // The failure has been reported, and what cannot be undone stays charged.
    }
  };
  record.undoLate = [...(record.undoLate ?? []), undo];
}

function undoing(check: Check<Key>, origin: Verdict, isServed: boolean, now: number): Amendment<Key>[] {
  const { leaseMs, zone } = check.terms;
  const release = { action: 'release', check, origin } as const;
  if (zone.algorithm === 'concurrency') return [release];
  if (leaseMs > 0) return [release, { action: 'refund', check, amount: origin.charged, origin }];
  return isServed ? [] : refundOfFinal(check, origin, now);
}
