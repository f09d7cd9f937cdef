import type { Condition, ValueTest } from '@headgate/core';
import { either, type Outcome } from '../conditions.js';
import { Untranslatable } from '../findings.js';
import { noteAttribute, type Place, type RequestField } from './request-field.js';
import {
  decodedMatch,
  matchesAnything,
  matchesText,
  oneOrMany,
  percentDecoded,
  type TextMatch,
  textTestOf,
} from './text-match.js';
import { boundsOf, type Token } from './tokens.js';

/** A test of a header, a cookie, an argument or an attribute. */
export function named({ source, name }: RequestField, test: ValueTest): Condition {
  return { [source]: { [name]: test } };
}

export function namedTextTest(field: RequestField, sent: TextMatch, place: Place): Outcome {
  if (field.part === 'names') return nameTest(field, sent, place);
  const match = asRead(field, sent, place);
  const test = valueTestOf(match);
  // Cloudflare takes an absent field for empty text.
  const passesAbsent = field.part === 'one' && matchesText(match, '');
  return named(field, passesAbsent ? [test, { exists: false }].flat() : test);
}

export function attributeNumberTest(field: RequestField, operator: string, operands: readonly Token[]): Outcome {
  const tests = boundsOf(operator, operands).map((it) => (it.min === it.max ? (it.min as number) : it));
  return named(field, oneOrMany(tests));
}

export function booleanTest(field: RequestField, place: Place): Outcome {
  if (field.source !== 'attr' || field.part !== 'one') throw new Untranslatable('it needs an operator and a value');
  noteAttribute(field, place);
  return named(field, true);
}

function valueTestOf(match: TextMatch): ValueTest {
  if (matchesAnything(match)) return { exists: true };
  if (match.ignoreCase) return { ...textTestOf(match), ignoreCase: true };
  return match.form === 'equals' ? oneOrMany(match.texts) : textTestOf(match);
}

/** The match for the value as rules read it. */
function asRead({ source, part, decoded }: RequestField, match: TextMatch, place: Place): TextMatch {
  if (source === 'attr' || decoded) return match;
  if (source !== 'query' && source !== 'cookie') {
    if (match.texts.some((it) => /[^\0-~]/.test(it))) throw new Untranslatable('servers read headers as Latin-1');
    if (part !== 'one')
      place.noteOnce('a repeated header is tested as the server gives it, often joined into one value');
    return match;
  }
  const rewritten = source === 'cookie' ? /"/ : match.form === 'regex' ? /\\\+|\[[^[\]]*\+/ : undefined;
  if (match.texts.some((it) => rewritten?.test(it))) {
    throw new Untranslatable('rules see a cookie without its quotes, and an argument with a space for each +');
  }
  place.noteOnce('arguments and cookies are compared decoded, so every encoding of a value is treated alike');
  return decodedMatch(match, (text) => percentDecoded(source === 'query' ? text.replaceAll('+', ' ') : text));
}

function nameTest(field: RequestField, { form, texts, ignoreCase }: TextMatch, place: Place): Outcome {
  const isHeader = field.source === 'header';
  if (form !== 'equals' || (ignoreCase && !isHeader) || texts.some((it) => /[%+]|^$/.test(it))) {
    throw new Untranslatable('rules can only look for a whole name, as it is written');
  }
  if (isHeader && !ignoreCase) place.note(`a header's name is found in any case`);
  return either(texts.map((it) => named({ ...field, name: isHeader ? it.toLowerCase() : it }, { exists: true })));
}
