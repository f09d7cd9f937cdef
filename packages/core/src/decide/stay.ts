import { andThen } from '../async/answer.js';
import type { Answer } from '../contract.js';
import type { RequestView } from '../request/view.js';
import type { CompiledRule, RuleCheck } from '../rules/compiled-rule.js';
import type { LimiterDecision } from './decision.js';
import type { Engine } from './engine.js';
import type { Place } from './queue/fair-order.js';
import type { Word } from './queue/forecast.js';
import type { KeptTurn } from './queue/kept-turn.js';
import type { Line } from './queue/line.js';
import { lineName, lineOf } from './queue/lines.js';
import { placeOf } from './queue/place.js';
import { ANY_PLACE } from './queue/queue.js';
import { Trail } from './queue/trail.js';
import { NO_NAMES, type Waiter } from './queue/waiter.js';
import { DENIED, type RuleVerdict, refuses } from './verdict.js';

/** A refusal that waiting may lift. */
export interface Obstacle {
  readonly check: RuleCheck;
  readonly verdict: RuleVerdict;
}

/** For a line that has no word of the store to go by. */
export const BEHIND: RuleVerdict = { ...DENIED, outcome: 'limited', waitMs: 1000, isBehind: true };

export const lineNameOf = ({ terms, key }: RuleCheck): string => lineName(terms.rule, key);

/** The time that a request or a caller spends in lines. It stands in one at a time, that of its latest obstacle. */
export class Stay {
  waiter: Waiter | undefined = undefined;
  hasLeft = false;
  /** The names of its counters' lines, as far as it knows them. Empty if it has only one. */
  needs: readonly string[] = NO_NAMES;
  /** The rule whose `queue` holds in the line of a rule that has none. */
  usualQueue: CompiledRule | undefined = undefined;
  private trail: Trail | undefined = undefined;
  private readonly since: number;
  private askedAt: number;

  constructor(
    private readonly engine: Engine,
    /** What its place is read from. */
    private readonly view: RequestView,
    private readonly longestWaitMs: number,
  ) {
    this.since = engine.queue.now();
    this.askedAt = this.since;
  }

  get line(): Line | undefined {
    return this.waiter?.stand as Line | undefined;
  }

  /** For a client that has gone, or a caller that has aborted. */
  readonly abandon = (): void => {
    this.hasLeft = true;
    this.waiter?.end('left');
  };

  beginAsk(): void {
    if (this.waiter) this.askedAt = this.engine.queue.now();
  }

  /** The check, or its refusal if it would take what the waiters of another line need. */
  behindOthers(check: RuleCheck): RuleCheck {
    const { queue } = this.engine;
    return queue.isInUse && !this.hasRightOfWay(check) ? queue.behindWaiters(check) : check;
  }

  /** Those of its other lines that need this line's counter too have come first, unless it has been there. */
  isPrecededAt(check: RuleCheck): boolean {
    const { waiter, line } = this;
    const other = this.engine.queue.lineOf(check);
    const next = other !== line && other?.standby.allNeed(line?.name ?? '') ? other.next : undefined;
    if (!next || !other || !waiter) return false;
    return !this.trail?.has(other.name) || this.follows(next);
  }

  /** Undefined if it is admitted, or refused for good. Of several, its own line's, or else the longest. */
  obstacleOf(
    { allowed, checks, verdicts }: LimiterDecision,
    isWorthWaiting: (check: RuleCheck, verdict: RuleVerdict) => boolean,
  ): Obstacle | undefined {
    if (allowed) return undefined;
    const all = checks.flatMap((check, i) =>
      refuses(check, verdicts[i]) ? { check, verdict: verdicts[i] as RuleVerdict } : [],
    );
    if (!all.every(({ check, verdict }) => isWorthWaiting(check, verdict))) return undefined;
    return all.find(({ check }) => this.isOwn(check)) ?? all.sort((a, b) => b.verdict.waitMs - a.verdict.waitMs)[0];
  }

  /** Takes it to the obstacle's line, or back to its place there. */
  standBehind({ check, verdict }: Obstacle): Answer<void> {
    const { terms, key } = check;
    if (this.isOwn(check)) return this.line?.refused(this.waiter as Waiter, check, verdict);
    const refusal = verdict.isBehind ? undefined : { terms, verdict, askedAt: this.askedAt };
    return this.join(terms.rule, key, terms.need, refusal);
  }

  join(rule: CompiledRule, key: RuleCheck['key'] | undefined, cost: number | undefined, refusal?: Word): Answer<void> {
    const queued = rule.queue ? rule : (this.usualQueue ?? rule);
    const place = queued.queue ? placeOf(this.engine, queued, this.view, cost) : { ...ANY_PLACE, cost: cost ?? 1 };
    return andThen(place, (it) => this.moveTo(lineName(rule, key), queued, it, refusal));
  }

  /** Gives the verdict of its line's counter. */
  admitted({ checks, verdicts }: LimiterDecision): RuleVerdict | undefined {
    const own = checks.findIndex((check) => this.isOwn(check));
    this.line?.admitted(this.waiter as Waiter, checks[own], verdicts[own]);
    this.trail?.endKeptTurns();
    return verdicts[own];
  }

  end(): void {
    if (this.waiter) this.engine.queue.leave(this.waiter);
    this.trail?.endKeptTurns();
  }

  private moveTo(name: string, rule: CompiledRule, place: Place, refusal: Word | undefined): void {
    const { waiter: before, line: from, since } = this;
    const { queue } = this.engine;
    const timeoutMs = Math.min(rule.queue?.timeoutMs ?? Number.POSITIVE_INFINITY, this.longestWaitMs);
    const givenUp = before && from ? this.moveOn(before, from, name, refusal !== undefined) : [];
    const keepsTurn = this.trail?.keepsTurn === true;
    const entry = { rule, place, since, timeoutMs, arrival: before?.arrival, needs: this.needs, keepsTurn };
    this.waiter = queue.joinLine(name, entry, refusal);
    for (const turn of givenUp) turn.end();
    if (before) {
      before.successor = this.waiter;
      queue.leave(before);
    }
    if (this.hasLeft) this.waiter.end('left');
  }

  /** It keeps no turn from waiters that need both counters too, or that it is sent to stand behind. */
  private moveOn(waiter: Waiter, from: Line, to: string, wasRefused: boolean): KeptTurn[] {
    const { queue } = this.engine;
    const next = lineOf(to, queue.store) as Line | undefined;
    this.needs = [...new Set([...this.needs, from.name, to])];
    // Or it would have two places for a moment.
    queue.unseat(waiter);
    this.trail ??= new Trail();
    return this.trail.leave(from, waiter, (name) => wasRefused && name !== to && !next?.standby.allNeed(name));
  }

  /**
   * It goes back to a line that it has passed only to keep its order with an earlier waiter, or on the store's word, which
   * also says that its own counter is free.
   */
  private hasRightOfWay(check: RuleCheck): boolean {
    if (this.isOwn(check)) return true;
    if (!this.trail?.has(lineNameOf(check))) return false;
    const next = this.engine.queue.lineOf(check)?.next;
    return !next?.needs.includes(this.line?.name ?? '') || !this.follows(next);
  }

  private follows({ place, arrival }: Waiter): boolean {
    const own = this.waiter as Waiter;
    return place.client === own.place.client && place.priority === own.place.priority && arrival < own.arrival;
  }

  private isOwn(check: RuleCheck): boolean {
    return this.waiter !== undefined && this.waiter.state !== 'gone' && this.line?.name === lineNameOf(check);
  }
}
