import { storeSuite } from '@headgate/core/store';
import { memoryStore } from '@headgate/memory';
import { describe, expect, test } from 'vitest';
import { STORES } from '../support/stores.ts';

describe.each(Object.keys(STORES))('%s', (store) => {
  for (const { name, run } of storeSuite(STORES[store])) test(name, run);
});

test.each([
  ['forgets everything', () => ({ take: (...args) => memoryStore().take(...args), amend: () => [] })],
  ['ignores amendments', (real) => ({ take: real.take.bind(real), amend: (all) => all.map(() => ({ found: false })) })],
  [
    'charges on a peek',
    (real) => ({
      take: (checks, mode, now) => real.take(checks, { ...mode, peek: false }, now),
      amend: real.amend.bind(real),
    }),
  ],
])('the suite fails a store that %s', async (_, spoil) => {
  const results = await Promise.allSettled(storeSuite(() => spoil(memoryStore())).map(({ run }) => run()));
  expect(results.find(({ status }) => status === 'rejected')?.reason.message).toMatch(/ is .*, expected /);
});
