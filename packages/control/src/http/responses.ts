import { STATUS_CODES } from 'node:http';
import { ConfigError } from '@headgate/core';
import type { ProblemBody } from '../api/wire.js';

const MOST_PROBLEMS = 50;

const ALWAYS = {
  'cache-control': 'no-store',
  'content-security-policy': `default-src 'none'; frame-ancestors 'none'`,
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

type HeaderFields = Readonly<Record<string, string>>;

/** An answer that ends a call early. Its message is shown to the caller. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    detail: string,
    readonly headers: HeaderFields = {},
  ) {
    super(detail);
  }
}

export function text(body: string, type: string, headers: HeaderFields = {}, status = 200): Response {
  return new Response(body, { status, headers: { ...ALWAYS, 'content-type': type, ...headers } });
}

export function json(body: unknown, headers: HeaderFields = {}, status = 200): Response {
  return text(JSON.stringify(body), 'application/json', headers, status);
}

/** Undefined for an error that the caller has not caused and must not see. */
export function problemResponse(error: unknown): Response | undefined {
  if (error instanceof Problem) return problem(error.status, { detail: error.message }, error.headers);
  if (!(error instanceof ConfigError)) return undefined;
  const shown = error.problems.slice(0, MOST_PROBLEMS);
  const problems = shown.map(({ path, message, line }) => ({ path, message, line }));
  return problem(422, { detail: new ConfigError(shown).message, problems });
}

export function problem(
  status: number,
  fields: Pick<ProblemBody, 'detail' | 'problems'>,
  headers: HeaderFields = {},
): Response {
  const body: ProblemBody = { type: 'about:blank', title: STATUS_CODES[status] ?? 'Error', status, ...fields };
  return text(JSON.stringify(body), 'application/problem+json', headers, status);
}
