import { Counter } from '../../algorithms/counter.js';
import { decodeCounter, encodeCounter } from '../counter-bytes.js';

export interface RowChange {
  readonly name: string;
  /** Undefined deletes the row. */
  readonly bytes: Uint8Array | undefined;
  /** When the row may be dropped, by the database's clock. */
  readonly expiresAt: number;
}

/** A larger counter, such as a log of 128 entries, costs more to move and decode than to judge. */
export const HEAVY_BYTES = 2048;

const isHeavy = (bytes: Uint8Array | undefined): bytes is Uint8Array =>
  bytes !== undefined && bytes.length > HEAVY_BYTES;

/**
 * So a flood of refusals decodes a heavy counter once, if the database gives the same array for it each time. A draft
 * takes the counter out while it works, since one that is given up may have changed it halfway.
 */
const heavyCounters = new WeakMap<Uint8Array, Counter>();

/** One row during a transaction. Its counter is decoded and encoded once, however many requests it serves. */
export class Draft {
  private isUsed = false;
  /** Once it has been decoded for all that use it. */
  private counter: Counter | undefined = undefined;
  /** Once it has changed. 0 if it is to be deleted. */
  private expiresAt: number | undefined = undefined;

  constructor(
    private readonly name: string,
    private readonly stored: Uint8Array | undefined,
  ) {}

  /** Throws a `CounterError` if the row cannot be read. So does `workingCopy`. */
  load(): Counter {
    const { stored } = this;
    if (!this.counter && isHeavy(stored)) {
      this.counter = heavyCounters.get(stored);
      heavyCounters.delete(stored);
    }
    this.counter ??= this.decoded();
    return this.counter;
  }

  /** It borrows the counter's arrays, so it must be kept if it changes. */
  workingCopy(): Counter {
    const isFirst = !this.isUsed && !this.counter;
    this.isUsed = true;
    // Most rows serve one request, which can have the decoded counter itself.
    if (isFirst && !isHeavy(this.stored)) return this.decoded();
    const copy = Object.assign(new Counter(), this.load());
    copy.changed = false;
    return copy;
  }

  keep(counter: Counter, expiresAt: number): void {
    this.counter = counter;
    this.expiresAt = expiresAt;
  }

  /** The next request must not find the old stamp either. */
  remove(): void {
    this.keep(new Counter(), 0);
  }

  /** Gives the row's change, if it has one. */
  end(): RowChange | undefined {
    const { name, stored, counter, expiresAt } = this;
    if (!counter) return undefined;
    if (expiresAt === undefined) {
      if (isHeavy(stored)) heavyCounters.set(stored, counter);
      return undefined;
    }
    const bytes = expiresAt === 0 ? undefined : encodeCounter(counter);
    if (isHeavy(bytes)) heavyCounters.set(bytes, counter);
    return { name, bytes, expiresAt };
  }

  private decoded(): Counter {
    return this.stored ? decodeCounter(this.stored, this.name) : new Counter();
  }
}
