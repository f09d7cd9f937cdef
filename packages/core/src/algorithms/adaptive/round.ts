const LEAST_SAMPLES = 8;
const MOST_SAMPLES = 300;
/** The standard error at which a mean latency is known well enough, as a share of it. */
const PRECISION = 0.1;

/** The requests that ended in one stretch of time. */
export class Round {
  count = 0;
  endedAt: number;
  private latencySum = 0;
  private squareSum = 0;
  private levelSum = 0;

  constructor(readonly startedAt: number) {
    this.endedAt = startedAt;
  }

  /** `level` is how many were in flight when it began, itself included. */
  add(now: number, latencyMs: number, level: number): void {
    this.count++;
    this.endedAt = now;
    this.latencySum += latencyMs;
    this.squareSum += latencyMs * latencyMs;
    this.levelSum += level;
  }

  get latencyMs(): number {
    return this.latencySum / this.count;
  }

  get level(): number {
    return this.levelSum / this.count;
  }

  get lengthMs(): number {
    return this.endedAt - this.startedAt;
  }

  /** Requests a millisecond. */
  get throughput(): number {
    return this.count / Math.max(1, this.lengthMs);
  }

  /** The latencies' standard deviation, as a share of their mean. */
  get spread(): number {
    const { latencySum, squareSum, count } = this;
    return latencySum > 0 ? Math.sqrt(Math.max(0, (count * squareSum) / (latencySum * latencySum) - 1)) : 0;
  }

  get isPrecise(): boolean {
    const { count } = this;
    return count >= MOST_SAMPLES || (count >= LEAST_SAMPLES && this.spread <= PRECISION * Math.sqrt(count));
  }
}

/** How latency has followed the number in flight: 1 if in proportion, as behind a full pool, and 0 if not at all. */
export function followingOf(one: Round, other: Round): number {
  return Math.log((other.latencyMs + 0.1) / (one.latencyMs + 0.1)) / Math.log(other.level / one.level);
}
