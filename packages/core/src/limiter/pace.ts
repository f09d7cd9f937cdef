import { LimiterDecision } from '../decide/decision.js';
import type { Engine } from '../decide/engine.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import { PEEK } from '../store/modes.js';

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

  /** Whether the line must ask `waitMs` before it asks for a turn. */
  holdsBack(line: string): boolean {
    const turn = this.unknownToPrimary.get(line);
    if (turn && turn.until <= this.engine.context.now()) this.unknownToPrimary.delete(line);
    return this.unknownToPrimary.has(line);
  }

  /** 0 if it may go on. */
  async waitMs(line: string): Promise<number> {
    const { stores, settings } = this.engine;
    const turn = this.unknownToPrimary.get(line);
    if (!turn) return 0;
    try {
      const [verdict] = await stores.fallback.guarded.take([turn.check], PEEK, settings.clock?.());
      return verdict?.outcome === 'limited' ? verdict.waitMs : 0;
    } catch {
      return 0;
    }
  }

  /** Takes note of a turn that was given. */
  note(line: string, decision: LimiterDecision): void {
    const { stores, context } = this.engine;
    const {
      checks: [check],
      verdicts: [verdict],
    } = LimiterDecision.basisOf(decision);
    // What is settled later goes to one store, so the other would keep it for ever.
    if (!stores.primary.canFail || !check || !verdict?.charged || check.terms.settles) return;
    if (!verdict.isFallback) {
      void stores.fallback.amendQuietly([{ action: 'charge', check, amount: verdict.charged }]);
    } else if (check.terms.role === 'enforced') {
      if (this.unknownToPrimary.size >= MOST_KEYS) this.unknownToPrimary.clear();
      const until = context.now() + Math.max(verdict.waitMs, check.terms.zone.windowMs);
      this.unknownToPrimary.set(line, { check, until });
    }
  }
}
