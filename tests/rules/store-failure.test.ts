import { memoryStore } from '@headgate/memory';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { fail, IP, never, PER_MINUTE, rig } from './rig.ts';

const rule = (id, onStoreFailure, fields) => ({ id, limit: 2, ...PER_MINUTE, onStoreFailure, ...fields });

/** A memory store behind promises. While `fault` is set, it answers every call. */
function faultyStore(fault) {
  const inner = memoryStore();
  const store = {
    fault,
    take: (...args) => store.fault?.() ?? Promise.resolve(inner.take(...args)),
    amend: (...args) => store.fault?.() ?? Promise.resolve(inner.amend(...args)),
  };
  return store;
}

describe.each([
  ['throws', fail],
  ['rejects', async () => fail()],
  ['hangs', never],
])('a store that %s', (_, fault) => {
  const broken = (rules, options) =>
    rig({ store: faultyStore(fault), fallbackStore: memoryStore(), storeTimeout: '5ms', rules, ...options });

  test('open skips the rule, and logs a warning', async () => {
    const { check, events, lines } = broken([rule('r', 'open')]);
    expect(await check()).toMatchObject({ allowed: true, outcome: 'passed', results: [] });
    expect(events.failure).toMatchObject([{ kind: 'store', ruleId: 'r', policy: 'open', error: expect.any(Error) }]);
    expect(lines).toEqual([expect.stringMatching(/^warn .*store failure/)]);
  });

  test('closed is a 503 without headers, and logs an error', async () => {
    const { check, lines } = broken([rule('r', 'closed', { status: 403 })]);
    const decision = await check();
    expect(decision).toMatchObject({ outcome: 'unavailable', status: 503, ruleId: 'r', retryAfterMs: undefined });
    expect(decision.headers).toEqual({ 'cache-control': 'no-store' });
    expect(lines).toEqual([expect.stringMatching(/^error .*store failure/)]);
  });

  test('fallback counts and settles in the other store', async () => {
    const { admitted } = broken([rule('a', 'open'), rule('r', 'fallback', { countWhen: { status: 401 } })]);
    expect(await admitted(3, {}, { status: 200 })).toBe(3);
    expect(await admitted(3, {}, { status: 401 })).toBe(2);
  });

  test('a fallback that fails too fails closed', async () => {
    const { check } = broken([rule('r', 'fallback')], { fallbackStore: faultyStore(fault) });
    expect((await check()).status).toBe(503);
  });

  test('a dry run or a rule that only counts never closes', async () => {
    const counting = { match: { path: '/x' }, countMatch: {} };
    const { check } = broken([rule('tried', 'closed', { dryRun: true }), rule('counting', 'closed', counting)]);
    expect((await check()).allowed).toBe(true);
  });

  test('all-or-nothing: a closed rule keeps the fallback from being charged', async () => {
    const { check, admitted } = broken([rule('a', 'fallback'), rule('b', 'closed', { match: { path: '/x' } })]);
    expect((await check({ url: '/x' })).status).toBe(503);
    expect(await admitted(3)).toBe(2);
  });

  test('in-order: the first refusal decides, and later rules are not asked', async () => {
    const rules = [
      rule('a', 'fallback', { limit: 1 }),
      rule('b', 'closed'),
      rule('c', 'closed'),
      rule('d', 'fallback'),
    ];
    const { check, events } = broken(rules, { combine: 'in-order' });
    expect(await check()).toMatchObject({ status: 503, results: [{ ruleId: 'a' }, { ruleId: 'b' }] });
    expect(events.failure.map(({ ruleId }) => ruleId)).toEqual(['a', 'b']);
    expect(await check()).toMatchObject({ status: 429, results: [{ ruleId: 'a' }] });
  });

  test('limit: 0 needs no store', async () => {
    const { check, events } = broken([rule('a', 'closed'), { id: 'deny', limit: 0, status: 444 }]);
    expect(await check()).toMatchObject({ outcome: 'limited', status: 444 });
    expect(events.failure).toEqual([]);
  });

  test('block, unblock and reset reject, whatever the policy', async () => {
    const { limiter } = broken([rule('r', 'fallback')]);
    for (const method of ['block', 'unblock', 'reset']) await expect(limiter[method]('r', IP, '1m')).rejects.toThrow();
  });

  test('wait and explain follow the policy', async () => {
    const { limiter } = broken([rule('open', 'open'), rule('closed', 'closed')]);
    expect((await limiter.wait('open', IP)).allowed).toBe(true);
    await expect(limiter.wait('closed', IP)).rejects.toThrow('unavailable');
    expect(await limiter.explain({ ip: IP })).toMatchObject([{ applies: false }, { outcome: 'unavailable' }]);
  });

  test('a settlement that is lost is reported, and does not reject', async () => {
    const store = faultyStore();
    const { check, events } = broken([rule('r', 'closed', { countWhen: { status: 401 } })], { store });
    const decision = await check();
    store.fault = fault;
    await decision.settle({ status: 200 });
    expect(events.failure).toMatchObject([{ policy: 'lost' }]);
  });
});

test('the store and an asynchronous fallback share one deadline', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const outcomes = [];
  for (const fallbackStore of [faultyStore(never), faultyStore()]) {
    const { check } = rig({
      store: faultyStore(never),
      fallbackStore,
      storeTimeout: '100ms',
      ...rule('r', 'fallback'),
    });
    check().then(({ outcome }) => outcomes.push(outcome));
  }
  // The deadline gives the event loop one more turn for a reply that has arrived.
  await vi.advanceTimersByTimeAsync(105);
  expect(outcomes).toEqual(['passed', 'unavailable']);
});

test('checkSync never returns a promise', () => {
  expect(() => rig({ store: faultyStore(), ...rule('r') }).limiter.checkSync()).toThrow('synchronous store');
  const store = { synchronous: true, take: fail, amend: fail };
  const { limiter } = rig({ store, fallbackStore: faultyStore(), ...rule('r', 'fallback') });
  expect(() => limiter.checkSync()).toThrow('synchronous fallbackStore');
});

test('a store closes with the last limiter that uses it', async () => {
  const store = { ...faultyStore(), close: vi.fn() };
  const [first, second] = [rig({ store }).limiter, rig({ store }).limiter];
  await Promise.all([first.close(), first.close()]);
  expect(store.close).not.toHaveBeenCalled();
  await second.close();
  expect(store.close).toHaveBeenCalledOnce();
});
