import { END_OF_TIME } from '../contract.js';
import type { RuleResult } from '../reporting/records.js';
import type { RuleCheck, RuleVerdict } from '../rules/compiled-rule.js';

export type { RuleVerdict };

/** In the order of the checks. A check that went unasked, or was skipped after a failure, has none. */
export type Verdicts = readonly (RuleVerdict | undefined)[];

export const DENIED: RuleVerdict = {
  outcome: 'denied',
  charged: 0,
  used: 0,
  remaining: 0,
  waitMs: 0,
  nextUnitMs: undefined,
  delayMs: 0,
  blockedUntil: undefined,
  now: 0,
  at: 0,
  generation: 0,
};
export const UNAVAILABLE: RuleVerdict = { ...DENIED, outcome: 'unavailable' };
export const LEFT: RuleVerdict = { ...DENIED, outcome: 'left' };

/** `waitMs` is undefined for a ban that has no end. */
export function banVerdict(outcome: 'limited' | 'blocked', waitMs: number | undefined): RuleVerdict {
  if (waitMs !== undefined) return { ...DENIED, outcome, waitMs };
  return outcome === 'blocked' ? { ...DENIED, outcome: 'banned' } : DENIED;
}

/** Whether the verdict refuses the request: it is no dry run's. */
export function refuses({ terms }: RuleCheck, verdict: RuleVerdict | undefined): boolean {
  return verdict !== undefined && verdict.outcome !== 'passed' && terms.role === 'enforced';
}

/** Whether the rule has a queue, and only its count or its waiters stand in the way. */
export function isWorthWaiting(check: RuleCheck, verdict: RuleVerdict): boolean {
  const { outcome, isBehind } = verdict;
  if (!check.terms.rule.queue || (check.verdict !== undefined && !isBehind)) return false;
  return (outcome === 'limited' || outcome === 'crowded') && retryAfterMsOf(verdict) !== undefined;
}

export function refusalOf({ outcome }: RuleVerdict): RuleResult['outcome'] {
  if (outcome === 'banned') return 'blocked';
  return outcome === 'blocked' || outcome === 'unavailable' || outcome === 'shed' ? outcome : 'limited';
}

/** Of a refusal. Undefined if waiting cannot help. */
export function retryAfterMsOf({ outcome, now, waitMs }: RuleVerdict): number | undefined {
  const mayPass = outcome === 'limited' || outcome === 'blocked' || outcome === 'crowded' || outcome === 'shed';
  return mayPass && now + waitMs !== END_OF_TIME ? Math.trunc(waitMs) : undefined;
}

/** A refusal outranks a pass, a longer wait a shorter one, and less remaining more. */
export function outranks(verdict: RuleVerdict, other: RuleVerdict): boolean {
  const passes = verdict.outcome === 'passed';
  if (passes !== (other.outcome === 'passed')) return !passes;
  if (passes) return verdict.remaining < other.remaining;
  return (retryAfterMsOf(verdict) ?? Number.POSITIVE_INFINITY) > (retryAfterMsOf(other) ?? Number.POSITIVE_INFINITY);
}
