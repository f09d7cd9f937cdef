import { createLimiter } from '@headgate/core';
import { memoryStore } from '@headgate/memory';
import { expect, test } from 'vitest';
import { fromCosec, parsePolicy } from '../../index.js';

const documentOf = (...rules) => ({
  schema: 2,
  revision: 1,
  policies: [],
  rateLimits: rules.map((fields) => ({ id: 'orders', action: '*', permitsPerSecond: 1, ...fields })),
});
const ruleOf = (fields) => fromCosec(documentOf(fields)).rules[0];
/** A Monday, 10:00 in Shanghai. */
const NOW = Date.parse('2027-01-04T02:00:00Z');

function applies(fields, request) {
  const { rules } = parsePolicy(JSON.stringify({ version: 1, rules: [ruleOf(fields)] }));
  const limiter = createLimiter({ store: memoryStore(), rules, logger: false, clock: () => NOW });
  return limiter.checkSync(request).results.length === 1;
}

const attr = (name, value) => ({ attributes: { [name]: value } });
const when = (condition) => ({ condition });

test('a whole rule', () => {
  const theirs = { action: 'http:POST', resource: 'http:path:/shops/{shop}/**', key: 'resource.var.shop' };
  expect(ruleOf({ ...theirs, permitsPerSecond: 0.5, windowSeconds: 60, strictFailure: true })).toEqual({
    id: 'orders',
    match: { method: 'POST', path: '/shops/:shop/**' },
    key: 'param.shop',
    algorithm: 'sliding-window',
    limit: 30,
    window: '60s',
    onStoreFailure: 'closed',
  });
});

test.each([
  [0.07, 100, 7],
  [1.1, 100, 110],
  [0.071, 100, 8],
  [1e-9, 1, 1],
  [2.5, undefined, 3],
  ['1E3', '2', 2000],
])('%s a second over %s seconds is %s', (permitsPerSecond, windowSeconds, limit) => {
  expect(ruleOf({ permitsPerSecond, windowSeconds }).limit).toBe(limit);
});

test.each([
  [undefined, []],
  ['environment.ip', 'ip'],
  ['http.header.X-Team', 'header.x-team'],
  ['scope.tenant', 'attr.tenant'],
  ['scope.app', 'attr.app'],
  ['subject.id', 'attr.subject.id'],
])('the key %s is %j', (key, ours) => {
  expect(ruleOf({ key }).key).toEqual(ours);
});

test.each([
  [{ key: 'subject.id', strictFailure: true }, undefined],
  [{ key: 'ext.geo.country' }, 'open'],
  [{ ...when({ exists: 'ext.geo.country' }), strictFailure: true }, 'closed'],
  [{ ...when({ exists: 'ext.geo.country' }), strictFailure: true, onMissing: 'nomatch' }, 'open'],
])('%j has onLookupFailure %s', (fields, policy) => {
  expect(ruleOf(fields).onLookupFailure).toBe(policy);
});

test.each([
  [{ action: ['http:PUT', 'http:POST', 'order:*'] }, { method: 'POST' }, { method: 'GET', action: 'cart:read' }],
  [{ action: ['http:PUT', 'order:*'] }, { action: 'order:read' }, { action: 'orders:read' }],
  [{ action: 'http:*', resource: 'http:path:/files/*.pdf' }, { url: '/files/a.pdf' }, { url: '/files/a.png' }],
  [{ resource: { pattern: 'http:path:/a/{*rest}', caseSensitive: false } }, { url: '/A/b/c' }, { url: '/b' }],
  [{ resource: 'http:path:/a/:cancel' }, { url: '/a/:cancel' }, { url: '/a/1' }],
  [{ resource: ['http:path:/a', 'order/{id}/**'] }, attr('resource', 'order/1/x'), attr('resource', 'order')],
  [when({ eq: ['subject.authenticated', true] }), attr('subject.authenticated', true), {}],
  [when({ eq: ['http.header.X-A', 'b'], ignoreCase: true }), { headers: { 'x-a': 'B' } }, { headers: { 'x-a': 'c' } }],
  [when({ eq: ['environment.ip', '10.0.0.1'] }), { ip: '10.0.0.1' }, { ip: '10.0.0.2' }],
  [when({ eq: ['environment.ip', { attr: 'ext.a.ip' }] }), { ip: '10.0.0.1', ...attr('ext.a.ip', '10.0.0.1') }, {}],
  [when({ in: ['scope.tenant', ['a', 'b']] }), attr('tenant', 'b'), attr('tenant', 'c')],
  [when({ in: ['staff', 'scope.roles'] }), attr('scope.roles', ['x', 'staff']), attr('scope.roles', ['x'])],
  [when({ prefix: ['subject.id', 'bot-'] }), attr('subject.id', 'bot-1'), attr('subject.id', 'BOT-1')],
  [
    when({ prefix: ['http.origin.host.labels', 'com.example'] }),
    attr('http.origin.host.labels', 'com.example.api'),
    attr('http.origin.host.labels', 'com.examples'),
  ],
  [when({ not: { cidr: ['environment.ip', ['10.0.0.0/8']] } }), { ip: '11.0.0.1' }, { ip: '10.0.0.1' }],
  [when({ exists: 'environment.ip' }), { ip: '2001:db8::1' }, {}],
  [when({ or: [{ exists: 'a.b' }, { exists: 'a.c' }] }), attr('a.c', ''), attr('a.d', '')],
  [when({ and: [{ exists: 'a.b' }, { exists: 'a.c' }] }), { attributes: { 'a.b': 1, 'a.c': 1 } }, attr('a.c', 1)],
  [
    { resource: 'order/{owner}', ...when({ eq: ['resource.var.owner', { attr: 'subject.id' }] }) },
    { attributes: { resource: 'order/7', 'subject.id': '7' } },
    { attributes: { resource: 'order/7', 'subject.id': '8' } },
  ],
])('%j chooses the same requests', (fields, inside, outside) => {
  expect([applies(fields, inside), applies(fields, outside)]).toEqual([true, false]);
});

test.each([
  ['Asia/Shanghai', true],
  ['+08:00', true],
  ['UTC+8', true],
  ['-08:00', false],
  ['Z', false],
])('office hours in the zone %s hold: %s', (zone, holds) => {
  expect(applies(when({ time: { zone, daysOfWeek: ['MON'], from: '09:00:00.000', to: '18:00' } }), {})).toBe(holds);
});

const cyclic = {};
cyclic.not = cyclic;

test.each([
  ['id', { id: 'orders!' }],
  ['action', { action: undefined }],
  ['action', { action: [] }],
  ['action', { action: 'order:re*' }],
  ['resource', { resource: 'http:path:/a/{id:\\d+}' }],
  ['resource', { resource: 'http:path:/a/{id}.json' }],
  ['resource', { resource: 'http:path:/a?' }],
  ['resource', { resource: 'http:path:a' }],
  ['resource', { resource: '/a/**' }],
  ['resource', { resource: '*' }],
  ['resource', { resource: 'order/:id' }],
  ['resource.decodeAndParseSegments', { resource: { pattern: 'http:path:/a', decodeAndParseSegments: false } }],
  ['key', { resource: 'http:path:/a/{*rest}', key: 'resource.var.rest' }],
  ['key', { key: 'ip' }],
  ['condition', when({})],
  ['condition', when({ exists: 'a.b', not: { exists: 'a.c' } })],
  ['condition', when({ cidr: ['environment.ip', ['10.0.0.0/99']] })],
  ['condition', when({ time: { zone: 'Mars/Base', daysOfWeek: ['MON'] } })],
  ['condition.regular', when({ regular: ['a.b', '.*'] })],
  ['condition.or', when({ or: [] })],
  ['condition.eq[1]', when({ eq: ['a.b', ['x']] })],
  ['condition.cidr[0]', when({ cidr: ['ext.a.ip', ['10.0.0.0/8']] })],
  [`condition${'.not'.repeat(32)}`, when(cyclic)],
  ['permitsPerSecond', { permitsPerSecond: 0 }],
  ['permitsPerSecond', { permitsPerSecond: -1 }],
  ['permitsPerSecond', { permitsPerSecond: 1e300 }],
  ['windowSeconds', { windowSeconds: 0.5 }],
  ['burst', { burst: 5 }],
])('an error names the rule and %s (%#)', (field, fields) => {
  const problem = { path: `rateLimits[0].${field}`, message: expect.stringContaining('in rule "orders') };
  expect(() => ruleOf(fields)).toThrow(expect.objectContaining({ problems: [expect.objectContaining(problem)] }));
});

test('a file gets line numbers, and a repeated id is an error', () => {
  const text = JSON.stringify(documentOf({}, {}), null, 2);
  expect(() => fromCosec(Buffer.from(text))).toThrow(/line 12: rateLimits\[1\]\.id: .*duplicate/);
});

test('only a schema-2 document may have no limits', () => {
  expect(fromCosec({ schema: 2, policies: [] })).toEqual({ rules: [] });
  expect(() => fromCosec({ schema: 2, ratelimits: [] })).toThrow(/use `rateLimits`/);
  for (const document of [{ schema: 1, rateLimits: [] }, {}]) expect(() => fromCosec(document)).toThrow(/expected 2/);
  expect(() => fromCosec(null)).toThrow(/a CoSec document/);
});

test(`CoSec's older form gets one sentence`, () => {
  const condition = { rateLimiter: { permitsPerSecond: 10 } };
  const policy = { id: 'a', name: 'A', category: '', type: 'global', tenantId: '(platform)' };
  const statements = [{ action: '*', condition }];
  for (const older of [{ ...policy, condition }, { ...policy, statements }, [{ ...policy, statements }]]) {
    const problems = [expect.objectContaining({ message: expect.stringMatching(/older form.*rateLimiter/) })];
    expect(() => fromCosec(JSON.stringify(older))).toThrow(expect.objectContaining({ problems }));
  }
});
