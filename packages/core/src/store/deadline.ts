import { afterPendingIo, IS_WORKERD } from '../async/timers.js';
import type { Deadline } from '../contract.js';
import type { Backlog } from './backlog.js';

/** Calls that begin this close together share a timer. */
const COHORT_MS = 1;
/** The wait is counted in steps of this share of the timeout. */
const STEP = 0.125;
/** The most that one step counts for. The rest of a longer one is the event loop's stall. */
const LONGEST_STEP = 0.25;
/**
 * What a stall counts for before the work is sent. Connecting takes many turns of the event loop, and each may stall.
 */
const STALL_BEFORE_SENDING = 1 / 32;
/** How many timeouts a call may spend behind a burst, so that lasting overload still fails. */
const LONGEST_QUEUEING = 10;

/** Zero, in the form that tells V8 to expect fractions. */
const NO_MS = -0;

type Timer = ReturnType<typeof setTimeout> & { ref?(): unknown; unref?(): unknown };

/**
 * One deadline for the calls that began together. Neither a stalled event loop nor a backlog that is moving is held
 * against them: a client could cause both with a burst, and would then pass a limit that fails open.
 */
export class Cohort implements Deadline {
  openedAt = performance.now();
  /** The wait has been counted up to this time. */
  private countedAt = this.openedAt;
  private waitedMs = NO_MS;
  /** The part of `waitedMs` that was spent behind other calls. */
  private queuedMs = NO_MS;
  /** Calls that begin after the first step are no part of the same burst, and may be for a shard that is well. */
  private burstEndedAt = Number.POSITIVE_INFINITY;
  private extensionMs = NO_MS;
  private turnMs = NO_MS;
  private started = false;
  private over = false;
  private waiting = 0;
  private expiries: ((() => void) | undefined)[] = [];
  private timer: Timer;

  constructor(
    private readonly timeoutMs: number,
    private readonly backlog?: Backlog,
    /** Setting a timer for each call would slow a store that is asked one call at a time, so an idle one is kept. */
    private reusable = true,
  ) {
    this.timer = setTimeout(this.onTimer, Math.ceil(timeoutMs * STEP), this);
  }

  /** Whether a call that begins now may join. */
  admitsMore(): boolean {
    if (this.over || !this.reusable) return false;
    if (this.waiting > 0) return !this.started && performance.now() - this.openedAt < COHORT_MS;
    this.openedAt = performance.now();
    this.restart(this.openedAt);
    this.started = false;
    this.extensionMs = 0;
    this.turnMs = 0;
    this.timer.ref?.();
    return true;
  }

  /** No more calls will join. */
  close(): void {
    this.reusable = false;
    if (this.waiting === 0) this.stop();
  }

  remainingMs(): number {
    if (this.over) return 0;
    const now = performance.now();
    if (!this.started) {
      this.started = true;
      this.restart(now);
    }
    return Math.max(0, this.remainingAt(now));
  }

  extend(ms: number, isTurn = false): void {
    if (isTurn) this.turnMs = Math.max(this.turnMs, ms);
    else this.extensionMs = Math.max(this.extensionMs, ms);
  }

  /** Returns a place for `leave`. `expire` is called if the deadline comes first. */
  join(expire: () => void): number {
    this.waiting++;
    return this.expiries.push(expire) - 1;
  }

  /** Returns false if the deadline came first. */
  leave(place: number): boolean {
    if (this.over) return false;
    this.expiries[place] = undefined;
    if (--this.waiting > 0) return true;
    this.expiries = [];
    if (this.reusable && this.timer.unref) this.timer.unref();
    else this.stop();
    return true;
  }

  private restart(now: number): void {
    this.countedAt = now;
    this.waitedMs = 0;
    this.queuedMs = 0;
    this.burstEndedAt = Number.POSITIVE_INFINITY;
  }

  private remainingAt(now: number): number {
    const { timeoutMs, countedAt } = this;
    const waitedMs = this.waitedMs + this.heldAgainst(now - countedAt);
    const movedAt = this.backlog?.movedAt(this.burstEndedAt, countedAt);
    if (movedAt !== undefined) {
      const queuedMs = Math.min(waitedMs - this.heldAgainst(now - movedAt), timeoutMs * LONGEST_QUEUEING);
      this.queuedMs = Math.max(this.queuedMs, queuedMs);
    }
    const extraMs = Math.min(this.queuedMs + this.extensionMs, timeoutMs * LONGEST_QUEUEING);
    return timeoutMs + Math.max(extraMs, this.turnMs) - waitedMs;
  }

  private heldAgainst(elapsedMs: number): number {
    const { timeoutMs } = this;
    if (elapsedMs <= timeoutMs * LONGEST_STEP) return elapsedMs;
    return timeoutMs * (this.started ? LONGEST_STEP : STALL_BEFORE_SENDING);
  }

  private stop(): void {
    this.over = true;
    clearTimeout(this.timer);
  }

  private onTimer(cohort: Cohort): void {
    if (cohort.waiting === 0) {
      cohort.stop();
    } else if (!cohort.waitOn()) {
      cohort.close();
      afterPendingIo(() => cohort.over || cohort.waitOn() || cohort.expire());
    }
  }

  /** Counts a step, and sets the timer for the next. Returns false if no time is left. */
  private waitOn(): boolean {
    const now = performance.now();
    const remainingMs = this.remainingAt(now);
    this.waitedMs += this.heldAgainst(now - this.countedAt);
    this.countedAt = now;
    this.burstEndedAt = Math.min(this.burstEndedAt, now);
    if (remainingMs <= 0) return false;
    this.timer = setTimeout(this.onTimer, Math.ceil(Math.min(remainingMs, this.timeoutMs * STEP)), this);
    return true;
  }

  private expire(): void {
    const { expiries } = this;
    this.over = true;
    this.expiries = [];
    for (const expire of expiries) expire?.();
  }
}

/** Gives the calls that begin together one deadline. */
export class Deadlines {
  private latest: Cohort | undefined = undefined;

  constructor(
    readonly timeoutMs: number,
    private readonly backlog?: Backlog,
  ) {}

  /** The one for a call that begins now. */
  current(): Cohort {
    // There a timer ends with the request that set it, so no other call may rely on it.
    if (IS_WORKERD) return new Cohort(this.timeoutMs, this.backlog, false);
    if (this.latest?.admitsMore()) return this.latest;
    this.close();
    this.latest = new Cohort(this.timeoutMs, this.backlog);
    return this.latest;
  }

  close(): void {
    this.latest?.close();
  }
}
