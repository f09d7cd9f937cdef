import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import type { Response as ToClient } from 'express';
import type { ProviderEvent } from './provider.js';
import type { Tokens } from './tokens.js';

/** Passes the provider's events on, and counts them in `used`. It rejects if the answer breaks off. */
export async function relay(answer: Response, res: ToClient, used: Tokens): Promise<void> {
  res.type('text/event-stream');
  for await (const line of createInterface(Readable.fromWeb(answer.body as ReadableStream))) {
    if (!line.startsWith('data: ')) continue;
    const event: ProviderEvent = JSON.parse(line.slice('data: '.length));
    if ('input_tokens' in event) used.input = event.input_tokens;
    else used.output++;
    res.write(`${line}\n\n`);
  }
}
