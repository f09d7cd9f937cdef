// Floods a memory store in a process of its own, and prints how much that grew. Needs --expose-gc.
import { createLimiter } from '@headgate/core';
import { memoryStore } from '@headgate/memory';

const { algorithm, keys, keyLength } = JSON.parse(process.argv[2]);
const limiterOf = (maxKeys) =>
  createLimiter({
    store: memoryStore({ maxKeys }),
    rules: [{ id: 'api', key: 'header.x-api-key', algorithm, limit: 3, window: '10000d' }],
    logger: false,
  });
const ask = (limiter, key) => limiter.checkSync({ headers: { 'x-api-key': key } }).allowed;

function flood(limiter, count) {
  let admitted = 0;
  for (let i = 0; i < count; i++) if (ask(limiter, i.toString(36).padStart(keyLength, '-'))) admitted++;
  return admitted;
}

function measure() {
  globalThis.gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  return { held: heapUsed + external, rss };
}

// The compiler and the young generation grow under any load, so they do that first.
flood(limiterOf(100), Math.min(keys, 200_000) / 2);
const before = measure();
const limiter = limiterOf(100_000);
for (let i = 0; i < 4; i++) ask(limiter, 'over');
await limiter.block('api', 'blocked', '1h');
const admitted = flood(limiter, keys);
const after = measure();
const mib = (field) => (after[field] - before[field]) / 2 ** 20;
const newcomer = [1, 2, 3, 4].map(() => ask(limiter, 'newcomer'));
const refused = !ask(limiter, 'over') && !ask(limiter, 'blocked');
console.log(JSON.stringify({ heldMiB: mib('held'), rssMiB: mib('rss'), admitted, refused, newcomer }));
