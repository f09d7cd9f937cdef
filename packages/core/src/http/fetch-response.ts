import { afterPendingIo } from '../async/timers.js';
import type { Decision } from '../reporting/records.js';
import { type BodyWatcher, followBody } from './follow-body.js';

/** What is used of a `Passage`. */
interface Steps extends BodyWatcher {
  readonly decision: Decision;
  readonly delayMs: number;
  readonly followsResponse: boolean;
  readonly followsBody: boolean;
  readonly costHeaders: readonly string[];
  waitOut(watch: (onLeft: () => void) => () => void): Promise<boolean>;
  respond(response: Response): Promise<void> | undefined;
  abandon(): Promise<void> | undefined;
  fail(): void;
}

type FetchRequest = Pick<Request, 'method' | 'signal'>;

/** The context of a runtime that stops a request's work once its response is sent. */
export interface Lifetime {
  waitUntil(work: Promise<unknown>): void;
}

/** `signal` is read only where a rule needs it, since runtimes make it on demand. */
export async function passByFetch(
  passage: Steps,
  request: FetchRequest,
  answer: () => Promise<Response | undefined>,
  latest: () => Decision,
  lifetime: (() => Lifetime | undefined) | undefined,
): Promise<Response | undefined> {
  const { decision, followsResponse } = passage;
  const context = followsResponse ? lifetime?.() : undefined;
  const ending = context ? keptAlive(passage, context) : passage;
  if (decision.status === 444) await passage.abandon();
  if (passage.delayMs > 0 && !(await passage.waitOut((onLeft) => onAbort(request.signal, onLeft)))) {
    ending.finish();
    // nginx's status for a client that has left. Only logs will see it.
    return new Response(null, { status: 499 });
  }
  const unwatch = followsResponse ? onAbort(request.signal, () => passage.leave()) : undefined;
  try {
    let response = await answer();
    // A WebSocket upgrade must reach the runtime as it was made, and `Response.error()` cannot be copied.
    if (response && response.status >= 200) {
      for (const [name, value] of Object.entries(latest().headers)) response = withHeader(response, name, value);
      if (followsResponse) return await settled(passage, ending, request, response);
    }
    ending.finish();
    return response;
  } catch (thrown) {
    passage.fail();
    ending.finish();
    throw thrown;
  } finally {
    unwatch?.();
  }
}

/** The last reports of a passage. The context is asked at the start, since it may be gone when a client leaves. */
function keptAlive(passage: BodyWatcher, context: Lifetime): BodyWatcher {
  let end: (progress: Promise<void> | undefined) => void;
  const ended = new Promise<void>((resolve) => {
    end = resolve;
  });
  // Releases are gathered until the turn's end, by a timer that would die with the context.
  context.waitUntil(ended.then(() => new Promise<void>((resolve) => afterPendingIo(resolve))));
  const last = (progress: Promise<void> | undefined): Promise<void> | undefined => {
    end(progress);
    return progress;
  };
  return { finish: () => last(passage.finish()), leave: () => last(passage.leave()) };
}

async function settled(
  passage: Steps,
  ending: BodyWatcher,
  request: FetchRequest,
  answered: Response,
): Promise<Response> {
  await passage.respond(answered);
  let response = answered;
  for (const name of passage.costHeaders)
    if (response.headers.has(name)) response = withHeader(response, name, undefined);
  // The body of a response to HEAD is dropped unread.
  const body = passage.followsBody && request.method !== 'HEAD' && !request.signal.aborted ? response.body : null;
  if (!body) {
    await ending.finish();
    return response;
  }
  const { status, statusText, headers } = response;
  const followed = await followBody(body, ending);
  const copy = new Response(followed, { status, statusText, headers });
  // Bun gives text its type only as it sends it, and would take the same text as bytes for a download.
  if ('Bun' in globalThis && followed instanceof Uint8Array && !headers.has('content-type')) {
    copy.headers.set('content-type', 'text/plain;charset=utf-8');
  }
  return copy;
}

function withHeader(response: Response, name: string, value: string | undefined): Response {
  const change = (it: Response): Response => {
    if (value === undefined) it.headers.delete(name);
    else it.headers.set(name, value);
    return it;
  };
  try {
    return change(response);
  } catch {
    // The headers of a redirect or a fetched response are immutable.
    return change(new Response(response.body, response));
  }
}

function onAbort(signal: AbortSignal, listener: () => void): () => void {
  if (signal.aborted) listener();
  else signal.addEventListener('abort', listener);
  return () => signal.removeEventListener('abort', listener);
}
