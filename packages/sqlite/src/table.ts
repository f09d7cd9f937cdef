import { type RowChange, ruleOfRow } from '@headgate/core/internal';
import { prepare, type SqliteDatabase } from './database.js';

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

const SQLITES_PAGES_PER_CHECKPOINT = 1000;
/** A checkpoint waits for the disk, and every request logs a page. */
const PAGES_PER_CHECKPOINT = 8000;

const ROWS_PER_SWEEP = 1024;
/** Sweeps visit two rows for each that is written, so a flood of new keys cannot outrun them. */
const WRITES_PER_SWEEP = ROWS_PER_SWEEP / 2;

/** Without `AS`, a column's name depends on the connection's settings. */
function statementsOn(database: SqliteDatabase) {
  return {
    begin: prepare(database, 'BEGIN'),
    beginLocked: prepare(database, 'BEGIN IMMEDIATE'),
    commit: prepare(database, 'COMMIT'),
    rollback: prepare(database, 'ROLLBACK'),
    dataVersion: prepare<{ data_version: number }>(database, 'PRAGMA data_version'),
    select: prepare<{ counter: unknown }>(database, `SELECT counter AS counter FROM ${TABLE} WHERE name = ?`),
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
  private sweptUpTo = '';
  private writesSinceSweep = 0;

  /** It needs a lock only for a file that is not yet set up, and writes nothing to one whose schema it cannot read. */
  constructor(database: SqliteDatabase) {
    database.exec(`PRAGMA journal_mode = WAL; ${CREATE}`);
    const pages = prepare<{ wal_autocheckpoint: number }>(database, 'PRAGMA wal_autocheckpoint').get();
    if (Number(pages?.wal_autocheckpoint) === SQLITES_PAGES_PER_CHECKPOINT) {
      database.exec(`PRAGMA wal_autocheckpoint = ${PAGES_PER_CHECKPOINT}`);
    }
    this.statements = statementsOn(database);
  }

  /** Changes whenever another connection commits. */
  version(): number {
    return Number(this.statements.dataVersion.get()?.data_version);
  }

  /** Begins a transaction. Without the lock, its `commit` fails as busy if another connection has got in between. */
  read(names: readonly string[], locked: boolean): (Uint8Array | undefined)[] {
    const { begin, beginLocked } = this.statements;
    (locked ? beginLocked : begin).run();
    return this.orRollBack(() => names.map((name) => this.readOne(name)));
  }

  readOne(name: string): Uint8Array | undefined {
    const row = this.statements.select.get(name);
    if (!row) return undefined;
    return ArrayBuffer.isView(row.counter) ? (row.counter as Uint8Array) : NOT_A_COUNTER;
  }

  commit(changes: readonly RowChange[], now: number): void {
    const { upsert, remove, commit } = this.statements;
    this.orRollBack(() => {
      for (const { name, bytes, expiresAt } of changes) {
        if (bytes) upsert.run(name, expiresAt, bytes);
        else remove.run(name);
      }
      this.writesSinceSweep += changes.length;
      while (this.writesSinceSweep >= WRITES_PER_SWEEP) {
        this.writesSinceSweep -= WRITES_PER_SWEEP;
        this.sweepOn(now);
      }
      commit.run();
    });
  }

  rollback(): void {
    this.statements.rollback.run();
  }

  removeRules(rules: ReadonlySet<string>): void {
    const { beginLocked, nextAfter, remove, commit } = this.statements;
    beginLocked.run();
    this.orRollBack(() => {
      for (const rule of rules) {
        const start = `${rule}:`;
        for (let row = nextAfter.get(start); row?.name.startsWith(start); row = nextAfter.get(row.name)) {
          if (ruleOfRow(row.name) === rule) remove.run(row.name);
        }
      }
      commit.run();
    });
  }

  /** Deletes what has expired among the next rows. Gives its share of a full batch. */
  sweep(now: number): number {
    this.statements.begin.run();
    return this.orRollBack(() => {
      const expired = this.sweepOn(now);
      this.statements.commit.run();
      return expired / ROWS_PER_SWEEP;
    });
  }

  private sweepOn(now: number): number {
    const { survey, removeExpired } = this.statements;
    const { last = '', seen = 0, expired = 0 } = survey.get(now, this.sweptUpTo) ?? {};
    if (expired > 0) removeExpired.run(now, this.sweptUpTo, last);
    this.sweptUpTo = seen < ROWS_PER_SWEEP ? '' : last;
    return expired;
  }

  private orRollBack<Result>(step: () => Result): Result {
    try {
      return step();
    } catch (error) {
      try {
        this.rollback();
      } catch {
        // After some errors, such as a full disk, SQLite has rolled back by itself.
      }
      throw error;
    }
  }
}
