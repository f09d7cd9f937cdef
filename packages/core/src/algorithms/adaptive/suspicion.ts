import { followingOf, type Round } from './round.js';

/** Latencies that differ by more than this have a long tail, or are of fast and slow routes. */
export const WIDE_SPREAD = 0.5;
/** With more latency than this, a needless test would cost requests. */
const SLOW_MS = 250;
/** How far the number in flight must have grown: where the signs are clear, where it grows swiftly, and otherwise. */
const GROWTH = { clear: 1.4, swift: 2, slow: 6 };

/**
 * Looks for a queue inside the app, without holding anything back. Behind a full pool, latency rises in step with the
 * number in flight, and no more gets done. A dependency that has turned slower shows the first for a while too.
 */
export class Suspicion {
  /** The round that later ones are compared with. */
  private base: Round | undefined = undefined;
  private endedSinceBase = 0;
  private leastThroughput = 0;
  private mostThroughput = 0;
  /** Requests a millisecond, while latency was as usual. */
  private calmThroughput = 0;

  /** `isSlow` if its latency is well over the usual. A finding that is not `sure` needs a test. */
  note(round: Round, isSlow: boolean): 'likely' | 'clear' | 'sure' | undefined {
    const { base } = this;
    const { throughput } = round;
    this.endedSinceBase += round.count;
    if (!isSlow) this.calmThroughput += (throughput - this.calmThroughput) * Math.min(0.5, round.lengthMs / 1000);
    if (!isSlow) return this.clear();
    if (!round.isPrecise) return undefined;
    // A test can lose nothing where most answers come too late.
    if (round.abandoned > round.count / 2 && round.inFlight > round.count) return 'clear';
    if (!base || round.level < base.level) return this.startFrom(round);
    // The dependency has only just turned slower.
    if (throughput < 0.7 * this.calmThroughput && throughput < 0.75 * this.leastThroughput)
      return this.startFrom(round);
    const growth = round.level / base.level;
    if (growth < GROWTH.clear) return this.passOver(throughput);
    const following = followingOf(base, round);
    if (following < 0.6 || following > 1.6) return this.startFrom(round);
    // Arrivals are at least a tenth over what gets done.
    const isSwift = (round.level - base.level) / this.endedSinceBase > 0.1;
    if (Math.max(base.spread, round.spread) < WIDE_SPREAD) {
      if (throughput > this.mostThroughput * growth ** 0.75) return this.startFrom(round);
      // A dependency that turns slower gets less done than before.
      if (
        isSwift &&
        round.latencyMs < 5 * SLOW_MS &&
        Math.min(this.mostThroughput, throughput) > 1.1 * this.calmThroughput
      )
        return 'sure';
      if (round.latencyMs < SLOW_MS) return 'clear';
    }
    // Most of those in flight are of a kind that has not ended yet.
    if (round.inFlight > 3 * throughput * round.latencyMs) return this.passOver(throughput);
    const crowding = round.inFlight / base.inFlight;
    const isCheap =
      round.inFlight / throughput < (isSwift ? 6 : 2) * SLOW_MS && round.spread > (isSwift ? 0 : WIDE_SPREAD);
    const isSurge = throughput > 1.1 * this.calmThroughput;
    if (
      crowding < (!isCheap ? GROWTH.slow : isSurge || round.latencyMs < SLOW_MS / 2 ? GROWTH.swift : 1.5 * GROWTH.swift)
    )
      return this.passOver(throughput);
    return throughput > this.leastThroughput * Math.sqrt(crowding)
      ? this.startFrom(round)
      : round.spread < WIDE_SPREAD && round.latencyMs < 5 * SLOW_MS
        ? 'clear'
        : 'likely';
  }

  get isAroused(): boolean {
    return this.base !== undefined;
  }

  /** Whether the next few rounds will settle it. */
  get isStrong(): boolean {
    const { base } = this;
    return base !== undefined && base.spread < WIDE_SPREAD && base.inFlight / base.throughput < 4 * SLOW_MS;
  }

  clear(): undefined {
    this.base = undefined;
  }

  private passOver(throughput: number): undefined {
    this.leastThroughput = Math.min(this.leastThroughput, throughput);
    this.mostThroughput = Math.max(this.mostThroughput, throughput);
  }

  private startFrom(round: Round): undefined {
    this.base = round;
    this.endedSinceBase = 0;
    this.leastThroughput = round.throughput;
    this.mostThroughput = round.throughput;
  }
}
