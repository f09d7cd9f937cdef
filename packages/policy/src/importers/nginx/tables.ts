import type { Condition } from '@headgate/core';
import { prefixLength } from '../conditions.js';
import { type Findings, Untranslatable } from '../findings.js';
import { type Budget, STEPS } from './budget.js';
import { type Comparison, passes, requestsWhere } from './comparisons.js';
import { type Block, type Directive, descendants, named } from './directive.js';
import { firstMatch, firstOf } from './first-of.js';
import { remembered } from './lookups.js';
import { type Regex, readRegex } from './regex.js';
import { soleVariable, sourceOf } from './variables.js';

const MOST_CHAINED_MAPS = 8;

/** A variable that `geo` or `map` sets to one of a few values. */
interface Table {
  readonly values: readonly string[];
  /** The requests whose value is a chosen one. Undefined if there are none. */
  where(isChosen: (value: string) => boolean): Condition | undefined;
}

interface Rows {
  /** By their text, in lower case. */
  readonly plain: ReadonlyMap<string, string>;
  /** Tried after the plain ones, in order. */
  readonly patterns: readonly { readonly row: Directive; readonly regex: Regex; readonly value: string }[];
  readonly fallback: string;
}

/** The `geo` and `map` blocks of a configuration. */
export class Tables {
  private readonly definitions: ReadonlyMap<string | undefined, Directive>;
  private readonly changes: ReadonlyMap<string | undefined, Directive>;
  private readonly rows = new Map<Directive, Rows>();

  constructor(
    http: Block,
    private readonly findings: Findings,
    private readonly budget: Budget,
  ) {
    this.definitions = new Map(named(http, 'geo', 'map').map((it) => [soleVariable(it.args.at(-1)), it]));
    const sets = named([...descendants(http)], 'set');
    this.changes = new Map(sets.toReversed().map((it) => [soleVariable(it.args[0]), it]));
  }

  /** Undefined if no `geo` or `map` sets the variable. */
  find(variable: string, depth = 0): Table | undefined {
    const directive = this.definitions.get(variable);
    if (!directive) return undefined;
    const change = this.changes.get(variable);
    if (change) throw new Untranslatable(`it changes what a \`${directive.name}\` gives`, change);
    if (depth > MOST_CHAINED_MAPS) throw new Untranslatable('too many maps lead to one another', directive);
    const { budget } = this;
    const steps = (directive.block?.length ?? 0) * STEPS.row;
    budget.spend(steps);
    const { values, where } = this.read(directive, depth);
    return {
      values,
      where(isChosen) {
        budget.spend(steps);
        return where(isChosen);
      },
    };
  }

  /** The requests whose variable passes, be it built in or a table's. Undefined if there are none. */
  where(variable: string, comparison: Comparison, directive: Directive): Condition | undefined {
    const table = this.find(variable);
    if (!table) return requestsWhere(variable, comparison, directive, this.findings);
    return ofConstants(table, directive).where((value) => passes(comparison, value));
  }

  private read(directive: Directive, depth: number): Table {
    const rows = remembered(this.rows, directive, () => readRows(directive, this.budget));
    const { plain, patterns, fallback } = rows;
    const values = [...new Set([...plain.values(), ...patterns.map(({ value }) => value), fallback])];
    const source = directive.args.length > 1 ? soleVariable(directive.args[0]) : 'remote_addr';
    if (source === 'remote_addr' && patterns.length === 0) {
      return { values, where: byAddress(directive, plain, fallback, this.budget) };
    }
    if (directive.name === 'geo')
      throw new Untranslatable(`only a geo of the client's address is translated`, directive);
    if (!source) throw new Untranslatable('only a map of one variable is translated', directive);
    const inner = this.find(source, depth + 1);
    if (!inner && !sourceOf(source)) throw new Untranslatable(`a rule cannot read $${source}`, directive);
    if (!inner) return { values, where: this.byRequest(directive, source, rows) };
    const { where } = ofConstants(inner, directive);
    const lookUp = (text: string): string =>
      plain.get(text.toLowerCase()) ?? patterns.find(({ regex }) => text && regex.fits(text))?.value ?? fallback;
    return { values, where: (isChosen) => where((value) => isChosen(lookUp(value))) };
  }

  private byRequest(directive: Directive, variable: string, { plain, patterns, fallback }: Rows): Table['where'] {
    const { findings, budget } = this;
    // nginx tries no regular expression on an empty value.
    const spareEmpty =
      sourceOf(variable)?.includes('.') && !plain.has('') && patterns.some(({ regex }) => regex.fits(''));
    const listed = [...plain, ...(spareEmpty ? [['', fallback] as const] : [])];
    return (isChosen) => {
      const otherwise = isChosen(fallback);
      const byText = [!otherwise, otherwise].map((chosen) => {
        const texts = listed.filter(([, value]) => isChosen(value) === chosen).map(([text]) => text);
        const comparison = { texts, ignoreCase: true };
        return {
          chosen,
          when: texts.length > 0 ? requestsWhere(variable, comparison, directive, findings) : undefined,
        };
      });
      const byPattern = patterns.map(({ row, regex, value }) => ({
        chosen: isChosen(value),
        when: requestsWhere(variable, regex, row, findings),
      }));
      return firstOf([...byText, ...byPattern], otherwise, budget);
    };
  }
}

function ofConstants(table: Table, user: Directive): Table {
  if (!table.values.some((value) => value.includes('$'))) return table;
  throw new Untranslatable('it looks up a variable whose own values are variables', user);
}

function readRows(directive: Directive, budget: Budget): Rows {
  const plain = new Map<string, string>();
  const patterns: Rows['patterns'][number][] = [];
  const isGeo = directive.name === 'geo';
  let fallback = '';
  for (const row of directive.block ?? []) {
    if (row.name === 'volatile' && row.args.length === 0) continue;
    const [value, ...extra] = row.args;
    const isDefault = row.name === 'default';
    if (value === undefined || extra.length > 0 || (isGeo && !isDefault && prefixLength(row.word) === undefined)) {
      const kinds = isGeo ? 'addresses, ranges' : 'values, regular expressions';
      throw new Untranslatable(`only plain ${kinds} and a default are translated`, row);
    }
    const [, mark, source = ''] = /^(~\*?)(.*)$/s.exec(row.word) ?? [];
    if (isDefault) fallback = value;
    else if (mark) patterns.push({ row, regex: readRegex(source, mark === '~*', row, budget), value });
    // A map ignores case, and a backslash marks a value that looks like a keyword.
    else plain.set(row.name.replace(/^\\/, ''), value);
  }
  return { plain, patterns, fallback };
}

/** The narrowest range wins. */
function byAddress(
  directive: Directive,
  rows: ReadonlyMap<string, string>,
  fallback: string,
  budget: Budget,
): Table['where'] {
  const ranges = [...rows]
    .map(([range, value]) => ({ range, value, length: prefixLength(range) }))
    // A map compares text, so a range in one matches nobody.
    .filter(({ range, length }) => length !== undefined && (directive.name === 'geo' || !range.includes('/')));
  return (isChosen) => {
    const choices = ranges.map(({ range, value, length = 0 }) => ({ range, length, chosen: isChosen(value) }));
    choices.sort((one, other) => other.length - one.length || Number(other.chosen) - Number(one.chosen));
    return firstMatch(choices, isChosen(fallback), budget);
  };
}
