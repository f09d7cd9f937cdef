import type { Source } from '@headgate/core';

export const VARIABLE = /\$(?:\{(\w+)\}|(\w+))/g;

const SOURCES = new Map<string, Source>([
  ['binary_remote_addr', 'ip'],
  ['remote_addr', 'ip'],
  ['request_method', 'method'],
  ['host', 'host'],
  ['uri', 'path'],
  ['document_uri', 'path'],
  ['request_uri', 'path'],
]);

/** The names of the variables in a text. nginx ignores their case, but that of a cookie or argument matters here. */
export function variablesIn(text: string): string[] {
  return [...text.matchAll(VARIABLE)].map(([, braced, bare]) => {
    const name = (braced ?? bare) as string;
    return name.replace(/^(?:cookie|arg)_|^.*/i, (start) => start.toLowerCase());
  });
}

/** Undefined unless the text is one variable and nothing else. */
export function soleVariable(text = ''): string | undefined {
  return /^\$(?:\{\w+\}|\w+)$/.test(text) ? variablesIn(text)[0] : undefined;
}

/** The part of a request that a built-in variable reads, if a rule can read it too. */
export function sourceOf(variable: string): Source | undefined {
  const [, prefix, name] = /^(http|cookie|arg)_(\w+)$/.exec(variable) ?? [];
  if (!name) return SOURCES.get(variable);
  if (prefix === 'http') return `header.${name.replaceAll('_', '-')}`;
  return prefix === 'cookie' ? `cookie.${name}` : `query.${name}`;
}
