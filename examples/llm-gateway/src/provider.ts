import { createServer, type Server } from 'node:http';
import { json } from 'node:stream/consumers';
import type { Chat } from './tokens.js';

/** The first event of an answer counts the prompt, and each later one is a token. */
export type ProviderEvent = { input_tokens: number } | { text: string };

interface Behaviour {
  /** The ms of a 429's pause, or undefined to answer. */
  refuses(chat: Chat): number | undefined;
  /** Resolves when the answer's next token is ready. */
  thinks(chat: Chat, sent: number): Promise<unknown>;
}

/** A mock of a provider, for which a word is a token. It repeats the prompt until `max_tokens`. */
export function mockProvider({ refuses, thinks }: Behaviour): Server {
  return createServer(async (req, res) => {
    const chat = (await json(req).catch(() => undefined)) as Chat | undefined;
    if (!chat) return void res.writeHead(400).end();
    const pauseMs = refuses(chat);
    if (pauseMs !== undefined) return void res.writeHead(429, { 'retry-after-ms': pauseMs }).end();
    const words = chat.prompt.match(/\S+/g) ?? [];
    const send = (event: ProviderEvent): boolean => res.write(`data: ${JSON.stringify(event)}\n\n`);
    res.writeHead(200, { 'content-type': 'text/event-stream' });
    send({ input_tokens: words.length });
    for (let sent = 0; sent < chat.max_tokens && !res.destroyed; sent++) {
      await thinks(chat, sent);
      send({ text: words[sent % words.length] ?? '' });
    }
    res.end();
  });
}
