import { Pressure } from '../../algorithms/adaptive/pressure.js';
import { IS_WORKERD } from '../../async/timers.js';
import type { EventLoop } from './event-loop.js';
import { FairOrder } from './fair-order.js';
import { InFlight, Visit } from './in-flight.js';
import type { Stand, Waiter } from './waiter.js';

/** With no rest for this long, the loop may have a backlog in the kernel. A false alarm costs a few turns. */
const BUSY_MS = 20;
/** Empty turns fetch that backlog into the queue, where it can be ordered. A new connection takes a few. */
const FETCHING = { longestMs: 15, quietTurns: 3 };
/** The work that is begun before the next fetching. */
const SLICE_MS = 2;
/** A waiter's time by default, and while overload lasts. */
const PATIENCE_MS = 800;
const SHORT_PATIENCE_MS = 100;
/** While the app is stuck, one request in this time finds out whether it still is. */
const PROBE_MS = 100;
/** Code runs several times slower until it is compiled, which matters where requests are this quick. */
const WARM_UP = { ms: 2500, latencyMs: 4 };
const TICK_MS = 10;
/** How long after the latest refusal it still counts as shedding. */
const SHEDDING_MS = 1000;

export interface ShedderHost {
  /** Monotonic. */
  now(): number;
  /** The injected clock, by which latency is then measured. */
  readonly clock: (() => number) | undefined;
  readonly loop: EventLoop;
}

/** An adaptive rule in one process: it admits what the app can bear, in a fair order, and sheds the rest. */
export class Shedder implements Stand {
  readonly inFlight: InFlight;
  private readonly order = new FairOrder<Waiter>();
  /** Those without a turn, oldest first. */
  private readonly listed = new Set<Waiter>();
  /** Of those that have just had their turn. */
  private readonly visits = new Map<Waiter, Visit>();
  private readonly pressure = new Pressure();
  private isTurning = false;
  private stopTick: (() => void) | undefined = undefined;
  private fetchingSince: number | undefined = undefined;
  private sliceSince = 0;
  private quietTurns = 0;
  private checkedAt = 0;
  /** When it last served all that it had fetched, which shows no backlog as well as a rest does. */
  private caughtUpAt = Number.NEGATIVE_INFINITY;
  private warmAt: number | undefined = undefined;
  private admittedAt = 0;
  /** Whether the attributes of its queue have been seen to come only after a framework's first hook. */
  isPlacedLate = false;
  private shedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly host: ShedderHost) {
    this.inFlight = new InFlight(host.clock ?? host.now, () => this.order.size > 0 && this.advance());
  }

  /** The limit that holds, if any. */
  get limit(): number | undefined {
    const { limit } = this.inFlight;
    return limit.phase === 'calm' ? undefined : limit.value;
  }

  get isShedding(): boolean {
    return this.host.now() - this.shedAt < SHEDDING_MS;
  }

  /** Whether a request may begin without waiting. One that cannot wait is held back only for a good reason. */
  admitsNow(canWait: boolean): boolean {
    if (this.order.size > 0) return false;
    const now = this.host.now();
    return canWait ? !this.isBusy(now) && this.hasRoom(now) : !this.isFull(now);
  }

  /** For a dry run, which has no queue to tell by. */
  wouldShed(): boolean {
    const now = this.host.now();
    return this.isFull(now) || this.host.loop.busyMs(now) >= PATIENCE_MS + this.recentStallMs(now);
  }

  admit(): Visit {
    this.admittedAt = this.checkedAt;
    return this.inFlight.add(new Visit(this.inFlight));
  }

  noteShed(): void {
    this.shedAt = this.host.now();
  }

  add(waiter: Waiter): void {
    const now = this.host.now();
    this.isBusy(now);
    this.measure(now);
    this.pressure.arrived();
    this.order.add(waiter);
    this.listed.add(waiter);
    this.quietTurns = 0;
    if (!this.stopTick) this.advance();
  }

  /** That of a waiter that has had its turn, once. */
  visitOf(waiter: Waiter): Visit | undefined {
    const visit = this.visits.get(waiter);
    this.visits.delete(waiter);
    return visit;
  }

  remove(waiter: Waiter): void {
    this.visitOf(waiter)?.dropped();
    if (!this.listed.has(waiter)) return;
    this.measure(this.host.now());
    this.listed.delete(waiter);
    this.order.remove(waiter);
    if (this.order.size === 0) this.endTick();
  }

  advance(): void {
    if (this.isTurning) return;
    this.endTick();
    if (IS_WORKERD) return void this.turn();
    this.isTurning = true;
    this.fetchingSince = this.host.now();
    this.host.loop.nextTurn(this.turn);
  }

  private readonly turn = (): void => {
    const { loop } = this.host;
    const now = this.host.now();
    const isBusy = this.isBusy(now);
    this.measure(now);
    this.shedLate(now);
    // A handler may block the loop, so a busy one starts only a slice of work.
    const most = !isBusy ? Number.POSITIVE_INFINITY : this.isFetching(now) ? 0 : this.inFlight.pace.countIn(SLICE_MS);
    for (let served = 0; served < most && this.msToNextTurn(now) === 0; served++) this.serveNext(now);
    const waitMs = IS_WORKERD ? undefined : this.msToNextTurn(now);
    this.isTurning = waitMs !== undefined && waitMs < 1;
    if (this.isTurning) loop.nextTurn(this.turn);
    else if (waitMs !== undefined) this.stopTick = loop.later(waitMs, () => this.advance());
  };

  private isBusy(now: number): boolean {
    const { loop } = this.host;
    const busyMs = loop.busyMs(now);
    this.inFlight.pace.advance(now, loop.workedMs);
    return Math.min(busyMs, now - this.caughtUpAt) >= BUSY_MS;
  }

  private isFetching(now: number): boolean {
    if (this.fetchingSince === undefined) {
      if (now - this.sliceSince < SLICE_MS) return false;
      this.fetchingSince = now;
      this.quietTurns = 0;
    }
    if (++this.quietTurns <= FETCHING.quietTurns && now - this.fetchingSince < FETCHING.longestMs) return true;
    this.fetchingSince = undefined;
    this.sliceSince = now;
    return false;
  }

  /** A queue behind a limit that no test has confirmed may be the limit's own doing. */
  private get isOverloaded(): boolean {
    const { limit } = this.inFlight;
    if (!this.pressure.isHigh || limit.isConfirmed) return this.pressure.isHigh;
    const isWarmingUp = this.checkedAt < (this.warmAt ?? 0) && (this.inFlight.medianMs ?? 0) < WARM_UP.latencyMs;
    return !isWarmingUp && !limit.isWanted(this.inFlight.now());
  }

  /** Under overload a client's newest request goes first, since the client is surest to be still there for it. */
  private serveNext(now: number): void {
    const waiter = this.order.next(this.isOverloaded) as Waiter;
    this.listed.delete(waiter);
    this.order.beginTurn(waiter);
    this.order.endTurn(waiter, true);
    this.pressure.admitted();
    this.inFlight.pace.spend(now);
    this.visits.set(waiter, this.admit());
    waiter.state = 'served';
    waiter.wake();
    if (this.order.size === 0) this.caughtUpAt = now;
  }

  private shedLate(now: number): void {
    // A slow app frees places seldom, and in batches.
    const usualMs = this.inFlight.limit.usual.ms ?? 0;
    const shortMs = Math.min(PATIENCE_MS, Math.max(SHORT_PATIENCE_MS, usualMs, 5 * this.pressure.gapMs));
    const patienceMs = this.inFlight.isStuck(this.inFlight.now())
      ? SHORT_PATIENCE_MS
      : this.isOverloaded
        ? shortMs
        : PATIENCE_MS;
    for (const waiter of this.listed) {
      const waitedMs = now - waiter.since;
      if (waitedMs < (waiter.rule.queue?.timeoutMs ?? patienceMs)) return;
      if (waitedMs >= PATIENCE_MS) {
        this.pressure.raise();
        this.warmAt = now;
      }
      waiter.end('timeout');
    }
  }

  /** When to look again. Undefined if nobody waits. */
  private msToNextTurn(now: number): number | undefined {
    const [oldest] = this.listed;
    if (!oldest) return undefined;
    const paceMs = this.inFlight.count > 0 ? this.inFlight.pace.waitMs(now) : 0;
    if (paceMs > 0) return Math.min(paceMs, TICK_MS);
    if (this.hasRoom(now)) return 0;
    const { limit, count } = this.inFlight;
    const time = this.inFlight.now();
    const holdMs = limit.holdMs(time, oldest.rule.queue?.timeoutMs ?? PATIENCE_MS, this.pressure.isHigh);
    if (now - oldest.since < holdMs || this.inFlight.isStuck(time)) return TICK_MS;
    limit.calm.raiseTo(count + 1);
    return 0;
  }

  private hasRoom(now: number): boolean {
    const { inFlight } = this;
    const time = this.host.clock?.() ?? now;
    this.checkedAt = now;
    this.warmAt ??= now + WARM_UP.ms;
    inFlight.advance(time);
    if (inFlight.isStuck(time)) return now - this.admittedAt >= PROBE_MS;
    if (inFlight.count < inFlight.limit.value) return true;
    inFlight.limit.wanted(time);
    return false;
  }

  /** Whether there is no room, for a reason that needs no more proof. */
  private isFull(now: number): boolean {
    const { inFlight } = this;
    return !this.hasRoom(now) && (inFlight.limit.isConfirmed || inFlight.isStuck(inFlight.now()));
  }

  private measure(now: number): void {
    const isDraining = this.inFlight.count > this.inFlight.limit.value + 1;
    this.pressure.advance(now, this.order.size > 0, this.recentStallMs(now) > 0, isDraining);
  }

  /** What came during a stall takes a while to fetch. */
  private recentStallMs(now: number): number {
    const { ms, endedAt } = this.host.loop.stall;
    return now - endedAt < ms / 2 ? ms : 0;
  }

  private endTick(): void {
    this.stopTick?.();
    this.stopTick = undefined;
  }
}
