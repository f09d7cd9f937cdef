import type { Round } from './round.js';

/** Latency that is worth watching. */
const SUSPICIOUS = { factor: 1.5, ms: 10 };
/** Latency to aim at. The small queue that this leaves keeps the dependency busy. */
const AIM = { factor: 1.35, ms: 5 };
/** An answer under this long, or under this share of the usual stay, is quick. */
const QUICK = { ms: 1, share: 0.2 };
/** How long it takes to follow a change. While more and more are in flight, a creep must not become the usual. */
const FOLLOWS_MS = { settled: 1000, growing: 2000, suspicious: 10_000 };

/** The latency with no queue. */
export class UsualLatency {
  /** The mean. Undefined until there have been answers. */
  ms: number | undefined = undefined;
  private stayMs = 0;
  private slowAt = 0;
  private inFlightBefore = 0;

  /** Requests that vary leave gaps, which it takes a longer queue to fill. */
  aimMs(spread: number): number {
    return ((this.ms ?? 0) * AIM.factor + AIM.ms) * (1 + Math.min(1, spread) / 3);
  }

  /** Such answers, as from a cache, take no room. They would hide what happens to the others. */
  isQuick(now: number, latencyMs: number): boolean {
    const isQuick = latencyMs < Math.max(QUICK.ms, QUICK.share * this.stayMs);
    if (isQuick && Math.abs(now - this.slowAt) < 4 * this.stayMs) return true;
    // There are no others any more.
    if (isQuick) this.stayMs /= 2;
    this.slowAt = now;
    return isQuick;
  }

  /** Follows a calm round, and returns whether that was suspiciously slow. */
  follow(round: Round, isHeldBack: boolean): boolean {
    const { latencyMs } = round;
    const { ms = latencyMs } = this;
    const isSlow = latencyMs > ms * SUSPICIOUS.factor + SUSPICIOUS.ms;
    const isSettled = latencyMs < ms || (round.inFlight <= this.inFlightBefore && !isHeldBack);
    const followsMs = FOLLOWS_MS[isSettled ? 'settled' : isSlow ? 'suspicious' : 'growing'];
    this.ms = ms + Math.min(0.25, round.lengthMs / followsMs) * (latencyMs - ms);
    this.stayMs += (round.stayMs * Math.min(1, this.ms / latencyMs) - this.stayMs) / 4;
    this.inFlightBefore = round.inFlight;
    return isSlow;
  }

  /** Takes a round under a lowered limit. If that `mayHaveQueued`, it only shows that the usual is no higher. */
  learn(round: Round, mayHaveQueued: boolean): void {
    this.ms = mayHaveQueued ? Math.min(round.latencyMs, this.ms ?? round.latencyMs) : round.latencyMs;
    this.stayMs = Math.min(this.stayMs, round.stayMs);
  }
}
