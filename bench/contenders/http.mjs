import { executionAsyncResource } from 'node:async_hooks';
import { once } from 'node:events';
import { LIMIT, perform, settings, WINDOW_MS } from './stage.mjs';

const HOST = '127.0.0.1';
const BODY = { hello: 'world' };
const { framework, isFlooded } = settings;
const isAdaptive = settings.limiter === 'adaptive';
const limiter = isAdaptive ? 'Headgate' : settings.limiter;
/** The check of the set-up uses up a limit of 1. */
const limit = isFlooded ? 1 : LIMIT;
const RULE = isAdaptive
  ? { algorithm: 'adaptive' }
  : { limit, window: `${WINDOW_MS}ms`, ...(isFlooded && { logger: { warn() {} } }) };

// If a full collection finds no tick object alive, `nextTick` stays several times slower in that process. That is
// chance, and costs a tenth of Fastify's throughput, so every contender keeps one.
globalThis.keptTick = await new Promise((resolve) => process.nextTick(() => resolve(executionAsyncResource())));

/** The least that any limiter with headers must do, to show what the headers alone cost. */
let count = 0;
function setTwoHeaders(res) {
  res.setHeader('ratelimit-policy', '"1000000000-per-1h";q=1000000000;w=3600');
  res.setHeader('ratelimit', `"1000000000-per-1h";r=${LIMIT - ++count};t=3600`);
}

async function listening(server) {
  await once(server, 'listening');
  return server;
}

/** Each gives a listening server. */
const FRAMEWORKS = {
  async Express() {
    const app = (await import('express')).default();
    if (limiter === 'Headgate') app.use((await import('@headgate/express')).rateLimit(RULE));
    if (limiter === 'usual') app.use((await import('express-rate-limit')).rateLimit({ limit, windowMs: WINDOW_MS }));
    if (limiter === 'headers') app.use((_req, res, next) => next(setTwoHeaders(res)));
    app.get('/', (_req, res) => res.json(BODY));
    return listening(app.listen(0, HOST));
  },

  async Fastify() {
    const app = (await import('fastify')).default();
    if (limiter === 'Headgate') await app.register((await import('@headgate/fastify')).rateLimit, RULE);
    if (limiter === 'usual') await app.register(import('@fastify/rate-limit'), { max: limit, timeWindow: WINDOW_MS });
    const onReply = (reply) => ({ setHeader: (name, value) => reply.header(name, value) });
    if (limiter === 'headers') app.addHook('onRequest', (_request, reply, done) => done(setTwoHeaders(onReply(reply))));
    app.get('/', () => BODY);
    await app.listen({ port: 0, host: HOST });
    return app.server;
  },

  async Koa() {
    const app = new (await import('koa')).default();
    const usual = { driver: 'memory', db: new Map(), max: limit, duration: WINDOW_MS };
    if (limiter === 'Headgate') app.use((await import('@headgate/koa')).rateLimit(RULE));
    if (limiter === 'usual') app.use((await import('koa-ratelimit')).default(usual));
    if (limiter === 'headers') app.use((ctx, next) => next(setTwoHeaders(ctx.res)));
    app.use((ctx) => {
      ctx.body = BODY;
    });
    // The load generator resets its connections when it stops.
    app.silent = true;
    return listening(app.listen(0, HOST));
  },

  async Hono() {
    const app = new (await import('hono')).Hono();
    const usual = { limit, windowMs: WINDOW_MS, keyGenerator: (c) => c.env.incoming.socket.remoteAddress };
    if (limiter === 'Headgate') app.use((await import('@headgate/hono')).rateLimit(RULE));
    if (limiter === 'usual') app.use((await import('hono-rate-limiter')).rateLimiter(usual));
    if (limiter === 'headers') app.use((c, next) => next(setTwoHeaders(c.env.outgoing)));
    app.get('/', (c) => c.json(BODY));
    return listening((await import('@hono/node-server')).serve({ fetch: app.fetch, port: 0, hostname: HOST }));
  },

  async NestJS() {
    const { Controller, Get, Module } = await import('@nestjs/common');
    const { APP_GUARD, NestFactory } = await import('@nestjs/core');
    class Hello {
      get() {
        return BODY;
      }
    }
    class App {}
    Get()(Hello.prototype, 'get', Object.getOwnPropertyDescriptor(Hello.prototype, 'get'));
    Controller()(Hello);
    const module = { controllers: [Hello], imports: [], providers: [] };
    if (limiter === 'Headgate') module.imports.push((await import('@headgate/nestjs')).RateLimitModule.forRoot(RULE));
    if (limiter === 'usual') {
      const { ThrottlerGuard, ThrottlerModule } = await import('@nestjs/throttler');
      // It keeps a record of each hit, so with a long window it would slow down all through the run.
      module.imports.push(ThrottlerModule.forRoot([{ limit, ttl: isFlooded ? WINDOW_MS : 100 }]));
      module.providers.push({ provide: APP_GUARD, useClass: ThrottlerGuard });
    }
    if (limiter === 'headers') {
      const canActivate = (context) => !setTwoHeaders(context.switchToHttp().getResponse());
      module.providers.push({ provide: APP_GUARD, useValue: { canActivate } });
    }
    Module(module)(App);
    return (await NestFactory.create(App, { logger: ['error'] })).listen(0, HOST);
  },
};

const url = `http://${HOST}:${(await FRAMEWORKS[framework]()).address().port}/`;
const response = await fetch(url);
const isLimited = [...response.headers.keys()].some((name) => name.includes('ratelimit'));
if (!response.ok || isLimited !== (limiter !== 'none' && !isAdaptive))
  throw new Error(`${framework} with ${limiter} is not set up right`);
if (isFlooded && (await fetch(url)).status !== 429) throw new Error(`${framework} with ${limiter} does not refuse`);
perform(() => ({}), { url });
