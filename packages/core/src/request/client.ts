import type { Field } from '../config/field.js';
import { type Address, parseAddress } from './address.js';
import { forwardedEntries, forwardedForEntries } from './forwarded.js';
import { AddressRanges, LOOPBACK_RANGES, PRIVATE_RANGES } from './ranges.js';

const UNIX_PEER = 'unix';
const NAMED_RANGES = new Map([
  ['loopback', LOOPBACK_RANGES],
  ['private', PRIVATE_RANGES],
  [UNIX_PEER, []],
]);
const nearby = new AddressRanges([...LOOPBACK_RANGES, ...PRIVATE_RANGES]);

interface HeaderReader {
  header(name: string): string | undefined;
}

/** Whether the address at this hop (0 is the peer, undefined is a Unix socket) is a proxy of ours. */
type Trust = (address: Address | undefined, hop: number) => boolean;

export interface ClientFinder {
  readonly ipv6Prefix: number;
  readonly trustsProxies: boolean;
  find(peer: string, request: HeaderReader): Address | undefined;
  /** Whether the request seems to have come through a proxy that nobody has declared. */
  suspectsProxy(peer: string, request: HeaderReader): boolean;
}

export function compileClientFinder(options: Field): ClientFinder {
  const trust = compileTrust(options.get('trustProxy'));
  const header = options.get('ipHeader');
  const headerName = (header.given && header.headerName()) || 'x-forwarded-for';
  const entriesOf = entryReader(headerName);
  const declared = options.get('trustProxy').given;
  return {
    ipv6Prefix: options.get('ipv6Prefix').whole(1, 128) ?? 56,
    trustsProxies: trust !== undefined,

    find(peer, request) {
      let address = parseAddress(peer);
      if (!trust || (address === undefined && peer !== UNIX_PEER) || !trust(address, 0)) return address;
      let hop = 0;
      for (const entry of entriesOf(request.header(headerName) ?? '')) {
        const next = parseAddress(entry);
        if (next === undefined) break;
        address = next;
        if (!trust(address, ++hop)) break;
      }
      return address;
    },

    suspectsProxy(peer, request) {
      if (declared || !(request.header(headerName) ?? request.header('forwarded') ?? request.header('x-real-ip'))) {
        return false;
      }
      const address = parseAddress(peer);
      return address === undefined ? peer === UNIX_PEER : nearby.has(address);
    },
  };
}

function entryReader(headerName: string): (header: string) => Iterable<string> {
  if (headerName === 'x-forwarded-for') return forwardedForEntries;
  return headerName === 'forwarded' ? forwardedEntries : (header) => [header];
}

function compileTrust(field: Field): Trust | undefined {
  const { value } = field;
  if (value === undefined || value === false) return undefined;
  if (value === true || value === 'true') {
    return field.report(
      'true would believe any X-Forwarded-For header, so every client could forge its address and escape its limit. ' +
        `List your proxies, such as ['10.0.0.0/8'], or give the number of hops`,
    );
  }
  if (typeof value === 'number' || (typeof value === 'string' && /^\s*\d+\s*$/.test(value))) {
    const hops = field.whole(0) ?? 0;
    return hops > 0 ? (_address, hop) => hop < hops : undefined;
  }
  const ranges = new AddressRanges();
  let trustsUnix = false;
  // An environment variable gives a list as one text with commas.
  for (const item of (typeof value === 'string' && value.includes(',')
    ? field.withValue(value.split(','))
    : field
  ).items()) {
    const text = typeof item.value === 'string' ? item.value.trim().toLowerCase() : '';
    trustsUnix ||= text === UNIX_PEER;
    if (!(NAMED_RANGES.get(text) ?? [text]).every((range) => ranges.add(range))) {
      item.expected(`an address, a CIDR range, 'loopback', 'private' or 'unix'`);
    }
  }
  return (address) => (address === undefined ? trustsUnix : ranges.has(address));
}
