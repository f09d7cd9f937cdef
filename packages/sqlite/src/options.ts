import { resolve } from 'node:path';
import { Field, IS_WORKERD } from '@headgate/core/internal';
import type { SqliteDatabase } from './database.js';
import { fileSource, givenSource, IN_MEMORY, type NodeSqlite, type Source } from './source.js';

/** One of `path` and `database` is required. */
export interface SqliteStoreOptions {
  /** A file on a local disk, made if it is missing. It needs `node:sqlite`: Node 22.13 or later, Bun or Deno. */
  path?: string | undefined;
  /** An open database of better-sqlite3 or `node:sqlite`. The store puts it in WAL mode, and never closes it. */
  database?: SqliteDatabase | undefined;
}

const EXAMPLE_PATH = `the path of a file, such as 'limits.db'`;
const NOT_ON_WORKERS =
  'sqliteStore cannot work on Cloudflare Workers, which have no shared disk. ' +
  'Use valkeyStore({ send }) with a client that speaks HTTP';

export function readSource(options: unknown): Source {
  const field = new Field(options);
  if (IS_WORKERD) field.report(NOT_ON_WORKERS);
  else if (isDatabase(options)) field.report('got a database, expected an object: sqliteStore({ database })');
  else field.object(['path', 'database'], 'an object: sqliteStore({ path }) or sqliteStore({ database })');
  field.throwIfBad();
  const source = field.get('database').given ? readDatabase(field) : readPath(field.get('path'));
  field.throwIfBad();
  return source as Source;
}

function readDatabase(options: Field): Source | undefined {
  const field = options.get('database');
  if (options.get('path').given)
    return options.get('path').report('cannot stand beside `database`: remove one of them');
  if (isDatabase(field.value)) return givenSource(field.value);
  return field.expected('an open database of better-sqlite3 or node:sqlite, or `path` instead');
}

function readPath(field: Field): Source | undefined {
  const path = field.text(`${EXAMPLE_PATH}, or \`database\` instead`);
  if (path === undefined) return undefined;
  if (/^(file|sqlite):|\0/i.test(path) || path.trim() === '') return field.expected(EXAMPLE_PATH);
  const sqlite = process.getBuiltinModule?.('node:sqlite') as NodeSqlite | undefined;
  // Resolved now, so that a later change of directory does not lead to another file.
  if (sqlite) return fileSource(sqlite, path === IN_MEMORY ? path : resolve(path));
  return field.report(
    `needs node:sqlite, which this runtime (Node ${process.versions.node}) lacks. Use Node 22.13 or later, or install ` +
      'better-sqlite3 (version 12 on Node 20) and write sqliteStore({ database: new Database(path) })',
  );
}

/** The package `sqlite3` has both methods too, but answers later. Only it has `each`. */
function isDatabase(value: unknown): value is SqliteDatabase {
  const { exec, prepare, each } = Object(value) as Record<string, unknown>;
  return typeof exec === 'function' && typeof prepare === 'function' && each === undefined;
}
