import { METHODS } from 'node:http';
import { isIP } from 'node:net';
import type { Condition } from '@headgate/core';
import { allOf, anyOf, literalPath } from '../conditions.js';
import { type Findings, Untranslatable } from '../findings.js';
import type { Directive } from './directive.js';
import { negated } from './first-of.js';
import { remembered } from './lookups.js';
import { pathFitting, type Regex } from './regex.js';
import { sourceOf } from './variables.js';

/** What a `map` or an `if` asks of a variable. One that is absent is empty. */
export type Comparison = Regex | { readonly texts: readonly string[]; readonly ignoreCase: boolean };

/** Such an expression cannot reach past the path. */
const LITERAL_START = /^\^(?:[\w/()|-]|\\[/.-]|\(\?:)*(?:\.\*)?$/;
const OPTIONAL_QUERY = /\((?:\?:)?(?:\\\?\.\*\)\?|[/|$]*\\\?(?:\.\*)?[/|$]+\)|[/|$]+\\\?(?:\.\*)?\))/g;
const METHOD = /^[A-Z][A-Z_-]*$/;
const UNKNOWN_METHOD = 'UNKNOWN';

const foldedTexts = new WeakMap<Comparison, ReadonlySet<string>>();

export function passes(comparison: Comparison, text: string): boolean {
  if ('fits' in comparison) return comparison.fits(text);
  const fold = (it: string): string => (comparison.ignoreCase ? it.toLowerCase() : it);
  return remembered(foldedTexts, comparison, () => new Set(comparison.texts.map(fold))).has(fold(text));
}

/** The requests whose built-in variable passes. Undefined if there are none. */
export function requestsWhere(
  variable: string,
  comparison: Comparison,
  directive: Directive,
  findings: Findings,
): Condition | undefined {
  const [kind, name = ''] = sourceOf(variable)?.split('.') ?? [];
  if (!kind || variable === 'binary_remote_addr')
    throw new Untranslatable(`a rule cannot read $${variable}`, directive);
  if (kind === 'method') return methodsWhere(comparison);
  if (variable === 'request_uri') reportQuery(comparison, directive, findings);
  const { ignoreCase } = comparison;
  if ('fits' in comparison) {
    if (kind === 'ip') throw new Untranslatable('a rule tests an address by ranges, as `geo` does', directive);
    if (kind === 'path') return pathFitting(comparison, directive);
    if (kind === 'host') return { host: { regex: comparison.source } };
    return valueWhere(kind, name, { regex: comparison.source, ...(ignoreCase && { ignoreCase }) }, comparison);
  }
  const { texts } = comparison;
  const options = (list: readonly Condition[]): Condition | undefined => (list.length > 0 ? anyOf(list) : undefined);
  const ip = texts.filter((text) => isIP(text));
  if (kind === 'ip') return ip.length > 0 ? { ip } : undefined;
  if (kind === 'path') return options(texts.filter((it) => it[0] === '/').map((it) => ({ path: literalPath(it) })));
  if (kind === 'host') return options(texts.map((equals) => ({ host: { equals } })));
  return valueWhere(kind, name, { equals: texts, ...(ignoreCase && { ignoreCase }) }, comparison);
}

function valueWhere(kind: string, name: string, test: object, comparison: Comparison): Condition {
  return { [kind]: { [name]: [test, ...(passes(comparison, '') ? [{ exists: false }] : [])] } };
}

function methodsWhere(comparison: Comparison): Condition | undefined {
  const otherwise = passes(comparison, UNKNOWN_METHOD);
  const names = new Set([...METHODS, ...('texts' in comparison ? comparison.texts.map((it) => it.toUpperCase()) : [])]);
  const method = [...names].filter((it) => METHOD.test(it) && passes(comparison, it) !== otherwise);
  // In a rule GET covers HEAD, and in nginx it does not.
  const withoutHead = method.includes('GET') && !method.includes('HEAD') ? { not: { method: 'HEAD' } } : {};
  const listed = method.length > 0 ? allOf([{ method }, withoutHead]) : undefined;
  return otherwise ? negated(listed) : listed;
}

/** `$request_uri` has the query too, and a rule's path has not. */
function reportQuery(comparison: Comparison, directive: Directive, findings: Findings): void {
  const isAboutQuery =
    'fits' in comparison
      ? /\\\?|\[\?\]|[=&%]/.test(comparison.source.replace(OPTIONAL_QUERY, ''))
      : comparison.texts.some((text) => /[?%]/.test(text));
  if (isAboutQuery) throw new Untranslatable('a rule cannot test the query or the encoding of $request_uri', directive);
  if ('fits' in comparison && LITERAL_START.test(comparison.source)) return;
  findings.at(directive).note('the policy tests the decoded path, where nginx tests the query too');
}
