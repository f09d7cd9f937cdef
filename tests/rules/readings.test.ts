import { expect, test, vi } from 'vitest';
import { PER_MINUTE, rig } from './rig.ts';

const DENY = { id: 'r', limit: 0 };
const reporting = (host, query) => ({ native: {}, reported: { host: () => host, query: (_, name) => query?.[name] } });

const DISAGREEMENTS = [
  [{ host: 'a.test' }, { headers: { host: 'b.test' }, ...reporting('A.test') }],
  [{ host: 'a.test' }, { headers: { host: 'a.test' }, ...reporting('b.test') }],
  [{ host: 'a.test' }, { headers: { ':authority': 'b.test', host: 'a.test' } }],
  [{ host: 'a.test' }, { headers: { ':authority': 'a.test', host: 'b.test' } }],
  [{ host: 'a.test' }, { url: 'http://a.test/', headers: { host: 'b.test' } }],
  [{ query: { format: 'csv' } }, { url: '/?[format]=csv', ...reporting(undefined, { format: 'csv' }) }],
  [{ query: { format: 'csv' } }, { url: '/?format=csv', ...reporting(undefined, {}) }],
  [{ query: { format: 'csv' } }, { url: '/?format=csv', ...reporting(undefined, { format: ['csv', 'pdf'] }) }],
  [{ query: { page: { exists: false } } }, { url: '/??page=1', ...reporting(undefined, { page: '1' }) }],
];

test.each(DISAGREEMENTS)(
  'one reading is enough for %j to select %j, and not to excuse it',
  async (condition, request) => {
    for (const fields of [{ match: condition }, { skip: condition }, { match: { not: condition } }]) {
      expect((await rig({ ...DENY, ...fields }).check(request)).allowed, JSON.stringify(fields)).toBe(false);
    }
  },
);

test('readings that agree excuse a request', async () => {
  const { check } = rig({ ...DENY, skip: { host: 'a.test', query: { format: 'csv' } } });
  const request = { url: 'http://a.test/?format=csv', headers: { host: 'A.test:80' } };
  expect((await check({ ...request, ...reporting('a.test', { format: 'csv' }) })).allowed).toBe(true);
});

test('a key takes the framework’s reading', async () => {
  const { check } = rig({ id: 'r', limit: 1, ...PER_MINUTE, key: ['host', 'query.user'], revealKey: true });
  const request = { url: '/?[user]=ann&user=other', headers: { host: 'a.test,other' } };
  const { results } = await check({ ...request, ...reporting('a.test', { user: ['ann', 'other'] }) });
  expect(results[0].key).toBe('a.test,ann');
});

test('the framework is not asked for what no rule reads', async () => {
  const reported = { host: vi.fn(), query: vi.fn() };
  await rig({ id: 'r', limit: 1, ...PER_MINUTE, match: { path: '/' } }).check({ url: '/?a=1', native: {}, reported });
  expect([reported.host.mock.calls, reported.query.mock.calls]).toEqual([[], []]);
});

const ONCE = { id: 'r', limit: 1, ...PER_MINUTE, revealKey: true };
const overridden = (method, to, url = '/') => ({ method, url, headers: { 'X-HTTP-Method-Override': to } });

test.each([
  [{ path: '/login' }, { url: '/login.data' }],
  [{ path: '/login' }, { url: '/login/.data' }],
  [{ path: '/login' }, { url: '/login/..data' }],
  [{ path: '/login' }, { url: '/login/x/%2e..data' }],
  [{ path: '/users/_' }, { url: '/users/_.data' }],
  [{ path: '/app' }, { url: '/app/_root.data' }],
  [{ path: { suffix: '.data' } }, { url: '/login.data' }],
  [{ path: { equals: '/login' } }, { url: '/login.data' }],
  [{ path: '/login' }, { url: '/signin', rewrites: ['/login'] }],
  [{ path: '/signin' }, { url: '/signin', rewrites: ['/login'] }],
  [{ path: { suffix: '/' } }, { url: '/signin/', rewrites: ['/login'] }],
  [{ method: 'DELETE' }, overridden('POST', 'delete')],
  [{ method: 'DELETE' }, overridden('POST', 'DELETE, PUT')],
  [{ method: 'POST' }, overridden('POST', 'DELETE')],
  [{ method: 'POST' }, overridden('DELETE', 'DELETE')],
  [{ method: 'DELETE' }, { method: 'POST', url: '/?%5Fmethod=DELETE' }],
  [{ method: 'DELETE', path: '/a.data' }, overridden('POST', 'DELETE', '/a.data')],
])('one path or method is enough for %j to select %j, and not to excuse it', async (condition, request) => {
  for (const fields of [{ match: condition }, { skip: condition }, { match: { not: condition } }]) {
    expect((await rig({ ...DENY, ...fields }).check(request)).allowed, JSON.stringify(fields)).toBe(false);
  }
});

test.each([
  [{ key: 'path' }, '/users/7'],
  [{ match: { path: '/users/:id' }, key: 'param.id' }, '7'],
  [{ match: { path: '/users/:id/**' }, key: ['param.id', 'path'] }, '7,/users/7'],
])('with %j, every request for a route has the key %s', async (fields, key) => {
  const { check } = rig({ ...ONCE, ...fields });
  const urls = ['/users/7', '/users/7.data', '/users/7/_.data', '/users/7%2Edata', '/users/7/x/...data'];
  for (const url of urls) expect((await check({ url })).results[0].key, url).toBe(key);
});

test.each([
  [{ match: { path: '/users/:id' }, key: ['param.id', 'path'] }, '7,/users/7'],
  [{ key: 'path' }, '/me'],
])('with %j, a rewritten request has the key of the first path that fits, %s', async (fields, key) => {
  const { check } = rig({ ...ONCE, ...fields });
  expect((await check({ url: '/me', rewrites: ['/users/7'] })).results[0].key).toBe(key);
});

test.each([
  [{}, overridden('POST', 'PUT'), 'POST'],
  [{ match: { method: ['POST', 'PUT'] } }, overridden('POST', 'PUT'), 'POST'],
  [{ match: { method: 'DELETE' } }, overridden('POST', 'DELETE'), 'DELETE'],
])('an override gains no counter of a rule with %j', async (fields, request, key) => {
  expect((await rig({ ...ONCE, ...fields, key: 'method' }).check(request)).results[0].key).toBe(key);
});

test.each([
  [{ url: '/login/ann' }, 0],
  [{ url: '/signin/ann', rewrites: ['/login/ann'] }, 0],
  [overridden('POST', 'PUT', '/login/ann'), 1],
  [overridden('GET', 'POST', '/login/ann'), 1],
  [{ url: '/login/ann.data' }, 1],
  [{ url: '/login/ann/_.data' }, 1],
  [{ url: '/x/../login/ann' }, 1],
])('a 200 for %j, which another handler may have sent, leaves %i failed logins', async (request, used) => {
  const { check, limiter } = rig({
    ...ONCE,
    limit: 5,
    match: { method: 'POST', path: '/login/:user' },
    key: 'param.user',
    countWhen: { status: 401 },
    resetWhen: { status: '2xx' },
  });
  await (await check({ method: 'POST', url: '/login/ann' })).settle({ status: 401 });
  await (await check({ method: 'POST', ...request })).settle({ status: 200 });
  expect((await limiter.usage('r', 'ann')).used).toBe(used);
});

test('a login that an override may send to another handler clears nothing', async () => {
  const login = { match: { method: 'POST' }, countWhen: { status: 401 }, resetWhen: { status: 200 } };
  const { admitted } = rig({ id: 'r', limit: 3, window: '1m', ...login });
  const post = { method: 'POST', url: '/login' };
  await admitted(2, post, { status: 401 });
  await admitted(1, { ...post, headers: { 'x-http-method-override': 'GET' } }, { status: 200 });
  expect(await admitted(3, post, { status: 401 })).toBe(1);
});

test('a second override gets a client no counter of its own', async () => {
  const { admitted } = rig({ id: 'r', limit: 2, window: '1m', key: 'method', match: { not: { method: 'POST' } } });
  let passed = 0;
  for (const junk of 'ABCDEF') {
    passed += await admitted(1, { method: 'POST', url: '/x?_method=DELETE', headers: { 'x-http-method': junk } });
  }
  expect(passed).toBe(2);
});

test('a rewrite that drops a variable does not merge its keys', async () => {
  const { admitted } = rig({ id: 'r', limit: 1, window: '1m', match: { path: '/org/:org' }, key: 'param.org' });
  for (const org of 'ab') expect(await admitted(2, { url: `/org/${org}`, rewrites: ['/org/current'] })).toBe(1);
});

test('a client cannot blank its path in the log by sending it as its key', async () => {
  const { admitted, events } = rig({ id: 'r', limit: 1, window: '1m', key: 'header.x-key' });
  await admitted(2, { url: '/admin/export', headers: { 'x-key': '/admin/export' } });
  expect(events.refused).toMatchObject([{ path: '/admin/export' }]);
});
