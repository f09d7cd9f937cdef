import type { CheckRequest, Decision, Key, Limiter } from '@headgate/core';
import { outboundCallsOf } from '@headgate/core/adapter';
import { visitOf } from '../visit.js';
import { type Input, OutboundRequest } from './outbound-request.js';
import { pauseAskedBy } from './pause.js';

/** So that one wrong header cannot stop every process for days. */
const LONGEST_PAUSE_MS = 15 * 60_000;
/** For a response that names no time. It doubles with each retry. */
const FIRST_PAUSE_MS = 1000;

type Fetch = (input: Input, init?: RequestInit) => Promise<Response>;

interface PacedFetchOptions<Attribute = string> extends Pick<CheckRequest<unknown, Attribute>, 'attributes'> {
  /** How many times a call is sent again after a 429. By default, 2. */
  readonly retries?: number | undefined;
  /** By default, the global one. */
  readonly fetch?: Fetch | undefined;
}

/**
 * A `fetch` that waits until all the rules that its request meets admit it. When a response asks for a pause, it blocks
 * their keys, for 15 minutes at most, in every process that shares the store.
 *
 * @example
 * const response = await pacedFetch(limiter)('https://api.example.com/chat', { signal: AbortSignal.timeout(30_000) });
 * await decisionOf(response).setCost({ tokens: 1234 });
 */
export function pacedFetch<Req, Attribute>(
  limiter: Limiter<Req, string, Attribute>,
  options?: PacedFetchOptions<Attribute>,
): Fetch;
/** The same for one rule and a given key. */
export function pacedFetch<Req>(limiter: Limiter<Req>, id: string, key?: Key, options?: PacedFetchOptions): Fetch;
export function pacedFetch(
  limiter: Limiter,
  first?: string | PacedFetchOptions,
  key?: Key,
  last?: PacedFetchOptions,
): Fetch {
  const callOf = outboundCallsOf(limiter);
  if (!callOf) throw new TypeError('pacedFetch needs a limiter, as createLimiter returns');
  const isKeyed = typeof first === 'string' || key !== undefined || last !== undefined;
  const { retries, fetch, attributes } = readOptions(isKeyed ? last : first);
  const turnFor = (request: OutboundRequest): Promise<Decision> =>
    isKeyed
      ? limiter.wait(first as string, key, { signal: request.signal, attributes })
      : limiter.wait({ ...request.forRules(), attributes }, { signal: request.signal });

  return async (input, init) => {
    const request = new OutboundRequest(input, init);
    if (request.isLocal) return fetch(input, init);
    for (let retried = 0; ; retried++) {
      const mayRetry = retried < retries && !request.isSentOnce;
      const decision = await turnFor(request);
      const call = callOf(decision);
      try {
        const response = await fetch(...request.forFetch(mayRetry));
        const pauseMs = pauseAskedBy(response, FIRST_PAUSE_MS * 2 ** retried);
        // Before anything is given back, or the next caller would go out ahead of the pause.
        const isPaused = (await call.pause(Math.min(pauseMs, LONGEST_PAUSE_MS))) && pauseMs <= LONGEST_PAUSE_MS;
        if (response.status !== 429 || !mayRetry || !isPaused) {
          const followed = await call.answered(response);
          visitOf(followed, pacedFetch).decision = decision;
          return followed;
        }
        // An unread body keeps its connection. Another library's fetch may give a stream without `cancel`.
        response.body?.cancel?.().catch(() => {});
        await decision.settle(response);
      } catch (thrown) {
        await call.failed(request.signal?.aborted === true);
        throw thrown;
      }
    }
  };
}

function readOptions(options: unknown = {}): PacedFetchOptions & { retries: number; fetch: Fetch } {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new TypeError(`pacedFetch expected options such as { retries: 2 }, or a rule's id and a key`);
  }
  const { retries = 2, fetch = globalThis.fetch, attributes, ...unknown } = options as PacedFetchOptions;
  const [unknownName] = Object.keys(unknown);
  if (unknownName) throw new TypeError(`unknown option "${unknownName}", expected retries, fetch, attributes`);
  if (!Number.isInteger(retries) || retries < 0) throw new TypeError('retries must be a whole number of at least 0');
  if (typeof fetch !== 'function') throw new TypeError('fetch must be a function');
  if (typeof (attributes ?? {}) !== 'object') throw new TypeError('attributes must be an object of ready values');
  return { retries, fetch, attributes };
}
