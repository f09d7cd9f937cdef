import { afterPendingIo } from '../async/timers.js';
import type { Answer } from '../contract.js';
import type { Ending } from '../decide/charge.js';
import type { Lease, Progress } from '../decide/lease.js';
import type { Watch } from '../decide/record.js';
import type { Decision } from '../reporting/records.js';
import { followBody } from './follow-body.js';

/** What is used of a `Passage`. */
interface Entered {
  readonly lease: Lease | undefined;
  waitOut(watch: Watch): Answer<boolean>;
}

type End = (how: Ending) => Progress;

type FetchRequest = Pick<Request, 'method' | 'signal'>;

/** The context of a runtime that stops a request's work once its response is sent. */
export interface Lifetime {
  waitUntil(work: Promise<unknown>): void;
}

/** `signal` is read only where a rule needs it, since runtimes make it on demand. */
export async function passByFetch(
  passage: Entered,
  request: FetchRequest,
  answer: () => Promise<Response | undefined>,
  latest: () => Decision,
  lifetime: (() => Lifetime | undefined) | undefined,
): Promise<Response | undefined> {
  const { lease } = passage;
  const end = lease && endingOf(lease, lifetime?.());
  const stayed = passage.waitOut((onLeft) => onAbort(request.signal, onLeft));
  if (stayed !== true && !(await stayed)) {
    end?.('never-ran');
    // nginx's status for a client that has left. Only logs will see it.
    return new Response(null, { status: 499 });
  }
  const unwatch = lease && onAbort(request.signal, () => lease.end('left'));
  try {
    let response = await answer();
    // A WebSocket upgrade must reach the runtime as it was made, and `Response.error()` cannot be copied.
    if (response && response.status >= 200) {
      for (const [name, value] of Object.entries(latest().headers)) response = withHeader(response, name, value);
      if (end) return await settled(lease, end, request, response);
    }
    end?.('answered');
    return response;
  } catch (thrown) {
    end?.('threw');
    throw thrown;
  } finally {
    unwatch?.();
  }
}

/** Keeps the context until the lease has ended. It is asked at the start, since it may be gone when a client leaves. */
function endingOf(lease: Lease, context: Lifetime | undefined): End {
  let onEnd: ((progress: Progress) => void) | undefined;
  const ended = (): Promise<void> =>
    new Promise((resolve) => {
      onEnd = resolve;
    });
  // Releases are gathered until the turn's end, by a timer that would die with the context.
  context?.waitUntil(ended().then(() => new Promise<void>((resolve) => afterPendingIo(resolve))));
  return (how) => {
    const progress = lease.end(how);
    onEnd?.(progress);
    return progress;
  };
}

async function settled(lease: Lease, end: End, request: FetchRequest, answered: Response): Promise<Response> {
  await lease.respond(answered);
  let response = answered;
  for (const name of lease.costHeaders)
    if (response.headers.has(name)) response = withHeader(response, name, undefined);
  // The body of a response to HEAD is dropped unread.
  const body = lease.followsBody && request.method !== 'HEAD' && !request.signal.aborted ? response.body : null;
  if (!body) {
    await end('answered');
    return response;
  }
  const { status, statusText, headers } = response;
  const followed = await followBody(body, lease, end);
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

export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  if (signal.aborted) listener();
  else signal.addEventListener('abort', listener);
  return () => signal.removeEventListener('abort', listener);
}
