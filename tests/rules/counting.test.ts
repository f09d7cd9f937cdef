import { describe, expect, test } from 'vitest';
import { IP, onEachStore, PER_MINUTE } from './rig.ts';

const OK = { status: 200 };
const scored = (score) => ({ status: 200, headers: { 'X-Score': score } });
const ALGORITHMS = ['fixed-window', 'sliding-window', 'sliding-log', 'token-bucket'];

onEachStore(({ rig, oneRule }) => {
  function budget(fields) {
    const made = oneRule({ limit: 1000, ...PER_MINUTE, ...fields });
    return { ...made, used: async () => (await made.limiter.peek('r', IP)).results[0].used };
  }

  describe.each(ALGORITHMS)('reported costs in a %s', (algorithm) => {
    const tokens = (fields) => budget({ algorithm, cost: 'reported', reserve: 100, ...fields });

    test('the last setCost counts, also after the response', async () => {
      const { check, used } = tokens();
      const decision = await check();
      expect(decision.remaining).toBe(900);
      await decision.setCost(10);
      await decision.setCost(30);
      await decision.settle(OK);
      expect(await used()).toBe(30);
      for (const cost of [500, 20, 0, 7]) {
        await decision.setCost(cost);
        expect(await used()).toBe(cost);
      }
    });

    test('calls that are not awaited end at the last cost', async () => {
      const { check, used } = tokens();
      const decision = await check();
      decision.settle();
      for (const cost of [400, 0, 900]) decision.setCost(cost);
      await decision.setCost(250);
      expect(await used()).toBe(250);
    });

    test('without setCost the reserve stays', async () => {
      const { admitted, used } = tokens();
      await admitted(1, {}, OK);
      expect(await used()).toBe(100);
    });

    test('a cost above the reserve is charged past the limit', async () => {
      const { check, used } = tokens();
      const decision = await check();
      decision.setCost(5000);
      await decision.settle();
      expect(await used()).toBe(5000);
      expect(await check()).toMatchObject({ allowed: false, remaining: 0 });
    });

    test('a refund that comes too late takes nothing from later requests', async () => {
      const { check, admitted, used, at } = tokens({ lease: '1h' });
      const decision = await check();
      at(180_000);
      await admitted(2, {}, OK);
      decision.setCost(0);
      await decision.settle(OK);
      expect(await used()).toBe(200);
    });

    test('when countWhen does not hold, no setCost counts', async () => {
      const { check, used } = tokens({ countWhen: { status: '2xx' } });
      const decision = await check();
      decision.setCost(50);
      await decision.settle({ status: 500 });
      await decision.setCost(60);
      expect(await used()).toBe(0);
    });
  });

  test('setCost reaches all the reported rules, or the one named', async () => {
    const reported = { limit: 100, ...PER_MINUTE, cost: 'reported', reserve: 1 };
    const rules = [
      { id: 'in', ...reported },
      { id: 'out', ...reported },
      { id: 'calls', limit: 100, ...PER_MINUTE },
    ];
    const { check, limiter } = rig({ rules });
    const decision = await check();
    decision.setCost(5);
    decision.setCost(9, 'out');
    await decision.settle(OK);
    expect((await limiter.explain({ ip: IP })).map(({ used }) => used)).toEqual([5, 9, 1]);
    for (const bad of [-1, 1.5, Number.NaN, undefined]) expect(() => decision.setCost(bad)).toThrow('whole number');
  });

  test.each([
    ['40', 40],
    [40, 40],
    [['40'], 40],
    ['1000000', 1_000_000],
    ...['2.5', '3.0', 2.01, '1, 3', ['3', '2'], ['3', 'many'], ['1000001', '3']].map((score) => [score, 3]),
    ['0.4', 1],
    ...['1000001', '1000000.5', '1e2', '0x10', '+4', '-4', '', undefined].map((score) => [score, 0]),
  ])('the score %j costs %i', async (score, cost) => {
    const { admitted, used } = budget({ cost: { responseHeader: 'x-score' } });
    await admitted(1, {}, scored(score));
    expect(await used()).toBe(cost);
  });

  test('settle acts once, and without a response keeps the reserve', async () => {
    const { check, used } = budget({ cost: { responseHeader: 'x-score' }, reserve: 7 });
    const [answered, left] = [await check(), await check()];
    await Promise.all([answered.settle(scored(40)), answered.settle(scored(90)), left.settle()]);
    await left.settle(scored(90));
    expect(await used()).toBe(47);
  });

  test('countWhen tests statuses and headers together', async () => {
    const countWhen = { status: [403, '5xx'], responseHeader: { 'x-score': { exists: true } } };
    const { admitted, used } = budget({ countWhen, cost: 3 });
    for (const response of [scored('1'), { status: 403 }, { ...scored('1'), status: 404 }])
      await admitted(1, {}, response);
    expect(await used()).toBe(0);
    await admitted(1, {}, { status: 403, headers: new Headers({ 'x-score': '1' }) });
    await admitted(1, {}, { ...scored('1'), status: 599 });
    expect(await used()).toBe(6);
  });

  test('the reserve may be an estimate made from the request', async () => {
    const { check } = budget({ cost: 'reported', reserve: async (req) => req.maxTokens });
    expect((await check({ native: { maxTokens: 600 } })).remaining).toBe(400);
    expect((await check({ native: { maxTokens: 600 } })).retryAfterMs).toBe(1000);
    expect((await check({ native: { maxTokens: 400 } })).allowed).toBe(true);
  });

  test('reserve: 0 admits while used is at most the limit', async () => {
    const { admitted } = budget({ limit: 2, reserve: 0, countWhen: { status: 400 } });
    expect(await admitted(9, {}, { status: 400 })).toBe(3);
  });

  test('a reservation past its lease is spent, and a refusal then blocks', async () => {
    const { check, at } = budget({ limit: 1, countWhen: { status: 401 }, lease: '5s', blockFor: '1h' });
    await check();
    at(4999);
    expect((await check()).retryAfterMs).toBe(1000);
    at(5000);
    expect((await check()).retryAfterMs).toBe(3_600_000);
  });

  test('countMatch feeds, match refuses, and skip excludes both', async () => {
    const rule = { limit: 2, match: { path: '/pay' }, countMatch: { path: '/probe' }, skip: { method: 'OPTIONS' } };
    const { check, admitted, used } = budget(rule);
    expect(await admitted(5, { url: '/pay' })).toBe(5);
    await admitted(5, { url: '/probe', method: 'OPTIONS' });
    expect(await used()).toBe(0);
    expect(await admitted(4, { url: '/probe' })).toBe(4);
    const counted = await check({ url: '/probe' });
    expect([counted.ruleId, counted.headers, await used()]).toEqual([undefined, {}, 5]);
    expect(await admitted(1, { url: '/pay' })).toBe(0);
    expect(await admitted(1, { url: '/pay', method: 'OPTIONS' })).toBe(1);
  });

  test('a request that does not feed the counter cannot clear it', async () => {
    const { admitted, used } = budget({ countMatch: { path: '/login' }, resetWhen: OK });
    await admitted(2, { url: '/login' }, { status: 401 });
    await admitted(1, { url: '/home' }, OK);
    expect(await used()).toBe(2);
  });

  test('countRefused counts only what this rule refuses', async () => {
    const rules = [
      { id: 'strict', limit: 1, algorithm: 'fixed-window', window: '1s', countRefused: true },
      { id: 'loose', limit: 9, ...PER_MINUTE, countRefused: true },
    ];
    const { admitted, limiter } = rig({ rules });
    await admitted(4);
    expect((await limiter.explain({ ip: IP })).map(({ used }) => used)).toEqual([4, 1]);
  });
});
