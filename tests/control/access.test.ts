import { createControl } from '@headgate/control';
import { ConfigError, createLimiter } from '@headgate/core';
import { memoryStore } from '@headgate/memory';
import { describe, expect, test } from 'vitest';
import { description, verdict } from './contract.ts';
import { ORIGIN, policy, rule, startProcess } from './rig.ts';

const RULE = '/documents/tenant:acme/rules/export';
const ownDocument = (user, _permission, entry) => user === 'editor' || entry.split('/')[0] === `tenant:${user}`;

describe('options', () => {
  const limiter = createLimiter({ store: memoryStore() });
  const good = { limiter, authenticate: () => 'editor', authorize: () => true };

  test.each([
    [{ authenticate: undefined }, 'authenticate: is missing'],
    [{ authorize: true }, 'authorize: got true'],
    [{ limiter: {} }, 'made by createLimiter'],
    [{ approval: false }, 'use `approvals`'],
    [{ basePath: 'admin' }, `starts with '/'`],
    [{ storage: { url: undefined } }, 'storage.url: is missing'],
    [{ storage: 'redis://:secret@127.0.0.1' }, /storage: expected 'memory', \{ url \} or \{ client \}$/],
    [{ trustedOrigins: ['https://example.com/admin'] }, 'without a path'],
    [{ metrics: { registry: {} } }, 'prom-client'],
  ])('%j does not start', (bad, message) => {
    expect(() => createControl({ ...good, ...bad })).toThrow(ConfigError);
    expect(() => createControl({ ...good, ...bad })).toThrow(message);
  });
});

describe('every route in the OpenAPI file', () => {
  const values = { document: 'platform', rule: 'a', revision: 0 };
  const operations = Object.entries(description.paths).flatMap(([path, item]) =>
    ['get', 'put', 'post', 'delete'].filter((method) => item[method]).map((method) => [method.toUpperCase(), path]),
  );
  const open = ['/', '/me', '/openapi.json'];
  const filtered = { '/documents': 'documents', '/proposals': 'proposals', '/explain': 'rules' };

  test('is valid, and is what the handler serves', async () => {
    expect(verdict).toEqual({ valid: true });
    const { body } = await (await startProcess()).call('GET /openapi.json');
    expect(Object.keys(body.paths)).toEqual(Object.keys(description.paths));
  });

  test.each(operations)('%s %s needs a name and a permission', async (method, template) => {
    const { as, call } = await startProcess({ platform: [rule('a')], authorize: ownDocument });
    const { proposal } = (await call('DELETE /documents/platform/rules/a')).body;
    const path = template.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? proposal.id);
    const send = (user) => as(user)(`${method} ${path}`, method === 'GET' ? undefined : {});
    expect((await send(undefined)).status).toBe(401);
    const { status, body } = await send('stranger');
    if (filtered[path]) expect(body[filtered[path]]).toEqual([]);
    else expect(status).toBe(open.includes(path) ? 200 : 403);
  });
});

test('authorize is asked about each rule that changes', async () => {
  const asked = [];
  const authorize = (user, permission, entry) => {
    asked.push(`${permission} ${entry}`);
    return user === 'editor' || entry !== 'tenant:acme/rules/locked';
  };
  const { as, call, limits } = await startProcess({ authorize });
  await call(`PUT ${RULE}`, rule('export'));
  expect(asked).toEqual(['write tenant:acme/rules/export']);
  await call('PUT /documents/tenant:acme/rules/locked', rule('locked'));
  const apply = async (...rules) => (await as('acme')('PUT /documents/tenant:acme', policy(...rules))).status;
  expect(await apply(rule('export', 9), rule('locked'))).toBe(200);
  expect(await apply(rule('export', 1))).toBe(403);
  expect(await apply(rule('locked'), rule('export', 1))).toBe(403);
  expect((await as('acme')('POST /documents/tenant:acme/revisions/1/rollback')).status).toBe(403);
  expect(await limits('acme')).toEqual({ 'tenant:acme/export': 9, 'tenant:acme/locked': 5 });
});

test('a tenant sees and touches its own document only', async () => {
  const limiter = { rules: [rule('secret', 0)], combine: 'in-order' };
  const { as, call } = await startProcess({ authorize: ownDocument, limiter });
  for (const name of ['acme', 'rival']) await call(`PUT /documents/tenant:${name}/rules/export`, rule('export'));
  const acme = as('acme');
  expect((await acme('GET /documents')).body.documents.map((it) => it.document)).toEqual(['tenant:acme']);
  expect((await acme('POST /explain', { attributes: { tenant: 'rival' } })).body.rules).toEqual([]);
  const { rules } = (await acme('POST /explain', { attributes: { tenant: 'acme' } })).body;
  expect([rules.length, JSON.stringify(rules).includes('secret')]).toEqual([1, false]);
  const reset = (send, path) => send(`POST /documents/${path}/keys/reset`, { key: '192.0.2.1' });
  expect((await reset(acme, 'tenant:rival/rules/export')).status).toBe(403);
  expect((await reset(call, 'platform/rules/tenant:rival%2Fexport')).status).toBe(404);
});

test('a tenant cannot make the host’s functions tell it about another', async () => {
  const attributes = { tenant: (req) => req.headers.host, plan: (req) => `${req.headers.host}-plan` };
  const { as, call } = await startProcess({ authorize: ownDocument, limiter: { attributes } });
  const rules = [rule('spy', 5, { key: 'attr.plan', revealKey: true })];
  await call('PUT /documents/tenant:acme', policy(...rules));
  const keysSeen = async (user, host) => {
    const request = { headers: { host }, attributes: { tenant: 'acme' } };
    const simulated = await as(user)('POST /documents/tenant:acme/simulate', { request, rules });
    const explained = await as(user)('POST /explain', request);
    expect(explained.body).toEqual(simulated.body);
    return [explained.body.rules[0].key, explained.body.unresolvedAttributes];
  };
  expect(await keysSeen('acme', 'acme')).toEqual(['acme-plan', []]);
  expect(await keysSeen('acme', 'rival')).toEqual(['(none)', ['plan']]);
  expect(await keysSeen('acme', 'acme/rival')).toEqual(['(none)', ['plan']]);
  expect(await keysSeen('editor', 'rival')).toEqual(['rival-plan', []]);
});

test('no route takes more work from a tenant than its share', async () => {
  const { call } = await startProcess();
  const costly = (id) => rule(id, 5, { match: { path: `/**${'/a'.repeat(200)}` } });
  expect((await call(`PUT ${RULE}`, costly('export'))).status).toBe(200);
  const simulate = (request, ...rules) => call('POST /documents/tenant:acme/simulate', { request, rules });
  for (const [{ status, body }, cause] of [
    [await call('PUT /documents/tenant:acme/rules/more', costly('more')), 'may scan'],
    [await call('PUT /documents/tenant:acme?mode=merge', policy(costly('more'))), 'may scan'],
    [await simulate({}, costly('a'), costly('b')), 'may scan'],
    [await simulate({ url: '/a'.repeat(20_000) }), 'a request may take 32768 bytes'],
  ]) {
    expect([status, body.detail]).toEqual([422, expect.stringContaining(cause)]);
  }
});

test.each([
  ['a truthy answer', { authorize: () => 'no' }, 403],
  ['an authorize that throws', { authorize: () => Promise.reject(new Error('database password')) }, 500],
  ['an authenticate that throws', { authenticate: () => Promise.reject(new Error('database password')) }, 500],
  ['a principal without an id', { authenticate: () => ({ name: 'editor' }) }, 500],
  ['true as a principal', { authenticate: () => true }, 500],
])('%s lets nobody in', async (_, options, status) => {
  const { call, limits, codes } = await startProcess(options);
  const answer = await call(`PUT ${RULE}`, rule('export'));
  expect([answer.status, await limits('acme')]).toEqual([status, {}]);
  expect(answer.body.detail).not.toContain('password');
  expect(codes()).toEqual(status === 500 ? ['HEADGATE_CONTROL_REQUEST_FAILED'] : []);
});

test('authenticate gets the second argument, and may answer by itself', async () => {
  const authenticate = (_request, native) => native?.user ?? Response.redirect(`${ORIGIN}/login`);
  const { control } = await startProcess({ authenticate });
  expect((await control.fetch(new Request(`${ORIGIN}/me`))).headers.get('location')).toBe(`${ORIGIN}/login`);
  expect(await (await control.fetch(new Request(`${ORIGIN}/me`), { user: { id: 0 } })).json()).toEqual({ id: '0' });
});

test.each([
  [{ 'sec-fetch-site': 'cross-site' }, 403],
  [{ 'sec-fetch-site': 'same-site', origin: 'https://blog.example.com' }, 403],
  [{ origin: 'http://127.0.0.1:81' }, 403],
  [{ origin: 'null' }, 403],
  [{ 'content-type': 'application/x-www-form-urlencoded' }, 415],
  [{ 'content-type': 'multipart/form-data; boundary=x' }, 415],
  [{ 'content-type': 'Text/Plain; application/json' }, 415],
  [{ origin: ORIGIN }, 200],
  [{ 'sec-fetch-site': 'same-origin', origin: 'https://in-front-of-a-proxy.example.com' }, 200],
  [{ 'sec-fetch-site': 'same-site', origin: 'https://admin.example.com' }, 200],
])('a POST with %j gets %i', async (headers, status) => {
  const { call, limits } = await startProcess({ trustedOrigins: ['https://admin.example.com'] });
  await call(`PUT ${RULE}`, rule('export'));
  expect((await call('POST /documents/tenant:acme/revisions/0/rollback', undefined, headers)).status).toBe(status);
  expect(Object.keys(await limits('acme'))).toHaveLength(status === 200 ? 0 : 1);
});

test('an endless body is cut off at the limit', async () => {
  const { control } = await startProcess({ maxBodyBytes: 4096 });
  let sent = 0;
  const body = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(++sent && 1024)) });
  const headers = { 'x-user': 'editor', 'content-type': 'application/json' };
  const response = await control.fetch(new Request(ORIGIN + RULE, { method: 'PUT', headers, body, duplex: 'half' }));
  expect(response.status).toBe(413);
  expect(sent).toBeLessThan(10);
});

test('wrong paths and methods, HEAD, and a closed control get plain answers', async () => {
  const { call, control } = await startProcess();
  expect((await call('GET /admin/me')).body.detail).toContain('basePath');
  const wrong = await call(`POST ${RULE}`);
  expect([wrong.status, wrong.headers.get('allow')]).toEqual([405, 'GET, HEAD, PUT, DELETE']);
  expect((await call(`PUT ${RULE}`, '{}', { 'content-type': 'text/html' })).status).toBe(415);
  const head = await control.fetch(
    new Request(`${ORIGIN}/documents/platform`, { method: 'HEAD', headers: { 'x-user': 'a' } }),
  );
  expect([head.status, head.headers.get('etag'), await head.text()]).toEqual([200, '"0"', '']);
  await control.close();
  expect((await call('GET /me')).status).toBe(503);
});
