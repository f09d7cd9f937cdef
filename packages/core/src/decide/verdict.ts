import type { Verdict } from '../contract.js';
import type { RuleResult } from '../reporting/records.js';
import type { RuleCheck } from '../rules/compiled-rule.js';

/**
 * A store's verdict, or one that needs no store: `denied` by a limit of 0, `banned` for good, or `unavailable` after a
 * failure.
 */
export interface RuleVerdict extends Omit<Verdict, 'outcome'> {
  readonly outcome: Verdict['outcome'] | 'denied' | 'banned' | 'unavailable';
  /** Its figures are then of this process and this outage, and not the key's. */
  readonly isFallback?: boolean;
}

/** The check of a request that an override refuses. Its limit is 0. */
export interface BanCheck extends RuleCheck {
  readonly verdict: RuleVerdict;
}

/** In the order of the checks. A check that went unasked, or was skipped after a failure, has none. */
export type Verdicts = readonly (RuleVerdict | undefined)[];

const NO_FIGURES = { charged: 0, used: 0, remaining: 0, waitMs: 0, delayMs: 0, now: 0, at: 0, generation: 0 };
const DENIED: RuleVerdict = { outcome: 'denied', ...NO_FIGURES };
export const UNAVAILABLE: RuleVerdict = { outcome: 'unavailable', ...NO_FIGURES };

/** `waitMs` is undefined for a ban that has no end. */
export function banVerdict(outcome: 'limited' | 'blocked', waitMs: number | undefined): RuleVerdict {
  if (waitMs !== undefined) return { ...DENIED, outcome, waitMs };
  return outcome === 'blocked' ? { ...DENIED, outcome: 'banned' } : DENIED;
}

export function needsNoStore({ terms }: RuleCheck): boolean {
  return terms.limit === 0;
}

export function verdictWithoutStore(check: RuleCheck): RuleVerdict | undefined {
  if (!needsNoStore(check)) return undefined;
  if ('verdict' in check) return (check as BanCheck).verdict;
  return check.terms.involvement === 'failed' ? UNAVAILABLE : DENIED;
}

/** Whether the verdict refuses the request: it is no dry run's. */
export function refuses({ terms }: RuleCheck, verdict: RuleVerdict | undefined): boolean {
  return verdict !== undefined && verdict.outcome !== 'passed' && terms.role === 'enforced';
}

/** The same whole number. V8 boxes one that came from a float, and would then box that field of every later result. */
const unboxed: (whole: number) => number = Math.trunc;

export function resultOf({ terms, key }: RuleCheck, verdict: RuleVerdict): RuleResult {
  const { id, dryRun } = terms.rule;
  const allowed = verdict.outcome === 'passed';
  const delayMs = allowed ? unboxed(verdict.delayMs) : 0;
  const hasFigures = allowed || verdict.outcome !== 'unavailable';
  const hasLimit = hasFigures && !terms.isUnlimited;
  return {
    ruleId: id,
    key,
    allowed,
    outcome: allowed ? (delayMs > 0 ? 'delayed' : 'passed') : refusalOf(verdict),
    dryRun,
    limit: hasLimit ? terms.limit : undefined,
    used: hasFigures ? unboxed(verdict.used) : undefined,
    remaining: hasLimit ? unboxed(verdict.remaining) : undefined,
    resetAfterMs: hasFigures && terms.limit > 0 ? unboxed(verdict.waitMs) : undefined,
    retryAfterMs: allowed ? undefined : retryAfterMsOf(verdict),
    delayMs,
  };
}

function refusalOf({ outcome }: RuleVerdict): RuleResult['outcome'] {
  if (outcome === 'banned') return 'blocked';
  return outcome === 'blocked' || outcome === 'unavailable' ? outcome : 'limited';
}

/** Of a refusal. Undefined if waiting cannot help. */
function retryAfterMsOf({ outcome, waitMs }: RuleVerdict): number | undefined {
  return outcome === 'limited' || outcome === 'blocked' || outcome === 'crowded' ? unboxed(waitMs) : undefined;
}

/** A refusal outranks a pass, a longer wait a shorter one, and less remaining more. */
export function outranks(verdict: RuleVerdict, other: RuleVerdict): boolean {
  const passes = verdict.outcome === 'passed';
  if (passes !== (other.outcome === 'passed')) return !passes;
  if (passes) return verdict.remaining < other.remaining;
  return (retryAfterMsOf(verdict) ?? Number.POSITIVE_INFINITY) > (retryAfterMsOf(other) ?? Number.POSITIVE_INFINITY);
}
