import { IS_WORKERD, inBackground, LONGEST_TIMER_MS } from '../async/timers.js';
import type { Amendment, Answer, Check, Origin } from '../contract.js';
import { nameOf } from '../store/counter-name.js';
import { MOST_SLOTS_PER_CALL } from './outbox.js';

/** Two renewals in a row may be lost before a lease runs out. */
const RENEWALS_PER_LEASE = 3;
/** Each round of renewals is spread over this many ticks. */
const MOST_TICKS_PER_ROUND = 8;
/** A tenant may choose the lease, and must not flood the store with renewals. */
const SHORTEST_TICK_MS = 20;
const RETRY_MS = 200;

interface Held {
  readonly check: Check;
  readonly origin: Origin;
}

/** Both are safe to repeat. */
type Action = 'renew' | 'release';

export interface SlotStore<Slot> {
  /** The amendments are all for the counter of `check`. */
  amend(check: Check, amendments: readonly Amendment[]): Answer<unknown>;
  onFailure(slot: Slot, thrown: unknown): void;
}

/** Slots with one length of lease share a timer, except where it would end with the first one's request. */
const groupOf = (slot: Held): unknown => (IS_WORKERD ? slot : slot.check.terms.leaseMs);

/** The concurrency slots that this process holds in one store. It renews them in bulk. */
export class Slots<Slot extends Held> {
  private readonly byGroup = new Map<unknown, Renewals<Slot>>();
  private isClosed = false;

  constructor(private readonly store: SlotStore<Slot>) {}

  hold(slot: Slot): void {
    const group = groupOf(slot);
    let renewals = this.byGroup.get(group);
    if (!renewals) {
      const renew = (due: Slot[]): void => void this.send('renew', due);
      renewals = new Renewals(slot.check.terms.leaseMs, renew, () => this.byGroup.delete(group));
      this.byGroup.set(group, renewals);
    }
    renewals.add(slot);
  }

  /** Gives the slot one last lease. */
  letLapse(slot: Slot): Promise<void> | undefined {
    const isHeld = this.byGroup.get(groupOf(slot))?.stopRenewing(slot);
    return isHeld ? this.call('renew', [slot], 0) : undefined;
  }

  release(slot: Slot): Promise<void> | undefined {
    const isHeld = this.byGroup.get(groupOf(slot))?.delete(slot);
    if (IS_WORKERD) this.byGroup.get(slot)?.stop();
    return isHeld || !this.isClosed ? this.call('release', [slot], 0) : undefined;
  }

  /** Releases every slot. */
  close(): Promise<unknown> {
    this.isClosed = true;
    const held = [...this.byGroup.values()].flatMap((renewals) => renewals.stop());
    return this.send('release', held);
  }

  private send(action: Action, slots: readonly Slot[]): Promise<unknown> {
    const byCounter = new Map<string, Slot[]>();
    for (const slot of slots) {
      const name = nameOf(slot.check);
      if (!byCounter.get(name)?.push(slot)) byCounter.set(name, [slot]);
    }
    const calls: unknown[] = [];
    for (const all of byCounter.values()) {
      while (all.length > 0) calls.push(this.call(action, all.splice(0, MOST_SLOTS_PER_CALL), 0));
    }
    return Promise.all(calls);
  }

  /** For slots of one counter. */
  private call(action: Action, slots: readonly Slot[], retriedMs: number): Promise<void> | undefined {
    const first = slots[0] as Slot;
    const fail = (thrown: unknown): void => {
      if (retriedMs === 0) this.store.onFailure(first, thrown);
      // By then the next round has taken over from a renewal, and a release has nothing left to free.
      if (retriedMs >= first.check.terms.leaseMs / (action === 'renew' ? RENEWALS_PER_LEASE : 1)) return;
      // The waits grow, so that a long outage with many slots costs little.
      const waitMs = Math.min(LONGEST_TIMER_MS, Math.max(RETRY_MS, retriedMs / 4));
      inBackground(setTimeout(() => this.isClosed || this.call(action, slots, retriedMs + waitMs), waitMs));
    };
    try {
      const amendments = slots.map(({ check, origin }) => ({ action, check, origin }));
      const receipts = this.store.amend(first.check, amendments);
      return receipts instanceof Promise ? receipts.then(() => {}, fail) : undefined;
    } catch (thrown) {
      return void fail(thrown);
    }
  }
}

/** The slots with one length of lease. They are dealt into shares, and each tick of one timer renews a share. */
class Renewals<Slot extends Held> {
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

  private shareOf({ check }: Slot): Map<Slot, number> {
    return this.shares[check.ticket % this.shares.length] as Map<Slot, number>;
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
