import { type RowChange, ruleOfRow } from '@headgate/core/internal';
import { prepare, type SqliteDatabase } from './database.js';
import { HeavyRows } from './heavy-rows.js';
import type { Transactions } from './transactions.js';

/** The format's version is in the name, so that a later one can stand beside it. */
const TABLE = 'headgate_counters_v1';
// `expires_at` has no index, which most requests would have to write to as well. A sweep walks the names instead.
const CREATE = `CREATE TABLE IF NOT EXISTS ${TABLE} (
  name TEXT PRIMARY KEY,
  expires_at INTEGER NOT NULL,
  counter BLOB NOT NULL
) WITHOUT ROWID`;

/** Stands for a value that is no blob. It fails to decode as any damaged counter does, and can be reset like one. */
const NOT_A_COUNTER = new Uint8Array(0);
/** Some drivers write an empty blob as null. */
const MARK = new Uint8Array(1);

const ROWS_PER_SWEEP = 1024;
/** Sweeps visit two rows for each that is written, so a flood of new keys cannot outrun them. */
const WRITES_PER_SWEEP = ROWS_PER_SWEEP / 2;

/** Without `AS`, a column's name depends on the connection's settings. */
function statementsOn(database: SqliteDatabase) {
  return {
    dataVersion: prepare<{ data_version: number }>(database, 'PRAGMA data_version'),
    select: prepare<{ counter: unknown }>(database, `SELECT counter AS counter FROM ${TABLE} WHERE name = ?`),
    selectExpiry: prepare<{ at: number }>(database, `SELECT expires_at AS at FROM ${TABLE} WHERE name = ?`),
    upsert: prepare(
      database,
      `INSERT INTO ${TABLE} (name, expires_at, counter) VALUES (?, ?, ?)
       ON CONFLICT (name) DO UPDATE SET expires_at = excluded.expires_at, counter = excluded.counter`,
    ),
    remove: prepare(database, `DELETE FROM ${TABLE} WHERE name = ?`),
    nextAfter: prepare<{ name: string }>(
      database,
      `SELECT name AS name FROM ${TABLE} WHERE name > ? ORDER BY name LIMIT 1`,
    ),
    survey: prepare<{ last: string; seen: number; expired: number }>(
      database,
      `SELECT max(name) AS last, count(*) AS seen, total(expires_at <= ?) AS expired
       FROM (SELECT name, expires_at FROM ${TABLE} WHERE name > ? ORDER BY name LIMIT ${ROWS_PER_SWEEP})`,
    ),
    removeExpired: prepare(database, `DELETE FROM ${TABLE} WHERE expires_at <= ? AND name > ? AND name <= ?`),
  };
}

/** The counters' table on one connection. A step that throws has ended its transaction. */
export class Table {
  private readonly statements: ReturnType<typeof statementsOn>;
  private readonly heavyRows: HeavyRows;
  private sweptUpTo = '';
  private writesSinceSweep = 0;

  /** It needs a lock only for a file that is not yet set up, and writes nothing to one whose schema it cannot read. */
  constructor(
    database: SqliteDatabase,
    private readonly transactions: Transactions,
  ) {
    database.exec(`PRAGMA journal_mode = WAL; ${CREATE}`);
    this.statements = statementsOn(database);
    this.heavyRows = new HeavyRows(database);
  }

  /** Changes whenever another connection commits. */
  version(): number {
    return Number(this.statements.dataVersion.get()?.data_version);
  }

  /** Begins a transaction. Without the lock, its `commit` fails as busy if another connection has got in between. */
  read(names: readonly string[], locked: boolean): (Uint8Array | undefined)[] {
    return this.transactions.begin(locked, () => names.map((name) => this.readOne(name)));
  }

  readOne(name: string): Uint8Array | undefined {
    const kept = this.heavyRows.get(name);
    if (kept) return kept;
    const row = this.statements.select.get(name);
    if (!row) return undefined;
    const bytes = ArrayBuffer.isView(row.counter) ? (row.counter as Uint8Array) : NOT_A_COUNTER;
    this.heavyRows.offer(name, bytes);
    return bytes;
  }

  commit(changes: readonly RowChange[], now: number): void {
    const { upsert, remove } = this.statements;
    this.transactions.commit(() => {
      for (const { name, bytes, expiresAt } of changes) {
        if (bytes) upsert.run(name, expiresAt, bytes);
        else remove.run(name);
      }
      this.writesSinceSweep += changes.length;
      while (this.writesSinceSweep >= WRITES_PER_SWEEP) {
        this.writesSinceSweep -= WRITES_PER_SWEEP;
        this.sweepOn(now);
      }
    });
  }

  rollback(): void {
    this.transactions.rollback();
  }

  expiryOf(name: string): number {
    return Number(this.statements.selectExpiry.get(name)?.at ?? 0);
  }

  /** Writes a row that has no counter, if `isWanted` holds under the lock. */
  markIf(name: string, lifeMs: number, isWanted: () => boolean): boolean {
    return this.transactions.run(true, () => {
      if (!isWanted()) return false;
      this.statements.upsert.run(name, Date.now() + lifeMs, MARK);
      return true;
    });
  }

  unmark(name: string): void {
    this.transactions.run(true, () => this.statements.remove.run(name));
  }

  removeRules(rules: ReadonlySet<string>): void {
    const { nextAfter, remove } = this.statements;
    this.transactions.run(true, () => {
      for (const rule of rules) {
        const start = `${rule}:`;
        for (let row = nextAfter.get(start); row?.name.startsWith(start); row = nextAfter.get(row.name)) {
          if (ruleOfRow(row.name) === rule) remove.run(row.name);
        }
      }
    });
  }

  /** Deletes what has expired among the next rows. Gives its share of a full batch. */
  sweep(now: number): number {
    return this.transactions.run(false, () => this.sweepOn(now)) / ROWS_PER_SWEEP;
  }

  private sweepOn(now: number): number {
    const { survey, removeExpired } = this.statements;
    const { last = '', seen = 0, expired = 0 } = survey.get(now, this.sweptUpTo) ?? {};
    if (expired > 0) removeExpired.run(now, this.sweptUpTo, last);
    this.sweptUpTo = seen < ROWS_PER_SWEEP ? '' : last;
    return expired;
  }
}
