import { Field } from '@headgate/core/internal';
import loadClient from './connection/load-client.cjs';

/** A `Redis` or `Cluster` of ioredis or iovalkey. */
export interface ValkeyClient {
  readonly status: string;
  readonly isCluster: boolean;
  duplicate(): unknown;
}

/**
 * One of `url` and `client` is required.
 *
 * @example
 * const options: ValkeyStoreOptions = { url: process.env.VALKEY_URL, prefix: 'shop' };
 */
export interface ValkeyStoreOptions {
  /** `redis://user:password@host:6379/0`, with `rediss://` for TLS, or the path of a Unix socket. */
  url?: string | undefined;
  /** For Cluster, Sentinel or further options. The store connects with a copy, and never changes or closes this one. */
  client?: ValkeyClient | undefined;
  /** The start of every key, after the client's own `keyPrefix`. `rl` by default. */
  prefix?: string | undefined;
}

export type Source = { readonly url: string } | { readonly client: ValkeyClient };

export interface Settings {
  readonly source: Source;
  readonly prefix: string;
}

const EXAMPLE_URL = `a URL such as 'redis://127.0.0.1:6379'`;

export function readSettings(options: unknown): Settings {
  const field = new Field(options);
  // A string here is likely a URL, whose password must stay out of the message.
  if (typeof options === 'string') field.report('got text, expected an object: valkeyStore({ url })');
  else if (isClient(options)) field.report('got a client, expected an object: valkeyStore({ client })');
  else field.object(['url', 'client', 'prefix']);
  field.throwIfBad();
  const prefix = field.get('prefix').given ? field.get('prefix').text(`text such as 'rl'`) : 'rl';
  const source = field.get('client').given ? readClient(field) : readUrl(field.get('url'));
  field.throwIfBad();
  return { source, prefix } as Settings;
}

function readClient(options: Field): Source | undefined {
  const field = options.get('client');
  if (options.get('url').given) return options.get('url').report('cannot stand beside `client`: remove one of them');
  if (isClient(field.value)) return { client: field.value };
  return field.report('is not a Redis or Cluster of ioredis or iovalkey. Give one of those, or `url` instead');
}

function readUrl(field: Field): Source | undefined {
  if (!field.given) return field.expected(`${EXAMPLE_URL}, or \`client\` instead`);
  const text = typeof field.value === 'string' ? field.value.trim() : '';
  const url = text.replace(/^(?:redis|valkey)(s?):/i, (_, secure: string) => `redis${secure.toLowerCase()}:`);
  const isValid =
    url.startsWith('/') || (/^rediss?:\/\//.test(url) && URL.canParse(url) && new URL(url).hostname !== '');
  if (!isValid) return field.report(`is not ${EXAMPLE_URL}, or the path of a Unix socket`);
  return loadClient() ? { url } : field.report('needs a Valkey client. Install one with: npm install ioredis');
}

function isClient(value: unknown): value is ValkeyClient {
  const { duplicate, callBuffer } = Object(value) as Record<string, unknown>;
  return typeof duplicate === 'function' && typeof callBuffer === 'function';
}
