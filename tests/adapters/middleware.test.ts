// What Express, Koa and Hono have beyond the contract.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import * as forExpress from '@headgate/express';
import * as forHono from '@headgate/hono';
import * as forKoa from '@headgate/koa';
import Router from '@koa/router';
import express from 'express';
import { Hono } from 'hono';
import { streamText } from 'hono/streaming';
import Koa from 'koa';
import supertest from 'supertest';
import { describe, expect, onTestFinished, test, vi } from 'vitest';

const QUIET = { logger: false, clock: () => 0 };
const ONE = { ...QUIET, limit: 1, window: '1m' };
const SLOT = { ...QUIET, id: 'slot', algorithm: 'concurrency', limit: 1, key: [] };

describe.each(Object.entries({ express: forExpress, koa: forKoa, hono: forHono }))('@headgate/%s', (_, adapter) => {
  const { rateLimit, createLimiter, ConfigError } = adapter;

  test.each([
    ['no options', () => rateLimit(), 'expected options'],
    ['no rule', () => rateLimit({}), 'expected a rule'],
    ["another library's options", () => rateLimit({ limit: 1, windowMs: 1000 }), 'use `window`'],
    ['an unknown id', () => rateLimit(createLimiter({ ...ONE, id: 'api' }), { only: ['apl'] }), "such as 'api'"],
    ['an empty list of ids', () => rateLimit(createLimiter(ONE), { only: [] }), 'at least one'],
    ['a limiter among the options', () => rateLimit({ limiter: createLimiter(ONE) }), 'write rateLimit.limiter'],
    ['`only` among the options', () => rateLimit({ ...ONE, only: ['api'] }), 'write rateLimit.limiter'],
    ['an undeclared attribute', () => rateLimit({ ...ONE, key: 'attr.user' }), 'do not declare'],
  ])('%s is a ConfigError when it is mounted', (_, mount, message) => {
    expect(mount).toThrow(ConfigError);
    expect(mount).toThrow(new RegExp(message.replaceAll("'", '.')));
  });
});

test('a rateLimit that is mounted without being called says so', async () => {
  const messages = [];
  const note = (error) => messages.push(error.message);
  const onError = (error, _req, res, _next) => res.json(note(error));
  await supertest(express().use(forExpress.rateLimit, onError)).get('/');
  await supertest(new Koa().use(forKoa.rateLimit).on('error', note).callback()).get('/');
  await new Hono()
    .use(forHono.rateLimit)
    .onError((error, c) => c.json(note(error)))
    .request('/');
  expect(messages).toEqual(Array(3).fill(expect.stringContaining('app.use(rateLimit(options))')));
});

describe('Express', () => {
  const hello = (_req, res) => res.send('hello');

  test('limits one route, under supertest', async () => {
    const app = express().get('/limited', forExpress.rateLimit(ONE), hello).get('/free', hello);
    await supertest(app).get('/limited').expect(200).expect('RateLimit', '"1-per-1m";r=0;t=60');
    await supertest(app).get('/limited').expect(429).expect('Content-Type', 'application/problem+json');
    await supertest(app).get('/free').expect(200);
  });

  test("runs on Node's own server", async () => {
    const limit = forExpress.rateLimit({ ...ONE, match: { path: '/limited' } });
    const client = supertest((req, res) => limit(req, res, () => res.end()));
    await client.get('/limited').expect(200);
    await client.get('/limited').expect(429);
  });

  test("ignores Express's own trust in proxies", async () => {
    const app = express().set('trust proxy', true).use(forExpress.rateLimit(ONE), hello);
    await supertest(app).get('/').set('x-forwarded-for', '192.0.2.1').expect(200);
    await supertest(app).get('/').set('x-forwarded-for', '192.0.2.2').expect(429);
  });

  test('runs a limiter from the CommonJS build, and rules that it is given later', async () => {
    const limiter = createRequire(import.meta.url)('@headgate/express').createLimiter(QUIET);
    const app = express().use(forExpress.rateLimit(limiter), forExpress.rateLimit(limiter), hello);
    await supertest(app).get('/').expect(200);
    limiter.setRules([{ id: 'late', limit: 1, window: '1m' }]);
    await supertest(app).get('/').expect(200);
    await supertest(app).get('/').expect(429);
  });

  test('calls the handler in the same tick on the memory store', async () => {
    const order = [];
    const before = (_req, _res, next) => {
      next();
      order.push('returned');
    };
    const app = express().use(before, forExpress.rateLimit(ONE), (_req, res) => res.json(order.push('handled')));
    await supertest(app).get('/');
    expect(order).toEqual(['handled', 'returned']);
  });

  test('respond may hand the refusal to the error handler', async () => {
    const respond = (decision, _req, _res, next) => next(new Error(`refused by ${decision.ruleId}`));
    const app = express().use(forExpress.rateLimit({ ...ONE, id: 'never', limit: 0, respond }), hello);
    app.use((error, _req, res, _next) => res.send(error.message));
    await supertest(app).get('/').expect(429, 'refused by never');
  });

  test('leaves alone a response that was sent while it waited', async () => {
    const timeOut = (_req, res, next) => {
      next();
      res.status(504).send('late');
    };
    const handler = vi.fn();
    const app = express().use(timeOut, forExpress.rateLimit({ ...QUIET, limit: 0, match: async () => true }), handler);
    await supertest(app).get('/').expect(504, 'late');
    expect(handler).not.toHaveBeenCalled();
  });

  test.each([[['X-Score', '4', 'x-kept', 'yes']], [{ 'X-Score': 4, 'x-kept': 'yes' }]])(
    'reads and removes a cost header given to writeHead as %j',
    async (given) => {
      const limiter = forExpress.createLimiter({
        ...ONE,
        id: 'score',
        key: [],
        limit: 9,
        cost: { responseHeader: 'x-score' },
      });
      const app = express().use(forExpress.rateLimit(limiter), (_req, res) => res.writeHead(200, 'Fine', given).end());
      const { headers } = await supertest(app).get('/').expect('x-kept', 'yes');
      expect(headers).not.toHaveProperty('x-score');
      expect((await limiter.peek('score', [])).remaining).toBe(5);
    },
  );
});

describe('Koa', () => {
  const hello = (ctx) => {
    ctx.body = 'hello';
  };

  test('limits one route', async () => {
    const router = new Router().get('/limited', forKoa.rateLimit(ONE), hello).get('/free', hello);
    const client = supertest(new Koa().use(router.routes()).callback());
    await client.get('/limited').expect(200);
    await client.get('/limited').expect(429);
    await client.get('/free').expect(200);
  });

  test('keeps the headers when earlier middleware throws afterwards, and leaves the error as it is', async () => {
    const error = Object.assign(new Error('teapot'), { status: 418, expose: true });
    const app = new Koa().use((_ctx, next) => next().then(() => Promise.reject(error))).use(forKoa.rateLimit(ONE));
    await supertest(app.callback()).get('/').expect(418).expect('RateLimit', /r=0/);
    expect(error).not.toHaveProperty('headers');
  });

  test('counts by the status that the client gets', async () => {
    const translate = (ctx, next) =>
      next().catch(() => {
        ctx.status = 401;
      });
    const app = new Koa().use(translate).use(forKoa.rateLimit({ ...ONE, countWhen: { status: 401 } }));
    const client = supertest(app.use(() => Promise.reject(new Error('wrong password'))).callback());
    await client.get('/').expect(401);
    await client.get('/').expect(429);
  });
});

describe('Hono under app.request()', () => {
  const { rateLimit, createLimiter } = forHono;
  const hello = (c) => c.text('hello');

  test('limits one route, on the counter for requests without an address', async () => {
    const app = new Hono().get('/limited', rateLimit(ONE), hello).get('/free', hello);
    expect((await app.request('/limited')).headers.get('ratelimit')).toBe('"1-per-1m";r=0;t=60');
    expect([(await app.request('/limited')).status, (await app.request('/free')).status]).toEqual([429, 200]);
  });

  test('refuses when it is the only handler', async () => {
    expect((await new Hono().use(rateLimit({ ...QUIET, limit: 0 })).request('/')).status).toBe(429);
  });

  test('reads the host from the URL', async () => {
    const app = new Hono().use(rateLimit({ ...QUIET, limit: 0, match: { host: 'a.test' } })).get('/', hello);
    expect([(await app.request('http://a.test/')).status, (await app.request('http://b.test/')).status]).toEqual([
      429, 200,
    ]);
  });

  test("finds Bun's server among an app's own bindings", async () => {
    const app = new Hono().use(rateLimit(ONE)).get('/', hello);
    const from = async (address) => (await app.request('/', {}, { server: { requestIP: () => ({ address }) } })).status;
    expect([await from('192.0.2.1'), await from('192.0.2.2'), await from('192.0.2.1')]).toEqual([200, 200, 429]);
  });

  test("does not take a binding of the app's for Node's response", async () => {
    const response = await new Hono()
      .use(rateLimit(ONE))
      .get('/', hello)
      .request('/', {}, { incoming: {}, outgoing: {} });
    expect([response.status, response.headers.has('ratelimit')]).toEqual([200, true]);
  });

  test("puts the headers on respond's own Response, and falls back if there is none", async () => {
    const own = (decision) => decision.retryAfterMs && Response.redirect('http://example.test/wait');
    const app = new Hono().use(rateLimit({ ...ONE, respond: own })).get('/', hello);
    await app.request('/');
    const { status, headers } = await app.request('/');
    expect([status, headers.has('retry-after')]).toEqual([302, true]);
    const silent = new Hono().use(rateLimit({ ...QUIET, limit: 0, respond() {} }));
    expect(await (await silent.request('/')).json()).toMatchObject({ status: 429 });
  });

  test('frees the slot of a text response that nobody reads', async () => {
    const app = new Hono().use(rateLimit(SLOT)).get('/', hello);
    expect([(await app.request('/')).status, (await app.request('/')).status]).toEqual([200, 200]);
  });

  test('holds the slot of a stream until it has been read', async () => {
    let finish = () => {};
    const app = new Hono().use(rateLimit(SLOT)).get('/', (c) =>
      streamText(c, async (stream) => {
        await new Promise((resolve) => {
          finish = resolve;
        });
        await stream.write('done');
      }),
    );
    const response = await app.request('/');
    expect((await app.request('/')).status).toBe(429);
    finish();
    expect(await response.text()).toBe('done');
    expect((await app.request('/')).status).toBe(200);
  });

  test('frees the slot of a stream that fails', async () => {
    const limiter = createLimiter(SLOT);
    const failing = () => new Response(new ReadableStream({ pull: (it) => it.error(new Error('upstream failed')) }));
    const response = await new Hono().use(rateLimit(limiter)).get('/', failing).request('/');
    await expect(response.text()).rejects.toThrow('upstream failed');
    expect((await limiter.peek('slot', [])).remaining).toBe(1);
  });

  test('lets the lease of a stream that is thrown away run out', async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const limiter = createLimiter({ ...SLOT, clock: () => Date.now() });
    void new Hono()
      .use(rateLimit(limiter))
      .get('/', () => new Response(new ReadableStream()))
      .request('/');
    await vi.advanceTimersByTimeAsync(30_000);
    expect((await limiter.peek('slot', [])).remaining).toBe(0);
    await vi.advanceTimersByTimeAsync(32_000);
    expect((await limiter.peek('slot', [])).remaining).toBe(1);
  });

  test("the package imports nothing but Headgate's own files, so it bundles for an edge runtime", () => {
    const packages = path.join(import.meta.dirname, '../../packages');
    const files = new Set([path.join(packages, 'hono/dist/esm/index.js')]);
    for (const file of files) {
      const code = readFileSync(file, 'utf8').replace(/\/\*[\s\S]*?\*\//g, '');
      for (const [, source] of code.matchAll(/^(?:import|export) [^;]*?from '([^']+)'/gm)) {
        expect(source).toMatch(/^(\.|@headgate\/)/);
        const [, name, entry = 'index'] = source.split('/');
        files.add(
          source.startsWith('.') ? path.join(file, '..', source) : path.join(packages, name, `dist/esm/${entry}.js`),
        );
      }
    }
    expect(files).toContain(path.join(packages, 'core/dist/esm/store/memory/store.js'));
  });
});
