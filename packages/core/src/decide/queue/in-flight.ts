import { CpuPace } from '../../algorithms/adaptive/cpu-pace.js';
import { AdaptiveLimit } from '../../algorithms/adaptive/limit.js';

/** A request that has taken this long, and this many latencies, is a long poll or the like, and no longer counts. */
const LONGEST = { ms: 2000, latencies: 10, unknownMs: 6000 };
const MEDIAN_STEP = 1.1;
/** The app is stuck if it has answered nothing for this long, while this many clients have given up. */
const STUCK = { ms: 1000, clients: 16 };

/** A request's time under an adaptive rule, from its admission until its response begins. */
export class Visit {
  startedAt = 0;
  isCounted = false;
  level = 0;
  older: Visit | undefined = undefined;
  newer: Visit | undefined = undefined;
  private state: 'running' | 'paused' | 'abandoned' | 'over' = 'running';

  constructor(private readonly inFlight: InFlight) {}

  answered(): void {
    if (this.state !== 'over' && this.state !== 'paused') this.inFlight.answered(this, this.state === 'abandoned');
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
  readonly pace = new CpuPace();
  count = 0;
  /** Since the last answer. */
  abandoned = 0;
  /** An estimate, from every answer however late. */
  medianMs: number | undefined = undefined;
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

  add(visit: Visit): Visit {
    const now = this.now();
    this.answeredAt ??= now;
    this.pace.began();
    this.limit.calm.began(now);
    visit.startedAt = now;
    visit.isCounted = true;
    visit.level = ++this.count;
    visit.older = this.newest;
    if (this.newest) this.newest.newer = visit;
    else this.oldest = visit;
    this.newest = visit;
    return visit;
  }

  answered(visit: Visit, wasAbandoned: boolean): void {
    const now = this.now();
    this.pace.end();
    this.abandoned = 0;
    this.answeredAt = now;
    const latencyMs = Math.max(0, now - visit.startedAt);
    const { medianMs = latencyMs } = this;
    this.medianMs = Math.max(1, latencyMs > medianMs ? medianMs * MEDIAN_STEP : medianMs / MEDIAN_STEP);
    if (visit.isCounted) this.limit.ended(now, { latencyMs, level: visit.level, inFlight: this.count, wasAbandoned });
    this.remove(visit);
  }

  remove(visit: Visit): void {
    if (visit.isCounted) this.unlink(visit);
    this.onRoom();
  }

  advance(now: number): void {
    const { limit } = this;
    const typicalMs = Math.max(limit.latencyMs, this.medianMs ?? LONGEST.unknownMs);
    const longestMs = Math.max(LONGEST.ms, LONGEST.latencies * typicalMs);
    while (this.oldest && now - this.oldest.startedAt > longestMs) this.unlink(this.oldest);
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
    visit.isCounted = false;
    this.count--;
  }
}
