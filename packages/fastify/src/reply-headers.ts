import type { Decision } from '@headgate/core';
import type { FastifyReply } from 'fastify';

const REPLY = Symbol('reply');
const HEADERS = Symbol('headers');
const WRITE_HEAD = Symbol('writeHead');

type Raw = FastifyReply['raw'] & {
  [REPLY]?: FastifyReply;
  [HEADERS]?: Decision['headers'];
  [WRITE_HEAD]?: (...args: unknown[]) => unknown;
};

/**
 * Puts a decision's headers on the reply. Setting one on Node's own response would send all of Fastify's headers
 * down a slower path, so that is done only if someone else writes the response, as after `hijack()`.
 */
export function setReplyHeaders(reply: FastifyReply, { headers }: Decision, stale: readonly string[]): void {
  for (const name of stale) reply.removeHeader(name);
  for (const name in headers) reply.header(name, headers[name]);
  const raw: Raw = reply.raw;
  raw[HEADERS] = headers;
  if (raw[REPLY]) return;
  raw[REPLY] = reply;
  raw[WRITE_HEAD] = raw.writeHead as NonNullable<Raw[typeof WRITE_HEAD]>;
  raw.writeHead = writeHead as Raw['writeHead'];
}

function writeHead(this: Raw, ...args: unknown[]): unknown {
  const reply = this[REPLY] as FastifyReply;
  const headers = reply.request.rateLimit?.headers;
  if (headers !== this[HEADERS] && !this.headersSent) {
    // Another adapter's mount has run since, as a Nest guard does. Its headers include ours.
    for (const name in this[HEADERS]) reply.removeHeader(name);
    for (const name in headers) this.setHeader(name, headers[name] as string);
  }
  const given = args[1] as Record<string, unknown> | undefined;
  for (const name in headers) {
    const value = given?.[name] === undefined && !this.headersSent ? reply.getHeader(name) : undefined;
    if (value !== undefined) this.setHeader(name, value);
  }
  return this[WRITE_HEAD]?.(...args);
}
