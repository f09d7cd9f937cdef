import { Records } from './records.js';
import { Row } from './rows.js';

/** About twice this much is remembered at most. */
const GENERATION_BYTES = 24 * 2 ** 20;
const TIDY_MS = 1000;
/** Between two tidyings. A heavy row that is kept need not be decoded again. */
const MOST_HEAVY_BYTES = 2 * 2 ** 20;

/** The rows that calls need or that are busy, and a record of those that were needed lately. */
export class KnownRows {
  /** The places in line that no call needs any more. */
  readonly spentTurns: string[] = [];
  private readonly inUse = new Map<string, Row>();
  private young = new Records();
  private old = new Records();
  private heavyBytes = 0;
  private tidiedAt = 0;

  /** One that has been acquired, and not released. */
  readonly named = (name: string): Row => this.inUse.get(name) as Row;

  acquire(name: string, now: number, serverTime: number): Row {
    if (now - this.tidiedAt > TIDY_MS) this.tidy(now);
    let row = this.inUse.get(name);
    if (row === undefined) {
      row = new Row(name);
      row.hasRecord = this.young.restore(row, serverTime) || this.old.restore(row, serverTime);
      this.inUse.set(name, row);
    }
    row.calls++;
    return row;
  }

  /** A row that has been busy since the call was asked is kept, until `tidy` finds it quiet. So are a few heavy ones. */
  release(row: Row, askedAt: number): void {
    if (--row.calls > 0) return;
    const turn = row.leaveLine();
    if (turn !== undefined) this.spentTurns.push(turn);
    if (row.busyUntil > askedAt) return;
    if (!row.isHeavy || this.heavyBytes + row.size > MOST_HEAVY_BYTES) return void this.retire(row);
    this.heavyBytes += row.size;
    row.markBusy(askedAt);
  }

  /** After a crash or a failover, a server can give another write the version of one that it has lost. */
  forgetRecords(): void {
    for (const { name, calls } of this.inUse.values()) if (calls === 0) this.inUse.delete(name);
    this.young = new Records();
    this.old = new Records();
  }

  private tidy(now: number): void {
    this.tidiedAt = now;
    this.heavyBytes = 0;
    for (const row of this.inUse.values()) if (row.calls === 0 && row.busyUntil <= now) this.retire(row);
  }

  private retire(row: Row): void {
    this.inUse.delete(row.name);
    // An empty record hides an older one.
    if (row.bytes || row.hasRecord) this.young.save(row);
    if (this.young.weight < GENERATION_BYTES) return;
    this.old = this.young;
    this.young = new Records();
  }
}
