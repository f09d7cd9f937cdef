import type { CheckRequest } from '@headgate/core';
import type { Context } from 'hono';
import { matchedRoutes } from './route.js';

/** A name and a value, each without its padding. */
const COOKIE = /^[ \t]*([^= \t]+)[ \t]*=[ \t]*((?:[^ \t](?:.*[^ \t])?)?)/s;
const COOKIE_VALUE = /^[ !#-[\]-~]*$/;

/** What Hono's handlers see. */
export const HONO_READINGS: CheckRequest['reported'] = {
  host: ({ req: { url } }: Context) => (URL.canParse(url) ? new URL(url).hostname : undefined),
  // Hono has a parser for the first value, and another for all of them.
  query: ({ req }: Context, name) => [req.query(name) ?? [], req.queries(name) ?? []].flat(),
  cookie: ({ req }: Context, name) => firstValidCookie(req.header('cookie') ?? '', name),
  repeatsOverridden: ({ req }: Context) => matchedRoutes(req).some(({ handler }) => handler.name === 'methodOverride'),
};

/**
 * As `getCookie` reads, which passes over a value with a forbidden character. This package imports no code of Hono's.
 */
function firstValidCookie(header: string, name: string): string | undefined {
  for (const pair of header.split(';')) {
    const [, sentName, sent = ''] = COOKIE.exec(pair) ?? [];
    if (sentName !== name) continue;
    const value = sent.replace(/^"(.*)"$/s, '$1');
    if (COOKIE_VALUE.test(value)) return value.replace(/(?:%[\da-f]{2})+/gi, decodedIfValid);
  }
  return undefined;
}

function decodedIfValid(encoded: string): string {
  try {
    return decodeURIComponent(encoded);
  } catch {
    return encoded;
  }
}
