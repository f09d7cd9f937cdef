import type { Deadline } from './contract.js';

/** Calls that begin this close together share a timer. */
const COHORT_MS = 1;
/** A timer this late means that the event loop stalled. */
const STALL_MS = 15;

const { setImmediate } = globalThis as { setImmediate?: (callback: () => void) => unknown };
/** Runs after the event loop has next looked at its sockets. */
const afterPendingIo = setImmediate ?? ((callback: () => void) => setTimeout(callback, 0));

type Timer = ReturnType<typeof setTimeout> & { ref?(): unknown; unref?(): unknown };

/** One deadline for the calls that began together. Time that the event loop spends stalled is not held against them. */
export class Cohort implements Deadline {
  private openedAt = performance.now();
  private endsAt: number;
  private started = false;
  private extended = false;
  private over = false;
  private waiting = 0;
  private expiries: ((() => void) | undefined)[] = [];
  private timer: Timer;
  /** Setting a timer for each call would slow a store that is asked one call at a time, so an idle one is kept. */
  private reusable = true;

  constructor(private readonly timeoutMs: number) {
    this.endsAt = this.openedAt + timeoutMs;
    this.timer = setTimeout(this.onTimer, timeoutMs, this);
  }

  /** Whether a call that begins now may join. */
  admitsMore(): boolean {
    if (this.over || !this.reusable) return false;
    if (this.waiting > 0) return !this.started && performance.now() - this.openedAt < COHORT_MS;
    this.openedAt = performance.now();
    this.endsAt = this.openedAt + this.timeoutMs;
    this.started = false;
    this.extended = false;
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
      this.endsAt = now + this.timeoutMs;
    }
    return Math.max(0, this.endsAt - now);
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

  private stop(): void {
    this.over = true;
    clearTimeout(this.timer);
  }

  private onTimer(cohort: Cohort): void {
    if (cohort.waiting === 0) {
      cohort.stop();
      return;
    }
    const now = performance.now();
    if (now - cohort.endsAt > STALL_MS && !cohort.extended) {
      cohort.extended = true;
      cohort.endsAt = now + cohort.timeoutMs;
    }
    const remainingMs = cohort.endsAt - now;
    if (remainingMs > 0) {
      cohort.timer = setTimeout(cohort.onTimer, Math.ceil(remainingMs), cohort);
    } else {
      cohort.close();
      afterPendingIo(() => cohort.expire());
    }
  }

  private expire(): void {
    const { expiries } = this;
    this.over = true;
    this.expiries = [];
    for (const expire of expiries) expire?.();
  }
}

export const NO_DEADLINE: Deadline = { remainingMs: () => Number.POSITIVE_INFINITY };
