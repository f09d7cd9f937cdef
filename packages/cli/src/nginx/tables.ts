import type { Condition } from '@headgate/core';
import { firstMatch, prefixLength } from './addresses.js';
import { type Block, type Directive, descendants, named } from './directive.js';
import { Untranslatable } from './findings.js';
import { soleVariable, sourceOf } from './variables.js';

const MOST_CHAINED_MAPS = 8;

/** A variable that `geo` or `map` sets to one of a few values. */
export interface Table {
  readonly values: readonly string[];
  /** The requests whose value is a chosen one. Undefined if there are none. */
  where(isChosen: (value: string) => boolean): Condition | undefined;
}

/** Undefined if no `geo` or `map` sets the variable. */
export function findTable(variable: string, http: Block, depth = 0): Table | undefined {
  const directive = named(http, 'geo', 'map').findLast(({ args }) => soleVariable(args.at(-1)) === variable);
  if (!directive) return undefined;
  const change = named([...descendants(http)], 'set').find(({ args }) => soleVariable(args[0]) === variable);
  if (change) throw new Untranslatable(change, `it changes what a \`${directive.name}\` gives for a zone's key`);
  if (depth > MOST_CHAINED_MAPS) throw new Untranslatable(directive, 'too many maps lead to one another');
  const rows = new Map<string, string>();
  let fallback = '';
  for (const row of directive.block ?? []) {
    if (row.name === 'volatile' && row.args.length === 0) continue;
    const [value, ...extra] = row.args;
    const isDefault = row.name === 'default';
    const fits = directive.name === 'geo' ? prefixLength(row.word) !== undefined : !row.word.startsWith('~');
    if (value === undefined || extra.length > 0 || !(fits || isDefault)) {
      throw new Untranslatable(
        row,
        `only plain ${directive.name === 'geo' ? 'addresses, ranges' : 'values'} and a default are translated`,
      );
    }
    if (isDefault) fallback = value;
    // A map ignores case, and a backslash marks a value that looks like a keyword.
    else rows.set(row.name.replace(/^\\/, ''), value);
  }
  const source = directive.args.length > 1 ? soleVariable(directive.args[0]) : 'remote_addr';
  const inner = directive.name === 'map' && source ? findTable(source, http, depth + 1) : undefined;
  const values = [...new Set([...rows.values(), fallback])];
  if (source === 'remote_addr') return { values, where: byAddress(directive, rows, fallback) };
  if (!inner) return { values, where: byRequest(directive, source, rows, fallback) };
  if (inner.values.some((value) => value.includes('$'))) {
    throw new Untranslatable(directive, 'it looks up a variable whose own values are variables');
  }
  return { values, where: (isChosen) => inner.where((value) => isChosen(rows.get(value.toLowerCase()) ?? fallback)) };
}

/** The narrowest range wins. */
function byAddress(directive: Directive, rows: ReadonlyMap<string, string>, fallback: string): Table['where'] {
  const ranges = [...rows]
    .map(([range, value]) => ({ range, value, length: prefixLength(range) }))
    // A map compares text, so a range in one matches nobody.
    .filter(({ range, length }) => length !== undefined && (directive.name === 'geo' || !range.includes('/')));
  return (isChosen) => {
    const choices = ranges.map(({ range, value, length = 0 }) => ({ range, length, chosen: isChosen(value) }));
    choices.sort((one, other) => other.length - one.length || Number(other.chosen) - Number(one.chosen));
    return firstMatch(choices, isChosen(fallback));
  };
}

function byRequest(
  directive: Directive,
  variable: string | undefined,
  rows: ReadonlyMap<string, string>,
  fallback: string,
): Table['where'] {
  const [kind = '', name = ''] = (directive.name === 'map' && variable && sourceOf(variable)?.split('.')) || [];
  if (!['method', 'header', 'cookie', 'query'].includes(kind)) {
    throw new Untranslatable(
      directive,
      'only tables of the address, the method, a header, a cookie or an argument are translated',
    );
  }
  return (isChosen) => {
    const otherwise = isChosen(fallback);
    const listed = [...rows].filter(([, value]) => isChosen(value) !== otherwise).map(([text]) => text);
    if (listed.length === 0) return otherwise ? {} : undefined;
    const tests = [{ equals: listed, ignoreCase: true }, ...(listed.includes('') ? [{ exists: false }] : [])];
    const test = kind === 'method' ? methodIn(listed) : { [kind]: { [name]: tests } };
    return otherwise ? { not: test } : test;
  };
}

/** In a rule GET covers HEAD, and in nginx it does not. */
function methodIn(names: readonly string[]): Condition {
  const method = names.map((name) => name.toUpperCase());
  return method.includes('GET') && !method.includes('HEAD') ? { method, not: { method: 'HEAD' } } : { method };
}
