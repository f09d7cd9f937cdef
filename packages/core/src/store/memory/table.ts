import type { Counter } from '../../algorithms/counter.js';
import type { Fingerprint } from './fingerprint.js';
import { Lowest } from './lowest.js';
import { RowIndex } from './row-index.js';
import { COLUMNS, Rows } from './rows.js';

/** Counters by fingerprint. Adding or removing a row may renumber another. */
export class Table {
  readonly rows = new Rows();
  readonly expiries = new Lowest(this.rows, COLUMNS.expiresAt);
  readonly ranks = new Lowest(this.rows, COLUMNS.rank);
  /** Each grows by itself, which keeps the pauses short. */
  private readonly indexes: RowIndex[];

  /** `indexCount` is a power of 2. */
  constructor(
    readonly mostRows: number,
    indexCount: number,
  ) {
    this.indexes = Array.from({ length: indexCount }, () => new RowIndex(this.rows, mostRows));
  }

  /** -1 if there is none. */
  find(fingerprint: Fingerprint): number {
    return this.indexOf(fingerprint.high).find(fingerprint);
  }

  add(fingerprint: Fingerprint, counter: Counter, rank: number): void {
    const { rows } = this;
    const row = rows.append(fingerprint);
    this.indexOf(fingerprint.high).add(row);
    rows.save(row, counter, rank);
    this.include(row);
  }

  update(row: number, counter: Counter, rank: number): void {
    if (this.rows.save(row, counter, rank)) this.include(row);
  }

  raiseRank(row: number, rank: number): void {
    if (rank > this.rows.get(row, COLUMNS.rank)) this.rows.set(row, COLUMNS.rank, rank);
  }

  remove(row: number): void {
    const { rows } = this;
    const last = rows.count - 1;
    this.indexOf(rows.high(row)).remove(row);
    if (row < last) this.indexOf(rows.high(last)).renumber(last, row);
    rows.remove(row);
    if (row < last) this.include(row);
  }

  private include(row: number): void {
    this.expiries.include(row);
    this.ranks.include(row);
  }

  private indexOf(high: number): RowIndex {
    return this.indexes[high & (this.indexes.length - 1)] as RowIndex;
  }
}
