import type { Ledger, Row, Swap } from './storage.js';
import { checksumOf } from './storage.js';

export class MemoryLedger implements Ledger {
  private readonly rows = new Map<string, Row>();
  /** By place. It also has rows that have been replaced or removed, until they outnumber the others. */
  private written: Row[] = [];
  private lastPlace = 0;
  private total = 0;

  async get(id: string): Promise<string | undefined> {
    return this.rows.get(id)?.text;
  }

  async swap(swaps: readonly Swap[]): Promise<boolean[]> {
    const made = swaps.map((swap) => this.make(swap));
    if (this.written.length > 2 * this.rows.size) this.written = this.written.filter((row) => this.isCurrent(row));
    return made;
  }

  async after(place: number, count: number): ReturnType<Ledger['after']> {
    return { rows: this.walk(this.countUpTo(place), 1, count), total: this.total };
  }

  async before(place: number, count: number): Promise<Row[]> {
    return this.walk(this.countUpTo(place - 1) - 1, -1, count);
  }

  private make({ id, expected, text }: Swap): boolean {
    if (this.rows.get(id)?.text !== expected) return false;
    this.total += checksumOf(text) - checksumOf(expected);
    if (text === undefined) this.rows.delete(id);
    else {
      const row = { id, text, place: ++this.lastPlace };
      this.rows.set(id, row);
      this.written.push(row);
    }
    return true;
  }

  private isCurrent(row: Row): boolean {
    return this.rows.get(row.id) === row;
  }

  private countUpTo(place: number): number {
    let [low, high] = [0, this.written.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.written[middle] as Row).place <= place) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private walk(start: number, step: 1 | -1, count: number): Row[] {
    const found: Row[] = [];
    for (let index = start; found.length < count && index >= 0 && index < this.written.length; index += step) {
      const row = this.written[index] as Row;
      if (this.isCurrent(row)) found.push(row);
    }
    return found;
  }
}
