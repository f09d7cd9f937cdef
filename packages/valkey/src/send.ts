// The entry for runtimes without Node's modules. Nothing that it imports may import one, or a client library.

import type { Store } from '@headgate/core';
import { Field } from '@headgate/core/internal';
import type { ValkeyStoreOptions } from './options.js';
import { readPrefix, readSend, whyOnlySend } from './send/options.js';
import { type Settings, ValkeyStore } from './store.js';

export type { ValkeyStoreOptions } from './options.js';

/**
 * Keeps counters in Valkey or Redis, through any client that can run a command. It shares them with the stores of
 * `@headgate/valkey`. It takes only `send` and `prefix`.
 *
 * @example
 * const store = valkeyStore({ send: ([command, ...args]) => Bun.redis.send(command, args) });
 */
export function valkeyStore(options: ValkeyStoreOptions): Store {
  const field = new Field(options);
  const other = [field.get('url'), field.get('client')].find(({ given }) => given);
  if (other)
    other.report(whyOnlySend(other.value) ?? "needs Node's modules: import '@headgate/valkey', or give `send`");
  else if (field.isObject) field.object(['send', 'prefix', 'url', 'client']);
  else field.report('is not an object: valkeyStore({ send })');
  field.throwIfBad();
  const settings = { connect: readSend(field.get('send')), prefix: readPrefix(field.get('prefix')) };
  field.throwIfBad();
  return new ValkeyStore(settings as Settings);
}
