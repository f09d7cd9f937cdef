import type { Condition } from '@headgate/core';
import { Untranslatable } from '../findings.js';
import { regexOfWildcard, suitsFold, usableRegex } from './regex.js';
import type { RequestField } from './request-field.js';
import { stringOf, type Token } from './tokens.js';

type TextTest = Exclude<Condition['path'], string | readonly unknown[] | undefined>;

/** A comparison of text, whichever operator or function wrote it. */
export interface TextMatch {
  /** `texts` holds the alternatives (none if nothing can match), the parts between the stars, or the one expression. */
  readonly form: 'equals' | 'wildcard' | 'regex';
  readonly texts: readonly string[];
  readonly ignoreCase: boolean;
}

export function textMatchOf(operator: string, operands: readonly Token[], fold: RequestField['fold']): TextMatch {
  const ignoreCase = fold !== undefined || operator === 'wildcard';
  if (operator === 'matches') {
    const [{ kind, text }] = operands as [Token];
    if (kind === 'word') throw new Untranslatable('a regular expression goes in quotes');
    if (fold && !suitsFold(text, fold)) {
      throw new Untranslatable(`the value is in ${fold} case, and the regular expression may not be`);
    }
    return { form: 'regex', texts: [text], ignoreCase };
  }
  const canMatch = (text: string): boolean =>
    !fold || operator === 'wildcard' || !(fold === 'lower' ? /[A-Z]/ : /[a-z]/).test(text);
  const texts = operands.map(stringOf).filter(canMatch);
  const [text] = texts;
  if (operator === 'eq' || operator === 'in' || text === undefined) return { form: 'equals', texts, ignoreCase };
  const parts = partsOf(operator, text);
  return { form: parts.length > 1 ? 'wildcard' : 'equals', texts: parts, ignoreCase };
}

export function matchesAnything({ form, texts }: TextMatch): boolean {
  return form === 'regex' ? texts[0] === '' : form === 'wildcard' && texts.every((part) => part === '');
}

export function matchesText(match: TextMatch, text: string): boolean {
  const { form, texts } = match;
  if (form === 'equals') return texts.includes(text);
  if (form === 'wildcard' && !texts.every((part) => text.includes(part))) return false;
  return usableRegex(form === 'regex' ? (texts[0] as string) : regexOfWildcard(texts))(text);
}

/** The plainest test, without regard to case. */
export function textTestOf({ form, texts }: TextMatch): TextTest {
  const [first = '', second = '', third] = texts;
  if (form === 'equals') return { equals: oneOrMany(texts) };
  if (form === 'wildcard' && texts.length === 2 && second === '') return { prefix: first };
  if (form === 'wildcard' && texts.length === 2 && first === '') return { suffix: second };
  if (form === 'wildcard' && texts.length === 3 && first === '' && third === '') return { contains: second };
  const regex = form === 'regex' ? first : regexOfWildcard(texts);
  usableRegex(regex);
  return { regex };
}

/** Cloudflare compares text as it was sent, and rules compare it decoded. */
export function decodedMatch(match: TextMatch, decode: (text: string) => string): TextMatch {
  if (match.form !== 'regex') return { ...match, texts: match.texts.map(decode) };
  if (/%|\\x25/.test(match.texts[0] as string)) throw new Untranslatable('rules see this value decoded, without its %');
  if (/\\s/i.test(match.texts[0] as string)) {
    throw new Untranslatable(
      'rules see this value decoded, where %20 is a space: write the expression without \\s and \\S',
    );
  }
  return match;
}

export function percentDecoded(text: string): string {
  try {
    // A test for the encoded form of a plain character would become a test for the character itself.
    if (!/%(?:2[de]|3\d|[46][1-9a-f]|[57][\da]|5f|7e)/i.test(text)) return decodeURIComponent(text);
  } catch {
    // It holds only a part of an encoded character.
  }
  throw new Untranslatable('rules see this value decoded, so they cannot tell how it was encoded');
}

export function oneOrMany<Item>(items: readonly Item[]): Item | readonly Item[] {
  return items.length === 1 ? (items[0] as Item) : items;
}

function partsOf(operator: string, text: string): string[] {
  if (operator === 'starts_with') return [text, ''];
  if (operator === 'ends_with') return ['', text];
  if (operator === 'contains') return ['', text, ''];
  if (operator !== 'wildcard' && operator !== 'strict')
    throw new Untranslatable(`rules have no '${operator}' for text`);
  const parts = [''];
  for (const [piece, escaped] of text.matchAll(/\\([\\*])|\*+|\\|[^\\*]+/g)) {
    if (piece === '\\' || piece.startsWith('**'))
      throw new Untranslatable('a wildcard cannot hold ** or a lone backslash');
    if (piece === '*') parts.push('');
    else parts[parts.length - 1] += escaped ?? piece;
  }
  return parts;
}
