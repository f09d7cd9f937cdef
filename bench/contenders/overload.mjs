import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { perform, settings } from './stage.mjs';

const HOST = '127.0.0.1';
const { framework, guard, work, stallMs } = settings;
const HEADGATE = {
  algorithm: 'adaptive',
  attributes: { client: (req) => req.headers['x-client'], plan: (req) => req.headers['x-plan'] },
  queue: { fairBy: 'attr.client', priority: { by: 'attr.plan', values: { pro: 1 }, default: 0 } },
  logger: { warn() {} },
};

function burn(ms) {
  for (const end = performance.now() + ms; performance.now() < end; );
}

const pool = { free: 10, waiting: [] };
async function query(ms) {
  if (pool.free > 0) pool.free--;
  else await new Promise((resolve) => pool.waiting.push(resolve));
  await sleep(ms);
  const next = pool.waiting.shift();
  if (next) next();
  else pool.free++;
}

let slowsAt = Number.POSITIVE_INFINITY;
const handle = {
  cpu: () => burn(5),
  'query, then cpu': () => sleep(2).then(() => burn(5)),
  pool: () => query(40),
  dependency: () => sleep(performance.now() < slowsAt ? 30 : 180),
}[work];

const isTooBusy = guard === 'toobusy-js' ? (await import('toobusy-js')).default : undefined;

const FRAMEWORKS = {
  async Express() {
    const app = (await import('express')).default();
    if (guard === 'Headgate') app.use((await import('@headgate/express')).rateLimit(HEADGATE));
    if (isTooBusy) app.use((_req, res, next) => (isTooBusy() ? res.status(503).end() : next()));
    app.get('/', async (_req, res) => res.json({ done: (await handle()) ?? true }));
    const server = app.listen(0, HOST);
    await once(server, 'listening');
    return server;
  },

  async Fastify() {
    const app = (await import('fastify')).default();
    const pressure = { maxEventLoopUtilization: 0.98, eventLoopUtilizationMode: 'interval', sampleInterval: 100 };
    if (guard === 'Headgate') await app.register((await import('@headgate/fastify')).rateLimit, HEADGATE);
    if (guard === '@fastify/under-pressure') await app.register(import('@fastify/under-pressure'), pressure);
    if (isTooBusy) app.addHook('onRequest', (_request, reply, done) => (isTooBusy() ? reply.code(503).send() : done()));
    app.get('/', async () => ({ done: (await handle()) ?? true }));
    await app.listen({ port: 0, host: HOST });
    return app.server;
  },
};

const server = await FRAMEWORKS[framework]();
server.keepAliveTimeout = 60_000;
perform(
  ({ slowsAfterMs }) => {
    slowsAt = performance.now() + slowsAfterMs;
    if (stallMs) setInterval(() => burn(stallMs), 1500);
    return {};
  },
  { port: server.address().port },
);
