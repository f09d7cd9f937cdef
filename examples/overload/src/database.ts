import { setTimeout as sleep } from 'node:timers/promises';

const CONNECTIONS = 5;
const QUERY_MS = 25;
/** Queries a second. */
export const CAPACITY = (CONNECTIONS * 1000) / QUERY_MS;

let free = CONNECTIONS;
const waiting: (() => void)[] = [];

/** Stands in for a database behind a pool, which queues without an end as real ones do. */
export async function query(): Promise<{ rows: number }> {
  if (free > 0) free--;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  await sleep(QUERY_MS);
  const next = waiting.shift();
  if (next) next();
  else free++;
  return { rows: 1 };
}
