import type { Condition } from '@headgate/core';
import { anchoredPrefix } from '@headgate/core/internal';
import { linearRegex } from '../../regex-engine.js';
import { Untranslatable } from '../findings.js';
import { type Budget, STEPS } from './budget.js';
import type { Directive } from './directive.js';
import { grouped } from './lookups.js';

const LONGEST = 4096;
/** A last "not followed by these words", as in `/\.(?!well-known).*`. */
const FINAL_LOOKAHEAD = /\(\?!(\((?:\?:)?)?((?:[\w/|-]|\\[/.-]){1,200})(\))?\)(?:\.\*\$?)?$/;
/** Stands for a segment that an expression says nothing about. */
const ANY_NAME = 'any-0.name';

/** One of nginx's regular expressions, in the syntax of a rule. */
export interface Regex {
  readonly source: string;
  readonly ignoreCase: boolean;
  /** What every path that fits starts with, in lower case. */
  readonly prefix: string;
  fits(text: string): boolean;
}

export function readRegex(written: string, ignoreCase: boolean, directive: Directive, budget: Budget): Regex {
  const source = written.length > LONGEST ? written : withoutLookahead(written) || '^';
  if (source.length > LONGEST)
    throw new Untranslatable(`a regular expression may have ${LONGEST} characters`, directive);
  // A count in braces multiplies the size of the compiled program.
  const repeats = Math.max(0, ...(source.match(/\d{1,4}(?=,?\})/g) ?? []).map(Number));
  budget.spend(STEPS.regex + source.length * (10 + repeats / 10));
  const test = linearRegex(source, ignoreCase);
  if (typeof test === 'string') throw new Untranslatable(`this regular expression ${test}`, directive);
  const fits = (text: string): boolean => {
    budget.spend(10 + text.length);
    return test(text);
  };
  return { source, ignoreCase, prefix: anchoredPrefix(source).toLowerCase(), fits };
}

export function pathFitting({ source, ignoreCase, fits }: Regex, directive: Directive): Condition {
  const probes = [`/${ANY_NAME}`, `${anchoredPrefix(source)}/${ANY_NAME}/${ANY_NAME}`.replace('//', '/')];
  if (probes.some((path) => fits(`${path}/`) && !fits(path))) {
    throw new Untranslatable('this regular expression turns on a trailing slash, which rules ignore', directive);
  }
  const hasCase = !ignoreCase && /[a-z]/i.test(source.replace(/\\[dsw]/gi, ''));
  return { path: { regex: hasCase ? `(?-i)${source}` : source } };
}

function withoutLookahead(source: string): string {
  const found = FINAL_LOOKAHEAD.exec(source);
  if (!found || !found[1] !== !found[3] || source[found.index - 1] === '\\') return source;
  const words = (found[2] as string).replaceAll('\\', '').toLowerCase();
  // Capitals would need a tree for each setting of case.
  const isPlain = words === found[2]?.replaceAll('\\', '') && !words.split('|').includes('');
  return isPlain ? source.slice(0, found.index) + startsWithNone(words.split('|')) : source;
}

/** Text that ends, or leaves every word, before one of them is complete. */
function startsWithNone(words: readonly string[]): string {
  const byLetter = [...grouped(words, (word) => [word.charAt(0)])];
  const escaped = (letter: string): string => letter.replace(/[.-]/, '\\$&');
  const deeper = byLetter
    .filter(([, group]) => group.every((word) => word.length > 1))
    .map(([letter, group]) => `|${escaped(letter)}${startsWithNone(group.map((word) => word.slice(1)))}`);
  return `(?:$|[^${byLetter.map(([letter]) => escaped(letter)).join('')}]${deeper.join('')})`;
}
