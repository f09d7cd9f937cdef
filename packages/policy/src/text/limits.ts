import { ConfigError } from '@headgate/core';

/** Bytes of a file; characters of a text; and characters of a document with its aliases written out. */
export const MOST_SIZE = 1024 * 1024;

/** Words, punctuation marks and line ends. Parsing takes time for each, however short. */
export const MOST_TOKENS = 100_000;
export const MOST_TENANT_TOKENS = 20_000;

/** Room for the deepest condition that a rule may have, where each `any` is an object and a list. */
export const MOST_DEPTH = 80;

export const TOO_LARGE = `the document is too large: the limit is 1 MiB (${MOST_SIZE} bytes)`;
export const TOO_DEEP = `the document is nested too deeply: the limit is ${MOST_DEPTH} levels`;

/** An error about a file's text rather than one of its fields. */
export function refusal(message: string, line?: number): ConfigError {
  return new ConfigError([{ path: '', message, ...(line !== undefined && { line }) }]);
}
