import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';

/** Frees the lock of a process that has died. Longer than a command's timeout. */
const HELD_AT_MOST_MS = 10_000;
const RETRY_MS = 10;
const RELEASE_IF_OURS = `if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end`;

/** Runs the work while no process runs other work under this name. */
export async function withLock(database: Redis, name: string, work: () => Promise<void>): Promise<void> {
  const [lock, token] = [`saas-api:locks:${name}`, randomUUID()];
  while (!(await database.set(lock, token, 'PX', HELD_AT_MOST_MS, 'NX'))) await sleep(RETRY_MS);
  try {
    await work();
  } finally {
    await database.eval(RELEASE_IF_OURS, 1, lock, token);
  }
}
