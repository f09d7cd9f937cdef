import { expect, test } from 'vitest';
import { headgate, policyOf } from './headgate.ts';

const priority = { by: 'attr.plan', values: { pro: 1 }, default: 0 };
const queue = { timeout: '30s', fairBy: { first: ['attr.org', 'ip'] }, priority, size: 50 };
const files = {
  policy: policyOf(
    { id: 'load', algorithm: 'adaptive', skip: { path: '/health' } },
    { id: 'model', algorithm: 'concurrency', key: [], limit: 20, queue },
    { id: 'api', limit: 5, window: '1m' },
  ),
};

test('check lists each rule’s queue', async () => {
  const { stdout } = await headgate(['check', 'policy'], files);
  expect(
    stdout
      .split('\n')
      .slice(2, 6)
      .map((line) => line.split(/ {2,}/)),
  ).toEqual([
    ['rule', 'limit', 'algorithm', 'key', 'queue'],
    ['load', 'adaptive', 'adaptive', '-', 'fair by ip'],
    [
      'model',
      '20-at-once',
      'concurrency',
      'one for all',
      'up to 30s, fair by attr.org or ip, priority by attr.plan, size 50',
    ],
    ['api', '5-per-1m', 'sliding-window', 'ip', '-'],
  ]);
  const { rules } = JSON.parse((await headgate(['check', 'policy', '--json'], files)).stdout);
  expect(rules.map((it) => it.queue)).toEqual([{}, queue, undefined]);
});

test('check refuses a tenant’s adaptive rule', async () => {
  const { code, stderr } = await headgate(['check', 'policy', '--document', 'tenant:acme'], files);
  expect([code, stderr]).toEqual([1, expect.stringContaining('cannot be adaptive')]);
});

test('explain says that an adaptive rule’s answer depends on the load', async () => {
  const explain = async (url) =>
    JSON.parse((await headgate(['explain', 'policy', '--url', url, '--json'], files)).stdout);
  expect(await explain('/')).toMatchObject({
    allowed: true,
    rules: [{ applies: true, reason: expect.stringContaining('Under overload') }, { outcome: 'passed' }, {}],
  });
  expect((await explain('/health')).rules[0]).toMatchObject({
    applies: false,
    reason: expect.stringContaining('skip'),
  });
});
