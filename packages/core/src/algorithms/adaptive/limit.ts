import { CalmLimit } from './calm-limit.js';
import { followingOf, LEAST_ROUND_MS, LEAST_SAMPLES, Round, type Sample } from './round.js';
import { Suspicion } from './suspicion.js';
import { UsualLatency } from './usual-latency.js';

/** How long after a request has waited for the limit it still counts as wanted, and when it is lifted. */
const WANTED_MS = 200;
const UNWANTED = { ms: 1000, latencies: 4 };
/** A careful test that drags on costs requests. If the queue comes up `againMs` at most later, it is seen through. */
const CAREFUL_TEST = { mostMs: 700, againMs: 10_000 };
/** The usual latency is tested again after this long, and this many latencies. */
const RETEST = { ms: 3000, latencies: 40 };

/**
 * How many requests to have in flight. Time and latencies go in, and it knows no clock.
 *
 * - `calm`: no queue has been found inside the app.
 * - `testing`: one is suspected. It cuts the limit, and again for as long as latency follows.
 * - `limiting`: latency has followed. The limit keeps it a little over the usual, until nobody has to wait.
 */
export class AdaptiveLimit {
  phase: 'calm' | 'testing' | 'limiting' = 'calm';
  /** Whether more requests are known to only queue. */
  isConfirmed = false;
  /** That of the latest round. */
  latencyMs = 0;
  readonly usual = new UsualLatency();
  readonly calm = new CalmLimit();
  private readonly suspicion = new Suspicion();
  private found = 0;
  private stayMs = 0;
  private round: Round | undefined = undefined;
  /** The round before the latest cut. */
  private base: Round | undefined = undefined;
  private changedAt = 0;
  private wantedAt = Number.NEGATIVE_INFINITY;
  private givesUpAt = Number.POSITIVE_INFINITY;
  private gaveUpAt = Number.NEGATIVE_INFINITY;
  private tested = { at: 0, limit: 0 };

  get value(): number {
    return Math.round(this.phase === 'calm' ? this.calm.value : this.found);
  }

  /** A request has had to wait for the limit. */
  wanted(now: number): void {
    this.wantedAt = now;
  }

  isWanted(now: number): boolean {
    return Math.abs(now - this.wantedAt) < Math.max(WANTED_MS, this.latencyMs);
  }

  /** How long a request waits before the limit gives way. */
  holdMs(now: number, patienceMs: number, isQueueGrowing: boolean): number {
    const { state } = this.suspicion;
    if (this.phase !== 'calm') return Number.POSITIVE_INFINITY;
    return this.calm.holdMs(now, this.usual.ms, state === 'strong' && !isQueueGrowing ? 'weak' : state, patienceMs);
  }

  /** Call it before the limit is read. */
  advance(now: number): void {
    if (this.phase === 'calm') return;
    const givesUp = !this.isConfirmed && now > this.givesUpAt;
    if (givesUp) this.gaveUpAt = now;
    if (givesUp || Math.abs(now - this.wantedAt) > Math.max(UNWANTED.ms, UNWANTED.latencies * this.latencyMs))
      this.lift();
  }

  ended(now: number, sample: Sample): void {
    const { usual, phase } = this;
    if (usual.isQuick(now, sample.latencyMs)) return;
    if (phase === 'calm') {
      this.calm.ended(now, sample.latencyMs, sample.level, this.suspicion.state === 'none' ? usual.ms : undefined);
    } else if (this.isSettling(now, sample)) return;
    if (!this.round || now < this.round.endedAt) this.round = new Round(now);
    const { round } = this;
    round.add(now, sample);
    if (!this.isComplete(round)) return;
    this.round = new Round(now);
    this.latencyMs = round.latencyMs;
    this.stayMs = round.stayMs;
    if (phase === 'calm') this.watch(now, round);
    else if (phase === 'testing') this.judgeTest(now, round);
    else this.steer(now, round);
  }

  /** Whether the sample is still of an earlier limit. */
  private isSettling(now: number, { latencyMs, inFlight }: Sample): boolean {
    if (inFlight > 1.2 * this.found + 1) this.change(now, this.found);
    return now - latencyMs < this.changedAt && now - this.changedAt < 2 * this.stayMs;
  }

  private isComplete(round: Round): boolean {
    const { lengthMs } = round;
    if (lengthMs < LEAST_ROUND_MS) return false;
    // The first to end after a change are the quickest, and would flatter it.
    const stays = this.phase === 'calm' ? 0 : this.phase === 'limiting' || round.isWide ? 2 : 1;
    // Under load from the start, only the very first answers show the usual latency.
    const isFirst = this.usual.ms === undefined && round.count >= LEAST_SAMPLES;
    return (
      lengthMs >= stays * round.stayMs && (round.isPrecise || isFirst || lengthMs > Math.max(1000, 5 * round.latencyMs))
    );
  }

  private watch(now: number, round: Round): void {
    const { suspicion } = this;
    const finding = this.usual.follow(round, this.isWanted(now))
      ? suspicion.noteSlow(round)
      : suspicion.noteUsual(round);
    if (finding === undefined) {
      if (this.wantedAt >= round.startedAt) this.calm.tryMore(now, round);
      return;
    }
    const mayGiveUp = finding === 'likely' && now - this.gaveUpAt > CAREFUL_TEST.againMs;
    this.phase = 'testing';
    this.wantedAt = now;
    this.givesUpAt = mayGiveUp ? now + CAREFUL_TEST.mostMs : Number.POSITIVE_INFINITY;
    this.isConfirmed = finding === 'sure';
    this.base = undefined;
    // Where latencies differ widely, a limit changes which requests are in flight, so it is first measured as it is.
    if (finding === 'likely') this.change(now, round.inFlight);
    else this.cut(now, round);
  }

  /** By half. A known queue is cut further, if that still leaves what the usual latency needs. */
  private cut(now: number, round: Round): void {
    const share = this.isConfirmed ? Math.max(0.25, this.usual.aimMs(0) / round.latencyMs) : 1;
    this.phase = 'testing';
    this.base = round;
    this.change(now, round.level * Math.min(0.5, share));
  }

  private judgeTest(now: number, round: Round): void {
    const { base, usual } = this;
    if (!base) {
      if (this.wantedAt < round.startedAt) this.lift();
      else this.cut(now, round);
      return;
    }
    const isLower = round.level < 0.8 * base.level;
    const follows = isLower && followingOf(base, round) > 0.75;
    // A long tail takes long to show in the latency, so there the throughput must have held up too.
    const hasKeptUp = !round.isWide || round.throughput > base.throughput * Math.sqrt(round.level / base.level);
    this.isConfirmed ||= isLower && hasKeptUp && round.latencyMs < 0.75 * base.latencyMs;
    usual.learn(round, follows);
    if (!this.isConfirmed) this.lift();
    else if (follows && this.found >= 2) this.cut(now, round);
    else {
      this.phase = 'limiting';
      this.change(now, base.level * Math.min(2, usual.aimMs(round.spread) / base.latencyMs));
      this.tested = { at: now, limit: this.found };
    }
  }

  private steer(now: number, round: Round): void {
    const { tested, found } = this;
    const { level, latencyMs } = round;
    if (this.wantedAt < round.startedAt) return;
    const ratio = this.usual.aimMs(round.spread) / latencyMs;
    const isDue = level >= 0.9 * this.value && now - tested.at > Math.max(RETEST.ms, RETEST.latencies * latencyMs);
    // If the dependency has turned slower, no limit would bring the old latency back.
    const isInDoubt = ratio < 0.5 || (ratio < 1 && found < 0.6 * tested.limit);
    if (level < 2 && ratio < 1) this.usual.learn(round, false);
    else if (level >= 2 && (isDue || isInDoubt)) this.cut(now, round);
    else this.change(now, Math.min(found, 1.5 * level) * Math.min(1.5, ratio ** 0.6));
  }

  private change(now: number, limit: number): void {
    this.found = Math.max(1, limit);
    this.changedAt = now;
    this.round = undefined;
  }

  private lift(): void {
    this.phase = 'calm';
    this.isConfirmed = false;
    this.calm.restart(2 * Math.max(this.found, this.base?.level ?? 0));
    this.round = undefined;
    this.suspicion.clear();
  }
}
