import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, createServer, request } from 'node:http';
import path from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium, openPage } from '../control/browser.ts';
import { buildApp, open, send, startApp } from './nextjs-app.ts';

const [ANN, BOB, PROXY] = ['127.0.0.2', '127.0.0.3', '127.0.0.9'];
const CLIENTS = Array.from({ length: 20 }, (_, index) => `127.0.1.${index + 1}`);
const PREFETCH = { rsc: '1', 'next-router-prefetch': '1' };
let app: string;

beforeAll(async () => {
  app = await buildApp();
});

/** Every header in which a client might name another address. */
function forged(n = 1) {
  const address = `198.51.100.${n}`;
  const names = ['x-forwarded-for', 'x-real-ip', 'cf-connecting-ip', 'x-headgate-connection'];
  return { ...Object.fromEntries(names.map((name) => [name, address])), forwarded: `for=${address}` };
}

async function statuses(count, sendOne) {
  const seen = [];
  while (seen.length < count) seen.push((await sendOne(seen.length)).status);
  return seen;
}

async function keysAt(server, client, options, target = '/api/client') {
  return JSON.parse((await send(server, client, target, { method: 'POST', ...options })).body).keys;
}

function runAction(server, client, target, name, headers, body = '[]') {
  const { node } = JSON.parse(readFileSync(path.join(app, '.next/server/server-reference-manifest.json'), 'utf8'));
  const id = Object.keys(node).find((it) => node[it].exportedName === name);
  return send(server, client, target, { method: 'POST', headers: { 'next-action': id, ...headers }, body });
}

async function keyInAction(server, client, target, headers) {
  return /client=(.*?);/.exec((await runAction(server, client, target, 'whoAmI', headers)).body)?.[1];
}

async function logInByAction(server, client, target, password, headers) {
  const form = new FormData();
  form.set('_1_password', password);
  form.set('0', '["","$K1"]');
  const encoded = new Response(form);
  const type = { 'content-type': encoded.headers.get('content-type') };
  return runAction(server, client, target, 'login', { ...headers, ...type }, await encoded.text());
}

async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, 'listening');
  return { port: server.address().port };
}

/** A reverse proxy that appends its client's address, and sends all its clients down one connection. */
function proxyTo({ port }) {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  return listen((req, res) => {
    const chain = [req.headers['x-forwarded-for'] ?? [], req.socket.remoteAddress].flat().join(', ');
    const headers = { ...req.headers, connection: 'keep-alive', 'x-forwarded-for': chain };
    const options = { host: '127.0.0.1', port, localAddress: PROXY, agent, method: req.method, path: req.url, headers };
    req.pipe(request(options, (answer) => answer.pipe(res.writeHead(answer.statusCode, answer.headers))));
  });
}

describe('with no setting, a client is its socket', () => {
  test.each([
    ['a route handler', async (server, ...rest) => (await keysAt(server, rest[0], { headers: rest[1] })).join()],
    ['an action', (server, client, headers) => keyInAction(server, client, '/api/action', headers)],
  ])('in %s, from the request that loads it', async (_, keyOf) => {
    const server = await startApp(app);
    expect(await keyOf(server, ANN, forged(1))).toBe(ANN);
    expect(await keyOf(server, BOB, forged(1))).toBe(BOB);
    expect(await keyOf(server, ANN, forged(2))).toBe(ANN);
  });

  test('in proxy.ts, from the request that loads it', async () => {
    const server = await startApp(app);
    const seen = await statuses(11, (n) => send(server, ANN, '/', { headers: forged(n) }));
    expect(seen).toEqual([...Array(10).fill(200), 429]);
    expect((await send(server, BOB, '/')).headers.ratelimit).toMatch(/^"pages";r=9;/);
  });

  test.each([
    ['no headers', () => ({})],
    ['forged headers', forged],
  ])('when many clients with %s are the first', async (_, headersOf) => {
    const server = await startApp(app);
    const keys = await Promise.all(CLIENTS.map((client, n) => keysAt(server, client, { headers: headersOf(n) })));
    expect(keys).toEqual(CLIENTS.map((client) => [client]));
  });

  test('first requests that look alike get their own address or none', async () => {
    const server = await startApp(app);
    const keys = await Promise.all(CLIENTS.map((client) => keysAt(server, client, { headers: forged() })));
    for (const [n, seen] of keys.entries()) expect(seen.filter((key) => key !== CLIENTS[n] && key !== '-')).toEqual([]);
  });

  test('on connections that are kept alive, with requests that end in another order', async () => {
    const server = await startApp(app);
    const agent = new Agent({ keepAlive: true });
    onTestFinished(() => agent.destroy());
    await keysAt(server, ANN);
    for (let round = 0; round < 3; round++) {
      const options = { method: 'POST', headers: forged(), agent };
      const opened = CLIENTS.map((client) => ({ client, ...open(server, client, '/api/client', options) }));
      await Promise.all(opened.map(({ sent }) => new Promise((written) => sent.write('.', written))));
      const answers = opened.reverse().map(async ({ client, sent, answer }) => {
        sent.end();
        const { body, isReused } = await answer;
        expect([JSON.parse(body).keys, isReused]).toEqual([[client], round > 0]);
      });
      await Promise.all(answers);
    }
  });

  test("also if it sends all the headers that a handler saw on another's request", async () => {
    const server = await startApp(app);
    await keysAt(server, ANN);
    const { headers } = JSON.parse((await send(server, ANN, '/api/client', { method: 'POST' })).body);
    expect(headers['x-headgate-connection']).toBeDefined();
    expect(await keysAt(server, BOB, { headers })).toEqual([BOB]);
  });

  test('in an action that Next.js sends on from another page', async () => {
    const server = await startApp(app);
    await keysAt(server, ANN);
    for (const client of [ANN, BOB]) expect(await keyInAction(server, client, '/api/other', forged())).toBe(client);
    expect(await keyInAction(server, ANN, '/api/other', { connection: 'close, x-headgate-connection' })).toBe(ANN);
  });

  test("after proxy.ts has replaced the request's headers", async () => {
    const server = await startApp(app);
    for (const client of [ANN, BOB]) {
      const { body } = await send(server, client, '/client', { method: 'POST', headers: forged() });
      const { keys, headers } = JSON.parse(body);
      expect([keys, headers.a, headers.forwarded]).toEqual([[client], 'b', undefined]);
    }
  });

  test('on the page that an action redirects to', async () => {
    const server = await startApp(app);
    const { headers } = await logInByAction(server, ANN, '/login', 'open sesame');
    expect(headers['x-action-redirect']).toMatch(/^\/;/);
    expect((await send(server, ANN, '/')).headers.ratelimit).toMatch(/^"pages";r=7;/);
    expect((await send(server, '127.0.0.1', '/')).headers.ratelimit).toMatch(/^"pages";r=9;/);
  });

  test('and nothing warns of the X-Forwarded-For that Next.js writes', async () => {
    const server = await startApp(app);
    await statuses(6, () => send(server, ANN, '/api/items/7'));
    await expect.poll(server.log).toContain('items');
    expect(server.log()).not.toContain('HEADGATE_');
  });
});

describe('behind a proxy', () => {
  test.each(['1', PROXY])('trustProxy %s finds each client on a shared connection', async (trusted) => {
    const proxy = await proxyTo(await startApp(app, { TRUST_PROXY: trusted }));
    for (const client of [ANN, BOB]) {
      expect(await keysAt(proxy, client, { headers: forged() })).toEqual([client]);
      for (const page of ['/api/action', '/api/other']) {
        expect(await keyInAction(proxy, client, page, forged())).toBe(client);
      }
      expect((await send(proxy, client, '/')).headers.ratelimit).toMatch(/^"pages";r=9;/);
    }
  });

  test('a client that goes around it is not believed, though Next.js sends its action on from a trusted address', async () => {
    const server = await startApp(app, { TRUST_PROXY: `127.0.0.1,${PROXY}` });
    expect(await keysAt(server, ANN, { headers: forged() })).toEqual([ANN]);
    expect(await keyInAction(server, ANN, '/api/other', forged())).toBe(ANN);
  });

  test('on the edge runtime, the platform is the first hop', async () => {
    const proxy = await proxyTo(await startApp(app, { TRUST_PROXY: '1' }));
    for (const client of [ANN, BOB]) {
      expect(await keysAt(proxy, client, { headers: forged() }, '/api/edge')).toEqual([client]);
    }
  });
});

describe('the example', () => {
  test('a route handler has its parameters and its decision, and each client its own counter', async () => {
    const server = await startApp(app);
    const first = await send(server, ANN, '/api/items/7?view=full');
    expect(JSON.parse(first.body)).toEqual({ id: '7', view: 'full', remaining: 4 });
    expect(first.headers.ratelimit).toMatch(/^"items";r=4;/);
    expect(await statuses(5, () => send(server, ANN, '/api/items/8'))).toEqual([200, 200, 200, 200, 429]);
    expect((await send(server, BOB, '/api/items/8')).status).toBe(200);
  });

  test('only failed logins count, in the route and in the action together, from any page', async () => {
    const server = await startApp(app);
    const logIn = (password) => send(server, ANN, '/api/login', { method: 'POST', body: JSON.stringify({ password }) });
    const guess = async (client, page) => (await logInByAction(server, client, page, 'wrong', forged())).body;
    expect(await statuses(4, () => logIn('open sesame'))).toEqual([204, 204, 204, 204]);
    expect((await logIn('wrong')).status).toBe(401);
    for (const page of ['/login', '/api/other']) expect(await guess(ANN, page)).toContain('Wrong password');
    for (const page of ['/login', '/api/other']) expect(await guess(ANN, page)).toContain('Too many attempts');
    expect((await logIn('open sesame')).status).toBe(429);
    expect(await guess(BOB, '/api/other')).toContain('Wrong password');
  });

  test.each([
    ['/items/7', { 'next-router-prefetch': '1' }],
    ['/items/7', { purpose: 'prefetch', 'sec-purpose': 'prefetch', 'sec-fetch-dest': 'empty' }],
    ['/items/7?_rsc', { rsc: '1' }],
    ['/items/7', { ...PREFETCH, 'next-router-prefetch': '2' }],
    ['/items/7', { ...PREFETCH, 'next-router-prefetch': ['1', '1'] }],
    ['/items/7', { ...PREFETCH, rsc: '1, 0' }],
    ['/items/7.svg', {}],
    ['/logo.svg/../items/7', {}],
    ['/_next/other', {}],
  ])('%s with %j counts as a page', async (target, headers) => {
    const server = await startApp(app);
    const seen = await statuses(11, () => send(server, ANN, target, { headers }));
    expect(seen.indexOf(429)).toBe(10);
  });

  test("an action counts as a page, also with a prefetch's headers", async () => {
    const server = await startApp(app);
    const headers = { ...PREFETCH, 'x-http-method-override': 'GET' };
    const seen = await statuses(11, () => logInByAction(server, ANN, '/login', 'wrong', headers));
    expect(seen.indexOf(429)).toBe(10);
  });

  test.each(['/items/../logo.svg', '/items/%2e%2e/logo.svg', '/items/..%2flogo.svg', '/items/..;/logo.svg'])(
    '%s is the public file, or counts',
    async (target) => {
      const { headers, body } = await send(await startApp(app), ANN, target);
      expect(headers.ratelimit ?? body).toMatch(/^"pages";r=9;|^<svg/);
    },
  );

  test("a prefetch's headers buy no page, and have a limit of their own", async () => {
    const server = await startApp(app);
    async function follow(client, headers) {
      const first = await send(server, client, '/items/7', { headers });
      return first.status === 307 ? send(server, client, first.headers.location, { headers }) : first;
    }
    expect((await follow(BOB, { rsc: '1' })).body).toContain('About item 7');
    const { status, body } = await follow(BOB, PREFETCH);
    expect([status, body.includes('About item')]).toEqual([200, false]);

    const prefetch = (client) => send(server, client, '/', { headers: PREFETCH });
    expect((await statuses(301, () => prefetch(ANN))).indexOf(429)).toBe(300);
    expect(await statuses(11, () => send(server, ANN, '/'))).toEqual([...Array(10).fill(200), 429]);
    await statuses(10, () => send(server, BOB, '/'));
    const refusal = await prefetch(BOB);
    expect([refusal.status, JSON.parse(refusal.body)['violated-policies']]).toEqual([429, ['pages']]);
    expect(refusal.headers['retry-after']).toMatch(/^\d+$/);
    expect((await send(server, BOB, '/logo.svg')).status).toBe(200);
  });
});

describe('the example in Chromium', () => {
  async function visit(target) {
    const { origin } = await startApp(app);
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const opened = await openPage(browser, `${origin}/logo.svg`);
    const responses = [];
    opened.page.on('response', (response) => responses.push(response));
    await opened.page.goto(origin + target);
    const prefetched = () => responses.filter((it) => it.request().headers()['next-router-prefetch']);
    // The router prefetches once it runs.
    await expect.poll(() => prefetched().length, { timeout: 60_000 }).toBeGreaterThan(0);
    return { ...opened, origin, prefetched, refused: () => responses.filter((it) => it.status() === 429) };
  }

  test('a visitor opens ten pages, whatever they prefetch and show, and the eleventh is refused', async () => {
    const { page, see, faults, origin, prefetched, refused } = await visit('/');
    await expect.poll(() => prefetched().length, { timeout: 60_000 }).toBeGreaterThan(3);
    for (let id = 1; id <= 4; id++) {
      await page.getByRole('link', { name: `Item ${id}`, exact: true }).click();
      await see(`About item ${id}`);
      expect((await page.goto(origin)).status()).toBe(200);
    }
    expect([refused(), faults]).toEqual([[], []]);
    expect((await page.goto(`${origin}/items/5`)).status()).toBe(200);
    expect((await page.goto(`${origin}/items/6`)).status()).toBe(429);
  });

  test('the form lets the right password in, and stops guesses', async () => {
    const { page, see, button, faults } = await visit('/login');
    async function submit(password) {
      await page.getByLabel('Password').fill(password);
      await Promise.all([page.waitForResponse((it) => it.request().method() === 'POST'), button('Submit').click()]);
    }
    await submit('open sesame');
    await see('Item 12');
    await page.getByRole('link', { name: 'Log in' }).click();
    for (let guess = 0; guess < 3; guess++) {
      await submit('wrong');
      await see('Wrong password.');
    }
    await submit('open sesame');
    await see(/Too many attempts\. Try again in \d+ seconds\./);
    expect(faults).toEqual([]);
  });
});

test.each([
  ['url', 3],
  ['request', 3],
  ['all-rules', 3],
  ['all-rules-request', 3],
  ['cached', 2],
  ['cached-request', 2],
  ['request-that-caches', 2],
])("in a Server Component, pacedFetch's retry reaches the partner: %s", async (call, secondPageSees) => {
  let calls = 0;
  const partner = await listen((_req, res) => {
    res.writeHead(++calls === 1 ? 429 : 200, { 'retry-after': '0' }).end(`call ${calls}`);
  });
  const server = await startApp(app, { PARTNER: `http://127.0.0.1:${partner.port}` });
  const render = async () => /partner=.*?;/.exec((await send(server, ANN, `/api/paced?call=${call}`)).body)?.[0];
  expect(await render()).toBe('partner=200 call 2;');
  expect(await render()).toBe(`partner=200 call ${secondPageSees};`);
});
