// What an app does to a request's path and method before it routes them.
import { rateLimit as onExpress } from '@headgate/express';
import { rateLimit as onFastify } from '@headgate/fastify';
import { rateLimit as onKoa } from '@headgate/koa';
import Router from '@koa/router';
import express from 'express';
import express4 from 'express4';
import Fastify from 'fastify';
import Koa from 'koa';
import mount from 'koa-mount';
import Koa2 from 'koa2';
import { describe, expect, onTestFinished, test } from 'vitest';
import { begin } from './contract/client.ts';
import { createServer, listen, running } from './contract/drivers/node-server.js';
import { loadNest } from './nest.js';

const QUIET = { logger: false, clock: () => 0 };
const DENY = { ...QUIET, limit: 0 };
const ONCE = { ...QUIET, limit: 1, window: '1m' };
const PLACE = { port: 0, host: '127.0.0.1' };
const hello = (_req, res) => res.end();
const answer = (ctx) => Object.assign(ctx, { body: 'hello' });

const rewritten = (url) => url.replace(/^\/(en|fr)\//, '/').replace(/^\/signin/, '/api/login');
function rewrite(holder, ...rest) {
  holder.url = rewritten(holder.url);
  return rest.at(-1)();
}

/** As method-override does. */
function override(req) {
  req.originalMethod = req.method;
  req.method = req.headers['x-verb'] ?? req.method;
}

function clientOf({ port, close }) {
  onTestFinished(close);
  return async (targets, headers) => {
    const statuses = [];
    for (const target of targets) statuses.push((await begin({ port }, target, headers).done).status);
    return statuses;
  };
}

const serve = async (listener) => clientOf(await listen({}, createServer({}, listener)));

const expressApp = (framework) => (options) =>
  serve(
    framework()
      .use((req, _res, next) => next(override(req)))
      .use(rewrite, onExpress(options), hello),
  );
const koaApp = (Framework) => (options) =>
  serve(
    new Framework()
      .use((ctx, next) => next(override(ctx.req)))
      .use(rewrite)
      .use(onKoa(options))
      .use(answer)
      .callback(),
  );

function rewriteUrl(req) {
  override(req);
  return rewritten(req.url);
}

async function fastifyApp(options) {
  const app = await Fastify({ rewriteUrl }).register(onFastify, options);
  await app.all('/*', () => 'hello').listen(PLACE);
  return clientOf(running(app.server, () => app.close()));
}

const nestApp = (major, platform) => async (options) => {
  const { common, core, headgate, Adapter } = await loadNest(major, platform);
  @common.Controller()
  class Routes {
    @common.All(platform === 'express' ? '*path' : '*') any() {}
  }
  const root = { module: class App {}, imports: [headgate.RateLimitModule.forRoot(options)], controllers: [Routes] };
  const adapter = platform === 'express' ? new Adapter() : new Adapter({ rewriteUrl });
  const app = await core.NestFactory.create(root, adapter, { logger: false, abortOnError: false });
  if (platform === 'express') app.use((req, _res, next) => next(override(req)), rewrite);
  await app.listen(PLACE.port, PLACE.host);
  return clientOf(running(app.getHttpServer(), () => app.close()));
};

describe.each([
  ['Express 5', expressApp(express)],
  ['Express 4', expressApp(express4)],
  ['Koa 3', koaApp(Koa)],
  ['Koa 2', koaApp(Koa2)],
  ['Fastify', fastifyApp],
  ['Nest 12 with Express', nestApp(12, 'express')],
  ['Nest 12 with Fastify', nestApp(12, 'fastify')],
  ['Nest 11 with Express', nestApp(11, 'express')],
  ['Nest 11 with Fastify', nestApp(11, 'fastify')],
])('on %s', (_, start) => {
  test.each(['/api/login', { suffix: '/api/login' }])('a rule for %j meets what is rewritten to it', async (path) => {
    const send = await start({ ...DENY, match: { path } });
    const targets = ['/api/login', '/signin?a=1', '/en/api/login', '/signin.data', '/en/other'];
    expect(await send(targets)).toEqual([429, 429, 429, 429, 200]);
  });

  test('a rule for the path that was sent still holds', async () => {
    const send = await start({ ...DENY, match: { path: '/signin' } });
    expect(await send(['/signin', '/api/login'])).toEqual([429, 200]);
  });

  test.each([
    [{ skip: { path: '/health' } }, [200, 429]],
    [{ skip: { path: '/en/health' } }, [429, 429]],
    [{ match: { not: { path: '/health' } } }, [200, 429]],
    [{ skip: { path: ['/health', '/en/health'] } }, [200, 200]],
  ])('%j excuses only what it fits before and after the rewrite', async (fields, statuses) => {
    expect(await (await start({ ...DENY, ...fields }))(['/health', '/en/health'])).toEqual(statuses);
  });

  test.each([
    { match: { path: '/users/*' }, key: 'path' },
    { match: { path: '/**/users/:id' }, key: 'param.id' },
  ])('with %j, the spellings of a route share a counter', async (fields) => {
    const send = await start({ ...ONCE, ...fields });
    const targets = ['/users/1', '/en/users/1', '/fr/users/1.data', '/en/users/2'];
    expect(await send(targets)).toEqual([200, 429, 429, 200]);
  });

  test.each([{ match: { method: 'POST' } }, { match: { method: 'DELETE' } }, { skip: { method: 'DELETE' } }])(
    '%j holds for a POST that an override has made a DELETE',
    async (fields) => {
      expect(await (await start({ ...DENY, ...fields }))(['POST /a'], { 'x-verb': 'DELETE' })).toEqual([429]);
    },
  );
});

describe.each([
  [5, express],
  [4, express4],
])('in a mounted router of Express %i', (_, framework) => {
  const start = (options) =>
    serve(
      framework()
        .use(rewrite)
        .use('/api', framework.Router().use('/v1', hello).use(onExpress(options), hello)),
    );

  test('the prefix is no rewrite', async () => {
    const matching = await start({ ...DENY, match: { path: ['/login', '/'] } });
    expect(await matching(['/api/login', '/api', '/en/api/login'])).toEqual([200, 200, 200]);
    const skipping = await start({ ...DENY, skip: { path: ['/api', '/api/health'] } });
    const targets = ['/api/health', '/api', '/api/?a', '/api?a', 'http://h/api/health', 'http://h/api'];
    expect(await skipping(targets)).toEqual(targets.map(() => 200));
  });

  test('a rewrite is read with the prefix', async () => {
    const send = await start({ ...DENY, match: { path: '/api/login' } });
    expect(await send(['/signin', '/en/api/login', '/api/other'])).toEqual([429, 429, 200]);
  });
});

describe('with koa-mount', () => {
  const start = (...middleware) => serve(middleware.reduce((app, it) => app.use(it), new Koa()).callback());
  const pass = (_ctx, next) => next();

  test.each([
    ['inside', (limit) => [mount('/a/b', [limit, answer])]],
    ['inside one with a slash', (limit) => [mount('/a/b/', [limit, answer])]],
    ['inside two', (limit) => [mount('/a', mount('/b', [limit, answer]))]],
    ['after one', (limit) => [mount('/a', pass), limit, answer]],
    ['inside one and after another', (limit) => [mount('/a', [mount('/b', pass), limit, answer])]],
  ])('%s, the prefix is no rewrite', async (_, around) => {
    const matching = await start(...around(onKoa({ ...DENY, match: { path: ['/x', '/b/x', '/'] } })));
    expect(await matching(['/a/b/x', '/a/b/'])).toEqual([200, 200]);
    const skipping = await start(...around(onKoa({ ...DENY, skip: { path: ['/a/b/x', '/a/b'] } })));
    expect(await skipping(['/a/b/x?q', '/a/b/', '/a/b/y'])).toEqual([200, 200, 429]);
  });

  test.each([
    ['inside', (limit) => [rewrite, mount('/api', [limit, answer])]],
    ['after', (limit) => [rewrite, mount('/api', pass), limit, answer]],
    ['after one that the sent path met', (limit) => [mount('/signin', pass), rewrite, limit, answer]],
  ])('%s, a rewrite is read', async (_, around) => {
    const send = await start(...around(onKoa({ ...DENY, match: { path: '/api/login' } })));
    expect(await send(['/signin', '/api/other'])).toEqual([429, 200]);
  });
});

test("@koa/router's newRouterPath is a rewrite", async () => {
  const router = new Router().get('/api/login', answer);
  const app = new Koa()
    .use((ctx, next) => next(Object.assign(ctx, { newRouterPath: rewritten(ctx.path) })))
    .use(onKoa({ ...DENY, match: { path: '/api/login' } }));
  expect(await (await serve(app.use(router.routes()).callback()))(['/signin'])).toEqual([429]);
});
