import { andThen, attempt } from '../async/answer.js';
import { afterPendingIo } from '../async/timers.js';
import type { Amendment, Answer, Check, Receipt } from '../contract.js';
import type { Key } from '../store/memory/fingerprint.js';
import { nameOf } from '../store/names.js';

/** More amendments in one call would keep the store's other callers waiting. Those of slots share much of their work. */
export const MOST_SLOTS_PER_CALL = 500;
const MOST_OTHERS_PER_CALL = 200;
/** This many settlements of one counter in one event-loop turn go at once, ahead of their responses. */
const UNGATHERED_PER_TURN = 16;

/** Amendments that must reach the store together. */
interface Parcel {
  readonly check: Check<Key>;
  readonly amendments: readonly Amendment<Key>[];
  resolve(receipts: Receipt[]): void;
  reject(thrown: unknown): void;
}

const clears = ({ amendments }: Parcel): boolean => amendments[0]?.action === 'clear';

const nextTurn = (): Promise<void> => new Promise((resolve) => afterPendingIo(resolve));

/**
 * Sends settlements to a store. When many come for one counter, they wait their turn and share calls, so that they do
 * not stand in front of other clients' decisions. A call names one counter, so that a dead shard or a bad key fails no
 * other.
 */
export class Outbox {
  private readonly sentThisTurn = new Map<string, number>();
  /** What each counter has yet to send. None is empty. */
  private readonly queues = new Map<string, Parcel[]>();
  private readonly draining = new Set<Promise<unknown>>();

  constructor(private readonly amend: (amendments: readonly Amendment<Key>[]) => Answer<Receipt[]>) {}

  send(check: Check<Key>, amendments: readonly Amendment<Key>[]): Answer<Receipt[]> {
    const name = nameOf(check);
    const isFew = this.countInTurn(name) <= UNGATHERED_PER_TURN && amendments.length <= UNGATHERED_PER_TURN;
    if (isFew && !this.queues.has(name)) return this.amend(amendments);
    const queue = this.queues.get(name) ?? this.openQueue(name);
    return new Promise((resolve, reject) => queue.push({ check, amendments, resolve, reject }));
  }

  /** Sends one call's worth for each of these counters, so that a caller that never yields still gets its units back. */
  flush(checks: readonly Check<Key>[]): void {
    if (this.queues.size === 0) return;
    for (const name of checks.map(nameOf)) {
      const queue = this.queues.get(name);
      if (queue) void this.sendNext(name, queue);
    }
  }

  /** Resolves when all that waits now has been answered. */
  drained(): Promise<unknown> {
    return Promise.all(this.draining);
  }

  private countInTurn(name: string): number {
    const { sentThisTurn } = this;
    if (sentThisTurn.size === 0) afterPendingIo(() => sentThisTurn.clear());
    const sent = (sentThisTurn.get(name) ?? 0) + 1;
    sentThisTurn.set(name, sent);
    return sent;
  }

  private openQueue(name: string): Parcel[] {
    const queue: Parcel[] = [];
    this.queues.set(name, queue);
    const drain: Promise<unknown> = this.drain(name, queue).then(() => this.draining.delete(drain));
    this.draining.add(drain);
    return queue;
  }

  /** One call at a time, or each would spend its deadline waiting for those before it. */
  private async drain(name: string, queue: Parcel[]): Promise<void> {
    await nextTurn();
    // Neighbouring tickets share a page in the store. But a `clear` must not forget what was settled after it.
    if (!queue.some(clears)) queue.sort((a, b) => a.check.ticket - b.check.ticket);
    while (queue.length > 0) {
      await this.sendNext(name, queue);
      if (queue.length > 0) await nextTurn();
    }
  }

  private sendNext(name: string, queue: Parcel[]): Answer<void> {
    const most = queue[0]?.check.terms.zone.algorithm === 'concurrency' ? MOST_SLOTS_PER_CALL : MOST_OTHERS_PER_CALL;
    const amendments: Amendment<Key>[] = [];
    let count = 0;
    for (const parcel of queue) {
      if (count > 0 && amendments.length + parcel.amendments.length > most) break;
      amendments.push(...parcel.amendments);
      count++;
    }
    const parcels = queue.splice(0, count);
    if (queue.length === 0) this.queues.delete(name);
    const answer = (receipts: Receipt[]): void => {
      for (const parcel of parcels) parcel.resolve(receipts.splice(0, parcel.amendments.length));
    };
    const fail = (thrown: unknown): void => {
      for (const parcel of parcels) parcel.reject(thrown);
    };
    return attempt(() => andThen(this.amend(amendments), answer), fail);
  }
}
