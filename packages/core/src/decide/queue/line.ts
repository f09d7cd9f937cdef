import { IN_FLIGHT_RETRY_MS } from '../../algorithms/concurrency.js';
import { after, IS_WORKERD } from '../../async/timers.js';
import type { RuleCheck, RuleVerdict } from '../../rules/compiled-rule.js';
import type { GuardedStore } from '../../store/guarded-store.js';
import { Claim } from './claim.js';
import { FairOrder } from './fair-order.js';
import { freeUnits, leastWaitMs, type Word } from './forecast.js';
import { KeptTurn } from './kept-turn.js';
import { type Listed, lineCount, list, unlist } from './lines.js';
import { Standby } from './standby.js';
import type { Stand, Waiter } from './waiter.js';

/** Waiters that ask the store together. */
const MOST_IN_A_ROUND = 256;
/** A long wait is cut into these, so that a raised limit, or a reset in another process, is noticed. */
const LONGEST_NAP_MS = 1000;
/** With thousands of lines the naps are longer, up to this, so that they ask about 1,000 times a second in all. */
const LONGEST_CROWDED_NAP_MS = 10_000;

/** Another process may free a slot at any moment, and cannot say so. The naps grow with the time waited. */
const slotNapMs = (nappedMs: number): number => Math.min(100, 25 + Math.ceil(nappedMs / 4));

/** What a line needs of a limiter. */
export interface LineHost {
  readonly store: GuardedStore;
  /** Whether other processes may use the store. */
  readonly isShared: boolean;
  now(): number;
  /** The waiter has to wait, and so counts against its rule's `size`. */
  seat(waiter: Waiter): void;
}

/** It begins when the round has ended. */
interface Nap {
  readonly ms: number;
  readonly isForRefusal: boolean;
  /** It holds back no waiter that costs less. */
  readonly cost: number;
  until?: number;
  stop?: () => void;
}

/**
 * The waiters for one counter. They ask the store in rounds, each of as many as its latest word leaves room for. After a
 * refusal the line naps.
 */
export class Line implements Listed, Stand {
  readonly claim = new Claim(() => this.hurry());
  readonly standby = new Standby(() => this.advance());
  /** Set while the store's word cannot be trusted for more than one waiter. */
  asksSingly = false;
  private readonly order = new FairOrder<Waiter>();
  private word: Word | undefined = undefined;
  private hasBeenRefused = false;
  /** Those that came before the first refusal, and so may yet go without waiting. */
  private unseated = new Set<Waiter>();
  private asking = 0;
  /** The cost of those that are asking. */
  private unitsOut = 0;
  /** Slots that this process has freed since the round began. */
  private freed = 0;
  private roundAt = 0;
  private roundMs = 0;
  private isWoken = false;
  /** Whether the latest admission was one that nothing could have refused, as in a dry run. */
  private isUnchecked = false;
  private nap: Nap | undefined = undefined;
  private nappedMs = 0;
  private kept: KeptTurn | undefined = undefined;
  /** Settles when the latest admission under a leaky bucket has waited out its delay. */
  latestDelay: Promise<unknown> | undefined = undefined;

  constructor(
    readonly name: string,
    /** That of the latest waiter, whose limiter is least likely to have closed. */
    public host: LineHost,
  ) {
    list(this);
  }

  /** Those of the latest ask. */
  get terms(): RuleCheck['terms'] | undefined {
    return this.word?.terms;
  }

  get next(): Waiter | undefined {
    return this.order.next();
  }

  /** `refusal` is what the store has told the waiter, if it has asked. */
  add(waiter: Waiter, refusal: Word | undefined): void {
    this.standby.add(waiter.needs);
    this.order.add(waiter, waiter.keepsTurn ? Number.POSITIVE_INFINITY : undefined);
    if (waiter.rule.queue) this.unseated.add(waiter);
    if (refusal && !this.nap && this.asking === 0) this.noteRefusal(refusal, waiter);
    // Its refusal may be older than a release that found no line to wake.
    if (refusal && this.standby.members === 1 && refusal.terms.settles) this.nap = undefined;
    this.seatWaiters();
    this.advance();
  }

  remove(waiter: Waiter): void {
    if (waiter.state === 'listed') this.order.remove(waiter);
    else if (waiter.state === 'asking') this.endTurn(waiter);
    const { state, successor } = waiter;
    // One that moves on has had its turn, or its client would have the next one too.
    if (state !== 'listed') this.order.endTurn(waiter, state === 'served' || successor !== undefined);
    this.unseated.delete(waiter);
    this.standby.remove(waiter.needs);
    if (this.standby.members === 0) this.closeUnlessKept();
    else if (successor && successor.state !== 'gone') this.standByFor(successor.stand as Line);
    this.advance();
    this.standby.releaseFollowers();
  }

  /** For a waiter that is about to move on. One at a time may keep its turn. */
  keepTurn({ place }: Waiter, ms: number): KeptTurn | undefined {
    if (this.kept?.isOn) return undefined;
    const kept = new KeptTurn(Math.max(1, place.cost), ms, () => {
      if (this.kept !== kept) return;
      if (this.standby.members === 0) this.closeUnlessKept();
      else this.advance();
    });
    this.kept = kept;
    this.hasBeenRefused = true;
    return kept;
  }

  /** The store has admitted a waiter. It has no check if its rule no longer applies, and no verdict if that was skipped. */
  admitted(waiter: Waiter, check: RuleCheck | undefined, verdict: RuleVerdict | undefined): void {
    if (waiter.state === 'gone') return;
    this.endTurn(waiter);
    waiter.state = 'served';
    this.nappedMs = 0;
    this.isUnchecked = !verdict || check?.terms.role !== 'enforced';
    if (!check || !verdict || this.isUnchecked) this.word = undefined;
    else if (!this.nap?.isForRefusal) this.word = { terms: check.terms, verdict, askedAt: this.roundAt };
    if (check && verdict) this.claim.admitted(check, verdict);
    // A leaky bucket's later waiters ask only shortly before their time, so that a block voids few admissions.
    const delayMs = this.isUnchecked || this.nap?.isForRefusal ? 0 : (verdict?.delayMs ?? 0);
    if (delayMs > 0) this.nap = { ms: delayMs - 2 * this.roundMs, isForRefusal: false, cost: 0 };
    this.advance();
  }

  /** The store has refused a waiter, which has its place again unless its wait is over. */
  refused(waiter: Waiter, check: RuleCheck, verdict: RuleVerdict): void {
    if (waiter.state === 'gone') return;
    const word = { terms: check.terms, verdict, askedAt: this.roundAt };
    this.endTurn(waiter);
    if (!this.nap?.isForRefusal) this.noteRefusal(word, waiter);
    if (this.host.isShared && !check.verdict) this.claim.refused(check, verdict, this.host.store, this.nap?.ms ?? 0);
    this.order.putBack(waiter);
    waiter.state = 'listed';
    const ending = waiter.ending ?? (this.isHopeless(waiter, waiter.place.cost) ? 'timeout' : undefined);
    if (ending) waiter.end(ending);
    this.seatWaiters();
    this.advance();
  }

  /** An admission no longer holds, so the waiter has its place again. */
  voided(waiter: Waiter): void {
    if (waiter.state !== 'served') return;
    this.order.putBack(waiter);
    waiter.state = 'listed';
    if (waiter.ending) waiter.end(waiter.ending);
    else this.wake('blocked');
  }

  wake(cause?: 'blocked' | RuleCheck['terms']): void {
    // The store then refuses other requests itself, and says why.
    if (cause === 'blocked') this.word = undefined;
    else if (cause?.zone.algorithm === 'concurrency') this.freed += cause.charge;
    this.isWoken = true;
    this.endNap();
    this.advance();
  }

  advance(): void {
    const next = this.asking > 0 || this.standby.isOn || this.kept?.isOn ? undefined : this.order.next();
    if (!next) return;
    const { nap } = this;
    const isOver = IS_WORKERD && nap?.until !== undefined && performance.now() >= nap.until;
    if (nap && !isOver && this.napsFor(next.place.cost)) this.beginNap(nap);
    else this.beginRound(next);
  }

  private napsFor(need: number): boolean {
    return this.nap !== undefined && this.nap.ms > 0 && !this.isWoken && need >= this.nap.cost;
  }

  /** Whether a request that has no turn would take what the waiters need. */
  holdsBack({ need, capacity }: RuleCheck['terms']): boolean {
    const { word, kept } = this;
    const wanted = this.order.units + this.unitsOut + (kept?.isOn ? kept.cost : 0);
    // Under a higher limit it may have units that no waiter could take.
    if (!word || capacity > word.terms.capacity || wanted === 0) return false;
    const { outcome, remaining } = word.verdict;
    if (outcome === 'blocked' && this.msUntil(word, 0) > 0) return false;
    return outcome !== 'passed' || remaining < wanted + need;
  }

  /** For a request that gets no turn here. Undefined if the store has said nothing yet. */
  refusal(need: number): RuleVerdict | undefined {
    const { word } = this;
    if (!word) return undefined;
    const elapsedMs = Math.floor(this.host.now() - word.askedAt);
    const waitMs = Math.ceil(this.msUntil(word, this.order.units + need));
    const outcome = word.verdict.outcome === 'blocked' && waitMs > 0 ? 'blocked' : 'limited';
    const figures = { charged: 0, remaining: 0, delayMs: 0, waitMs: waitMs > 0 ? waitMs : IN_FLIGHT_RETRY_MS };
    return { ...word.verdict, ...figures, outcome, now: word.verdict.now + elapsedMs, isBehind: true };
  }

  private closeUnlessKept(): void {
    if (this.kept?.isOn) return;
    this.endNap();
    this.claim.release();
    unlist(this);
  }

  /** Without a word it holds nobody back, and then gives one turn at a time. */
  private standByFor(other: Line): void {
    if (this.nap || this.kept?.isOn || other.kept?.isOn || !this.standby.allNeed(other.name)) return;
    this.standby.follow(other.standby);
    this.claim.release();
    this.word = undefined;
    this.isUnchecked = false;
    this.hasBeenRefused = true;
    this.seatWaiters();
  }

  private beginRound(first: Waiter): void {
    const { order } = this;
    const now = this.host.now();
    let free = this.freeUnits(now);
    this.endNap();
    this.roundAt = now;
    this.freed = 0;
    this.isWoken = false;
    for (let next: Waiter | undefined = first; next; next = order.next()) {
      if (next !== first && (next.place.cost > free || this.asking >= MOST_IN_A_ROUND)) break;
      free -= next.place.cost;
      order.beginTurn(next);
      next.state = 'asking';
      this.asking++;
      this.unitsOut += next.place.cost;
      next.wake();
    }
  }

  private freeUnits(now: number): number {
    const { word } = this;
    if (this.asksSingly) return 0;
    if (!word) return this.isUnchecked ? Number.POSITIVE_INFINITY : 0;
    const free = freeUnits(word, now - word.askedAt) + this.freed;
    const { delayAfter, limit, zone, capacity } = word.terms;
    if (delayAfter < 0) return free;
    // Those that would not be delayed, and those whose time comes within a few round trips.
    return Math.min(free, free - capacity + delayAfter + 1 + (4 * this.roundMs * limit) / zone.windowMs);
  }

  private endTurn(waiter: Waiter): void {
    this.unitsOut = Math.max(0, this.unitsOut - waiter.place.cost);
    this.asking--;
    this.roundMs = Math.floor(Math.max(0, this.host.now() - this.roundAt));
  }

  private noteRefusal(word: Word, { place }: Waiter): void {
    const { terms, verdict } = word;
    const leastMs = Math.min(lineCount(), LONGEST_CROWDED_NAP_MS);
    const isSlot = terms.zone.algorithm === 'concurrency';
    const isUnheard =
      (isSlot && (this.host.isShared || IS_WORKERD)) || (verdict.isDeferred && verdict.outcome === 'crowded');
    // The next ask takes as long to reach the store as this one did.
    const toldMs = verdict.waitMs - Math.max(0, Math.floor(this.host.now() - word.askedAt));
    const longestMs = Math.max(isUnheard ? slotNapMs(this.nappedMs) : LONGEST_NAP_MS, leastMs);
    const ms = isSlot || isUnheard ? longestMs : Math.min(toldMs, longestMs);
    this.endNap();
    this.nap = { ms, isForRefusal: true, cost: verdict.outcome === 'blocked' ? 0 : place.cost };
    this.standby.isOn = false;
    this.isUnchecked = false;
    this.word = word;
    this.hasBeenRefused = true;
  }

  private beginNap(nap: Nap): void {
    if (nap.until !== undefined) return;
    nap.until = performance.now() + nap.ms;
    this.nappedMs += nap.ms;
    if (!IS_WORKERD) nap.stop = after(nap.ms, () => this.wake());
  }

  private endNap(): void {
    this.nap?.stop?.();
    this.nap = undefined;
  }

  /** With the claim, the next free slot is this line's, and stands idle until it asks. */
  private hurry(): void {
    this.nappedMs = 0;
    if (this.word?.terms.zone.algorithm === 'concurrency') this.wake();
  }

  /** Turns away those that cannot be served in time, the newest first, and seats the others. */
  private seatWaiters(): void {
    if (!this.hasBeenRefused || this.unseated.size === 0) return;
    const waiters = [...this.unseated];
    const hopeful = new Set<unknown>();
    this.unseated = new Set();
    for (const waiter of [...waiters].reverse()) {
      if (waiter.state !== 'listed' || hopeful.has(waiter.client)) continue;
      const isLate = this.isHopeless(waiter, this.order.units) && this.isHopeless(waiter, this.order.unitsUpTo(waiter));
      if (isLate) waiter.end('timeout');
      else hopeful.add(waiter.client);
    }
    for (const waiter of waiters) if (waiter.state !== 'gone') this.host.seat(waiter);
  }

  private isHopeless({ deadline }: Waiter, units: number): boolean {
    const { word } = this;
    return word !== undefined && word.askedAt + leastWaitMs(word, units) > deadline + 1;
  }

  private msUntil(word: Word, units: number): number {
    return word.askedAt + leastWaitMs(word, units) - this.host.now();
  }
}
