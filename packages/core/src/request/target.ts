import { percentDecode } from './percent.js';

/** One way to read a path: its decoded segments. */
export interface Reading {
  readonly segments: readonly string[];
  readonly lowerCased: readonly string[];
}

/** The parts of a raw request target. */
export interface Target {
  /** Only a target in absolute form has one. */
  readonly authority: string | undefined;
  readonly query: string;
  readonly cleaned: Reading;
  /**
   * The readings that may differ from the cleaned one: the plain one and, for routers that merge slashes and clean
   * nothing else, the plain one without its empty segments.
   */
  readonly others: readonly Reading[];
}

const SCHEME_AND_AUTHORITY = /^[a-z][a-z0-9+.-]*:\/\/([^/\\]*)/i;
/** Without any of these, all the readings are the same. */
const NEEDS_CLEANING = /[\\;]|\/\/|(?:^|\/)(?:\.|%2e)/i;
const NO_READINGS: readonly Reading[] = [];

export function parseTarget(url: string): Target {
  const hash = url.indexOf('#');
  const sent = hash < 0 ? url : url.slice(0, hash);
  const question = sent.indexOf('?');
  let path = question < 0 ? sent : sent.slice(0, question);
  const origin = path.startsWith('/') ? null : SCHEME_AND_AUTHORITY.exec(path);
  if (origin) path = path.slice(origin[0].length);
  const plain = plainSegments(path);
  const differs = NEEDS_CLEANING.test(path);
  return {
    authority: origin?.[1],
    query: question < 0 ? '' : sent.slice(question + 1),
    cleaned: reading(differs ? cleanedSegments(path) : plain, path),
    others: differs ? otherReadings(plain, path) : NO_READINGS,
  };
}

function otherReadings(plain: string[], path: string): Reading[] {
  const merged = plain.filter((segment) => segment !== '');
  return (merged.length < plain.length ? [plain, merged] : [plain]).map((segments) => reading(segments, path));
}

function reading(segments: string[], path: string): Reading {
  const isLowerCase = !path.includes('%') && path.toLowerCase() === path;
  return { segments, lowerCased: isLowerCase ? segments : segments.map((segment) => segment.toLowerCase()) };
}

export function plainSegments(path: string): string[] {
  const segments = (path.startsWith('/') ? path.slice(1) : path).split('/');
  if (segments.at(-1) === '') segments.pop();
  return path.includes('%') ? segments.map(percentDecode) : segments;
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
