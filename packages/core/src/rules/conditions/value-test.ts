import type { Field } from '../../config/field.js';
import { Lookup } from '../../request/lookup.js';
import type { RequestView } from '../../request/view.js';
import type { RuleInputs } from '../rule-inputs.js';
import { compileSource, textOf } from '../source.js';
import { type Finding, Match } from './match.js';
import { compileValuePattern } from './pattern.js';
import { commonCaptures } from './test.js';
import { alternatives, compileTextTest, TEXT_OPERATORS, type TestContext } from './text-test.js';

/** `min` and `max` come last, and are the only two that go together. */
const OPERATORS = [...TEXT_OPERATORS, 'exists', 'sameAs', 'pattern', 'min', 'max'];
const VALUE_TEST = `a value, a list, or an object with one of ${OPERATORS.join(', ')}`;
const DECIMAL = /^-?\d+(?:\.\d+)?$/;

/** A test of one item of a value. Responses have no view. */
type ItemTest = (item: unknown, view: RequestView | undefined, match: Match, seen: Seen | undefined) => Finding;

/** The other side of each `sameAs`, read once however many items are compared with it. */
type Seen = Map<unknown, ReadonlySet<string | undefined>>;

interface Option {
  readonly fits: ItemTest;
  readonly values?: readonly string[] | undefined;
  readonly passesAbsent?: boolean;
  readonly looksUp?: boolean;
  readonly readsPath?: boolean;
  readonly captures: readonly string[];
}

interface ValueTest {
  /** `every` asks that all the items of a list pass, and not just one. */
  passes(value: unknown, every: boolean, view: RequestView | undefined, match: Match): Finding;
  /** Set if no text passes but these. */
  readonly values: readonly string[] | undefined;
  readonly looksUp: boolean;
  readonly readsPath: boolean;
  readonly captures: readonly string[];
}

interface ValueContext extends TestContext {
  /** Undefined for a response. */
  readonly inputs: RuleInputs | undefined;
}

export function compileValueTest(field: Field, context: ValueContext): ValueTest {
  const items = alternatives(field, context);
  const values = items.filter((item) => !item.isObject);
  const options = items.flatMap((item) => (item.isObject ? (compileOperator(item, context) ?? []) : []));
  if (values.length > 0) options.unshift(equalsAny(values));
  const passesAbsent = options.some((option) => option.passesAbsent);
  const fits: ItemTest = (item, view, match, seen) => {
    let found: Finding;
    for (let i = 0; !found && i < options.length; i++) found = (options[i] as Option).fits(item, view, match, seen);
    return found;
  };
  return {
    passes(value, every, view, match) {
      if (typeof value === 'string') return fits(value, view, match, undefined);
      if (value instanceof Lookup) return value;
      const list = itemsOf(value);
      if (list.length === 0) return passesAbsent ? match : undefined;
      const seen: Seen | undefined = list.length > 1 ? new Map() : undefined;
      return (every ? forAll : forAny)(list, match, (item, soFar) => fits(item, view, soFar, seen));
    },
    values: options.every(({ values }) => values) ? options.flatMap(({ values }) => values ?? []) : undefined,
    looksUp: options.some((option) => option.looksUp),
    readsPath: options.some((option) => option.readsPath),
    captures: commonCaptures(options),
  };
}

type Step<Item> = (item: Item, match: Match) => Finding;

export function forAny<Item>(items: readonly Item[], match: Match, test: Step<Item>): Finding {
  let found: Finding;
  for (let i = 0; !found && i < items.length; i++) found = test(items[i] as Item, match);
  return found;
}

/** Each item is tested with what those before it have captured. */
export function forAll<Item>(items: readonly Item[], match: Match, test: Step<Item>): Finding {
  let found: Finding = match;
  for (let i = 0; found instanceof Match && i < items.length; i++) found = test(items[i] as Item, found);
  return found;
}

/** An option that needs only the item. */
function plainOption(passes: (item: unknown) => boolean): Option {
  return { fits: (item, _view, match) => (passes(item) ? match : undefined), captures: [] };
}

function itemsOf(value: unknown): readonly unknown[] {
  if (value === undefined || value === null) return [];
  if (Array.isArray(value)) return value;
  return value instanceof Set ? [...value] : [value];
}

/** The texts that a test meets in these readings of a value. */
export function textsIn(readings: readonly unknown[]): string[] {
  const texts: string[] = [];
  for (const reading of readings) {
    for (const item of itemsOf(reading)) {
      const text = textOf(item);
      if (text !== undefined) texts.push(text);
    }
  }
  return texts;
}

function foldedText(value: unknown, ignoreCase: boolean): string | undefined {
  return ignoreCase ? textOf(value)?.toLowerCase() : textOf(value);
}

function equalsAny(fields: Field[]): Option {
  const values = fields.flatMap((it) => textOf(it.value) ?? it.expected(VALUE_TEST) ?? []);
  const all = new Set<string | undefined>(values);
  return { ...plainOption((item) => all.has(textOf(item))), values };
}

function compileOperator(field: Field, context: ValueContext): Option | undefined {
  field.object([...OPERATORS, 'ignoreCase']);
  const names = field.names();
  const [operator, ...others] = OPERATORS.filter((name) => names.includes(name));
  if (operator === undefined || (others.length > 0 && operator !== 'min')) return field.expected(VALUE_TEST);
  const operand = field.get(operator);
  const ignoreCase = field.get('ignoreCase').boolean() ?? false;
  if (operator === 'sameAs') return sameAs(operand, ignoreCase, context);
  const textOperator = TEXT_OPERATORS.find((name) => name === operator);
  if (textOperator) {
    const passes = compileTextTest(textOperator, operand, ignoreCase, context);
    const option = plainOption((item) => {
      const text = textOf(item);
      return text !== undefined && passes(text);
    });
    if (textOperator !== 'equals' || ignoreCase) return option;
    return { ...option, values: operand.items().flatMap((item) => textOf(item.value) ?? []) };
  }
  if (ignoreCase) field.get('ignoreCase').report(`goes with ${TEXT_OPERATORS.join(', ')} and sameAs only`);
  if (operator === 'min' || operator === 'max') return plainOption(compileRange(field, context.excuses));
  if (operator === 'exists') {
    const exists = operand.given ? operand.boolean() : operand.expected('true or false');
    return { ...plainOption(() => exists === true), passesAbsent: exists === false };
  }
  const patterns = alternatives(operand, context).flatMap((item) => compileValuePattern(item) ?? []);
  const fits: ItemTest = (item, _view, match) => {
    const segments = textOf(item)?.split('/');
    return segments && forAny(patterns, match, (pattern) => match.through(pattern, segments));
  };
  return { fits, captures: commonCaptures(patterns) };
}

function sameAs(field: Field, ignoreCase: boolean, { inputs }: ValueContext): Option | undefined {
  if (!inputs) return field.report('a response cannot be compared with the request; use another test, such as equals');
  const source = compileSource(field, inputs);
  if (!source) return undefined;
  const fits: ItemTest = (item, view, match, seen) => {
    const text = foldedText(item, ignoreCase);
    if (text === undefined) return undefined;
    let others = seen?.get(source);
    if (!others) {
      const value = view && source.read(view, match);
      if (value instanceof Lookup) return value;
      others = new Set(itemsOf(value).map((it) => foldedText(it, ignoreCase)));
      seen?.set(source, others);
    }
    return others.has(text) ? match : undefined;
  };
  return { fits, looksUp: source.looksUp, readsPath: source.name === 'path', captures: [] };
}

/** `min` and `max`, both included. */
function compileRange(field: Field, excuses: boolean): (item: unknown) => boolean {
  const min = readBound(field, 'min') ?? Number.NEGATIVE_INFINITY;
  const max = readBound(field, 'max') ?? Number.POSITIVE_INFINITY;
  if (min > max) field.get('max').expected(`a number of at least ${min}, or this could never hold`);
  // Parsers disagree on `1e3` and `0x10`, so such text may select a request and cannot excuse one.
  const isNumeral = (text: string): boolean => (excuses ? DECIMAL.test(text) : text.trim() !== '');
  return (given) => {
    const item = typeof given === 'object' ? textOf(given) : given;
    const isNumeric = typeof item === 'string' ? isNumeral(item) : typeof item === 'number' || typeof item === 'bigint';
    const number = isNumeric ? Number(item) : Number.NaN;
    return number >= min && number <= max;
  };
}

function readBound(range: Field, name: string): number | undefined {
  if (!range.names().includes(name)) return undefined;
  const field = range.get(name);
  const number = typeof field.value === 'string' && DECIMAL.test(field.value) ? Number(field.value) : field.value;
  return Number.isFinite(number) ? (number as number) : field.expected('a number');
}
