// How the control API reaches a SQLite store's file, though neither package depends on the other.

/** A registered symbol, so that the CommonJS and ES module builds know each other's stores. */
export const SQLITE_FILE: unique symbol = Symbol.for('headgate.sqlite.file');

/** Opens the store's file for one more user. `schema` is SQL that makes its tables, if they are missing. */
export type OpenSqliteFile = (schema: string) => SqliteFile;

export interface SqliteFile {
  /** Undefined, with nothing written, if another transaction is in the way. */
  transact<Result>(locked: boolean, work: (sql: Sql) => Result): { result: Result } | undefined;
  close(): void;
}

/** Statements are prepared once, so their text must be constant. A number in a row may be a `bigint`. */
export interface Sql {
  all<Row>(text: string, ...values: (string | number)[]): Row[];
  run(text: string, ...values: (string | number)[]): void;
}
