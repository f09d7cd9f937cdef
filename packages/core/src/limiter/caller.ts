import { IS_WORKERD } from '../async/timers.js';
import { ALL_OR_NOTHING, type Answer, PEEK } from '../contract.js';
import { decide } from '../decide/decide.js';
import { LimiterDecision } from '../decide/decision.js';
import type { Engine } from '../decide/engine.js';
import type { Line } from '../decide/queue/line.js';
import type { Waiter } from '../decide/queue/waiter.js';
import type { Manner, RequestRecord, Turn } from '../decide/record.js';
import { BEHIND, lineNameOf, type Obstacle, Stay } from '../decide/stay.js';
import { withTerms } from '../decide/thresholds.js';
import { LEFT, type RuleVerdict, refuses, retryAfterMsOf } from '../decide/verdict.js';
import type { RequestView } from '../request/view.js';
import type { CompiledRule, RuleCheck } from '../rules/compiled-rule.js';
import { alreadyCounted, patient } from '../rules/terms.js';
import { keepingPace, type Pace } from './pace.js';

export const WAITING: Manner = {
  mode: ALL_OR_NOTHING,
  isSync: false,
  isQuiet: true,
  longestWaitMs: Number.POSITIVE_INFINITY,
};
const LOOKING: Manner = { ...WAITING, mode: PEEK };

/** A refusal is not counted and starts no block, since the caller will ask again. */
const patiently = (check: RuleCheck): RuleCheck =>
  check.verdict ? check : withTerms(check, patient(keepingPace(check.terms)));

const ALONE: Turn = { checkFor: patiently };
/** It asks for no units, since a refusal that is remembered would hide a block. */
const FOR_BLOCKS: Turn = {
  checkFor(check) {
    if (check.verdict) return check;
    return check.terms.role === 'enforced' ? patiently(withTerms(check, alreadyCounted(check.terms))) : undefined;
  },
};

const mayPass = (_: RuleCheck, verdict: RuleVerdict): boolean => retryAfterMsOf(verdict) !== undefined;

/** What a caller of `wait` waits for. */
export interface Wish {
  /** The counter in whose line it starts. Undefined if it has none, or is refused whatever it waits for. */
  readonly first: FirstCounter | undefined;
  /** Those of all its counters, if it has several. */
  readonly checks: readonly RuleCheck[];
  /** What its place in a `queue` is read from. */
  readonly view: RequestView;
  /** A new record for each ask. */
  record(manner: Manner): RequestRecord;
}

interface FirstCounter {
  readonly rule: CompiledRule;
  readonly key: RuleCheck['key'] | undefined;
  /** Undefined if it has yet to be looked up. */
  readonly cost: number | undefined;
}

/**
 * One call of `wait`. It joins a line before it asks, so that callers keep their order. Each ask is for all its rules, and
 * a refusal cancels every charge, so that it holds nothing while it waits.
 */
export class Caller implements Turn {
  readonly stay: Stay;
  /** Why it has stopped waiting, if not for the store's answer. */
  ending: Waiter['ending'] = undefined;

  constructor(
    private readonly engine: Engine,
    private readonly pace: Pace,
    private readonly wish: Wish,
  ) {
    const { first, checks, view } = wish;
    this.stay = new Stay(engine, view, WAITING.longestWaitMs);
    this.stay.needs = checks.map(lineNameOf);
    this.stay.usualQueue = [first?.rule, ...checks.map(({ terms }) => terms.rule)].find((rule) => rule?.queue);
  }

  checkFor(check: RuleCheck): RuleCheck {
    return patiently(this.stay.behindOthers(check));
  }

  async decide(): Promise<LimiterDecision> {
    const { engine, pace, stay } = this;
    const { first, checks } = this.wish;
    if (!first) return this.ask(WAITING, ALONE);
    try {
      for (let step = stay.join(first.rule, first.key, first.cost); ; ) {
        if (step) await step;
        const [waiter, line] = [stay.waiter as Waiter, stay.line as Line];
        const turn = waiter.turn();
        if (turn) await turn;
        if (waiter.ending) return this.giveUp(first, waiter);
        if (waiter.state === 'gone') {
          // On workerd, one that was slow may have been taken for gone.
          step = stay.join(first.rule, first.key, first.cost);
          continue;
        }
        const paced = pace.holdsBack(checks.length > 0 ? stay.needs : [line.name]);
        line.asksSingly = IS_WORKERD || first.cost === undefined || paced.length > 0;
        const preceded = checks.find((check) => stay.isPrecededAt(check));
        let obstacle: Obstacle | undefined = preceded && { check: preceded, verdict: BEHIND };
        stay.beginAsk();
        if (paced.length > 0) obstacle ??= await pace.refusal(paced);
        if (!obstacle) {
          const answer = this.ask(WAITING, this);
          let decision = answer instanceof Promise ? await answer : answer;
          if (decision.allowed && engine.stores.primary.canFail) decision = await pace.note(decision);
          obstacle = stay.obstacleOf(decision, mayPass);
          if (!obstacle && (!decision.allowed || (await this.holds(decision, waiter)))) return decision;
        }
        step = obstacle && stay.standBehind(obstacle);
      }
    } finally {
      stay.end();
    }
  }

  private ask(manner: Manner, turn: Turn): Answer<LimiterDecision> {
    const record = this.wish.record(manner);
    record.turn = turn;
    return decide(record);
  }

  /** Whether an admission still holds when its time has come. Under a leaky bucket, callers go on in their order. */
  private holds(decision: LimiterDecision, waiter: Waiter): Answer<boolean> {
    const line = waiter.stand as Line;
    // On workerd no request may wait for another's promise.
    const before = IS_WORKERD ? undefined : line.latestDelay;
    const ownDelayMs = this.stay.admitted(decision)?.delayMs ?? 0;
    if (decision.delayMs === 0 && !before && waiter.ending !== 'left') return true;
    const outlasted = this.outlastsDelay(decision, waiter, before);
    // Another counter's delay is no reason for this line's later callers to wait.
    if (ownDelayMs < decision.delayMs) return outlasted;
    const ended = outlasted
      .catch(() => false)
      .then(() => {
        if (line.latestDelay === ended) line.latestDelay = undefined;
      });
    line.latestDelay = ended;
    return outlasted;
  }

  /** Any process may have blocked a key meanwhile. The caller then has its place in the line again. */
  private async outlastsDelay(decision: LimiterDecision, waiter: Waiter, before?: Promise<unknown>): Promise<boolean> {
    let holds = false;
    try {
      if (decision.delayMs > 0) await waiter.sleep(decision.delayMs);
      const isStopped = decision.delayMs > 0 && !waiter.ending && isShutOut(await this.ask(LOOKING, FOR_BLOCKS));
      if (!waiter.ending) await before;
      holds = !waiter.ending && !isStopped;
      return holds;
    } finally {
      if (holds) for (const lease of decision.leases ?? []) lease.begin();
      else await this.takeBack(decision, waiter);
    }
  }

  /** A leaky bucket keeps its charge, since it has given later callers the times after this one's. */
  private takeBack(decision: LimiterDecision, waiter: Waiter): Promise<void> | undefined {
    const { checks, verdicts } = decision;
    this.engine.stores.refund(
      checks,
      verdicts.map((verdict, i) => ((checks[i] as RuleCheck).terms.delayAfter < 0 ? verdict : undefined)),
    );
    (waiter.stand as Line).voided(waiter);
    return decision.cancel();
  }

  /** The refusal is that of its line's counter, or else of the rule whose queue it is in. */
  private giveUp({ key = '' }: FirstCounter, { ending, stand, place, rule }: Waiter): LimiterDecision {
    const line = stand as Line;
    const { checks, view } = this.wish;
    const period = rule.rate.usualWindow.periodAt(view.context, undefined);
    const terms = line.terms ?? rule.terms.of(rule, 'tested', 0, 0, 0, undefined, period);
    const check = checks.find((it) => lineNameOf(it) === line.name) ?? { terms, key, ticket: 0 };
    const verdict = ending === 'left' ? LEFT : (line.refusal(place.cost) ?? BEHIND);
    this.ending = ending;
    return LimiterDecision.of([check], [verdict], undefined, undefined, this.engine.rulebook.alone);
  }
}

/** Whether a block, a ban or a failure refuses it, and not a count. */
function isShutOut({ checks, verdicts }: LimiterDecision): boolean {
  return checks.some((check, i) => {
    const outcome = verdicts[i]?.outcome;
    return refuses(check, verdicts[i]) && (check.verdict || outcome === 'blocked' || outcome === 'unavailable');
  });
}
