import { andThen } from '../async/answer.js';
import { ALL_OR_NOTHING, type Answer, type Mode, PEEK } from '../contract.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import { patient } from '../rules/terms.js';
import { decide, recordAgain } from './decide.js';
import { LimiterDecision } from './decision.js';
import type { Visit } from './queue/in-flight.js';
import type { Line } from './queue/line.js';
import { lineName } from './queue/lines.js';
import { placeOf } from './queue/place.js';
import type { Waiter } from './queue/waiter.js';
import type { RequestRecord, Turn } from './record.js';
import { withTerms } from './thresholds.js';
import { isWorthWaiting, LEFT, type RuleVerdict, refuses } from './verdict.js';

/** A refusal that waiting may lift. */
interface Obstacle {
  readonly check: RuleCheck;
  readonly verdict: RuleVerdict;
}

/**
 * A request that waits for its turn where a rule with a `queue` would refuse it. Each ask is for all its rules, and a
 * refusal cancels every charge, so that it holds nothing while it waits. It stands in one line at a time.
 */
export class QueuedRequest implements Turn {
  private waiter: Waiter | undefined = undefined;
  /** The lines in which it has had a turn. */
  private passed: Set<string> | undefined = undefined;
  /** What becomes of a check whose counter has waiters: it is refused, left out, or asked for all the same. */
  private behindOthers: 'refused' | 'left-out' | 'asked' = 'refused';
  private readonly since: number;
  private askedAt: number;
  private hasLeft = false;

  constructor(
    private record: RequestRecord,
    private readonly visits: readonly Visit[],
  ) {
    this.since = record.engine.queue.now();
    this.askedAt = this.since;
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
    const behind = queue.isInUse && !this.hasRightOfWay(check) ? queue.behindWaiters(check) : check;
    if (behind.verdict) return this.behindOthers === 'left-out' ? undefined : behind;
    const isHarmless = terms.blockMs === 0 && !terms.countRefused && !this.waiter;
    return isHarmless ? check : withTerms(check, patient(terms));
  }

  /** It goes back to a line that it has passed only while that naps, or it could swap lines without an end. */
  private hasRightOfWay(check: RuleCheck): boolean {
    if (this.behindOthers === 'asked' || this.isOwn(check)) return true;
    const line = this.passed && this.record.engine.queue.lineOf(check);
    return line !== undefined && this.passed?.has(line.name) === true && !line.napsFor(check.terms.need);
  }

  private isOwn({ terms, key }: RuleCheck): boolean {
    const { waiter } = this;
    return waiter !== undefined && waiter.state !== 'gone' && (waiter.stand as Line).name === lineName(terms.rule, key);
  }

  private ask(mode: Mode, behindOthers: QueuedRequest['behindOthers'] = 'refused'): Answer<LimiterDecision> {
    const { record } = this;
    this.behindOthers = behindOthers;
    if (this.waiter) this.askedAt = record.engine.queue.now();
    return decide(recordAgain(record, { ...record.manner, mode, isQuiet: true }, this));
  }

  private async waitOut(first: LimiterDecision, firstObstacle: Obstacle): Promise<LimiterDecision> {
    const { engine, earlier, watch } = this.record;
    const paused = [...this.visits, ...(earlier?.visits ?? [])];
    for (const visit of paused) visit.pause();
    const unwatch = watch?.(() => {
      this.hasLeft = true;
      this.waiter?.end('left');
    });
    try {
      // No store has been asked. A request that another rule refuses must not wait to hear it.
      if (firstObstacle.verdict.isBehind && !(await this.ask(PEEK, 'left-out')).allowed) {
        const refusal = await this.undoIfAllowed(this.ask(ALL_OR_NOTHING, 'asked'));
        if (refusal && !this.obstacleOf(refusal)) return refusal;
      }
      const waiter = await this.standBehind(firstObstacle);
      if (waiter.ending === 'timeout' && !waiter.hasWaited) return await this.refuseAtOnce(firstObstacle);
      if (!waiter.ending) this.giveBackAll(first);
      return await this.takeTurns(firstObstacle);
    } finally {
      unwatch?.();
      if (this.waiter) engine.queue.leave(this.waiter);
      for (const visit of paused) visit.resume();
    }
  }

  private async takeTurns(first: Obstacle): Promise<LimiterDecision> {
    for (let obstacle = first; ; await this.standBehind(obstacle)) {
      const waiter = this.waiter as Waiter;
      await waiter.turn();
      if (this.hasLeft || waiter.ending) return this.giveUp(obstacle);
      const decision = await this.ask(ALL_OR_NOTHING);
      const { checks, verdicts } = decision;
      const own = checks.findIndex((check) => this.isOwn(check));
      if (decision.allowed) (waiter.stand as Line).admitted(waiter, checks[own], verdicts[own]);
      if (this.hasLeft) return this.undoIfAllowed(decision).then(() => this.giveUp(obstacle));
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

  /** Takes the request to the obstacle's line, or back to its place there. */
  private async standBehind({ check, verdict }: Obstacle): Promise<Waiter> {
    const { waiter: before, record, since } = this;
    const { queue } = record.engine;
    const { terms, key } = check;
    if (before && this.isOwn(check)) {
      (before.stand as Line).refused(before, check, verdict);
      return before;
    }
    const place = await placeOf(record.engine, terms.rule, record.view, terms.need);
    const refusal = verdict.isBehind ? undefined : { terms, verdict, askedAt: this.askedAt };
    const timeoutMs = Math.min(terms.rule.queue?.timeoutMs ?? 0, record.manner.longestWaitMs);
    this.waiter = queue.joinLine(terms.rule, key, place, { since, timeoutMs, arrival: before?.arrival }, refusal);
    if (before) this.passed = (this.passed ?? new Set()).add((before.stand as Line).name);
    if (before) queue.leave(before);
    if (this.hasLeft) this.waiter.end('left');
    return this.waiter;
  }

  private giveUp({ check, verdict }: Obstacle): LimiterDecision {
    const { engine, view } = this.record;
    const final = this.hasLeft
      ? LEFT
      : ((this.waiter?.stand as Line | undefined)?.refusal(check.terms.need) ?? verdict);
    return LimiterDecision.of([check], [final], undefined, view.lookups, engine.rulebook.alone);
  }

  /** Undefined if the request is admitted, or refused for good. Of several, its own line's, or else the longest. */
  private obstacleOf({ allowed, checks, verdicts }: LimiterDecision): Obstacle | undefined {
    if (allowed) return undefined;
    const all = checks.flatMap((check, i) =>
      refuses(check, verdicts[i]) ? { check, verdict: verdicts[i] as RuleVerdict } : [],
    );
    if (!all.every(({ check, verdict }) => isWorthWaiting(check, verdict))) return undefined;
    return all.find(({ check }) => this.isOwn(check)) ?? all.sort((a, b) => b.verdict.waitMs - a.verdict.waitMs)[0];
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
