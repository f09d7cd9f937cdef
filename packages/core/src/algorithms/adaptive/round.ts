export const LEAST_SAMPLES = 8;
const MOST_SAMPLES = 300;
/** The standard error at which a mean latency is known well enough, as a share of it. */
const PRECISION = 0.1;

/** The requests that ended in one stretch of time. */
export class Round {
  count = 0;
  /** Those whose client had given up. */
  abandoned = 0;
  endedAt: number;
  private latencySum = 0;
  private squareSum = 0;
  private levelSum = 0;
  private shareSum = 0;
  private shareSquareSum = 0;
  private inFlightSum = 0;

  constructor(readonly startedAt: number) {
    this.endedAt = startedAt;
  }

  /** `level` is how many were in flight when it began, and `inFlight` how many are now, itself included. */
  add(now: number, latencyMs: number, level: number, inFlight: number): void {
    this.count++;
    this.endedAt = now;
    this.latencySum += latencyMs;
    this.squareSum += latencyMs * latencyMs;
    this.levelSum += level;
    this.shareSum += latencyMs / level;
    this.shareSquareSum += (latencyMs / level) ** 2;
    this.inFlightSum += inFlight;
  }

  get latencyMs(): number {
    return this.latencySum / this.count;
  }

  /** The latency of the requests that are in flight at any moment, among which the slow ones count for more. */
  get stayMs(): number {
    return this.squareSum / this.latencySum;
  }

  get level(): number {
    return this.levelSum / this.count;
  }

  get inFlight(): number {
    return this.inFlightSum / this.count;
  }

  get lengthMs(): number {
    return this.endedAt - this.startedAt;
  }

  /** Requests a millisecond. */
  get throughput(): number {
    return this.count / Math.max(1, this.lengthMs);
  }

  /** The latencies' standard deviation as a share of their mean, leaving out what a growing queue explains. */
  get spread(): number {
    const spreadOf = (sum: number, squareSum: number): number =>
      Math.sqrt(Math.max(0, (this.count * squareSum) / sum ** 2 - 1));
    return Math.min(spreadOf(this.latencySum, this.squareSum), spreadOf(this.shareSum, this.shareSquareSum));
  }

  get isPrecise(): boolean {
    const { count } = this;
    return count >= MOST_SAMPLES || (count >= LEAST_SAMPLES && this.spread <= PRECISION * Math.sqrt(count));
  }
}

/** How latency has followed the number in flight: 1 if in proportion, as behind a full pool, and 0 if not at all. */
export function followingOf(one: Round, other: Round): number {
  return Math.log(other.latencyMs / one.latencyMs) / Math.log(other.level / one.level);
}
