import { expect, inject, onTestFinished, test } from 'vitest';
import { freshPrefix } from '../support/stores.ts';
import { allowedOf, askWhileBusy } from './busy.ts';
import { distant } from './distant.ts';
import { LIMIT, rig, SOURCES } from './rig.ts';

test.each(Object.keys(SOURCES))('with %s, a process that is busy from its start limits exactly', async (kind) => {
  const source = { ...SOURCES[kind](inject('valkeyUrl'), onTestFinished), prefix: freshPrefix() };
  const app = rig(source, onTestFinished, { storeTimeout: undefined });
  expect(allowedOf(await askWhileBusy(() => app.ask('open'), 12))).toBe(LIMIT);
  expect(app.failures).toEqual([]);
});

test.each([
  { algorithm: 'sliding-log', window: '1h' },
  { algorithm: 'fixed-window', window: '10000d', countWhen: { status: 401 } },
  { algorithm: 'concurrency' },
])('with $algorithm, another client does not wait behind the bursts of two', async (rule) => {
  const options = { storeTimeout: '10s', rules: [{ id: 'api', limit: 2000, ...rule }] };
  const { limiter, failures } = rig({ url: inject('valkeyUrl'), prefix: freshPrefix() }, onTestFinished, options);
  await limiter.ready();
  let answered = 0;
  const ask = (_, i) => limiter.check({ ip: `203.0.113.${i % 2}` }).finally(() => answered++);
  const bursts = Array.from({ length: 5000 }, ask);
  await limiter.check({ ip: '192.0.2.1' });
  expect(answered).toBeLessThan(300);
  expect([allowedOf(await Promise.all(bursts)), failures]).toEqual([4000, []]);
});

// Each burst outlasts the timeout. It ends within the 10 s that a burst may wait, even at a client's slowest pace.
test.each([
  [10_000, 1],
  [30_000, 40],
])('%i requests of %i clients to a distant server fail nothing, and hold nobody up', async (requests, clients) => {
  const options = { storeTimeout: '1s', rules: [{ id: 'api', limit: 1e6, window: '1h' }] };
  const url = await distant(inject('valkeyUrl'), 60);
  const { limiter, failures } = rig({ url, prefix: freshPrefix() }, onTestFinished, options);
  await limiter.ready();
  let answered = 0;
  const ask = (_, i) => limiter.check({ ip: `203.0.113.${i % clients}` }).finally(() => answered++);
  const bursts = Promise.all(Array.from({ length: requests }, ask));
  const overtakers = [];
  while (answered < requests) {
    const before = answered;
    await limiter.check({ ip: '192.0.2.1' });
    overtakers.push(answered - before);
  }
  expect([allowedOf(await bursts), failures]).toEqual([requests, []]);
  // A client starts with 96 in flight at once, and that grows to about 800.
  expect(Math.max(...overtakers)).toBeGreaterThan(250);
  expect(Math.max(...overtakers)).toBeLessThan(2500);
});
