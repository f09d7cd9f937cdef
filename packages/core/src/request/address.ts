/** IPv4 as one unsigned number, or IPv6 as eight 16-bit groups. */
export type Address = number | readonly number[];

/** An IPv6 address with brackets, a zone id and a port is shorter than this. */
const LONGEST_ADDRESS = 128;
const DOT = 46;
const ZERO = 48;
const LOWER_A = 97;

/** The dotted quad that starts at `from` and ends the text, or -1. Leading zeros could mean octal, so they fail. */
export function parseIPv4(text: string, from = 0): number {
  let address = 0;
  let octet = -1;
  let dots = 0;
  for (let i = from; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === DOT) {
      if (octet < 0 || ++dots > 3) return -1;
      address = address * 256 + octet;
      octet = -1;
    } else {
      const digit = code - ZERO;
      if (digit < 0 || digit > 9 || octet === 0) return -1;
      octet = octet < 0 ? digit : octet * 10 + digit;
      if (octet > 255) return -1;
    }
  }
  return dots === 3 && octet >= 0 ? address * 256 + octet : -1;
}

/** -1 if the character is no hexadecimal digit. */
function hexDigit(code: number): number {
  if (code >= ZERO && code <= ZERO + 9) return code - ZERO;
  const letter = (code | 32) - LOWER_A;
  return letter >= 0 && letter < 6 ? 10 + letter : -1;
}

export function parseIPv6(text: string): number[] | undefined {
  const groups: number[] = [];
  let gap = text.startsWith('::') ? 0 : -1;
  for (let at = gap === 0 ? 2 : 0; at < text.length && groups.length <= 8; ) {
    const start = at;
    let group = 0;
    for (; at < text.length && hexDigit(text.charCodeAt(at)) >= 0; at++)
      group = (group << 4) | hexDigit(text.charCodeAt(at));
    if (text[at] === '.') {
      const ipv4 = parseIPv4(text, start);
      if (ipv4 < 0) return undefined;
      groups.push(ipv4 >>> 16, ipv4 & 0xffff);
      break;
    }
    if (at === start || at - start > 4) return undefined;
    groups.push(group);
    if (at === text.length) break;
    if (text[at++] !== ':' || at === text.length) return undefined;
    if (text[at] !== ':') continue;
    if (gap >= 0) return undefined;
    gap = groups.length;
    at++;
  }
  if (gap < 0 ? groups.length !== 8 : groups.length > 7) return undefined;
  while (groups.length < 8) groups.splice(gap, 0, 0);
  return groups;
}

/** The IPv4 address inside an IPv4-mapped one; any other address as it is. */
export function unmap(groups: readonly number[]): Address {
  const mapped = groups[5] === 0xffff && groups.every((group, index) => index > 4 || group === 0);
  return mapped ? (groups[6] as number) * 0x10000 + (groups[7] as number) : groups;
}

const PORT = String.raw`:(?:\d{1,5}|_[\w.-]+)`;
const IN_BRACKETS = new RegExp(String.raw`^\[([^\]]*)\](?:${PORT})?$`);
const IPV4_WITH_PORT = new RegExp(String.raw`^(?:::ffff:)?(\d+\.[\d.]+)${PORT}$`, 'i');

/** Reads an address as sockets and proxies write it. Ports, brackets, quotes and zone ids are dropped. */
export function parseAddress(written: string): Address | undefined {
  const plain = parseIPv4(written, written.startsWith('::ffff:') ? 7 : 0);
  if (plain >= 0) return plain;
  const bare = written.length <= LONGEST_ADDRESS ? parseIPv6(written) : undefined;
  if (bare) return unmap(bare);
  let text = written.trim();
  if (text.length > LONGEST_ADDRESS) return undefined;
  if (text.startsWith('"') && text.endsWith('"')) text = text.slice(1, -1);
  text = (IN_BRACKETS.exec(text) ?? IPV4_WITH_PORT.exec(text))?.[1] ?? text;
  const ipv4 = parseIPv4(text);
  if (ipv4 >= 0) return ipv4;
  const groups = parseIPv6(text.replace(/%[\w.:~%-]+$/, ''));
  return groups && unmap(groups);
}

/** The canonical text of RFC 5952. */
export function formatAddress(address: Address): string {
  if (typeof address === 'number') {
    return `${address >>> 24}.${(address >>> 16) & 255}.${(address >>> 8) & 255}.${address & 255}`;
  }
  let gapEnd = 0;
  let gapLength = 1;
  let run = 0;
  for (let i = 0; i < address.length; i++) {
    run = address[i] === 0 ? run + 1 : 0;
    if (run <= gapLength) continue;
    gapEnd = i + 1;
    gapLength = run;
  }
  let text = '';
  for (let i = 0; i < address.length; i++) {
    if (i >= gapEnd || i < gapEnd - gapLength) text += (i === 0 || i === gapEnd ? '' : ':') + hex(address[i] as number);
    else if (i === gapEnd - 1) text += '::';
  }
  return text;
}

/** `toString(16)` is several times slower. */
function hex(group: number): string {
  let text = '';
  for (let rest = group; rest > 0 || text === ''; rest >>= 4) text = '0123456789abcdef'[rest & 15] + text;
  return text;
}

/** An IPv6 address with all but its first `bits` cleared. */
export function keepPrefix(groups: readonly number[], bits: number): number[] {
  return groups.map((group, index) => group & (0xffff0000 >>> Math.max(0, Math.min(16, bits - 16 * index))));
}

/** The key of a client. One IPv6 subscriber has a whole prefix, so the rest of the address is dropped. */
export function addressKey(address: Address, ipv6Prefix: number): string {
  if (typeof address === 'number' || ipv6Prefix === 128) return formatAddress(address);
  return `${formatAddress(keepPrefix(address, ipv6Prefix))}/${ipv6Prefix}`;
}
