import type { Rows } from './rows.js';

const BLOCK_BITS = 5;

/**
 * Finds the row with the lowest value in one column. It is a tournament tree of lower bounds over blocks of 32 rows:
 * a value that rises, as nearly all do, costs nothing until its block wins and is read again.
 */
export class Lowest {
  /** Node 1 is the root, and the second half holds the blocks. A typed array would cost a small table more. */
  private bounds = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];

  constructor(
    private readonly rows: Rows,
    private readonly column: number,
  ) {}

  /** No row's value is below this. */
  get bound(): number {
    return this.bounds[1] as number;
  }

  /** Takes note of a row that is new, has moved, or whose value has fallen. Returns whether `bound` has fallen. */
  include(row: number): boolean {
    if (row >> BLOCK_BITS >= this.bounds.length / 2) this.resize(this.bounds.length);
    const { bounds } = this;
    const value = this.rows.get(row, this.column);
    let node = (bounds.length >> 1) + (row >> BLOCK_BITS);
    for (; node > 0 && value < (bounds[node] as number); node >>= 1) bounds[node] = value;
    return node === 0;
  }

  /** Gives back the room of rows that have gone. */
  trim(): void {
    const blocks = this.bounds.length / 2;
    if (blocks > 1 && this.rows.count * 4 < blocks << BLOCK_BITS) this.resize(blocks / 2);
  }

  /** The lowest row, or -1 if its value is above `most`. */
  find(most: number): number {
    while (this.bound <= most) {
      const row = this.probe();
      if (row >= 0 && this.bound <= most) return row;
    }
    return -1;
  }

  /** Reads the winning block. Returns the lowest row, or -1 if `bound` was out of date and has now risen. */
  probe(): number {
    const { bounds, rows, column, bound } = this;
    let node = 1;
    while (node < bounds.length / 2) node = bounds[2 * node] === bound ? 2 * node : 2 * node + 1;
    const first = (node - bounds.length / 2) << BLOCK_BITS;
    const end = Math.min(rows.count, first + (1 << BLOCK_BITS));
    let least = Number.POSITIVE_INFINITY;
    let lowestRow = -1;
    for (let row = first; row < end; row++) {
      const value = rows.get(row, column);
      if (value >= least) continue;
      least = value;
      lowestRow = row;
    }
    bounds[node] = least;
    for (node >>= 1; node > 0; node >>= 1) this.settle(node);
    return least === this.bound ? lowestRow : -1;
  }

  private settle(node: number): void {
    const { bounds } = this;
    bounds[node] = Math.min(bounds[2 * node] as number, bounds[2 * node + 1] as number);
  }

  private resize(blocks: number): void {
    const old = this.bounds;
    this.bounds = new Array<number>(blocks * 2).fill(Number.POSITIVE_INFINITY);
    for (let block = 0; block < Math.min(blocks, old.length / 2); block++) {
      this.bounds[blocks + block] = old[old.length / 2 + block] as number;
    }
    for (let node = blocks - 1; node > 0; node--) this.settle(node);
  }
}
