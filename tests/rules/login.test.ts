import { expect, test } from 'vitest';
import { onEachStore } from './rig.ts';

const FAILURES = { algorithm: 'sliding-log', window: '15m', countWhen: { status: 401 }, blockFor: '10m' };
const rules = [
  { id: 'account', key: 'attr.account', limit: 5, resetWhen: { status: '2xx' }, ...FAILURES },
  { id: 'address', limit: 20, ...FAILURES },
];
const WRONG = { status: 401 };
const RIGHT = { status: 200 };
const as = (account, ip = '203.0.113.7') => ({ ip, attributes: { account } });

onEachStore(({ rig, oneRule }) => {
  const atOnce = (count, check) => Promise.all(Array.from({ length: count }, () => check(as('a'))));

  test('100 parallel wrong passwords reach the handler 5 times', async () => {
    const { check } = rig({ rules });
    const decisions = await atOnce(100, check);
    expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(5);
    await Promise.all(decisions.map((decision) => decision.settle(WRONG)));
    expect(await check(as('a', '198.51.100.1'))).toMatchObject({ outcome: 'limited', retryAfterMs: 900_000 });
    expect(await check(as('a'))).toMatchObject({ outcome: 'blocked', ruleId: 'account' });
    expect((await check(as('b'))).allowed).toBe(true);
  });

  test('20 parallel right ones start no block, and the next login passes', async () => {
    const { check } = rig({ rules });
    const decisions = await atOnce(20, check);
    expect(decisions.filter(({ retryAfterMs }) => retryAfterMs === 1000)).toHaveLength(15);
    await Promise.all(decisions.map((decision) => decision.settle(RIGHT)));
    expect(await check(as('a'))).toMatchObject({ allowed: true, remaining: 4 });
  });

  test('a success clears the account, but not the address', async () => {
    const { admitted, check } = rig({ rules });
    for (let round = 0; round < 4; round++) {
      expect(await admitted(4, as('a'), WRONG)).toBe(4);
      expect(await admitted(1, as('a'), RIGHT)).toBe(1);
    }
    expect(await admitted(9, as('b'), WRONG)).toBe(4);
    expect((await check(as('c'))).ruleId).toBe('address');
  });

  test('a refused request cannot clear the counter', async () => {
    const { admitted } = rig({ rules: [{ ...rules[0], blockFor: undefined }] });
    await admitted(5, as('a'), WRONG);
    expect(await admitted(2, as('a'), RIGHT)).toBe(0);
  });

  test('a success does not lift a block', async () => {
    const { check, limiter } = rig({ rules });
    const decision = await check(as('a'));
    await limiter.block('account', 'a', '1m');
    await decision.settle(RIGHT);
    expect(await check(as('a'))).toMatchObject({ outcome: 'blocked', retryAfterMs: 60_000 });
  });

  test('refusals during a block neither extend it nor count', async () => {
    const rule = { algorithm: 'sliding-log', limit: 1, window: '1s', blockFor: '1m', countRefused: true };
    const { check, admitted, at } = oneRule(rule);
    await admitted(2);
    at(59_999);
    expect(await check()).toMatchObject({ outcome: 'blocked', status: 429, remaining: 0, retryAfterMs: 1 });
    at(60_000);
    expect((await check()).allowed).toBe(true);
  });
});
