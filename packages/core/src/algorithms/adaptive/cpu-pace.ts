/** The cost is worked out over this long, or longer if few requests end. */
const PERIOD = { leastMs: 20, mostMs: 100, requests: 4 };
/** A little too fast, so that the CPU never runs dry. Credit that a long turn has let lapse makes up for that. */
const OVERDRIVE = 0.8;
/** The most work that may be begun at once. */
const CREDIT_MS = 30;

/**
 * Spaces admissions by the CPU time that a request takes. A handler that first waits for a query costs nothing when it
 * begins, so a hundred could begin at once, and then block the loop together.
 */
export class CpuPace {
  private costMs = 0;
  private latestCostMs = 0;
  private nextAt = 0;
  private startedAt: number | undefined = undefined;
  private workedBefore = 0;
  private begun = 0;
  private ended = 0;

  /** `workedMs` is how long the loop has not been idle, in all. */
  advance(now: number, workedMs: number): void {
    const elapsedMs = now - (this.startedAt ?? Number.NEGATIVE_INFINITY);
    if (elapsedMs < (this.ended < PERIOD.requests ? PERIOD.mostMs : PERIOD.leastMs)) return;
    const costMs =
      this.startedAt === undefined ? 0 : (workedMs - this.workedBefore) / Math.max(1, this.ended, this.begun / 4);
    // The lesser of two, since a stall is no request's cost.
    this.costMs = Math.min(costMs, this.latestCostMs, PERIOD.mostMs);
    this.latestCostMs = costMs;
    this.startedAt = now;
    this.workedBefore = workedMs;
    this.begun = 0;
    this.ended = 0;
  }

  began(): void {
    this.begun++;
  }

  end(): void {
    this.ended++;
  }

  /** A waiter has had its turn. */
  spend(now: number): void {
    this.nextAt = Math.min(Math.max(this.nextAt, now - CREDIT_MS), now) + OVERDRIVE * this.costMs;
  }

  /** How many requests make this much work. One, until their cost is known. */
  countIn(workMs: number): number {
    return this.costMs > 0 ? Math.max(1, Math.floor(workMs / this.costMs)) : 1;
  }

  waitMs(now: number): number {
    return Math.max(0, this.nextAt - now);
  }
}
