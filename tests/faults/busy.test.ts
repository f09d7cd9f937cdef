import { expect, inject, onTestFinished, test } from 'vitest';
import { freshPrefix } from '../support/stores.ts';
import { allowedOf, askWhileBusy } from './busy.ts';
import { LIMIT, rig, SOURCES } from './rig.ts';

test.each(Object.keys(SOURCES))('with %s, a process that is busy from its start limits exactly', async (kind) => {
  const source = { ...SOURCES[kind](inject('valkeyUrl'), onTestFinished), prefix: freshPrefix() };
  const app = rig(source, onTestFinished, { storeTimeout: undefined });
  expect(allowedOf(await askWhileBusy(() => app.ask('open'), 12))).toBe(LIMIT);
  expect(app.failures).toEqual([]);
});

test("another client does not wait behind one client's burst", async () => {
  const app = rig({ url: inject('valkeyUrl'), prefix: freshPrefix() }, onTestFinished, { storeTimeout: '10s' });
  await app.counted();
  let answered = 0;
  const burst = Array.from({ length: 5000 }, () => app.ask('open').finally(() => answered++));
  await app.ask('open', '192.0.2.1');
  expect(answered).toBeLessThan(2500);
  expect([allowedOf(await Promise.all(burst)), app.failures]).toEqual([LIMIT, []]);
});
