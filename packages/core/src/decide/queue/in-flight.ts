import { AdaptiveLimit } from '../../algorithms/adaptive/limit.js';

/** A request that has taken this long, and this many latencies, is a long poll or the like, and no longer counts. */
const LONGEST = { ms: 1000, latencies: 10, unknownMs: 60_000 };
/** The app is stuck if it has answered nothing for this long, while this many clients have given up. */
const STUCK = { ms: 1000, clients: 16 };

/** A request's time under an adaptive rule, from its admission until its response begins. */
export class Visit {
  /** Set while it counts. */
  startedAt: number | undefined = undefined;
  level = 0;
  older: Visit | undefined = undefined;
  newer: Visit | undefined = undefined;
  private state: 'running' | 'paused' | 'abandoned' | 'over' = 'running';

  constructor(private readonly inFlight: InFlight) {}

  answered(): void {
    if (this.state !== 'over' && this.state !== 'paused') this.inFlight.answered(this);
    this.state = 'over';
  }

  /** Its handler may still be running, so it goes on counting. */
  abandoned(): void {
    if (this.state !== 'running') return;
    this.state = 'abandoned';
    this.inFlight.abandoned++;
  }

  /** It says nothing about the app. */
  dropped(): void {
    this.inFlight.remove(this);
    this.state = 'over';
  }

  /** It waits for something else, which is no part of its latency. */
  pause(): void {
    if (this.state !== 'running') return;
    this.inFlight.remove(this);
    this.state = 'paused';
  }

  resume(): void {
    if (this.state !== 'paused') return;
    this.inFlight.add(this);
    this.state = 'running';
  }
}

/** The requests that an adaptive rule has admitted, oldest first. It feeds the limit with their latencies. */
export class InFlight {
  readonly limit = new AdaptiveLimit();
  count = 0;
  /** Since the last answer. */
  abandoned = 0;
  private answeredAt: number | undefined = undefined;
  private oldest: Visit | undefined = undefined;
  private newest: Visit | undefined = undefined;

  constructor(
    readonly now: () => number,
    private readonly onRoom: () => void,
  ) {}

  isStuck(now: number): boolean {
    return (
      this.abandoned >= STUCK.clients && now - (this.answeredAt ?? now) > Math.max(STUCK.ms, 4 * this.limit.latencyMs)
    );
  }

  add(visit: Visit, now = this.now()): Visit {
    this.answeredAt ??= now;
    visit.startedAt = now;
    visit.level = ++this.count;
    visit.older = this.newest;
    if (this.newest) this.newest.newer = visit;
    else this.oldest = visit;
    this.newest = visit;
    return visit;
  }

  answered(visit: Visit): void {
    const now = this.now();
    this.abandoned = 0;
    this.answeredAt = now;
    if (visit.startedAt !== undefined) this.limit.ended(now, Math.max(0, now - visit.startedAt), visit.level);
    this.remove(visit);
  }

  remove(visit: Visit): void {
    if (visit.startedAt !== undefined) this.unlink(visit);
    this.onRoom();
  }

  advance(now: number): void {
    const { limit } = this;
    const isKnown = limit.usualMs !== undefined;
    const longestMs = isKnown ? Math.max(LONGEST.ms, LONGEST.latencies * limit.latencyMs) : LONGEST.unknownMs;
    for (let it = this.oldest; it && now - (it.startedAt as number) > longestMs; it = this.oldest) {
      // Only if nothing else ends is this what latency has become.
      if (now - (this.answeredAt ?? now) > longestMs / 2) limit.ended(now, longestMs, it.level);
      this.unlink(it);
    }
    limit.advance(now);
  }

  private unlink(visit: Visit): void {
    const { older, newer } = visit;
    if (older) older.newer = newer;
    else this.oldest = newer;
    if (newer) newer.older = older;
    else this.newest = older;
    visit.older = undefined;
    visit.newer = undefined;
    visit.startedAt = undefined;
    this.count--;
  }
}
