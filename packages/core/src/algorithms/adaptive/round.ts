export const LEAST_ROUND_MS = 20;
export const LEAST_SAMPLES = 8;
const MOST_SAMPLES = 300;
/** The standard error at which a mean latency is known well enough, as a share of it. */
const PRECISION = 0.1;
/** Latencies that differ by more than this have a long tail, or are of fast and slow routes. */
const WIDE_SPREAD = 0.5;

/** One request that has been answered. */
export interface Sample {
  readonly latencyMs: number;
  /** How many were in flight when it began, and when it ended, itself included. */
  readonly level: number;
  readonly inFlight: number;
  /** Its client had given up. */
  readonly wasAbandoned: boolean;
}

/** The samples of one stretch of time. Its figures are their means. */
export class Round {
  count = 0;
  abandoned = 0;
  endedAt: number;
  private readonly sums = { latency: 0, latencySquared: 0, share: 0, shareSquared: 0, level: 0, inFlight: 0 };

  constructor(readonly startedAt: number) {
    this.endedAt = startedAt;
  }

  add(now: number, { latencyMs, level, inFlight, wasAbandoned }: Sample): void {
    const { sums } = this;
    this.count++;
    if (wasAbandoned) this.abandoned++;
    this.endedAt = now;
    sums.latency += latencyMs;
    sums.latencySquared += latencyMs ** 2;
    sums.share += latencyMs / level;
    sums.shareSquared += (latencyMs / level) ** 2;
    sums.level += level;
    sums.inFlight += inFlight;
  }

  get latencyMs(): number {
    return this.sums.latency / this.count;
  }

  /** The latency of the requests that are in flight at any moment, among which the slow ones count for more. */
  get stayMs(): number {
    return this.sums.latencySquared / this.sums.latency;
  }

  get level(): number {
    return this.sums.level / this.count;
  }

  get inFlight(): number {
    return this.sums.inFlight / this.count;
  }

  get lengthMs(): number {
    return this.endedAt - this.startedAt;
  }

  /** Requests a millisecond. */
  get throughput(): number {
    return this.count / Math.max(1, this.lengthMs);
  }

  /** How long those in flight would take to end. */
  get drainMs(): number {
    return this.inFlight / this.throughput;
  }

  /** The latencies' standard deviation as a share of their mean, leaving out what a growing queue explains. */
  get spread(): number {
    const { sums, count } = this;
    const least = Math.min(sums.latencySquared / sums.latency ** 2, sums.shareSquared / sums.share ** 2);
    return Math.sqrt(Math.max(0, count * least - 1));
  }

  get isWide(): boolean {
    return this.spread >= WIDE_SPREAD;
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
