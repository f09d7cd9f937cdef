import { andThen } from '../async/answer.js';
import { ALL_OR_NOTHING, type Answer, type Mode, PEEK } from '../contract.js';
import type { CompiledRule, RuleCheck } from '../rules/compiled-rule.js';
import { patient } from '../rules/terms.js';
import { decide, recordAgain } from './decide.js';
import { LimiterDecision } from './decision.js';
import type { Visit } from './queue/in-flight.js';
import { type Line, lineName } from './queue/line.js';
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
 * refusal cancels every charge, so that it holds nothing while it waits.
 */
export class QueuedRequest implements Turn {
  /** It waits in the last one's line, and keeps its turn in the others'. */
  private readonly waiters: Waiter[] = [];
  /** What becomes of a check whose counter has waiters: it is refused, left out, or asked for all the same. */
  private behindOthers: 'refused' | 'left-out' | 'asked' = 'refused';
  private readonly since: number;
  private askedAt: number;
  private hasLeft = false;

  constructor(
    private readonly record: RequestRecord,
    private readonly visits: readonly Visit[],
  ) {
    this.since = record.engine.queue.now();
    this.askedAt = this.since;
  }

  decide(): Answer<LimiterDecision> {
    return andThen(this.ask(this.record.manner.mode), (first) => {
      const obstacle = obstacleOf(first);
      return obstacle ? this.waitOut(first, obstacle) : withDryRunDelays(first);
    });
  }

  checkFor(check: RuleCheck): RuleCheck | undefined {
    const { queue } = this.record.engine;
    const { terms } = check;
    if (!terms.rule.queue || check.verdict) return queue.isInUse ? queue.behindWaiters(check) : check;
    const hasTurn = this.waiterFor(check) !== undefined;
    const behind = hasTurn || this.behindOthers === 'asked' || !queue.isInUse ? check : queue.behindWaiters(check);
    if (behind.verdict) return this.behindOthers === 'left-out' ? undefined : behind;
    const isHarmless = terms.blockMs === 0 && !terms.countRefused && !hasTurn;
    return isHarmless ? check : withTerms(check, patient(terms));
  }

  private ask(mode: Mode, behindOthers: QueuedRequest['behindOthers'] = 'refused'): Answer<LimiterDecision> {
    const { record } = this;
    this.behindOthers = behindOthers;
    if (this.waiters.length > 0) this.askedAt = record.engine.queue.now();
    return decide(recordAgain(record, { ...record.manner, mode, isQuiet: true }, this));
  }

  private async waitOut(first: LimiterDecision, firstObstacle: Obstacle): Promise<LimiterDecision> {
    const { engine, manner, earlier, watch } = this.record;
    const paused = [...this.visits, ...(earlier?.visits ?? [])];
    const giveBack = ({ checks, verdicts }: LimiterDecision): void => engine.stores.refund(checks, verdicts);
    for (const visit of paused) visit.pause();
    const unwatch = watch?.(() => {
      this.hasLeft = true;
      this.waiters.at(-1)?.end('left');
    });
    try {
      let decision = first;
      let obstacle: Obstacle | undefined = firstObstacle;
      if (this.isBeyondWaiting(obstacle)) return await this.refuseAsUsual(first, obstacle);
      if (manner.mode.inOrder) giveBack(first);
      // No store has been asked. A request that another rule refuses must not wait to hear it.
      if (obstacle.verdict.isBehind && !(await this.ask(PEEK, 'left-out')).allowed) {
        decision = await this.ask(manner.mode, 'asked');
        obstacle = obstacleOf(decision);
        if (obstacle && manner.mode.inOrder) giveBack(decision);
      }
      for (; obstacle; obstacle = obstacleOf(decision)) {
        const waiter = await this.standBehind(obstacle);
        await waiter.turn();
        if (this.hasLeft || waiter.ending) return this.giveUp(obstacle, waiter);
        decision = await this.ask(ALL_OR_NOTHING);
      }
      if (!decision.allowed) return decision;
      for (const waiter of this.waiters) (waiter.stand as Line).admitted(waiter, ...this.answerFor(waiter, decision));
      if (!this.hasLeft) return withDryRunDelays(decision);
      giveBack(decision);
      void decision.cancel();
      return this.giveUp(firstObstacle, undefined);
    } finally {
      unwatch?.();
      for (const waiter of this.waiters) engine.queue.leave(waiter);
      for (const visit of paused) visit.resume();
    }
  }

  /** Whether the count alone rules out a turn in time. */
  private isBeyondWaiting({ check, verdict }: Obstacle): boolean {
    const { zone } = check.terms;
    if (verdict.outcome !== 'limited' || verdict.isBehind || zone.algorithm === 'concurrency') return false;
    return verdict.waitMs > this.timeoutOf(check) && !this.record.engine.queue.lineOf(check);
  }

  /** As without a queue: the refusal counts, and starts a block, if the rule says so. */
  private refuseAsUsual(first: LimiterDecision, { check }: Obstacle): Answer<LimiterDecision> {
    const { record } = this;
    const { blockMs, countRefused } = check.terms.rule;
    if (blockMs === 0 && !countRefused) return first;
    if (record.manner.mode.inOrder) record.engine.stores.refund(first.checks, first.verdicts);
    return decide(recordAgain(record, { ...record.manner, isQuiet: true }));
  }

  /** Takes the request to the obstacle's line, or back to its place there. */
  private async standBehind({ check, verdict }: Obstacle): Promise<Waiter> {
    const { waiters, record } = this;
    const { queue } = record.engine;
    const { rule, need } = check.terms;
    const own = this.waiterFor(check);
    // Were it to give up every turn for another line's, it might never have both. The order rules out a deadlock.
    for (let last = waiters.at(-1); last && last !== own && (own || !isNarrower(last, check)); last = waiters.at(-1)) {
      queue.leave(waiters.pop() as Waiter);
    }
    for (const waiter of waiters) if (waiter !== own) (waiter.stand as Line).hold(waiter);
    if (own) {
      (own.stand as Line).refused(own, check, verdict);
      return own;
    }
    const place = await placeOf(record.engine, rule, record.view, need);
    const refusal = verdict.isBehind ? undefined : { terms: check.terms, verdict, askedAt: this.askedAt };
    const waiter = queue.joinLine(rule, check.key, place, this.since, this.timeoutOf(check), refusal);
    waiters.push(waiter);
    if (this.hasLeft) waiter.end('left');
    return waiter;
  }

  private giveUp({ check, verdict }: Obstacle, waiter: Waiter | undefined): LimiterDecision {
    const { engine, view } = this.record;
    const final = this.hasLeft ? LEFT : ((waiter?.stand as Line | undefined)?.refusal(check.terms.need) ?? verdict);
    return LimiterDecision.of([check], [final], undefined, view.lookups, engine.rulebook.alone);
  }

  private timeoutOf({ terms }: RuleCheck): number {
    return Math.min(terms.rule.queue?.timeoutMs ?? 0, this.record.manner.longestWaitMs);
  }

  private waiterFor({ terms, key }: RuleCheck): Waiter | undefined {
    if (this.waiters.length === 0) return undefined;
    const name = lineName(terms.rule, key);
    return this.waiters.find(({ stand, state }) => state !== 'gone' && (stand as Line).name === name);
  }

  private answerFor(
    waiter: Waiter,
    { checks, verdicts }: LimiterDecision,
  ): [RuleCheck | undefined, RuleVerdict | undefined] {
    const place = checks.findIndex((check) => this.waiterFor(check) === waiter);
    return [checks[place], verdicts[place]];
  }
}

/** Undefined if the request is admitted, or refused for good. Of several, the one that will last longest. */
function obstacleOf({ allowed, checks, verdicts }: LimiterDecision): Obstacle | undefined {
  let obstacle: Obstacle | undefined;
  for (let i = 0; i < verdicts.length && !allowed; i++) {
    const [check, verdict] = [checks[i] as RuleCheck, verdicts[i] as RuleVerdict];
    if (!refuses(check, verdict)) continue;
    if (!isWorthWaiting(check, verdict)) return undefined;
    if (!obstacle || verdict.waitMs > obstacle.verdict.waitMs) obstacle = { check, verdict };
  }
  return obstacle;
}

/**
 * Whether the waiter may keep its turn while it waits for the other counter. That holds up those behind it, so they must
 * be of its own client, or bound for the other counter too.
 */
function isNarrower({ rule }: Waiter, { terms: { rule: other } }: RuleCheck): boolean {
  const partsOf = ({ key, zone }: CompiledRule): number =>
    key.alternatives.length + (zone.tenant === undefined ? 0 : 100);
  const isForAll = (it: CompiledRule): boolean => partsOf(it) === 0 && !it.applies && !it.scope;
  return partsOf(rule) > partsOf(other) || (isForAll(other) && (!isForAll(rule) || rule.id < other.id));
}

/** A dry run makes nobody wait, and says that it would have. */
function withDryRunDelays(decision: LimiterDecision): LimiterDecision {
  const { checks, verdicts } = decision;
  const isDelayed = (check: RuleCheck, i: number): boolean =>
    check.terms.rule.dryRun && asWaited(check, verdicts[i]) !== verdicts[i];
  return checks.some(isDelayed)
    ? decision.withVerdicts(checks.map((it, i) => (isDelayed(it, i) ? asWaited(it, verdicts[i]) : verdicts[i])))
    : decision;
}

/** What the rule's queue would make of a refusal, as far as that is known beforehand. */
export function asWaited(check: RuleCheck, verdict: RuleVerdict | undefined): RuleVerdict | undefined {
  if (!verdict || !isWorthWaiting(check, verdict)) return verdict;
  const { zone, rule } = check.terms;
  const timeoutMs = rule.queue?.timeoutMs ?? 0;
  if (verdict.waitMs > timeoutMs && zone.algorithm !== 'concurrency' && verdict.outcome !== 'crowded') return verdict;
  return { ...verdict, outcome: 'passed', delayMs: Math.min(verdict.waitMs, timeoutMs) };
}
