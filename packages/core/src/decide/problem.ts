import type { Decision } from '../reporting/records.js';
import { escapeText } from '../rules/keys/key-text.js';

/**
 * The content type of a refusal.
 *
 * @example
 * res.setHeader('content-type', PROBLEM_TYPE);
 */
export const PROBLEM_TYPE = 'application/problem+json';
const QUOTA_EXCEEDED = 'https://iana.org/assignments/http-problem-types#quota-exceeded';
const REDUCED_CAPACITY = 'https://iana.org/assignments/http-problem-types#temporary-reduced-capacity';
/** A registered symbol, since a decision may come from the other build. A copy of a decision lacks it. */
export const VIOLATED_POLICIES: unique symbol = Symbol.for('headgate.violatedPolicies');

/** With `about:blank`, RFC 9457 asks for the status's own phrase as the title. */
const PHRASES: Record<number, string> = {
  400: 'Bad Request',
  401: 'Unauthorized',
  402: 'Payment Required',
  403: 'Forbidden',
  404: 'Not Found',
  405: 'Method Not Allowed',
  410: 'Gone',
  429: 'Too Many Requests',
  451: 'Unavailable For Legal Reasons',
  500: 'Internal Server Error',
  503: 'Service Unavailable',
};

/**
 * The body of a refusal (RFC 9457).
 *
 * @example
 * const { status, title }: Problem = problemOf(decision);
 */
export interface Problem {
  readonly type: string;
  readonly title: string;
  readonly status: number;
  readonly 'violated-policies': readonly string[];
}

/**
 * The body that tells a client why it was refused.
 *
 * @example
 * if (!decision.allowed) res.status(decision.status).json(problemOf(decision));
 */
export function problemOf(decision: Decision): Problem {
  const { status = 429, outcome, limit } = decision;
  const isPlain = outcome === 'unavailable' || limit === 0;
  const isShed = outcome === 'shed';
  return {
    type: isPlain ? 'about:blank' : isShed ? REDUCED_CAPACITY : QUOTA_EXCEEDED,
    title: isPlain ? (PHRASES[status] ?? 'Request Refused') : isShed ? 'Temporary Reduced Capacity' : 'Quota Exceeded',
    status,
    'violated-policies':
      (decision as { [VIOLATED_POLICIES]?: string[] })[VIOLATED_POLICIES] ??
      decision.results.filter((result) => !result.allowed && !result.dryRun).map((result) => escapeText(result.ruleId)),
  };
}

/**
 * The same as JSON, in less time than `JSON.stringify` takes. None of its text needs escaping.
 *
 * @example
 * if (!decision.allowed) res.end(problemJsonOf(decision));
 */
export function problemJsonOf(decision: Decision): string {
  const { type, title, status, 'violated-policies': names } = problemOf(decision);
  const list = names.length > 0 ? `"${names.join('","')}"` : '';
  return `{"type":"${type}","title":"${title}","status":${status},"violated-policies":[${list}]}`;
}
