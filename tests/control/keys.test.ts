import { describe, expect, test } from 'vitest';
import { rule, STORAGES, startProcess } from './rig.ts';

const KEYS = '/documents/platform/rules/api/keys';
const api = rule('api', 2, { key: 'header.x-api-key', algorithm: 'sliding-log', blockFor: '10m' });
const request = { headers: { 'X-API-Key': 'secret-key' } };

describe.each(STORAGES)('in %s', (_, start) => {
  test('a key is looked up, unblocked, reset and blocked, and its value is never shown', async () => {
    const { call, limiter } = await start({ limiter: { rules: [api] } });
    const act = async (verb, more) => (await call(`POST ${KEYS}/${verb}`, { key: 'secret-key', ...more })).body;
    for (let count = 0; count < 3; count++) await limiter.check(request);
    const state = await act('lookup');
    expect(state).toMatchObject({
      key: expect.stringMatching(/^#.{22}$/),
      blocked: true,
      used: 2,
      retryAfterMs: 600_000,
    });
    expect((await call(`POST ${KEYS}/unblock`, { digest: state.key })).body).toEqual({ key: state.key, found: true });
    expect(await act('lookup')).toMatchObject({ blocked: false, outcome: 'limited', used: 2 });
    expect([(await act('reset')).found, (await act('reset')).found]).toEqual([true, false]);
    expect((await limiter.check(request)).remaining).toBe(1);
    await act('block', { duration: '1h' });
    expect(await limiter.check(request)).toMatchObject({ outcome: 'blocked', retryAfterMs: 3_600_000 });
  });

  test('explain and simulate count nothing and change nothing', async () => {
    const { call, limiter } = await start({ platform: [api] });
    await limiter.check(request);
    const simulate = async (rules) => (await call('POST /documents/platform/simulate', { request, rules })).body.rules;
    for (let count = 0; count < 3; count++) {
      expect((await call('POST /explain', request)).body.rules).toMatchObject([{ outcome: 'passed', used: 1 }]);
      expect(await simulate([{ ...api, limit: 1 }, rule('new', 5, { match: { path: '/x' } })])).toMatchObject([
        { ruleId: 'api', outcome: 'limited' },
        { ruleId: 'new', applies: false },
      ]);
    }
    expect(await limiter.check(request)).toMatchObject({ allowed: true, limit: 2, remaining: 0 });
    expect((await call('GET /documents/platform/traffic')).body.rules[0].passed.at(-1)).toBe(2);
  });

  test('a block is seen even where the limit needs a request', async () => {
    const { call, limiter } = await start({ limiter: { rules: [rule('api', (req) => req.user.limit)] } });
    await limiter.block('api', '192.0.2.1', '1m');
    expect((await call(`POST ${KEYS}/lookup`, { key: '::ffff:192.0.2.1' })).body).toEqual({
      key: '192.0.2.1',
      blocked: true,
    });
  });
});

test('a tenant’s draft meets that tenant’s requests', async () => {
  const { call } = await startProcess();
  const { body } = await call('POST /documents/tenant:acme/simulate', { request: {}, rules: [rule('deny', 0)] });
  expect(body.rules).toMatchObject([{ ruleId: 'tenant:acme/deny', applies: true, allowed: false }]);
});

test('attributes that need the framework’s request are named, and can be given', async () => {
  const attributes = { plan: (req) => req.get('x-plan'), user: async (req) => req.headers['x-user'] };
  const limit = { by: 'attr.plan', values: { pro: 50 }, default: 5 };
  const { call } = await startProcess({
    limiter: { attributes, rules: [rule('api', limit, { key: 'attr.user', revealKey: true })] },
  });
  const explain = async (more) => (await call('POST /explain', { headers: { 'X-User': 'u1' }, ...more })).body;
  expect(await explain()).toMatchObject({ rules: [{ key: 'u1', limit: 5 }], unresolvedAttributes: ['plan'] });
  expect(await explain({ attributes: { plan: 'pro' } })).toMatchObject({
    rules: [{ limit: 50 }],
    unresolvedAttributes: [],
  });
  expect((await call(`POST ${KEYS}/lookup`, { key: 'u1', attributes: { plan: 'pro' } })).body.limit).toBe(50);
});

test.each([
  [`${KEYS}/reset`, {}, 'either'],
  [`${KEYS}/reset`, null, 'expected an object'],
  [`${KEYS}/reset`, { key: { digest: 'a' } }, 'expected text'],
  [`${KEYS}/reset`, { key: ['a', 'b'] }, 'one value for each'],
  [`${KEYS}/reset`, { digest: 'a b' }, 'digest'],
  [`${KEYS}/block`, { key: 'a' }, 'duration: is missing'],
  [`${KEYS}/block`, { key: 'a', duration: 60 }, 'no unit'],
  ['/explain', { method: 1 }, 'method'],
  ['/explain', { headers: { a: [1] } }, 'headers.a[0]'],
  ['/explain', { path: '/' }, 'unknown field'],
  ['/documents/platform/simulate', { request: {} }, 'rules: is missing'],
])('POST %s with %j is a 422', async (path, body, cause) => {
  const answer = await (await startProcess({ platform: [api] })).call(`POST ${path}`, body);
  expect([answer.status, answer.body.detail]).toEqual([422, expect.stringContaining(cause)]);
});
