import type { Field } from '../../config/field.js';
import { type HeaderSource, readHeader } from '../../request/headers.js';
import type { RuleInputs } from '../rule-inputs.js';
import { UNDER_CLEANED_PATH } from './match.js';
import { alternatives } from './text-test.js';
import { compileValueTest } from './value-test.js';

/** A response, as far as rules read it. */
export interface SettledResponse {
  readonly status?: number | undefined;
  readonly headers?: HeaderSource | undefined;
}

/** Undefined if the response lacks the status that the test needs. */
export type ResponseTest = (response: SettledResponse) => boolean | undefined;

export function compileResponseTest(field: Field, inputs: RuleInputs): ResponseTest | undefined {
  const right = `a test of the response, such as { status: 401 } or { responseHeader: { 'x-failed': 'yes' } }`;
  if (!field.given || !field.object(['status', 'responseHeader'], right)) return undefined;
  if (field.names().length === 0) field.expected(right);
  const statuses = field.names().includes('status') ? readStatuses(field.get('status')) : undefined;
  const headers = field.get('responseHeader');
  if (field.names().includes('responseHeader') && headers.names().length === 0) {
    headers.expected(`an object of header names and tests, such as { 'x-failed': 'yes' }`);
  }
  const headerTests = headers.names().map((written) => {
    const header = headers.get(written);
    const name = header.withValue(written).headerName() ?? written;
    inputs.header(name, header);
    return { name, test: compileValueTest(header, { inputs: undefined, untrusted: inputs.untrusted, excuses: false }) };
  });
  return (response) => {
    if (statuses && response.status === undefined) return undefined;
    if (statuses && !statuses.has(Number(response.status))) return false;
    return headerTests.every(({ name, test }) =>
      test.passes(responseHeader(response, name), false, undefined, UNDER_CLEANED_PATH),
    );
  };
}

export function responseHeader({ headers }: SettledResponse, name: string): string | readonly string[] | undefined {
  return headers ? readHeader(headers, name, true) : undefined;
}

function readStatuses(field: Field): Set<number> {
  const right = `a status from 100 to 599, or a class such as '4xx'`;
  const statuses = alternatives(field, { excuses: false }).flatMap((item) => {
    if (typeof item.value === 'string' && /^[1-5]xx$/i.test(item.value)) {
      const first = Number(item.value[0]) * 100;
      return Array.from({ length: 100 }, (_, offset) => first + offset);
    }
    return (item.given ? item.whole(100, 599, right) : item.expected(right)) ?? [];
  });
  return new Set(statuses);
}
