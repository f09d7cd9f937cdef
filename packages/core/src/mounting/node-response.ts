import type { Decision } from '../decision/decision.js';
import type { Passage } from './passage.js';

type HeaderValue = string | number | readonly string[] | undefined;

interface Closable {
  readonly destroyed?: boolean;
  on(event: 'close', listener: () => void): unknown;
  off(event: 'close', listener: () => void): unknown;
}

/** What is used of Node's `ServerResponse` or `Http2ServerResponse`. */
export interface NodeResponse extends Closable {
  statusCode: number;
  readonly headersSent: boolean;
  readonly writableEnded: boolean;
  readonly socket?: unknown;
  getHeader(name: string): HeaderValue;
  setHeader(name: string, value: string): unknown;
  removeHeader(name: string): unknown;
  writeHead(statusCode: number, ...rest: never[]): unknown;
  end(...args: never[]): unknown;
}

/** What differs between HTTP/1 and HTTP/2. */
interface Transport {
  readonly stream?: { readonly destroyed: boolean; close(code: number): void };
  readonly req?: Closable & { readonly socket?: { readonly destroyed?: boolean; destroy?(): void } };
}

const HTTP2_CANCEL = 8;

/**
 * Puts a decision's headers on a response.
 *
 * @example
 * setHeaders(res, passage.decision);
 */
export function setHeaders(res: NodeResponse, { headers }: Decision): void {
  if (!res.headersSent) for (const name in headers) res.setHeader(name, headers[name] as string);
}

/**
 * Tells a passage when the response starts, when it ends, and when the client leaves, and removes cost headers.
 *
 * @example
 * if (passage.followsResponse) followResponse(res, passage);
 */
export function followResponse(res: NodeResponse, passage: Passage): void {
  if (res.writableEnded) return void passage.finish();
  const { writeHead, end } = res;
  let seen = false;
  const see = (status: number, args: unknown[]): void => {
    // Headers given to writeHead are invisible to getHeader, and survive removeHeader.
    const place = args.findIndex((arg) => typeof arg === 'object' && arg !== null);
    const given = place < 0 ? [] : headerPairs(args[place] as object);
    const get = (name: string): HeaderValue =>
      given.find(([it]) => it.toLowerCase() === name)?.[1] ?? res.getHeader(name);
    if (!seen) passage.respond({ status, headers: { get } });
    seen = true;
    if (res.headersSent || passage.costHeaders.length === 0) return;
    for (const name of passage.costHeaders) res.removeHeader(name);
    const kept = given.filter(([name]) => !passage.costHeaders.includes(name.toLowerCase()));
    if (kept.length < given.length) args[place] = Array.isArray(args[place]) ? kept.flat() : Object.fromEntries(kept);
  };
  res.writeHead = function (this: NodeResponse, status, ...rest) {
    see(status, rest);
    return writeHead.call(this, status, ...rest);
  };
  res.end = function (this: NodeResponse, ...args) {
    // Before the last bytes go out, so that the client's next request finds its slot free.
    if (!seen) see(res.statusCode, []);
    passage.finish();
    return end.apply(this, args);
  };
  onClientLeft(res, () => (res.writableEnded ? passage.finish() : passage.leave()));
}

function headerPairs(headers: object): [string, HeaderValue][] {
  if (!Array.isArray(headers)) return Object.entries(headers);
  if (Array.isArray(headers[0])) return headers;
  return headers.flatMap((name, index) => (index % 2 === 0 ? [[String(name), headers[index + 1]]] : []));
}

function hasClosed(res: NodeResponse): boolean {
  const { stream, req } = res as Transport;
  return stream ? stream.destroyed : res.destroyed === true || req?.socket?.destroyed === true;
}

/**
 * Calls back when the response closes, at once if it has. Returns a function that unsubscribes.
 *
 * @example
 * const stayed = await passage.waitOut((onLeft) => onClientLeft(res, onLeft));
 */
export function onClientLeft(res: NodeResponse, listener: () => void): () => void {
  if (hasClosed(res)) {
    listener();
    return () => {};
  }
  const { req } = res as Transport;
  // A pipelined response that is still queued has no socket, and never hears of the close. Its request does.
  const queued = res.socket === null ? req : undefined;
  const onRequestClose = (): void => void (hasClosed(res) && listener());
  res.on('close', listener);
  queued?.on('close', onRequestClose);
  return () => {
    res.off('close', listener);
    queued?.off('close', onRequestClose);
  };
}

/**
 * Status 444: closes the connection unanswered. Over HTTP/2 it closes the stream, since others share the connection.
 *
 * @example
 * if (decision.status === 444) hangUp(res, passage);
 */
export function hangUp(res: NodeResponse, passage: Passage): void {
  const { stream, req } = res as Transport;
  passage.abandon();
  if (stream) stream.close(HTTP2_CANCEL);
  else req?.socket?.destroy?.();
}
