import { StorageError } from './storage.js';

/** An index that is evicted as fast as it is rebuilt would keep a call going for good. */
const LONGEST_REBUILD_MS = 60_000;

/** Runs a script. Reads are scripts too, since a client may send plain reads to a replica that lags. */
export type Run = <Reply>(
  script: string,
  keys: readonly string[],
  args: readonly (string | number)[],
) => Promise<Reply>;

/** Runs the scripts that begin with index.lua, and gives them its keys. One that only rebuilt a part is run again. */
export function withIndex(run: Run, hash: string, order: string, entriesAtOnce: number): Run {
  return async <Reply>(...[script, keys, args]: Parameters<Run>) => {
    const allKeys = [hash, order, `${order}:rebuilding`, ...keys];
    for (const endsAt = performance.now() + LONGEST_REBUILD_MS; performance.now() < endsAt; ) {
      const reply = await run<Reply | null>(script, allKeys, [entriesAtOnce, ...args]);
      if (reply !== null) return reply;
    }
    throw new StorageError(`the index ${order} was lost, and is still being rebuilt`);
  };
}
