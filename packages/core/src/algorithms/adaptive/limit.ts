import { followingOf, Round } from './round.js';

/** While calm, a burst of this many begins at once. */
const LEAST_CALM_LIMIT = 64;
/** Latency that the limit aims at, over the usual. The small queue that this leaves keeps the dependency busy. */
const HEADROOM = { factor: 1.35, ms: 5 };
/** Latency over the usual that is worth watching. */
const SUSPICIOUS = { factor: 1.5, ms: 10 };
/** With more latency than this, a needless test would cost requests, so it takes more evidence. */
const SLOW_MS = 400;
const LEAST_ROUND_MS = 20;
/** The usual latency is tested again after this long, and this many latencies. */
const RETEST = { ms: 3000, latencies: 40 };

/**
 * How many requests to have in flight. Time and latencies go in, and it knows no clock.
 *
 * - `calm`: the limit only slows a surge down, while latency shows what the surge does.
 * - `testing`: latency has risen with the number in flight, and no more gets done. That is a queue, or a dependency that
 *   is turning slower. So it cuts the limit, and again for as long as latency follows.
 * - `limiting`: latency has followed. The limit keeps it a little over the usual, until nobody has to wait.
 */
export class AdaptiveLimit {
  limit = LEAST_CALM_LIMIT;
  phase: 'calm' | 'testing' | 'limiting' = 'calm';
  /** Whether a test has shown that more requests would only queue. */
  isConfirmed = false;
  /** The mean latency with no queue. */
  usualMs: number | undefined = undefined;
  /** That of the latest round. */
  latencyMs = 0;
  private round: Round | undefined = undefined;
  /** What later rounds are compared with: the first suspicious one, or the one before a cut. */
  private base: Round | undefined = undefined;
  private endedSinceBase = 0;
  /** Requests that began before this met another limit. */
  private changedAt = Number.NEGATIVE_INFINITY;
  private testedAt = 0;
  private wantedAt = 0;
  private peak = 0;
  private peakSince = 0;

  /** A request has had to wait for the limit. */
  wanted(now: number): void {
    this.wantedAt = now;
  }

  /** While calm, the limit gives way to a request that has waited long enough. */
  giveWay(inFlight: number): void {
    this.limit = Math.max(this.limit, inFlight + 1);
  }

  /** Call it before the limit is read. */
  advance(now: number): void {
    if (this.phase !== 'calm' && Math.abs(now - this.wantedAt) > Math.max(1000, 4 * this.latencyMs)) this.lift();
  }

  /** `level` is how many were in flight when the request began, itself included. */
  ended(now: number, latencyMs: number, level: number): void {
    if (this.phase === 'calm') this.makeRoom(now, latencyMs, level);
    // The first to end after a change are the quickest, and would flatter it.
    else if (now - latencyMs < this.changedAt && now - this.changedAt < 3 * this.latencyMs) return;
    if (!this.round || now < this.round.endedAt) this.round = new Round(now);
    const { round } = this;
    round.add(now, latencyMs, level);
    const isLongEnough = round.lengthMs >= Math.max(LEAST_ROUND_MS, this.phase === 'calm' ? 0 : round.latencyMs);
    if (!isLongEnough || !(round.isPrecise || round.lengthMs > Math.max(1000, 5 * round.latencyMs))) return;
    this.round = new Round(now);
    this.latencyMs = round.latencyMs;
    if (this.phase === 'calm') this.watch(now, round);
    else if (this.phase === 'testing') this.judgeTest(now, round);
    else this.steer(now, round);
  }

  private makeRoom(now: number, latencyMs: number, level: number): void {
    if (Math.abs(now - this.peakSince) > Math.max(5000, 5 * this.latencyMs)) {
      this.limit = Math.max(LEAST_CALM_LIMIT, 2 * this.peak, Math.floor(this.limit / 2));
      this.peak = 0;
      this.peakSince = now;
    }
    if (level <= this.peak || this.usualMs === undefined || latencyMs > over(this.usualMs, SUSPICIOUS)) return;
    this.peak = level;
    this.limit = Math.max(this.limit, 2 * level);
  }

  private watch(now: number, round: Round): void {
    const { latencyMs, level } = round;
    const { base, usualMs = latencyMs } = this;
    const isSuspicious = latencyMs > over(usualMs, SUSPICIOUS);
    // It follows upwards slowly, or a slow creep would never look suspicious.
    const weight = latencyMs < usualMs ? 0.25 : Math.min(0.25, round.lengthMs / 10_000);
    this.usualMs = usualMs + weight * (latencyMs - usualMs);
    this.endedSinceBase += round.count;
    if (!isSuspicious || !round.isPrecise) return void (isSuspicious || this.rebase(undefined));
    if (!base || level < base.level) return this.rebase(round);
    const growth = level / base.level;
    if (growth < 1.4) return;
    const following = followingOf(base, round);
    if (following < 0.6 || following > 1.6) return this.rebase(round);
    const isClear = Math.max(base.spread, round.spread) < 0.5 && latencyMs < SLOW_MS;
    const isSwift = (level - base.level) / this.endedSinceBase > 0.1;
    if (!isClear && growth < (isSwift ? 2.5 : 6)) return;
    if (!isClear && round.throughput > base.throughput * Math.sqrt(growth)) return this.rebase(round);
    this.wantedAt = now;
    this.cut(now, round);
  }

  private rebase(round: Round | undefined): void {
    this.base = round;
    this.endedSinceBase = 0;
  }

  /** By half, or further if that still leaves what the usual latency needs. */
  private cut(now: number, round: Round): void {
    const needed = (round.level * over(this.usualMs ?? 0, HEADROOM)) / round.latencyMs;
    this.phase = 'testing';
    this.base = round;
    this.change(now, Math.min(round.level / 2, Math.max(needed, round.level / 4)));
  }

  private judgeTest(now: number, round: Round): void {
    const base = this.base as Round;
    const isLower = round.level < 0.8 * base.level;
    const following = isLower ? followingOf(base, round) : 0;
    this.isConfirmed ||= following > 0.4;
    this.usualMs = Math.min(round.latencyMs, following > 0.75 ? (this.usualMs ?? 0) : Number.POSITIVE_INFINITY);
    if (!this.isConfirmed) return this.lift();
    if (following > 0.75 && this.limit > 1 && round.latencyMs > over(this.usualMs, SUSPICIOUS))
      return this.cut(now, round);
    this.phase = 'limiting';
    this.testedAt = now;
    this.change(now, (base.level * over(this.usualMs, HEADROOM)) / base.latencyMs);
  }

  private steer(now: number, round: Round): void {
    if (this.wantedAt < round.startedAt) return;
    const ratio = over(this.usualMs ?? 0, HEADROOM) / Math.max(0.1, round.latencyMs);
    const isDue = now - this.testedAt > Math.max(RETEST.ms, RETEST.latencies * round.latencyMs);
    if ((ratio < 0.7 || isDue) && round.level >= 2) this.cut(now, round);
    else if (ratio < 0.7) this.usualMs = round.latencyMs;
    else this.change(now, ratio > 1.2 ? this.limit * Math.min(2, ratio) : this.limit * Math.sqrt(ratio));
  }

  private change(now: number, limit: number): void {
    this.limit = Math.max(1, limit);
    this.changedAt = now;
    this.round = undefined;
  }

  private lift(): void {
    this.phase = 'calm';
    this.isConfirmed = false;
    this.limit = Math.max(LEAST_CALM_LIMIT, 2 * Math.max(this.limit, this.base?.level ?? 0));
    this.round = undefined;
    this.rebase(undefined);
  }
}

const over = (usualMs: number, { factor, ms }: typeof HEADROOM): number => usualMs * factor + ms;
