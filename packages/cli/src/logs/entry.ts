import type { CheckRequest } from '@headgate/core';

/** One request of an access log. */
export interface Entry extends CheckRequest {
  /** Epoch ms. */
  readonly time: number;
  readonly status: number | undefined;
  readonly headers: Record<string, string | string[]>;
}

/** A line's entry, or why it has none. */
export type Reading = Entry | string;

export function splitRequestLine(line: string): { method: string; url: string } | undefined {
  const [, method, url] = /^([A-Za-z_-]+) (.+?)(?: HTTP\/[\d.]+)?$/i.exec(line) ?? [];
  return method && url ? { method, url } : undefined;
}

/** Logs write `-` for a value that a request lacks. */
export function isLogged(value: unknown): boolean {
  return value !== undefined && value !== null && value !== '' && value !== '-';
}
