import { setImmediate as nextTurn } from 'node:timers/promises';
import { NOW, quoted, textArray } from '@headgate/postgres/internal';
import type { Access } from './postgres-list.js';
import { bucketOf, prefixOf, sumOf } from './sql-format.js';
import type { Bucket, TrafficStorage } from './storage.js';

/** By row name. */
type Additions = Map<string, { readonly lifeMs: number; readonly amounts: Bucket[] }>;

/** `onWrite` is called when there are new rows to expire. */
export function postgresTraffic(access: Access, onWrite: () => void): TrafficStorage {
  const table = quoted(`${access.table}_v1_traffic`);
  const selecting = (rows: readonly string[]): string => `SELECT CASE WHEN expires_at > ${NOW} THEN amounts END
    FROM unnest(${textArray(rows)}) WITH ORDINALITY AS wanted (name, n) LEFT JOIN ${table} USING (name) ORDER BY n;`;

  async function write(additions: Additions): Promise<void> {
    // Every process locks in the same order.
    const sorted = [...additions].sort(([a], [b]) => (a < b ? -1 : 1));
    const rows = sorted.map(([name]) => name);
    await access.use(async (session) => {
      const found = await session.begin(`
        INSERT INTO ${table} (name, amounts, expires_at) SELECT unnest(${textArray(rows)}), '', 0
        ON CONFLICT (name) DO UPDATE SET expires_at = 0 WHERE false; ${selecting(rows)}`);
      const sums = sorted.map(([, { amounts }], i) => sumOf(bucketOf(found[i]?.[0]), amounts));
      const lives = sorted.map(([, { lifeMs }]) => String(lifeMs));
      // Figures are not worth a wait for the disk.
      await session.run(`SET LOCAL synchronous_commit = off;
        UPDATE ${table} stored SET amounts = given.amounts, expires_at = ${NOW} + life::bigint
        FROM unnest(${[rows, sums, lives].map(textArray)}) AS given (name, amounts, life) WHERE stored.name = given.name;
        COMMIT`);
    });
    onWrite();
  }

  /** What is added in one turn of the event loop shares a transaction. */
  let gathering: { additions: Additions; written: Promise<void> } | undefined;
  function gather(): NonNullable<typeof gathering> {
    const additions: Additions = new Map();
    const written = nextTurn().then(() => {
      gathering = undefined;
      return write(additions);
    });
    return { additions, written };
  }

  return {
    async add(document, buckets, amounts) {
      if (buckets.length === 0) return;
      gathering ??= gather();
      const { additions, written } = gathering;
      const prefix = prefixOf(document);
      for (const { name, lifeMs } of buckets) {
        if (!additions.get(prefix + name)?.amounts.push(amounts))
          additions.set(prefix + name, { lifeMs, amounts: [amounts] });
      }
      await written;
    },
    async read(document, names) {
      const prefix = prefixOf(document);
      return (await access.run(selecting(names.map((name) => prefix + name)))).map(([amounts]) => bucketOf(amounts));
    },
  };
}
