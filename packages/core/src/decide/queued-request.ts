import { andThen } from '../async/answer.js';
import { ALL_OR_NOTHING, type Answer, type Mode, PEEK } from '../contract.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import { patient } from '../rules/terms.js';
import { decide, recordAgain } from './decide.js';
import { LimiterDecision } from './decision.js';
import type { Visit } from './queue/in-flight.js';
import type { Waiter } from './queue/waiter.js';
import type { RequestRecord, Turn } from './record.js';
import { type Obstacle, Stay } from './stay.js';
import { withTerms } from './thresholds.js';
import { isWorthWaiting, LEFT, type RuleVerdict } from './verdict.js';

/**
 * A request that waits for its turn where a rule with a `queue` would refuse it. Each ask is for all its rules, and a
 * refusal cancels every charge, so that it holds nothing while it waits.
 */
export class QueuedRequest implements Turn {
  private readonly stay: Stay;
  /** What becomes of a check whose counter has waiters: it is refused, left out, or asked for all the same. */
  private behindOthers: 'refused' | 'left-out' | 'asked' = 'refused';

  constructor(
    private record: RequestRecord,
    private readonly visits: readonly Visit[],
  ) {
    this.stay = new Stay(record.engine, record.view, record.manner.longestWaitMs);
  }

  decide(): Answer<LimiterDecision> {
    return andThen(this.ask(this.record.manner.mode), (first) => {
      const obstacle = this.obstacleOf(first);
      return obstacle ? this.waitOut(first, obstacle) : withDryRunDelays(first);
    });
  }

  checkFor(check: RuleCheck): RuleCheck | undefined {
    const { queue } = this.record.engine;
    const { terms } = check;
    if (!terms.rule.queue || check.verdict) return queue.isInUse ? queue.behindWaiters(check) : check;
    const behind = this.behindOthers === 'asked' ? check : this.stay.behindOthers(check);
    if (behind.verdict) return this.behindOthers === 'left-out' ? undefined : behind;
    const isHarmless = terms.blockMs === 0 && !terms.countRefused && !this.stay.waiter;
    return isHarmless ? check : withTerms(check, patient(terms));
  }

  private ask(mode: Mode, behindOthers: QueuedRequest['behindOthers'] = 'refused'): Answer<LimiterDecision> {
    const { record } = this;
    this.behindOthers = behindOthers;
    this.stay.beginAsk();
    return decide(recordAgain(record, { ...record.manner, mode, isQuiet: true }, this));
  }

  private async waitOut(first: LimiterDecision, firstObstacle: Obstacle): Promise<LimiterDecision> {
    const { stay } = this;
    const { earlier, watch } = this.record;
    const paused = [...this.visits, ...(earlier?.visits ?? [])];
    for (const visit of paused) visit.pause();
    const unwatch = watch?.(stay.abandon);
    try {
      // No store has been asked. A request that another rule refuses must not wait to hear it.
      if (firstObstacle.verdict.isBehind && !(await this.ask(PEEK, 'left-out')).allowed) {
        const refusal = await this.undoIfAllowed(this.ask(ALL_OR_NOTHING, 'asked'));
        if (refusal && !this.obstacleOf(refusal)) return refusal;
      }
      await stay.standBehind(firstObstacle);
      const waiter = stay.waiter as Waiter;
      if (waiter.ending === 'timeout' && !waiter.hasWaited) return await this.refuseAtOnce(firstObstacle);
      if (!waiter.ending) this.giveBackAll(first);
      return await this.takeTurns(firstObstacle);
    } finally {
      unwatch?.();
      stay.end();
      for (const visit of paused) visit.resume();
    }
  }

  private async takeTurns(first: Obstacle): Promise<LimiterDecision> {
    const { stay } = this;
    for (let obstacle = first; ; await stay.standBehind(obstacle)) {
      const waiter = stay.waiter as Waiter;
      await waiter.turn();
      if (stay.hasLeft || waiter.ending) return this.giveUp(obstacle);
      const decision = await this.ask(ALL_OR_NOTHING);
      if (decision.allowed) stay.admitted(decision);
      if (stay.hasLeft) return this.undoIfAllowed(decision).then(() => this.giveUp(obstacle));
      const next = this.obstacleOf(decision);
      if (!next) return withDryRunDelays(decision);
      obstacle = next;
    }
  }

  /** In order, the rules before the obstacle have been charged. So have those that a framework's first hook decided. */
  private giveBackAll({ checks, verdicts }: LimiterDecision): void {
    const { record } = this;
    const { engine, earlier, manner, sieve } = record;
    if (manner.mode.inOrder) engine.stores.refund(checks, verdicts);
    const undone = sieve?.undoEarly?.();
    if (undone) this.record = { ...record, earlier: earlier?.withoutRules(undone), sieve: undefined };
  }

  /** As for a leaky bucket that overflows, the refusal counts and starts a block if the rule says so. */
  private async refuseAtOnce(obstacle: Obstacle): Promise<LimiterDecision> {
    const { record } = this;
    const { rule } = obstacle.check.terms;
    if (rule.blockMs === 0 && !rule.countRefused) return this.giveUp(obstacle);
    const turn: Turn = { checkFor: (check) => (check.terms.rule.id === rule.id ? check : undefined) };
    const manner = { ...record.manner, mode: ALL_OR_NOTHING, isQuiet: true };
    return (await this.undoIfAllowed(decide(recordAgain(record, manner, turn)))) ?? this.giveUp(obstacle);
  }

  /** For an ask that may not admit the request. Gives the decision if it is a refusal. */
  private async undoIfAllowed(answer: Answer<LimiterDecision>): Promise<LimiterDecision | undefined> {
    const decision = await answer;
    if (!decision.allowed) return decision;
    this.record.engine.stores.refund(decision.checks, decision.verdicts);
    return void decision.cancel();
  }

  private giveUp({ check, verdict }: Obstacle): LimiterDecision {
    const { engine, view } = this.record;
    const final = this.stay.hasLeft ? LEFT : (this.stay.line?.refusal(check.terms.need) ?? verdict);
    return LimiterDecision.of([check], [final], undefined, view.lookups, engine.rulebook.alone);
  }

  private obstacleOf(decision: LimiterDecision): Obstacle | undefined {
    return this.stay.obstacleOf(decision, isWorthWaiting);
  }
}

/** A dry run makes nobody wait, and says that it would have. */
function withDryRunDelays(decision: LimiterDecision): LimiterDecision {
  const { checks, verdicts } = decision;
  const told = checks.map((check, i) => (check.terms.rule.dryRun ? asWaited(check, verdicts[i]) : verdicts[i]));
  return told.some((verdict, i) => verdict !== verdicts[i]) ? decision.withVerdicts(told) : decision;
}

/** What the rule's queue would make of a refusal, as far as that is known beforehand. */
export function asWaited(check: RuleCheck, verdict: RuleVerdict | undefined): RuleVerdict | undefined {
  if (!verdict || !isWorthWaiting(check, verdict)) return verdict;
  const { zone, rule } = check.terms;
  const timeoutMs = rule.queue?.timeoutMs ?? 0;
  if (verdict.waitMs > timeoutMs && zone.algorithm !== 'concurrency' && verdict.outcome !== 'crowded') return verdict;
  return { ...verdict, outcome: 'passed', delayMs: Math.min(verdict.waitMs, timeoutMs) };
}
