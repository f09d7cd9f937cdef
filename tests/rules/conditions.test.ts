import { describe, expect, test } from 'vitest';
import { PER_MINUTE, rig } from './rig.ts';

async function applies(fields, request, time = 0) {
  const { check, at } = rig({ id: 'r', limit: 0, ...fields });
  at(time);
  return !(await check(request)).allowed;
}

const url = (url) => ({ url });
const host = (host) => ({ headers: { host } });
const ip = (ip) => ({ ip });
const header = (value) => ({ headers: { 'x-a': value } });
const cookie = (cookie) => ({ headers: { cookie } });
const attr = (a, b) => ({ attributes: { a, b } });
const method = (method) => ({ method });

// A condition, how to make a request, the values for which it holds, and those for which it does not.
test.each([
  [{ method: 'get' }, method, ['GET', 'get', 'HEAD'], ['POST', undefined]],
  [{ method: ['HEAD', 'PUT'] }, method, ['HEAD', 'PUT'], ['GET']],
  [{ path: '/' }, url, ['/', '/?a', '//', '/a/..', '/../..', 'http://h', 'http://h?a=/b'], ['/a', undefined]],
  [{ path: '/a/:id' }, url, ['/a/1', '/A/1/', '/a/1%2F2', '/a/..', '/a/%zz'], ['/a', '/a/', '/a//', '/a/1/2']],
  [{ path: '/a/*.csv' }, url, ['/a/x.csv', '/a/.CSV', '/a/x.csv;v=1'], ['/a/x/y.csv', '/a/x.csvx']],
  [{ path: '/a*b*ba' }, url, ['/abba', '/a-b-ba'], ['/aba', '/ab/ba']],
  [{ path: '/a/**' }, url, ['/a', '/a/', '/a/b/c', '/a/../b', '/b/../a'], ['/ab', '/']],
  [{ path: '/**/x/**/y' }, url, ['/x/y', '/a/x/x/b/y/y'], ['/y/x', '/x/y/z']],
  [{ path: '/Café/' }, url, ['/caf%C3%A9', '/CAF%c3%89'], ['/caf%E9', '/cafe']],
  [{ path: '/a%20b' }, url, ['/a%20b'], ['/a+b', '/a%2520b']],
  [{ path: '/a/b' }, url, ['/a\\b', '/a//b'], ['/a%2Fb', '/a%5Cb']],
  [{ path: '/v1/jobs:cancel' }, url, ['/v1/jobs:cancel', '/v1/jobs%3Acancel'], ['/v1/jobs']],
  [{ host: 'Example.com' }, host, ['EXAMPLE.com:8080', 'example.com.'], ['a.example.com', 'example.org', undefined]],
  [{ host: '*.example.com' }, host, ['a.example.com', 'a.b.example.com:1'], ['example.com', 'badexample.com']],
  [{ host: '[::1]' }, host, ['[::1]', '[::1]:80'], ['[::2]']],
  [{ host: 'example.com' }, (it) => ({ headers: { ':authority': it } }), ['example.com:443'], ['example.org']],
  [{ ip: '192.168.0.0/24' }, ip, ['192.168.0.255', '::ffff:192.168.0.1', '::FFFF:c0a8:1'], ['192.168.1.0', undefined]],
  [{ ip: '2001:db8::1' }, ip, ['2001:DB8:0::1'], ['2001:db8::2']],
  [{ ip: ['0.0.0.0/0'] }, ip, ['0.0.0.0', '255.255.255.255'], ['::1']],
  [{ action: 'order:*' }, (action) => ({ action }), ['order:cancel'], ['order', 'user:order:x', undefined]],
  [{ action: 'a:b' }, (action) => ({ attributes: { action } }), ['a:b'], ['a:bc']],
  [{ header: { 'X-A': 'yes' } }, header, ['yes', ['no', 'yes']], ['YES', '', undefined]],
  [{ header: { 'x-a': { equals: 'Yes', ignoreCase: true } } }, header, ['yES'], ['yes!']],
  [{ header: { 'x-a': { prefix: 'Bot/' } } }, header, ['Bot/1'], ['bot/1', 'Bot', undefined]],
  [{ header: { 'x-a': { prefix: ['A', 'B'], ignoreCase: true } } }, header, ['b1'], ['c1']],
  [{ header: { 'x-a': { exists: true } } }, header, ['', 'x'], [undefined]],
  [{ header: { 'x-a': [{ exists: false }, 'x'] } }, header, [undefined, 'x'], ['']],
  [{ header: { constructor: { exists: true } } }, (headers) => ({ headers }), [{ constructor: 'x' }], [{}]],
  [{ header: { 'x-a': '1' } }, (headers) => ({ headers }), [{ 'X-A': '1' }, new Headers({ 'X-A': '1' })], [{}]],
  [{ cookie: { s: 'a b' } }, cookie, ['s=a%20b', 'x=1;s="a b"', 's=x; s=a b'], ['S=a b', 'xs=a b', 'x=s=a b']],
  [{ query: { q: 'a b' } }, url, ['/?q=a+b', '/?%71=a%20b#x', '/?q=x&q=a+b'], ['/?Q=a+b', '/#?q=a+b']],
  [{ query: { debug: { exists: true } } }, url, ['/?debug', '/?debug='], ['/?x=debug']],
  [{ path: '/u/:id', param: { id: 'Me' } }, url, ['/U/Me', '/u/%4De'], ['/u/me']],
  [{ attr: { a: [1, true] } }, attr, [1, '1', true, ['x', 1], new Set([1])], [2, [], {}, null, [[1]]]],
  [{ attr: { a: 'undefined' } }, attr, ['undefined'], [undefined]],
  [{ attr: { a: { exists: false } } }, attr, [undefined, null, []], [0, false, '', {}]],
  [{ attr: { toString: { exists: true } } }, (attributes) => ({ attributes }), [{ toString: 1 }], [{}]],
  [
    { attr: { a: { sameAs: 'attr.b' } } },
    (pair) => attr(...pair),
    [
      [1, '1'],
      [['x', 'y'], 'y'],
    ],
    [['a', 'A'], [], [{}, {}]],
  ],
  [{ param: { id: { sameAs: 'attr.a' } }, path: '/u/:id' }, (url) => ({ url, ...attr('me') }), ['/u/me'], ['/u/you']],
  [{ attr: { a: { pattern: 'order/:id/**' } } }, attr, ['order/1', 'order/1/x'], ['Order/1', '%6Frder/1', 'order/']],
  [{ any: [{ path: '/a' }, { query: { a: '1' } }] }, url, ['/a', '/?a=1'], ['/']],
  [{ all: [{ path: '/a/**' }, { path: '/**/b' }] }, url, ['/a/b'], ['/a', '/b']],
  [{ not: { path: '/a', query: { x: '1' } } }, url, ['/a', '/?x=1'], ['/a?x=1']],
  [{}, url, ['/', undefined], []],
])('%j', async (match, request, holds, fails) => {
  for (const value of holds) expect(await applies({ match }, request(value)), JSON.stringify(value)).toBe(true);
  for (const value of fails) expect(await applies({ match }, request(value)), JSON.stringify(value)).toBe(false);
});

describe('spellings of a path', () => {
  test.each([
    '/LOGIN',
    '/login/',
    '/%6cogin',
    '/%4C%4F%47%49%4E',
    '/a/../login',
    '/./login',
    '/a/%2e%2E/login',
    '/a/.%2e/login',
    '/a\\..\\login',
    '/login\\#',
    '/login#x',
    '/login?x#y',
    '//login',
    '/login//',
    '/login;x',
    '/;x/login',
    '/a/..;x/login',
    '/../../login',
    '/login/.',
    '/login/x/..',
    'HTTPS://u@h:1/login',
    '/%zz/../login',
  ])('%s does not escape a rule', async (spelling) => {
    expect(await applies({ match: { path: '/login' } }, url(spelling))).toBe(true);
  });

  test.each([
    '/public/../admin',
    '/admin/../public/x',
    '/public/%2e%2e/admin',
    '/public/..\\admin',
    '/public/..;/admin',
    '//public/x',
    '/public;/x',
    '/public%2Fx',
    '/admin?/public/',
    '/admin#/../public/x',
    'http://public/x',
  ])('%s does not sneak into a skip', async (spelling) => {
    expect(await applies({ skip: { path: '/public/**' } }, url(spelling))).toBe(true);
    expect(await applies({ match: { not: { path: '/public/**' } } }, url(spelling))).toBe(true);
  });

  test.each(['/public', '/PUBLIC/a/', '/%70ublic/a', '/public/a/../b'])('%s is skipped', async (spelling) => {
    expect(await applies({ skip: { path: '/public/**' } }, url(spelling))).toBe(false);
  });

  test.each([
    ['/orders/A%31/../b1', 'b1,/orders/b1'],
    ['/ORDERS/A%31;v=2/', 'A1,/orders/a1'],
    ['/orders/A1/../../x', 'A1,/orders/a1/../../x'],
  ])('%s has the key %s', async (spelling, key) => {
    const rule = { match: { path: '/orders/:id/**' }, key: ['param.id', 'path'], revealKey: true };
    const { check } = rig({ id: 'r', limit: 1, ...PER_MINUTE, ...rule });
    expect((await check(url(spelling))).results[0].key).toBe(key);
  });
});

test('a repeated parameter excuses a request only if all its values do', async () => {
  const skip = { query: { format: 'text' } };
  expect(await applies({ skip }, url('/?format=text&format=text'))).toBe(false);
  expect(await applies({ skip }, url('/?format=text&format=pdf'))).toBe(true);
});

test('any one role excuses a request', async () => {
  expect(await applies({ skip: { attr: { a: 'staff' } } }, attr(['user', 'staff']))).toBe(false);
});

test('a skip reads what the match has captured', async () => {
  const rule = { match: { path: '/u/:id' }, skip: { param: { id: 'me' } } };
  expect([await applies(rule, url('/u/me')), await applies(rule, url('/u/you'))]).toEqual([false, true]);
});

test('a branch that fails leaves no capture behind', async () => {
  const match = { any: [{ path: '/:id/*', query: { a: '1' } }, { attr: { a: { pattern: 'order/:id' } } }] };
  const { check } = rig({ id: 'r', limit: 1, ...PER_MINUTE, match, key: 'param.id', revealKey: true });
  expect((await check({ url: '/x/y', ...attr('order/7') })).results[0].key).toBe('7');
});

test('match and skip may be functions of the native request', async () => {
  const rule = { match: async (req) => req.paid, skip: (req) => req.staff };
  expect(await applies(rule, { native: { paid: true } })).toBe(true);
  expect(await applies(rule, { native: { paid: false } })).toBe(false);
  expect(await applies(rule, { native: { paid: true, staff: true } })).toBe(false);
});

// 5 January 2026 is a Monday.
test.each([
  [{ from: '09:00', to: '17:00' }, ['01-05T09:00', '01-05T16:59:59.999'], ['01-05T08:59:59.999', '01-05T17:00']],
  [{ days: ['mon', 'Sunday'] }, ['01-04T00:00', '01-05T23:59'], ['01-03T23:59', '01-06T00:00']],
  [{ days: ['mon'], from: '22:00', to: '06:00' }, ['01-05T22:00', '01-06T05:59'], ['01-05T05:00', '01-06T22:00']],
  [{ from: '22:00', to: '00:00' }, ['01-05T23:59'], ['01-06T00:00']],
  [{ timeZone: 'Asia/Kolkata', days: 'mon' }, ['01-04T18:30'], ['01-04T18:29', '01-05T18:30']],
  [{ timeZone: 'Europe/Prague', from: '09:00', to: '10:00' }, ['03-28T08:00', '03-29T07:00'], ['03-29T08:00']],
  [
    { notBefore: '2026-02-01T01:00:00+01:00', notAfter: new Date('2026-03-01') },
    ['02-01T00:00', '02-28T23:59:59.999'],
    ['01-31T23:59:59.999', '03-01T00:00'],
  ],
  [{ timeZone: 'America/New_York', notBefore: '2026-02-01' }, ['02-01T05:00'], ['02-01T04:59']],
])('time %j', async (time, inside, outside) => {
  for (const when of inside) expect(await applies({ match: { time } }, {}, `2026-${when}Z`), when).toBe(true);
  for (const when of outside) expect(await applies({ match: { time } }, {}, `2026-${when}Z`), when).toBe(false);
});
