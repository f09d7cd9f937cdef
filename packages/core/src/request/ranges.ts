import { type Address, keepPrefix, parseIPv4, parseIPv6, unmap } from './address.js';

const IPV4_IN_IPV6_BITS = 96;

/** A set of addresses and CIDR ranges. A look-up costs one step for each prefix length in use. */
export class AddressRanges {
  private readonly ipv4: { readonly bits: number; readonly networks: Set<number> }[] = [];
  private readonly ipv6 = new Map<number, Set<string>>();

  constructor(ranges: readonly string[] = []) {
    for (const range of ranges) this.add(range);
  }

  /** Returns false if the text is neither an address nor a range. */
  add(range: string): boolean {
    const [, text = '', length] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(range.trim()) ?? [];
    const ipv4 = parseIPv4(text);
    if (ipv4 >= 0) return this.addIPv4(ipv4, Number(length ?? 32));
    const groups = parseIPv6(text);
    const bits = Number(length ?? 128);
    if (!groups || bits > 128) return false;
    const address = unmap(groups);
    if (typeof address === 'number' && bits >= IPV4_IN_IPV6_BITS)
      return this.addIPv4(address, bits - IPV4_IN_IPV6_BITS);
    this.ipv6.set(bits, (this.ipv6.get(bits) ?? new Set<string>()).add(ipv6Network(groups, bits)));
    return true;
  }

  has(address: Address): boolean {
    if (typeof address === 'number') {
      for (const { bits, networks } of this.ipv4) if (networks.has(ipv4Network(address, bits))) return true;
    } else {
      for (const [bits, networks] of this.ipv6) if (networks.has(ipv6Network(address, bits))) return true;
    }
    return false;
  }

  private addIPv4(address: number, bits: number): boolean {
    if (bits > 32) return false;
    const network = ipv4Network(address, bits);
    const sameLength = this.ipv4.find((it) => it.bits === bits);
    if (sameLength) sameLength.networks.add(network);
    else this.ipv4.push({ bits, networks: new Set([network]) });
    return true;
  }
}

const ipv4Network = (address: number, bits: number): number => (bits === 0 ? 0 : address >> (32 - bits));
const ipv6Network = (groups: readonly number[], bits: number): string =>
  String.fromCharCode(...keepPrefix(groups, bits));

export const LOOPBACK_RANGES = ['127.0.0.0/8', '::1'];
export const PRIVATE_RANGES = [
  '10.0.0.0/8',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '169.254.0.0/16',
  'fe80::/10',
  'fc00::/7',
];
