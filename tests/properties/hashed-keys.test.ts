// The memory store finds a row by a hash of the key's raw values. Stores that get its text must count the same.
import { createHash } from 'node:crypto';
import { createLimiter } from '@headgate/core';
import { memoryStore } from '@headgate/memory';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EPOCH } from '../support/stores.ts';
import { optional, pause, SEED, timedRate } from './arbitraries.ts';
import { plainStore } from './plain-store.ts';

const digestOf = (value) => `#${createHash('sha256').update(value).digest('base64url').slice(0, 22)}`;
const header = (a, b = undefined) => ({ headers: { a, b } });

/** For two values: a request, what a caller gives, and the key's text. */
const KEYS = [
  ['header.a', (a) => [header(a), a, digestOf(a)]],
  ['cookie.a', (a) => [{ headers: { cookie: `a=${encodeURIComponent(a)}` } }, a, digestOf(a)]],
  ['query.a', (a) => [{ url: `/?a=${encodeURIComponent(a)}` }, a, digestOf(a)]],
  [(request) => request.headers.a, (a) => [header(a), a, digestOf(a)]],
  [['header.a', 'header.b'], (a, b) => [header(a, b), [a, b], `${digestOf(a)},${digestOf(b)}`]],
  [['method', 'header.a'], (a) => [{ method: 'GET', ...header(a) }, ['GET', a], `GET,${digestOf(a)}`]],
  [
    { first: ['header.a', 'header.b'] },
    (a, b) =>
      a < b
        ? [header(a, b), [a, b], `(header.a)${digestOf(a)}`]
        : [header(undefined, b), [undefined, b], `(header.b)${digestOf(b)}`],
  ],
  [
    Array(12).fill('header.a'),
    (a) => [header(a), Array(12).fill(a), `#${digestOf(Array(12).fill(digestOf(a)).join())}`],
  ],
];

/** Spellings of each other, and long ones that differ in one block of the hash or in the order of their blocks. */
const [X, Y] = ['x'.repeat(256), 'y'.repeat(256)];
const VALUES = ['a', 'é', '%u00E9', 'i', 'a,i', digestOf('a'), X, `${X}x`, X + Y, Y + X, `${X}é`, `${X}i`];

const rule = fc
  .tuple(
    fc.oneof({ weight: 5, arbitrary: timedRate }, fc.constant({ algorithm: 'concurrency', limit: 2, lease: '1h' })),
    optional(fc.constant('2s')),
    fc.boolean(),
  )
  .map(([rate, blockFor, settles]) =>
    rate.algorithm === 'concurrency' ? rate : { ...rate, blockFor, countWhen: settles ? { status: 401 } : undefined },
  );

const ACTIONS = {
  check: (limiter, _key, request) => limiter.check(request),
  explain: (limiter, _key, request) => limiter.explain(request),
  consume: (limiter, key) => limiter.consume('r', key),
  peek: (limiter, key) => limiter.peek('r', key),
  usage: (limiter, key) => limiter.usage('r', key),
  charge: (limiter, key) => limiter.adjust('r', key, 2),
  refund: (limiter, key) => limiter.adjust('r', key, -9),
  block: (limiter, key) => limiter.block('r', key, '1s'),
  unblock: (limiter, key) => limiter.unblock('r', key),
  reset: (limiter, key) => limiter.reset('r', key),
  override: async (limiter, key) => limiter.setOverrides([{ rule: 'r', key, limit: 7 }]),
};

const step = fc.record({
  action: fc.constantFrom('check', 'check', 'check', 'consume', 'consume', 'consume', 'reset', ...Object.keys(ACTIONS)),
  a: fc.nat(VALUES.length - 1),
  b: fc.nat(1),
  byDigest: fc.boolean(),
  pauseMs: fc.oneof({ weight: 5, arbitrary: fc.constant(0) }, pause),
  status: fc.constantFrom(200, 401, undefined),
});

/** All that a limiter answers. */
async function answersOf(store, [key, spell], rule, steps) {
  let now = EPOCH;
  const limiter = createLimiter({ store, clock: () => now, logger: false, id: 'r', key, ...rule });
  const answers = [];
  for (const { action, a, b, byDigest, pauseMs, status } of steps) {
    now += pauseMs;
    const [request, given, digest] = spell(VALUES[a], VALUES[b]);
    const answer = await ACTIONS[action](limiter, byDigest ? { digest } : given, request).catch(String);
    if (status) await answer?.settle?.({ status });
    if (answer?.results) expect(answer.results[0].key).toBe(digest);
    answers.push(`${action} ${JSON.stringify(answer)}`);
  }
  await limiter.close();
  return answers;
}

/** It evicts as any memory store does, and gets text since its `take` is its own. */
function memoryByText(options) {
  const store = memoryStore(options);
  return Object.assign(store, { take: store.take.bind(store) });
}

test.each([
  ['a plain store', memoryStore, () => ({ ...plainStore(), synchronous: true })],
  ['one that gets text, when both are full', () => memoryStore({ maxKeys: 6 }), () => memoryByText({ maxKeys: 6 })],
])('by raw values and by digests, the memory store counts as %s', async (_, hashing, plain) => {
  const steps = fc.array(step, { minLength: 120, maxLength: 120 });
  const property = fc.asyncProperty(fc.constantFrom(...KEYS), rule, steps, async (...story) => {
    expect(await answersOf(hashing(), ...story)).toEqual(await answersOf(plain(), ...story));
  });
  await fc.assert(property, { seed: SEED, numRuns: Number(process.env.RUNS ?? 30), endOnFailure: true });
});
