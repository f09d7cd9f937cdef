import { inBackground, type RowChange, type Sql, type SqliteFile } from '@headgate/core/internal';
import type { Deadline } from '@headgate/core/store';
import { cachedSql } from './cached-sql.js';
import { isNested, unlessBusy } from './database.js';
import { LockTimeout, LockWait } from './lock-wait.js';
import type { Connection, Source } from './source.js';
import type { SyncBackend, SyncSnapshot, SyncTransaction } from './sync-store.js';
import { Table } from './table.js';
import { Transactions } from './transactions.js';
import { WriteAheadLog } from './write-ahead-log.js';

/** Of processes that start together, one sets the file up, and has to wait for the disk several times. */
const SET_UP_TIMEOUT_MS = 1000;
const UPKEEP_INTERVAL_MS = 1000;
/** After a sweep in which this share of the rows had expired, the next follows soon. */
const RICH_SWEEP = 0.25;
const SOON_MS = 10;

interface Session {
  readonly connection: Connection;
  readonly transactions: Transactions;
  readonly table: Table;
  readonly log: WriteAheadLog;
}

function sessionOn(connection: Connection): Session {
  const transactions = new Transactions(connection);
  const table = new Table(connection.database, transactions);
  return { connection, transactions, table, log: new WriteAheadLog(connection.database, table) };
}

/** Reads and writes rows, and keeps the connection in order. */
export class SqliteBackend implements SyncBackend {
  private readonly lockWait = new LockWait(
    () => unlessBusy(() => this.session?.table.version()),
    () => this.session?.log.noticeTurn() ?? false,
  );
  private session: Session | undefined;
  /** A file that was repaired, or made writable, may need a new connection. */
  private hasFailed = false;
  private closed = false;
  /** Those beside the store that use its connection, and may outlast it. */
  private guests = 0;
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
    const { session } = this;
    const values = session && this.explained(() => unlessBusy(() => session.table.read(names, false)));
    return values && this.transaction(session, values, unlessBusy);
  }

  lock(names: readonly string[], deadline: Deadline): SyncTransaction {
    return this.explained(() =>
      this.lockWait.retry(deadline.remainingMs(), () => {
        const session = this.connected();
        const values = session.connection.withoutWaiting(() => session.table.read(names, true));
        return this.transaction(session, values, (write) => write());
      }),
    );
  }

  readAlso(name: string): Uint8Array | undefined {
    return this.explained(() => this.connected().table.readOne(name));
  }

  resetRules(names: ReadonlySet<string>): void {
    this.explained(() =>
      this.lockWait.retry(SET_UP_TIMEOUT_MS, () => {
        const { table } = this.connected();
        table.removeRules(names);
        return table;
      }),
    );
  }

  close(): void {
    this.closed = true;
    if (this.guests === 0) this.disconnect();
  }

  share(schema: string): SqliteFile {
    const sqls = new WeakMap<Session, Sql>();
    let isOpen = true;
    this.guests++;
    const transact = <Result>(locked: boolean, work: (sql: Sql) => Result): { result: Result } => {
      const session = this.connected();
      const { connection, transactions, log } = session;
      if (!sqls.has(session)) {
        transactions.run(false, () => connection.database.exec(schema));
        sqls.set(session, cachedSql(connection.database));
      }
      const result = transactions.run(locked, () => work(sqls.get(session) as Sql));
      if (locked) log.afterWrite();
      return { result };
    };
    return {
      transact: (locked, work) =>
        this.explained(() => {
          if (!isOpen) throw new Error('it is closed');
          try {
            return unlessBusy(() => transact(locked, work));
          } catch (error) {
            if (isNested(error)) return undefined;
            throw error;
          }
        }),
      close: () => {
        if (isOpen && --this.guests === 0 && this.closed) this.disconnect();
        isOpen = false;
      },
    };
  }

  private transaction(
    { table, log }: Session,
    values: SyncSnapshot['values'],
    attempt: (write: () => true) => true | undefined,
  ): SyncSnapshot {
    const now = Date.now();
    const write = (changes: readonly RowChange[]): true => {
      table.commit(changes, now);
      this.lockWait.endOutage();
      log.afterWrite();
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
    if (this.closed && this.guests === 0) throw new Error('the store is closed');
    const connection = this.source.connect();
    try {
      this.session = connection.withoutWaiting(() => sessionOn(connection));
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
      session.log.keepUp();
      expiredShare = session.table.sweep(Date.now());
    } catch {
      // Nobody waits for this. Requests meet the same fault, and report it.
    }
    if (this.session) this.keepUpIn(expiredShare >= RICH_SWEEP ? SOON_MS : UPKEEP_INTERVAL_MS, session);
  }
}
