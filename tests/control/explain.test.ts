import { once } from 'node:events';
import { rateLimit } from '@headgate/express';
import express from 'express';
import { expect, onTestFinished, test } from 'vitest';
import { rule, startProcess } from './rig.ts';

const CUSTOMERS = { 'key-1': { id: 'c1', plan: 'free' }, 'key-2': { id: 'c2', plan: 'pro' } };
const attributes = {
  account: ({ body }) => body?.email?.trim().toLowerCase(),
  customer: async (req) => CUSTOMERS[req.get('X-API-Key')]?.id,
  plan: async (req) => CUSTOMERS[req.header('x-api-key')]?.plan,
};
const rules = [
  rule('login', 2, { match: { method: 'POST', path: '/login' }, key: 'attr.account', blockFor: '10m' }),
  rule(
    'quota',
    { by: 'attr.plan', values: { pro: 3 }, default: 1 },
    { match: { path: '/api/**' }, key: 'attr.customer' },
  ),
  rule('search', 1, { match: (req) => req.path === '/search', key: (req) => req.query.q }),
  rule('trial', 0, { dryRun: true }),
];

async function explainer(limiter, options = {}) {
  const process = await startProcess({ limiter, ...options });
  return { ...process, explain: async (request) => (await process.call('POST /explain', request)).body };
}

test('the verdict is what the real request then gets', async () => {
  const { limiter, explain } = await explainer({ attributes, rules });
  const app = express().use(express.json(), rateLimit(limiter), (_, response) => response.end());
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  for (const [{ method = 'GET', path, headers, body }, passes] of [
    [{ path: '/api/me', headers: { 'X-Api-Key': 'key-1' } }, 1],
    [{ path: '/api/me', headers: { 'x-api-key': 'key-2' } }, 3],
    [{ path: '/api/me' }, 1],
    [{ method: 'POST', path: '/login', body: { email: ' Jane@Example.com' } }, 2],
    [{ method: 'POST', path: '/login', body: { email: 'jane@example.com' } }, 0],
    [{ path: '/search?q=a' }, 1],
  ]) {
    for (let count = 0; count < 4; count++) {
      const url = origin + path;
      const { verdict } = await explain({ ip: '127.0.0.1', method, url, headers, body, complete: true });
      const init = { method, headers: { ...headers, 'content-type': 'application/json' }, body: JSON.stringify(body) };
      const { status } = await fetch(url, init);
      expect([verdict.outcome === 'passed', status], path).toEqual(count < passes ? [true, 200] : [false, 429]);
      expect(verdict.outcome).not.toBe('unknown');
    }
  }
});

test.each([
  ['Koa', (ctx) => `${ctx.get('x-a')} ${ctx.request.body.b} ${ctx.query.c} ${ctx.cookies.get('d')}`],
  ['Fastify', (req) => `${req.headers['x-a']} ${req.body.b} ${req.query.c} ${req.cookies.d}`],
  ['Hono', async (c) => `${c.req.header('x-a')} ${(await c.req.json()).b} ${c.req.query('c')} 4`],
  ['fetch', async (request) => `${request.headers.get('X-A')} ${(await request.json()).b} 3 4`],
])('a function written for %s runs', async (_, user) => {
  const { explain } = await explainer({
    attributes: { user },
    rules: [rule('a', 0, { match: { attr: { user: '1 2 3 4' } } })],
  });
  const { verdict } = await explain({ url: '/?c=3', headers: { 'x-a': '1', cookie: 'd=4' }, body: { b: 2 } });
  expect(verdict).toEqual({ outcome: 'limited', ruleId: 'a', partial: false });
});

test.each([
  ['a key', { key: 'attr.user', onMissingKey: 'skip' }, 'attr.user'],
  ['a condition', { match: { attr: { user: 'jane' } } }, 'attr.user'],
  ['an exception', { skip: { attr: { variable: { exists: false } } } }, 'attr.variable'],
  ['a key whose function hides the error', { key: 'attr.careful' }, 'attr.careful'],
  ['a limit', { limit: { from: 'attr.user', default: 5 } }, 'attr.user'],
  ['a function of the rule', { key: (req) => req.session?.id, onLookupFailure: 'open' }, 'the result of a function'],
])('what only a middleware knows leaves %s open', async (_, fields, need) => {
  const unknowable = {
    user: (req) => req.user?.id,
    variable: (c) => c.get('user'),
    careful: (req) =>
      Promise.resolve()
        .then(() => req.session.id)
        .catch(() => 'guest'),
  };
  const { explain } = await explainer({ attributes: unknowable, rules: [rule('a', 5, fields), rule('b')] });
  const { verdict, rules } = await explain({ url: '/', complete: true });
  expect(verdict).toMatchObject({ outcome: 'unknown', needs: [need] });
  expect(rules.map(({ outcome }) => outcome)).toEqual([undefined, 'passed']);
});

test('an unknown attribute matters only where it is read, and not beside a sure refusal', async () => {
  const own = [rule('a', 5, { match: { path: '/a/**' }, key: 'attr.user' }), rule('b', 0, { match: { path: '/a/b' } })];
  const { explain } = await explainer({ attributes: { user: (req) => req.user.id }, rules: own });
  const outcome = async (url, given) => (await explain({ url, attributes: given })).verdict.outcome;
  expect([await outcome('/'), await outcome('/a'), await outcome('/a/b')]).toEqual(['passed', 'unknown', 'limited']);
  expect(await outcome('/a', { 'attr.user': 'jane' })).toBe('passed');
});

test('an unknown tenant may have rules, and a tenant does not see all of them', async () => {
  const authorize = (user, _, entry) => user === 'editor' || entry === 'tenant:acme';
  const { explain, limiter, as } = await explainer({ attributes: { tenant: (req) => req.org?.id } }, { authorize });
  limiter.setRules([rule('a')], 'tenant:acme');
  expect((await explain({})).verdict).toMatchObject({ outcome: 'unknown', needs: ['attr.tenant'] });
  const { body } = await as('acme')('POST /explain', { attributes: { tenant: 'acme' } });
  expect(body.verdict).toEqual({ outcome: 'passed', partial: true });
});

test('a tenant is told neither an error nor which other rule refuses first', async () => {
  const fail = () => Promise.reject(new Error('10.0.0.5 is down'));
  const authorize = (user, _, entry) => user === 'editor' || entry === 'tenant:acme';
  const options = { store: { take: fail, amend: fail }, combine: 'in-order', attributes: { tenant: () => 'acme' } };
  const rules = [rule('closed-door', 0, { match: { path: '/closed' } })];
  const { limiter, as } = await explainer({ ...options, rules }, { authorize, storage: 'memory' });
  limiter.setRules([rule('a', 5, { dryRun: true })], 'tenant:acme');
  const last = async (user, url) => (await as(user)('POST /explain', { url })).body.rules.at(-1);
  expect(await last('editor', '/')).toMatchObject({ byFallback: true, reason: expect.stringContaining('10.0.0.5') });
  expect(await last('acme', '/')).toMatchObject({
    byFallback: true,
    reason: "the store failed, so by the fallback's count it would pass, with 5 remaining (dry run)",
  });
  expect((await last('editor', '/closed')).reason).toContain('closed-door');
  expect(await last('acme', '/closed')).toMatchObject({
    notAsked: true,
    reason: 'not asked, since an earlier rule refuses first',
  });
});

test('input is trimmed, a whole URL names its host, and half an address is refused', async () => {
  const match = { method: 'POST', host: 'api.example.com', path: '/a', ip: '203.0.113.7' };
  const { explain } = await explainer({ rules: [rule('a', 0, { match })] });
  const request = { ip: ' 203.0.113.7 ', method: 'post ', url: ' https://API.example.com:8443/a#top' };
  expect((await explain(request)).verdict.outcome).toBe('limited');
  for (const url of ['api.example.com/a', 'api.example.com:8443/a?b=1']) {
    expect((await explain({ ...request, url })).verdict.outcome, url).toBe('limited');
  }
  for (const ip of ['203.0.113', '203.0.113.256', '203.0.113.0/24']) {
    expect(await explain({ ip })).toMatchObject({ status: 422, problems: [{ path: 'ip' }] });
  }
});

test.each(['- { id: a, limit: 0 }', 'version: 1\nrules:\n  - { id: a, limit: 0 }'])(
  'a draft may be %j',
  async (text) => {
    const { call } = await startProcess();
    const { body } = await call('POST /documents/platform/simulate', { request: {}, rules: text });
    expect(body.verdict.ruleId).toBe('a');
  },
);

test('behind a proxy, an attribute that reads the framework’s ip is unresolved', async () => {
  const { call } = await startProcess({ limiter: { attributes: { network: (req) => req.ip } } });
  const unresolved = async (headers) =>
    (await call('POST /explain', { ip: '10.0.0.1', headers })).body.unresolvedAttributes;
  expect([await unresolved({}), await unresolved({ 'X-Forwarded-For': '203.0.113.7' })]).toEqual([[], ['network']]);
});
