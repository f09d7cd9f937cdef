import { createLimiter } from '@headgate/core';
import { valkeyStore } from '@headgate/valkey';
import { Redis } from 'ioredis';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { EPOCH, freshPrefix } from '../support/stores.ts';
import { startValkey } from '../support/valkey-server.mjs';

// A server of its own, so that its statistics are this file's.
const server = await startValkey();
const client = new Redis(server.url);
afterAll(async () => {
  client.disconnect();
  await server.stop();
});

const WINDOW_MS = 3_600_000;
const packed = (...numbers) => Buffer.from(Float64Array.from(numbers).buffer);
const sum = (numbers) => numbers.reduce((total, it) => total + it, 0);

/** A limiter on a full log that has these units, one entry a millisecond, when so many of them have lapsed. */
async function limiterOn(units, lapsed) {
  const prefix = freshPrefix();
  const name = `${prefix}:v1:r:sl${WINDOW_MS}:{(all)}`;
  const stamp = EPOCH + units.length - 1;
  await client.rpush(name, Buffer.concat([Buffer.of(241), packed(stamp, sum(units), units.length, stamp + WINDOW_MS)]));
  await client.rpush(
    name,
    units.map((it, i) => packed(EPOCH + i, it)),
  );
  const limiter = createLimiter({
    id: 'r',
    key: [],
    algorithm: 'sliding-log',
    limit: sum(units),
    window: '1h',
    store: valkeyStore({ client, prefix }),
    clock: () => EPOCH + WINDOW_MS - 1 + lapsed,
    storeTimeout: '10s',
    logger: false,
  });
  onTestFinished(() => limiter.close());
  await client.config('RESETSTAT');
  return limiter;
}

const readCount = async () => Number((await client.info('commandstats')).match(/cmdstat_lrange:calls=(\d+)/)[1]);

async function ask(units, lapsed, cost) {
  const { remaining, retryAfterMs } = await (await limiterOn(units, lapsed)).consume('r', [], { cost });
  return { remaining, retryAfterMs, reads: await readCount() };
}

const ones = (length) => Array(length).fill(1);
const mixed = (length) => Array.from({ length }, (_, i) => 1 + (i % 3));

test.each([
  ['half of it lapses', ones, 0.5],
  ['all but one entry lapses', ones, 1],
  ['all but one entry of mixed costs lapses', mixed, 1],
])('when %s, a log of 100,000 entries is searched, not walked', async (_, unitsOf, share) => {
  const units = unitsOf(100_000);
  const lapsed = share * units.length - 1;
  const { remaining, reads } = await ask(units, lapsed, 1);
  expect(remaining).toBe(sum(units.slice(0, lapsed)) - 1);
  expect(reads).toBeLessThan(40);
});

test.each([
  ['half the limit', ones, 0.5],
  ['the whole limit, among mixed costs', mixed, 1],
])('a refused cost of %s reads a few of 100,000 entries', async (_, unitsOf, share) => {
  const units = unitsOf(100_000);
  const { retryAfterMs, reads } = await ask(units, 0, share * sum(units));
  expect(retryAfterMs).toBe(share * units.length);
  expect(reads).toBeLessThan(4);
});

test.each([1, 2, 1024, 1025, 2500, 2501, 3975, 4999])(
  'mixed costs are summed exactly, up to entry %i',
  async (count) => {
    const units = mixed(5000);
    const before = sum(units.slice(0, count));
    expect(await ask(units, count, 1)).toMatchObject({ remaining: before - 1 });
    expect(await ask(units, 0, before)).toMatchObject({ retryAfterMs: count });
    expect(await ask(units, 0, before + 1)).toMatchObject({ retryAfterMs: count + 1 });
  },
);

test.each([20_000, 80_000])(
  'a flood of refusals up to entry %i reads little, and is never told too soon',
  async (count) => {
    const units = mixed(100_000);
    const limiter = await limiterOn(units, 0);
    const cost = sum(units.slice(0, count));
    const decisions = await Promise.all(Array.from({ length: 200 }, () => limiter.consume('r', [], { cost })));
    for (const { retryAfterMs } of decisions) {
      expect(retryAfterMs).toBeGreaterThanOrEqual(count);
      expect(retryAfterMs).toBeLessThanOrEqual(units.length);
    }
    expect(await readCount()).toBeLessThan(8 * decisions.length);
  },
);

test('a client that waits for each answer is told the exact time, again and again', async () => {
  const units = mixed(5000);
  const limiter = await limiterOn(units, 0);
  for (let count = 2000; count < 2005; count++)
    expect((await limiter.consume('r', [], { cost: sum(units.slice(0, count)) })).retryAfterMs).toBe(count);
});

test('peeks sum the lapsed entries of a long log only once', async () => {
  const units = mixed(100_000);
  const limiter = await limiterOn(units, 50_000);
  const { remaining } = await limiter.peek('r', []);
  await client.config('RESETSTAT');
  expect([remaining, (await limiter.peek('r', [])).remaining]).toEqual(Array(2).fill(sum(units.slice(0, 50_000))));
  expect(await readCount()).toBeLessThan(4);
});

const headOf = (used, entries) => Buffer.concat([Buffer.of(241), packed(EPOCH, used, entries, EPOCH + WINDOW_MS)]);

test.each([
  ['claims entries that it lacks', [headOf(4e9, 3e9), packed(EPOCH - WINDOW_MS, 1)]],
  ['claims an absurd number of entries', [headOf(1e300, 1e299), packed(EPOCH, 1)]],
  ['has a total above its entries', [headOf(90, 2), packed(EPOCH - 1, 1), packed(EPOCH, 1)]],
  ['has an entry of another size', [headOf(60, 3), packed(EPOCH - 1, 1), 'junk', packed(EPOCH, 1)]],
])('a log that %s fails its request at once, charges no other rule, and can be reset', async (_, items) => {
  const prefix = freshPrefix();
  await client.rpush(`${prefix}:v1:log:sl${WINDOW_MS}:{(all)}`, ...items);
  const hourly = { key: [], limit: 50, window: '1h' };
  const limiter = createLimiter({
    rules: [
      { id: 'other', ...hourly },
      { id: 'log', algorithm: 'sliding-log', ...hourly },
    ],
    store: valkeyStore({ client, prefix }),
    clock: () => EPOCH,
    storeTimeout: '10s',
    logger: false,
  });
  onTestFinished(() => limiter.close());
  const failures = [];
  limiter.on('failure', ({ error }) => failures.push(error.name));
  await limiter.check({});
  expect(new Set(failures)).toEqual(new Set(['CounterError']));
  await limiter.reset('log', []);
  expect((await limiter.check({})).results).toMatchObject([{ used: 1 }, { used: 1 }]);
});
