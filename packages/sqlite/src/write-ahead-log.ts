import { statSync } from 'node:fs';
import { prepare, type SqliteDatabase, settingOf, unlessBusy, withBusyTimeout } from './database.js';
import { LockWait, sleep } from './lock-wait.js';
import type { Table } from './table.js';

/** A checkpoint waits for the disk, and every request logs a page. */
const FULL_BYTES = 16_000_000;
/** After a checkpoint that a reader has held up, the log may grow by this factor before the next. */
const GROWTH = 1.125;
const LOOK_INTERVAL_MS = 1;
const QUIET_MS = 100;
/** How long a checkpoint waits for a transaction of another connection. Nobody can write meanwhile. */
const PATIENCE_MS = 50;
/** The first write after a checkpoint, which may be another's, waits for the disk once more. */
const RELEASE_MS = 500;
/** A turn lapses after this, in case its process has died. */
const TURN_MS = 2000;
/** The counters' table has this row during a turn. A counter's name has a space. */
const TURN = 'checkpoint';

/**
 * Moves the log into the file, in place of SQLite's own checkpoints. Those run beside writers, so a busy log never
 * starts again. And before 3.51.3 they can damage the file, if one begins when another has left nothing to move.
 * Here processes take turns. Each turn begins with a write, so there is always something to move.
 */
export class WriteAheadLog {
  private readonly path: string | undefined;
  private mostBytes = FULL_BYTES;
  private lookedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly database: SqliteDatabase,
    private readonly table: Table,
  ) {
    const file = prepare<{ file: string }>(database, 'PRAGMA database_list').get()?.file;
    this.path = file ? `${file}-wal` : undefined;
    // A log that starts again keeps its file, which is quicker to write over than to extend, but no more than this.
    if (settingOf(database, 'journal_size_limit') < 0) database.exec(`PRAGMA journal_size_limit = ${FULL_BYTES}`);
  }

  /** A writer that finds the log full does not go on before a checkpoint, its own or another's. */
  afterWrite(): void {
    const now = performance.now();
    if (now - this.lookedAt < LOOK_INTERVAL_MS) return;
    this.lookedAt = now;
    const bytes = this.bytes() ?? 0;
    const isFull = bytes > this.mostBytes;
    this.mostBytes = Math.min(this.mostBytes, roomAbove(bytes));
    if (!isFull) return;
    this.checkpoint('RESTART', PATIENCE_MS);
    while (this.noticeTurn() && performance.now() < now + TURN_MS) sleep(1);
    this.putOff();
  }

  /**
   * Gives a full log's room back after a burst. It also serves for what the app writes to a given database, a log that
   * a reader has let grow, and one that cannot be measured.
   */
  keepUp(): void {
    const bytes = this.bytes() ?? Number.POSITIVE_INFINITY;
    const isQuiet = performance.now() - this.lookedAt >= QUIET_MS;
    if (bytes > FULL_BYTES || (bytes === FULL_BYTES && isQuiet)) this.checkpoint('TRUNCATE', 0);
  }

  /** Whether a checkpoint is under way. It then stands for this process's own. */
  noticeTurn(): boolean {
    const leftMs = this.endOfTurn() - Date.now();
    // A longer one was written before the clock was set back.
    const isTaken = leftMs > 0 && leftMs <= TURN_MS;
    if (isTaken) this.putOff();
    return isTaken;
  }

  /** It does nothing during another's turn, and never throws. */
  private checkpoint(mode: 'RESTART' | 'TRUNCATE', patienceMs: number): void {
    const { database, table } = this;
    const isFree = (): boolean => !this.noticeTurn();
    try {
      if (!this.withLock(patienceMs, () => isFree() && table.markIf(TURN, TURN_MS, isFree))) return;
      try {
        withBusyTimeout(database, patienceMs, () => database.exec(`PRAGMA main.wal_checkpoint(${mode})`));
      } finally {
        this.withLock(RELEASE_MS, () => table.unmark(TURN));
      }
    } catch {
      // Nobody waits for this. A fault that lasts is met by a request, which reports it.
    }
  }

  private withLock<Result>(timeoutMs: number, attempt: () => Result): Result {
    const lockWait = new LockWait(() => unlessBusy(() => this.table.version()));
    return lockWait.retry(timeoutMs, () => ({ result: attempt() })).result;
  }

  private endOfTurn(): number {
    try {
      return this.table.expiryOf(TURN);
    } catch {
      return 0;
    }
  }

  private putOff(): void {
    this.mostBytes = roomAbove(this.bytes() ?? 0);
  }

  private bytes(): number | undefined {
    try {
      return this.path === undefined ? 0 : statSync(this.path).size;
    } catch {
      return undefined;
    }
  }
}

const roomAbove = (bytes: number): number => (bytes > FULL_BYTES ? GROWTH * bytes : FULL_BYTES);
