import type { Store } from '@headgate/core';
import { readSettings, type ValkeyStoreOptions } from './options.js';
import { ValkeyStore } from './store.js';

export type { ValkeyStoreOptions } from './options.js';

/**
 * Keeps counters in Valkey or Redis, where all of an app's processes share them. It connects when a limiter first
 * uses it, and disconnects when the last one closes.
 *
 * @example
 * app.use(rateLimit({ id: 'api', limit: 100, window: '1m', store: valkeyStore({ url: process.env.VALKEY_URL }) }));
 */
export function valkeyStore(options: ValkeyStoreOptions): Store {
  return new ValkeyStore(readSettings(options));
}
