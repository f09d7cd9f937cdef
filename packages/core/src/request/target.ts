import { percentDecode } from './percent.js';

/** One way to read a path. It is given as text or as decoded segments, and makes the other when that is asked for. */
export class Reading {
  private split: readonly string[] | undefined;
  private splitLowerCased: readonly string[] | undefined = undefined;

  constructor(
    /** The target that it was read from. */
    readonly url: string,
    /** Whether every router reads that target so. The others are guesses at what this app's router does. */
    readonly isPlain: boolean,
    segments: readonly string[] | undefined,
    /** Each segment in lower case, after a slash. Without `segments`, it is the start of `url` but for its case. */
    readonly trail = trailOf(segments ?? []),
    /** What follows in `trail` is no part of it. */
    readonly trailEnd = trail.length,
  ) {
    this.split = segments;
  }

  get segments(): readonly string[] {
    if (this.split !== undefined) return this.split;
    const { url, trailEnd } = this;
    const split: string[] = [];
    for (let start = 1, end = 1; end <= trailEnd; end++) {
      if (end < trailEnd && url.charCodeAt(end) !== SLASH) continue;
      split[split.length] = url.slice(start, end);
      start = end + 1;
    }
    this.split = split;
    if (this.trail === url) this.splitLowerCased = split;
    return split;
  }

  get lowerCased(): readonly string[] {
    const { segments } = this;
    this.splitLowerCased ??= segments.map((segment) => segment.toLowerCase());
    return this.splitLowerCased;
  }
}

/** A slash within a segment is written in capitals, as nothing else is. */
export const inTrail = (lowerCased: string): string =>
  lowerCased.includes('/') ? lowerCased.replaceAll('/', 'S') : lowerCased;

function trailOf(segments: readonly string[]): string {
  return segments.map((segment) => `/${inTrail(segment.toLowerCase())}`).join('');
}

/** The parts of a raw request target. */
export interface Target {
  /** Only a target in absolute form has one. */
  readonly authority: string | undefined;
  readonly query: string;
  /** The reading that the spellings of one route have in common, and so the first that a key takes. */
  readonly cleaned: Reading;
  /**
   * The readings that may differ from that one, such as the plain one and, for routers that merge slashes and clean
   * nothing else, the plain one without its empty segments.
   */
  readonly others: readonly Reading[];
  /** The path that the client asked for, cleaned. */
  readonly sent: Reading;
}

const SCHEME_AND_AUTHORITY = /^[a-z][a-z0-9+.-]*:\/\/([^/\\?#]*)/i;
/** Without any of these, all the readings are the same. */
const NEEDS_CLEANING = /[\\;]|\/\/|(?:^|\/)(?:\.|%2e)/i;
const NO_READINGS: readonly Reading[] = [];
const DATA_SUFFIX = '.data';
/** What React Router puts before that suffix for a path that ends in a slash. */
const STANDS_FOR_SLASH = ['_', '_root'];
export const SLASH = 47;
const DOT = 46;
const QUESTION_MARK = 63;
const HASH = 35;
// What the characters of a path show of it.
const HAS_CAPITAL = 1;
const HAS_DOT = 2;
const HAS_MORE_READINGS = 4;
const SIGNS = new Uint8Array(128).fill(HAS_CAPITAL, 'A'.charCodeAt(0), 'Z'.charCodeAt(0) + 1);
SIGNS[DOT] = HAS_DOT;
for (const character of '%\\;') SIGNS[character.charCodeAt(0)] = HAS_MORE_READINGS;

export function parseTarget(url: string): Target {
  let signs = url.charCodeAt(0) === SLASH ? 0 : HAS_MORE_READINGS;
  let end = 0;
  let previous = 0;
  for (; end < url.length; end++) {
    const code = url.charCodeAt(end);
    if (code === QUESTION_MARK || code === HASH) break;
    const needsCare = code >= SIGNS.length || (previous === SLASH && (code === SLASH || code === DOT));
    signs |= needsCare ? HAS_MORE_READINGS : (SIGNS[code] as number);
    previous = code;
  }
  const query = end < url.length ? queryAt(url, end) : '';
  if (signs >= HAS_MORE_READINGS) return withEveryReading(url, end, query);
  const trailEnd = previous === SLASH ? end - 1 : end;
  const trail = signs & HAS_CAPITAL ? url.slice(0, end).toLowerCase() : url;
  if (signs & HAS_DOT && trail.endsWith(DATA_SUFFIX, trailEnd)) return withEveryReading(url, end, query);
  const cleaned = new Reading(url, true, undefined, trail, trailEnd);
  return { authority: undefined, query, cleaned, others: NO_READINGS, sent: cleaned };
}

function withEveryReading(url: string, pathEnd: number, query: string): Target {
  const origin = SCHEME_AND_AUTHORITY.exec(url);
  const path = url.slice(origin?.[0].length ?? 0, pathEnd);
  const plain = (path.startsWith('/') ? path.slice(1) : path).split('/').map(percentDecode);
  if (plain.at(-1) === '') plain.pop();
  const isClean = !NEEDS_CLEANING.test(path);
  const cleaned = new Reading(url, isClean, isClean ? plain : cleanedSegments(path));
  const others = isClean ? NO_READINGS : otherReadings(plain, url);
  const target = { authority: origin?.[1], query, cleaned, others, sent: cleaned };
  if (!asksForData(cleaned) && !others.some(asksForData)) return target;
  return withReadings(
    target,
    readingsOf(target).flatMap((it) => [...pagesOf(it), it]),
  );
}

/** The path as sent stays first, since a rewrite may drop what tells keys apart. */
export function withRewrites(sent: Target, rewrites: readonly string[]): Target {
  return withReadings(sent, [sent, ...rewrites.map(parseTarget)].flatMap(readingsOf));
}

export function readingsOf({ cleaned, others }: Target): Reading[] {
  return [cleaned, ...others];
}

function withReadings(target: Target, [cleaned = target.cleaned, ...others]: readonly Reading[]): Target {
  return { authority: target.authority, query: target.query, cleaned, others, sent: target.sent };
}

function asksForData({ trail, trailEnd }: Reading): boolean {
  return trail.endsWith(DATA_SUFFIX, trailEnd);
}

/** React Router runs the route `/login` for `/login.data` and `/login/_.data`, and resolves any dots that are left. */
function pagesOf(data: Reading): Reading[] {
  if (!asksForData(data)) return [];
  const parent = data.segments.slice(0, -1);
  const name = (data.segments.at(-1) as string).slice(0, -DATA_SUFFIX.length);
  const pages = name === '' ? [parent] : [[...parent, name]];
  if (name === '..') pages.unshift(parent.slice(0, -1));
  else if (name === '.' || STANDS_FOR_SLASH.includes(name.toLowerCase())) pages.unshift(parent);
  return pages.map((segments) => new Reading(data.url, false, segments));
}

function queryAt(url: string, pathEnd: number): string {
  const hash = url.indexOf('#', pathEnd);
  return url.slice(pathEnd + 1, hash < 0 ? url.length : hash);
}

function otherReadings(plain: string[], url: string): Reading[] {
  const merged = plain.filter((segment) => segment !== '');
  const all = merged.length < plain.length ? [plain, merged] : [plain];
  return all.map((segments) => new Reading(url, segments === plain, segments));
}

function cleanedSegments(path: string): string[] {
  const segments: string[] = [];
  for (const sent of path.split(/[/\\]/)) {
    const semicolon = sent.indexOf(';');
    const segment = percentDecode(semicolon < 0 ? sent : sent.slice(0, semicolon));
    if (segment === '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return segments;
}

/** The value of the `path` source. */
export function pathOf({ lowerCased }: Reading): string {
  return `/${lowerCased.join('/')}`;
}

/** A host in lower case, without user, port or trailing dot. */
export function normalizeHost(authority: string): string {
  const host = authority
    .slice(authority.lastIndexOf('@') + 1)
    .trim()
    .toLowerCase();
  const port = host.indexOf(':', host.startsWith('[') ? host.indexOf(']') : 0);
  const name = port < 0 ? host : host.slice(0, port);
  return name.endsWith('.') ? name.slice(0, -1) : name;
}
