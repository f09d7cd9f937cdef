import { randomUUID } from 'node:crypto';
import type { Operations } from '@headgate/core/internal';
import type { OperatorAction } from '../api/wire.js';
import type { Replica } from '../documents/replica.js';
import { documentOf } from '../overrides/copies.js';
import type { Ledger, Swap } from '../storage/storage.js';
import { pagesOf, trim } from '../storage/trim.js';
import { oneAtATime } from '../timing.js';
import { decodeRow, encodeRow, type Signed } from './rows.js';

const MOST_KEPT = 10_000;
const MOST_WAITING = 1000;
const WRITES_BETWEEN_TRIMS = 200;

const decodeAction = (text: string) => decodeRow<OperatorAction>(text, 'at', 'author', 'action');

/** What operators have done to keys and addresses. Changes to rules are in each document's history. */
export class ActionLog {
  /** Never rejects: what cannot be written waits for the next call. */
  readonly flush = oneAtATime(() => this.write().catch(() => {}));
  private waiting: readonly Swap[] = [];
  private writes = WRITES_BETWEEN_TRIMS;

  constructor(
    private readonly operations: Operations,
    private readonly ledger: Ledger,
    private readonly replica: Replica,
  ) {}

  /** The action has been taken, so an outage does not make it fail. */
  async record(action: Omit<OperatorAction, 'at'> & Signed): Promise<void> {
    const text = encodeRow({ at: new Date(this.operations.now()).toISOString(), ...action });
    this.waiting = [...this.waiting, { id: randomUUID(), expected: undefined, text }].slice(-MOST_WAITING);
    if (!this.replica.error) await this.flush();
  }

  /** Newest first. */
  async *pages(before?: number): AsyncGenerator<{ entry: OperatorAction; place: number }[]> {
    for await (const rows of pagesOf(this.ledger, before)) {
      yield rows.flatMap(({ text, place }) => {
        const action = decodeAction(text);
        return action ? { entry: action, place } : [];
      });
    }
  }

  /** A row that arrived although its answer was lost is not written twice, since its id is taken. */
  private async write(): Promise<void> {
    const swaps = this.waiting;
    if (swaps.length === 0) return;
    await this.ledger.swap(swaps);
    this.waiting = this.waiting.filter((it) => !swaps.includes(it));
    this.writes += swaps.length;
    if (this.writes < WRITES_BETWEEN_TRIMS) return;
    await trim(this.ledger, MOST_KEPT, ({ text }) => documentOf(decodeAction(text) ?? {}));
    this.writes = 0;
  }
}
