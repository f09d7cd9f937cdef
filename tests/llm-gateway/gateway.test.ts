import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sampleMembers } from '../../examples/llm-gateway/dist/esm/accounts.js';
import { createGateway } from '../../examples/llm-gateway/dist/esm/gateway.js';
import { mockProvider } from '../../examples/llm-gateway/dist/esm/provider.js';
import { onEveryStore } from '../rules/every-store.ts';
import { never } from '../rules/rig.ts';
import { EPOCH } from '../support/stores.ts';

const POLL = { timeout: 30_000 };

async function urlOf(server) {
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

function clientOf(url) {
  const send = (key, target, init?) =>
    fetch(url + target, { ...init, headers: { 'x-api-key': `${key}-key`, 'content-type': 'application/json' } });
  const chat = (key, body, signal?) => send(key, '/chat', { method: 'POST', body: JSON.stringify(body), signal });
  async function statusOf(key, body) {
    const response = await chat(key, body);
    await response.text();
    return response.status;
  }
  return { send, chat, statusOf, balance: async (key) => (await send(key, '/balance')).json() };
}

/** A chat with `stallAt` gets that many tokens, and then no more. */
async function gatewayOn(store, refuses = () => undefined) {
  const answered = [];
  const mock = mockProvider({
    refuses: (chat) => refuses(chat) ?? void answered.push(chat),
    thinks: async (chat, sent) => sent === chat.stallAt && never(),
  });
  // Its time passes, so that pauses end, but too slowly for a minute to turn.
  const start = performance.now();
  const clock = () => EPOCH + Math.min(59_000, Math.floor((performance.now() - start) / 2));
  const shared = { store, clock, logger: false, storeTimeout: '20s' };
  const { app, customers, provider } = createGateway(await urlOf(mock.listen(0, '127.0.0.1')), sampleMembers(), shared);
  onTestFinished(() => Promise.all([customers.close(), provider.close()]));
  const streams = async () => (await provider.usage('streams', [])).used;
  return { ...clientOf(await urlOf(app.listen(0, '127.0.0.1'))), mock, answered, customers, streams };
}

async function readEvents(response, count) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = ''; text.split('\n\n').length <= count; ) text += (await reader.read()).value;
  return reader;
}

onEveryStore(({ emptyStore }) => {
  test("the bill is exact through aborts and the provider's 429s", async () => {
    const tries = new Map();
    const refuses = ({ id, refusals }) => (tries.set(id, (tries.get(id) ?? 0) + 1).get(id) <= refusals ? 5 : undefined);
    const { chat, statusOf, balance, answered, customers, streams } = await gatewayOn(emptyStore(), refuses);
    const chats = Array.from({ length: 36 }, (_, id) => ({
      id,
      prompt: 'wörd '.repeat(1 + (id % 7)),
      max_tokens: 20 + id,
      refusals: id % 4,
      stallAt: id % 3 === 0 ? id % 11 : undefined,
    }));
    await Promise.all(
      chats.map(async (body) => {
        const key = body.id % 2 ? 'acme-web' : 'acme-batch';
        if (body.refusals === 3) expect(await statusOf(key, body)).toBe(503);
        else if (body.stallAt === undefined) expect(await statusOf(key, body)).toBe(200);
        else await (await readEvents(await chat(key, body), 1 + body.stallAt)).cancel();
      }),
    );
    const input = answered.reduce((sum, { id }) => sum + 1 + (id % 7), 0);
    const output = answered.reduce((sum, { stallAt, max_tokens }) => sum + (stallAt ?? max_tokens), 0);
    const spent = 3 * input + 15 * output;
    expect(answered).toHaveLength(27);
    await expect.poll(() => balance('acme-web'), POLL).toEqual({ spent, left: 1_000_000 - spent });
    const ofOrg = async () => (await customers.usage('org-tokens', 'acme', { attributes: { plan: 'pro' } })).used;
    await expect.poll(async () => [await ofOrg(), await streams()], POLL).toEqual([input + output, 0]);
  });

  test('a balance is never overdrawn, and a top-up counts at once', async () => {
    const { send, chat, statusOf, balance } = await gatewayOn(emptyStore());
    const body = { prompt: 'a', max_tokens: 50 };
    const statuses = await Promise.all(Array.from({ length: 8 }, () => statusOf('hobby', body)));
    expect(statuses.sort()).toEqual([200, 200, 402, 402, 402, 402, 402, 402]);
    expect((await chat('hobby', body)).headers.has('retry-after')).toBe(false);
    await send('hobby', '/top-up', { method: 'POST' });
    expect([await statusOf('hobby', body), await balance('hobby')]).toEqual([200, { spent: 2259, left: 9741 }]);
  });
});

test("an organisation's limit is over its members'", async () => {
  const { chat, statusOf } = await gatewayOn();
  const violated = async (key, max_tokens) => (await (await chat(key, { prompt: '', max_tokens })).json())['violated-policies'];
  for (const key of ['acme-web', 'acme-batch']) expect(await statusOf(key, { prompt: '', max_tokens: 7000 })).toBe(200);
  expect(await violated('acme-web', 2000)).toEqual(['org-tokens']);
  expect(await violated('acme-web', 4000)).toEqual(['member-tokens', 'org-tokens']);
});

test("organisations take turns at the provider's streams, and one that leaves the queue pays nothing", async () => {
  const { chat, statusOf, balance, answered, customers } = await gatewayOn();
  const body = (id, stallAt?) => ({ id, prompt: 'a', max_tokens: 1, stallAt });
  const admitted = [];
  customers.on('decision', (decision) => admitted.push(decision));
  const open = await Promise.all(Array.from({ length: 4 }, () => chat('acme-batch', body('open', 0))));
  const leaving = new AbortController();
  const waiting = [];
  for (const send of [
    ...Array(6).fill(() => statusOf('acme-batch', body('acme'))),
    () => chat('hobby', body('left'), leaving.signal).catch(() => {}),
    () => statusOf('hobby', body('hobby')),
  ]) {
    waiting.push(send());
    await expect.poll(() => admitted.length, { interval: 5 }).toBe(4 + waiting.length);
  }
  leaving.abort();
  await expect.poll(async () => (await balance('hobby')).spent).toBe(18);
  await open[0].body.cancel();
  await Promise.all(waiting);
  const order = answered.slice(4).map(({ id }) => id);
  expect([order.length, order.indexOf('hobby') <= 1, (await balance('hobby')).spent]).toEqual([7, true, 18]);
});

test('an answer that breaks off is billed as far as it came', async () => {
  const { chat, balance, mock } = await gatewayOn();
  const reader = await readEvents(await chat('hobby', { prompt: 'a b', max_tokens: 50, stallAt: 3 }), 4);
  mock.closeAllConnections();
  await expect(reader.read()).rejects.toThrow();
  expect((await balance('hobby')).spent).toBe(51);
});

test('the example starts, and answers as its README says', async () => {
  const script = path.join(import.meta.dirname, '../../examples/llm-gateway/dist/esm/server.js');
  const child = spawn(process.execPath, [script], { env: { PORT: '0' } });
  onTestFinished(() => void child.kill());
  const { statusOf, balance } = clientOf(/http:\S+/.exec(await once(child.stdout, 'data'))[0]);
  const body = { prompt: 'one two', max_tokens: 80 };
  const statuses = [];
  for (const [key, sent] of [['hobby', body], ['hobby', body], ['hobby', {}], ['other', body]]) statuses.push(await statusOf(key, sent));
  expect([statuses, await balance('hobby')]).toEqual([[200, 402, 400, 401], { spent: 1206, left: 794 }]);
});
