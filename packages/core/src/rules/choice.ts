import { type Field, show } from '../config/field.js';
import { Lookup } from '../request/lookup.js';
import type { RequestView } from '../request/view.js';
import type { Match } from './conditions/match.js';
import type { RuleInputs } from './rule-inputs.js';
import { compileAttribute, compileSource, textOf } from './source.js';

/** Comparing a value with this many names is quicker than hashing it. */
const FEW = 8;

/** A setting that may depend on the request, such as a limit or a window. */
export interface Choice<Value> {
  /** Set if it is the same for every request. */
  readonly constant: Value | undefined;
  readonly looksUp: boolean;
  /** The `default`, for a value that is missing. */
  readonly fallback: Value | undefined;
  read(view: RequestView, match: Match): Value | Lookup;
}

/** How one kind of setting is written. */
export interface Kind<Value> {
  /** For messages. */
  readonly right: string;
  readonly tableExample: string;
  /** In a rule. A bad one is reported, and gives any value. */
  written(field: Field): Value;
  /** In an attribute. Undefined if it is bad. */
  given(value: unknown): Value | undefined;
}

export function constantChoice<Value>(constant: Value): Choice<Value> {
  return { constant, looksUp: false, fallback: undefined, read: () => constant };
}

/** `{ by, values, default }` or `{ from, default }`. */
export function compileChoice<Value>(field: Field, inputs: RuleInputs, kind: Kind<Value>): Choice<Value> {
  return field.names().includes('from') ? fromAttribute(field, inputs, kind) : fromTable(field, inputs, kind);
}

function fromTable<Value>(field: Field, inputs: RuleInputs, kind: Kind<Value>): Choice<Value> {
  field.object(['by', 'values', 'default']);
  const source = compileSource(field.get('by'), inputs);
  const table = field.get('values');
  if (!table.isObject) table.expected(kind.tableExample);
  const names: (string | undefined)[] = table.names();
  const values = table.names().map((name) => kind.written(table.get(name)));
  const places = names.length > FEW ? new Map(names.map((name, place) => [name, place])) : undefined;
  const fallback = kind.written(field.get('default'));
  return {
    constant: undefined,
    looksUp: source?.looksUp ?? false,
    fallback,
    read(view, match) {
      const value = source?.read(view, match);
      if (value instanceof Lookup) return value;
      const place = places ? (places.get(textOf(value)) ?? -1) : names.indexOf(textOf(value));
      return place < 0 ? fallback : (values[place] as Value);
    },
  };
}

function fromAttribute<Value>(field: Field, inputs: RuleInputs, kind: Kind<Value>): Choice<Value> {
  field.object(['from', 'default']);
  const name = compileAttribute(field.get('from'), inputs);
  const fallback = kind.written(field.get('default'));
  return {
    constant: undefined,
    looksUp: true,
    fallback,
    read(view) {
      const value = view.attribute(name);
      if (value instanceof Lookup) return value;
      return isAbsent(value) ? fallback : (kind.given(value) ?? unusable(`attr.${name}`, value, kind.right));
    },
  };
}

export function isAbsent(value: unknown): boolean {
  return value === undefined || value === null || value === '';
}

const DECIMAL = /^(?:\d+(?:\.\d*)?|\.\d+)$/;

/** A number of at least 0. Database drivers give large and exact columns as text or as bigints. */
export function storedNumber(value: unknown): number | undefined {
  const isDigits = typeof value === 'bigint' || (typeof value === 'string' && DECIMAL.test(value.trim()));
  const number = isDigits ? Number(value) : value;
  return typeof number === 'number' && number >= 0 && number <= Number.MAX_SAFE_INTEGER ? number : undefined;
}

/** Text is left out of the message, since it may be a secret. */
export function unusable(giver: string, value: unknown, right: string): Lookup {
  const shown = typeof value === 'string' ? 'other text' : show(value);
  return Lookup.failed(new TypeError(`${giver} gave ${shown}, expected ${right}`));
}
