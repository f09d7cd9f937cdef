import type { Field } from '../../config/field.js';
import { textOf } from '../source.js';
import { compileRegex } from './regex.js';

export const TEXT_OPERATORS = ['equals', 'prefix', 'suffix', 'contains', 'regex'] as const;
export type TextOperator = (typeof TEXT_OPERATORS)[number];
export type TextTest = (text: string) => boolean;

export interface TestContext {
  /** Whether the rule is a tenant's. */
  readonly untrusted: boolean;
  /** Whether the test excuses a request, as in `skip`, instead of selecting it. */
  readonly excuses: boolean;
}

/** The items of a list of alternatives. An empty one would silently turn a rule off, unless it excuses nobody. */
export function alternatives(field: Field, { excuses }: Pick<TestContext, 'excuses'>): Field[] {
  const items = field.items();
  if (items.length === 0 && !excuses) field.expected('at least one value, or this could never hold');
  return items;
}

export function textsLike(items: Field[], form: RegExp, right: string): string[] {
  return items.flatMap((item) =>
    typeof item.value === 'string' && form.test(item.value) ? item.value : (item.expected(right) ?? []),
  );
}

/** `spell` writes an operand as the text under test would have it. */
export function compileTextTest(
  operator: TextOperator,
  operand: Field,
  ignoreCase: boolean,
  context: TestContext,
  spell = (text: string): string => text,
): TextTest {
  const items = alternatives(operand, context);
  if (operator === 'regex') {
    if (context.untrusted) operand.report(`a tenant's rules cannot use regex; use prefix, suffix or contains`);
    const tests = context.untrusted ? [] : items.flatMap((item) => compileRegex(item, ignoreCase) ?? []);
    return (text) => tests.some((passes) => passes(text));
  }
  const texts = items.flatMap((item) => readOperand(operator, item) ?? []).map(spell);
  const passes = compare(operator, ignoreCase ? texts.map((text) => text.toLowerCase()) : texts);
  return ignoreCase ? (text) => passes(text.toLowerCase()) : passes;
}

function readOperand(operator: TextOperator, item: Field): string | undefined {
  const text = textOf(item.value);
  if (text === undefined) return item.expected(operator === 'equals' ? 'text, a number or a boolean' : 'text');
  const fitsAnything = text === '' && (operator === 'suffix' || operator === 'contains');
  return fitsAnything ? item.expected('text that is not empty') : text;
}

function compare(operator: Exclude<TextOperator, 'regex'>, operands: readonly string[]): TextTest {
  if (operator === 'prefix') return (text) => operands.some((operand) => text.startsWith(operand));
  if (operator === 'suffix') return (text) => operands.some((operand) => text.endsWith(operand));
  if (operator === 'contains') return (text) => operands.some((operand) => text.includes(operand));
  const all = new Set(operands);
  return (text) => all.has(text);
}
