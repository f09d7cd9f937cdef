import { followingOf, LEAST_SAMPLES, Round } from './round.js';
import { Suspicion, WIDE_SPREAD } from './suspicion.js';

/** While calm, a burst of this many begins at once. */
const LEAST_CALM_LIMIT = 32;
/** Latency that the limit aims at, over the usual. The small queue that this leaves keeps the dependency busy. */
const HEADROOM = { factor: 1.35, ms: 5 };
/** Latency over the usual that is worth watching. */
const SUSPICIOUS = { factor: 1.5, ms: 10 };
const LEAST_ROUND_MS = 20;
const TEST = { mostMs: 700, againMs: 10_000 };
const WANTED_MS = 200;
const HOLD = { leastMs: 200, mostMs: 600 };
const RECENT_MS = 200;
const USUAL_MS = 3000;
const QUICK = { ms: 1, share: 0.2 };
/** One answer counts for no more than this many usual ones. */
const LONG_STAY = 10;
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
  private stayMs = 0;
  private usualStayMs = 0;
  private slowAt = 0;
  private usualRecent = 0;
  private inFlightBefore = 0;
  private round: Round | undefined = undefined;
  private readonly suspicion = new Suspicion();
  /** The round before the latest cut. */
  private base: Round | undefined = undefined;
  /** Requests that began before this met another limit. */
  private changedAt = Number.NEGATIVE_INFINITY;
  private suspectedAt = 0;
  private gaveUpAt = Number.NEGATIVE_INFINITY;
  private testedAt = 0;
  private testedLimit = 0;
  private wantedAt = Number.NEGATIVE_INFINITY;
  /** Admissions, fading over `RECENT_MS`. */
  private recent = 0;
  private beganAt = 0;
  private raisedAt = 0;
  private served = 0;
  private servedAt = 0;
  private peak = 0;
  private peakSince = 0;

  /** A request has had to wait for the limit. */
  wanted(now: number): void {
    this.wantedAt = now;
  }

  isWanted(now: number): boolean {
    return Math.abs(now - this.wantedAt) < Math.max(WANTED_MS, this.latencyMs);
  }

  began(now: number): void {
    this.recent = this.recentAt(now) + 1;
    this.usualRecent = this.usualRecent / (1 + Math.abs(now - this.beganAt) / USUAL_MS) + 1;
    this.beganAt = now;
  }

  /**
   * While calm: how long a request waits for the limit, before that gives way. A surge waits until latency can have shown
   * what it does. The usual traffic does not, since a dependency that has turned slower needs more in flight.
   */
  holdMs(now: number, patienceMs: number, isQueueGrowing: boolean): number {
    const { usualMs, suspicion } = this;
    const mostMs = Math.min(HOLD.mostMs, 0.75 * patienceMs);
    const isSurge = this.recentAt(now) / RECENT_MS > (1.5 * this.usualRecent) / USUAL_MS;
    if (usualMs === undefined || !isSurge) return Math.min(HOLD.leastMs, mostMs);
    if (suspicion.isAroused) return suspicion.isStrong && isQueueGrowing ? Number.POSITIVE_INFINITY : mostMs;
    return Math.min(mostMs, Math.max(HOLD.leastMs, 4 * usualMs));
  }

  /** While calm, the limit gives way to a request that has waited long enough. */
  giveWay(inFlight: number): void {
    this.limit = Math.max(this.limit, inFlight + 1);
  }

  /** Call it before the limit is read. */
  advance(now: number): void {
    // A test that drags on costs requests. If the queue is real, it will come up again, and then the test is seen through.
    if (
      this.phase === 'testing' &&
      !this.isConfirmed &&
      now - this.suspectedAt > TEST.mostMs &&
      now - this.gaveUpAt > TEST.againMs
    ) {
      this.gaveUpAt = now;
      this.lift();
    }
    if (this.phase !== 'calm' && Math.abs(now - this.wantedAt) > Math.max(1000, 4 * this.latencyMs)) this.lift();
  }

  /** `level` is how many were in flight when the request began, itself included. */
  ended(now: number, latencyMs: number, level: number, inFlight: number, wasAbandoned: boolean): void {
    if (this.isQuick(now, latencyMs)) return;
    if (this.phase === 'calm') this.makeRoom(now, latencyMs, level);
    else if (inFlight > 1.2 * this.limit + 1) return this.change(now, this.limit);
    // The first to end after a change are the quickest, and would flatter it.
    else if (now - latencyMs < this.changedAt && now - this.changedAt < 2 * this.stayMs) return;
    if (!this.round || now < this.round.endedAt) this.round = new Round(now);
    const { round } = this;
    round.add(now, latencyMs, level, inFlight);
    if (wasAbandoned) round.abandoned++;
    const leastMs =
      this.phase === 'calm' ? 0 : round.stayMs * (this.phase === 'limiting' || round.spread > WIDE_SPREAD ? 2 : 1);
    const isLongEnough = round.lengthMs >= Math.max(LEAST_ROUND_MS, leastMs);
    // Under load from the start, only the very first answers show the usual latency.
    const isFirst = this.usualMs === undefined && round.count >= LEAST_SAMPLES;
    if (!isLongEnough || !(round.isPrecise || isFirst || round.lengthMs > Math.max(1000, 5 * round.latencyMs))) return;
    this.round = new Round(now);
    this.latencyMs = round.latencyMs;
    this.stayMs = round.stayMs;
    if (this.phase === 'calm') this.watch(now, round);
    else if (this.phase === 'testing') this.judgeTest(now, round);
    else this.steer(now, round);
  }

  /** Such answers, as from a cache, take no room. They would hide what happens to the others. */
  private isQuick(now: number, latencyMs: number): boolean {
    const isQuick = latencyMs < Math.max(QUICK.ms, QUICK.share * this.usualStayMs);
    if (isQuick && Math.abs(now - this.slowAt) < 4 * this.usualStayMs) return true;
    // There are no others any more.
    if (isQuick) this.usualStayMs /= 2;
    this.slowAt = now;
    return isQuick;
  }

  private recentAt(now: number): number {
    return this.recent / (1 + Math.abs(now - this.beganAt) / RECENT_MS);
  }

  private makeRoom(now: number, latencyMs: number, level: number): void {
    if (Math.abs(now - this.peakSince) > Math.max(5000, 5 * this.latencyMs)) {
      this.limit = Math.max(LEAST_CALM_LIMIT, 2 * this.peak, Math.floor(this.limit / 2));
      this.peak = 0;
      this.peakSince = now;
    }
    if (this.usualMs === undefined || this.suspicion.isAroused) return;
    // Little's law: how many the app has been seen to serve at once. A quick answer shows little, however many are in flight.
    const spanMs = Math.max(LEAST_ROUND_MS, this.usualMs);
    const served = Math.min(latencyMs, LONG_STAY * spanMs) / spanMs;
    this.served = this.served / (1 + Math.abs(now - this.servedAt) / spanMs) + served;
    this.servedAt = now;
    this.peak = Math.max(this.peak, Math.min(level, 1.5 * this.served));
    this.limit = Math.max(this.limit, 2 * this.peak);
  }

  private watch(now: number, round: Round): void {
    const { latencyMs } = round;
    const { usualMs = latencyMs } = this;
    const isSlow = latencyMs > over(usualMs, SUSPICIOUS);
    // While the number in flight grows it follows slowly, or a creep would never look suspicious.
    const isSettled = round.inFlight <= this.inFlightBefore && !this.isWanted(now);
    const weight = Math.min(0.25, round.lengthMs / (isSettled || latencyMs < usualMs ? 1000 : isSlow ? 10_000 : 2000));
    this.usualMs = usualMs + weight * (latencyMs - usualMs);
    this.usualStayMs += (round.stayMs * Math.min(1, this.usualMs / latencyMs) - this.usualStayMs) / 4;
    this.inFlightBefore = round.inFlight;
    const finding = this.suspicion.note(round, isSlow);
    if (finding === undefined) return this.tryMore(now, round);
    this.wantedAt = now;
    this.suspectedAt = finding === 'likely' ? now : Number.POSITIVE_INFINITY;
    this.isConfirmed = finding === 'sure';
    if (finding !== 'likely') return this.cut(now, round);
    this.phase = 'testing';
    this.base = undefined;
    this.change(now, round.inFlight);
  }

  /** While requests wait, the limit rises step by step. Either more gets done, or the suspicion grows. */
  private tryMore(now: number, round: Round): void {
    if (this.wantedAt < round.startedAt || round.level < 0.8 * this.limit) return;
    if (Math.abs(now - this.raisedAt) < round.inFlight / round.throughput) return;
    this.limit *= 1.5;
    this.raisedAt = now;
  }

  /** By half, or further if that still leaves what the usual latency needs. */
  private cut(now: number, round: Round): void {
    const needed = (round.level * over(this.usualMs ?? 0, HEADROOM)) / round.latencyMs;
    this.phase = 'testing';
    this.base = round;
    const limit = Math.min(round.level / 2, Math.max(needed, round.level / (this.isConfirmed ? 4 : 2)));
    this.change(now, limit);
  }

  private judgeTest(now: number, round: Round): void {
    const { base } = this;
    // Where latencies differ widely, holding the limit changes which requests are in flight, so that is measured first.
    if (!base) return this.wantedAt < round.startedAt ? this.lift() : this.cut(now, round);
    const isLower = round.level < 0.8 * base.level;
    // A long tail takes long to show in the latency, so there the throughput must have held up too.
    const hasKeptUp =
      round.spread < WIDE_SPREAD || round.throughput > base.throughput * Math.sqrt(round.level / base.level);
    const follows = isLower && followingOf(base, round) > 0.75;
    this.isConfirmed ||= isLower && hasKeptUp && round.latencyMs < 0.75 * base.latencyMs;
    this.usualMs = follows ? Math.min(round.latencyMs, this.usualMs ?? 0) : round.latencyMs;
    if (!this.isConfirmed) return this.lift();
    if (follows && this.limit >= 2) return this.cut(now, round);
    this.phase = 'limiting';
    this.usualStayMs = Math.min(this.usualStayMs, round.stayMs);
    this.testedAt = now;
    this.change(now, base.level * Math.min(2, this.aimMs(round) / base.latencyMs));
    this.testedLimit = this.limit;
  }

  private steer(now: number, round: Round): void {
    if (this.wantedAt < round.startedAt) return;
    const ratio = this.aimMs(round) / round.latencyMs;
    const isFull = round.level >= 0.9 * Math.round(this.limit);
    const isDue = isFull && now - this.testedAt > Math.max(RETEST.ms, RETEST.latencies * round.latencyMs);
    // If the dependency has turned slower, no limit would bring the old latency back.
    const isInDoubt = ratio < 0.5 || (ratio < 1 && this.limit < 0.6 * this.testedLimit);
    if ((isDue || isInDoubt) && round.level >= 2) this.cut(now, round);
    else if (ratio < 1 && round.level < 2) this.usualMs = round.latencyMs;
    else this.change(now, Math.min(this.limit, 1.5 * round.level) * Math.min(1.5, ratio ** 0.6));
  }

  /** Requests that vary leave gaps, which it takes a longer queue to fill. */
  private aimMs({ spread }: Round): number {
    return over(this.usualMs ?? 0, HEADROOM) * (1 + Math.min(1, spread) / 3);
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
    this.suspicion.clear();
  }
}

const over = (usualMs: number, { factor, ms }: typeof HEADROOM): number => usualMs * factor + ms;
