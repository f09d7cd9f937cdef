import { DAY_MS } from '../config/duration.js';
import type { Field } from '../config/field.js';
import type { AlgorithmName } from '../config/rule-types.js';
import { type Choice, compileChoice, constantChoice, type Kind } from './choice.js';
import { compileKey, type KeyReader } from './keys/key.js';
import { Spelling } from './keys/spelling.js';
import type { RuleInputs } from './rule-inputs.js';

export const QUEUE_FIELDS = ['timeout', 'priority', 'fairBy', 'size'];
/** Each waiting request holds a connection and its memory. */
export const MOST_REQUESTS = 10_000;
/** Callers of `wait` hold no connection, and a batch job may queue all its work at once. */
export const MOST_CALLERS = 250_000;

/** A rule's `queue`. */
export interface Queueing {
  /** Undefined where an adaptive rule chooses it. */
  readonly timeoutMs: number | undefined;
  readonly size: number;
  readonly priority: Choice<number>;
  readonly fairBy: KeyReader;
  readonly looksUp: boolean;
  readonly readsParams: boolean;
}

const PRIORITY: Kind<number> = {
  right: 'a whole number',
  tableExample: 'an object of values and their priorities, such as { pro: 1 }',
  written: (field) => integerOf(field.value) ?? field.expected('a whole number') ?? 0,
  given: integerOf,
};

/** An adaptive rule always has one. */
export function compileQueueing(
  rule: Field,
  algorithm: AlgorithmName,
  inputs: RuleInputs,
  reveals: boolean,
): Queueing | undefined {
  const field = rule.get('queue');
  if (!field.given && algorithm !== 'adaptive') return undefined;
  if (algorithm === 'leaky-bucket') {
    return field.report('has no meaning for leaky-bucket, whose `burst` is its queue: remove it, or use token-bucket');
  }
  if (field.given && !field.object(QUEUE_FIELDS, `an object, such as { timeout: '30s' }`)) return undefined;
  const timeout = field.get('timeout');
  if (!timeout.given && algorithm !== 'adaptive') timeout.expected(`the longest wait, such as '30s'`);
  const priority = compilePriority(field.get('priority'), inputs);
  const fairBy = compileKey(field.get('fairBy'), inputs, new Spelling('shared', reveals, false));
  return {
    timeoutMs: timeout.duration(DAY_MS),
    size: field.get('size').whole(1, MOST_CALLERS) ?? MOST_REQUESTS,
    priority,
    fairBy,
    looksUp: priority.looksUp || fairBy.looksUp,
    readsParams: inputs.params.length > 0,
  };
}

function compilePriority(field: Field, inputs: RuleInputs): Choice<number> {
  if (!field.isObject) {
    const forms = 'a whole number, { by, values, default } or { from, default }';
    return constantChoice((field.given ? (integerOf(field.value) ?? field.expected(forms)) : 0) ?? 0);
  }
  const by = field.get('by');
  if (field.get('from').given || /^\s*attr\./i.test(String(by.value))) return compileChoice(field, inputs, PRIORITY);
  return constantChoice(by.expected('attr.NAME, since a client can write every other source') ?? 0);
}

function integerOf(value: unknown): number | undefined {
  const isDigits = typeof value === 'bigint' || (typeof value === 'string' && /^\s*-?\d+\s*$/.test(value));
  const number = isDigits ? Number(value) : value;
  return Number.isSafeInteger(number) ? (number as number) + 0 : undefined;
}
