import { Redis } from 'ioredis';
import { addresses, LIMIT, perform, settings, WINDOW_MS } from './stage.mjs';

const ROUND_MS = 250;
const FLOOD_MS = 2000;
const { library, url, rules = 1, inFlight, clients: clientCount = 10_000, limit = LIMIT } = settings;
const ids = ['a', 'b', 'c'].slice(0, rules);
const client = new Redis(url);

/** A peer needs a call for each rule. Making them side by side is its faster way. */
const together = (calls) => (calls.length === 1 ? calls[0] : (ip) => Promise.all(calls.map((call) => call(ip))));

const LIBRARIES = {
  async Headgate() {
    const [{ createLimiter }, { valkeyStore }] = await Promise.all([
      import('@headgate/core'),
      import('@headgate/valkey'),
    ]);
    const limiter = createLimiter({
      store: valkeyStore({ client }),
      rules: ids.map((id) => ({ id, limit, window: `${WINDOW_MS}ms` })),
      storeTimeout: '5s',
      logger: false,
    });
    // A request that fails open would pass for a fast one.
    limiter.on('failure', ({ error }) => {
      console.error(error);
      process.exit(1);
    });
    return (ip) => limiter.check({ ip });
  },
  async 'rate-limit-redis'() {
    const { RedisStore } = await import('rate-limit-redis');
    const stores = ids.map(
      (id) => new RedisStore({ prefix: `rl:${id}:`, sendCommand: (...args) => client.call(...args) }),
    );
    await Promise.all(stores.map((store) => store.init({ windowMs: WINDOW_MS })));
    return together(stores.map((store) => (ip) => store.increment(ip)));
  },
  async 'rate-limiter-flexible'() {
    const { RateLimiterRedis } = await import('rate-limiter-flexible');
    const options = { storeClient: client, points: limit, duration: WINDOW_MS / 1000 };
    const limiters = ids.map((id) => new RateLimiterRedis({ ...options, keyPrefix: `rlflx:${id}` }));
    return together(limiters.map((limiter) => (ip) => limiter.consume(ip)));
  },
  PING: () => () => client.ping(),
};

await client.ping();
const decide = await LIBRARIES[library]();
const clients = addresses(clientCount);
const latencies = new Float64Array(1 << 20);

async function serverFigures() {
  const info = await client.info('everything');
  const figure = (pattern) => Number(info.match(pattern)?.[1] ?? 0);
  return {
    cpuSeconds: figure(/used_cpu_sys:([\d.]+)/) + figure(/used_cpu_user:([\d.]+)/),
    bytes: figure(/used_memory:(\d+)/),
  };
}

async function load(goesOn) {
  let count = 0;
  const worker = async () => {
    for (let start = performance.now(); goesOn(start, count); ) {
      const turn = count++;
      await decide(clients[turn % clients.length]);
      const end = performance.now();
      latencies[turn % latencies.length] = end - start;
      start = end;
    }
  };
  await Promise.all(Array.from({ length: inFlight }, worker));
  return count;
}

async function measureSpeed() {
  const before = await serverFigures();
  const start = performance.now();
  const count = await load((now) => now < start + ROUND_MS);
  const seconds = (performance.now() - start) / 1000;
  const after = await serverFigures();
  const sorted = latencies.slice(0, count).sort();
  return {
    perSecond: count / seconds,
    p99Ms: sorted[Math.floor(0.99 * sorted.length)],
    serverMicroseconds: ((after.cpuSeconds - before.cpuSeconds) * 1e6) / count,
  };
}

async function measureSize() {
  await load((_, count) => count < inFlight);
  await client.flushall('SYNC');
  const before = await serverFigures();
  await load((_, count) => count < clients.length);
  return { bytesPerCounter: ((await serverFigures()).bytes - before.bytes) / clients.length };
}

/** Counts the keys that script calls name, since one call may carry many requests. */
async function measureFlood() {
  const monitor = await client.monitor();
  let reached = 0;
  const drained = new Promise((resolve) => {
    monitor.on('monitor', (_time, [command, , keyCount]) => {
      if (/^eval/i.test(command)) reached += Number(keyCount);
      if (/^echo/i.test(command)) resolve();
    });
  });
  const start = performance.now();
  const count = await load((now) => now < start + FLOOD_MS);
  await client.echo('done');
  await drained;
  monitor.disconnect();
  return { share: reached / count };
}

perform(({ kind = 'speed' }) => ({ speed: measureSpeed, size: measureSize, flood: measureFlood })[kind]());
