import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { type SqliteDatabase, settingOf, withBusyTimeout } from './database.js';

export const IN_MEMORY = ':memory:';

// With NORMAL a commit survives the end of its process, and only a checkpoint waits for the disk. Each commit logs a
// whole page, so small ones are cheaper.
const SETTINGS =
  'PRAGMA busy_timeout = 0; PRAGMA page_size = 1024; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 0';
const SYNCHRONOUS_NORMAL = 1;
/** Asking costs a tenth of a request, so a database that does not sync is asked again only after this. */
const ASK_AGAIN_MS = 1000;
const SQLITES_PAGES_PER_CHECKPOINT = 1000;

/** The given databases whose own checkpoints are off, and how many stores stand in for those. */
const standIns = new WeakMap<SqliteDatabase, number>();

export interface NodeSqlite {
  DatabaseSync: new (path: string) => SqliteDatabase & { close(): void };
}

export interface Connection {
  readonly database: SqliteDatabase;
  /** Runs a step for which SQLite must not wait for a lock by itself. */
  withoutWaiting<Result>(step: () => Result): Result;
  /** Keeps commits from waiting for the disk. If they would have, it gives the function that ends this. */
  pauseSyncing(): (() => void) | undefined;
  /** Whether the file has been deleted or replaced, so that a process that starts now would count elsewhere. */
  hasMoved(): boolean;
  close(): void;
}

export interface Source {
  /** For messages. */
  readonly name: string;
  connect(): Connection;
}

export function fileSource({ DatabaseSync }: NodeSqlite, path: string): Source {
  // Only ever `stat`: closing a descriptor of the file would drop the locks that SQLite holds on it.
  const stat = () => (path === IN_MEMORY ? undefined : statSync(path, { bigint: true, throwIfNoEntry: false }));
  return {
    name: path,
    connect() {
      if (path !== IN_MEMORY && !existsSync(dirname(path))) throw new Error('its folder does not exist');
      // SQLite takes a file of one byte for an empty one, and would write over it.
      if (stat()?.size === 1n) throw new Error('file is not a database');
      const database = new DatabaseSync(path);
      try {
        database.exec(SETTINGS);
        const inode = stat()?.ino;
        return {
          database,
          withoutWaiting: (step) => step(),
          pauseSyncing: () => undefined,
          hasMoved: () => stat()?.ino !== inode,
          close: () => database.close(),
        };
      } catch (error) {
        database.close();
        throw error;
      }
    },
  };
}

export function givenSource(database: SqliteDatabase): Source {
  return {
    name: (database as { name?: string }).name || 'the given database',
    connect() {
      let askAt = 0;
      return {
        database,
        withoutWaiting: (step) => withBusyTimeout(database, 0, step),
        // For one transaction at a time, so that the app's own commits stay as durable as it has asked.
        pauseSyncing() {
          if (performance.now() < askAt) return undefined;
          const own = settingOf(database, 'synchronous');
          if (own <= SYNCHRONOUS_NORMAL) {
            askAt = performance.now() + ASK_AGAIN_MS;
            return undefined;
          }
          database.exec('PRAGMA synchronous = NORMAL');
          return () => void database.exec(`PRAGMA synchronous = ${own}`);
        },
        hasMoved: () => false,
        close: pauseCheckpoints(database),
      };
    },
  };
}

/** Turns SQLite's own checkpoints off, unless the app has set them. Gives the function that ends this. */
function pauseCheckpoints(database: SqliteDatabase): () => void {
  const others = standIns.get(database) ?? 0;
  if (others === 0 && settingOf(database, 'wal_autocheckpoint') !== SQLITES_PAGES_PER_CHECKPOINT) return () => {};
  database.exec('PRAGMA wal_autocheckpoint = 0');
  standIns.set(database, others + 1);
  return () => {
    const left = (standIns.get(database) as number) - 1;
    standIns.set(database, left);
    try {
      if (left === 0) database.exec(`PRAGMA wal_autocheckpoint = ${SQLITES_PAGES_PER_CHECKPOINT}`);
    } catch {
      // The app has closed its database first.
    }
  };
}
