import { followingOf, type Round } from './round.js';

/** A needless test holds requests up for a few latencies. That is harmless while they are `short`, and ruinous if `long`. */
const LATENCY_MS = { short: 250, long: 1250 };
/** How far the number in flight must have grown. The dearer a needless test would be, the further. */
const GROWTH = { least: 1.4, cheap: 2, doubtful: 3, dear: 6 };

/** `sure` needs no test. `likely` needs a careful one, since the latencies differ widely. */
export type Finding = 'likely' | 'clear' | 'sure';

/**
 * Looks for a queue inside the app, without holding anything back. Behind a full pool, latency rises in step with the
 * number in flight, and no more gets done. A dependency that has turned slower shows the first for a while too.
 */
export class Suspicion {
  /** The slow round that later ones are compared with. */
  private base: Round | undefined = undefined;
  private endedSinceBase = 0;
  private leastThroughput = 0;
  private mostThroughput = 0;
  /** While latency was as usual. */
  private calmThroughput = 0;

  /** It is `strong` if the next few rounds will settle it. */
  get state(): 'none' | 'weak' | 'strong' {
    const { base } = this;
    return !base ? 'none' : !base.isWide && base.drainMs < LATENCY_MS.long ? 'strong' : 'weak';
  }

  noteUsual({ throughput, lengthMs }: Round): undefined {
    this.calmThroughput += (throughput - this.calmThroughput) * Math.min(0.5, lengthMs / 1000);
    this.clear();
  }

  noteSlow(round: Round): Finding | undefined {
    const { base } = this;
    const { throughput } = round;
    this.endedSinceBase += round.count;
    if (!round.isPrecise) return undefined;
    // A test can lose nothing where most answers come too late.
    if (round.abandoned > round.count / 2 && round.inFlight > round.count) return 'clear';
    const hasJustSlowed = throughput < 0.7 * this.calmThroughput && throughput < 0.75 * this.leastThroughput;
    if (!base || round.level < base.level || hasJustSlowed) return this.startFrom(round);
    if (round.level < GROWTH.least * base.level) return this.passOver(round);
    const following = followingOf(base, round);
    return following < 0.6 || following > 1.6 ? this.startFrom(round) : this.weigh(base, round);
  }

  clear(): void {
    this.base = undefined;
  }

  /** Latency has followed the number in flight. It also does so while only the quickest of slow requests have ended. */
  private weigh(base: Round, round: Round): Finding | undefined {
    const { throughput, latencyMs, drainMs } = round;
    // Arrivals are at least a tenth over what gets done.
    const isSwift = round.level - base.level > 0.1 * this.endedSinceBase;
    // A dependency that turns slower gets less done than before.
    const isSurge = Math.min(this.mostThroughput, throughput) > 1.1 * this.calmThroughput;
    if (!base.isWide && !round.isWide) {
      if (throughput > this.mostThroughput * (round.level / base.level) ** 0.75) return this.startFrom(round);
      if (isSwift && isSurge && latencyMs < LATENCY_MS.long) return 'sure';
      if (latencyMs < LATENCY_MS.short) return 'clear';
    }
    // Most of those in flight are of a kind that has not ended yet.
    if (drainMs > 3 * latencyMs) return this.passOver(round);
    const isCheap = isSwift ? drainMs < LATENCY_MS.long : round.isWide && drainMs < 2 * LATENCY_MS.short;
    const growth = round.inFlight / base.inFlight;
    const needed = !isCheap ? 'dear' : isSurge || latencyMs < LATENCY_MS.short / 2 ? 'cheap' : 'doubtful';
    if (growth < GROWTH[needed]) return this.passOver(round);
    if (throughput > this.leastThroughput * Math.sqrt(growth)) return this.startFrom(round);
    return round.isWide || latencyMs > LATENCY_MS.long ? 'likely' : 'clear';
  }

  private passOver({ throughput }: Round): undefined {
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
