// For Headgate's own packages, which are released together. Nothing here is public, and any of it may change.
import type { Settings } from './options.js';
import { SETTINGS } from './store.js';

export { Database } from './database.js';
export { nameOf, quoted } from './names.js';
export { readSettings, type Settings } from './options.js';
export { CONTROL } from './schema.js';
export { literal, NOW, type Row, type Session, textArray } from './session.js';
export { Sweeper } from './sweeper.js';

/** Undefined if the store is no `postgresStore`. */
export function settingsOf(store: unknown): Settings | undefined {
  return (store as { [SETTINGS]?: Settings } | undefined)?.[SETTINGS];
}
