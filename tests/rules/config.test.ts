import { createLimiter } from '@headgate/core';
import { openGate } from '@headgate/core/adapter';
import { memoryStore } from '@headgate/memory';
import { expect, test } from 'vitest';
import { configErrorOf, rig } from './rig.ts';

const GOOD = { id: 'r', limit: 5, window: '1m' };
const errorOf = (options) => configErrorOf(() => createLimiter({ store: memoryStore(), ...options }));

function expectProblem({ problems }, path, words) {
  const { message } = problems.find((problem) => problem.path === path) ?? { message: JSON.stringify(problems) };
  expect(problems.map((problem) => problem.path)).toContain(path);
  for (const word of words) expect(message).toContain(word);
}

test.each([
  [{ window: 60 }, 'window', `'60s'`, `'60ms'`],
  [{ window: '60' }, 'window', `'60s'`, `'60ms'`],
  [{ window: '0s' }, 'window', '"0s"', 'above zero'],
  [{ window: '1M' }, 'window', '"1M"', `'15m'`],
  [{ window: undefined }, 'window', 'missing'],
  [{ window: 'calendar-day' }, 'window', 'fixed-window'],
  [{ algorithm: 'fixed-window', window: 'calendar-day', timeZone: 'Mars/Olympus' }, 'timeZone', 'Mars/Olympus', 'IANA'],
  [{ timeZone: 'UTC' }, 'timeZone', 'calendar-day'],
  [{ windowMs: 1000 }, 'windowMs', 'use `window`'],
  [{ global: false }, 'global', 'manual: true'],
  [{ default: { ttl: 1 } }, 'default', 'the rule itself'],
  [{ max: 5 }, 'max', 'use `limit`'],
  [{ algoritm: 'sliding-log' }, 'algoritm', 'use `algorithm`'],
  [{ algorithm: 'gcra' }, 'algorithm', '"gcra"', `'token-bucket'`],
  [{ limit: -1 }, 'limit', '-1', 'whole number'],
  [{ limit: 1.5 }, 'limit', '1.5'],
  [{ limit: Number.NaN }, 'limit', 'NaN'],
  [{ limit: Number.POSITIVE_INFINITY }, 'limit', 'unlimited'],
  [{ limit: '' }, 'limit', '""'],
  [{ limit: undefined }, 'limit', 'missing'],
  [{ limit: { by: 'attr.plan', values: { pro: 9 } } }, 'limit.default', 'missing'],
  [{ limit: { by: 'plan', values: {}, default: 1 } }, 'limit.by', 'attr.NAME'],
  [{ limit: { by: 'attr.plan', values: { pro: 'many' }, default: 1 } }, 'limit.values.pro', '"many"'],
  [{ id: undefined }, 'id', 'missing'],
  [{ id: 'a b' }, 'id', '"a b"'],
  [{ id: 'x'.repeat(65) }, 'id', '64'],
  [{ algorithm: 'leaky-bucket' }, 'burst', 'missing'],
  [{ burst: 3 }, 'burst', 'leaky-bucket'],
  [{ capacity: 3 }, 'capacity', 'token-bucket'],
  [{ algorithm: 'token-bucket', countRefused: true }, 'countRefused', 'sliding-log'],
  [{ algorithm: 'concurrency' }, 'window', 'no meaning'],
  [{ lease: '1m' }, 'lease', 'concurrency'],
  [{ cost: 'reported' }, 'reserve', 'setCost'],
  [{ cost: -1 }, 'cost', '-1'],
  [{ cost: { responseHeader: 'a b' } }, 'cost.responseHeader', 'header name'],
  [{ countWhen: {} }, 'countWhen', 'status'],
  [{ countWhen: { status: [401, '6xx'] } }, 'countWhen.status[1]', '"6xx"'],
  [{ blockFor: 600 }, 'blockFor', `'600s'`],
  [{ status: 200 }, 'status', '400 to 599'],
  [{ dryRun: 'yes' }, 'dryRun', 'true or false'],
  [{ key: 'headers.x-api-key' }, 'key', `'header.NAME'`],
  [{ key: ['ip', 'user'] }, 'key[1]', '"user"'],
  [{ key: 'param.id' }, 'key', 'param.id'],
  [{ key: 'param.id', match: { path: ['/a/:id', '/b'] } }, 'key', 'not always capture'],
  [{ key: 'param.id', match: { not: { path: '/a/:id' } } }, 'key', 'not always capture'],
  [{ key: 'param.id', match: { any: [{ path: '/a/:id' }, { method: 'GET' }] } }, 'key', 'not always capture'],
  [{ key: 'param.id', match: { path: '/a/:id' }, countMatch: { path: '/b' } }, 'key', 'countMatch'],
  [{ match: { param: { id: '1' } } }, 'match.param.id', 'not always capture'],
  [{ match: '/login' }, 'match', `path: '/login'`],
  [{ match: { path: 'login' } }, 'match.path', `starts with '/'`],
  [{ match: { path: /login/ } }, 'match.path', 'regular expression'],
  [{ match: { path: '/a?b=1' } }, 'match.path', 'query'],
  [{ match: { path: '/a/{id}' } }, 'match.path', ':name'],
  [{ match: { path: '/a**' } }, 'match.path', 'whole segments'],
  [{ match: { path: [] } }, 'match.path', 'never hold'],
  [{ match: { path: undefined } }, 'match.path', 'missing'],
  [{ match: { paths: '/a' } }, 'match.paths', 'use `path`'],
  [{ match: { or: [] } }, 'match.or', 'use `any`'],
  [{ match: { method: 'GET,POST' } }, 'match.method', 'list'],
  [{ match: { host: 'example.com:80' } }, 'match.host', 'port'],
  [{ skip: { ip: '10.0.0.0/33' } }, 'skip.ip', 'CIDR'],
  [{ skip: {} }, 'skip', 'every request'],
  [{ skip: { header: { 'x-secret': undefined } } }, 'skip.header.x-secret', 'missing'],
  [{ match: { header: { a: { equals: 'x', prefix: 'y' } } } }, 'match.header.a', 'one of'],
  [{ match: { time: { from: '25:00' } } }, 'match.time.from', '"25:00"'],
  [{ match: { time: { days: ['someday'] } } }, 'match.time.days[0]', `'mon'`],
  [{ match: { time: { notAfter: '2026-02-30' } } }, 'match.time.notAfter', 'ISO 8601'],
])('the rule %j is an error at %s', (fields, path, ...words) => {
  expectProblem(errorOf({ rules: [{ ...GOOD, ...fields }] }), `rules[0].${path}`, words);
});

test.each([
  [{ trustProxy: true }, 'trustProxy', 'forge'],
  [{ trustProxy: 'true' }, 'trustProxy', 'forge'],
  [{ trustProxy: ['10.0.0.0/8', 'cloudflare'] }, 'trustProxy[1]', '"cloudflare"', 'loopback'],
  [{ trustProxy: -1 }, 'trustProxy', '-1'],
  [{ ipv6Prefix: 129 }, 'ipv6Prefix', '128'],
  [{ headers: 'draft-7' }, 'headers', 'draft-11'],
  [{ storeTimeout: 100 }, 'storeTimeout', `'100ms'`],
  [{ combine: 'any' }, 'combine', 'in-order'],
  [{ store: undefined }, 'store', 'memoryStore()'],
  [{ store: memoryStore }, 'store', 'a function'],
  [{ attributes: { plan: 'pro' } }, 'attributes.plan', 'function'],
  [{ logger: {} }, 'logger', 'warn'],
  [{ clock: 0 }, 'clock', 'function'],
  [{ rules: GOOD }, 'rules', 'list'],
  [{ rules: [null] }, 'rules[0]', 'null'],
  [{ rules: [GOOD, GOOD] }, 'rules[1].id', 'duplicate'],
  [{ keyGenerator: 1 }, 'keyGenerator', 'use `key`'],
  [{ id: 'r', limit: undefined }, 'limit', 'missing'],
])('the options %j are an error at %s', (options, path, ...words) => {
  expectProblem(errorOf(options), path, words);
});

test('one message lists every problem', () => {
  const { message, name } = errorOf({ headers: true, rules: [GOOD, { id: 'b', limit: 'x', window: 60 }] });
  expect(name).toBe('ConfigError');
  expect(message.split('\n').slice(1)).toEqual([
    expect.stringContaining('headers: got true'),
    expect.stringContaining('rules[1].limit: got "x"'),
    expect.stringContaining('rules[1].window: 60 has no unit'),
  ]);
});

test('a message shows no password', () => {
  expect(errorOf({ store: 'redis://app:hunter2@cache:6379' }).message).toContain('"redis://***@cache:6379"');
});

test('a condition that contains itself is an error', () => {
  const match = { method: 'GET', any: [] };
  match.any.push(match, match);
  expect(errorOf({ ...GOOD, match }).message).toContain('at most');
});

test('digits in a string are a number', async () => {
  const { check } = rig({ ...GOOD, limit: '3', cost: '2', status: '503', trustProxy: '1', ipv6Prefix: '64' });
  const request = { headers: { 'x-forwarded-for': '2001:db8:0:1::1' } };
  expect(await check(request)).toMatchObject({ limit: 3, remaining: 1, results: [{ key: '2001:db8:0:1::/64' }] });
  expect((await check(request)).status).toBe(503);
});

test('rules inherit the limiter’s defaults, and may override them', async () => {
  const rules = [
    { id: 'tried', limit: 0 },
    { id: 'real', limit: 0, dryRun: false },
  ];
  expect(await rig({ dryRun: true, status: 403, rules }).check()).toMatchObject({ ruleId: 'real', status: 403 });
});

test('without a store, a rule is named by its description', async () => {
  const rules = [
    { limit: 100, window: '60s' },
    { limit: 100, window: '1m', key: [] },
  ];
  const { results } = await openGate({ rules, logger: false }, memoryStore).limiter.check();
  expect(results.map(({ ruleId }) => ruleId)).toEqual(['100-per-1m', '100-per-1m-2']);
});

test('an undeclared attribute is an error only in a rule that an adapter runs', () => {
  const options = { attributes: { user: () => 'a' }, ...GOOD, key: 'attr.usr' };
  const gate = openGate(options, memoryStore);
  expect(configErrorOf(() => gate.mount()).message).toContain('use attr.user');
  const manual = openGate({ ...options, manual: true }, memoryStore);
  manual.mount();
  expect(configErrorOf(() => manual.mount({ only: ['r'] })).message).toContain('attr.usr');
  expect(configErrorOf(() => manual.limiter.setRules([{ ...GOOD, id: 'p', key: 'attr.x' }])).message).toContain(
    'attr.x',
  );
});

test('changing the options afterwards changes nothing', async () => {
  const rule = { id: 'r', limit: 0, match: { path: ['/a'] } };
  const { check } = rig({ rules: [rule] });
  rule.match.path[0] = '/b';
  expect((await check({ url: '/a' })).allowed).toBe(false);
});
