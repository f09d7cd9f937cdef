import { createLimiter } from '@headgate/core';
import { rateLimit } from '@headgate/hono';
import { memoryStore } from '@headgate/memory';
import { Hono } from 'hono';
import { OPENERS } from '../../tests/prefetch/open-store.mjs';
import { addressOf } from '../clients.mjs';
import { LIMIT, perform, settings, WINDOW_MS } from './stage.mjs';

const ROUND_MS = 200;
const { kind, source, clients, inFlight, hosts } = settings;
const limiter = createLimiter({
  store: kind === 'memory' ? memoryStore() : OPENERS[kind](source),
  rules: [
    { id: 'api', limit: LIMIT, window: `${WINDOW_MS}ms` },
    ...Array.from({ length: hosts }, (_, i) => ({
      id: `h${i}`,
      match: { host: `h${i}.test` },
      limit: 9,
      window: '1m',
    })),
  ],
  storeTimeout: '5s',
  logger: false,
});
// A request that fails open would pass for a fast one.
limiter.on('failure', ({ error }) => {
  console.error(error);
  process.exit(1);
});
const app = new Hono().use(rateLimit(limiter)).get('/', (c) => c.text('ok'));

const WAYS = {
  check: (ip) => limiter.check({ ip, url: '/', headers: { host: 'shop.test' } }),
  consume: (ip) => limiter.consume('api', ip),
  wait: (ip) => limiter.wait('api', ip),
  Hono: (address) => app.fetch(new Request('http://shop.test/'), { requestIP: () => ({ address }) }),
};

let sent = 0;
async function microsecondsEach(ask, isOver) {
  const [start, first] = [performance.now(), sent];
  const worker = async () => {
    while (!isOver(performance.now() - start)) await ask(addressOf(sent++ % clients));
  };
  await Promise.all(Array.from({ length: inFlight }, worker));
  return (1000 * (performance.now() - start)) / (sent - first);
}

await microsecondsEach(WAYS.check, () => sent >= clients);
perform(async () => {
  const costs = {};
  for (const [way, ask] of Object.entries(WAYS)) costs[way] = await microsecondsEach(ask, (ms) => ms > ROUND_MS);
  return costs;
});
