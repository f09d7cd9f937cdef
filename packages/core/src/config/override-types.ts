import type { Duration, Key, Suggested } from './rule-types.js';

/**
 * An exception to the rules: another limit for one key of one rule, or a ban or an exemption for some addresses.
 *
 * @example
 * const topUp: Override = { rule: 'quota', key: 'cus_42', limit: 1500, until: '2027-02-01T00:00:00Z' };
 * const ban: Override = { ip: '203.0.113.0/24', limit: 0, note: 'scraper' };
 */
export type Override<Id = string> = (KeyOverride<Id> | AddressOverride) & {
  /** When it lapses: a Date, ISO text or epoch milliseconds. Never, by default. */
  readonly until?: Date | string | number | undefined;
  /** For people. `explain` shows it, and clients never see it. */
  readonly note?: string | undefined;
};

interface KeyOverride<Id> {
  /** With its document, as in `tenant:acme/export`. */
  readonly rule: Suggested<Id>;
  readonly key: Key;
  /** Give this, `window` or both. */
  readonly limit?: number | 'unlimited' | undefined;
  /** Another window is another counter. */
  readonly window?: Duration | `calendar-${'day' | 'week' | 'month' | 'year'}` | 'never' | undefined;
  readonly ip?: undefined;
}

interface AddressOverride {
  /** An address or a CIDR range. */
  readonly ip: string;
  /** 0 refuses every request, and `'unlimited'` lets each pass without meeting a rule. */
  readonly limit: number | 'unlimited';
  readonly rule?: undefined;
}

/** An override in its one spelling, which survives JSON. `key` is as results show it, and `until` is in UTC. */
export interface PlainOverride {
  readonly rule?: string;
  readonly key?: string;
  readonly ip?: string;
  readonly limit?: number | 'unlimited';
  readonly window?: string;
  readonly until?: string;
  readonly note?: string;
}
