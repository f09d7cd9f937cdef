// Version 1 of the stored format: see docs/postgres.md before changing it.
import { swapProcedure } from './counters/swap.js';
import { identifier, nameOf, quoted } from './names.js';
import { literal } from './session.js';

/** A counter that was emptied keeps its row this long, so that a write that was based on the old bytes is refused. */
export const EMPTY_ROW_MS = 30_000;

/** What the store, or the control API, keeps in a database. Each function takes the `table` option, or its name alone. */
export interface Part {
  /** The table that shows where the part is. */
  mainTable(table: string): string;
  tables(table: string): string;
  procedures(table: string): string;
  /** What `postgresSchema` needs beside `table` to describe it. */
  readonly option: string;
}

/** `CREATE SCHEMA IF NOT EXISTS` would need the right to create schemas even if this one is there. */
export const creatingSchema = (schema: string): string => `DO $$ BEGIN
  IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = ${literal(schema)}) THEN CREATE SCHEMA ${identifier(schema)}; END IF;
END $$;
`;

/** An index is always in its table's schema. */
const indexName = (table: string, suffix: string): string => quoted(nameOf(table) + suffix);

const countersTable = (table: string): string => `CREATE TABLE IF NOT EXISTS ${quoted(table)} (
  name text COLLATE "C" PRIMARY KEY,
  counter bytea NOT NULL,
  expires_at bigint NOT NULL
) WITH (fillfactor = 70);
CREATE INDEX IF NOT EXISTS ${indexName(table, '_expiry')} ON ${quoted(table)} (expires_at);
`;

const controlTables = (table: string): string => `CREATE TABLE IF NOT EXISTS ${quoted(`${table}_v1_lists`)} (
  list text COLLATE "C" PRIMARY KEY,
  last_place bigint NOT NULL,
  total bigint NOT NULL
);
CREATE TABLE IF NOT EXISTS ${quoted(`${table}_v1_entries`)} (
  list text COLLATE "C",
  id text COLLATE "C",
  place bigint NOT NULL,
  body text NOT NULL,
  PRIMARY KEY (list, id)
);
CREATE INDEX IF NOT EXISTS ${indexName(table, '_v1_order')} ON ${quoted(`${table}_v1_entries`)} (list, place);
CREATE TABLE IF NOT EXISTS ${quoted(`${table}_v1_traffic`)} (
  name text COLLATE "C" PRIMARY KEY,
  amounts text NOT NULL,
  expires_at bigint NOT NULL
);
CREATE INDEX IF NOT EXISTS ${indexName(table, '_v1_expiry')} ON ${quoted(`${table}_v1_traffic`)} (expires_at);
`;

export const COUNTERS: Part = {
  mainTable: (table) => table,
  tables: countersTable,
  procedures: swapProcedure,
  option: '',
};

export const CONTROL: Part = {
  mainTable: (table) => `${table}_v1_entries`,
  tables: controlTables,
  procedures: () => '',
  option: ', control: true',
};
