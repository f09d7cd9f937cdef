import { both, type Outcome } from '../conditions.js';
import { Untranslatable } from '../findings.js';
import { dependsOnCase } from './regex.js';
import type { Place } from './request-field.js';
import { decodedMatch, matchesText, oneOrMany, percentDecoded, type TextMatch, textTestOf } from './text-match.js';

const PLAIN_PATH = /^(?:\/|(?:\/[\w.~-]+)+)$/;
const FULL_URI = /^(?:https?|http\*|\*):\/\/((?:\*\.)?[\w.-]+)(\/.*)$/s;

export function methodTest({ form, texts, ignoreCase }: TextMatch, place: Place): Outcome {
  if (form !== 'equals') throw new Untranslatable('a method can only be compared whole');
  const methods = texts.map((it) => (ignoreCase ? it.toUpperCase() : it)).filter((it) => /^[A-Z][A-Z_-]*$/.test(it));
  if (methods.length === 0) return false;
  const method = oneOrMany(methods);
  if (!methods.includes('GET') || methods.includes('HEAD')) return { method };
  if (place.excuses) return { method, not: { method: 'HEAD' } };
  place.noteOnce('a rule for GET covers HEAD too');
  return { method };
}

export function hostTest(match: TextMatch): Outcome {
  const { form, texts } = match;
  if (texts.some((it) => (form === 'regex' ? /(?<![?[]):(?:\d|\\d|\[\d)/ : /:/).test(it))) {
    throw new Untranslatable('rules see a host without its port');
  }
  const isPlain = form === 'equals' && texts.every((it) => /^\w[\w.-]*$/.test(it));
  return { host: isPlain ? oneOrMany(texts) : textTestOf(match) };
}

export function pathTest(sent: TextMatch, place: Place, isDecoded = false): Outcome {
  const { form, ignoreCase } = sent;
  const canStart = (text: string): boolean => text.startsWith('/') || (form === 'wildcard' && text === '');
  const texts = form === 'equals' ? sent.texts.filter(canStart) : sent.texts;
  if (texts.length === 0 || (form === 'wildcard' && !canStart(texts[0] as string))) return false;
  if (isDecoded && texts.some((it) => /[%+]/.test(it))) throw new Untranslatable('rules decode a path in another way');
  const written = { ...sent, texts };
  const match = decodedMatch(written, decodedPath);
  if (!place.excuses && form !== 'equals' && matchesText(match, '/\0/') && !matchesText(match, '/\0')) {
    throw new Untranslatable('rules try each path with a trailing slash, so this would select nearly all of them');
  }
  place.noteOnce('paths are compared decoded, in any case, and with or without a trailing slash');
  if (place.excuses) place.note('this also exempts other spellings of the path, such as one with a trailing slash');
  if (form === 'equals' && texts.every((it) => PLAIN_PATH.test(it))) return { path: oneOrMany(texts) };
  const test = textTestOf(match);
  // Core decodes every operand but a regular expression itself.
  if (!('regex' in test)) return { path: textTestOf(written) };
  const keepsCase = form === 'regex' && !ignoreCase && (place.excuses || dependsOnCase(texts[0] as string));
  return { path: keepsCase ? { regex: `(?-i)${test.regex}` } : test };
}

export function extensionTest({ form, texts }: TextMatch, place: Place): Outcome {
  if (form !== 'equals' || !texts.every((it) => /^[\w-]+$/.test(it))) {
    throw new Untranslatable('an extension can only be compared whole, with letters and digits');
  }
  if (place.excuses)
    place.note('this also exempts a path that goes on with a slash, or whose name is only the extension');
  return { path: { suffix: oneOrMany(texts.map((it) => `.${it}`)) } };
}

/** The URI is the path and the query. Rules can test the part of it that lies in the path. */
export function uriTest(match: TextMatch, place: Place): Outcome {
  const { form, texts } = match;
  const isPrefix = form === 'wildcard' && texts.length === 2 && texts[1] === '';
  if (form === 'regex' || texts.some((it) => /[?=&]/.test(it)) || (place.excuses && !isPrefix)) {
    throw new Untranslatable('rules cannot read the query as one text: test the path and each argument instead');
  }
  if (form === 'equals') place.note('this applies whatever the query is');
  else if (!isPrefix) place.untranslated('it is looked for in the path, and not in the query');
  return pathTest(match, place);
}

export function fullUriTest(match: TextMatch, place: Place): Outcome {
  const { form, texts } = match;
  const isSingle = (form === 'wildcard' || texts.length === 1) && !texts.some((it) => it.includes('*'));
  const [, host, uri] = (form !== 'regex' && isSingle && FULL_URI.exec(texts.join('*'))) || [];
  if (!host || !uri) throw new Untranslatable('a full URI must be a scheme, a host and a path: test each by itself');
  place.note('this holds for both http and https, and a star before the path stays within the scheme or the host');
  const parts = uri.split('*');
  return both([
    { host },
    uri === '/*' || uriTest({ ...match, form: parts[1] === undefined ? 'equals' : form, texts: parts }, place),
  ]);
}

function decodedPath(text: string): string {
  return text.split(/%2f/i).map(percentDecoded).join('%2f');
}
