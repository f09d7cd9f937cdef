import { Readable } from 'node:stream';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { decisionOf, pacedFetch } from '@headgate/fetch';
import { expect, onTestFinished, test, vi } from 'vitest';
import { onEachStore, rig } from '../rules/rig.ts';
import { provider } from './provider.ts';

const SLOTS = { id: 'r', key: [], algorithm: 'concurrency', limit: 2, lease: '1h' };
const held = async (limiter) => (await limiter.usage('r', [])).used;
const streaming = () => provider((res) => res.write('first '));

onEachStore(({ rig }) => {
  test.each([
    ['its request', (limiter) => pacedFetch(limiter)],
    ['a rule and a key', (limiter) => pacedFetch(limiter, 'r', [])],
  ])('paced by %s, no more streams are open than the limit', async (_, paceBy) => {
    const { url, calls } = await streaming();
    const paced = paceBy(rig({ rules: [SLOTS] }).limiter);
    const texts = Array.from({ length: 10 }, async () => (await paced(url)).text());
    for (let ended = 0; ended < 10; ended++) {
      await expect.poll(() => calls.length).toBe(Math.min(10, ended + 2));
      calls[ended].res.end('last');
    }
    expect(await Promise.all(texts)).toEqual(Array(10).fill('first last'));
  });

  test.each([
    ['is cancelled', (response) => response.body.cancel()],
    [
      'is cancelled in a read',
      (response, _, __, reader = response.body.getReader()) =>
        Promise.all([reader.read(), reader.read(), reader.cancel()]),
    ],
    ['is aborted', (_, controller) => controller.abort()],
    ['breaks off', (response, _, { res }) => res.destroy() && expect(response.text()).rejects.toThrow()],
  ])('a body that %s frees its slot and its connection', async (_, end) => {
    const { url, calls } = await streaming();
    const [{ limiter }, controller] = [rig({ rules: [SLOTS] }), new AbortController()];
    const response = await pacedFetch(limiter)(url, { signal: controller.signal });
    expect(await held(limiter)).toBe(1);
    await end(response, controller, calls[0]);
    await expect.poll(async () => [await held(limiter), calls[0].isOpen]).toEqual([0, false]);
  });
});

test.each([
  ['a small body that nobody reads', {}, (res) => res.end('x'.repeat(60_000))],
  ['HEAD', { method: 'HEAD' }, (res) => res.end()],
  ['a status without a body', {}, (res) => res.writeHead(204).end()],
  ['a status that Response refuses', {}, (res) => res.writeHead(999).end('x')],
])('%s holds up no later call', async (_, init, answer) => {
  const { url, calls } = await provider(answer);
  const paced = pacedFetch(rig({ rules: [SLOTS] }).limiter);
  const kept = await Promise.all(Array.from({ length: 6 }, () => paced(url, init)));
  expect([kept.length, calls.length]).toEqual([6, 6]);
});

test('a body that is left unread for its lease frees its slot, and can still be read', async () => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const { limiter } = rig({ rules: [{ ...SLOTS, lease: '10s' }], clock: () => Date.now() });
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  const reader = (
    await pacedFetch(limiter, { fetch: async () => new Response(readable) })('http://a.test')
  ).body.getReader();
  const after = (ms) => vi.advanceTimersByTimeAsync(ms).then(() => held(limiter));
  expect(await after(9999)).toBe(1);
  const waiting = reader.read();
  expect(await after(60_000)).toBe(1);
  await Promise.all([writer.write(Buffer.from('a')), waiting, writer.write(Buffer.from('b'))]);
  expect([await after(9999), await after(1), String((await reader.read()).value)]).toEqual([1, 0, 'b']);
});

test('a body that is thrown away is cancelled when it is collected', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const { url, calls } = await streaming();
  const { limiter } = rig({ rules: [SLOTS] });
  await pacedFetch(limiter)(url).then(() => {});
  await expect.poll(async () => collect() ?? [await held(limiter), calls[0].isOpen]).toEqual([0, false]);
});

test('an endless body is read ahead by little', async () => {
  let bytes = 0;
  function pull(controller) {
    bytes += 1024;
    controller.enqueue(new Uint8Array(1024));
  }
  const fetch = async () => new Response(new ReadableStream({ pull }));
  const response = await pacedFetch(rig({ rules: [SLOTS] }).limiter, { fetch })('http://a.test');
  await new Promise(setImmediate);
  expect(bytes).toBeLessThan(70_000);
  await response.body.cancel();
});

test('the response is like the one that fetch gave', async () => {
  const large = Buffer.from(Array.from({ length: 300_000 }, (_, i) => i));
  const { url } = await provider((res, call) =>
    call.url === '/'
      ? res.writeHead(302, { location: '/moved' }).end()
      : res.writeHead(201, 'Made', { 'set-cookie': ['a=1', 'b=2'] }).end(large),
  );
  const { limiter } = rig({ rules: [SLOTS] });
  async function traitsOf(response) {
    const { status, statusText, ok, url, redirected, type, headers } = response;
    const chunks = [];
    const reader = response.body.getReader({ mode: 'byob' });
    const next = () => reader.read(new Uint8Array(5000));
    for (let read = await next(); !read.done; read = await next()) chunks.push(read.value);
    return [status, statusText, ok, url, redirected, type, headers.getSetCookie(), large.equals(Buffer.concat(chunks))];
  }
  const response = await pacedFetch(limiter)(url);
  const expected = await traitsOf(await fetch(url));
  expect([await traitsOf(response.clone()), await traitsOf(response), await held(limiter)]).toEqual([
    expected,
    expected,
    0,
  ]);
});

test("another library's stream is left as it is", async () => {
  const { limiter } = rig({ rules: [SLOTS] });
  const foreign = { status: 200, headers: new Headers(), body: Readable.from(['a']) };
  expect(await pacedFetch(limiter, { fetch: async () => foreign })('http://a.test')).toBe(foreign);
  expect(await held(limiter)).toBe(0);
});

test('await using frees the slot of a body that is left', async () => {
  const { url } = await streaming();
  const { limiter } = rig({ rules: [SLOTS] });
  {
    await using decision = decisionOf(await pacedFetch(limiter)(url));
    expect([decision.allowed, await held(limiter)]).toEqual([true, 1]);
  }
  expect(await held(limiter)).toBe(0);
});
