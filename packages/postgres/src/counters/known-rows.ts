import { Buffer } from 'node:buffer';
import { Row } from './rows.js';

/** Twice this much is remembered at most. */
const GENERATION_BYTES = 24 * 2 ** 20;
/** What remembering a row costs beside the length of its name and its record. */
const ENTRY_BYTES = 100;
const TIDY_MS = 1000;

/** A record is one string, which is small and quick to collect: the version, the expiry and the counter. */
const EXPIRY_AT = 4;
const COUNTER_AT = 12;
const SHARED_PAD = Buffer.alloc(256);

const padFor = (length: number): Buffer => (length <= SHARED_PAD.length ? SHARED_PAD : Buffer.allocUnsafe(length));

function recordOf({ version, expiresAt }: Row, bytes: Uint8Array): string {
  const length = COUNTER_AT + bytes.length;
  const pad = padFor(length);
  pad.writeUInt32LE(version, 0);
  pad.writeDoubleLE(expiresAt, EXPIRY_AT);
  pad.set(bytes, COUNTER_AT);
  return pad.toString('latin1', 0, length);
}

function restore(row: Row, record: string, serverTime: number): void {
  const pad = padFor(record.length);
  pad.write(record, 'latin1');
  const expiresAt = pad.readDoubleLE(EXPIRY_AT);
  if (expiresAt > serverTime)
    row.learn(new Uint8Array(pad.subarray(COUNTER_AT, record.length)), pad.readUInt32LE(0), expiresAt);
}

/** The rows that calls need or that are busy, and a record of those that were needed lately. */
export class KnownRows {
  /** The places in line that no call needs any more. */
  readonly spentTurns: string[] = [];
  private readonly inUse = new Map<string, Row>();
  private young = new Map<string, string>();
  private old = new Map<string, string>();
  private youngBytes = 0;
  private tidiedAt = 0;

  acquire(name: string, now: number, serverTime: number): Row {
    if (now - this.tidiedAt > TIDY_MS) this.tidy(now);
    let row = this.inUse.get(name);
    if (row === undefined) {
      row = new Row(name);
      const record = this.young.get(name) ?? this.old.get(name);
      if (record) restore(row, record, serverTime);
      row.record = record;
      this.inUse.set(name, row);
    }
    row.calls++;
    return row;
  }

  /** A row that has been busy since the call was asked is kept, until `tidy` finds it quiet. */
  release(row: Row, askedAt: number): void {
    if (--row.calls > 0) return;
    const turn = row.leaveLine();
    if (turn !== undefined) this.spentTurns.push(turn);
    if (row.busyUntil <= askedAt) this.retire(row);
  }

  /** After a crash or a failover, a server can give another write the version of one that it has lost. */
  forgetRecords(): void {
    this.young.clear();
    this.old.clear();
    this.youngBytes = 0;
  }

  private tidy(now: number): void {
    this.tidiedAt = now;
    for (const row of this.inUse.values()) if (row.calls === 0 && row.busyUntil <= now) this.retire(row);
  }

  private retire(row: Row): void {
    const { name, bytes } = row;
    this.inUse.delete(name);
    if (!bytes && !row.record) return;
    // An empty one hides what the old generation has.
    const record = bytes ? recordOf(row, bytes) : '';
    const { size } = this.young;
    const isNew = this.young.set(name, record).size > size;
    this.youngBytes += record.length + (isNew ? ENTRY_BYTES + name.length : -(row.record?.length ?? 0));
    if (this.youngBytes < GENERATION_BYTES) return;
    this.old = this.young;
    this.young = new Map();
    this.youngBytes = 0;
  }
}
