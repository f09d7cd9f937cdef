import { createLimiter } from '@headgate/core';
import { rateLimit } from '@headgate/hono';
import { memoryStore } from '@headgate/memory';
import { Hono } from 'hono';

// At the top level, where a worker may neither set a timer nor ask for random numbers.
const rule = { id: 'api', key: 'header.x-api-key', algorithm: 'sliding-log', limit: 2, window: '1h' };
const limiter = createLimiter({ store: memoryStore(), rules: [rule] });
const app = new Hono().use(rateLimit(rule)).get('/', (c) => c.text('Hello'));

export default {
  async test() {
    const seen = [];
    for (const key of ['a', 'a', 'a', 'b']) {
      const { status } = await app.request('/', { headers: { 'x-api-key': key } });
      seen.push(`${status} ${(await limiter.consume('api', key)).outcome}`);
    }
    if (seen.join() !== '200 passed,200 passed,429 limited,200 passed') throw new Error(seen.join());
  },
};
