import { expect, test } from 'vitest';
import { PER_MINUTE, rig } from '../rules/rig.ts';

test('the caller after 250,000 that wait is turned away, until one leaves', async () => {
  const { limiter } = rig({ id: 'r', key: [], limit: 1, ...PER_MINUTE });
  await limiter.consume('r');
  const codeOf = (options) => limiter.wait('r', [], options).catch(({ code }) => code);
  const [one, others] = [new AbortController(), new AbortController()];
  const leaving = codeOf({ signal: one.signal });
  const staying = Array.from({ length: 249_999 }, () => codeOf({ signal: others.signal }));
  expect(await codeOf()).toBe('HEADGATE_QUEUE_FULL');
  one.abort({ code: 'left' });
  expect(await leaving).toBe('left');
  const admitted = codeOf({ signal: others.signal });
  expect(await codeOf()).toBe('HEADGATE_QUEUE_FULL');
  others.abort({ code: 'stopped' });
  expect(new Set(await Promise.all([admitted, ...staying]))).toEqual(new Set(['stopped']));
});
