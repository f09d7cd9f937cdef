import type { ProblemBody } from '../src/api/wire.js';

/** The page is at the handler's root, wherever that is mounted. */
export const BASE = location.origin + location.pathname.replace(/\/+$/, '');
const TIMEOUT_MS = 20_000;

export class ApiError extends Error {
  constructor(
    /** 0 if there was no answer. */
    readonly status: number,
    message: string,
    readonly problems: ProblemBody['problems'] = undefined,
  ) {
    super(message);
  }
}

export interface ApiRequest {
  readonly method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  readonly path: string;
  readonly query?: Readonly<Record<string, string>> | undefined;
  readonly body?: string | undefined;
  readonly type?: string | undefined;
  readonly ifMatch?: number | undefined;
}

export async function send<Body>({ method, path, query, body, type, ifMatch }: ApiRequest): Promise<Body> {
  const headers = new Headers({ accept: 'application/json' });
  if (body !== undefined) headers.set('content-type', type ?? 'application/json');
  if (ifMatch !== undefined) headers.set('if-match', `"${ifMatch}"`);
  const url = `${BASE}${path}${query ? `?${new URLSearchParams(query)}` : ''}`;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { method, headers, body, signal, redirect: 'manual' }).catch(() => {
    throw new ApiError(0, 'The server did not answer.');
  });
  if (response.status === 401 || response.type === 'opaqueredirect') {
    throw new ApiError(401, 'You are signed out. Reload the page to sign in again.');
  }
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer) return answer;
  const refusal = response.status === 429 ? 'This dashboard is being rate limited.' : undefined;
  throw new ApiError(
    response.status,
    refusal ?? answer?.detail ?? `The server gave an unexpected answer, with status ${response.status}.`,
    answer?.problems,
  );
}

export function post<Body>(path: string, body: object = {}): Promise<Body> {
  return send({ method: 'POST', path, body: JSON.stringify(body) });
}

export function documentPath(name: string): string {
  return `/documents/${encodeURIComponent(name)}`;
}

export function rulePath(name: string, id: string): string {
  return `${documentPath(name)}/rules/${encodeURIComponent(id)}`;
}
