import { expect, test, vi } from 'vitest';
import { configErrorOf, fail, IP, never, onEachStore, PER_MINUTE, rig } from './rig.ts';

const rule = (id, limit, fields) => ({ id, limit, ...PER_MINUTE, ...fields });
const of = (tenant, app) => ({ attributes: { tenant, app } });
const idsOf = ({ results }) => results.map(({ ruleId }) => ruleId);

onEachStore(({ rig }) => {
  test('a request meets the code, the platform, its app and its tenant', async () => {
    const { limiter, check } = rig({ rules: [rule('code', 9)] });
    for (const name of ['tenant:7', 'tenant:8', 'app:shop', 'platform']) limiter.setRules([rule('r', 9)], name);
    expect(idsOf(await check(of(7, 'shop')))).toEqual(['code', 'r', 'app:shop/r', 'tenant:7/r']);
    expect(idsOf(await check(of('shop', 7)))).toEqual(['code', 'r']);
    limiter.setRules([]);
    limiter.setRules([], 'tenant:7');
    expect(idsOf(await check(of(7)))).toEqual(['code']);
  });

  test('a tenant neither loosens nor spends the platform’s rule of the same id', async () => {
    const { limiter, admitted } = rig({});
    limiter.setRules([rule('r', 3)]);
    limiter.setRules([rule('r', 1000, { cost: 100, resetWhen: { status: 200 } })], 'tenant:a');
    expect(await admitted(9, of('a'), { status: 200 })).toBe(3);
  });

  test('each tenant has its own counters, which the keyed calls can name', async () => {
    const { limiter, admitted } = rig({});
    for (const tenant of ['a', '{a} "é"']) {
      limiter.setRules([rule('r', 1)], `tenant:${tenant}`);
      expect(await admitted(2, of(tenant))).toBe(1);
      expect(await limiter.reset(`tenant:${tenant}/r`, IP)).toBe(true);
      expect(await admitted(2, of(tenant))).toBe(1);
    }
  });

  test('a request in flight settles by the rule that admitted it', async () => {
    const { limiter, check, admitted } = rig({});
    limiter.setRules([rule('r', 1, { countWhen: { status: 401 } })]);
    const decision = await check();
    limiter.setRules([rule('r', 1)]);
    await decision.settle({ status: 200 });
    expect(await admitted(2)).toBe(1);
  });
});

test.each([
  [[rule('new', 1), rule('bad', -1)], undefined, 'rules[1].limit'],
  [[rule('code', 1)], undefined, 'a rule in the code'],
  [{ rules: [] }, undefined, 'a list of rules'],
  ...['tenant:', 'tenant:a/b', 'team:a', null].map((name) => [[], name, `'tenant:ID'`]),
])('after setRules(%j, %j) fails, the old rules stay', async (rules, name, words) => {
  const { limiter, check } = rig({ rules: [rule('code', 9)] });
  limiter.setRules([rule('old', 9)]);
  expect(configErrorOf(() => limiter.setRules(rules, name)).message).toContain(words);
  expect(idsOf(await check())).toEqual(['code', 'old']);
});

const nested = (depth) => (depth === 1 ? { method: 'GET' } : { not: nested(depth - 1) });
const wide = (nodes) => ({ any: Array(nodes - 1).fill({ method: 'GET' }) });
const many = (count) => Array.from({ length: count }, (_, index) => rule(`r${index}`, 1));

test('a tenant may go up to the bounds, and no further', () => {
  const { limiter } = rig({});
  const set = (rules) => () => limiter.setRules(rules, 'tenant:a');
  expect(set(many(64))).not.toThrow();
  expect(set([rule('r', 1, { match: nested(8), skip: wide(64) })])).not.toThrow();
  expect(set(many(65))).toThrow('at most 64 rules');
  expect(set([rule('r', 1, { match: nested(9) })])).toThrow('depth of at most 8');
  expect(set([rule('r', 1, { countMatch: wide(65) })])).toThrow('at most 64 nodes');
});

test.each([
  { key: 'cookie.session' },
  { key: ['ip', 'header.Authorization'] },
  { match: { header: { 'X-API-Key': { prefix: 'a' } } } },
  { skip: { not: { cookie: { session: { exists: true } } } } },
  { match: { query: { guess: { sameAs: 'header.cookie' } } } },
  { limit: { by: 'header.proxy-authorization', values: {}, default: 1 } },
  { countWhen: { responseHeader: { 'Set-Cookie': { prefix: 'session=a' } } } },
  { cost: { responseHeader: 'content-security-policy' } },
  { cost: { responseHeader: 'x-api-key' } },
  { key: () => 'k' },
])('an app may write %j, and a tenant may not', (fields) => {
  const { limiter } = rig({});
  limiter.setRules([rule('r', 1, fields)], 'app:a');
  expect(configErrorOf(() => limiter.setRules([rule('r', 1, fields)], 'tenant:a')).problems).toHaveLength(1);
});

test('the tenant is looked up only once there is a tenant document', async () => {
  const tenant = vi.fn(async () => 'a');
  const { limiter, check } = rig({ attributes: { tenant } });
  await check();
  expect(tenant).not.toHaveBeenCalled();
  limiter.setRules([rule('r', 0)], 'tenant:a');
  expect((await check()).ruleId).toBe('tenant:a/r');
});

test('a failed look-up of the tenant admits nobody, and names no other tenant', async () => {
  const withTenant = (tenant, fields) => {
    const { limiter, check } = rig({ attributes: { tenant }, lookupTimeout: '5ms' });
    limiter.setRules([rule('r', 1, fields)], 'tenant:secret');
    return check();
  };
  await expect(withTenant(fail)).rejects.toThrow('database down');
  const late = await withTenant(never);
  expect(late.status).toBe(503);
  expect(JSON.stringify(late)).not.toContain('secret');
  expect((await withTenant(fail, { onLookupFailure: 'open' })).allowed).toBe(true);
});
