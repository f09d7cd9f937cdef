import type { Store } from '@headgate/core';
import { schemaOf } from './names.js';
import { type PostgresSchemaOptions, type PostgresStoreOptions, readSchemaOptions, readSettings } from './options.js';
import { CONTROL, COUNTERS, creatingSchema } from './schema.js';
import { storeOn } from './store.js';

export type { PostgresStoreOptions } from './options.js';

/**
 * Keeps counters in a Postgres table, where all of an app's processes share them. It creates the table if it is
 * missing.
 *
 * @example
 * app.use(rateLimit({ id: 'api', limit: 100, window: '1m', store: postgresStore({ url: process.env.DATABASE_URL }) }));
 */
export function postgresStore(options: PostgresStoreOptions): Store {
  return storeOn(readSettings(options));
}

/**
 * The SQL that creates the store's table and procedure, for teams that run migrations. Running it twice does no harm.
 *
 * @example
 * await pool.query(postgresSchema({ table: 'limits.shop', control: true }));
 */
export function postgresSchema(options: PostgresSchemaOptions = {}): string {
  const { table, control } = readSchemaOptions(options);
  const schema = schemaOf(table);
  const parts = control ? [COUNTERS, CONTROL] : [COUNTERS];
  const tables = parts.map((part) => part.tables(table)).join('');
  return (schema ? creatingSchema(schema) : '') + tables + COUNTERS.procedures(table);
}
