import { afterPendingIo, IS_WORKERD, inBackground, LONGEST_TIMER_MS } from '../async/timers.js';
import type { Amendment, Answer, Check } from '../contract.js';

/** Two renewals in a row may be lost before a lease runs out. */
const RENEWALS_PER_LEASE = 3;
/** Each round of renewals is spread over this many ticks. */
const MOST_TICKS_PER_ROUND = 8;
/** A tenant may choose the lease, and must not flood the store with renewals. */
const SHORTEST_TICK_MS = 20;
const RETRY_MS = 200;
/** More would keep the store's other callers waiting. */
const MOST_PER_CALL = 500;
/** This many changes of one event-loop turn go at once, ahead of their responses. The rest go together at its end. */
const UNGATHERED_PER_TURN = 16;

/** Both are safe to repeat. */
interface Change<Slot extends Check> extends Amendment {
  readonly action: 'renew' | 'release';
  readonly check: Slot;
}

export interface SlotStore<Slot> {
  readonly synchronous: boolean;
  amend(amendments: readonly Amendment[]): Answer<unknown>;
  onFailure(slot: Slot, thrown: unknown): void;
}

/** Slots with one length of lease share a timer, except where it would end with the first one's request. */
const groupOf = (slot: Check): unknown => (IS_WORKERD ? slot : slot.terms.leaseMs);

/** The concurrency slots that this process holds in one store. It renews and releases them in bulk. */
export class Slots<Slot extends Check> {
  private readonly byGroup = new Map<unknown, Renewals<Slot>>();
  private gathered: Change<Slot>[] = [];
  private changesThisTurn = 0;
  private turnEnd: Promise<void> | undefined;
  private isClosed = false;

  constructor(private readonly store: SlotStore<Slot>) {}

  hold(slot: Slot): void {
    const group = groupOf(slot);
    let renewals = this.byGroup.get(group);
    if (!renewals) {
      const renew = (due: Slot[]): void => void this.send(due.map((check) => ({ action: 'renew', check })));
      renewals = new Renewals(slot.terms.leaseMs, renew, () => this.byGroup.delete(group));
      this.byGroup.set(group, renewals);
    }
    renewals.add(slot);
  }

  /** Gives the slot one last lease. */
  letLapse(check: Slot): Promise<void> | undefined {
    const isHeld = this.byGroup.get(groupOf(check))?.stopRenewing(check);
    return isHeld ? this.change({ action: 'renew', check }) : undefined;
  }

  release(check: Slot): Promise<void> | undefined {
    const isHeld = this.byGroup.get(groupOf(check))?.delete(check);
    if (IS_WORKERD) this.byGroup.get(check)?.stop();
    return isHeld || !this.isClosed ? this.change({ action: 'release', check }) : undefined;
  }

  /** Releases every slot. */
  close(): Promise<void> | undefined {
    this.isClosed = true;
    const held = [...this.byGroup.values()].flatMap((renewals) => renewals.stop());
    return this.send([...this.gathered.splice(0), ...held.map((check) => ({ action: 'release', check }) as const)]);
  }

  private change(change: Change<Slot>): Promise<void> | undefined {
    // On workerd the end of a turn belongs to one request, and may never come.
    if (this.store.synchronous || IS_WORKERD) return this.call([change], 0);
    this.turnEnd ??= new Promise((resolve) => afterPendingIo(() => resolve(this.endTurn())));
    if (++this.changesThisTurn <= UNGATHERED_PER_TURN) return this.call([change], 0);
    this.gathered.push(change);
    return this.turnEnd;
  }

  private endTurn(): Promise<void> | undefined {
    this.turnEnd = undefined;
    this.changesThisTurn = 0;
    return this.send(this.gathered.splice(0));
  }

  /** A call names one counter, so that a dead shard or a bad key fails no other. */
  private send(changes: readonly Change<Slot>[]): Promise<void> | undefined {
    const byCounter = new Map<string, Change<Slot>[]>();
    for (const change of changes) {
      const name = `${change.check.terms.zone.name} ${change.check.key}`;
      if (!byCounter.get(name)?.push(change)) byCounter.set(name, [change]);
    }
    const calls: Promise<void>[] = [];
    for (const all of byCounter.values()) {
      const call = this.callInTurn(all, 0);
      if (call) calls.push(call);
    }
    return calls.length > 0 ? Promise.all(calls).then(() => {}) : undefined;
  }

  /** One call at a time, or each would spend its deadline waiting for those before it. */
  private callInTurn(all: readonly Change<Slot>[], from: number): Promise<void> | undefined {
    for (let i = from; i < all.length; i += MOST_PER_CALL) {
      const call = this.call(all.slice(i, i + MOST_PER_CALL), 0);
      if (call) return call.then(() => this.callInTurn(all, i + MOST_PER_CALL));
    }
    return undefined;
  }

  private call(changes: readonly Change<Slot>[], retriedMs: number): Promise<void> | undefined {
    const fail = (thrown: unknown): void => {
      const { check } = changes[0] as Change<Slot>;
      const { leaseMs } = check.terms;
      if (retriedMs === 0) this.store.onFailure(check, thrown);
      // By then the next round has taken over from a renewal, and a release has nothing left to free.
      const wanted = changes.filter((it) => retriedMs < leaseMs / (it.action === 'renew' ? RENEWALS_PER_LEASE : 1));
      // The waits grow, so that a long outage with many slots costs little.
      const waitMs = Math.min(LONGEST_TIMER_MS, Math.max(RETRY_MS, retriedMs / 4));
      if (wanted.length === 0) return;
      inBackground(setTimeout(() => this.isClosed || this.call(wanted, retriedMs + waitMs), waitMs));
    };
    try {
      const receipts = this.store.amend(changes);
      return receipts instanceof Promise ? receipts.then(() => {}, fail) : undefined;
    } catch (thrown) {
      return void fail(thrown);
    }
  }
}

/** The slots with one length of lease. They are dealt into shares, and each tick of one timer renews a share. */
class Renewals<Slot extends Check> {
  /** With the rounds for which each is still held: without end while it is renewed. */
  private readonly shares: Map<Slot, number>[];
  private readonly tickMs: number;
  private readonly timer: ReturnType<typeof setInterval>;
  private tickedAt = performance.now();
  private turn = 0;

  constructor(
    leaseMs: number,
    private readonly renew: (due: Slot[]) => void,
    private readonly onStopped: () => void,
  ) {
    const roundMs = Math.max(SHORTEST_TICK_MS, Math.ceil(leaseMs / RENEWALS_PER_LEASE));
    const length = Math.min(MOST_TICKS_PER_ROUND, Math.floor(roundMs / SHORTEST_TICK_MS));
    this.shares = Array.from({ length }, () => new Map());
    this.tickMs = Math.min(LONGEST_TIMER_MS, Math.floor(roundMs / length));
    this.timer = inBackground(setInterval(() => this.tick(), this.tickMs));
  }

  add(slot: Slot): void {
    this.shareOf(slot).set(slot, Number.POSITIVE_INFINITY);
  }

  /** Like `delete`, it tells whether the slot was held. */
  stopRenewing(slot: Slot): boolean {
    const isHeld = this.shareOf(slot).has(slot);
    if (isHeld) this.shareOf(slot).set(slot, RENEWALS_PER_LEASE + 1);
    return isHeld;
  }

  delete(slot: Slot): boolean {
    return this.shareOf(slot).delete(slot);
  }

  /** Returns the slots that were held. */
  stop(): Slot[] {
    clearInterval(this.timer);
    this.onStopped();
    return this.shares.flatMap((share) => [...share.keys()]);
  }

  private shareOf({ ticket }: Slot): Map<Slot, number> {
    return this.shares[ticket % this.shares.length] as Map<Slot, number>;
  }

  private tick(): void {
    const { shares } = this;
    const now = performance.now();
    // A busy event loop drops ticks, and their shares must not wait for a later round.
    const ticks = Math.min(shares.length, Math.max(1, Math.round((now - this.tickedAt) / this.tickMs)));
    this.tickedAt = now;
    const due: Slot[] = [];
    for (let i = 0; i < ticks; i++) {
      const share = shares[this.turn++ % shares.length] as Map<Slot, number>;
      for (const [slot, rounds] of share) {
        if (rounds === Number.POSITIVE_INFINITY) due.push(slot);
        else if (rounds > 1) share.set(slot, rounds - 1);
        else share.delete(slot);
      }
    }
    this.renew(due);
    if (shares.every((share) => share.size === 0)) this.stop();
  }
}
