import type { Field } from '../../config/field.js';
import { textOf } from '../source.js';
import type { TextTest } from './text-test.js';

const DECIMAL = /^-?\d+(?:\.\d+)?$/;

/** `min` and `max`, both included. */
export function compileRange(field: Field, excuses: boolean): (item: unknown) => boolean {
  const min = readBound(field, 'min') ?? Number.NEGATIVE_INFINITY;
  const max = readBound(field, 'max') ?? Number.POSITIVE_INFINITY;
  if (min > max) field.get('max').expected(`a number of at least ${min}, or this could never hold`);
  // Parsers disagree on `1e3` and `0x10`, so such text may select a request and cannot excuse one.
  const isNumeral: TextTest = excuses ? (text) => DECIMAL.test(text) : (text) => text.trim() !== '';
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
