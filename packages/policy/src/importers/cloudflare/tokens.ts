import { excerpt, Untranslatable } from '../findings.js';

/** A `word` is a name, a keyword, a number, an address or a range. A string's `text` is what its quotes hold. */
export interface Token {
  readonly kind: 'word' | 'symbol' | 'quoted' | 'raw' | 'end';
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const START = /\s*(?:(r#{0,255}")|(")|(\$?[\w.:/-]+)|(&&|\|\||\^\^|[=!<>]=|[()[\]{},*!<>~&])|($)|)/y;
const QUOTE_OR_ESCAPE = /"|\\[\s\S]/g;
const ESCAPE = /\\(?:(["\\])|x([0-7][\da-fA-F])|([01][0-7]{2})|)/g;

/** The first token at or after `from`. */
export function tokenAt(source: string, from: number): Token {
  START.lastIndex = from;
  const [, raw, quoted, word, symbol, atEnd] = START.exec(source) ?? [];
  const end = START.lastIndex;
  const text = raw ?? quoted ?? word ?? symbol ?? '';
  const start = end - text.length;
  if (word || symbol) return { kind: word ? 'word' : 'symbol', text, start, end };
  if (atEnd !== undefined) return { kind: 'end', text, start, end };
  if (!text) throw syntaxError(source, start, 'a field, an operator, or text in straight double quotes');
  const closer = raw ? `"${raw.slice(1, -1)}` : '"';
  const close = raw ? source.indexOf(closer, end) : closingQuote(source, end);
  if (close < 0) throw syntaxError(source, start, 'text with a closing quote');
  return { kind: raw ? 'raw' : 'quoted', text: source.slice(end, close), start, end: close + closer.length };
}

export function syntaxError(source: string, at: number, right: string): Untranslatable {
  const found = at < source.length ? excerpt(source.slice(at, at + 20)) : 'the end';
  return new Untranslatable(`at character ${at + 1}, got ${found}, expected ${right}`);
}

/** A string's value. A regular expression is taken as written instead, since its escapes are its own. */
export function stringOf({ kind, text }: Token): string {
  if (kind === 'raw') return text;
  if (kind !== 'quoted') throw new Untranslatable(`got ${excerpt(text)}, expected text in quotes`);
  return text.replace(ESCAPE, (_all, itself?: string, hex?: string, octal?: string) => {
    if (itself) return itself;
    if (hex || octal) return String.fromCharCode(Number(hex ? `0x${hex}` : `0o${octal}`));
    throw new Untranslatable('a backslash in quotes must escape a quote, a backslash or an ASCII code');
  });
}

function closingQuote(source: string, from: number): number {
  QUOTE_OR_ESCAPE.lastIndex = from;
  let found = QUOTE_OR_ESCAPE.exec(source);
  while (found && found[0] !== '"') found = QUOTE_OR_ESCAPE.exec(source);
  return found?.index ?? -1;
}

/** Both bounds are included. */
export type Bounds = { readonly min: number; readonly max?: number } | { readonly min?: never; readonly max: number };

/** Cloudflare's numbers are whole, so `lt 5` is at most 4. */
export function boundsOf(operator: string, operands: readonly Token[]): Bounds[] {
  return operands.map(({ kind, text }) => {
    const found = kind === 'word' && /^(-?(?:0|[1-9]\d{0,14}))(?:\.\.(-?(?:0|[1-9]\d{0,14})))?$/.exec(text);
    if (!found) throw new Untranslatable(`got ${excerpt(text)}, expected a whole number`);
    const number = Number(found[1]);
    if (operator === 'eq' || operator === 'in') return { min: number, max: Number(found[2] ?? number) };
    if (operator === 'lt' || operator === 'le') return { max: operator === 'lt' ? number - 1 : number };
    if (operator === 'gt' || operator === 'ge') return { min: operator === 'gt' ? number + 1 : number };
    throw new Untranslatable(`rules have no '${operator}' for numbers`);
  });
}

export function isWithin(bounds: readonly Bounds[], number: number): boolean {
  return bounds.some(({ min = number, max = number }) => min <= number && number <= max);
}
