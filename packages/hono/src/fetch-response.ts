import type { Passage } from '@headgate/core/adapter';
import type { Context } from 'hono';
import { followBody } from './follow-body.js';

/** Carries out a passage with the Fetch API alone, as on Bun and Deno. `answer` leaves the response in `c.res`. */
export async function passByFetch(passage: Passage, c: Context, answer: () => Promise<void>): Promise<void> {
  const { decision, followsResponse } = passage;
  if (decision.status === 444) passage.abandon();
  if (passage.delayMs > 0 && !(await passage.waitOut((onLeft) => onAbort(c.req.raw.signal, onLeft)))) {
    // nginx's status for a client that has left. Only logs will see it.
    c.res = new Response(null, { status: 499 });
    return;
  }
  const unwatch = followsResponse ? onAbort(c.req.raw.signal, () => passage.leave()) : undefined;
  try {
    await answer();
    // A WebSocket upgrade must reach the runtime as it was made.
    if (c.finalized && c.res.status !== 101) {
      // A later mount's decision includes this one.
      for (const [name, value] of Object.entries(c.get('rateLimit').headers)) setHeader(c, name, value);
      if (followsResponse) return await settle(passage, c);
    }
    passage.finish();
  } catch (thrown) {
    passage.finish();
    throw thrown;
  } finally {
    unwatch?.();
  }
}

async function settle(passage: Passage, c: Context): Promise<void> {
  await passage.respond(c.res);
  for (const name of passage.costHeaders) if (c.res.headers.has(name)) setHeader(c, name, undefined);
  // Hono drops the body of a response to HEAD unread.
  const body = passage.followsBody && c.req.method !== 'HEAD' && !c.req.raw.signal.aborted ? c.res.body : null;
  if (!body) return passage.finish();
  const { status, statusText, headers } = c.res;
  const followed = await followBody(body, passage);
  // Bun gives text its type only as it sends it, and would take the same text as bytes for a download.
  if ('Bun' in globalThis && followed instanceof Uint8Array && !headers.has('content-type')) {
    headers.set('content-type', 'text/plain;charset=utf-8');
  }
  c.res = undefined;
  c.res = new Response(followed, { status, statusText, headers });
}

function setHeader(c: Context, name: string, value: string | undefined): void {
  try {
    if (value === undefined) c.res.headers.delete(name);
    else c.res.headers.set(name, value);
  } catch {
    // The headers of a redirect or a fetched response are immutable. This copies the response.
    c.header(name, value);
  }
}

function onAbort(signal: AbortSignal, listener: () => void): () => void {
  if (signal.aborted) listener();
  else signal.addEventListener('abort', listener);
  return () => signal.removeEventListener('abort', listener);
}
