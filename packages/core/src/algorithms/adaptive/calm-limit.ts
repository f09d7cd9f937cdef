import { LEAST_ROUND_MS, type Round } from './round.js';

/** A burst of this many begins at once. */
const LEAST = 32;
/** How long a request waits before the limit gives way. */
const HOLD_MS = { least: 200, most: 600 };
/** A surge is a rate over the short span that is this many times that over the long one. */
const SURGE = { shortMs: 200, longMs: 3000, factor: 1.5 };
/** An unused limit is halved after this long. */
const UNUSED_MS = 5000;
/** One answer counts for no more than this many usual ones. */
const LONGEST_STAY = 10;

/** A sum in which what is older than a span fades. */
class FadingSum {
  private sum = 0;
  private at = 0;

  add(now: number, amount: number, spanMs: number): number {
    this.sum = this.sum / (1 + Math.abs(now - this.at) / spanMs) + amount;
    this.at = now;
    return this.sum;
  }
}

/**
 * The limit while no queue has been found. It sheds nothing. It only keeps a surge from filling a pool before the first
 * answers can show what the surge does, and gives way to a request that has waited for them.
 */
export class CalmLimit {
  value = LEAST;
  private readonly recent = new FadingSum();
  private readonly usual = new FadingSum();
  private readonly served = new FadingSum();
  private peak = 0;
  private peakSince = 0;
  private raisedAt = 0;

  began(now: number): void {
    this.recent.add(now, 1, SURGE.shortMs);
    this.usual.add(now, 1, SURGE.longMs);
  }

  /** `usualMs` is undefined unless latency is known to be as usual. The limit is then twice what the app has served. */
  ended(now: number, latencyMs: number, level: number, usualMs: number | undefined): void {
    if (Math.abs(now - this.peakSince) > Math.max(UNUSED_MS, 5 * latencyMs)) {
      this.value = Math.max(LEAST, 2 * this.peak, this.value / 2);
      this.peak = 0;
      this.peakSince = now;
    }
    if (usualMs === undefined) return;
    // By Little's law. A quick answer shows little, however many were in flight beside it.
    const spanMs = Math.max(LEAST_ROUND_MS, usualMs);
    const served = this.served.add(now, Math.min(latencyMs / spanMs, LONGEST_STAY), spanMs);
    this.peak = Math.max(this.peak, Math.min(level, 1.5 * served));
    this.raiseTo(2 * this.peak);
  }

  /** For a round in which requests have waited. After a step up, either more gets done or a queue shows. */
  tryMore(now: number, round: Round): void {
    if (round.level < 0.8 * this.value || Math.abs(now - this.raisedAt) < round.drainMs) return;
    this.value *= 1.5;
    this.raisedAt = now;
  }

  raiseTo(value: number): void {
    this.value = Math.max(this.value, value);
  }

  restart(value: number): void {
    this.value = Math.max(LEAST, value);
  }

  /** The usual traffic is held only briefly, since a dependency that has turned slower needs more in flight. */
  holdMs(now: number, usualMs: number | undefined, suspicion: 'none' | 'weak' | 'strong', patienceMs: number): number {
    const { shortMs, longMs, factor } = SURGE;
    const isSurge = this.recent.add(now, 0, shortMs) / shortMs > (factor * this.usual.add(now, 0, longMs)) / longMs;
    const mostMs = Math.min(HOLD_MS.most, 0.75 * patienceMs);
    if (usualMs === undefined || !isSurge) return Math.min(HOLD_MS.least, mostMs);
    if (suspicion === 'none') return Math.min(Math.max(HOLD_MS.least, 4 * usualMs), mostMs);
    return suspicion === 'weak' ? mostMs : Number.POSITIVE_INFINITY;
  }
}
