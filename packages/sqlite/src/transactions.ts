import { prepare, type Statement } from './database.js';
import type { Connection } from './source.js';

/** Begins and ends the transactions of one connection. A step that throws has ended its transaction. */
export class Transactions {
  private readonly statements: Record<'begin' | 'beginLocked' | 'commit' | 'rollback', Statement>;
  private resumeSyncing: (() => void) | undefined;

  constructor(private readonly connection: Connection) {
    const { database } = connection;
    this.statements = {
      begin: prepare(database, 'BEGIN'),
      beginLocked: prepare(database, 'BEGIN IMMEDIATE'),
      commit: prepare(database, 'COMMIT'),
      rollback: prepare(database, 'ROLLBACK'),
    };
  }

  /** Without the lock, a write fails as busy if another connection has got in between. */
  begin<Result>(locked: boolean, firstStep: () => Result): Result {
    const resumeSyncing = this.connection.pauseSyncing();
    try {
      this.statements[locked ? 'beginLocked' : 'begin'].run();
    } catch (error) {
      resumeSyncing?.();
      throw error;
    }
    this.resumeSyncing = resumeSyncing;
    return this.orRollBack(firstStep);
  }

  commit(lastStep?: () => void): void {
    this.orRollBack(() => {
      lastStep?.();
      this.statements.commit.run();
    });
    this.resumeSyncing?.();
  }

  rollback(): void {
    try {
      this.statements.rollback.run();
    } finally {
      this.resumeSyncing?.();
    }
  }

  /** A whole transaction. It fails as busy rather than wait for the lock. */
  run<Result>(locked: boolean, work: () => Result): Result {
    return this.connection.withoutWaiting(() => {
      const result = this.begin(locked, work);
      this.commit();
      return result;
    });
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
