import type { Key, Limiter } from '@headgate/core';
import { pauseAskedBy } from './pause.js';

/** So that one wrong header cannot stop every process for days. */
const LONGEST_PAUSE_MS = 15 * 60_000;
/** For a response that names no time. It doubles with each retry. */
const FIRST_PAUSE_MS = 1000;

type Fetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

interface PacedFetchOptions {
  /** How many times a call is sent again after a 429. By default, 2. */
  readonly retries?: number | undefined;
  /** By default, the global one. */
  readonly fetch?: Fetch | undefined;
}

/**
 * A `fetch` that waits its turn under a rule. When a response asks for a pause, it blocks the key, for 15 minutes at
 * most, in every process that shares the store.
 *
 * @example
 * const partner = pacedFetch(limiter, 'partner', []);
 * const response = await partner('https://api.example.com/orders', { signal: AbortSignal.timeout(30_000) });
 */
export function pacedFetch<Req>(limiter: Limiter<Req>, id: string, key?: Key, options: PacedFetchOptions = {}): Fetch {
  const { retries = 2, fetch = globalThis.fetch, ...unknown } = options;
  const [unknownName] = Object.keys(unknown);
  if (typeof limiter?.wait !== 'function') throw new TypeError('pacedFetch needs a limiter, as createLimiter returns');
  if (unknownName) throw new TypeError(`unknown option "${unknownName}", expected retries, fetch`);
  if (!Number.isInteger(retries) || retries < 0) throw new TypeError('retries must be a whole number of at least 0');
  if (typeof fetch !== 'function') throw new TypeError('fetch must be a function');

  /** Resolves to whether callers now wait for all of the pause. If not, a retry would come too soon. */
  async function pause(ms: number): Promise<boolean> {
    try {
      if (ms > 0) await limiter.block(id, key, `${Math.min(ms, LONGEST_PAUSE_MS)}ms`);
      return ms <= LONGEST_PAUSE_MS;
    } catch {
      // The call has been made, so its response matters more than the store's failure.
      return false;
    }
  }

  return async (input, init) => {
    const request = typeof input === 'object' && 'clone' in input ? input : undefined;
    const signal = (init?.signal === undefined ? request?.signal : init.signal) ?? undefined;
    for (let retried = 0; ; retried++) {
      const mayRetry = retried < retries && !isReadOnce(init?.body);
      const turn = await limiter.wait(id, key, { signal });
      let response: Response | undefined;
      try {
        response = await fetch(mayRetry && request?.body && !init?.body ? request.clone() : input, {
          ...init,
          // Next.js memoises a GET, and so its 429, unless it has a signal. Beside a Request, it sees only keepalive.
          signal: signal ?? new AbortController().signal,
          ...(request && !request.body && !init?.body && { keepalive: true }),
        });
        // Before the slot is freed, or the next caller would go out ahead of the pause.
        const isPaused = await pause(pauseAskedBy(response, FIRST_PAUSE_MS * 2 ** retried));
        if (response.status !== 429 || !mayRetry || !isPaused) return response;
        // An unread body keeps its connection. Another library's fetch may give a stream without `cancel`.
        response.body?.cancel?.().catch(() => {});
      } finally {
        await turn.settle(response);
      }
    }
  };
}

/** Streams, and the iterables that Node also takes. */
function isReadOnce(body: unknown): boolean {
  if (typeof body !== 'object' || body === null) return false;
  return 'getReader' in body || 'next' in body || Symbol.asyncIterator in body;
}
