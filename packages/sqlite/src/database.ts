/** What better-sqlite3 and `node:sqlite` have in common. */
export interface SqliteDatabase {
  exec(sql: string): unknown;
  prepare(sql: string): unknown;
}

type Value = string | number | Uint8Array;

export interface Statement<Row = never> {
  run(...values: Value[]): unknown;
  get(...values: Value[]): Row | undefined;
  all(...values: Value[]): Row[];
}

export function prepare<Row = never>(database: SqliteDatabase, sql: string): Statement<Row> {
  const statement = database.prepare(sql) as Statement<Row> & { setReturnArrays?(enabled: boolean): void };
  // A given database of `node:sqlite` may have been opened with `returnArrays`.
  statement.setReturnArrays?.(false);
  return statement;
}

/** The present value of a setting that is a number. */
export function settingOf(database: SqliteDatabase, pragma: string): number {
  return Number(Object.values(prepare<object>(database, `PRAGMA ${pragma}`).get() ?? {})[0]);
}

/** Runs a step in which SQLite waits this long for a lock by itself. */
export function withBusyTimeout<Result>(database: SqliteDatabase, ms: number, step: () => Result): Result {
  const ownMs = settingOf(database, 'busy_timeout');
  database.exec(`PRAGMA busy_timeout = ${ms}`);
  try {
    return step();
  } finally {
    database.exec(`PRAGMA busy_timeout = ${ownMs}`);
  }
}

const SQLITE_BUSY = 5;

/**
 * Whether another connection is in the way. `node:sqlite` numbers SQLite's result codes, and better-sqlite3 names them.
 */
function isBusy(error: unknown): boolean {
  const { errcode, code, message } = error as { errcode?: number; code?: string; message?: string };
  if (errcode !== undefined) return (errcode & 0xff) === SQLITE_BUSY;
  return code?.startsWith('SQLITE_BUSY') || message === 'database is locked';
}

/** Whether the app has a transaction open on this connection. SQLite has no code for that. */
export const isNested = (error: unknown): boolean => /(within|inside) a transaction/.test((error as Error).message);

/** Undefined if another connection is in the way. */
export function unlessBusy<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch (error) {
    if (isBusy(error)) return undefined;
    throw error;
  }
}
