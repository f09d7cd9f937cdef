import Anthropic from '@anthropic-ai/sdk';
import { decisionOf, pacedFetch } from '@headgate/fetch';
import OpenAI, { toFile } from 'openai';
import { describe, expect, test } from 'vitest';
import { PER_MINUTE, rig } from '../rules/rig.ts';
import { provider } from './provider.ts';

const messages = [{ role: 'user', content: 'Hello' }];
const event = (data) => `${data.type ? `event: ${data.type}\n` : ''}data: ${JSON.stringify(data)}\n\n`;
const MESSAGE = {
  id: 'm',
  type: 'message',
  role: 'assistant',
  content: [],
  usage: { input_tokens: 3, output_tokens: 9 },
};

const SDKS = {
  OpenAI: {
    create: (options, body) => new OpenAI(options).chat.completions.create(body),
    whole: { choices: [], usage: { total_tokens: 12 } },
    tokensOf: ({ usage }) => usage.total_tokens,
    start: event({ choices: [{ delta: { content: 'Hi' } }] }),
    end: 'data: [DONE]\n\n',
  },
  Anthropic: {
    create: (options, body) => new Anthropic(options).messages.create(body),
    whole: MESSAGE,
    tokensOf: ({ usage }) => usage.input_tokens + usage.output_tokens,
    start: event({ type: 'message_start', message: MESSAGE }),
    end: event({ type: 'message_stop' }),
  },
};

function clientOf(baseURL) {
  const { limiter, at } = rig({
    attributes: { estimate: async (request) => (await request.json().catch(() => ({}))).max_tokens },
    rules: [
      { id: 'calls', key: [], limit: 100, ...PER_MINUTE },
      {
        id: 'tokens',
        key: [],
        limit: 9000,
        ...PER_MINUTE,
        cost: 'reported',
        reserve: { from: 'attr.estimate', default: 1 },
      },
      { id: 'streams', key: [], algorithm: 'concurrency', limit: 2 },
    ],
  });
  const used = () => Promise.all(['calls', 'tokens', 'streams'].map(async (id) => (await limiter.usage(id, [])).used));
  return { limiter, at, used, options: { baseURL, apiKey: 'none', maxRetries: 0, fetch: pacedFetch(limiter) } };
}

describe.each(Object.entries(SDKS))("%s's SDK", (_, { create, whole, tokensOf, start, end }) => {
  const body = { model: 'mock', max_tokens: 500, messages };
  const JSON_TYPE = { 'content-type': 'application/json' };

  test('waits out a 429, and its usage can be reported', async () => {
    const { url, calls } = await provider((res, _, count) =>
      res.writeHead(count > 1 ? 200 : 429, { ...JSON_TYPE, 'retry-after-ms': 30_000 }).end(JSON.stringify(whole)),
    );
    const { limiter, at, used, options } = clientOf(url);
    const answered = create(options, body).withResponse();
    await expect.poll(async () => (await limiter.peek('calls', [])).retryAfterMs).toBe(30_000);
    expect(calls).toHaveLength(1);
    at(30_000);
    const { data, response } = await answered;
    expect([await used(), JSON.parse(calls[1].body)]).toEqual([[2, 500, 0], body]);
    await decisionOf(response).setCost({ tokens: tokensOf(data) });
    expect(await used()).toEqual([2, 12, 0]);
  });

  test('holds a slot for each stream, until it ends or its reader leaves', async () => {
    const { url, calls } = await provider((res) =>
      res.writeHead(200, { 'content-type': 'text/event-stream' }).write(start),
    );
    const { used, options } = clientOf(url);
    const read = async (leaves) => {
      for await (const _ of await create(options, { ...body, stream: true })) if (leaves) break;
    };
    const first = [read(false), read(false)];
    await expect.poll(() => calls.length).toBe(2);
    const later = [read(true), read(true)];
    await expect.poll(used).toEqual([2, 1000, 2]);
    for (const { res } of calls) res.end(end);
    await Promise.all([...first, ...later]);
    await expect.poll(async () => [await used(), calls.some(({ isOpen }) => isOpen)]).toEqual([[4, 2000, 0], false]);
  });

  test('gets a refusal of the limiter as the cause of its error', async () => {
    const { url } = await provider((res) => res.end());
    const error = await create(clientOf(url).options, { ...body, max_tokens: 9001 }).catch((it) => it);
    expect(error.cause.code).toBe('HEADGATE_NEVER_FITS');
  });
});

test("an upload by OpenAI's SDK is one call", async () => {
  const { url, calls } = await provider((res) => res.writeHead(200, { 'content-type': 'application/json' }).end('{}'));
  const { used, options } = clientOf(url);
  await new OpenAI(options).files.create({ purpose: 'batch', file: await toFile(Buffer.from('the text'), 'a.jsonl') });
  expect([await used(), calls[0].body]).toEqual([[1, 1, 0], expect.stringContaining('the text')]);
});
