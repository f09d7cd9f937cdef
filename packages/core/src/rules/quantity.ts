import { type Field, wholeNumber } from '../config/field.js';
import { Lookup, type UserFunction } from '../request/lookup.js';
import { type Choice, compileChoice, constantChoice, type Kind, storedNumber, unusable } from './choice.js';
import type { RuleInputs } from './rule-inputs.js';

export const UNLIMITED = Number.POSITIVE_INFINITY;
const WHOLE = 'a whole number of at least 0';
const NUMBER = 'a number of at least 0';
const CHOSEN_FORMS = '{ by, values, default }, { from, default } or a function';
const TABLE_EXAMPLE = 'an object of values and their numbers, such as { pro: 6000 }';

/** A number of units that may depend on the request. */
export type QuantityReader = Choice<number>;

const AMOUNT: Kind<number> = {
  right: `${NUMBER} or 'unlimited'`,
  tableExample: TABLE_EXAMPLE,
  written: (field) => readAmount(field, ''),
  given: (value) => (value === 'unlimited' ? UNLIMITED : rounded(value, Math.floor)),
};

const UNITS: Kind<number> = {
  right: NUMBER,
  tableExample: TABLE_EXAMPLE,
  written: (field) => writtenNumber(field) ?? field.expected(WHOLE) ?? 1,
  given: (value) => rounded(value, Math.ceil),
};

/** `limit`, `capacity` or `burst`. */
export function compileQuantity(field: Field, inputs: RuleInputs): QuantityReader {
  if (typeof field.value === 'function') return fromFunction(field, inputs, AMOUNT);
  if (field.isObject) return compileChoice(field, inputs, AMOUNT);
  return constantChoice(readAmount(field, `, ${CHOSEN_FORMS}`));
}

/** `cost` or `reserve`. */
export function compileUnits(field: Field, inputs: RuleInputs, otherForms = CHOSEN_FORMS): QuantityReader {
  if (typeof field.value === 'function') return fromFunction(field, inputs, UNITS);
  if (field.isObject) return compileChoice(field, inputs, UNITS);
  return constantChoice(writtenNumber(field) ?? field.expected(`${WHOLE}, ${otherForms}`) ?? 1);
}

function fromFunction(field: Field, inputs: RuleInputs, kind: Kind<number>): QuantityReader {
  inputs.userFunction(field);
  return {
    constant: undefined,
    looksUp: true,
    fallback: undefined,
    read(view) {
      const value = view.call(field.value as UserFunction);
      if (value instanceof Lookup) return value;
      return kind.given(value) ?? unusable(String(field.steps.at(-1)), value, kind.right);
    },
  };
}

/** Data may have a fraction. A limit is rounded down and a cost up, so that nobody gets more than it says. */
function rounded(value: unknown, round: (number: number) => number): number | undefined {
  const number = storedNumber(value);
  return number === undefined ? undefined : round(number);
}

function writtenNumber({ value }: Field): number | undefined {
  return wholeNumber(typeof value === 'bigint' ? Number(value) : value);
}

function readAmount(field: Field, otherForms: string): number {
  if (field.value === 'unlimited') return UNLIMITED;
  return writtenNumber(field) ?? field.expected(`${WHOLE}, 'unlimited'${otherForms}`) ?? 1;
}
