import { HEAVY_BYTES } from '@headgate/core/internal';
import { prepare, type SqliteDatabase, type Statement } from './database.js';

const MOST_ROWS = 8;

/** Another connection's commit moves the first, and this one's writes the others. */
const STATE = `SELECT data_version || ' ' || schema_version || ' ' || total_changes() AS state
  FROM pragma_data_version, pragma_schema_version`;

/**
 * The long counters that were read since the database last changed. SQLite reads a value whole, so without them each
 * refusal would cost as much as its client's log is long. Each method must be called in a transaction.
 */
export class HeavyRows {
  private readonly rows = new Map<string, Uint8Array>();
  private readonly selectState: Statement<{ state: string }>;
  private state: string | undefined;

  constructor(database: SqliteDatabase) {
    this.selectState = prepare(database, STATE);
  }

  get(name: string): Uint8Array | undefined {
    if (!this.rows.has(name)) return undefined;
    this.dropIfChanged();
    return this.rows.get(name);
  }

  /** For a row that has just been read. */
  offer(name: string, bytes: Uint8Array): void {
    if (bytes.length <= HEAVY_BYTES) return;
    this.dropIfChanged();
    if (this.rows.size >= MOST_ROWS) this.rows.clear();
    this.rows.set(name, bytes);
  }

  /** Like any read, it fixes the moment that the transaction sees. */
  private dropIfChanged(): void {
    const state = this.selectState.get()?.state;
    if (state !== this.state) this.rows.clear();
    this.state = state;
  }
}
