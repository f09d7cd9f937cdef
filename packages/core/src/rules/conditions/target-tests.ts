import type { Field } from '../../config/field.js';
import { percentDecode } from '../../request/percent.js';
import { normalizeHost } from '../../request/target.js';
import { textOf } from '../source.js';
import type { Finding } from './match.js';
import { compilePathPattern, type Pattern, patternBelow } from './pattern.js';
import { anchoredPrefix } from './regex.js';
import type { Requirement, ValueSource } from './test.js';
import { anyOf, commonCaptures, simpleTest, type Test } from './test.js';
import { compileTextTest, TEXT_OPERATORS, type TestContext, type TextOperator, textsLike } from './text-test.js';

const HOST = /^(?:(?:\*\.)?\w[\w.-]*|\[[\da-f:.]+\])$/i;
const SENT_WITH_SLASH = /^[^?#]*\/(?:[?#]|$)/;
/** As in DNS. A client can send a longer one, with a dot at every other place. */
const LONGEST_HOST = 255;

const HOSTS: ValueSource = { name: 'host', valuesIn: (view) => view.hostNames() };
const HOST_SUFFIXES: ValueSource = {
  name: 'host suffix',
  valuesIn(view) {
    const suffixes: string[] = [];
    for (const host of view.hostNames()) {
      for (let dot = host.indexOf('.', host.length - LONGEST_HOST); dot >= 0; dot = host.indexOf('.', dot + 1)) {
        suffixes.push(host.slice(dot));
      }
    }
    return suffixes;
  },
};

export function hostTest(label: string, items: Field[], context: TestContext): Test {
  const right = `a host without scheme or port, such as 'api.example.com' or '*.example.com'`;
  const written = items.filter((item) => !item.isObject);
  const hosts = textsLike(written, HOST, right).map(normalizeHost);
  const exact = new Set(hosts.filter((host) => !host.startsWith('*')));
  const suffixes = hosts.filter((host) => host.startsWith('*')).map((host) => host.slice(1));
  const operations = operationsIn(items);
  const requirements = requirementsOfHosts([...exact], suffixes, operations);
  const tests = operations.map(({ operator, operand }) => compileTextTest(operator, operand, true, context));
  if (suffixes.length > 0) tests.unshift((host) => suffixes.some((suffix) => host.endsWith(suffix)));
  const fits = (host: string): boolean => exact.has(host) || tests.some((passes) => passes(host));
  const { excuses } = context;
  const holds: Test['holds'] = (view, match) => {
    const named = view.hostNames();
    return (excuses ? named.length > 0 && named.every(fits) : named.some(fits)) ? match : undefined;
  };
  return simpleTest(label, holds, { requirements });
}

function requirementsOfHosts(exact: string[], wildcards: string[], operations: Operation[]): Requirement[] {
  if (operations.some(({ operator }) => operator !== 'equals' && operator !== 'suffix')) return [];
  const operandsOf = (wanted: TextOperator): string[] =>
    operations
      .flatMap(({ operator, operand }) => (operator === wanted ? operand.items() : []))
      .flatMap((item) => textOf(item.value)?.toLowerCase() ?? []);
  const suffixes = [...wildcards, ...operandsOf('suffix')];
  if (suffixes.some((suffix) => !suffix.startsWith('.') || suffix.length > LONGEST_HOST)) return [];
  const alternatives = [
    { source: HOSTS, values: [...exact, ...operandsOf('equals')] },
    { source: HOST_SUFFIXES, values: suffixes },
  ];
  return [alternatives.filter(({ values }) => values.length > 0)];
}

export function pathTest(label: string, items: Field[], context: TestContext): Test {
  const patterns = items.flatMap((item) => (item.isObject ? [] : (compilePathPattern(item) ?? [])));
  const tests = operationsIn(items).map((operation) => pathTextTest(label, operation, context));
  if (patterns.length > 0 || tests.length === 0) tests.unshift(patternsTest(label, patterns));
  return tests.length === 1 ? (tests[0] as Test) : anyOf(label, tests);
}

function patternsTest(label: string, patterns: readonly Pattern[]): Test {
  const holds: Test['holds'] = (view, match) => {
    const reading = match.reading ?? view.target()?.cleaned;
    let found: Finding;
    for (let i = 0; reading && !found && i < patterns.length; i++) {
      found = match.through(patterns[i] as Pattern, reading.lowerCased, reading.segments);
    }
    return found;
  };
  const captures = commonCaptures(patterns);
  const capturing = patterns.filter((pattern) => pattern.captures.length > 0);
  return simpleTest(label, holds, { readsPath: true, paths: patterns, testsPathsAlone: true, capturing, captures });
}

interface Operation {
  readonly operator: TextOperator;
  readonly operand: Field;
}

function operationsIn(items: Field[]): Operation[] {
  return items
    .filter((item) => item.isObject)
    .flatMap((item) => {
      item.object([...TEXT_OPERATORS, 'ignoreCase']);
      if (item.get('ignoreCase').boolean() === false) {
        item.get('ignoreCase').report('paths and hosts are always compared in any case');
      }
      const [operator, ...others] = TEXT_OPERATORS.filter((name) => item.names().includes(name));
      if (operator && others.length === 0) return { operator, operand: item.get(operator) };
      return item.expected(`text, or an object with one of ${TEXT_OPERATORS.join(', ')}`) ?? [];
    });
}

function pathTextTest(label: string, { operator, operand }: Operation, context: TestContext): Test {
  const spell = (text: string): string => joined(text.split('/').map(percentDecode));
  const passes = compileTextTest(operator, operand, true, context, spell);
  const paths = operand.items().map((item) => patternBelow(leadingSegments(operator, item)));
  const { excuses } = context;
  const holds: Test['holds'] = (view, match) => {
    const reading = match.reading ?? view.target()?.cleaned;
    // The index must agree, even where the engine takes more letters to be alike than lower-casing does.
    if (!reading || !paths.some((pattern) => pattern.fits(reading.lowerCased))) return undefined;
    const path = `/${joined(reading.segments)}`;
    if (passes(path)) return match;
    // Routers ignore a trailing slash, so one is tried. To excuse, it must have been sent, or '/$' would excuse all.
    const triesSlash = path !== '/' && (!excuses || SENT_WITH_SLASH.test(reading.url));
    return triesSlash && passes(`${path}/`) ? match : undefined;
  };
  return simpleTest(label, holds, { readsPath: true, paths });
}

/** A slash within a segment stays encoded, since it separates nothing for a router. */
function joined(segments: readonly string[]): string {
  return segments.map((segment) => segment.replaceAll('/', '%2f')).join('/');
}

/** The whole segments that every passing path starts with. */
function leadingSegments(operator: TextOperator, item: Field): string[] {
  const text = textOf(item.value);
  if (text === undefined || operator === 'suffix' || operator === 'contains') return [];
  if (operator !== 'regex' && !text.startsWith('/')) item.expected(`text that starts with '/', as every path does`);
  const whole = operator === 'equals' && !text.endsWith('/') ? `${text}/` : text;
  const prefix = operator === 'regex' ? anchoredPrefix(text) : whole;
  const segments = prefix.split('/').slice(1, -1);
  return segments.map((segment) => percentDecode(segment).toLowerCase());
}
