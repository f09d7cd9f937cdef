import { getEventListeners } from 'node:events';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { IP, onEachStore, PER_MINUTE, rig } from './rig.ts';

const TWO = { limit: 2, ...PER_MINUTE };
const JOBS = { ...TWO, key: 'attr.user' };

onEachStore(({ oneRule }) => {
  test.each([
    ['ip', '::ffff:203.0.113.7', {}],
    ['ip', '2001:db8::1', { ip: '2001:db8:0:ff::2' }],
    ['ip', '2001:db8::/56', { ip: '2001:db8::2' }],
    ['ip', undefined, { ip: undefined }],
    [[], undefined, {}],
    ['attr.user', 7, { attributes: { user: '7' } }],
    [['method', 'path', 'host'], ['get', '/A/./b/', 'H:80'], { method: 'GET', url: '/a/b', headers: { host: 'h' } }],
    [[(req) => req.id, () => 'x'], ['a', 'x'], { native: { id: 'a' } }],
  ])('consume by %j with %j meets the request’s counter', async (key, given, request) => {
    const { limiter, check } = oneRule({ ...TWO, key });
    await limiter.consume('r', given);
    const { remaining, results } = await check(request);
    expect(remaining).toBe(0);
    expect(await limiter.reset('r', { digest: results[0].key })).toBe(true);
    expect((await check(request)).remaining).toBe(1);
  });

  test('consume ignores match and skip, and takes a cost and attributes', async () => {
    const limit = { by: 'attr.plan', values: { pro: 50 }, default: 2 };
    const { limiter } = oneRule({ ...JOBS, limit, match: { path: '/x' }, skip: () => true });
    const pro = { attributes: { plan: 'pro' } };
    expect(await limiter.consume('r', 'a', { cost: 20, ...pro })).toMatchObject({ limit: 50, remaining: 30 });
    expect(await limiter.consume('r', 'a', { cost: 0, ...pro })).toMatchObject({ allowed: true, remaining: 30 });
    expect(await limiter.consume('r', 'a')).toMatchObject({ allowed: false, retryAfterMs: 60_000 });
  });

  test('consume reserves the cost of a reported rule', async () => {
    const { limiter } = oneRule({ ...JOBS, limit: 100, cost: 'reported', reserve: 1 });
    const decision = await limiter.consume('r', 'a', { cost: 60 });
    expect(decision.remaining).toBe(40);
    decision.setCost(10);
    await decision.settle();
    expect((await limiter.peek('r', 'a')).remaining).toBe(90);
  });

  test('peek counts, blocks and reports nothing', async () => {
    const { limiter, events } = oneRule({ ...JOBS, blockFor: '1h', countRefused: true });
    expect(await limiter.peek('r', 'a')).toMatchObject({ allowed: true, remaining: 2 });
    expect(await limiter.reset('r', 'a')).toBe(false);
    await limiter.consume('r', 'a', { cost: 2 });
    const refusal = { outcome: 'limited', retryAfterMs: 3_600_000, results: [{ used: 2 }] };
    for (let i = 0; i < 2; i++) expect(await limiter.peek('r', 'a')).toMatchObject(refusal);
    expect([events.decision.length, events.refused]).toEqual([1, []]);
  });

  test('unblock keeps the counter, and reset clears both', async () => {
    const { limiter } = oneRule(JOBS);
    await limiter.consume('r', 'a');
    await limiter.block('r', 'a', '10m');
    await limiter.block('r', 'a', '1m');
    expect(await limiter.consume('r', 'a')).toMatchObject({ outcome: 'blocked', retryAfterMs: 600_000 });
    expect([await limiter.unblock('r', 'a'), await limiter.unblock('r', 'a')]).toEqual([true, false]);
    expect((await limiter.peek('r', 'a')).remaining).toBe(1);
    await limiter.block('r', 'a', '10m');
    expect([await limiter.reset('r', 'a'), await limiter.reset('r', 'a')]).toEqual([true, false]);
    expect(await limiter.peek('r', 'a')).toMatchObject({ allowed: true, remaining: 2 });
  });

  test('there is nothing to clear once time has done it', async () => {
    const { limiter, at } = oneRule(JOBS);
    await limiter.consume('r', 'a');
    await limiter.block('r', 'a', '1m');
    at(60_000);
    expect([await limiter.unblock('r', 'a'), await limiter.reset('r', 'a')]).toEqual([false, false]);
  });

  test('wait paces callers in order, on the store’s clock', async () => {
    const rule = { algorithm: 'sliding-log', limit: 1, window: '30ms', key: [], blockFor: '1h', countRefused: true };
    const { limiter, events } = oneRule(rule, { clock: undefined });
    const started = Date.now();
    const order = [];
    await Promise.all([0, 1, 2, 3].map((caller) => limiter.wait('r').then(() => order.push(caller))));
    expect(order).toEqual([0, 1, 2, 3]);
    expect(Date.now() - started).toBeGreaterThanOrEqual(89);
    expect([events.decision.length, events.refused]).toEqual([4, []]);
  });
});

test.each([
  ['consume', ['jbos', 'a'], 'such as "jobs"'],
  ['consume', ['jobs', ['a', 'b']], 'one value for each'],
  ['consume', ['jobs', 'a', 5], '{ cost: 5 }'],
  ['consume', ['jobs', 'a', { points: 5 }], 'unknown option "points"'],
  ['consume', ['jobs', 'a', { cost: -1 }], 'whole number'],
  ['peek', ['jobs', { digest: 'a b' }], 'digest'],
  ['block', ['jobs', 'a', 600], `'600s'`],
  ['block', ['jobs', 'a'], 'duration'],
  ['reset', [undefined], 'id'],
  ['wait', ['jobs', 'a', { cost: 3 }], 'never fit'],
])('%s(%j) rejects', async (method, args, words) => {
  await expect(rig({ id: 'jobs', ...JOBS }).limiter[method](...args)).rejects.toThrow(words);
});

describe('wait', () => {
  function waiting(rule) {
    vi.useFakeTimers({ now: 0 });
    onTestFinished(() => void vi.useRealTimers());
    const made = rig({ clock: () => Date.now() });
    made.limiter.setRules([{ id: 'r', ...rule }]);
    const ends = [];
    const join = (options) =>
      made.limiter.wait('r', IP, options).then(
        () => ends.push(Date.now()),
        (error) => ends.push(error.message),
      );
    return { ...made, ends, join };
  }

  test('resolves at the moment that the cost fits', async () => {
    const { join, ends } = waiting({ algorithm: 'token-bucket', limit: 2, window: '3s' });
    for (const cost of [2, 2, 1]) join({ cost });
    await vi.runAllTimersAsync();
    expect(ends).toEqual([0, 3000, 4500]);
  });

  test('waits out a leaky bucket’s delay, and reports it', async () => {
    const { join, ends, events } = waiting({ algorithm: 'leaky-bucket', limit: 10, window: '1s', burst: 1 });
    for (let i = 0; i < 4; i++) join();
    await vi.runAllTimersAsync();
    expect(ends).toEqual([0, 100, 200, 300]);
    expect(events.delayed).toHaveLength(3);
  });

  test('an abort consumes nothing, and the callers behind keep their order', async () => {
    const { join, ends } = waiting({ ...TWO, limit: 1 });
    const controller = new AbortController();
    for (const signal of [AbortSignal.abort(new Error('early')), undefined, controller.signal, undefined])
      join({ signal });
    await vi.advanceTimersByTimeAsync(500);
    controller.abort(new Error('stop'));
    await vi.runAllTimersAsync();
    expect(ends).toEqual(['early', 0, 'stop', 60_000]);
  });

  test('many callers put one listener on a signal, and leave none', async () => {
    const { join, ends } = waiting({ ...TWO, window: '1s' });
    const { signal } = new AbortController();
    for (let i = 0; i < 30; i++) join({ signal });
    await vi.advanceTimersByTimeAsync(1);
    expect(getEventListeners(signal, 'abort')).toHaveLength(1);
    await vi.runAllTimersAsync();
    expect([ends.length, getEventListeners(signal, 'abort').length]).toEqual([30, 0]);
  });

  test.each([
    ['a reset', (limiter) => limiter.reset('r', IP), 500],
    ['a raised limit', (limiter) => limiter.setRules([{ id: 'r', ...TWO }]), 500],
    ['the rule’s removal', (limiter) => limiter.setRules([]), expect.stringContaining('got "r"')],
    ['close', (limiter) => limiter.close(), 'the limiter was closed'],
  ])('notices %s', async (_, change, end) => {
    const { join, ends, limiter } = waiting({ ...TWO, limit: 1 });
    await join();
    join();
    await vi.advanceTimersByTimeAsync(500);
    await change(limiter);
    await vi.runAllTimersAsync();
    expect(ends).toEqual([0, end]);
  });

  test('gets a slot once it is free, and a running slot outlives its lease', async () => {
    const { join, ends, limiter } = waiting({ algorithm: 'concurrency', limit: 1, lease: '1s' });
    const running = await limiter.wait('r', IP);
    join();
    await vi.advanceTimersByTimeAsync(5000);
    expect(ends).toEqual([]);
    await running.settle();
    await vi.advanceTimersByTimeAsync(100);
    expect(ends).toHaveLength(1);
  });
});
