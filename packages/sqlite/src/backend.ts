import {
  inBackground,
  type RowChange,
  type SyncBackend,
  type SyncSnapshot,
  type SyncTransaction,
} from '@headgate/core/internal';
import type { Deadline } from '@headgate/core/store';
import { unlessBusy } from './database.js';
import { LockTimeout, LockWait } from './lock-wait.js';
import type { Connection, Source } from './source.js';
import { Table } from './table.js';

/** Of processes that start together, one sets the file up, and has to wait for the disk several times. */
const SET_UP_TIMEOUT_MS = 1000;
const UPKEEP_INTERVAL_MS = 1000;
/** After a sweep in which this share of the rows had expired, the next follows soon. */
const RICH_SWEEP = 0.25;
const SOON_MS = 10;

interface Session {
  readonly connection: Connection;
  readonly table: Table;
}

/** Reads and writes rows, and keeps the connection in order. */
export class SqliteBackend implements SyncBackend {
  private readonly lockWait = new LockWait(() => unlessBusy(() => this.session?.table.version()));
  private session: Session | undefined;
  /** A file that was repaired, or made writable, may need a new connection. */
  private hasFailed = false;
  private closed = false;
  private upkeep: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly source: Source) {}

  open(): void {
    this.closed = false;
    try {
      this.lockWait.retry(SET_UP_TIMEOUT_MS, () => this.connected());
    } catch {
      // Each request tries again, and reports why it could not.
    }
  }

  read(names: readonly string[]): SyncSnapshot | undefined {
    const table = this.session?.table;
    const values = table && this.explained(() => unlessBusy(() => table.read(names, false)));
    return values && this.transaction(table, values, unlessBusy);
  }

  lock(names: readonly string[], deadline: Deadline): SyncTransaction {
    return this.explained(() =>
      this.lockWait.retry(deadline.remainingMs(), () => {
        const { connection, table } = this.connected();
        const values = connection.withoutWaiting(() => table.read(names, true));
        return this.transaction(table, values, (write) => write());
      }),
    );
  }

  readAlso(name: string): Uint8Array | undefined {
    return this.explained(() => this.connected().table.readOne(name));
  }

  resetRules(names: ReadonlySet<string>): void {
    this.explained(() =>
      this.lockWait.retry(SET_UP_TIMEOUT_MS, () => {
        const { connection, table } = this.connected();
        connection.withoutWaiting(() => table.removeRules(names));
        return table;
      }),
    );
  }

  close(): void {
    this.closed = true;
    this.disconnect();
  }

  private transaction(
    table: Table,
    values: SyncSnapshot['values'],
    attempt: (write: () => true) => true | undefined,
  ): SyncSnapshot {
    const now = Date.now();
    const write = (changes: readonly RowChange[]): true => {
      table.commit(changes, now);
      this.lockWait.endOutage();
      return true;
    };
    return {
      values,
      now,
      commit: (changes) => this.explained(() => attempt(() => write(changes)) ?? false),
      rollback: () => this.explained(() => table.rollback()),
    };
  }

  /** SQLite's messages do not say which file they are about. */
  private explained<Result>(step: () => Result): Result {
    try {
      return step();
    } catch (cause) {
      if (!(cause instanceof LockTimeout)) this.hasFailed = true;
      throw new Error(`SQLite failed on ${this.source.name}: ${(cause as Error).message}`, { cause });
    }
  }

  private connected(): Session {
    if (this.session) return this.session;
    if (this.closed) throw new Error('the store is closed');
    const connection = this.source.connect();
    try {
      this.session = { connection, table: connection.withoutWaiting(() => new Table(connection.database)) };
    } catch (error) {
      connection.close();
      throw error;
    }
    this.hasFailed = false;
    this.keepUpIn(0, this.session);
    return this.session;
  }

  private disconnect(): void {
    const { session } = this;
    clearTimeout(this.upkeep);
    this.session = undefined;
    session?.connection.close();
  }

  private keepUpIn(ms: number, session: Session): void {
    this.upkeep = inBackground(setTimeout(() => this.keepUp(session), ms));
  }

  private keepUp(session: Session): void {
    let expiredShare = 0;
    try {
      if (this.hasFailed || session.connection.hasMoved()) return void this.disconnect();
      expiredShare = session.table.sweep(Date.now());
    } catch {
      // Nobody waits for this. Requests meet the same fault, and report it.
    }
    if (this.session) this.keepUpIn(expiredShare >= RICH_SWEEP ? SOON_MS : UPKEEP_INTERVAL_MS, session);
  }
}
