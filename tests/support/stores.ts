import { memoryStore } from '@headgate/memory';
import { valkeyStore } from '@headgate/valkey';
import { inject } from 'vitest';

export const EPOCH = Date.UTC(2026, 0, 1);

export const freshPrefix = () => `test-${crypto.randomUUID()}`;

/** Each call gives an empty store. */
export const STORES = {
  memory: () => memoryStore(),
  valkey: () => valkeyStore({ url: inject('valkeyUrl'), prefix: freshPrefix() }),
};
