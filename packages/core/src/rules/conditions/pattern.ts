import type { Field } from '../../config/field.js';
import { percentDecode } from '../../request/percent.js';

export const ANY_SEGMENTS = '**';
const VARIABLE = /^:([A-Za-z_][\w-]*)$/;

/** One segment of a pattern: literal text, text with a `*`, or with neither a variable. */
type Part =
  | typeof ANY_SEGMENTS
  | { readonly literal: string | undefined; readonly glob: ((segment: string) => boolean) | undefined };

export interface Pattern {
  readonly parts: readonly Part[];
  readonly captures: readonly string[];
  fits(segments: readonly string[]): boolean;
  /** Where a variable is, in segments that fit. Undefined if the pattern has no such variable. */
  placeOf(name: string, segments: readonly string[]): number | undefined;
}

const VARIABLE_PART: Part = { literal: undefined, glob: undefined };

/** A test of text against pieces with anything between them. Taking each piece at its first place needs no retries. */
export function compileGlob(pieces: readonly string[]): (text: string) => boolean {
  const first = pieces[0] as string;
  if (pieces.length === 1) return (text) => text === first;
  const last = pieces.at(-1) as string;
  const middle = pieces.slice(1, -1).filter((piece) => piece !== '');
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

/** Fits these segments, and whatever follows them. */
export function patternBelow(literals: readonly string[]): Pattern {
  return {
    parts: [...literals.map((literal) => ({ literal, glob: undefined })), ANY_SEGMENTS],
    captures: [],
    fits: (segments) => literals.every((literal, place) => segments[place] === literal),
    placeOf: () => undefined,
  };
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
  const variables = new Map<string, number>();
  for (const segment of segments) {
    const variable = VARIABLE.exec(segment)?.[1];
    if (segment === ANY_SEGMENTS) {
      parts.push(ANY_SEGMENTS);
    } else if (variable !== undefined) {
      if (variables.has(variable)) return field.expected(`a pattern that names :${variable} once`);
      variables.set(variable, parts.push(VARIABLE_PART) - 1);
    } else if (segment.startsWith(':') || segment.includes(ANY_SEGMENTS)) {
      return field.expected(`a pattern in which ':name' and '**' are whole segments`);
    } else {
      const pieces = segment.split('*').map(normalize);
      const literal = pieces.length === 1 ? pieces[0] : undefined;
      parts.push({ literal, glob: literal === undefined ? compileGlob(pieces) : undefined });
    }
  }
  // Matching is synchronous, so one scratch list serves every request.
  const places = parts.map(() => 0);
  const firstStars = parts.indexOf(ANY_SEGMENTS);
  return {
    parts,
    captures: [...variables.keys()],
    fits: (compared) => align(parts, compared, places),
    placeOf(name, compared) {
      const part = variables.get(name);
      if (part === undefined || firstStars < 0 || part < firstStars) return part;
      align(parts, compared, places);
      return places[part];
    },
  };
}

function fits(part: Exclude<Part, string>, segment: string): boolean {
  if (part.literal !== undefined) return part.literal === segment;
  return part.glob ? part.glob(segment) : segment !== '';
}

/** Finds the segment for each part. Only the latest `**` is ever widened, so time is linear in the path's length. */
function align(parts: readonly Part[], segments: readonly string[], places: number[]): boolean {
  let part = 0;
  let segment = 0;
  let afterStars = -1;
  let starsEnd = 0;
  while (segment < segments.length) {
    const current = part < parts.length ? parts[part] : undefined;
    if (typeof current === 'string') {
      afterStars = ++part;
      starsEnd = segment;
      if (part === parts.length) return true;
    } else if (current && fits(current, segments[segment] as string)) {
      places[part++] = segment++;
    } else if (afterStars >= 0) {
      part = afterStars;
      segment = ++starsEnd;
    } else {
      return false;
    }
  }
  while (part < parts.length && typeof parts[part] === 'string') part++;
  return part === parts.length;
}
