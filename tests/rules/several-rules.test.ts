import { expect, test } from 'vitest';
import { fail, IP, onEachStore, PER_MINUTE } from './rig.ts';

const rule = (id, limit, fields) => ({ id, limit, ...PER_MINUTE, ...fields });
const queue = (id, limit) => ({ id, limit, algorithm: 'leaky-bucket', window: '1s', burst: 9 });
const usedBy = async (limiter, id) => (await limiter.peek(id, IP)).results[0].used;

onEachStore(({ rig, oneRule }) => {
  test('the rule with the least remaining decides, the first on a tie', async () => {
    const { check } = rig({ rules: [rule('a', 9), rule('tried', 1, { dryRun: true }), rule('b', 3), rule('c', 3)] });
    expect(await check()).toMatchObject({ ruleId: 'b', limit: 3, remaining: 2, retryAfterMs: undefined });
  });

  test('all-or-nothing: nothing is charged, every refusing rule blocks, and the longest wait decides', async () => {
    const blocking = (id, blockFor, status) => rule(id, 1, { blockFor, status });
    const rules = [rule('wide', 9), blocking('a', '5m', 401), blocking('b', '9m', 402), blocking('c', '9m', 403)];
    const { check, limiter } = rig({ rules });
    await check();
    expect(await check()).toMatchObject({ ruleId: 'b', status: 402, retryAfterMs: 540_000 });
    expect((await check()).results.map(({ outcome }) => outcome)).toEqual(['passed', 'blocked', 'blocked', 'blocked']);
    expect(await usedBy(limiter, 'wide')).toBe(1);
  });

  test('a refusal that waiting cannot lift outranks the others', async () => {
    const { check } = rig({ rules: [rule('a', 1), rule('b', 5, { cost: (req) => req.cost })] });
    await check({ native: { cost: 1 } });
    expect(await check({ native: { cost: 6 } })).toMatchObject({ ruleId: 'b', retryAfterMs: undefined });
  });

  test('in-order: the first refusal decides, and later rules are not asked', async () => {
    const rules = [rule('wide', 9), rule('a', 1), rule('b', 1, { blockFor: '1h' })];
    const { check, limiter } = rig({ rules, combine: 'in-order' });
    await check();
    expect(await check()).toMatchObject({ ruleId: 'a', results: [{ ruleId: 'wide' }, { ruleId: 'a' }] });
    expect(await usedBy(limiter, 'wide')).toBe(2);
    expect((await limiter.peek('b', IP)).outcome).toBe('limited');
  });

  test.each([
    ['all-or-nothing', 0],
    ['in-order', 1],
  ])('%s: a rule before limit: 0 is charged %i', async (combine, used) => {
    const { check, limiter } = rig({ combine, rules: [rule('a', 9), { id: 'deny', limit: 0 }, rule('b', 9)] });
    expect(await check()).toMatchObject({ outcome: 'limited', ruleId: 'deny', status: 429, retryAfterMs: undefined });
    expect([await usedBy(limiter, 'a'), await usedBy(limiter, 'b')]).toEqual([used, 0]);
  });

  test.each([
    ['ready', 'ip'],
    ['looked up', async () => 'k'],
  ])('in-order: a refusal (%s) comes before a later rule’s error', async (_, key) => {
    const rules = [rule('first', 1, { key }), rule('broken', 9, { key: fail })];
    const { check, events } = rig({ rules, combine: 'in-order' });
    await expect(check()).rejects.toThrow('database down');
    expect(await check()).toMatchObject({ outcome: 'limited', ruleId: 'first' });
    expect([events.decision.length, events.refused.length]).toEqual([1, 1]);
  });

  test('in-order: a request that goes no further holds no slot', async () => {
    const slots = { id: 'slots', algorithm: 'concurrency', limit: 1 };
    const rules = [slots, { id: 'deny', limit: 0, match: (req) => req.deny ?? fail() }];
    const { check, limiter } = rig({ rules, combine: 'in-order' });
    expect((await check({ native: { deny: true } })).ruleId).toBe('deny');
    await expect.poll(() => usedBy(limiter, 'slots')).toBe(0);
    await expect(check()).rejects.toThrow('database down');
    await expect.poll(() => usedBy(limiter, 'slots')).toBe(0);
  });

  test.each(['all-or-nothing', 'in-order'])('%s: the longest delay wins, and a refusal has none', async (combine) => {
    const { check, events } = rig({ combine, rules: [queue('fast', 10), queue('slow', 2), rule('cap', 2)] });
    await check();
    expect(await check()).toMatchObject({ allowed: true, outcome: 'delayed', delayMs: 500 });
    expect(await check()).toMatchObject({ allowed: false, delayMs: 0 });
    expect(events.delayed.map(({ delayMs }) => delayMs)).toEqual([100, 500]);
  });

  test.each(['all-or-nothing', 'in-order'])('%s: a dry run reports, and changes nothing else', async (combine) => {
    const tried = [rule('tried', 1, { blockFor: '1h' }), { id: 'deny', limit: 0 }, queue('queue', 1)];
    const rules = [
      ...[...tried, rule('broken', 1, { key: fail })].map((it) => ({ ...it, dryRun: true })),
      rule('r', 3),
    ];
    const { check, admitted, lines } = rig({ combine, rules });
    await admitted(2);
    const decision = await check();
    expect(decision).toMatchObject({ outcome: 'passed', delayMs: 0, ruleId: 'r', remaining: 0 });
    expect(decision.headers).toEqual({ 'ratelimit-policy': '"r";q=3;w=60', ratelimit: '"r";r=0;t=60' });
    expect(decision.results.map(({ outcome, dryRun }) => `${outcome} ${dryRun}`)).toEqual([
      'blocked true',
      'limited true',
      'delayed true',
      'passed false',
    ]);
    expect(lines).toContainEqual(expect.stringContaining('dry run: request would be refused rule="tried"'));
  });

  test('a slot is held until the request settles, and frees once', async () => {
    const { check, admitted } = oneRule({ algorithm: 'concurrency', limit: 2 });
    const first = await check();
    expect(first).toMatchObject({ remaining: 1, resetAfterMs: 0 });
    await check();
    const refused = await check();
    expect(refused.retryAfterMs).toBe(1000);
    await Promise.all([refused.settle(), first.settle({ status: 200 }), first.settle()]);
    expect(await admitted(3)).toBe(1);
  });

  test('a slot whose lease is not renewed comes free', async () => {
    const { admitted, at } = oneRule({ algorithm: 'concurrency', limit: 1, lease: '1h' });
    await admitted(1);
    at(3_599_999);
    expect(await admitted(1)).toBe(0);
    at(3_600_000);
    expect(await admitted(2)).toBe(1);
  });

  test('a manual rule runs only where it is named', async () => {
    const { admitted, limiter } = oneRule({ limit: 0, manual: true });
    expect(await admitted(1)).toBe(1);
    expect((await limiter.consume('r', IP)).allowed).toBe(false);
  });
});
