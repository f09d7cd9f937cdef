import { IS_WORKERD } from '../../async/timers.js';
import type { Reporter } from '../../reporting/reporter.js';
import type { CompiledRule, RuleCheck } from '../../rules/compiled-rule.js';
import { MOST_CALLERS, MOST_REQUESTS } from '../../rules/queueing.js';
import { withoutQueue } from '../../rules/terms.js';
import type { GuardedStore } from '../../store/guarded-store.js';
import { withTerms } from '../thresholds.js';
import { eventLoop } from './event-loop.js';
import type { Place } from './fair-order.js';
import type { Word } from './forecast.js';
import { Line, type LineHost } from './line.js';
import { lineCount, lineName, lineOf } from './lines.js';
import { Room } from './room.js';
import { Shedder, type ShedderHost } from './shedder.js';
import { type Stand, Waiter } from './waiter.js';

/** So that one tenant's rules cannot take the room of all the others. */
const MOST_BY_A_TENANT = MOST_REQUESTS / 4;

// On workerd a cancelled request stops without running its `finally`, so a waiter that has gone silent loses its place.
const HEARTBEAT_MS = 200;
const GONE_AFTER_MS = 1000;

export const ANY_PLACE: Place = { priority: 0, client: '', cost: 1 };

interface Entry {
  /** The one whose `queue` holds. */
  readonly rule: CompiledRule;
  readonly place: Place;
  /** When its wait began, and how long that may last. */
  readonly since: number;
  readonly timeoutMs: number;
  readonly arrival: number | undefined;
  readonly needs: readonly string[];
  readonly keepsTurn: boolean;
}

/** In Node the global is a getter, which costs as much as the reading. */
const stopwatch = performance;

/** All that waits in one limiter: requests and callers of `wait`, in lines, at adaptive rules, or for a delay. */
export class Queue implements LineHost {
  /** By rule id, so that a rule that is replaced keeps what was found. */
  readonly shedders = new Map<string, Shedder>();
  private readonly rooms = new Map<string, Room<Waiter>>();
  private readonly waiters = new Set<Waiter>();
  private readonly byTenant = new Map<string, number>();
  /** Those that a leaky bucket delays, and those of tenants' queues. */
  private bounded = 0;
  private sweptAt = 0;
  isClosed = false;

  constructor(
    readonly store: GuardedStore,
    readonly isShared: boolean,
    private readonly reporter: Reporter,
    /** The injected one. */
    private readonly clock: (() => number) | undefined,
  ) {}

  /** Whether `behindWaiters` can change a check. */
  get isInUse(): boolean {
    return lineCount() > 0 || this.bounded >= MOST_BY_A_TENANT;
  }

  /** Whether one more caller of `wait` is too many. */
  get isFull(): boolean {
    return this.waiters.size - this.bounded >= MOST_CALLERS;
  }

  now(): number {
    return this.clock === undefined ? stopwatch.now() : this.clock();
  }

  waitingFor(ruleId: string): number {
    return this.rooms.get(ruleId)?.size ?? 0;
  }

  lineOf({ terms, key }: RuleCheck): Line | undefined {
    const line = lineCount() > 0 ? (lineOf(lineName(terms.rule, key), this.store) as Line | undefined) : undefined;
    if (IS_WORKERD) (line?.host as Queue | undefined)?.dropSilent();
    return line;
  }

  shedderOf(rule: CompiledRule): Shedder {
    const known = this.shedders.get(rule.id);
    if (known) return known;
    const host: ShedderHost = { now: () => stopwatch.now(), clock: this.clock, loop: eventLoop };
    const shedder = new Shedder(host);
    this.shedders.set(rule.id, shedder);
    return shedder;
  }

  /** The check of a request that has no turn. It takes nothing that waiters need, and is delayed only if there is room. */
  behindWaiters(check: RuleCheck): RuleCheck {
    const { terms, key } = check;
    if (check.verdict || terms.role !== 'enforced' || terms.isUnlimited) return check;
    if (IS_WORKERD) this.dropSilent();
    const line = terms.charge === 0 || terms.need > terms.capacity ? undefined : this.lineOf(check);
    const verdict = line?.holdsBack(terms) ? line.refusal(terms.need) : undefined;
    if (verdict) return { terms, key, ticket: 0, verdict };
    return terms.delayAfter < 0 || this.hasRoomFor(terms.rule) ? check : withTerms(check, withoutQueue(terms));
  }

  /** The waiter may have its turn, or an ending, at once. */
  joinLine(name: string, entry: Entry, refusal?: Word): Waiter {
    const { rule, place, since, timeoutMs, arrival } = entry;
    const line = (lineOf(name, this.store) as Line | undefined) ?? new Line(name, this);
    const waiter = this.admit(rule, line, place, since, arrival);
    waiter.deadline = since + timeoutMs;
    waiter.needs = entry.needs;
    waiter.keepsTurn = entry.keepsTurn;
    line.host = this;
    line.add(waiter, refusal);
    if (this.isClosed) waiter.end('closed');
    waiter.endAfter(timeoutMs - Math.max(0, this.now() - since));
    return waiter;
  }

  joinShedder(rule: CompiledRule, shedder: Shedder, place: Place): Waiter {
    const waiter = this.admit(rule, shedder, place, stopwatch.now());
    shedder.add(waiter);
    if (this.isClosed) waiter.end('closed');
    else if (waiter.state === 'listed') this.seat(waiter);
    return waiter;
  }

  /** For a request that this rule delays. */
  joinDelayed(rule: CompiledRule): Waiter {
    this.count(rule, 1);
    return this.admit(rule, undefined, ANY_PLACE, 0);
  }

  seat(waiter: Waiter): void {
    const { rule } = waiter;
    const room = this.rooms.get(rule.id) ?? new Room();
    const isTenants = rule.zone.tenant !== undefined;
    const isOverfull = room.size >= (rule.queue?.size ?? 0) || (isTenants && !this.hasRoomFor(rule));
    this.rooms.set(rule.id, room);
    room.add(waiter);
    waiter.hasWaited = true;
    if (isTenants) this.count(rule, 1);
    const loser = isOverfull ? room.loser : undefined;
    if (!loser) return;
    this.unseat(loser);
    loser.end('full');
  }

  unseat(waiter: Waiter): void {
    const { rule } = waiter;
    const room = this.rooms.get(rule.id);
    if (!room?.delete(waiter)) return;
    if (room.size === 0) this.rooms.delete(rule.id);
    if (rule.zone.tenant !== undefined) this.count(rule, -1);
  }

  /** For the waiter's own request, however the wait has ended. */
  leave(waiter: Waiter): void {
    const { rule, stand, place, since, state, ending } = waiter;
    waiter.stopTimeout?.();
    if (waiter.heartbeat !== undefined) clearInterval(waiter.heartbeat);
    this.drop(waiter);
    const { events } = this.reporter;
    if (!waiter.hasWaited || events.listeners.waited.length === 0) return;
    const waitedMs = Math.max(0, (stand instanceof Shedder ? stopwatch.now() : this.now()) - since);
    const end = state === 'served' && ending !== 'left' ? 'turn' : (ending ?? 'turn');
    events.emit('waited', { ruleId: rule.id, priority: place.priority, waitedMs, ending: end });
  }

  /** Delayed requests have been admitted, and so go on. */
  close(): void {
    this.isClosed = true;
    for (const waiter of this.waiters) if (waiter.stand) waiter.end('closed');
  }

  private admit(rule: CompiledRule, stand: Stand | undefined, place: Place, since: number, arrival?: number): Waiter {
    const waiter = new Waiter(rule, stand, place, since, this.drop, arrival);
    this.waiters.add(waiter);
    if (!IS_WORKERD) return waiter;
    const beat = (): void => {
      waiter.seenAt = performance.now();
      this.dropSilent();
      if (stand instanceof Line) (stand.host as Queue).dropSilent();
    };
    beat();
    waiter.heartbeat = setInterval(beat, HEARTBEAT_MS);
    return waiter;
  }

  private readonly drop = (waiter: Waiter): void => {
    if (!this.waiters.delete(waiter)) return;
    this.unseat(waiter);
    if (waiter.stand) waiter.stand.remove(waiter);
    else this.count(waiter.rule, -1);
    waiter.state = 'gone';
  };

  /** One that was only slow, and is taken for gone, joins again. */
  private dropSilent(): void {
    const now = performance.now();
    if (now - this.sweptAt < HEARTBEAT_MS) return;
    this.sweptAt = now;
    for (const waiter of this.waiters) if (now - waiter.seenAt > GONE_AFTER_MS) this.drop(waiter);
  }

  private hasRoomFor({ zone }: CompiledRule): boolean {
    const isFull = this.bounded >= MOST_REQUESTS;
    const ofTenant = zone.tenant === undefined ? 0 : (this.byTenant.get(zone.tenant) ?? 0);
    if (!isFull && ofTenant < MOST_BY_A_TENANT) return true;
    const waiting = isFull ? `${MOST_REQUESTS} requests are` : `${MOST_BY_A_TENANT} requests of one tenant are`;
    const message = `${waiting} being delayed, so those that would have to wait are refused instead`;
    this.reporter.warn('TOO_MANY_DELAYED', message);
    return false;
  }

  private count({ zone: { tenant } }: CompiledRule, by: number): void {
    this.bounded += by;
    if (tenant === undefined) return;
    const count = (this.byTenant.get(tenant) ?? 0) + by;
    if (count > 0) this.byTenant.set(tenant, count);
    else this.byTenant.delete(tenant);
  }
}
