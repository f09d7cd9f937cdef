import { Field } from '@headgate/core/internal';

const SHOWN = new Set([
  'limit',
  'window',
  'timeZone',
  'anchor',
  'by',
  'from',
  'default',
  'blockFor',
  'blockAfter',
  'forgetAfter',
  'cost',
  'countWhen',
  'countMatch',
  'countRefused',
  'resetWhen',
  'queue',
  'timeout',
  'priority',
  'fairBy',
  'first',
  'size',
  'status',
  'match',
  'skip',
  'method',
  'path',
  'any',
  'all',
  'not',
  'equals',
  'prefix',
  'suffix',
  'contains',
  'regex',
]);
const WITHHELD = '…';

/**
 * A rule of the code as plain data, for operators. Code may compare a header with a secret, or keep keys in a table,
 * so functions and the values of all other fields are withheld.
 */
export function outlineOf(rule: unknown): Record<string, unknown> {
  const field = new Field(rule);
  const names = field.names().filter((name) => SHOWN.has(name));
  return Object.fromEntries(names.map((name) => [name, shown(field.get(name))]));
}

function shown(field: Field): unknown {
  if (typeof field.value === 'function') return WITHHELD;
  if (Array.isArray(field.value)) return field.items().map(shown);
  if (!field.isObject) return field.value;
  return Object.fromEntries(field.names().map((name) => [name, SHOWN.has(name) ? shown(field.get(name)) : WITHHELD]));
}
