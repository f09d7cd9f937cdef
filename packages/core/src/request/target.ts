import { percentDecode } from './percent.js';

/** One way to read a path: its decoded segments. */
export interface Reading {
  readonly segments: readonly string[];
  readonly lowerCased: readonly string[];
  /** The target that it was read from. */
  readonly url: string;
  /** Whether every router reads that target so. The others are guesses at what this app's router does. */
  readonly isPlain: boolean;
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
const SLASH = 47;
const QUESTION_MARK = 63;
const HASH = 35;
/** 1 for the characters that no reading decodes, cleans or lower-cases. */
const READS_AS_SENT = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[^A-Z%\\;.]/.test(String.fromCharCode(code))),
);

export function parseTarget(url: string): Target {
  const origin = url.charCodeAt(0) === SLASH ? null : SCHEME_AND_AUTHORITY.exec(url);
  const from = origin === null ? 0 : origin[0].length;
  const sent: string[] = [];
  let readsAsSent = true;
  let start = url.charCodeAt(from) === SLASH ? from + 1 : from;
  let end = start;
  for (; end < url.length; end++) {
    const code = url.charCodeAt(end);
    if (code === QUESTION_MARK || code === HASH) break;
    if (code === SLASH) {
      if (start === end) readsAsSent = false;
      sent[sent.length] = url.slice(start, end);
      start = end + 1;
    } else if (code >= READS_AS_SENT.length || READS_AS_SENT[code] === 0) {
      readsAsSent = false;
    }
  }
  if (start < end) sent[sent.length] = url.slice(start, end);
  const authority = origin?.[1];
  const query = end < url.length ? queryAt(url, end) : '';
  if (readsAsSent) {
    const cleaned = { segments: sent, lowerCased: sent, url, isPlain: true };
    return { authority, query, cleaned, others: NO_READINGS, sent: cleaned };
  }
  const path = url.slice(from, end);
  const plain = path.includes('%') ? sent.map(percentDecode) : sent;
  const isClean = !NEEDS_CLEANING.test(path);
  const cleaned = reading(isClean ? plain : cleanedSegments(path), path, url, isClean);
  const others = isClean ? NO_READINGS : otherReadings(plain, path, url);
  const target = { authority, query, cleaned, others, sent: cleaned };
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

function asksForData({ lowerCased }: Reading): boolean {
  return lowerCased.at(-1)?.endsWith(DATA_SUFFIX) === true;
}

/** React Router runs the route `/login` for `/login.data` and `/login/_.data`, and resolves any dots that are left. */
function pagesOf(data: Reading): Reading[] {
  if (!asksForData(data)) return [];
  const parent = data.segments.slice(0, -1);
  const name = (data.segments.at(-1) as string).slice(0, -DATA_SUFFIX.length);
  const pages = name === '' ? [parent] : [[...parent, name]];
  if (name === '..') pages.unshift(parent.slice(0, -1));
  else if (name === '.' || STANDS_FOR_SLASH.includes(name.toLowerCase())) pages.unshift(parent);
  return pages.map((segments) => ({ segments, lowerCased: inLowerCase(segments), url: data.url, isPlain: false }));
}

function queryAt(url: string, pathEnd: number): string {
  const hash = url.indexOf('#', pathEnd);
  return url.slice(pathEnd + 1, hash < 0 ? url.length : hash);
}

function otherReadings(plain: string[], path: string, url: string): Reading[] {
  const merged = plain.filter((segment) => segment !== '');
  const all = merged.length < plain.length ? [plain, merged] : [plain];
  return all.map((segments) => reading(segments, path, url, segments === plain));
}

function reading(segments: string[], path: string, url: string, isPlain: boolean): Reading {
  const isLowerCase = !path.includes('%') && path.toLowerCase() === path;
  return { segments, lowerCased: isLowerCase ? segments : inLowerCase(segments), url, isPlain };
}

function inLowerCase(segments: readonly string[]): string[] {
  return segments.map((segment) => segment.toLowerCase());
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
