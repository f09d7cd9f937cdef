import type { Claim } from '../planning/claim.js';
import type { Verdict } from '../store/contract.js';

export type Outcome = 'passed' | 'delayed' | 'limited' | 'blocked' | 'unavailable';

/** What one rule made of a request. A dry-run rule's result says what it would have done. */
export interface RuleResult {
  readonly ruleId: string;
  /** The counter's key, with secret values as digests. `{ digest: key }` names the counter in `reset` and the like. */
  readonly key: string;
  readonly allowed: boolean;
  readonly outcome: Outcome;
  readonly dryRun: boolean;
  /** These four are undefined if the outcome is `unavailable`. */
  readonly limit: number | undefined;
  readonly used: number | undefined;
  readonly remaining: number | undefined;
  readonly resetAfterMs: number | undefined;
  /** Undefined when allowed, or when waiting cannot help. */
  readonly retryAfterMs: number | undefined;
  readonly delayMs: number;
}

/** The same whole number. V8 boxes one that came from a float, and would then box that field of every later result. */
export const unboxed: (whole: number) => number = Math.trunc;

export function resultOf({ rule, key, terms }: Claim, verdict: Verdict): RuleResult {
  const { outcome } = verdict;
  const waitMs = unboxed(verdict.waitMs);
  const delayMs = unboxed(verdict.delayMs);
  const allowed = outcome === 'passed';
  return {
    ruleId: rule.id,
    key,
    allowed,
    outcome: allowed ? (delayMs > 0 ? 'delayed' : 'passed') : outcome === 'blocked' ? outcome : 'limited',
    dryRun: rule.dryRun,
    limit: terms.limit,
    used: unboxed(verdict.used),
    remaining: unboxed(verdict.remaining),
    resetAfterMs: waitMs,
    retryAfterMs: allowed || outcome === 'oversized' ? undefined : waitMs,
    delayMs: allowed ? delayMs : 0,
  };
}

export function presetResult({ rule, key, preset = 'unavailable' }: Claim): RuleResult {
  const zero = preset === 'limited' ? 0 : undefined;
  return {
    ruleId: rule.id,
    key,
    allowed: false,
    outcome: preset,
    dryRun: rule.dryRun,
    limit: zero,
    used: zero,
    remaining: zero,
    resetAfterMs: undefined,
    retryAfterMs: undefined,
    delayMs: 0,
  };
}

/** Whether the claim has a say in the decision: it is decided, no dry run, and not merely counted. */
export function isBinding(claim: Claim): boolean {
  return claim.result !== undefined && claim.terms.role === 'enforced';
}

/** The refusing claim with the longest wait, else the one with the least remaining; the first on a tie. */
export function decidingClaim(claims: readonly Claim[]): Claim | undefined {
  let deciding: Claim | undefined;
  for (let i = 0; i < claims.length; i++) {
    const claim = claims[i] as Claim;
    if (isBinding(claim) && (!deciding || outranks(claim.result as RuleResult, deciding.result as RuleResult)))
      deciding = claim;
  }
  return deciding;
}

function outranks(result: RuleResult, other: RuleResult): boolean {
  if (result.allowed !== other.allowed) return other.allowed;
  if (result.allowed) return (result.remaining as number) < (other.remaining as number);
  return (result.retryAfterMs ?? Number.POSITIVE_INFINITY) > (other.retryAfterMs ?? Number.POSITIVE_INFINITY);
}
