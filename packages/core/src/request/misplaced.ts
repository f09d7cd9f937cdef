import type { CheckRequest } from './check-request.js';

/** For each part of a request: the fields that callers take for its place, and its real one. */
const PLACES = {
  path: { wrong: ['path', 'pathname', 'originalUrl', 'uri'], right: '`url`' },
  host: { wrong: ['host', 'hostname'], right: '`headers.host`' },
  query: { wrong: ['query', 'search'], right: 'part of `url`' },
  cookie: { wrong: ['cookie', 'cookies'], right: '`headers.cookie`' },
};

/**
 * For a part that a rule has asked for and not found. Only then is the field a mistake, since user functions get the
 * same object, and may read any field of it.
 */
export function throwIfMisplaced(request: CheckRequest, part: keyof typeof PLACES): undefined {
  // An adapter's request has no such fields, and most have no query or no cookie.
  if (request.reported) return undefined;
  const { wrong, right } = PLACES[part];
  const field = wrong.find((name) => name in request && hasContent(Reflect.get(request, name)));
  if (!field || isOfFramework(request)) return undefined;
  throw new TypeError(`the request has \`${field}\`, which rules do not read. Pass the ${part} as ${right}`);
}

function hasContent(value: unknown): boolean {
  if (Object.keys(Object(value)).length > 0) return true;
  return (value instanceof URLSearchParams || value instanceof Map) && !value.keys().next().done;
}

/** It has every part in its right place too, so what is missing there was not sent. */
function isOfFramework(request: CheckRequest): boolean {
  const parent: unknown = Object.getPrototypeOf(request);
  const isLiteral = parent === null || Object.getPrototypeOf(parent) === null;
  return !isLiteral && request.url !== undefined && request.headers !== undefined;
}
