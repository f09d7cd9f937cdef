import { fork } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { freshPrefix } from '../support/stores.ts';

const LIMIT = 250;
const PROCESSES = 4;
// Long enough that nothing refills, and no window ends, during the test.
const window = '10000d';
const rules = [
  { algorithm: 'fixed-window', window },
  { algorithm: 'sliding-window', window },
  { algorithm: 'sliding-log', window },
  { algorithm: 'token-bucket', window },
  { algorithm: 'leaky-bucket', window, burst: LIMIT - 1, delayAfter: LIMIT - 1 },
  { algorithm: 'concurrency' },
].map((rule) => ({ ...rule, id: rule.algorithm, limit: LIMIT }));

let children = [];
const replies = () => Promise.all(children.map(async (child) => (await once(child, 'message'))[0]));

beforeAll(async () => {
  const job = { url: inject('valkeyUrl'), prefix: freshPrefix(), rules, requests: (8 * LIMIT) / PROCESSES };
  children = Array.from({ length: PROCESSES }, () =>
    fork(new URL('contender.mjs', import.meta.url), [JSON.stringify(job)], { execArgv: [] }),
  );
  await replies();
});

afterAll(() => {
  for (const child of children) child.kill();
});

test.each(rules)('four processes that ask for eight times the limit get exactly the limit: $id', async ({ id }) => {
  for (const child of children) child.send(id);
  const outcomes = (await replies()).flat();
  const count = (outcome) => outcomes.filter((it) => it === outcome).length;
  expect({ passed: count('passed'), limited: count('limited') }).toEqual({ passed: LIMIT, limited: 7 * LIMIT });
});
