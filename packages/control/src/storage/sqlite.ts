import { setTimeout as sleep } from 'node:timers/promises';
import type { OpenSqliteFile, Sql, SqliteFile } from '@headgate/core/internal';
import { toError } from '@headgate/core/internal';
import { bucketOf, type ListCommit, prefixOf, storageInLists, sumOf } from './sql-format.js';
import { SqliteList, type Transact } from './sqlite-list.js';
import { type Storage, StorageError, type Table, type TrafficStorage } from './storage.js';

// The tables are the stored format: see docs/sqlite.md before changing them.
const SCHEMA = `
CREATE TABLE IF NOT EXISTS headgate_entries_v1 (
  list TEXT NOT NULL, id TEXT NOT NULL, place INTEGER NOT NULL, body TEXT NOT NULL, PRIMARY KEY (list, id)
);
CREATE INDEX IF NOT EXISTS headgate_entries_v1_place ON headgate_entries_v1 (list, place);
CREATE TABLE IF NOT EXISTS headgate_lists_v1 (list TEXT PRIMARY KEY, last_place INTEGER NOT NULL, total INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS headgate_traffic_v1 (name TEXT PRIMARY KEY, expires_at INTEGER NOT NULL, amounts TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS headgate_traffic_v1_expiry ON headgate_traffic_v1 (expires_at);`;

const TIMEOUT_MS = 4000;
/** After this much work in one go, requests get the event loop, and other processes the lock. */
const SLICE_MS = 5;

export function sqliteStorage(open: OpenSqliteFile): Storage {
  const file = open(SCHEMA);
  const transact = inTurnsOn(file);
  return {
    kind: 'sqlite',
    ...storageInLists(
      (name) => new SqliteList(transact, name),
      (list) => sqliteTable(transact, list),
      (commit) => transact('write', (sql) => commitIn(sql, commit)),
    ),
    traffic: sqliteTraffic(transact),
    close: async () => file.close(),
  };
}

/** Waits for the lock without blocking the event loop. Writes keep their order, and reads do not wait for them. */
function inTurnsOn(file: SqliteFile): Transact {
  let lastWrite: Promise<unknown> = Promise.resolve();
  let workedMs = 0;
  const keepTrying = async <Result>(locked: boolean, work: (sql: Sql) => Result, until: number): Promise<Result> => {
    for (;;) {
      if (workedMs >= SLICE_MS) {
        await sleep(1);
        workedMs = 0;
      }
      const startedAt = performance.now();
      const done = file.transact(locked, work);
      workedMs += performance.now() - startedAt;
      if (done) return done.result;
      if (startedAt >= until) throw new Error(`the SQLite file is locked, and was not free within ${TIMEOUT_MS} ms`);
      await sleep(1);
    }
  };
  return (mode, work) => {
    const until = performance.now() + TIMEOUT_MS;
    const turn = mode === 'read' ? keepTrying(false, work, until) : lastWrite.then(() => keepTrying(true, work, until));
    if (mode === 'write') lastWrite = turn.catch(() => {});
    return turn.catch((thrown) => Promise.reject(new StorageError(toError(thrown).message)));
  };
}

function commitIn(sql: Sql, commit: ListCommit<SqliteList>): boolean {
  const { documents, proposals, history, swap, entries, keepRevisions, proposal } = commit;
  if (documents.textOf(sql, swap.id) !== swap.expected) return false;
  if (proposal !== undefined && !proposals.remove(sql, proposal)) return false;
  documents.replace(sql, [swap]);
  for (const entry of entries) history.put(sql, entry);
  history.keepNewest(sql, keepRevisions);
  return true;
}

function sqliteTable(transact: Transact, list: SqliteList): Table {
  return {
    get: (id) => list.get(id),
    all: async () => (await list.before(Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)).map(({ text }) => text),
    set: (id, text) => transact('write', (sql) => list.put(sql, { id, text, place: 0 })),
    delete: (id) => transact('write', (sql) => list.remove(sql, id)),
  };
}

function sqliteTraffic(transact: Transact): TrafficStorage {
  const textOf = (sql: Sql, name: string): string | undefined =>
    sql.all<{ text: string }>(
      'SELECT amounts AS text FROM headgate_traffic_v1 WHERE name = ? AND expires_at > ?',
      name,
      Date.now(),
    )[0]?.text;
  return {
    add: (document, buckets, amounts) =>
      transact('write', (sql) => {
        const prefix = prefixOf(document);
        for (const { name, lifeMs } of buckets) {
          const row = prefix + name;
          const sum = sumOf(bucketOf(textOf(sql, row)), [amounts]);
          sql.run('REPLACE INTO headgate_traffic_v1 VALUES (?, ?, ?)', row, Date.now() + lifeMs, sum);
        }
        // More rows go than come, so no timer is needed.
        sql.run(
          'DELETE FROM headgate_traffic_v1 WHERE rowid IN (SELECT rowid FROM headgate_traffic_v1 WHERE expires_at <= ? LIMIT ?)',
          Date.now(),
          8 * buckets.length,
        );
      }),
    read(document, names) {
      const prefix = prefixOf(document);
      return transact('read', (sql) => names.map((name) => bucketOf(textOf(sql, prefix + name))));
    },
  };
}
