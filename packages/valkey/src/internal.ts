// For Headgate's own packages, which are released together. Nothing here is public, and any of it may change.

import { Connection } from './connection/connection.js';
import type { Settings, Source } from './options.js';
import { SETTINGS } from './store.js';

export { readSettings, type Settings, type Source, type ValkeyClient } from './options.js';
export type { Connection };

export function connect(source: Source): Connection {
  return new Connection(source);
}

/** Undefined if the store is no `valkeyStore`. */
export function settingsOf(store: unknown): Settings | undefined {
  return (store as { [SETTINGS]?: Settings } | undefined)?.[SETTINGS];
}
