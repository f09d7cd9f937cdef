import { expect, test } from 'vitest';
import { parsePolicy } from './parse-policy.js';

const many = (length, make) => Array.from({ length }, (_, index) => make(index));
const rule = (more) => ({ limit: 5, window: '1m', ...more });
const parse = (rules, document = 'tenant:acme') => parsePolicy(JSON.stringify({ version: 1, rules }), { document });

test.each([
  ['searches in a segment', (count) => ({ match: { path: many(count, (i) => `/*a${i}*`) } })],
  ['segments after **', (count) => ({ skip: { path: `/**${'/a'.repeat(count)}/**` } })],
  ['value tests', (count) => ({ countMatch: { query: Object.fromEntries(many(count, (i) => [`q${i}`, [1, 2]])) } })],
  ['prefixes', (count) => ({ match: { not: { any: [{ header: { a: { prefix: many(count, String) } } }] } } })],
  ['time zones', (count) => ({ match: { time: many(count, () => ({ timeZone: 'UTC', days: ['mon'] })) } })],
  ['key sources in capitals', (count) => ({ key: many(Math.ceil(count / 2), (i) => ` QUERY.q${i}`) })],
  ['key sources', (count) => ({ key: ['ip', ...many(Math.ceil(count / 2), (i) => `query.q${i}`)] })],
  [
    'fairBy sources',
    (count) => ({ queue: { timeout: '1s', fairBy: many(Math.ceil(count / 2), (i) => `query.q${i}`) } }),
  ],
])('a tenant’s %s are bounded, and the platform’s are not', (_, make) => {
  expect(parse([rule(make(256))]).rules).toHaveLength(1);
  expect(() => parse([rule(), rule(make(257))])).toThrow(/rules\[1\]: .* may scan a request's text 256 times/);
  expect(parse([rule(make(257))], 'platform').rules).toHaveLength(1);
});

test('the bound is on all of a document’s rules', () => {
  const rules = (count) => many(count, () => rule({ match: { query: { a: { prefix: many(8, String) } } } }));
  expect(parse(rules(32)).rules).toHaveLength(32);
  expect(() => parse(rules(33))).toThrow('these would 264 times, 8 of them in this rule');
});

test('long lists of addresses, values and plain paths are bounded by size alone', () => {
  const match = {
    ip: many(1000, (i) => `10.0.${i >> 8}.${i & 255}`),
    path: many(500, (i) => `/a${i}*/:id/**`),
    header: { a: many(1000, String) },
  };
  expect(parse([rule({ match })]).rules).toHaveLength(1);
  expect(() => parse(many(3, () => rule({ match })))).toThrow('a tenant may have 65536 bytes');
  expect(() => parse(many(10_000, () => 0))).toThrow('the limit is 20000 words');
});

test('a tenant may queue its requests, but neither by a secret nor by the load of the process', () => {
  const queued = (fairBy) => [rule({ queue: { timeout: '1s', fairBy } })];
  expect(parse(queued('header.x-team')).rules).toEqual(queued('header.x-team'));
  for (const secret of ['cookie.session', 'header.authorization']) {
    expect(() => parse(queued(secret))).toThrow('rules[0].queue.fairBy');
  }
  expect(() => parse([{ algorithm: 'adaptive' }])).toThrow(`a tenant's rules cannot be adaptive`);
  expect(parse([{ algorithm: 'adaptive' }], 'app:shop').rules).toHaveLength(1);
});
