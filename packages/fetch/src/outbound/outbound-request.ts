import type { CheckRequest } from '@headgate/core';
import { requestOf } from '../request.js';

export type Input = string | URL | Request;

/** The arguments of one call of `fetch`, for each time that it is sent. */
export class OutboundRequest {
  readonly signal: AbortSignal | undefined;
  /** Streams, and the iterables that Node also takes. */
  readonly isSentOnce: boolean;
  private readonly url: string;
  private readonly request: Request | undefined;

  constructor(
    private readonly input: Input,
    private readonly init: RequestInit | undefined,
  ) {
    const body = Object(init?.body);
    this.request = typeof input === 'object' && 'clone' in input ? input : undefined;
    this.url = this.request?.url ?? String(input);
    this.signal = (init?.signal === undefined ? this.request?.signal : init.signal) ?? undefined;
    this.isSentOnce = 'getReader' in body || 'next' in body || Symbol.asyncIterator in body;
  }

  /** It reaches no server. OpenAI's SDK makes such a call to learn what its fetch can do. */
  get isLocal(): boolean {
    return /^(?:data|blob):/i.test(this.url);
  }

  /** Functions get a copy, so that they can read its body. It has none if that can be read only once. */
  forRules(): CheckRequest<Request> {
    const { init, request, url } = this;
    const copy = new Request(url, {
      method: init?.method ?? request?.method ?? 'GET',
      headers: init?.headers ?? request?.headers ?? {},
      body: this.isSentOnce ? null : (init?.body ?? (request?.body ? request.clone().body : null)),
      duplex: 'half',
    } as RequestInit);
    return requestOf(copy, '', []);
  }

  /** Always with a signal, or a Next.js Server Component would get the response to an earlier call. */
  forFetch(mayBeSentAgain: boolean): [Input, RequestInit] {
    const { init, input, request } = this;
    const keepsBody = mayBeSentAgain && request?.body && !init?.body;
    const sent: RequestInit = { ...init, signal: this.signal ?? new AbortController().signal };
    // Next.js drops a signal that comes beside a Request. It memoises no call with keepalive either.
    if (request && !request.body && !init?.body) sent.keepalive = true;
    return [keepsBody ? request.clone() : input, sent];
  }
}
