import type { Fingerprint } from './fingerprint.js';
import type { Rows } from './rows.js';

const FEWEST_SLOTS = 8;

/**
 * Finds a row by its fingerprint, with linear probing. A slot is 0, or the row's number plus 1 in its low bits and
 * some of the fingerprint in the others, so that a probe seldom has to read a row that is not the one it wants.
 */
export class RowIndex {
  private slots = new Int32Array(FEWEST_SLOTS);
  private count = 0;
  private readonly rowMask: number;

  constructor(
    private readonly rows: Rows,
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
