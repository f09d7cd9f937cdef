import { type Address, parseAddress } from '../../request/address.js';
import { parseRange, type Range } from '../../request/ranges.js';
import type { CompiledRule } from '../compiled-rule.js';
import { textOf } from '../source.js';

/** What a key of `{ first }` has before its value, if that is the address. */
const TAG = '(ip)';

/** The address that a caller gave for a key's `ip`, if it has one. `key` is the text that was made of `given`. */
export function addressInKey(
  { key: { sources = [] } }: CompiledRule,
  key: string,
  given: unknown,
): Address | undefined {
  const texts = key.split(',');
  const place = placeOfAddress(sources, texts);
  if (place < 0) return undefined;
  // The text serves where the key was given as a digest.
  const written = [sources.length > 1 && Array.isArray(given) ? given[place] : given, texts[place]?.replace(TAG, '')];
  for (const value of written.flat(2)) {
    const address = parseAddress(textOf(value) ?? '');
    if (address !== undefined) return address;
  }
  return undefined;
}

/** A key's text has only the prefix of an IPv6 client. */
export function prefixInKey({ key: { sources = [] } }: CompiledRule, key: string): Range | undefined {
  if (!key.includes('/')) return undefined;
  const texts = key.split(',');
  return parseRange(texts[placeOfAddress(sources, texts)]?.replace(TAG, '') ?? '');
}

/** Whether a caller gave a range for a key's `ip`, other than the prefix by which IPv6 clients are grouped. */
export function hasRangeForAddress(
  { key: { alternatives } }: CompiledRule,
  given: unknown,
  ipv6Prefix: number,
): boolean {
  const values: unknown[] = alternatives.length > 1 && Array.isArray(given) ? given : [[given].flat(2)];
  return alternatives.some((sources, index) => {
    const place = sources.indexOf('ip');
    const items = [values[index]].flat();
    const value = textOf(items[items.length > 1 ? place : 0]);
    const range = place >= 0 && value?.includes('/') && parseRange(value);
    return range && (typeof range.address === 'number' || range.bits !== ipv6Prefix);
  });
}

function placeOfAddress(sources: readonly string[], texts: readonly string[]): number {
  return sources.findIndex((source, index) => source === 'ip' || texts[index]?.startsWith(TAG));
}
