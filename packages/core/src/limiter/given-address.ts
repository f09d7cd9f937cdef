import { quote } from '../config/quote.js';
import { parseIPv4, readClient } from '../request/address.js';
import { parseRange } from '../request/ranges.js';
import type { CompiledRule } from '../rules/compiled-rule.js';
import { keyOfGivenAddress } from '../rules/keys/key-part.js';
import { textOf } from '../rules/source.js';

/**
 * Throws if a caller's text for a key's `ip` is not one client. It would get a counter that no request meets, and a
 * whole X-Forwarded-For would give its sender a new one each time. `given` must fit the key's shape.
 */
export function checkGivenAddress(rule: CompiledRule, given: unknown, ipv6Prefix: number): void {
  if (typeof given === 'string' && parseIPv4(given) >= 0) return;
  const { alternatives } = rule.key;
  for (let part = 0; part < alternatives.length; part++) {
    const sources = alternatives[part] as readonly string[];
    if (!sources.includes('ip')) continue;
    const isSpread = Array.isArray(given) && (alternatives.length > 1 || given.length === 1);
    const text = textOf(valueOfAddress(sources, isSpread ? given[part] : given));
    if (!text || isName(rule, text) || keyOfGivenAddress(text, ipv6Prefix) !== undefined) continue;
    // The text is left out, since what is no address may be a secret.
    const fault = text.includes(',') ? 'a list' : isRange(text) ? 'a range' : 'other text';
    throw new TypeError(
      `rule ${quote(rule.id)} is keyed by ip, and got ${fault}, which is no address. Give one address, such as ` +
        '203.0.113.7. To read it from X-Forwarded-For, set trustProxy and call check with the headers',
    );
  }
}

/** Under `{ first }`, one value that is no address is another source's, and an earlier source's value comes first. */
function valueOfAddress(sources: readonly string[], value: unknown): unknown {
  if (!Array.isArray(value)) return sources.length === 1 ? value : undefined;
  const place = sources.indexOf('ip');
  return value.slice(0, place).some((earlier) => textOf(earlier)) ? undefined : value[place];
}

/** A rule that only such calls run needs no `key`, and its callers name their own clients, as in `user-7`. */
function isName({ written }: CompiledRule, text: string): boolean {
  return (written as { key?: unknown }).key === undefined && !isList(text) && !isRange(text);
}

/** As a header joins its values, or with an address among them. */
function isList(text: string): boolean {
  return text.includes(',') && (text.includes(', ') || text.split(',').some((it) => readClient(it.trim())));
}

function isRange(text: string): boolean {
  return text.includes('/') && parseRange(text) !== undefined;
}
