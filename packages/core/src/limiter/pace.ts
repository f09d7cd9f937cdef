import { ALL_OR_NOTHING, PEEK } from '../contract.js';
import type { LimiterDecision } from '../decide/decision.js';
import type { Engine } from '../decide/engine.js';
import { leaseOf, type RequestLease } from '../decide/lease.js';
import { lineNameOf, type Obstacle } from '../decide/stay.js';
import type { CompiledRule, RuleCheck, RuleTerms, RuleVerdict } from '../rules/compiled-rule.js';
import { variantOf } from '../rules/terms.js';

const MOST_KEYS = 10_000;

const pacedRules = new WeakMap<CompiledRule, CompiledRule>();

/** A rule that fails open uses the fallback for callers of `wait`, since to skip it would let them all go at once. */
export function keepingPace(terms: RuleTerms): RuleTerms {
  const { rule, involvement, limit, capacity, need, cost, period } = terms;
  if (rule.onStoreFailure !== 'open') return terms;
  const paced = pacedRules.get(rule) ?? variantOf(rule, { onStoreFailure: 'fallback' });
  pacedRules.set(rule, paced);
  return paced.terms.of(paced, involvement, limit, capacity, need, cost, period);
}

/**
 * Keeps the pace of `wait` when the store fails and when it returns. Either store would otherwise give a whole allowance
 * again, unaware of what the other has just let go. So the fallback counts all the turns that this process takes, and
 * after an outage it is asked first, until what it alone has counted is over.
 */
export class Pace {
  /** By line: the latest turn that the primary knows nothing of, and until when that matters. */
  private readonly unknownToPrimary = new Map<string, { check: RuleCheck; until: number }>();

  constructor(private readonly engine: Engine) {}

  /** The latest turns in those of a caller's lines for which it must ask for a `refusal` before it asks for its own. */
  holdsBack(lines: readonly string[]): RuleCheck[] {
    if (this.unknownToPrimary.size === 0) return [];
    return lines.flatMap((line) => {
      const turn = this.unknownToPrimary.get(line);
      if (turn && turn.until > this.engine.context.now()) return turn.check;
      this.unknownToPrimary.delete(line);
      return [];
    });
  }

  /** Undefined if it may go on. */
  async refusal(checks: readonly RuleCheck[]): Promise<Obstacle | undefined> {
    try {
      const verdicts = await this.engine.stores.fallback.guarded.take(checks, PEEK);
      const place = verdicts.findIndex(({ outcome }) => outcome === 'limited' || outcome === 'crowded');
      const [check, verdict] = [checks[place], verdicts[place]];
      return check && verdict && { check, verdict: { ...verdict, isFallback: true } };
    } catch {
      return undefined;
    }
  }

  /** Takes note of a turn that was given. What is still to be settled is then settled in both stores. */
  async note(decision: LimiterDecision): Promise<LimiterDecision> {
    let noted = decision;
    for (const [i, check] of decision.checks.entries()) {
      const verdict = decision.verdicts[i];
      if (!verdict || check.terms.role !== 'enforced') continue;
      const lease = verdict.isFallback ? this.remember(check, verdict) : await this.mirror(check);
      if (lease) noted = noted.withLease(lease);
    }
    return noted;
  }

  private remember(check: RuleCheck, { waitMs }: RuleVerdict): undefined {
    if (this.unknownToPrimary.size >= MOST_KEYS) this.unknownToPrimary.clear();
    // A slot lasts for as long as its call does.
    const { algorithm, windowMs } = check.terms.zone;
    const ms = algorithm === 'concurrency' ? Number.POSITIVE_INFINITY : Math.max(waitMs, windowMs);
    this.unknownToPrimary.set(lineNameOf(check), { check, until: this.engine.context.now() + ms });
  }

  private async mirror(check: RuleCheck): Promise<RequestLease | undefined> {
    const { stores } = this.engine;
    if (check.terms.isUnlimited) return undefined;
    try {
      const verdicts = await stores.fallback.guarded.take([check], ALL_OR_NOTHING);
      return leaseOf([check], verdicts, { store: stores.fallback, manner: { mode: ALL_OR_NOTHING } });
    } catch {
      // Its own requests report that it fails.
      return undefined;
    }
  }
}
