import type { ConfigProblem } from '@headgate/core';
import { Field } from '@headgate/core/internal';

// One event loop serves every tenant, and a tenant chooses both its rules and its requests. These bounds hold when a
// document is read or changed, and not when a stored one is put in force, so none can make a stored document fail.

const MOST_BYTES = 64 * 1024;
const MOST_SCANS = 256;
/** A digest takes about twice as long as a search. */
const SCANS_PER_KEY_SOURCE = 2;
const CLIENT_CHOSEN_SOURCE = /^(?:path$|host$|header\.|query\.|param\.)/i;

export function isTenant(document: string): boolean {
  return document.startsWith('tenant:');
}

/** Whether a tenant's rules ask for more than its share of work. They need not be valid. */
export function tenantProblems(rules: unknown): ConfigProblem[] {
  const list = new Field(rules, ['rules']);
  const bytes = Buffer.byteLength(JSON.stringify(rules) ?? '');
  if (bytes > MOST_BYTES) {
    return [list.problem(`a tenant may have ${MOST_BYTES} bytes of rules as compact JSON, and these have ${bytes}`)];
  }
  const costs = list.items().map((rule) => ({ rule, scans: ruleScans(rule) }));
  const total = sum(costs, ({ scans }) => scans);
  const [costliest] = costs.sort((one, other) => other.scans - one.scans);
  if (total <= MOST_SCANS || !costliest) return [];
  const bound = `a tenant's rules may scan a request's text ${MOST_SCANS} times, and these would ${total} times`;
  const advice = `use fewer value tests, key sources, time zones, and patterns like '*a*' or '/**/a'`;
  return [costliest.rule.problem(`${bound}, ${costliest.scans} of them in this rule: ${advice}`)];
}

/** A scan is a step whose time grows with the length of the request. */
function ruleScans(rule: Field): number {
  const parts = [rule.get('key'), rule.get('queue').get('fairBy')].flatMap((key) => key.items());
  const sources = parts
    .flatMap((part) => textsOf(part.isObject ? part.get('first') : part))
    .filter((source) => CLIENT_CHOSEN_SOURCE.test(source.trim()));
  const conditions = ['match', 'skip', 'countMatch'].map((name) => rule.get(name));
  return sources.length * SCANS_PER_KEY_SOURCE + sum(conditions, conditionScans);
}

function conditionScans(condition: Field): number {
  if (!condition.isObject) return 0;
  const inner = ['any', 'all', 'not'].flatMap((name) => condition.get(name).items());
  const tests = ['header', 'query', 'param', 'attr']
    .map((kind) => condition.get(kind))
    .flatMap((named) => named.names().map((name) => named.get(name)));
  const times = condition.get('time').items();
  return (
    sum(inner, conditionScans) +
    sum(tests, valueTestScans) +
    // A path is put together, and tried with and without a trailing slash.
    sum(operatorsOf(condition.get('path')), (operator) => 1 + 2 * operatorScans(operator)) +
    sum(operatorsOf(condition.get('host')), operatorScans) +
    sum([...textsOf(condition.get('path')), ...textsOf(condition.get('action'))], patternScans) +
    // No scan, but as slow to compile.
    times.filter((time) => time.get('timeZone').given).length
  );
}

/** A client can repeat a header or a parameter, and each value is tested. Plain values share one look-up. */
function valueTestScans(test: Field): number {
  const operators = operatorsOf(test);
  return (operators.length < test.items().length ? 1 : 0) + sum(operators, operatorScans);
}

function operatorsOf(test: Field): Field[] {
  return test.items().filter((item) => item.isObject);
}

function operatorScans(operator: Field): number {
  const operands = ['prefix', 'suffix', 'contains'].map((name) => operator.get(name)).filter((it) => it.given);
  const searches = sum(operands, (operand) => operand.items().length);
  return Math.max(1, searches) + sum(textsOf(operator.get('pattern')), (pattern) => 1 + patternScans(pattern));
}

/** Each segment after a `**` is tried at every place, and text between two `*` is searched for. */
function patternScans(pattern: string): number {
  const segments = pattern.split('/');
  const stars = segments.indexOf('**');
  return segments.filter((it, place) => it !== '**' && ((stars >= 0 && place > stars) || /\*.*\*/s.test(it))).length;
}

function textsOf(field: Field): string[] {
  return field.items().flatMap(({ value }) => (typeof value === 'string' ? value : []));
}

function sum<T>(items: readonly T[], amountOf: (item: T) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}
