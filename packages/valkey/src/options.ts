import { Field } from '@headgate/core/internal';
import { Connection } from './connection/connection.js';
import type { Driver } from './driver.js';
import * as ioredis from './ioredis/driver.js';
import * as nodeRedis from './node-redis/driver.js';
import type { Send } from './send/channel.js';
import { readPrefix, readSend, whyOnlySend } from './send/options.js';
import type { Settings } from './store.js';

/** A `Redis` or `Cluster` of ioredis or iovalkey. */
export interface ValkeyClient {
  readonly status: string;
  readonly isCluster: boolean;
  duplicate(): unknown;
}

/** A client, a cluster or a sentinel of node-redis. */
export interface NodeRedisClient {
  readonly isOpen: boolean;
  duplicate(): unknown;
}

/**
 * One of `url`, `client` and `send` is required.
 *
 * @example
 * const options: ValkeyStoreOptions = { url: process.env.VALKEY_URL, prefix: 'shop' };
 */
export interface ValkeyStoreOptions {
  /** `redis://user:password@host:6379/0`, with `rediss://` for TLS, or the path of a Unix socket. */
  url?: string | undefined;
  /** For Cluster, Sentinel or further options. The store connects with a copy, and never changes or closes this one. */
  client?: ValkeyClient | NodeRedisClient | undefined;
  /** For any other client. It runs one command, once, resolves to the reply, and rejects with the server's error. */
  send?: Send | undefined;
  /** The start of every key, after the client's own `keyPrefix`. `rl` by default. */
  prefix?: string | undefined;
}

const EXAMPLE_URL = `a URL such as 'redis://127.0.0.1:6379'`;

export function readSettings(options: unknown): Settings {
  const field = new Field(options);
  // A string here is likely a URL, whose password must stay out of the message.
  if (typeof options === 'string') field.report('got text, expected an object: valkeyStore({ url })');
  else if (driverForClient(options)) field.report('got a client, expected an object: valkeyStore({ client })');
  else field.object(['url', 'client', 'send', 'prefix']);
  field.throwIfBad();
  const settings = { prefix: readPrefix(field.get('prefix')), connect: readSource(field) };
  field.throwIfBad();
  return settings as Settings;
}

function readSource(options: Field): Settings['connect'] | undefined {
  const [source, other] = ['client', 'send', 'url'].filter((name) => options.get(name).given);
  if (other) return options.get(other).report(`cannot stand beside \`${source}\`: remove one of them`);
  if (source === 'send') return readSend(options.get('send'));
  const field = options.get(source ?? 'url');
  const reason = whyOnlySend(field.value);
  if (reason) return field.report(reason);
  const driver = source === 'client' ? readClient(field) : readUrl(field);
  return driver && ((keyStart) => new Connection(driver, keyStart));
}

function driverForClient(client: unknown): Driver | undefined {
  return ioredis.driverForClient(client) ?? nodeRedis.driverForClient(client);
}

function readClient(field: Field): Driver | undefined {
  if (nodeRedis.isOldSentinel(field.value)) {
    return field.report('is a sentinel of node-redis 5, which cannot be copied. Use node-redis 6, or `send`');
  }
  const kinds = 'a Redis or Cluster of ioredis or iovalkey, nor a client, cluster or sentinel of node-redis 5 or later';
  return driverForClient(field.value) ?? field.report(`is not ${kinds}. Give one of those, or \`url\` or \`send\``);
}

function readUrl(field: Field): Driver | undefined {
  if (!field.given) return field.expected(`${EXAMPLE_URL}, or \`client\` instead`);
  const text = typeof field.value === 'string' ? field.value.trim() : '';
  const url = text.replace(/^(?:redis|valkey)(s?):/i, (_, secure: string) => `redis${secure.toLowerCase()}:`);
  const isValid =
    url.startsWith('/') || (/^rediss?:\/\//.test(url) && URL.canParse(url) && new URL(url).hostname !== '');
  if (!isValid) return field.report(`is not ${EXAMPLE_URL}, or the path of a Unix socket`);
  let driver: Driver | undefined;
  try {
    driver = ioredis.driverForUrl(url) ?? nodeRedis.driverForUrl(url);
  } catch (error) {
    return field.report(`is refused by the Valkey client: ${(error as Error).message}`);
  }
  return driver ?? field.report('needs a Valkey client. Install one with: npm install ioredis (or iovalkey, or redis)');
}
