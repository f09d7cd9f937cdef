import { type Counter, keptUntil } from '../../algorithms/counter.js';
import type { Zone } from '../../contract.js';
import type { Fingerprint } from './fingerprint.js';

// A row is 48 bytes: the fingerprint, then these five numbers. V8 folds only the constants that are not exported.
const STAMP = 1;
const USED = 2;
const CARRY = 3;
const EXPIRES_AT = 4;
/** Of the rows that have not expired, the lowest is evicted first. */
const RANK = 5;
const WIDTH = 6;

export const COLUMNS = { expiresAt: EXPIRES_AT, rank: RANK };

const PAGE_BITS = 10;
const PAGE_ROWS = 1 << PAGE_BITS;
const IN_PAGE = PAGE_ROWS - 1;
const FEWEST_PAGE_ROWS = 4;

const startOf = (row: number): number => (row & IN_PAGE) * WIDTH;

/** What few counters have. */
type Extras = Pick<Counter, 'endsAt' | 'blockedUntil' | 'generation' | 'holds' | 'log'>;

class Page {
  readonly numbers: Float64Array;
  readonly halves: Int32Array;
  extras: (Extras | undefined)[] | undefined = undefined;
  /** Two halves for each row, once one has a name. */
  names: Int32Array | undefined = undefined;

  constructor(readonly capacity: number) {
    this.numbers = new Float64Array(capacity * WIDTH);
    this.halves = new Int32Array(this.numbers.buffer);
  }
}

/** A fingerprint for each row. */
export interface Prints {
  high(row: number): number;
  low(row: number): number;
  is(row: number, high: number, low: number): boolean;
}

/** Counters packed in typed arrays, numbered from 0 without gaps. An object for each would cost twice the memory. */
export class Rows implements Prints {
  count = 0;
  private readonly pages: Page[] = [new Page(FEWEST_PAGE_ROWS)];
  /** For a row that is found by its key's raw values: the fingerprint of the key's text. Otherwise it is 0. */
  readonly names: Prints = {
    high: (row) => this.pageOf(row).names?.[2 * (row & IN_PAGE)] ?? 0,
    low: (row) => this.pageOf(row).names?.[2 * (row & IN_PAGE) + 1] ?? 0,
    is: (row, high, low) => this.names.high(row) === high && this.names.low(row) === low,
  };

  high(row: number): number {
    return this.pageOf(row).halves[startOf(row) * 2] as number;
  }

  low(row: number): number {
    return this.pageOf(row).halves[startOf(row) * 2 + 1] as number;
  }

  is(row: number, high: number, low: number): boolean {
    const { halves } = this.pageOf(row);
    const at = startOf(row) * 2;
    return halves[at] === high && halves[at + 1] === low;
  }

  get(row: number, column: number): number {
    return this.pageOf(row).numbers[startOf(row) + column] as number;
  }

  set(row: number, column: number, value: number): void {
    this.pageOf(row).numbers[startOf(row) + column] = value;
  }

  append({ high, low }: Fingerprint, name: Fingerprint | undefined): number {
    const row = this.count++;
    // A small table's new page starts small, since a store may have thousands of tables.
    if (row >> PAGE_BITS === this.pages.length) this.pages.push(new Page(Math.min(PAGE_ROWS, row >> 3)));
    else if ((row & IN_PAGE) === this.pageOf(row).capacity)
      this.resizePage(row, Math.min(PAGE_ROWS, 2 * (row & IN_PAGE)));
    const { halves } = this.pageOf(row);
    halves[startOf(row) * 2] = high;
    halves[startOf(row) * 2 + 1] = low;
    this.setName(row, name?.high ?? 0, name?.low ?? 0);
    return row;
  }

  /** Reads every row's name. -1 if none has this one. */
  scanFor({ high, low }: Fingerprint): number {
    for (const [number, { names }] of this.pages.entries()) {
      for (let at = names?.indexOf(high) ?? -1; names && at >= 0; at = names.indexOf(high, at + 1)) {
        const row = number * PAGE_ROWS + at / 2;
        if (at % 2 === 0 && names[at + 1] === low && row < this.count) return row;
      }
    }
    return -1;
  }

  /** The last row takes the removed one's number. */
  remove(row: number): void {
    const last = --this.count;
    const from = this.pageOf(last);
    const to = this.pageOf(row);
    for (let i = 0; i < WIDTH * 2; i++) {
      to.halves[startOf(row) * 2 + i] = from.halves[startOf(last) * 2 + i] as number;
    }
    setExtras(to, row, from.extras?.[last & IN_PAGE]);
    setExtras(from, last, undefined);
    if (to.names || from.names) this.setName(row, this.names.high(last), this.names.low(last));
    // Some room stays spare, so that a count that hovers at an edge allocates nothing.
    const { capacity } = this.pageOf(0);
    if (last + PAGE_ROWS / 2 < (this.pages.length - 1) * PAGE_ROWS) this.pages.pop();
    else if (last * 4 < capacity && capacity > FEWEST_PAGE_ROWS) this.resizePage(0, capacity / 2);
  }

  load(row: number, zone: Zone, into: Counter): void {
    const page = this.pageOf(row);
    const { numbers } = page;
    const start = startOf(row);
    into.stamp = numbers[start + STAMP] as number;
    into.used = numbers[start + USED] as number;
    into.carry = numbers[start + CARRY] as number;
    into.endsAt = numbers[start + EXPIRES_AT] as number;
    if (page.extras !== undefined || zone.algorithm === 'sliding-log') loadExtras(page, row, zone, into);
  }

  /** Returns whether the expiry or the rank has fallen. */
  save(row: number, counter: Counter, rank: number): boolean {
    const page = this.pageOf(row);
    const { numbers } = page;
    const start = startOf(row);
    const expiresAt = keptUntil(counter);
    const fell = expiresAt < (numbers[start + EXPIRES_AT] as number) || rank < (numbers[start + RANK] as number);
    numbers[start + STAMP] = counter.stamp;
    numbers[start + USED] = counter.used;
    numbers[start + CARRY] = counter.carry;
    numbers[start + EXPIRES_AT] = expiresAt;
    numbers[start + RANK] = rank;
    if (page.extras !== undefined || hasExtras(counter)) saveExtras(page, row, counter);
    return fell;
  }

  private pageOf(row: number): Page {
    return this.pages[row >> PAGE_BITS] as Page;
  }

  private setName(row: number, high: number, low: number): void {
    const page = this.pageOf(row);
    if (high !== 0 || low !== 0) page.names ??= new Int32Array(2 * page.capacity);
    if (!page.names) return;
    page.names[2 * (row & IN_PAGE)] = high;
    page.names[2 * (row & IN_PAGE) + 1] = low;
  }

  private resizePage(row: number, capacity: number): void {
    const old = this.pageOf(row);
    const page = new Page(capacity);
    page.halves.set(old.halves.subarray(0, page.halves.length));
    page.extras = old.extras?.slice(0, capacity);
    page.names = old.names && new Int32Array(2 * capacity);
    page.names?.set(old.names?.subarray(0, 2 * capacity) ?? []);
    this.pages[row >> PAGE_BITS] = page;
  }
}

function hasExtras({ blockedUntil, generation, holds, log, carry }: Counter): boolean {
  return (
    blockedUntil !== 0 || generation > 0 || holds !== undefined || (log !== undefined && log.length / 2 - carry > 1)
  );
}

function loadExtras(page: Page, row: number, zone: Zone, into: Counter): void {
  const extras = page.extras?.[row & IN_PAGE];
  if (extras) {
    copyExtras(extras, into);
  } else if (zone.algorithm === 'sliding-log') {
    // A log of one entry is not kept, since the other numbers tell what it is.
    into.log = [into.endsAt - zone.windowMs, into.used];
    into.carry = 0;
  }
}

function saveExtras(page: Page, row: number, counter: Counter): void {
  const extras = page.extras?.[row & IN_PAGE];
  const { endsAt, blockedUntil, generation, holds, log } = counter;
  if (!hasExtras(counter)) setExtras(page, row, undefined);
  else if (extras) copyExtras(counter, extras);
  else setExtras(page, row, { endsAt, blockedUntil, generation, holds, log });
}

function setExtras(page: Page, row: number, extras: Extras | undefined): void {
  if (extras) page.extras ??= new Array(page.capacity);
  if (page.extras) page.extras[row & IN_PAGE] = extras;
}

function copyExtras(from: Extras, to: Extras): void {
  to.endsAt = from.endsAt;
  to.blockedUntil = from.blockedUntil;
  to.generation = from.generation;
  to.holds = from.holds;
  to.log = from.log;
}
