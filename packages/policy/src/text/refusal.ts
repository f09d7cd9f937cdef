import { ConfigError } from '@headgate/core';

/** An error about a file's text rather than one of its fields. */
export function refusal(message: string, line?: number): ConfigError {
  return new ConfigError([{ path: '', message, ...(line !== undefined && { line }) }]);
}
