import { both, either, type Outcome, opposite } from '../conditions.js';
import { excerpt, Untranslatable } from '../findings.js';
import { rangesOf } from './addresses.js';
import { bareValue, type Comparison, EACH, type Expression, isToken, type Value } from './expression.js';
import { attributeNumberTest, booleanTest, named, namedTextTest } from './named-value.js';
import { fieldOf, noteAttribute, type Place, type RequestField } from './request-field.js';
import { extensionTest, fullUriTest, hostTest, methodTest, pathTest, uriTest } from './target.js';
import { matchesAnything, oneOrMany, textMatchOf } from './text-match.js';
import { boundsOf, isWithin, stringOf, type Token } from './tokens.js';

/** A comparison, whether an operator or a function wrote it. `ne` is `eq`, inverted. */
interface Test {
  readonly field: RequestField;
  readonly operator: string;
  readonly operands: readonly Token[];
  readonly inverted: boolean;
}

/** Passes at least what Cloudflare's does where it selects, and at most that where it excuses, or remarks on it. */
export function translateComparison(comparison: Comparison, place: Place): Outcome {
  const { name, args, indexes } = comparison.value;
  const [first, second] = args ?? [];
  const argument = bareValue(first);
  if (name === 'len' && argument && comparison.operator) return lengthTest(fieldOf(argument), comparison);
  if (comparison.operator || indexes.length > 0) return singleTest(testOf(comparison), place);
  if (!args) return name === 'true' || (name !== 'false' && booleanTest(fieldOf(comparison.value), place));
  if ((name === 'any' || name === 'all') && first && !isToken(first) && !second) return listTest(name, first, place);
  if (name === 'has_key' && argument && isToken(second)) {
    const field = fieldOf(withIndex(argument, stringOf(second)));
    if (field.source === 'attr') noteAttribute(field, place);
    return presenceOf(field);
  }
  if (name === 'has_value' && argument && isToken(second)) {
    const field = fieldOf(withIndex(argument, EACH));
    return positiveTest({ field, operator: 'eq', operands: [second], inverted: false }, place);
  }
  return singleTest(testOf(comparison), place);
}

/** Which statuses pass, if this compares the response's status. */
export function statusTestOf(comparison: Comparison): ((status: number) => boolean) | undefined {
  if (comparison.value.name !== 'http.response.code') return undefined;
  const { operator, operands, inverted } = testOf(comparison);
  const bounds = boundsOf(operator, operands);
  return (status) => isWithin(bounds, status) !== inverted;
}

function testOf({ value, operator, operands }: Comparison): Test {
  if (operator) {
    const field = fieldOf(value);
    return {
      field,
      operator: operator === 'ne' ? 'eq' : operator,
      operands: literals(operands),
      inverted: operator === 'ne',
    };
  }
  const [first, ...others] = value.args ?? [];
  const argument = bareValue(first);
  if (!argument || others.length !== 1 || (value.name !== 'starts_with' && value.name !== 'ends_with')) {
    throw new Untranslatable(`rules have nothing like this use of ${excerpt(value.name)}`);
  }
  return { field: fieldOf(argument), operator: value.name, operands: literals(others), inverted: false };
}

function literals(operands: readonly (Expression | Token | Value)[]): readonly Token[] {
  if (!operands.every(isToken))
    throw new Untranslatable('only a literal value can be compared with; text goes in quotes');
  if (operands.some(({ kind, text }) => kind === 'word' && text.startsWith('$'))) {
    throw new Untranslatable(
      `the items of a list are not in the ruleset: write them in its place, as in {192.0.2.0/24}`,
    );
  }
  return operands;
}

function singleTest(test: Test, place: Place): Outcome {
  const { part } = test.field;
  if (part !== 'one' && part !== 'first') throw new Untranslatable('a list needs [0], or [*] inside any() or all()');
  if (!test.inverted) return positiveTest(test, place);
  if (part === 'one') return opposite(positiveTest(test, flipped(place)));
  place.note('as Cloudflare documents it, this does not hold when the value is absent');
  return someFails(test, place);
}

function listTest(quantifier: 'any' | 'all', inner: Expression, place: Place, inverted = false): Outcome {
  if (inner.kind === 'not') return listTest(quantifier, inner.item, place, !inverted);
  if (inner.kind !== 'comparison') throw new Untranslatable('any() and all() can hold only one comparison');
  const test = testOf(inner);
  const { field } = test;
  if (field.part !== 'each' && field.part !== 'names') throw new Untranslatable('any() and all() need [*]');
  const fails = test.inverted !== inverted;
  if (quantifier === 'any' && !fails) return positiveTest(test, place);
  if (quantifier === 'all' && fails) return opposite(positiveTest(test, flipped(place)));
  if (field.source === 'attr' || field.part === 'names') {
    throw new Untranslatable('rules can only ask whether some item of this list passes');
  }
  if (quantifier === 'any') return someFails(test, place);
  return either([positiveTest(test, place), named(field, { exists: false })]);
}

/** Under `not`, core asks that all of a repeated value's items pass, so its opposite is that one fails. */
function someFails(test: Test, place: Place): Outcome {
  return both([presenceOf(test.field), opposite(positiveTest(test, flipped(place)))]);
}

function positiveTest({ field, operator, operands }: Test, place: Place): Outcome {
  const { source } = field;
  if (source === 'status') throw new Untranslatable('only a counting expression can test the response');
  if (operands.length === 0) return false;
  if (source === 'ip') {
    if (operator !== 'eq' && operator !== 'in') throw new Untranslatable(`rules have no '${operator}' for addresses`);
    return { ip: oneOrMany(operands.flatMap(rangesOf)) };
  }
  if (source === 'attr') noteAttribute(field, place);
  if (source === 'attr' && operands[0]?.kind === 'word') return attributeNumberTest(field, operator, operands);
  const isLowerCase = source === 'extension' || (source === 'host' && operator === 'matches');
  const match = textMatchOf(operator, operands, field.fold ?? (isLowerCase ? 'lower' : undefined));
  if (match.texts.length === 0) {
    place.note('the value is in one case and the text in another, so they never match');
    return false;
  }
  if (field.part === 'one' && matchesAnything(match)) return true;
  if (source === 'method') return methodTest(match, place);
  if (source === 'host') return hostTest(match);
  if (source === 'path') return pathTest(match, place, field.decoded);
  if (source === 'extension') return extensionTest(match, place);
  if (source === 'uri') return uriTest(match, place);
  if (source === 'fullUri') return fullUriTest(match, place);
  return namedTextTest(field, match, place);
}

/** The length of a list is how an expression asks whether a name was sent. An absent one passes no comparison. */
function lengthTest(field: RequestField, { operator = '', operands }: Comparison): Outcome {
  const [bounds, more] = operator === 'ne' ? [] : boundsOf(operator, literals(operands));
  const asksPresence = bounds && !more && bounds.max === undefined && (bounds.min ?? 0) <= 1;
  if (field.part !== 'list' || field.source === 'attr' || !asksPresence) {
    throw new Untranslatable('rules cannot measure a length');
  }
  return presenceOf(field);
}

function presenceOf(field: RequestField): Outcome {
  return named(field, { exists: true });
}

function withIndex(value: Value, index: Value['indexes'][number]): Value {
  return { ...value, indexes: [...value.indexes, index] };
}

function flipped(place: Place): Place {
  return { ...place, excuses: !place.excuses };
}
