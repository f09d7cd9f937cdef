import { ConfigError, type Store } from '@headgate/core';
import { type Field, IS_MEMORY, type OpenSqliteFile, SQLITE_FILE } from '@headgate/core/internal';
import * as postgres from '@headgate/postgres/internal';
import * as valkey from '@headgate/valkey/internal';
import { memoryStorage } from './memory.js';
import { postgresStorage } from './postgres.js';
import { sqliteStorage } from './sqlite.js';
import type { Storage } from './storage.js';
import { valkeyStorage } from './valkey.js';

/** Where the storage is to be. */
export type Place =
  | { readonly kind: 'memory' }
  | { readonly kind: 'sqlite'; readonly open: OpenSqliteFile }
  | { readonly kind: 'valkey'; readonly settings: valkey.Settings }
  | { readonly kind: 'postgres'; readonly settings: postgres.Settings };

/** The store's own server or file, if the storage can be there. */
function placeBeside(store: Store): Place | undefined {
  const [inValkey, inPostgres] = [valkey.settingsOf(store), postgres.settingsOf(store)];
  if (inValkey) return { kind: 'valkey', settings: inValkey };
  if (inPostgres) return { kind: 'postgres', settings: inPostgres };
  if (SQLITE_FILE in store) return { kind: 'sqlite', open: store[SQLITE_FILE] as OpenSqliteFile };
  return IS_MEMORY in store ? { kind: 'memory' } : undefined;
}

export function kindOfStore(store: Store): Storage['kind'] | 'custom' {
  return placeBeside(store)?.kind ?? 'custom';
}

/** Reads the option `storage`. A server that it names gets the store's `prefix` or `table`, unless it has its own. */
export function readPlace(field: Field, store: Store | undefined): Place | undefined {
  const beside = store && placeBeside(store);
  if (!field.given && store && !beside) {
    return field.report(
      "is required, since this limiter's store cannot hold the control API's data. Give { url } of a Valkey or " +
        "Postgres that all processes share, or 'memory' if there is one process and changes may be lost at a restart",
    );
  }
  if (!field.given) return beside;
  if (field.value === 'memory') return { kind: 'memory' };
  // The value is not shown, since a URL may hold a password.
  if (!field.isObject) return field.report(`expected 'memory', { url } or { client }`);
  try {
    if (namesPostgres(field)) {
      const settings = postgres.readSettings(field.value);
      const { table } = beside?.kind === 'postgres' && !field.get('table').given ? beside.settings : settings;
      return { kind: 'postgres', settings: { ...settings, table } };
    }
    const settings = valkey.readSettings(field.value);
    const { prefix } = beside?.kind === 'valkey' && !field.get('prefix').given ? beside.settings : settings;
    return { kind: 'valkey', settings: { ...settings, prefix } };
  } catch (thrown) {
    if (!(thrown instanceof ConfigError)) throw thrown;
    for (const { path, message } of thrown.problems) (path ? field.get(path) : field).report(message);
    return undefined;
  }
}

function namesPostgres(field: Field): boolean {
  const url = field.get('url').value;
  return field.get('pool').given || field.get('table').given || (typeof url === 'string' && /^\s*postgres/i.test(url));
}

export function openStorage(place: Place, warn: (code: string, message: string) => void): Storage {
  if (place.kind === 'valkey') return valkeyStorage(place.settings);
  if (place.kind === 'postgres') return postgresStorage(place.settings, warn);
  if (place.kind === 'sqlite') return sqliteStorage(place.open);
  return memoryStorage();
}
