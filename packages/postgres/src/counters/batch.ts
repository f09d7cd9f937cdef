import type { Call, Row } from './rows.js';

/** So that a burst is answered bit by bit. */
const MOST_ROWS = 1024;
/** So that a flood on one busy row leaves room for the others. */
const MOST_CALLS_PER_ROW = 512;
const MOST_BYTES = 256 * 1024;
/** A call with no more than this goes along whatever the batch holds. */
const SMALL_BYTES = 256;

export interface Batch {
  readonly calls: Call[];
  readonly rows: Row[];
  /** Of the rows' counters, as far as they are known. */
  readonly bytes: number;
}

/**
 * Removes from `waiting` the oldest calls that can go now, of the busy ones or of the others. Beyond `most`, only calls
 * for the same rows go along.
 */
export function takeBatch(waiting: Call[], busyOnes: boolean, now: number, most: number): Batch {
  const calls: Call[] = [];
  const rows: Row[] = [];
  /** No later call for these rows may overtake the one that was left out. */
  let closed: Set<Row> | undefined;
  let bytes = 0;
  const add = (row: Row): void => {
    if (row.callsInBatch++ === 0) rows.push(row);
  };
  const admit = (call: Call): boolean => {
    if (rows.length >= MOST_ROWS || call.isBusy(now) !== busyOnes) return false;
    let addedBytes = 0;
    let isCrowded = false;
    for (let i = 0; i < call.rows.length; i++) {
      const row = call.rows[i] as Row;
      if (row.isInFlight || row.pausedUntil > now) return false;
      if (row.callsInBatch === 0 && calls.length >= most) return false;
      if (row.callsInBatch === 0) addedBytes += row.size;
      isCrowded ||= row.callsInBatch >= MOST_CALLS_PER_ROW || closed?.has(row) === true;
    }
    if (isCrowded || (addedBytes > SMALL_BYTES && bytes > 0 && bytes + addedBytes > MOST_BYTES)) {
      closed ??= new Set();
      for (const row of call.rows) closed.add(row);
      if (isCrowded) for (const row of call.rows) row.markBusy(now);
      return false;
    }
    call.rows.forEach(add);
    bytes += addedBytes;
    return true;
  };
  let left = 0;
  for (let i = 0; i < waiting.length; i++) {
    const call = waiting[i] as Call;
    if (admit(call)) calls.push(call);
    else waiting[left++] = call;
  }
  waiting.length = left;
  for (let i = 0; i < rows.length; i++) (rows[i] as Row).isInFlight = true;
  return { calls, rows, bytes };
}

/** Frees its rows for the next. */
export function endBatch({ rows }: Batch): void {
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i] as Row;
    row.isInFlight = false;
    row.callsInBatch = 0;
    row.ask = undefined;
    row.outcome = undefined;
  }
}
