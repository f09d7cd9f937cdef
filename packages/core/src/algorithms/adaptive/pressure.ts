/** Growth is judged over stretches of at least this long, and no stretch counts for more than a third of an alarm. */
const STRETCH_MS = 40;
/** The queue has to grow by this much work, and by this many requests, which chance does not bring at 70% load. */
const ALARM = { ms: 120, requests: 25 };
/** Where each request takes long, this much work is enough. */
const SURE_ALARM_MS = 600;

/**
 * Tells overload from a burst. After a burst or a stall the queue shrinks, however long it is. Under overload it keeps
 * growing, or would if nothing were shed.
 */
export class Pressure {
  isHigh = false;
  /** The time between two admissions while requests wait. */
  gapMs = 0;
  /** Requests by which the queue has grown. Time in which nobody waited takes that down again. */
  private excess = 0;
  private arrivals = 0;
  private admissions = 0;
  private standingMs = 0;
  private seenAt: number | undefined = undefined;

  arrived(): void {
    this.arrivals++;
  }

  admitted(): void {
    this.admissions++;
  }

  /** A waiter has had all the time that there is. */
  raise(): void {
    this.excess = Math.max(this.excess, this.threshold());
    this.isHigh = true;
  }

  /**
   * `wasStanding` is whether anybody has waited since the last call. Growth `isExcused` just after a stall. While the app
   * `isDraining` down to a lower limit, nobody is admitted, which says nothing about its speed.
   */
  advance(now: number, wasStanding: boolean, isExcused: boolean, isDraining: boolean): void {
    const elapsedMs = now - (this.seenAt ?? now);
    this.seenAt = now;
    if (wasStanding) this.standingMs += elapsedMs;
    else this.change(-elapsedMs / Math.max(this.gapMs, 0.01));
    if (this.standingMs < Math.max(STRETCH_MS, 2 * this.gapMs)) return;
    const gapMs = this.standingMs / Math.max(1, this.admissions);
    if (!isDraining) this.gapMs = this.gapMs === 0 ? gapMs : (this.gapMs + Math.min(gapMs, 2 * this.gapMs)) / 2;
    const growth = this.arrivals - this.admissions;
    this.change(isExcused ? Math.min(0, growth) : Math.min(growth, this.threshold() / 3));
    this.arrivals = 0;
    this.admissions = 0;
    this.standingMs = 0;
  }

  private change(by: number): void {
    const threshold = this.threshold();
    this.excess = Math.max(0, Math.min(1.5 * threshold, this.excess + by));
    this.isHigh = this.isHigh ? this.excess > 0 : this.excess >= 0.99 * threshold;
  }

  private threshold(): number {
    const gapMs = Math.max(this.gapMs, 0.01);
    return Math.max(3, Math.min(Math.max(ALARM.requests, ALARM.ms / gapMs), SURE_ALARM_MS / gapMs));
  }
}
