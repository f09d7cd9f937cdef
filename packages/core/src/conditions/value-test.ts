import type { Field } from '../config/field.js';
import type { RequestView } from '../request/view.js';
import { compileSource, textOf, type Usage } from '../rules/source.js';
import { compileValuePattern } from './pattern.js';
import { capture, commonCaptures } from './test.js';

const OPERATORS = ['equals', 'prefix', 'exists', 'sameAs', 'pattern'];
const VALUE_TEST = `a value, a list, or an object with one of ${OPERATORS.join(', ')}`;

/** A test of one item of a value. Responses have no view. */
type ItemTest = (item: unknown, view?: RequestView, seen?: Seen) => boolean;

/** The other side of each `sameAs`, read once however many items are compared with it. */
type Seen = Map<unknown, ReadonlySet<string | undefined>>;

interface Option {
  readonly fits: ItemTest;
  readonly passesAbsent?: boolean;
  readonly looksUp?: boolean;
  readonly readsPath?: boolean;
  readonly captures: readonly string[];
}

export interface ValueTest {
  /** `every` asks that all the items of a list pass, and not just one. */
  passes(value: unknown, every: boolean, view?: RequestView): boolean;
  readonly looksUp: boolean;
  readonly readsPath: boolean;
  readonly captures: readonly string[];
}

export interface TestContext {
  /** Undefined for a response. */
  readonly usage: Usage | undefined;
  /** Whether the test excuses a request, as in `skip`, instead of selecting it. */
  readonly excuses: boolean;
}

/** The items of a list of alternatives. An empty one would silently turn a rule off, unless it excuses nobody. */
export function alternatives(field: Field, { excuses }: TestContext): Field[] {
  const items = field.items();
  if (items.length === 0 && !excuses) field.expected('at least one value, or this could never hold');
  return items;
}

export function compileValueTest(field: Field, context: TestContext): ValueTest {
  const items = alternatives(field, context);
  const values = items.filter((item) => !item.isObject);
  const options = items.flatMap((item) => (item.isObject ? (compileOperator(item, context) ?? []) : []));
  if (values.length > 0) options.unshift(equalsAny(values, false, VALUE_TEST));
  const passesAbsent = options.some((option) => option.passesAbsent);
  const fits: ItemTest = (item, view, seen) => options.some((option) => option.fits(item, view, seen));
  return {
    passes(value, every, view) {
      const list = itemsOf(value);
      if (list.length === 0) return passesAbsent;
      const seen: Seen | undefined = list.length > 1 ? new Map() : undefined;
      return every ? list.every((item) => fits(item, view, seen)) : list.some((item) => fits(item, view, seen));
    },
    looksUp: options.some((option) => option.looksUp),
    readsPath: options.some((option) => option.readsPath),
    captures: commonCaptures(options),
  };
}

function itemsOf(value: unknown): readonly unknown[] {
  if (value === undefined || value === null) return [];
  if (Array.isArray(value)) return value;
  return value instanceof Set ? [...value] : [value];
}

function foldedText(value: unknown, ignoreCase: boolean): string | undefined {
  return ignoreCase ? textOf(value)?.toLowerCase() : textOf(value);
}

function textsOf(fields: Field[], ignoreCase: boolean, right: string): string[] {
  return fields.flatMap((field) => foldedText(field.value, ignoreCase) ?? field.expected(right) ?? []);
}

function equalsAny(fields: Field[], ignoreCase: boolean, right: string): Option {
  const values = new Set<string | undefined>(textsOf(fields, ignoreCase, right));
  return { fits: (item) => values.has(foldedText(item, ignoreCase)), captures: [] };
}

function compileOperator(field: Field, context: TestContext): Option | undefined {
  field.object([...OPERATORS, 'ignoreCase']);
  const [operator, ...others] = OPERATORS.filter((name) => field.names().includes(name));
  if (operator === undefined || others.length > 0) return field.expected(VALUE_TEST);
  const operand = field.get(operator);
  const ignoreCase = field.get('ignoreCase').boolean() ?? false;
  if (ignoreCase && (operator === 'exists' || operator === 'pattern')) {
    field.get('ignoreCase').report('goes with equals, prefix and sameAs only');
  }
  if (operator === 'equals')
    return equalsAny(alternatives(operand, context), ignoreCase, 'text, a number or a boolean');
  if (operator === 'sameAs') return sameAs(operand, ignoreCase, context);
  if (operator === 'exists') {
    const exists = operand.given ? operand.boolean() : operand.expected('true or false');
    return { fits: () => exists === true, passesAbsent: exists === false, captures: [] };
  }
  if (operator === 'prefix') {
    const prefixes = textsOf(alternatives(operand, context), ignoreCase, 'text');
    const fits: ItemTest = (item) => {
      const text = foldedText(item, ignoreCase);
      return text !== undefined && prefixes.some((prefix) => text.startsWith(prefix));
    };
    return { fits, captures: [] };
  }
  const patterns = alternatives(operand, context).flatMap((item) => compileValuePattern(item) ?? []);
  const fits: ItemTest = (item, view) => {
    const segments = textOf(item)?.split('/');
    return !!segments && patterns.some((it) => (view ? capture(view, it, segments) : it.match(segments, segments)));
  };
  return { fits, captures: commonCaptures(patterns) };
}

function sameAs(field: Field, ignoreCase: boolean, { usage }: TestContext): Option | undefined {
  if (!usage)
    return field.report('a response cannot be compared with the request; use equals, prefix, exists or pattern');
  const source = compileSource(field, usage);
  if (!source) return undefined;
  const fits: ItemTest = (item, view, seen) => {
    const text = foldedText(item, ignoreCase);
    if (text === undefined) return false;
    const others =
      seen?.get(source) ?? new Set(itemsOf(view && source.read(view)).map((it) => foldedText(it, ignoreCase)));
    seen?.set(source, others);
    return others.has(text);
  };
  return { fits, looksUp: source.looksUp, readsPath: source.name === 'path', captures: [] };
}
