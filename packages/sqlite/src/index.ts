import type { Store } from '@headgate/core';
import { type OpenSqliteFile, SQLITE_FILE } from '@headgate/core/internal';
import { SqliteBackend } from './backend.js';
import { readSource, type SqliteStoreOptions } from './options.js';
import { syncLockingStore } from './sync-store.js';

/**
 * Keeps counters in a SQLite file, where the processes of one machine share them and a restart finds them again. It is
 * synchronous, so `checkSync` works. It opens the file when a limiter first uses it, and closes it with the last one.
 *
 * @example
 * app.use(rateLimit({ id: 'api', limit: 100, window: '1m', store: sqliteStore({ path: 'limits.db' }) }));
 */
export function sqliteStore(options: SqliteStoreOptions): Store {
  const backend = new SqliteBackend(readSource(options));
  const share: OpenSqliteFile = (schema) => backend.share(schema);
  return Object.assign(syncLockingStore(backend), { [SQLITE_FILE]: share });
}
