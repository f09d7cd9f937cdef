import { LUA } from './lua.generated.js';
import type { Ledger, Row } from './storage.js';
import { type Run, withIndex } from './valkey-index.js';

/** Decisions wait while a script runs, and every process may send one at the same moment. */
const ROWS_PER_WRITE = 100;

type Reply = [total: string, ...rows: [id: string, text: string, place: string][]];

/** `root` has a hash tag, so that each call is one step on Cluster too. */
export function valkeyLedger(run: Run, root: string): Ledger {
  const hash = `${root}:rows`;
  const runIndexed = withIndex(run, hash, `${root}:order`, ROWS_PER_WRITE);
  const read = async (...args: (string | number)[]): Promise<{ rows: Row[]; total: number }> => {
    const [total, ...rows] = await runIndexed<Reply>(LUA.ledgerRead, [], args);
    return { rows: rows.map(([id, text, place]) => ({ id, text, place: Number(place) })), total: Number(total) };
  };
  return {
    get: async (id) => (await run<string | null>(LUA.command, [hash], ['HGET', id])) ?? undefined,
    async swap(swaps) {
      const made: unknown[] = [];
      for (let start = 0; start < swaps.length; start += ROWS_PER_WRITE) {
        const some = swaps.slice(start, start + ROWS_PER_WRITE);
        const args = some.flatMap(({ id, expected = '', text = '' }) => [id, expected, text]);
        made.push(...(await runIndexed<unknown[]>(LUA.ledgerSwap, [], args)));
      }
      return made.map((it) => Number(it) === 1);
    },
    after: (place, count) => read('ZRANGEBYSCORE', `(${place}`, '+inf', count),
    before: async (place, count) => (await read('ZREVRANGEBYSCORE', `(${place}`, '-inf', count)).rows,
  };
}
