import { isIP } from 'node:net';
import { prefixLength } from '../conditions.js';
import { excerpt, Untranslatable } from '../findings.js';
import type { Token } from './tokens.js';

/** Enough for any range of IPv4 addresses. */
const MOST_RANGES = 64;

/** An address or a CIDR range as it is, and `FIRST..LAST` as the CIDR ranges that cover it. */
export function rangesOf({ kind, text }: Token): string[] {
  if (kind === 'word' && prefixLength(text) !== undefined) return [text];
  const [first = '', last = '', more] = text.split('..');
  const family = isIP(first);
  if (kind !== 'word' || more !== undefined || !family || isIP(last) !== family || numberOf(first) > numberOf(last)) {
    throw new Untranslatable(`got ${excerpt(text)}, expected an address or a range, without quotes`);
  }
  const ranges: string[] = [];
  for (let next = numberOf(first), end = numberOf(last) + 1n; next < end; ) {
    if (ranges.length === MOST_RANGES) throw new Untranslatable(`it takes more than ${MOST_RANGES} CIDR ranges`);
    const room = (end - next).toString(2).length - 1;
    const freeBits = next === 0n ? room : Math.min(room, (next & -next).toString(2).length - 1);
    ranges.push(`${addressOf(next, family)}/${(family === 4 ? 32 : 128) - freeBits}`);
    next += 1n << BigInt(freeBits);
  }
  return ranges;
}

function numberOf(address: string): bigint {
  if (isIP(address) === 4) return address.split('.').reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n);
  const [head = [], tail = []] = shortIpv6(address)
    .split('::')
    .map((half) => half.split(':'));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill(''), ...tail];
  return BigInt(`0x${groups.map((group) => group.padStart(4, '0')).join('')}`);
}

function addressOf(number: bigint, family: number): string {
  if (family === 4) return [24n, 16n, 8n, 0n].map((shift) => (number >> shift) & 255n).join('.');
  return shortIpv6(
    number
      .toString(16)
      .padStart(32, '0')
      .replace(/.{4}(?!$)/g, '$&:'),
  );
}

function shortIpv6(address: string): string {
  return new URL(`http://[${address}]`).hostname.slice(1, -1);
}
