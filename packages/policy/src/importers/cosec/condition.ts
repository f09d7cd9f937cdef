import type { Condition, Source, ValueTest } from '@headgate/core';
import type { Field } from '@headgate/core/internal';
import { allOf, anyOf } from '../conditions.js';

const OPERATORS = ['eq', 'in', 'prefix', 'cidr', 'exists', 'time', 'and', 'or', 'not'];
const MOST_DEPTH = 32;
const ANY_ADDRESS = ['0.0.0.0/0', '::/0'];
const OWN_SOURCES = new Map<string, Source>([
  ['environment.ip', 'ip'],
  ['scope.tenant', 'attr.tenant'],
  ['scope.app', 'attr.app'],
]);
const TIME_FIELDS = {
  zone: 'timeZone',
  daysOfWeek: 'days',
  from: 'from',
  to: 'to',
  notBefore: 'notBefore',
  notAfter: 'notAfter',
};

/** Translates one rule's condition and key. A result is only usable if no problem was reported. */
export class AttributeReader {
  /** Whether the rule reads an attribute that CoSec fetches from a provider. */
  readsExternal = false;

  source(field: Field): Source | undefined {
    const path = field.value;
    if (typeof path !== 'string' || !/^\w+\.\S*[^\s.]$/.test(path) || path === 'environment.time') {
      return field.expected(`an attribute, such as 'environment.ip' or 'subject.id'`);
    }
    this.readsExternal ||= path.startsWith('ext.');
    if (path.startsWith('http.header.')) return `header.${path.slice('http.header.'.length).toLowerCase()}`;
    if (path.startsWith('resource.var.')) return `param.${path.slice('resource.var.'.length)}`;
    return OWN_SOURCES.get(path) ?? `attr.${path}`;
  }

  condition(field: Field, depth = 1): Condition {
    if (depth > MOST_DEPTH) return field.report(`a condition may have a depth of at most ${MOST_DEPTH}`) ?? {};
    const right = `a condition with exactly one of ${OPERATORS.join(', ')}`;
    const [operator = '', ...others] = field.names().filter((name) => name !== 'ignoreCase');
    if (others.length > 0 || !operator) return field.expected(right) ?? {};
    const operand = field.get(operator);
    if (!OPERATORS.includes(operator)) return operand.report(`cannot be translated, expected ${right}`) ?? {};
    const ignoreCase = field.get('ignoreCase').boolean() ?? false;
    if (ignoreCase && operator !== 'eq' && operator !== 'prefix') {
      field.get('ignoreCase').report('goes with eq and prefix only');
    }
    if (operator === 'not') return { not: this.condition(operand, depth + 1) };
    if (operator === 'time') return translateTime(operand);
    if (operator === 'and' || operator === 'or') {
      const conditions = listOf(operand, 'conditions').map((item) => this.condition(item, depth + 1));
      return operator === 'or' && conditions.length > 0 ? anyOf(conditions) : allOf(conditions);
    }
    return (operator === 'exists' ? this.exists(operand) : this.comparison(operator, operand, ignoreCase)) ?? {};
  }

  private exists(field: Field): Condition | undefined {
    const source = this.source(field);
    return source === 'ip' ? { ip: ANY_ADDRESS } : source && tested(source, { exists: true });
  }

  private comparison(operator: string, field: Field, ignoreCase: boolean): Condition | undefined {
    const [left, right, extra] = field.items();
    if (!left || !right || extra) return field.expected('a list of two operands');
    if (operator === 'in' && typeof right.value === 'string') {
      const set = this.source(right);
      return set === 'ip' ? right.expected('an attribute that is a set') : set && tested(set, literal(left));
    }
    const source = this.source(left);
    if (!source) return undefined;
    const folding = ignoreCase ? { ignoreCase } : {};
    if (operator === 'eq' && right.isObject) return this.sameValue(source, right, folding);
    const values = operator === 'in' || operator === 'cidr' ? listOf(right, 'values').map(literal) : literal(right);
    if (source === 'ip') {
      return operator === 'prefix'
        ? field.report('an address has no prefix: use cidr')
        : { ip: [values].flat().map(String) };
    }
    if (operator === 'cidr') return left.expected(`'environment.ip', the only address that can be tested by range`);
    if (operator !== 'prefix') return tested(source, ignoreCase ? { equals: values, ignoreCase } : values);
    if (!source.endsWith('.host.labels')) return tested(source, { prefix: String(values), ...folding });
    // Labels are compared whole: `com.example` is no prefix of `com.examples`.
    return tested(source, [
      { equals: values, ignoreCase: true },
      { prefix: `${values}.`, ignoreCase: true },
    ]);
  }

  private sameValue(source: Source, operand: Field, folding: object): Condition | undefined {
    operand.object(['attr']);
    const other = this.source(operand.get('attr'));
    if (!other) return undefined;
    if (source !== 'ip') return tested(source, { sameAs: other, ...folding });
    return other === 'ip' ? { ip: ANY_ADDRESS } : tested(other, { sameAs: source, ...folding });
  }
}

function tested(source: Source, test: ValueTest): Condition {
  const dot = source.indexOf('.');
  return { [source.slice(0, dot)]: { [source.slice(dot + 1)]: test } };
}

function listOf(field: Field, what: string): Field[] {
  if (Array.isArray(field.value) && field.value.length > 0) return field.items();
  return field.expected(`a list of one or more ${what}`) ?? [];
}

function literal(field: Field): string | boolean {
  const { value } = field;
  return typeof value === 'string' || typeof value === 'boolean' ? value : (field.expected('text or a boolean') ?? '');
}

function translateTime(field: Field): Condition {
  field.object(Object.keys(TIME_FIELDS));
  const fields = Object.entries(TIME_FIELDS)
    .filter(([theirs]) => field.get(theirs).given)
    .map(([theirs, ours]) => [ours, timeValue(theirs, field.get(theirs).value)]);
  return { time: Object.fromEntries(fields) };
}

/** What this leaves as it is, the rule's validation accepts or reports. */
function timeValue(name: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((day) => (typeof day === 'string' ? day.toLowerCase() : day));
  if (typeof value !== 'string') return value;
  return name === 'zone' ? namedZone(value) : value.replace(/^(\d\d:\d\d:\d\d)\.0+$/, '$1');
}

/** Offsets of whole hours have IANA names, in which the sign is reversed. */
function namedZone(zone: string): string {
  const [, sign, hours] = /^(?:UTC|GMT|UT)?([+-])(\d\d?)(?::?00)?$/.exec(zone) ?? [];
  if (hours) return `Etc/GMT${sign === '+' ? '-' : '+'}${Number(hours)}`;
  return zone === 'Z' ? 'UTC' : zone;
}
