// Loaded before the example. Purchases take 100 ms to read, so that a round over a few buyers is always under way.
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';

const { Redis } = createRequire(new URL('../../examples/saas-api/', import.meta.url))('ioredis');
const { hgetall } = Redis.prototype;

Redis.prototype.hgetall = function (table) {
  return sleep(table.startsWith('saas-api:top-ups') ? 100 : 0).then(() => hgetall.call(this, table));
};
