import { once } from 'node:events';
import http from 'node:http';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pacedFetch } from '@headgate/fetch';
import { memoryStore } from '@headgate/memory';
import { valkeyStore } from '@headgate/valkey';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { PER_MINUTE, rig } from '../rules/rig.ts';
import { freshPrefix } from '../support/stores.ts';

const ROOMY = { id: 'r', key: [], limit: 100, ...PER_MINUTE };
const SLOT = { id: 'r', key: [], algorithm: 'concurrency', limit: 1 };
const URL = 'http://partner.test/';
const answering = (status, headers) => vi.fn(async () => new Response('body', { status, headers }));
const pauseOf = async (limiter) => (await limiter.peek('r', [])).retryAfterMs;

/** A partner that refuses its first calls, and tells what it got. */
async function partner(refusals, retryAfter = '0') {
  const bodies = [];
  const server = http.createServer(async (req, res) => {
    const count = bodies.push(await text(req));
    res.writeHead(count <= refusals ? 429 : 200, { 'retry-after': retryAfter }).end(String(count));
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, bodies };
}

const DATE = 'Sun, 06 Nov 2044 08:49:37 GMT';
const SECONDS = Date.parse(DATE) / 1000;
const openAi = (unit, left, reset) => ({
  [`x-ratelimit-remaining-${unit}`]: left,
  [`x-ratelimit-reset-${unit}`]: reset,
});
const anthropic = (unit, left, time) => ({
  [`anthropic-ratelimit-${unit}-remaining`]: left,
  [`anthropic-ratelimit-${unit}-reset`]: `2044-11-06T${time}`,
  date: DATE,
});
test.each([
  [429, { 'retry-after': '7' }, 7000],
  [429, { 'retry-after': '0.25' }, 250],
  [429, { 'retry-after': '0' }, undefined],
  [429, { 'retry-after': 'Sun, 06 Nov 2044 08:50:37 GMT', date: DATE }, 60_000],
  [429, { 'retry-after': 'Sunday, 06-Nov-44 08:50:37 GMT', date: DATE }, 60_000],
  [429, { 'retry-after': 'Sun Nov  6 08:50:37 2044', date: DATE }, 60_000],
  [429, { 'retry-after': 'Sun, 06 Nov 1994 08:49:37 GMT' }, undefined],
  [429, { 'retry-after': '-5' }, 1000],
  [429, { 'retry-after': '9'.repeat(400) }, 900_000],
  [429, { 'retry-after': '2', ratelimit: '"a";r=0;t=9' }, 2000],
  [429, { ratelimit: '"a";r=0;t=9' }, 9000],
  [429, {}, 1000],
  [503, { 'retry-after': '7' }, 7000],
  [503, {}, undefined],
  [202, { 'retry-after': '7' }, undefined],
  [200, { ratelimit: '"a";r=0;t=3, "b";t=8;r=0, "c";r=10;t=60' }, 8000],
  [200, { ratelimit: 'a; r=0' }, 1000],
  [200, { ratelimit: '"a\\";r=0;t=5, b";r=1;t=5' }, undefined],
  [403, { 'retry-after': '60' }, 60_000],
  [529, { 'retry-after': '60' }, 60_000],
  [301, { 'retry-after': '60' }, undefined],
  [429, { 'retry-after': '60, 120, soon' }, 120_000],
  [429, { 'retry-after': '30, Sun, 06 Nov 2044 08:50:37 GMT, Sunday, 06-Nov-44 08:51:37 GMT', date: DATE }, 120_000],
  [429, { 'retry-after-ms': '61500.2', 'retry-after': '62' }, 61_501],
  [429, { 'retry-after-ms': 'soon', 'retry-after': '62' }, 62_000],
  [403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(SECONDS + 90), date: DATE }, 90_000],
  [200, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': `${SECONDS + 90}000`, date: DATE }, 90_000],
  [200, { 'x-rate-limit-remaining': '0.0', 'x-rate-limit-reset': '90' }, 90_000],
  [200, { 'x-ratelimit-remaining': '10', 'x-ratelimit-reset': '90' }, undefined],
  [200, { 'x-ratelimit-remaining': '-1', 'x-ratelimit-reset': '90' }, undefined],
  [200, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '90', age: '5' }, undefined],
  [200, { 'x-ratelimit-remaining': '0, 900', 'x-ratelimit-reset': '2, 800' }, 2000],
  [200, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(SECONDS - 5), date: DATE }, undefined],
  [429, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(SECONDS - 5), date: DATE }, 1000],
  [200, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': 'in 5 minutes' }, 1000],
  [200, { 'ratelimit-remaining': '0', 'ratelimit-reset': '60' }, 60_000],
  [200, { ratelimit: 'limit=100, remaining=0, reset=60' }, 60_000],
  [200, { ratelimit: 'reset=60, limit=100, remaining=0' }, 60_000],
  [200, { ratelimit: 'limit=100, remaining=10, reset=60' }, undefined],
  [200, { ratelimit: 'limit=9, remaining=5, reset=600, limit=1, remaining=0, reset=60' }, 60_000],
  [200, { ratelimit: '"a";a=0;w=60, "b";a=3;w=600' }, 60_000],
  [200, { ...openAi('requests', 0, '1m30.5s'), ...openAi('tokens', 7, '6m0s') }, 90_500],
  [429, { ...openAi('requests', 0, '20ms'), ...openAi('tokens', 0, '6m0s') }, 360_000],
  [200, openAi('project-tokens', 0, '0h2m'), 120_000],
  [200, { ...anthropic('requests', 0, '08:50:37Z'), ...anthropic('tokens', 1000, '08:59:37Z') }, 60_000],
  [429, anthropic('output-tokens', 0, '09:51:37+01:00'), 120_000],
])('a %i with %j pauses for %s ms', async (status, headers, pauseMs) => {
  const { limiter } = rig({ rules: [ROOMY] });
  const response = await pacedFetch(limiter, 'r', [], { retries: 0, fetch: answering(status, headers) })(URL);
  expect([response.status, await response.text(), await pauseOf(limiter)]).toEqual([status, 'body', pauseMs]);
});

test('a 429 that names no time is retried twice, after pauses that double', async () => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const { limiter } = rig({ rules: [ROOMY], clock: () => Date.now() });
  const times = [];
  const fetch = async () => new Response(String(times.push(Date.now())), { status: 429 });
  const response = pacedFetch(limiter, 'r', [], { fetch })(URL);
  await vi.advanceTimersByTimeAsync(3000);
  expect([times, await (await response).text(), await pauseOf(limiter)]).toEqual([[0, 1000, 3000], '3', 4000]);
});

const failingToAmend = () => {
  const store = memoryStore();
  return { take: (...args) => store.take(...args), amend: () => Promise.reject(new Error('down')) };
};
test.each([
  ['a 503', 503, '1', memoryStore],
  ['a 429 that asks for more than the longest pause', 429, '901', memoryStore],
  ['a 429 whose pause is not recorded', 429, '1', failingToAmend],
])('%s is returned at once', async (_, status, seconds, newStore) => {
  const fetch = answering(status, { 'retry-after': seconds });
  const response = await pacedFetch(rig({ rules: [ROOMY] }, newStore).limiter, 'r', [], { fetch })(URL);
  expect([response.status, fetch.mock.calls.length]).toEqual([status, 1]);
});

const post = (body) => ({ method: 'POST', body, duplex: 'half' });
test.each([
  ['text', (url) => [url, post('a=1')], 3],
  ['bytes', (url) => [url, post(Buffer.from('a=1'))], 3],
  ['a form', (url) => [url, post(new URLSearchParams('a=1'))], 3],
  ['a Request', (url) => [new Request(url, post('a=1'))], 3],
  ['a web stream', (url) => [url, post(new Blob(['a=1']).stream())], 1],
  ["Node's stream", (url) => [url, post(Readable.from(['a=1']))], 1],
])('a body of %s is sent whole, as often as it can be', async (_, argumentsFor, count) => {
  const { url, bodies } = await partner(2);
  const { status } = await pacedFetch(rig({ rules: [ROOMY] }).limiter, 'r', [])(...argumentsFor(url));
  expect([status, bodies]).toEqual([count === 3 ? 200 : 429, Array(count).fill('a=1')]);
});

test.each([(signal) => [URL, { signal }], (signal) => [new Request(URL, { signal })]])(
  'the signal ends the wait for a retry',
  async (argumentsFor) => {
    const { limiter } = rig({ rules: [ROOMY] });
    const [fetch, controller] = [answering(429, { 'retry-after': '60' }), new AbortController()];
    const response = pacedFetch(limiter, 'r', [], { fetch })(...argumentsFor(controller.signal));
    await expect.poll(() => pauseOf(limiter)).toBe(60_000);
    controller.abort(new Error('enough'));
    await expect(response).rejects.toThrow('enough');
    expect(fetch).toHaveBeenCalledOnce();
  },
);

test('a slot is held for each call, and freed however it ends', async () => {
  const { limiter } = rig({ rules: [SLOT] });
  const endings = [answering(429, { 'retry-after': '0' }), answering(200), () => Promise.reject(new Error('reset'))];
  const free = [];
  async function fetch() {
    free.push((await limiter.peek('r', [])).allowed);
    return endings.shift()();
  }
  const paced = pacedFetch(limiter, 'r', [], { fetch });
  expect((await paced(URL)).status).toBe(200);
  await expect(paced(URL)).rejects.toThrow('reset');
  expect([free, (await limiter.peek('r', [])).allowed]).toEqual([[false, false, false], true]);
});

test('a pause reaches a limiter on another connection to Valkey', async () => {
  const place = { url: inject('valkeyUrl'), prefix: freshPrefix() };
  const [one, other] = [0, 1].map(() => rig({ rules: [ROOMY], store: valkeyStore(place) }));
  const { url, bodies } = await partner(1, '30');
  await pacedFetch(one.limiter, 'r', [], { retries: 0 })(url);
  const paced = pacedFetch(other.limiter, 'r', []);
  await expect(paced(url, { signal: AbortSignal.timeout(100) })).rejects.toMatchObject({ name: 'TimeoutError' });
  other.at(30_000);
  expect([(await paced(url)).status, bodies.length]).toEqual([200, 2]);
});

const SLIPS = [{ retries: -1 }, { retries: '2' }, { fetch: null }, { retry: 1 }, { attributes: () => 1 }];
test.each(SLIPS)('%j is refused', (options) => {
  const { limiter } = rig({ rules: [ROOMY] });
  expect(() => pacedFetch(limiter, 'r', [], options)).toThrow(Object.keys(options)[0]);
  expect(() => pacedFetch(limiter, options)).toThrow(Object.keys(options)[0]);
});
