// What the differential test leaves out: requests that must pass, and apps without a parser.
import { rateLimit } from '@headgate/express';
import { rateLimit as onKoa } from '@headgate/koa';
import cookieParser from 'cookie-parser';
import express from 'express';
import express4 from 'express4';
import Koa from 'koa';
import mount from 'koa-mount';
import { describe, expect, onTestFinished, test } from 'vitest';
import { begin } from './contract/client.ts';
import { createServer, listen } from './contract/drivers/node-server.js';

const DENY = { logger: false, limit: 0 };
const hello = (_req, res) => res.end();

async function serve(listener) {
  const { port, close } = await listen({}, createServer({}, listener));
  onTestFinished(close);
  return async (target, headers) => (await begin({ port }, target, headers).done).status;
}

const SKIP = { query: { 'filter[kind]': 'csv' }, host: 'a.test', cookie: { user: 'a@b' } };
const EXCUSED = ['/?filter[kind]=csv', { host: 'A.test:80', cookie: 'x=1; user=a%40b' }];

describe.each([
  [5, express],
  [4, express4],
])('on Express %i', (_, framework) => {
  test.each([false, 'simple', 'extended'])(
    'with the query parser %s, an ordinary request is excused',
    async (parser) => {
      const status = await serve(
        framework()
          .set('query parser', parser)
          .use(rateLimit({ ...DENY, skip: SKIP }), hello),
      );
      expect([await status(...EXCUSED), await status('/', EXCUSED[1])]).toEqual([200, 429]);
    },
  );

  test.each([
    ['ids[]', '/?ids[]=7', '/?ids=7'],
    ['items[][id]', '/?items[0][id]=7', '/?items[id]=7'],
    ['a[b]', '/?[a][b]=7', '/?a=7'],
  ])('%s is followed to %s, and not to %s', async (name, hit, miss) => {
    const limit = rateLimit({ ...DENY, match: { query: { [name]: '7' } } });
    const status = await serve(framework().set('query parser', 'extended').use(limit, hello));
    expect([await status(hit), await status(miss)]).toEqual([429, 200]);
  });

  test.each([
    ['the app', (subApp) => subApp],
    ['a router', (subApp) => framework.Router().use(subApp)],
  ])("a sub-app's own settings hide no host or parameter from a limiter above it, under %s", async (_, mounted) => {
    const subApp = framework().set('trust proxy', true).set('query parser', 'extended').use(hello);
    const start = (fields) => serve(framework().use(rateLimit({ ...DENY, ...fields }), mounted(subApp)));
    const status = await start({ match: { any: [{ host: 'admin.test' }, { query: { format: 'csv' } }] } });
    expect(await status('/', { 'x-forwarded-host': 'admin.test, b.test' })).toBe(429);
    for (const name of ['[format]', 'format[]', 'format%5B0%5D']) expect(await status(`/?${name}=csv`), name).toBe(429);
    expect([await status('/?a[format]=csv'), await status('/', { 'x-forwarded-host': 'b.test' })]).toEqual([200, 200]);
    const skipping = await start({ skip: SKIP });
    const forwarded = { ...EXCUSED[1], 'x-forwarded-host': 'b.test' };
    expect([await skipping(...EXCUSED), await skipping(EXCUSED[0], forwarded)]).toEqual([200, 429]);
  });

  test('a signed cookie, which the parser moves, is read as sent', async () => {
    const limit = rateLimit({ ...DENY, skip: { cookie: { sid: { prefix: 's:' } } } });
    const status = await serve(framework().use(cookieParser('secret'), limit, hello));
    expect(await status('/', { cookie: 'sid=s%3Aa.b' })).toBe(200);
  });

  test('a URL or an address in a path is not ambiguous', async () => {
    const status = await serve(framework().use(rateLimit({ ...DENY, match: { path: '/login' } }), hello));
    expect([await status('/proxy/http://a@b/c'), await status('/users/a@b#x')]).toEqual([200, 200]);
  });
});

test('without a framework, the readings are those sent', async () => {
  const limit = rateLimit({ ...DENY, skip: SKIP });
  const status = await serve((req, res) => limit(req, res, () => res.end()));
  expect(await status(...EXCUSED)).toBe(200);
});

test.each(['outside', 'inside'])('%s a Koa mount, only a rest that is read as a URL is refused', async (place) => {
  const limit = onKoa({ ...DENY, match: { path: '/api/login' } });
  const answer = (ctx) => Object.assign(ctx, { body: ctx.path });
  const app = new Koa();
  if (place === 'outside') app.use(limit);
  app.use(mount('/api/', place === 'inside' ? [limit, answer] : answer));
  const status = await serve(app.callback());
  const targets = ['/api/http://h/login', '/api/proxy/http://h/login', '/api/login'];
  expect(await Promise.all(targets.map((target) => status(target)))).toEqual([400, 200, 429]);
});
