import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { fail, IP, never, PER_MINUTE, rig } from './rig.ts';

const rule = (id, fields) => ({ id, limit: 5, ...PER_MINUTE, ...fields });
const BY_PLAN = { by: 'attr.plan', values: { pro: 50 }, default: 2 };
const reject = async () => fail();

test('an attribute runs once a request, and gets the native request', async () => {
  const user = vi.fn(async (req) => req.name);
  const rules = [rule('a', { key: 'attr.user' }), rule('b', { match: { attr: { user: 'x' } }, key: 'attr.user' })];
  const native = { name: 'x' };
  expect((await rig({ attributes: { user }, rules }).check({ native })).results).toHaveLength(2);
  expect(user.mock.calls).toEqual([[native]]);
});

test.each([
  [{ match: { path: '/other' }, key: 'attr.plan', limit: BY_PLAN }],
  [{ match: { attr: { plan: 'pro' }, method: 'POST' } }],
  [{ match: { any: [{ attr: { plan: 'pro' } }, { method: 'GET' }] } }],
  [{ match: { attr: { plan: 'pro' } }, skip: { ip: IP } }],
  [{ key: 'header.x-api-key', onMissingKey: 'skip', limit: BY_PLAN }],
  [{ limit: 'unlimited', window: { from: 'attr.plan', default: '1m' }, cost: { from: 'attr.plan', default: 1 } }],
  [{ key: 'attr.plan', limit: 0 }],
  [{ key: 'attr.plan', manual: true }],
])('%j does not need the attribute', async (fields) => {
  const plan = vi.fn();
  await rig({ attributes: { plan }, ...rule('r', fields) }).check({ method: 'GET', url: '/' });
  expect(plan).not.toHaveBeenCalled();
});

test('a ready attribute takes the function’s place', async () => {
  const { check } = rig({ attributes: { plan: fail }, ...rule('r', { limit: BY_PLAN }) });
  expect((await check({ attributes: { plan: 'pro' } })).limit).toBe(50);
});

describe.each(['match', 'skip', 'key', 'limit', 'cost', 'reserve'])('a failing %s', (field) => {
  const withBroken = (broken, fields) =>
    rig({ lookupTimeout: '5ms', rules: [rule('other'), rule('r', { [field]: broken, ...fields })] });

  test.each([fail, reject])('is the caller’s error, and charges no rule (%#)', async (broken) => {
    const { check, limiter, events } = withBroken(broken);
    await expect(check()).rejects.toThrow('database down');
    expect((await limiter.peek('other', IP)).remaining).toBe(5);
    expect(events.failure).toMatchObject([{ kind: 'lookup', ruleId: 'r', policy: 'closed' }]);
  });

  test('is a 503 if it is late', async () => {
    const decision = await withBroken(never).check();
    expect(decision).toMatchObject({ allowed: false, outcome: 'unavailable', status: 503, ruleId: 'r' });
    expect(decision.headers).toEqual({ 'cache-control': 'no-store' });
  });

  test.each([fail, reject, never])('skips the rule if that is its policy (%#)', async (broken) => {
    const decision = await withBroken(broken, { onLookupFailure: 'open' }).check();
    expect(decision).toMatchObject({ allowed: true, results: [{ ruleId: 'other', remaining: 4 }] });
  });
});

test.each([-1, Number.NaN, Number.POSITIVE_INFINITY, undefined, null, '', 'many', true])(
  'a cost or limit of %s is a failure',
  async (value) => {
    for (const field of ['cost', 'limit']) {
      await expect(rig(rule('r', { [field]: () => value })).check()).rejects.toThrow(`${field} gave`);
    }
  },
);

test.each([undefined, 'route', null])('a thrown %s becomes an Error', async (thrown) => {
  await expect(rig(rule('r', { key: () => Promise.reject(thrown) })).check()).rejects.toBeInstanceOf(Error);
});

test('a fraction from data rounds a limit down and a cost up', async () => {
  for (const fields of [
    { limit: () => 33.3, cost: () => 2.1 },
    { limit: { from: 'attr.limit', default: 1 }, cost: { from: 'attr.cost', default: 1 } },
  ]) {
    const decision = await rig(rule('r', fields)).check({ attributes: { limit: '33.30', cost: 2.1 } });
    expect(decision).toMatchObject({ limit: 33, remaining: 30 });
  }
});

describe.each([
  { limit: BY_PLAN },
  { limit: { from: 'attr.plan', default: 2 } },
  { window: { by: 'attr.plan', values: { pro: '1h' }, default: '1m' } },
  { window: { from: 'attr.plan', default: '1m' } },
  { cost: { from: 'attr.plan', default: 1 } },
  { algorithm: 'token-bucket', capacity: BY_PLAN },
  { algorithm: 'leaky-bucket', burst: { from: 'attr.plan', default: 1 } },
])('a lookup that fails is no missing value: %j', (fields) => {
  const withPlan = (plan, more) =>
    rig({ lookupTimeout: '5ms', attributes: { plan }, ...rule('r', { ...fields, blockFor: '1h', ...more }) });

  test.each([fail, reject])('it is the caller’s error (%#)', async (plan) => {
    const { check, limiter, events } = withPlan(plan);
    await expect(check()).rejects.toThrow('database down');
    expect(events.failure).toMatchObject([{ kind: 'lookup', policy: 'closed' }]);
    expect(await limiter.usage('r', IP)).toMatchObject({ used: 0, blockedUntil: undefined });
  });

  test('it is a 503 if it is late', async () => {
    expect(await withPlan(never).check()).toMatchObject({ status: 503, retryAfterMs: undefined });
  });

  test.each([fail, reject, never])('it skips the rule if that is its policy (%#)', async (plan) => {
    expect(await withPlan(plan, { onLookupFailure: 'open' }).check()).toMatchObject({ allowed: true, results: [] });
  });
});

test('rules look up side by side, under one deadline for the decision', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const slow = (value) => () => new Promise((resolve) => setTimeout(resolve, 300, value));
  const outcomeOf = async (rules) => {
    const decision = rig({ lookupTimeout: undefined, rules }).check();
    await vi.advanceTimersByTimeAsync(501);
    return (await decision).outcome;
  };
  expect(await outcomeOf([rule('a', { key: slow('k') }), rule('b', { key: slow('k') })])).toBe('passed');
  expect(await outcomeOf([rule('a', { match: slow(true), key: slow('k') })])).toBe('unavailable');
});

test('checkSync decides without a promise, and throws at a function that is asynchronous', () => {
  expect(rig(rule('r', { key: () => 'k' })).limiter.checkSync()).toMatchObject({ allowed: true, remaining: 4 });
  expect(() => rig(rule('r', { key: fail })).limiter.checkSync()).toThrow('database down');
  expect(() => rig(rule('r', { key: reject })).limiter.checkSync()).toThrow('use check');
});
