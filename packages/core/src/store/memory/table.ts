import type { Counter } from '../../algorithms/counter.js';
import type { Fingerprint } from './fingerprint.js';
import { Lowest } from './lowest.js';
import { COLUMNS, type Prints, Rows } from './rows.js';

/** A large table has this many indexes. Each grows by itself, which keeps the pauses short. */
const MANY_INDEXES = 64;
const LARGE_FROM_ROWS = 16_384;
/** An index of names takes about as long to build as this many scans, and 8 bytes a row. */
const MOST_SCANS = 32;
const FEWEST_SLOTS = 8;

/**
 * Finds a row by its fingerprint, with linear probing. A slot is 0, or the row's number plus 1 in its low bits and
 * some of the fingerprint in the others, so that a probe seldom has to read a row that is not the one it wants.
 */
class RowIndex {
  private slots = new Int32Array(FEWEST_SLOTS);
  private count = 0;
  private readonly rowMask: number;

  constructor(
    private readonly rows: Prints,
    mostRows: number,
  ) {
    this.rowMask = -1 >>> Math.clz32(mostRows);
  }

  /** -1 if there is none. */
  find({ high, low }: Fingerprint): number {
    const { slots, rows, rowMask } = this;
    const mask = slots.length - 1;
    for (let place = low & mask; ; place = (place + 1) & mask) {
      const slot = slots[place] as number;
      if (slot === 0) return -1;
      if (((slot ^ high) & ~rowMask) !== 0) continue;
      const row = (slot & rowMask) - 1;
      if (rows.is(row, high, low)) return row;
    }
  }

  add(row: number): void {
    if (++this.count * 3 > this.slots.length * 2) this.resize(this.slots.length * 2);
    this.put((this.rows.high(row) & ~this.rowMask) | (row + 1));
  }

  /** Call it before the row's contents move. */
  renumber(row: number, to: number): void {
    const place = this.placeOf(row);
    this.slots[place] = ((this.slots[place] as number) & ~this.rowMask) | (to + 1);
  }

  remove(row: number): void {
    const { slots } = this;
    const mask = slots.length - 1;
    let hole = this.placeOf(row);
    // Later slots of the run move back into the hole, unless that would put them before their home.
    for (let place = (hole + 1) & mask; slots[place] !== 0; place = (place + 1) & mask) {
      const slot = slots[place] as number;
      if (((place - this.homeOf(slot)) & mask) < ((place - hole) & mask)) continue;
      slots[hole] = slot;
      hole = place;
    }
    slots[hole] = 0;
    if (--this.count * 8 < slots.length && slots.length > FEWEST_SLOTS) this.resize(slots.length / 2);
  }

  private homeOf(slot: number): number {
    return this.rows.low((slot & this.rowMask) - 1) & (this.slots.length - 1);
  }

  private placeOf(row: number): number {
    const { slots, rowMask } = this;
    let place = this.homeOf(row + 1);
    while (((slots[place] as number) & rowMask) !== row + 1) place = (place + 1) & (slots.length - 1);
    return place;
  }

  private put(slot: number): void {
    const { slots } = this;
    let place = this.homeOf(slot);
    while (slots[place] !== 0) place = (place + 1) & (slots.length - 1);
    slots[place] = slot;
  }

  private resize(length: number): void {
    const old = this.slots;
    this.slots = new Int32Array(length);
    for (let place = 0; place < old.length; place++) if (old[place] !== 0) this.put(old[place] as number);
  }
}

/** Counters by fingerprint. Adding or removing a row may renumber another. */
export class Table {
  readonly rows = new Rows();
  readonly expiries = new Lowest(this.rows, COLUMNS.expiresAt);
  readonly ranks = new Lowest(this.rows, COLUMNS.rank);
  /** Whether a row has had a name, and whether one without a name has had a digest in its key. */
  hasNames = false;
  hasDigests = false;
  private indexes: RowIndex[];
  private byName: RowIndex | undefined = undefined;
  private scans = 0;

  constructor(private readonly mostRows: number) {
    this.indexes = [new RowIndex(this.rows, mostRows)];
  }

  /** -1 if there is none. */
  find(fingerprint: Fingerprint): number {
    return this.indexOf(fingerprint.high).find(fingerprint);
  }

  /** The same for a row that was added with this name. */
  findNamed(name: Fingerprint): number {
    if (!this.byName && ++this.scans > MOST_SCANS) {
      this.byName = new RowIndex(this.rows.names, this.mostRows);
      for (let row = 0; row < this.rows.count; row++) this.nameIndexOf(row)?.add(row);
    }
    return this.byName ? this.byName.find(name) : this.rows.scanFor(name);
  }

  add(fingerprint: Fingerprint, counter: Counter, rank: number, name?: Fingerprint): void {
    const { rows } = this;
    if (rows.count === LARGE_FROM_ROWS) this.reindex(MANY_INDEXES);
    const row = rows.append(fingerprint, name);
    this.indexOf(fingerprint.high).add(row);
    this.nameIndexOf(row)?.add(row);
    this.hasNames ||= name !== undefined;
    rows.save(row, counter, rank);
    this.include(row);
    this.changed();
  }

  update(row: number, counter: Counter, rank: number): void {
    if (this.rows.save(row, counter, rank) && this.include(row)) this.changed();
  }

  raiseRank(row: number, rank: number): void {
    if (rank > this.rows.get(row, COLUMNS.rank)) this.rows.set(row, COLUMNS.rank, rank);
  }

  remove(row: number): void {
    const { rows } = this;
    const last = rows.count - 1;
    this.indexOf(rows.high(row)).remove(row);
    if (row < last) this.indexOf(rows.high(last)).renumber(last, row);
    this.nameIndexOf(row)?.remove(row);
    if (row < last) this.nameIndexOf(last)?.renumber(last, row);
    rows.remove(row);
    if (row < last) this.include(row);
    if (rows.count === LARGE_FROM_ROWS / 4) this.reindex(1);
    this.expiries.trim();
    this.ranks.trim();
    this.changed();
  }

  /** Called when a row has come or gone, or the lowest expiry or rank has fallen. */
  protected changed(): void {}

  private reindex(indexCount: number): void {
    const { rows } = this;
    if (indexCount === this.indexes.length) return;
    this.indexes = Array.from({ length: indexCount }, () => new RowIndex(rows, this.mostRows));
    for (let row = 0; row < rows.count; row++) this.indexOf(rows.high(row)).add(row);
  }

  private include(row: number): boolean {
    const expiresSooner = this.expiries.include(row);
    return this.ranks.include(row) || expiresSooner;
  }

  private nameIndexOf(row: number): RowIndex | undefined {
    return this.byName && !this.rows.names.is(row, 0, 0) ? this.byName : undefined;
  }

  private indexOf(high: number): RowIndex {
    return this.indexes[high & (this.indexes.length - 1)] as RowIndex;
  }
}
