// A request that the app describes to the limiter, as a server action does, where no socket is to be had.
import { createLimiter as coreLimiter } from '@headgate/core';
import { createLimiter, rateLimit } from '@headgate/fetch';
import { memoryStore } from '@headgate/memory';
import { describe, expect, test } from 'vitest';

const OPTIONS = { id: 'login', limit: 2, window: '1m', clock: () => 0, logger: false };
const headers = new Headers({ 'x-forwarded-for': '198.51.100.9, 192.0.2.1', 'cf-connecting-ip': '192.0.2.2' });

describe.each([
  ['check', async (limiter, request) => (await limiter.check(request)).results[0].key],
  ['checkSync', async (limiter, request) => limiter.checkSync(request).results[0].key],
  ['wait', async (limiter, request) => (await limiter.wait(request)).results[0].key],
  ['explain', async (limiter, request) => (await limiter.explain(request))[0].key],
])('%s', (_, keyOf) => {
  test.each([
    [{ trustProxy: 1 }, {}, '192.0.2.1'],
    [{ trustProxy: 1 }, { ip: undefined }, '192.0.2.1'],
    [{ trustProxy: 1 }, { headers: { 'X-Forwarded-For': '192.0.2.3' } }, '192.0.2.3'],
    [{ trustProxy: 2 }, {}, '198.51.100.9'],
    [{ trustProxy: 1, ipHeader: 'cf-connecting-ip' }, {}, '192.0.2.2'],
    [{ trustProxy: 1 }, { ip: '' }, '(none)'],
    [{ trustProxy: 'loopback' }, { ip: '203.0.113.7' }, '203.0.113.7'],
    [{ trustProxy: 'loopback' }, {}, '(none)'],
    [{}, {}, '(none)'],
  ])('with %j, a request with %j is from %s', async (options, request, key) => {
    expect(await keyOf(createLimiter({ ...OPTIONS, ...options }), { headers, ...request })).toBe(key);
  });

  test("core's limiter believes no header without a peer", async () => {
    expect(await keyOf(coreLimiter({ ...OPTIONS, trustProxy: 1, store: memoryStore() }), { headers })).toBe('(none)');
  });

  test('headers that were not awaited are an error', async () => {
    const limiter = createLimiter({ ...OPTIONS, trustProxy: 1 });
    await expect(keyOf(limiter, { headers: Promise.resolve(headers) })).rejects.toThrow('await them first');
  });
});

test("it shares its counter with the same client's requests to a handler", async () => {
  const limiter = createLimiter({ ...OPTIONS, trustProxy: 1 });
  await rateLimit(limiter)(() => new Response())(new Request('http://example.test/', { headers }));
  expect((await limiter.check({ action: 'login', headers })).remaining).toBe(0);
});

test('a handler whose socket has lost its address is still not behind the platform', async () => {
  const limiter = createLimiter({ ...OPTIONS, trustProxy: 1 });
  const handler = rateLimit(limiter, { peer: () => undefined })(() => new Response());
  await handler(new Request('http://example.test/', { headers }));
  expect((await limiter.check({ headers })).remaining).toBe(1);
});

test('without trustProxy, a warning says what to set', async () => {
  const limiter = createLimiter(OPTIONS);
  const messages = [];
  limiter.on('warning', ({ message }) => messages.push(message));
  await limiter.check({ headers });
  expect(messages.join()).toContain('Set trustProxy: 1');
});
