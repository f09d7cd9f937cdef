import { IN_FLIGHT_RETRY_MS } from '../algorithms/concurrency.js';
import { after, IS_WORKERD } from '../async/timers.js';
import type { Store } from '../contract.js';
import type { ViewContext } from '../request/view.js';
import type { CompiledRule, RuleCheck } from '../rules/compiled-rule.js';
import { withoutQueue } from '../rules/terms.js';
import { withTerms } from './thresholds.js';
import type { RuleVerdict } from './verdict.js';

/** Each delayed request holds a connection and its memory, and a flood of keys could queue any number. */
const MOST_REQUESTS = 10_000;
/** So that one tenant's rules cannot take the room of all the others. */
const MOST_BY_A_TENANT = MOST_REQUESTS / 4;
/** Callers of `wait` hold no connection, and a batch job may queue all its work at once. */
export const MOST_CALLERS = 250_000;

// On workerd no request can wake another, and a cancelled one stops without running its `finally`. So each waiter
// looks for its turn by itself, and one that has gone silent loses its place.
const TURN_POLL_MS = 10;
const HEARTBEAT_MS = 200;
const GONE_AFTER_MS = 1000;

/** The waiters for one counter. Only the first asks the store. It is a linked list, so that any can leave at once. */
interface Line {
  readonly name: string;
  readonly store: Store;
  first: Waiter | undefined;
  last: Waiter | undefined;
  /** The store's latest word, once the line has had to wait for a slot, and the limit that it was asked under. */
  full: { readonly verdict: RuleVerdict; readonly capacity: number } | undefined;
}

/** By name, one for each store. They are the process's, since limiters may share a store, and stores a server. */
const lines = new Map<string, Line[]>();

const lineOf = (name: string, store: Store): Line | undefined => lines.get(name)?.find((it) => it.store === store);

/** A key has one line under a rule, whatever its window. */
export const lineName = ({ zone }: CompiledRule, key: RuleCheck['key'] = ''): string => `${zone.name} ${key}`;

export const lineCount = (): number => lines.size;

/** Units of this counter have come back, or its block has begun or ended. */
export function wakeWaiters({ terms, key }: RuleCheck, isBlocked = false): void {
  if (lines.size === 0) return;
  for (const line of lines.get(lineName(terms.rule, key)) ?? []) {
    if (isBlocked) line.full = undefined;
    line.first?.wake();
  }
}

export function wakeEveryLine(): void {
  for (const ofName of lines.values()) for (const { first } of ofName) first?.wake();
}

/** A request or a caller that waits: for its turn in a line, or for a time. */
export class Waiter {
  ahead: Waiter | undefined = undefined;
  behind: Waiter | undefined = undefined;
  /** Its counter has changed since it last asked. */
  isWoken = false;
  seenAt = 0;
  heartbeat: ReturnType<typeof setInterval> | undefined = undefined;
  private resume: (() => void) | undefined = undefined;
  private isWakeable = false;
  private interruption: { readonly reason: unknown } | undefined = undefined;

  constructor(
    readonly queue: Queue,
    /** A delayed request has none, since the store has given it its time. */
    readonly line: Line | undefined,
    readonly tenant: string | undefined,
  ) {}

  async turn(): Promise<void> {
    while (this.ahead) await this.sleep(IS_WORKERD ? TURN_POLL_MS : undefined, true);
  }

  /** Rejects if it is interrupted. Without `ms` it lasts until it is woken. Resolves to whether it was. */
  async sleep(ms: number | undefined, isWakeable: boolean): Promise<boolean> {
    this.throwIfInterrupted();
    if (!(isWakeable && this.isWoken)) {
      let cancel: (() => void) | undefined;
      await new Promise<void>((resume) => {
        this.resume = resume;
        this.isWakeable = isWakeable;
        cancel = ms === undefined ? undefined : after(ms, resume);
      });
      cancel?.();
    }
    const { isWoken } = this;
    this.isWoken = false;
    this.throwIfInterrupted();
    return isWoken;
  }

  /** While the store has no slot for the first in a line, the next one that comes free is the line's. */
  wasRefused(check: RuleCheck | undefined, verdict: RuleVerdict | undefined): void {
    const isFull = check?.terms.zone.algorithm === 'concurrency' && !check.verdict && verdict?.outcome === 'limited';
    if (this.line) this.line.full = isFull ? { verdict, capacity: check.terms.capacity } : undefined;
  }

  wake(): void {
    this.isWoken = true;
    if (this.isWakeable && !IS_WORKERD) this.resume?.();
  }

  /** On workerd, another request's interruption is noticed when the sleep is over. */
  interrupt(reason: unknown, isOwnRequest = true): void {
    this.interruption ??= { reason };
    if (isOwnRequest || !IS_WORKERD) this.resume?.();
  }

  throwIfInterrupted(): void {
    if (this.interruption) throw this.interruption.reason;
  }
}

/** All that waits in one limiter: requests that a leaky bucket has delayed, and callers of `wait`. */
export class Queue {
  private readonly waiters = new Set<Waiter>();
  private readonly byTenant = new Map<string, number>();
  private requests = 0;
  private sweptAt = 0;

  constructor(
    private readonly store: Store,
    private readonly context: ViewContext,
  ) {}

  /** Whether `behindWaiters` can change a check. */
  get isInUse(): boolean {
    return lines.size > 0 || this.requests >= MOST_BY_A_TENANT;
  }

  /** The check of a request that has no turn. It takes no slot from a waiter, and is delayed only if there is room. */
  behindWaiters(check: RuleCheck): RuleCheck {
    const { terms, key, verdict } = check;
    if (verdict || terms.role !== 'enforced' || terms.isUnlimited) return check;
    if (IS_WORKERD) this.dropSilent();
    if (terms.zone.algorithm !== 'concurrency') return this.hasRoomToDelay(check) ? check : refusedIfDelayed(check);
    if (terms.charge === 0 || terms.need > terms.capacity) return check;
    const line = lineOf(lineName(terms.rule, key), this.store);
    if (IS_WORKERD) line?.first?.queue.dropSilent();
    // Under a higher limit it may have a slot that no waiter could take.
    if (!line?.full || terms.capacity > line.full.capacity) return check;
    const now = this.context.now();
    return { terms, key, ticket: 0, verdict: { ...line.full.verdict, remaining: 0, waitMs: IN_FLIGHT_RETRY_MS, now } };
  }

  /** For a caller of `wait`. Undefined if there is no room. */
  joinLine(name: string): Waiter | undefined {
    if (this.waiters.size - this.requests >= MOST_CALLERS) return undefined;
    const { store } = this;
    const line = lineOf(name, store) ?? { name, store, first: undefined, last: undefined, full: undefined };
    const waiter = new Waiter(this, line, undefined);
    waiter.ahead = line.last;
    if (line.last) line.last.behind = waiter;
    else lines.set(name, [...(lines.get(name) ?? []), line]);
    line.first ??= waiter;
    line.last = waiter;
    return this.admit(waiter);
  }

  /** For a delayed request. `tenant` is the one whose rule delays it. */
  joinDelayed(tenant: string | undefined): Waiter {
    this.countRequest(tenant, 1);
    return this.admit(new Waiter(this, undefined, tenant));
  }

  leave(waiter: Waiter): void {
    const { line, ahead, behind } = waiter;
    if (waiter.heartbeat !== undefined) clearInterval(waiter.heartbeat);
    if (!this.waiters.delete(waiter)) return;
    if (!line) return void this.countRequest(waiter.tenant, -1);
    waiter.ahead = undefined;
    waiter.behind = undefined;
    if (ahead) ahead.behind = behind;
    else line.first = behind;
    if (behind) behind.ahead = ahead;
    else line.last = ahead;
    if (!ahead) behind?.wake();
    if (line.first) return;
    line.full = undefined;
    const others = lines.get(line.name)?.filter((it) => it !== line) ?? [];
    if (others.length > 0) lines.set(line.name, others);
    else lines.delete(line.name);
  }

  /** Delayed requests have been admitted, and so go on. */
  interruptLines(reason: () => Error): void {
    for (const waiter of this.waiters) if (waiter.line) waiter.interrupt(reason(), false);
  }

  private admit(waiter: Waiter): Waiter {
    this.waiters.add(waiter);
    if (!IS_WORKERD) return waiter;
    const beat = (): void => {
      waiter.seenAt = performance.now();
      this.dropSilent();
      waiter.line?.first?.queue.dropSilent();
    };
    beat();
    waiter.heartbeat = setInterval(beat, HEARTBEAT_MS);
    return waiter;
  }

  /** One that was only slow, and is taken for gone, goes on beside its line. */
  private dropSilent(): void {
    const now = performance.now();
    if (now - this.sweptAt < HEARTBEAT_MS) return;
    this.sweptAt = now;
    for (const waiter of this.waiters) {
      if (now - waiter.seenAt <= GONE_AFTER_MS) continue;
      // The timer is another request's, which only that may clear.
      const { heartbeat } = waiter;
      waiter.heartbeat = undefined;
      this.leave(waiter);
      waiter.heartbeat = heartbeat;
    }
  }

  private hasRoomToDelay({ terms: { delayAfter, zone } }: RuleCheck): boolean {
    const isFull = this.requests >= MOST_REQUESTS;
    const ofTenant = zone.tenant === undefined ? 0 : (this.byTenant.get(zone.tenant) ?? 0);
    if (delayAfter < 0 || (!isFull && ofTenant < MOST_BY_A_TENANT)) return true;
    const waiting = isFull ? `${MOST_REQUESTS} requests are` : `${MOST_BY_A_TENANT} requests of one tenant are`;
    const message = `${waiting} being delayed, so those that would have to wait are refused instead`;
    this.context.warn?.('TOO_MANY_DELAYED', message);
    return false;
  }

  private countRequest(tenant: string | undefined, by: number): void {
    this.requests += by;
    if (tenant === undefined) return;
    const count = (this.byTenant.get(tenant) ?? 0) + by;
    if (count > 0) this.byTenant.set(tenant, count);
    else this.byTenant.delete(tenant);
  }
}

const refusedIfDelayed = (check: RuleCheck): RuleCheck => withTerms(check, withoutQueue(check.terms));
