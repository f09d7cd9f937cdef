import { setTimeout as sleep } from 'node:timers/promises';
import type { Operations } from '@headgate/core/internal';
import type { Replica } from '../documents/replica.js';
import { MemoryLedger } from '../storage/memory-ledger.js';
import type { Ledger } from '../storage/storage.js';
import { trim } from '../storage/trim.js';
import { decodeRow, encodeRow, rowId } from './rows.js';

const MOST_TRIES = 5;
const LASTS_MS = 24 * 3_600_000;
/** How long a try may be on its way to `authenticate`. Requests that find none left wait that long for it. */
const UNDER_WAY_MS = 2000;
const POLL_MS = 20;
const MOST_WAITING = 50;
const MOST_ROWS = 1000;

export interface TakenTry {
  readonly id: string;
  /** By the real clock, in epoch ms. */
  readonly at: number;
  readonly hasAuthorization: boolean;
}

interface Row {
  readonly until: string;
  readonly taken: readonly TakenTry[];
}

type Change = (taken: readonly TakenTry[]) => readonly TakenTry[];

/**
 * A few tries for each owner, shared by all processes. One is taken before a request goes on, and stays spent unless
 * it is given back. So guesses count also when they come at once, or when a guard before the handler answers them.
 */
export class Tries {
  /** While the storage fails, each process has its own. */
  private readonly own = new MemoryLedger();
  private readonly queues = new Map<string, { length: number; last: Promise<unknown> }>();
  private owed: { readonly owner: string; readonly change: Change }[] = [];

  constructor(
    private readonly operations: Operations,
    private readonly shared: Ledger,
    private readonly replica: Replica,
  ) {}

  /** One owner's requests go in turn, so that a flood of them is no flood of calls to the storage. */
  take(owner: string, wanted: Omit<TakenTry, 'at'>): Promise<boolean> {
    const queue = this.queues.get(owner) ?? { length: 0, last: Promise.resolve() };
    if (queue.length >= MOST_WAITING) return Promise.resolve(false);
    const deadline = performance.now() + UNDER_WAY_MS;
    const turn = queue.last.then(() => this.takeBy(deadline, owner, wanted));
    queue.length++;
    queue.last = turn.then(() => --queue.length === 0 && this.queues.delete(owner));
    this.queues.set(owner, queue);
    return turn;
  }

  /** Never rejects: what the storage cannot take now waits for `flush`. */
  async giveBack(owner: string, isMeant: (it: TakenTry) => boolean): Promise<void> {
    const change: Change = (taken) => taken.filter((it) => !isMeant(it));
    await this.update(this.own, owner, change);
    if (!(await this.updateShared(owner, change))) this.owed = [...this.owed, { owner, change }].slice(-MOST_ROWS);
  }

  async flush(): Promise<void> {
    for (const debt of this.owed) {
      await this.update(this.shared, debt.owner, debt.change);
      this.owed = this.owed.filter((it) => it !== debt);
    }
  }

  async trim(): Promise<void> {
    for (const it of [this.own, this.shared]) await trim(it, MOST_ROWS, ({ text }) => this.decode(text) && '');
  }

  private async takeBy(deadline: number, owner: string, wanted: Omit<TakenTry, 'at'>): Promise<boolean> {
    const add: Change = (taken) => (taken.length < MOST_TRIES ? [...taken, { ...wanted, at: Date.now() }] : taken);
    for (;;) {
      const taken = (await this.updateShared(owner, add)) ?? (await this.update(this.own, owner, add));
      if (taken.some(({ id }) => id === wanted.id)) return true;
      if (performance.now() > deadline || taken.every(({ at }) => at < Date.now() - UNDER_WAY_MS)) return false;
      await sleep(POLL_MS);
    }
  }

  private async updateShared(owner: string, change: Change): Promise<readonly TakenTry[] | undefined> {
    return this.replica.error ? undefined : this.update(this.shared, owner, change).catch(() => undefined);
  }

  /** A failed swap means that another writer has succeeded, so the loop ends. */
  private async update(ledger: Ledger, owner: string, change: Change): Promise<readonly TakenTry[]> {
    const id = rowId(owner);
    for (;;) {
      const expected = await ledger.get(id);
      const before = this.decode(expected) ?? {
        until: new Date(this.operations.now() + LASTS_MS).toISOString(),
        taken: [],
      };
      const taken = change(before.taken);
      if (taken.length === before.taken.length) return taken;
      const text = taken.length > 0 ? encodeRow({ ...before, taken }) : undefined;
      const [isMade] = await ledger.swap([{ id, expected, text }]);
      if (isMade) return taken;
    }
  }

  /** Undefined if it has lapsed. */
  private decode(text: string | undefined): Row | undefined {
    const row = decodeRow<Row>(text, 'until');
    return row && Array.isArray(row.taken) && Date.parse(row.until) > this.operations.now() ? row : undefined;
  }
}
