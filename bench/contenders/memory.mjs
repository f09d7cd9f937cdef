import { addresses, addressOf, bytesHeld, LIMIT, perform, settings, WINDOW_MS } from './stage.mjs';

const DECISIONS = 200_000;

/** Each gives a function from an address to an answer, or to a promise of one. */
const LIBRARIES = {
  async Headgate() {
    const [{ createLimiter }, { memoryStore }] = await Promise.all([
      import('@headgate/core'),
      import('@headgate/memory'),
    ]);
    const limiter = createLimiter({ store: memoryStore(), id: 'api', limit: LIMIT, window: `${WINDOW_MS}ms` });
    return (ip) => limiter.checkSync({ ip });
  },
  async 'rate-limiter-flexible'() {
    const { RateLimiterMemory } = await import('rate-limiter-flexible');
    const limiter = new RateLimiterMemory({ points: LIMIT, duration: WINDOW_MS / 1000 });
    return (ip) => limiter.consume(ip);
  },
  async "express-rate-limit's counter"() {
    const store = new (await import('express-rate-limit')).MemoryStore();
    store.init({ windowMs: WINDOW_MS });
    return (ip) => store.increment(ip);
  },
  async "hitlimit's counter"() {
    const store = (await import('@joint-ops/hitlimit/stores/memory')).memoryStore();
    return (ip) => store.hit(ip, WINDOW_MS, LIMIT);
  },
};

const decide = await LIBRARIES[settings.library]();
const before = bytesHeld();
// Fresh strings, so that a library that keeps its keys pays for them.
for (let i = 0; i < settings.clients; i++) await decide(addressOf(i));
const bytesPerClient = (bytesHeld() - before) / settings.clients;
const clients = addresses(settings.clients);
const isAsync = decide(clients[0]) instanceof Promise;

let turn = 0;

// The answer is kept, so that the compiler cannot leave out building it.
function runSync() {
  for (let i = 0; i < DECISIONS; i++) globalThis.answer = decide(clients[turn++ % clients.length]);
}

async function runAsync() {
  for (let i = 0; i < DECISIONS; i++) globalThis.answer = await decide(clients[turn++ % clients.length]);
}

perform(async () => {
  const start = performance.now();
  await (isAsync ? runAsync() : runSync());
  return { ns: ((performance.now() - start) * 1e6) / DECISIONS, bytesPerClient };
});
