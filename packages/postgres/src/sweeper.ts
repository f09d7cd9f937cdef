import { inBackground } from '@headgate/core/internal';
import type { Database, Warn } from './database.js';
import { NOW } from './session.js';

const ROWS_PER_BATCH = 1000;
const FIRST_SWEEP_MS = 1000;
/** Longer than a pool keeps an idle connection by default, so that a process with nothing else to do can exit. */
const INTERVAL_MS = 15_000;
/** How long after the last write it still sweeps. Then the database may sleep, and the next write finds what is left. */
const AWAKE_MS = 180_000;
const BATCH_TIMEOUT_MS = 5000;

/** Deletes the rows of a table whose `expires_at` has passed, while the process is writing to it and a little after. */
export class Sweeper {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private dueAt = Number.POSITIVE_INFINITY;
  private hasSwept = false;
  /** Since the last batch began. */
  private wasWoken = false;
  private wokenAt = 0;
  private isStopped = false;

  constructor(
    private readonly database: Database,
    /** Quoted. */
    private readonly table: string,
    private readonly warn: Warn,
  ) {}

  /** Call it after writing rows. */
  wake(): void {
    this.wasWoken = true;
    this.wokenAt = performance.now();
    this.sweepWithin(this.hasSwept ? INTERVAL_MS : FIRST_SWEEP_MS);
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  private sweepWithin(ms: number): void {
    const dueAt = performance.now() + ms;
    if (this.isStopped || dueAt >= this.dueAt) return;
    this.dueAt = dueAt;
    clearTimeout(this.timer);
    this.timer = inBackground(setTimeout(() => void this.sweep(), ms));
  }

  private async sweep(): Promise<void> {
    this.hasSwept = true;
    this.wasWoken = false;
    let restMs = INTERVAL_MS;
    try {
      restMs = await this.deleteBatch();
    } catch (error) {
      const message = `expired rows could not be deleted from ${this.table}: ${(error as Error).message}`;
      if (!this.isStopped) this.warn('POSTGRES_SWEEP_FAILED', message);
    }
    this.dueAt = Number.POSITIVE_INFINITY;
    if (this.wasWoken || restMs < INTERVAL_MS) this.sweepWithin(Math.min(restMs, INTERVAL_MS));
    else if (performance.now() + restMs < this.wokenAt + AWAKE_MS) this.sweepWithin(restMs);
  }

  /** Gives the time until the next batch. Rows in use are skipped, so it waits for nobody. */
  private async deleteBatch(): Promise<number> {
    const { table } = this;
    const startedAt = performance.now();
    const sql = `SET LOCAL synchronous_commit = off;
      WITH gone AS (DELETE FROM ${table} WHERE name = ANY (ARRAY(
        SELECT name FROM ${table} WHERE expires_at <= (SELECT ${NOW})
        ORDER BY expires_at LIMIT ${ROWS_PER_BATCH} FOR UPDATE SKIP LOCKED)) RETURNING 1)
      SELECT count(*)::text FROM gone;
      SELECT coalesce(min(expires_at) - ${NOW}, ${AWAKE_MS})::text FROM ${table};`;
    const rows = await this.database.use(AbortSignal.timeout(BATCH_TIMEOUT_MS), (session) => session.transact(sql));
    const [deleted, nextExpiryMs] = rows.flat().map(Number) as [number, number];
    // While there is more, it works half of the time.
    if (deleted === ROWS_PER_BATCH) return performance.now() - startedAt;
    return Math.max(nextExpiryMs, INTERVAL_MS);
  }
}
