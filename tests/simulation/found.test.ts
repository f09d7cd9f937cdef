// What the simulation has found, each at its smallest.
import { memoryStore } from '@headgate/memory';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { IP, rig } from '../rules/rig.ts';
import { STORES } from '../support/stores.ts';
import { Network } from './network.ts';

const HOURLY = { algorithm: 'fixed-window', limit: 10, window: '1h' };
const MONTHLY = { algorithm: 'fixed-window', limit: 10, window: 'calendar-month', anchor: 'attr.since' };
const since = (time) => ({ attributes: { since: time } });

/** Two limiters with the rule `r` on one store. Only the first has faults. */
function twoProcesses(rule, store = memoryStore()) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => vi.useRealTimers());
  const network = new Network(store, () => {});
  const link = network.link();
  const [first, second] = [link, network.link()].map((it) =>
    rig({ rules: [{ id: 'r', ...rule }], store: it, storeTimeout: '100ms' }),
  );
  return { network, link, ...first, other: second.limiter };
}

describe.each(Object.keys(STORES))('on %s', (name) => {
  test('a short block does not bring back a long one that was lifted under another window', async () => {
    const store = STORES[name]();
    const { limiter, check, at } = rig({ rules: [{ id: 'r', ...HOURLY }], store });
    const other = rig({ rules: [{ id: 'r', ...HOURLY, window: '10m' }], store }).limiter;
    await limiter.block('r', IP, '2d');
    await other.unblock('r', IP);
    await limiter.block('r', IP, '1m');
    expect(await check()).toMatchObject({ outcome: 'blocked', retryAfterMs: 60_000 });
    at(60_000);
    expect((await check()).outcome).toBe('passed');
  });

  const stumbles = [0, 1].flatMap((call) => ['rejected', 'lost', 'late'].map((fault) => [call, fault]));
  test.each(stumbles)('a settlement is made once, though call %i of its retry is %s', async (call, fault) => {
    const { network, link, check, other } = twoProcesses({ ...HOURLY, cost: 'reported', reserve: 5 }, STORES[name]());
    await other.adjust('r', IP, 3);
    const decision = await check();
    await decision.setCost(1);
    link.faults = ['rejected', ...Array(call), fault];
    await decision.settle({ status: 200 });
    await network.runTimers(2000);
    expect((await other.usage('r', IP)).used).toBe(4);
  });

  test('a cost above the reserve follows a count that has joined the anchored one', async () => {
    const { limiter, other } = twoProcesses({ ...MONTHLY, cost: 'reported', reserve: 1 }, STORES[name]());
    const decision = await limiter.consume('r', IP);
    await other.consume('r', IP, since('2025-06-15T00:00Z'));
    await decision.setCost(9);
    await decision.settle({ status: 200 });
    expect((await other.consume('r', IP)).allowed).toBe(false);
  });
});

test('a block from an outage is sent, though the process knows a longer one that was lifted', async () => {
  const { network, link, limiter, other } = twoProcesses(HOURLY);
  await limiter.block('r', IP, '1d');
  await other.unblock('r', IP);
  link.isDown = true;
  await expect(limiter.block('r', IP, '2h')).rejects.toThrow('connection refused');
  link.isDown = false;
  await network.runTimers(1000);
  expect(await other.consume('r', IP)).toMatchObject({ outcome: 'blocked', retryAfterMs: 7_200_000 });
});

test('an outage does not bring back a block that the process has seen lifted', async () => {
  const { link, limiter, other, check } = twoProcesses(HOURLY);
  await limiter.block('r', IP, '1h');
  await other.block('r', IP, '1d');
  expect((await check()).outcome).toBe('blocked');
  await other.unblock('r', IP);
  expect((await check()).outcome).toBe('passed');
  link.isDown = true;
  expect((await check()).outcome).toBe('passed');
});

test('a block does not carry a count without an anchor into the next period', async () => {
  const { limiter, at } = twoProcesses(MONTHLY);
  await limiter.adjust('r', IP, 10);
  at('2026-01-20T00:00Z');
  await limiter.block('r', IP, '1m');
  expect((await limiter.usage('r', IP, since('2025-06-15T00:00Z'))).used).toBe(0);
});

// Each states the right result.
describe('known gaps', () => {
  test.fails('a renewal on 31 January restarts a count that began on the 30th', async () => {
    const { limiter, at } = twoProcesses(MONTHLY);
    at('2026-01-31T12:00Z');
    await limiter.adjust('r', IP, 10, since('2026-01-30T20:00Z'));
    expect((await limiter.consume('r', IP, since('2026-01-31T10:00Z'))).allowed).toBe(true);
  });

  test.fails('a log keeps what is charged past its limit', async () => {
    const { limiter, at } = twoProcesses({ algorithm: 'sliding-log', limit: 1, window: '1h' });
    for (const ms of [0, 1, 2]) {
      at(ms);
      await limiter.adjust('r', IP, 1);
    }
    expect((await limiter.usage('r', IP)).used).toBe(3);
  });
});
