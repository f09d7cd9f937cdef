import { describe, test } from 'vitest';
import { ON_BUN, ON_DENO, ON_NODE } from './runtimes.ts';
import { expectExactLimit, expectSmallLog, runtimeSuite } from './suite.ts';

describe.each([ON_BUN, ON_DENO])('$driver on $runtime', runtimeSuite);

test('different runtimes share one file', () => expectExactLimit([...ON_NODE, ON_BUN, ON_DENO]));

const MANY_KEYS = { id: 'roomy', keys: 60_000, requests: 30_000 };
const LARGE_COUNTER = { id: 'long', keys: 1, requests: 1500 };
const FLOODS = [{ id: 'roomy', keys: 1, requests: 30_000 }, { id: 'tight', keys: 1, requests: 100_000 }, LARGE_COUNTER];

describe.each([...ON_NODE, ON_BUN, ON_DENO])('busy workers with $driver on $runtime', (runtime) => {
  test.each([
    ['four on many keys', Array(4).fill(MANY_KEYS)],
    ['four on a large counter', Array(4).fill(LARGE_COUNTER)],
    [
      'three that flood a key each, beside nine others',
      [...FLOODS, ...Array(9).fill({ ...MANY_KEYS, requests: 5000 })],
    ],
  ])('%s: the log stays under 64 MB, and no decision fails', (_, tasks) => expectSmallLog(runtime, tasks));
});
