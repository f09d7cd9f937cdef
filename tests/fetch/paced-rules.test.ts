import { decisionOf, pacedFetch } from '@headgate/fetch';
import { expect, test, vi } from 'vitest';
import { never, onEachStore, PER_MINUTE, rig } from '../rules/rig.ts';
import { provider } from './provider.ts';

const HOST = { host: 'api.example.com' };
const URL = 'https://api.example.com/chat';
const CALLS = { id: 'calls', match: HOST, key: [], limit: 500, ...PER_MINUTE };
const reserve = { from: 'attr.estimate', default: 2000 };
const TOKENS = { id: 'tokens', match: HOST, key: [], limit: 200_000, ...PER_MINUTE, cost: 'reported', reserve };
const STREAMS = { id: 'streams', key: 'host', algorithm: 'concurrency', limit: 8 };
const attributes = { estimate: async (request) => (request.body ? (await request.json()).estimate : undefined) };
const chat = (estimate, signal?) => ({ method: 'POST', body: JSON.stringify({ estimate }), signal });
const answering = (status = 200, headers?) => vi.fn(async () => new Response('body', { status, headers }));

async function used(limiter) {
  const usages = [limiter.usage('calls', []), limiter.usage('tokens', []), limiter.usage('streams', HOST.host)];
  return (await Promise.all(usages)).map(({ used }) => used);
}

onEachStore(({ rig }) => {
  const gateway = () => rig({ attributes, rules: [CALLS, TOKENS, STREAMS] }).limiter;

  test('a call meets every rule, and its cost can be reported while its body is open', async () => {
    const limiter = gateway();
    const fetch = async () => new Response(new ReadableStream());
    const response = await pacedFetch(limiter, { fetch })(URL, chat(700));
    expect(await used(limiter)).toEqual([1, 700, 1]);
    await decisionOf(response).setCost({ tokens: 1234 });
    expect(await used(limiter)).toEqual([1, 1234, 1]);
    await response.body.cancel();
    await decisionOf(response).setCost({ tokens: 99 });
    expect(await used(limiter)).toEqual([1, 99, 0]);
  });

  test('a 429 counts as a call and uses no tokens', async () => {
    const limiter = gateway();
    const answers = [answering(429, { 'retry-after': '0' }), answering(429, { 'retry-after-ms': '0' }), answering()];
    const response = await pacedFetch(limiter, { fetch: () => answers.shift()() })(URL, chat(700));
    expect([await response.text(), await used(limiter)]).toEqual(['body', [3, 700, 0]]);
  });

  test('an aborted call keeps its reserve, and one that fails gets it back', async () => {
    const limiter = gateway();
    const controller = new AbortController();
    const fetch = async (_, { signal }) => {
      controller.abort();
      throw signal.reason ?? new Error('refused');
    };
    await expect(pacedFetch(limiter, { fetch })(URL, chat(700, controller.signal))).rejects.toThrow('abort');
    await expect(pacedFetch(limiter, { fetch })(URL, chat(50))).rejects.toThrow('refused');
    expect(await used(limiter)).toEqual([2, 700, 0]);
  });

  test('a call that can never fit is not sent, and takes nothing', async () => {
    const [limiter, fetch] = [gateway(), answering()];
    await expect(pacedFetch(limiter, { fetch })(URL, chat(200_001))).rejects.toMatchObject({
      code: 'HEADGATE_NEVER_FITS',
      decision: { ruleId: 'tokens' },
    });
    expect([fetch.mock.calls, await used(limiter)]).toEqual([[], [0, 0, 0]]);
  });

  test("a host's pause spares the others", async () => {
    const all = { id: 'all', key: [], limit: 900, ...PER_MINUTE };
    const { limiter } = rig({ rules: [all, CALLS, STREAMS] });
    await pacedFetch(limiter, { fetch: answering(403, { 'retry-after': '60' }) })(URL);
    const peeks = [['all'], ['calls'], ['streams', HOST.host], ['streams', 'other.example.com']];
    const outcomes = await Promise.all(peeks.map(async ([id, key]) => (await limiter.peek(id, key)).outcome));
    expect(outcomes).toEqual(['passed', 'blocked', 'blocked', 'passed']);
  });

  test.each([
    ['that is for all hosts', { id: 'r', key: [], limit: 9, ...PER_MINUTE }],
    ['without a limit', { id: 'r', key: [], limit: 'unlimited', ...PER_MINUTE }],
    ['that fails open', { id: 'r', key: [], limit: 9, ...PER_MINUTE, onStoreFailure: 'open' }],
  ])('a rule %s holds the pause', async (_, rule) => {
    const { limiter, at } = rig({ rules: [rule] });
    const fetch = answering(529, { 'retry-after': '60' });
    await pacedFetch(limiter, { fetch })(URL);
    await expect(pacedFetch(limiter, { fetch })(URL, { signal: AbortSignal.timeout(50) })).rejects.toThrow('timeout');
    at(60_000);
    await pacedFetch(limiter, { fetch })(URL);
    expect(fetch).toHaveBeenCalledTimes(2);
  });
});

test.each([
  ['no rule', { ...CALLS, match: { host: 'other.example.com' } }],
  ['only a dry run', { ...CALLS, dryRun: true }],
])('a 429 that meets %s is returned, since nothing would hold its retry back', async (_, rule) => {
  const fetch = answering(429, { 'retry-after': '1' });
  const response = await pacedFetch(rig({ rules: [rule] }).limiter, { fetch })(URL);
  expect([response.status, fetch.mock.calls.length, decisionOf(response).allowed]).toEqual([429, 1, true]);
});

test.each([
  ['options', (url) => [url, { ...chat(7), headers: { 'x-team': 'a' } }], 7],
  ['a Request', (url) => [new Request(url, { ...chat(7), headers: { 'x-team': 'a' } })], 7],
  ['both', (url) => [new Request(url, { ...chat(1), headers: { 'x-team': 'a' } }), { body: chat(7).body }], 7],
  [
    'a stream',
    (url) => [
      url,
      { method: 'POST', body: new Blob([chat(7).body]).stream(), duplex: 'half', headers: [['X-Team', 'a']] },
    ],
    2000,
  ],
])(
  'rules and functions read a call that is given as %s, and it is still sent whole',
  async (_, argumentsFor, reserved) => {
    const { url, calls } = await provider((res, _, count) =>
      res.writeHead(count > 1 ? 200 : 429, { 'retry-after': 0 }).end(),
    );
    const match = { method: 'POST', path: '/v1/:name', query: { stream: '1' } };
    const rule = { ...TOKENS, match, key: ['header.x-team', 'param.name'], countWhen: { status: [200, 429] } };
    const { limiter, events } = rig({ attributes, rules: [rule] });
    await pacedFetch(limiter)(...argumentsFor(`${url}/v1/chat?stream=1`));
    const sent = reserved === 7 ? 2 : 1;
    expect(calls.map(({ body }) => body)).toEqual(Array(sent).fill(chat(7).body));
    expect([(await limiter.usage('tokens', ['a', 'chat'])).used, events.warning]).toEqual([sent * reserved, []]);
  },
);

test('ready attributes take the place of functions, in both forms', async () => {
  const { limiter } = rig({ attributes: { estimate: never }, rules: [TOKENS] });
  const options = { fetch: answering(), attributes: { estimate: 30 } };
  await pacedFetch(limiter, options)(URL);
  await pacedFetch(limiter, 'tokens', [], options)('/relative');
  expect((await limiter.usage('tokens', [])).used).toBe(60);
});

test('fetch always gets a signal, and a data URL takes no turn', async () => {
  const { limiter } = rig({ rules: [{ id: 'r', key: [], limit: 1, ...PER_MINUTE }] });
  const fetch = answering();
  await pacedFetch(limiter, { fetch })(URL, { cache: 'no-store' });
  expect(fetch).toHaveBeenCalledWith(URL, { cache: 'no-store', signal: expect.any(AbortSignal) });
  expect(await (await pacedFetch(limiter)('data:,text')).text()).toBe('text');
});

test('decisionOf says what is wrong with another response', () => {
  expect(() => decisionOf(new Response())).toThrow('not one that pacedFetch gave');
});
