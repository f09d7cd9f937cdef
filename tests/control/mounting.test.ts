import 'reflect-metadata';
import { once } from 'node:events';
import http from 'node:http';
import { rateLimit as expressLimit } from '@headgate/express';
import { rateLimit as fastifyLimit } from '@headgate/fastify';
import { rateLimit as honoLimit } from '@headgate/hono';
import { rateLimit as koaLimit } from '@headgate/koa';
import { RateLimitModule } from '@headgate/nestjs';
import { createAdaptorServer } from '@hono/node-server';
import { All, Controller, Module, Req, Res } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import express from 'express';
import express4 from 'express4';
import Fastify from 'fastify';
import { Hono } from 'hono';
import { Hono as Hono4 } from 'hono4';
import Koa from 'koa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { policy, rule, startProcess } from './rig.ts';

const BASE = '/admin/limits';

const onExpress =
  (make, ...parsers) =>
  (limiter, control) =>
    http.createServer(
      make()
        .use(expressLimit(limiter), ...parsers)
        .use(BASE, control.handle),
    );

const onHono = (App) => (limiter, control) => {
  const app = new App().use(honoLimit(limiter)).all(`${BASE}/*`, (c) => control.fetch(c.req.raw, c));
  return createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false });
};

const onNest = (adapter) => async (limiter, control) => {
  class LimitsController {
    serve(req, res) {
      return control.handle(req.raw ?? req, res.raw ?? res, req);
    }
  }
  const { prototype } = LimitsController;
  Req()(prototype, 'serve', 0);
  Res()(prototype, 'serve', 1);
  All(['', '*'])(prototype, 'serve', Object.getOwnPropertyDescriptor(prototype, 'serve'));
  Controller(BASE)(LimitsController);
  class AppModule {}
  Module({ imports: [RateLimitModule.forRoot({ limiter })], controllers: [LimitsController] })(AppModule);
  const app = await NestFactory.create(AppModule, ...adapter(), { logger: false, abortOnError: false });
  await app.init();
  await app.getHttpAdapter().getInstance().ready?.();
  return app.getHttpServer();
};

/** As docs/operating.md has them. */
const HOSTS = {
  'Express 5': onExpress(express),
  'Express 4': onExpress(express4),
  'Express behind a body parser': onExpress(express, express.json()),
  async Fastify(limiter, control) {
    const app = await Fastify().register(fastifyLimit, { limiter });
    await app.register(async (scope) => {
      scope.removeAllContentTypeParsers();
      scope.addContentTypeParser('*', (_request, _body, done) => done(null));
      for (const url of [BASE, `${BASE}/*`]) {
        scope.all(url, (request, reply) => control.handle(request.raw, reply.hijack().raw, request));
      }
    });
    return (await app.ready()).server;
  },
  Koa(limiter, control) {
    const app = new Koa().use(koaLimit(limiter)).use((ctx, next) => {
      if (!`${ctx.path}/`.startsWith(`${BASE}/`)) return next();
      ctx.respond = false;
      return control.handle(ctx.req, ctx.res, ctx);
    });
    return http.createServer(app.callback());
  },
  'Hono 5': onHono(Hono),
  'Hono 4': onHono(Hono4),
  'NestJS on Express': onNest(() => []),
  'NestJS on Fastify': onNest(() => [new FastifyAdapter()]),
};

describe.each(Object.keys(HOSTS))('%s', (host) => {
  async function serve(limit) {
    const rules = [rule('admin', limit, { match: { path: `${BASE}/**` } })];
    const { limiter, control, limits } = await startProcess({ basePath: BASE, maxBodyBytes: 4096, limiter: { rules } });
    const server = await HOSTS[host](limiter, control);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close().closeAllConnections());
    const send = (line, body, headers) => {
      const [method, path] = line.split(' ');
      const type = body && { 'content-type': 'application/json' };
      const init = { method, body, duplex: 'half', headers: { 'x-user': 'editor', ...type, ...headers } };
      return fetch(`http://127.0.0.1:${server.address().port}${BASE}${path}`, init);
    };
    return { send, limits };
  }

  test('serves the page and the API under a base path', async () => {
    const { send, limits } = await serve(100);
    for (const root of ['', '/']) expect(await (await send(`GET ${root}`)).text()).toContain('<title>Headgate</title>');
    const path = '/documents/tenant%3Aa%20b';
    const put = await send(`PUT ${path}?comment=x`, JSON.stringify(policy(rule('a'))), { 'if-match': '"0"' });
    expect([put.status, put.headers.get('etag')]).toEqual([200, '"1"']);
    expect(await limits('a b')).toMatchObject({ 'tenant:a b/a': 5 });
    expect((await send(`POST ${path}/revisions/0/rollback`)).status).toBe(200);
    const missing = await send('GET /nothing');
    expect([missing.status, missing.headers.get('content-type')]).toEqual([404, 'application/problem+json']);
    expect((await send('GET /me', undefined, { 'x-user': '' })).status).toBe(401);
    expect((await send('POST /explain', 'a=b', { 'content-type': 'application/x-www-form-urlencoded' })).status).toBe(
      415,
    );
  });

  test('refuses a large body, with or without a length, and goes on', async () => {
    const { send } = await serve(100);
    const large = JSON.stringify({
      url: 'x'.repeat(host.includes('parser') || host.startsWith('Nest') ? 90_000 : 3_000_000),
    });
    for (const body of [large, new Blob([large]).stream()])
      expect((await send('POST /explain', body)).status).toBe(413);
    expect((await send('POST /explain', '{}')).status).toBe(200);
  });

  test('is rate limited like any route', async () => {
    const { send } = await serve(1);
    expect((await send('GET /me')).headers.get('ratelimit')).toContain('"admin";r=0');
    expect((await send('GET /me')).status).toBe(429);
  });
});
