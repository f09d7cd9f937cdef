import type { Counter } from '../../algorithms/counter.js';
import type { Fingerprint } from './fingerprint.js';
import { Lowest } from './lowest.js';
import { RowIndex } from './row-index.js';
import { COLUMNS, Rows } from './rows.js';

/** A large table has this many indexes. Each grows by itself, which keeps the pauses short. */
const MANY_INDEXES = 64;
const LARGE_FROM_ROWS = 16_384;

/** Counters by fingerprint. Adding or removing a row may renumber another. */
export class Table {
  readonly rows = new Rows();
  readonly expiries = new Lowest(this.rows, COLUMNS.expiresAt);
  readonly ranks = new Lowest(this.rows, COLUMNS.rank);
  private indexes: RowIndex[];

  constructor(private readonly mostRows: number) {
    this.indexes = [new RowIndex(this.rows, mostRows)];
  }

  /** -1 if there is none. */
  find(fingerprint: Fingerprint): number {
    return this.indexOf(fingerprint.high).find(fingerprint);
  }

  add(fingerprint: Fingerprint, counter: Counter, rank: number): void {
    const { rows } = this;
    if (rows.count === LARGE_FROM_ROWS) this.reindex(MANY_INDEXES);
    const row = rows.append(fingerprint);
    this.indexOf(fingerprint.high).add(row);
    rows.save(row, counter, rank);
    this.include(row);
    this.changed();
  }

  update(row: number, counter: Counter, rank: number): void {
    if (!this.rows.save(row, counter, rank)) return;
    this.include(row);
    this.changed();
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
    if (rows.count === LARGE_FROM_ROWS / 4) this.reindex(1);
    this.expiries.trim();
    this.ranks.trim();
    this.changed();
  }

  /** Called when a row has come or gone, or an expiry or a rank has fallen. */
  protected changed(): void {}

  private reindex(indexCount: number): void {
    const { rows } = this;
    if (indexCount === this.indexes.length) return;
    this.indexes = Array.from({ length: indexCount }, () => new RowIndex(rows, this.mostRows));
    for (let row = 0; row < rows.count; row++) this.indexOf(rows.high(row)).add(row);
  }

  private include(row: number): void {
    this.expiries.include(row);
    this.ranks.include(row);
  }

  private indexOf(high: number): RowIndex {
    return this.indexes[high & (this.indexes.length - 1)] as RowIndex;
  }
}
