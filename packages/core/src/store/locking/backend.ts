import type { Deadline, Store } from '../../contract.js';

/** What a database found, once it held every lock. */
export interface Rows {
  /** One for each name, in their order. A row past its expiry may be given or not. */
  readonly values: readonly (Uint8Array | undefined)[];
  /** The database's time in whole epoch ms, read after the last lock was granted. */
  readonly now: number;
}

export interface RowChange {
  readonly name: string;
  /** Undefined deletes the row. */
  readonly bytes: Uint8Array | undefined;
  /** When the row may be dropped, by the database's clock. */
  readonly expiresAt: number;
}

/** Exactly one of its methods is called, once. It frees the locks, even if it fails. */
export interface SyncTransaction extends Rows {
  /** Writes all the changes or none. */
  commit(changes: readonly RowChange[]): void;
  rollback(): void;
}

/** Rows as they were at one moment, read with no lock. Exactly one of its methods is called, once. */
export interface SyncSnapshot extends Rows {
  /** Writes all the changes, or none and gives false: if another has written since that moment, or is writing. */
  commit(changes: readonly RowChange[]): boolean;
  rollback(): void;
}

/** A database in this process, such as SQLite. */
export interface SyncBackend extends Pick<Store, 'open' | 'close' | 'resetRules'> {
  /**
   * Tried before `lock`, so that a refusal, which writes nothing, holds nobody up. Undefined if it would have to wait.
   */
  read?(names: readonly string[]): SyncSnapshot | undefined;
  /** Locks and reads these rows, also those that do not exist yet. It throws rather than wait past the deadline. */
  lock(names: readonly string[], deadline: Deadline): SyncTransaction;
  /** For a database with one lock for all rows: reads one more in the open transaction, which may then write it. */
  readAlso?(name: string): Uint8Array | undefined;
}
