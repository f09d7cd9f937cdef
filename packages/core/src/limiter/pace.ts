import { ALL_OR_NOTHING, PEEK } from '../contract.js';
import type { LimiterDecision } from '../decide/decision.js';
import type { Engine } from '../decide/engine.js';
import { leaseOf, type RequestLease } from '../decide/lease.js';
import type { CompiledRule, RuleCheck } from '../rules/compiled-rule.js';

const MOST_KEYS = 10_000;
const LONGEST_SLOT_NAP_MS = 100;
/** A line that has had slots handed on for this long, and this often, leaves the next ones to other processes. */
const LONGEST_RUN = { ms: 1000, slots: 4 };

/** Another process may free a slot at any moment, and cannot say so. The naps grow with the time waited. */
export const slotNapMs = (nappedMs: number): number => Math.min(LONGEST_SLOT_NAP_MS, 25 + Math.ceil(nappedMs / 4));

/**
 * Keeps the pace of `wait` when the store fails and when it returns. Either store would otherwise give a whole allowance
 * again, unaware of what the other has just let go. So the fallback counts all the turns that this process takes, and
 * after an outage it is asked first, until what it alone has counted is over.
 */
export class Pace {
  /** By line: the latest turn that the primary knows nothing of, and until when that matters. */
  private readonly unknownToPrimary = new Map<string, { check: RuleCheck; until: number }>();
  private readonly runs = new Map<string, { since: number; slots: number }>();

  constructor(private readonly engine: Engine) {}

  /** For a line that a release has woken. Other processes only poll, and would otherwise never find a slot free. */
  pauseMs(line: string, { zone }: CompiledRule): number {
    const { runs, engine } = this;
    if (zone.algorithm !== 'concurrency' || !engine.stores.primary.canFail) return 0;
    if (runs.size >= MOST_KEYS) runs.clear();
    const run = runs.get(line) ?? { since: engine.context.now(), slots: 0 };
    runs.set(line, run);
    if (++run.slots <= LONGEST_RUN.slots || Math.abs(engine.context.now() - run.since) < LONGEST_RUN.ms) return 0;
    runs.delete(line);
    return 1.25 * LONGEST_SLOT_NAP_MS;
  }

  /** Whether the line must ask `waitMs` before it asks for a turn. */
  holdsBack(line: string): boolean {
    const turn = this.unknownToPrimary.get(line);
    if (turn && turn.until <= this.engine.context.now()) this.unknownToPrimary.delete(line);
    return this.unknownToPrimary.has(line);
  }

  /** 0 if it may go on. */
  async waitMs(line: string): Promise<number> {
    const turn = this.unknownToPrimary.get(line);
    if (!turn) return 0;
    try {
      const [verdict] = await this.engine.stores.fallback.guarded.take([turn.check], PEEK);
      return verdict?.outcome === 'limited' || verdict?.outcome === 'crowded' ? verdict.waitMs : 0;
    } catch {
      return 0;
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
