import type { Store } from '@headgate/core';
import { Field, MemoryStore } from '@headgate/core/internal';

/** A row's number must fit in an index slot. */
const MOST_MAX_KEYS = 1_000_000_000;

interface MemoryStoreOptions {
  /** The most counters to hold. 1,000,000 by default. Memory is allocated as it is needed. */
  maxKeys?: number | string | undefined;
}

/**
 * Keeps counters in this process.
 *
 * @example
 * const limiter = createLimiter({ store: memoryStore({ maxKeys: 100_000 }), id: 'api', limit: 100, window: '1m' });
 */
export function memoryStore(options: MemoryStoreOptions = {}): Store {
  const field = new Field(options);
  const maxKeys = field.object(['maxKeys']) ? field.get('maxKeys').whole(1, MOST_MAX_KEYS) : undefined;
  field.throwIfBad();
  return new MemoryStore(maxKeys);
}
