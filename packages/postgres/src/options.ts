import { Field, IS_WORKERD } from '@headgate/core/internal';
import loadPool from './load-pool.cjs';
import { DEFAULT_TABLE } from './names.js';

/** A `Pool` of pg. */
export interface PostgresPool {
  readonly totalCount: number;
  connect(): Promise<unknown>;
}

/**
 * One of `url` and `pool` is required.
 *
 * @example
 * const options: PostgresStoreOptions = { url: process.env.DATABASE_URL, table: 'limits.shop' };
 */
export interface PostgresStoreOptions {
  /** `postgres://user:password@host:5432/database`. The store then has connections of its own. */
  url?: string | undefined;
  /** The store borrows a connection for each transaction, and never ends the pool. */
  pool?: PostgresPool | undefined;
  /** The table of counters, as `name` or `schema.name`. By default `headgate`, in a schema of that name. */
  table?: string | undefined;
}

/** What `postgresSchema` describes. */
export interface PostgresSchemaOptions {
  /** As given to `postgresStore`. */
  table?: string | undefined;
  /** Adds the tables of `createControl`. */
  control?: boolean | undefined;
}

export type Source = { readonly url: string } | { readonly pool: PostgresPool };

export interface Settings {
  readonly source: Source;
  readonly table: string;
}

const EXAMPLE_URL = `a URL such as 'postgres://app@127.0.0.1:5432/shop'`;
const NOT_ON_WORKERS =
  'postgresStore cannot work on Cloudflare Workers, where a connection belongs to the request that opened it. ' +
  'Use valkeyStore({ send }) with a client that speaks HTTP';
/** Postgres cuts a name at 63 bytes, and the other tables and indexes add up to 15 to this one's. */
const TABLE = /^(?:[\w-]{1,63}\.)?[\w-]{1,48}$/;

export function readSettings(options: unknown): Settings {
  const field = new Field(options);
  if (IS_WORKERD) field.report(NOT_ON_WORKERS);
  // A string here is likely a URL, whose password must stay out of the message.
  else if (typeof options === 'string') field.report('got text, expected an object: postgresStore({ url })');
  else if (isPool(options)) field.report('got a pool, expected an object: postgresStore({ pool })');
  else field.object(['url', 'pool', 'table']);
  field.throwIfBad();
  const table = readTable(field.get('table'));
  const source = field.get('pool').given ? readPool(field) : readUrl(field.get('url'));
  field.throwIfBad();
  return { source, table } as Settings;
}

export function readSchemaOptions(options: unknown): { table: string; control: boolean } {
  const field = new Field(options);
  field.object(['table', 'control']);
  const table = readTable(field.get('table'));
  const control = field.get('control').boolean() ?? false;
  field.throwIfBad();
  return { table: table as string, control };
}

function readTable(field: Field): string | undefined {
  const { value = DEFAULT_TABLE } = field;
  if (typeof value === 'string' && TABLE.test(value)) return value;
  return field.expected(`a name of up to 48 letters, digits, '_' and '-', such as 'headgate' or 'limits.shop'`);
}

function readPool(options: Field): Source | undefined {
  const field = options.get('pool');
  if (options.get('url').given) return options.get('url').report('cannot stand beside `pool`: remove one of them');
  if (isPool(field.value)) return { pool: field.value };
  return field.report('is not a Pool of pg. Give one, or `url` instead');
}

function readUrl(field: Field): Source | undefined {
  if (!field.given) return field.expected(`${EXAMPLE_URL}, or \`pool\` instead`);
  const url = typeof field.value === 'string' ? field.value.trim() : '';
  // A URL for a Unix socket may have a user and no host, which pg allows.
  const isValid = /^postgres(?:ql)?:\/\//i.test(url) && URL.canParse(url.replace('@/', '@socket/'));
  if (!isValid) return field.report(`is not ${EXAMPLE_URL}`);
  return loadPool() ? { url } : field.report('needs a Postgres client. Install it with: npm install pg');
}

/** A lone `Client` can connect too, but counts no connections. */
function isPool(value: unknown): value is PostgresPool {
  const { connect, totalCount } = Object(value) as Record<string, unknown>;
  return typeof connect === 'function' && typeof totalCount === 'number';
}
