import { IS_WORKERD, inBackground, LONGEST_TIMER_MS } from '../async/timers.js';
import type { Amendment, Origin } from '../contract.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import type { Key } from '../store/memory/fingerprint.js';
import { nameOf } from '../store/names.js';
import { MOST_SLOTS_PER_CALL } from './outbox.js';

/** Two renewals in a row may be lost before a lease runs out. */
export const RENEWALS_PER_LEASE = 3;
/** Each round of renewals is spread over this many ticks. */
const MOST_TICKS_PER_ROUND = 8;
/** A tenant may choose the lease, and must not flood the store with renewals. */
const SHORTEST_TICK_MS = 20;

/** A concurrency slot that this process holds. */
export interface Renewed {
  readonly check: RuleCheck;
  readonly origin: Origin;
  /** In its group's list, or -1. */
  place: number;
  /** For which it is still held. They have no end while it is renewed. */
  roundsLeft: number;
}

interface Group {
  readonly slots: Renewed[];
  readonly timer: ReturnType<typeof setInterval>;
}

/** Slots with one length of lease share a timer, except where it would end with the first one's request. */
const groupOf = (slot: Renewed): unknown => (IS_WORKERD ? slot : slot.check.terms.leaseMs);

/** Keeps the slots that this process holds in one store from running out. It renews them in bulk. */
export class Renewals {
  private readonly groups = new Map<unknown, Group>();

  /** `send` gets amendments that are all for the counter of its check. */
  constructor(private readonly send: (check: RuleCheck, amendments: Amendment<Key>[]) => unknown) {}

  add(slot: Renewed): void {
    const group = this.groups.get(groupOf(slot)) ?? this.open(groupOf(slot), slot.check.terms.leaseMs);
    slot.place = group.slots.push(slot) - 1;
  }

  /** Stops renewing it. False if that has been done, or it is not held. */
  letLapse(slot: Renewed): boolean {
    if (slot.place < 0 || slot.roundsLeft !== Number.POSITIVE_INFINITY) return false;
    slot.roundsLeft = RENEWALS_PER_LEASE + 1;
    return true;
  }

  /** False if it was not held. */
  remove(slot: Renewed): boolean {
    if (slot.place < 0) return false;
    const { slots } = this.groups.get(groupOf(slot)) as Group;
    const last = slots.pop() as Renewed;
    if (last !== slot) slots[slot.place] = last;
    last.place = slot.place;
    slot.place = -1;
    if (IS_WORKERD) this.stop(slot);
    return true;
  }

  releaseAll(): Promise<unknown> {
    return this.sendAll(
      'release',
      [...this.groups.keys()].flatMap((name) => this.stop(name)),
    );
  }

  /** Each tick of the timer renews a share of the group's slots. */
  private open(name: unknown, leaseMs: number): Group {
    const roundMs = Math.max(SHORTEST_TICK_MS, Math.ceil(leaseMs / RENEWALS_PER_LEASE));
    const shares = Math.min(MOST_TICKS_PER_ROUND, Math.floor(roundMs / SHORTEST_TICK_MS));
    const tickMs = Math.min(LONGEST_TIMER_MS, Math.floor(roundMs / shares));
    const slots: Renewed[] = [];
    let tickedAt = performance.now();
    let turn = 0;
    const tick = (): void => {
      const now = performance.now();
      // A busy event loop drops ticks, and their shares must not wait for a later round.
      const ticks = Math.min(shares, Math.max(1, Math.round((now - tickedAt) / tickMs)));
      const due = slots.filter(({ check }) => (check.ticket + shares - turn) % shares < ticks);
      tickedAt = now;
      turn = (turn + ticks) % shares;
      for (const slot of due) if (--slot.roundsLeft === 0) this.remove(slot);
      const renewed = due.filter(({ roundsLeft }) => roundsLeft === Number.POSITIVE_INFINITY);
      void this.sendAll('renew', renewed);
      if (slots.length === 0) this.stop(name);
    };
    const group = { slots, timer: inBackground(setInterval(tick, tickMs)) };
    this.groups.set(name, group);
    return group;
  }

  /** Returns the slots that were held. */
  private stop(name: unknown): Renewed[] {
    const { slots = [], timer } = this.groups.get(name) ?? {};
    clearInterval(timer);
    this.groups.delete(name);
    for (const slot of slots) slot.place = -1;
    return slots;
  }

  private sendAll(action: 'renew' | 'release', slots: Renewed[]): Promise<unknown> {
    const byCounter = new Map<string, Renewed[]>();
    // Neighbouring tickets share a page in the store.
    for (const slot of slots.sort((a, b) => a.check.ticket - b.check.ticket)) {
      const name = nameOf(slot.check);
      if (!byCounter.get(name)?.push(slot)) byCounter.set(name, [slot]);
    }
    const calls: unknown[] = [];
    for (const all of byCounter.values()) {
      for (let first = all[0]; first; first = all[0]) {
        const amendments = all.splice(0, MOST_SLOTS_PER_CALL).map(({ check, origin }) => ({ action, check, origin }));
        calls.push(this.send(first.check, amendments));
      }
    }
    return Promise.all(calls);
  }
}
