import { type Field, show, wholeNumber } from '../config/field.js';
import type { UserFunction } from '../config/options.js';
import { Lookup } from '../request/lookup.js';
import type { RequestView } from '../request/view.js';
import { compileSource, textOf, type Usage } from './source.js';

export const UNLIMITED = Number.POSITIVE_INFINITY;

/** A number of units that may depend on the request. */
export interface QuantityReader {
  /** Set if it is the same for every request. */
  readonly constant: number | undefined;
  readonly looksUp: boolean;
  /** Throws a `Lookup` that is pending or has failed. One that `default` stands in for is passed to `onDefault`. */
  read(view: RequestView, onDefault?: (lookup: Lookup) => void): number;
}

export function constantQuantity(constant: number): QuantityReader {
  return { constant, looksUp: false, read: () => constant };
}

/** `limit`, `capacity` or `burst`. */
export function compileQuantity(field: Field, usage: Usage): QuantityReader {
  if (typeof field.value === 'function') return compileUnits(field, usage, amountOf);
  if (!field.isObject) return constantQuantity(readAmount(field, ', { by, values, default } or a function'));
  field.object(['by', 'values', 'default']);
  const source = compileSource(field.get('by'), usage);
  const table = field.get('values');
  if (!table.isObject) table.expected('an object of values and their numbers, such as { pro: 6000 }');
  const amounts = new Map<string | undefined, number>(table.names().map((name) => [name, readAmount(table.get(name))]));
  const fallback = readAmount(field.get('default'));
  return {
    constant: undefined,
    looksUp: source?.looksUp ?? false,
    read(view, onDefault) {
      try {
        return amounts.get(textOf(source?.read(view))) ?? fallback;
      } catch (thrown) {
        if (!(thrown instanceof Lookup) || thrown.state === 'pending') throw thrown;
        onDefault?.(thrown);
        return fallback;
      }
    },
  };
}

/** A whole number, or a function that gives one: `cost` or `reserve`. */
export function compileUnits(field: Field, usage: Usage, convert = wholeNumber): QuantityReader {
  if (typeof field.value !== 'function') return constantQuantity(field.whole(0) ?? 1);
  usage.userFunction(field);
  return {
    constant: undefined,
    looksUp: true,
    read(view) {
      const value = view.call(field.value as UserFunction);
      const units = convert(value);
      if (units !== undefined) return units;
      const shown = typeof value === 'string' ? 'text that is no number' : show(value);
      throw Lookup.failed(new TypeError(`${field.steps.at(-1)} gave ${shown}, expected a whole number of at least 0`));
    },
  };
}

function amountOf(value: unknown): number | undefined {
  return value === 'unlimited' ? UNLIMITED : wholeNumber(value);
}

function readAmount(field: Field, otherForms = ''): number {
  return amountOf(field.value) ?? field.expected(`a whole number of at least 0, 'unlimited'${otherForms}`) ?? 1;
}
