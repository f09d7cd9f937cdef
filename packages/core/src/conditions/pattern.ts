import type { Field } from '../config/field.js';
import { percentDecode } from '../request/percent.js';

const ANY_SEGMENTS = '**';
const VARIABLE = /^:([A-Za-z_][\w-]*)$/;

type Part = typeof ANY_SEGMENTS | { readonly fits: (segment: string) => boolean };

export interface Pattern {
  readonly captures: readonly string[];
  /** Compares `compared`, and captures from `segments`. Undefined if it does not fit. */
  match(compared: readonly string[], segments: readonly string[]): Readonly<Record<string, string>> | undefined;
}

const NO_CAPTURES = Object.freeze({});

/** A test of text against pieces with anything between them. Taking each piece at its first place needs no retries. */
export function compileGlob(pieces: readonly string[]): (text: string) => boolean {
  const first = pieces[0] as string;
  if (pieces.length === 1) return (text) => text === first;
  const last = pieces.at(-1) as string;
  const middle = pieces.slice(1, -1);
  return (text) => {
    if (!text.startsWith(first)) return false;
    let position = first.length;
    for (const piece of middle) {
      const found = text.indexOf(piece, position);
      if (found < 0) return false;
      position = found + piece.length;
    }
    return text.length - last.length >= position && text.endsWith(last);
  };
}

export function compilePathPattern(field: Field): Pattern | undefined {
  const text = field.text(`a path pattern, such as '/orders/:id/**'`);
  if (text === undefined) return undefined;
  if (!text.startsWith('/')) return field.expected(`a path pattern that starts with '/'`);
  if (/[?#]/.test(text))
    return field.expected('a path pattern without a query or fragment; test the query with `query`');
  if (/[{}]/.test(text)) return field.expected(`':name' for a variable, or %7B and %7D for literal braces`);
  const segments = text.slice(1).split('/');
  if (segments.at(-1) === '') segments.pop();
  return compileSegments(field, segments, (literal) => percentDecode(literal).toLowerCase());
}

export function compileValuePattern(field: Field): Pattern | undefined {
  const text = field.text(`a pattern, such as 'order/:id/**'`);
  return text === undefined ? undefined : compileSegments(field, text.split('/'), (literal) => literal);
}

function compileSegments(
  field: Field,
  segments: string[],
  normalize: (literal: string) => string,
): Pattern | undefined {
  const parts: Part[] = [];
  const captures: string[] = [];
  const variables: { name: string; part: number }[] = [];
  for (const segment of segments) {
    const variable = VARIABLE.exec(segment)?.[1];
    if (segment === ANY_SEGMENTS) {
      parts.push(ANY_SEGMENTS);
    } else if (variable !== undefined) {
      if (captures.includes(variable)) return field.expected(`a pattern that names :${variable} once`);
      captures.push(variable);
      variables.push({ name: variable, part: parts.length });
      parts.push({ fits: (text) => text !== '' });
    } else if (segment.startsWith(':') || segment.includes(ANY_SEGMENTS)) {
      return field.expected(`a pattern in which ':name' and '**' are whole segments`);
    } else {
      parts.push({ fits: compileGlob(segment.split('*').map(normalize)) });
    }
  }
  // Matching is synchronous, so one scratch list serves every request.
  const places = parts.map(() => 0);
  // Its copies own each name, so that even `__proto__` can be assigned.
  const blank = Object.fromEntries(captures.map((name) => [name, '']));
  return {
    captures,
    match(compared, values) {
      if (!align(parts, compared, places)) return undefined;
      if (captures.length === 0) return NO_CAPTURES;
      const captured = { ...blank };
      for (const { name, part } of variables) captured[name] = values[places[part] as number] as string;
      return captured;
    },
  };
}

/** Finds the segment for each part. Only the latest `**` is ever widened, so time is linear in the path's length. */
function align(parts: readonly Part[], segments: readonly string[], places: number[]): boolean {
  let part = 0;
  let segment = 0;
  let afterStars = -1;
  let starsEnd = 0;
  while (segment < segments.length) {
    const current = parts[part];
    if (current === ANY_SEGMENTS) {
      afterStars = ++part;
      starsEnd = segment;
      if (part === parts.length) return true;
    } else if (current?.fits(segments[segment] as string)) {
      places[part++] = segment++;
    } else if (afterStars >= 0) {
      part = afterStars;
      segment = ++starsEnd;
    } else {
      return false;
    }
  }
  while (parts[part] === ANY_SEGMENTS) part++;
  return part === parts.length;
}
