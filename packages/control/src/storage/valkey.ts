import { createHash } from 'node:crypto';
import { toError } from '@headgate/core/internal';
import { type Channel, deadlineIn, Misdirected, type Settings } from '@headgate/valkey/internal';
import { withDeadline } from '../timing.js';
import { LUA } from './lua.generated.js';
import {
  type Amounts,
  type Bucket,
  DOCUMENTS_PER_PAGE,
  type DocumentStorage,
  KEYS_PER_BUCKET,
  type Storage,
  StorageError,
  type Table,
  type TrafficStorage,
} from './storage.js';
import { type Run, withIndex } from './valkey-index.js';
import { valkeyLedger } from './valkey-ledger.js';

// The names of the keys are part of the stored format: see docs/valkey-layout.md before changing them.

const TIMEOUT_MS = 2000;

// Every decision waits while a script runs, so none does more than this, however much is stored.
const BYTES_PER_CALL = 512 * 1024;
const AMOUNTS_PER_CALL = 1500;
/** Of documents or proposals. A scan cannot stop at a number of bytes, and each may be large. */
const TEXTS_PER_SCAN = 20;

export function valkeyStorage({ connect, prefix }: Settings): Storage {
  const root = `${prefix}:control:v1`;
  const connection = connect(`${root}:`);
  const run = runnerOn(connection);
  // One hash tag, so that a commit is one step on Cluster too.
  const policy = `${root}:{policy}`;
  return {
    kind: 'valkey',
    documents: valkeyDocuments(run, policy),
    traffic: valkeyTraffic(run, root),
    processes: valkeyTable(run, `${root}:processes`),
    proposals: valkeyTable(run, `${policy}:proposals`),
    ledger: (name) => valkeyLedger(run, `${root}:{${name}}`),
    close: async () => connection.close(),
  };
}

function runnerOn(connection: Channel): Run {
  const late = (): Error => new Error(`Valkey did not answer within ${TIMEOUT_MS} ms`);
  return async <Reply>(...[source, keys, args]: Parameters<Run>) => {
    const attempt = async (): Promise<unknown> => {
      await connection.whenReady(TIMEOUT_MS);
      const reply = connection.evaluate({ source, keys, args: args.map(String) }, deadlineIn(TIMEOUT_MS));
      return withDeadline(TIMEOUT_MS, reply, late);
    };
    try {
      return (await attempt().catch((error) =>
        error instanceof Misdirected ? attempt() : Promise.reject(error),
      )) as Reply;
    } catch (thrown) {
      throw new StorageError(toError(thrown).message);
    }
  };
}

function valkeyDocuments(run: Run, policy: string): DocumentStorage {
  const documents = `${policy}:documents`;
  const runIndexed = withIndex(run, documents, `${policy}:order`, TEXTS_PER_SCAN);
  const historyOf = (document: string): string => `${policy}:history:${document}`;
  return {
    async changesSince(since) {
      const args = [since, DOCUMENTS_PER_PAGE, BYTES_PER_CALL];
      const [total, cursor, hasMore, ...rest] = await runIndexed<string[]>(LUA.changes, [], args);
      return { texts: pairs(rest), cursor: Number(cursor), hasMore: Number(hasMore) === 1, total: Number(total) };
    },
    read: valkeyTable(run, documents).get,
    async commit({ document, expected = '', revisions, keepRevisions, proposal = '' }) {
      const keys = [historyOf(document), `${policy}:proposals`];
      const args = [document, expected, proposal, keepRevisions, ...revisions];
      return Number(await runIndexed(LUA.commit, keys, args)) === 1;
    },
    async history(document, newest, count) {
      const texts: string[] = [];
      for (let from = String(newest); from !== '' && texts.length < count; ) {
        const args = [from, Math.min(count - texts.length, DOCUMENTS_PER_PAGE), BYTES_PER_CALL];
        const [next = '', ...page] = await run<string[]>(LUA.history, [historyOf(document)], args);
        texts.push(...page);
        from = next;
      }
      return texts;
    },
  };
}

function valkeyTraffic(run: Run, root: string): TrafficStorage {
  const keysOf = (document: string, names: readonly string[]): string[] => {
    // A digest, since a document's name may hold braces.
    const tag = createHash('sha256').update(document).digest('hex').slice(0, 32);
    return names.flatMap((name) => [`${root}:traffic:{${tag}}:${name}`, `${root}:refused:{${tag}}:${name}`]);
  };
  const fill = (amounts: Amounts, flat: string[]): void => {
    for (const [name, text] of pairs(flat)) amounts.set(name, Number(text));
  };
  return {
    async add(document, buckets, { counts, refusals }) {
      const keys = keysOf(
        document,
        buckets.map(({ name }) => name),
      );
      const lives = buckets.map(({ lifeMs }) => lifeMs);
      const left = [...counts];
      const addSome = (...others: [string, number][]): Promise<void> => {
        const some = left.splice(0, AMOUNTS_PER_CALL / buckets.length);
        return run(LUA.addTraffic, keys, [KEYS_PER_BUCKET, some.length, ...lives, ...[...some, ...others].flat()]);
      };
      await addSome(...refusals);
      try {
        while (left.length > 0) await addSome();
      } catch (cause) {
        // Not in the server's words, since a write that it refused is sent again.
        throw new StorageError('only a part of the figures was written', { cause });
      }
    },
    async read(document, names) {
      const buckets = names.map((): Bucket => ({ counts: new Map(), refusals: new Map() }));
      for (let first = 0, cursor = '0'; first < names.length; ) {
        const keys = keysOf(document, names.slice(first));
        const [next, ...lists] = await run<[string, ...string[][]]>(LUA.readTraffic, keys, [cursor, AMOUNTS_PER_CALL]);
        for (const [counts, refusals] of pairs(lists)) {
          const bucket = buckets[first++] as Bucket;
          fill(bucket.counts, counts);
          fill(bucket.refusals, refusals);
        }
        cursor = next;
        if (cursor !== '0') first--;
      }
      return buckets;
    },
  };
}

function valkeyTable(run: Run, key: string): Table {
  return {
    get: async (id) => (await run<string | null>(LUA.command, [key], ['HGET', id])) ?? undefined,
    async all() {
      // A scan may give a field twice.
      const texts = new Map<string, string>();
      let cursor = '0';
      do {
        const [next, found] = await run<[string, string[]]>(LUA.tablePage, [key], [cursor, TEXTS_PER_SCAN]);
        for (const [id, text] of pairs(found)) texts.set(id, text);
        cursor = next;
      } while (cursor !== '0');
      return [...texts.values()];
    },
    set: (id, text) => run(LUA.command, [key], ['HSET', id, text]),
    delete: async (id) => Number(await run(LUA.command, [key], ['HDEL', id])) === 1,
  };
}

function pairs<T>(flat: readonly T[]): [T, T][] {
  return Array.from({ length: flat.length / 2 }, (_, index) => [flat[2 * index] as T, flat[2 * index + 1] as T]);
}
