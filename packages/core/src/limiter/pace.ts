import { ALL_OR_NOTHING, PEEK } from '../contract.js';
import type { LimiterDecision } from '../decide/decision.js';
import type { Engine } from '../decide/engine.js';
import { leaseOf, type RequestLease } from '../decide/lease.js';
import type { RuleCheck, RuleVerdict } from '../rules/compiled-rule.js';

const MOST_KEYS = 10_000;

/**
 * Keeps the pace of `wait` when the store fails and when it returns. Either store would otherwise give a whole allowance
 * again, unaware of what the other has just let go. So the fallback counts all the turns that this process takes, and
 * after an outage it is asked first, until what it alone has counted is over.
 */
export class Pace {
  /** By line: the latest turn that the primary knows nothing of, and until when that matters. */
  private readonly unknownToPrimary = new Map<string, { check: RuleCheck; until: number }>();

  constructor(private readonly engine: Engine) {}

  /** Whether the line must ask for a `refusal` before it asks for a turn. */
  holdsBack(line: string): boolean {
    const turn = this.unknownToPrimary.get(line);
    if (turn && turn.until <= this.engine.context.now()) this.unknownToPrimary.delete(line);
    return this.unknownToPrimary.has(line);
  }

  /** Undefined if it may go on. */
  async refusal(line: string): Promise<[RuleCheck, RuleVerdict] | undefined> {
    const turn = this.unknownToPrimary.get(line);
    if (!turn) return undefined;
    try {
      const [verdict] = await this.engine.stores.fallback.guarded.take([turn.check], PEEK);
      const isRefused = verdict?.outcome === 'limited' || verdict?.outcome === 'crowded';
      return isRefused ? [turn.check, { ...verdict, isFallback: true }] : undefined;
    } catch {
      return undefined;
    }
  }

  /** Takes note of a turn that was given. What is still to be settled is then settled in both stores. */
  async note(line: string, decision: LimiterDecision): Promise<LimiterDecision> {
    const [[check], [verdict]] = [decision.checks, decision.verdicts];
    if (!check || !verdict || check.terms.role !== 'enforced') return decision;
    if (!verdict.isFallback) {
      const lease = await this.mirror(check);
      return lease ? decision.withLease(lease) : decision;
    }
    if (this.unknownToPrimary.size >= MOST_KEYS) this.unknownToPrimary.clear();
    // A slot lasts for as long as its call does.
    const { algorithm, windowMs } = check.terms.zone;
    const ms = algorithm === 'concurrency' ? Number.POSITIVE_INFINITY : Math.max(verdict.waitMs, windowMs);
    this.unknownToPrimary.set(line, { check, until: this.engine.context.now() + ms });
    return decision;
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
