import type { Field } from '../config/field.js';
import { type Address, type Client, parseAddress, parseIPv4, readClient } from './address.js';
import type { CheckRequest } from './check-request.js';
import { type Entries, ForwardedForEntries, forwardedEntries } from './forwarded.js';
import type { HeaderSource } from './headers.js';
import { AddressRanges, LOOPBACK_RANGES, PRIVATE_RANGES } from './ranges.js';

const UNIX_PEER = 'unix';
/** The peer where a handler is shown no socket. It has no address, so only a number of hops can trust it. */
export const PLATFORM_PEER = 'platform';
/** Where proxies and hosting platforms write a client's address. */
const ADDRESS_HEADERS = [
  'x-forwarded-for',
  'forwarded',
  'x-real-ip',
  'cf-connecting-ip',
  'fastly-client-ip',
  'fly-client-ip',
  'true-client-ip',
  'x-nf-client-connection-ip',
  'x-vercel-forwarded-for',
];
const NAMED_RANGES = new Map([
  ['loopback', LOOPBACK_RANGES],
  ['private', PRIVATE_RANGES],
  [UNIX_PEER, []],
]);
/** Carrier-grade NAT's range, which Kubernetes networks, Tailscale and some hosts give to their proxies. */
const SHARED_RANGE = '100.64.0.0/10';
const nearby = new AddressRanges([...LOOPBACK_RANGES, ...PRIVATE_RANGES, SHARED_RANGE]);

/** Looking for forwarding headers costs some frameworks 2% of a request, so after this many it looks at a sample. */
const THOROUGH_INSPECTIONS = 1000;
/** A prime, so that it does not fall in step with a client's pattern. */
const SAMPLE_ONE_IN = 61;

interface HeaderReader {
  header(name: string): string | undefined;
}

export type Warn = (code: string, message: string, subject?: string) => void;

/** As much of a request's view as shows a likely mistake. */
interface Inspected extends HeaderReader {
  readonly peer: string;
  readonly context: { readonly warn: Warn | undefined };
}

/** The peer of a request that a caller has described without an `ip`. */
export type DefaultPeer = (headers: HeaderSource) => string | undefined;

/** Whether the address at this hop (0 is the peer) is a proxy of ours. */
type Trust = (address: Address | typeof UNIX_PEER | typeof PLATFORM_PEER, hop: number) => boolean;

/** Finds a request's client behind the proxies that are trusted, and warns where that is likely to be set up wrongly. */
export class ClientFinder {
  readonly ipv6Prefix: number;
  /** Set by an adapter whose users are shown no socket. */
  defaultPeer: DefaultPeer | undefined = undefined;
  private readonly trust: Trust | undefined;
  private readonly isTrustDeclared: boolean;
  private readonly isHeaderDeclared: boolean;
  private readonly headerName: string;
  private readonly entriesOf: (header: string) => Entries;
  private latestProxy: string | undefined = undefined;
  private hasWarnedOfNoAddress = false;
  private inspections = 0;
  private untilInspection = 1;

  constructor(options: Field) {
    const header = options.get('ipHeader');
    this.trust = compileTrust(options.get('trustProxy'));
    this.isTrustDeclared = options.get('trustProxy').given;
    this.isHeaderDeclared = header.given;
    this.headerName = (header.given && header.headerName()) || 'x-forwarded-for';
    this.entriesOf = entryReader(this.headerName);
    this.ipv6Prefix = options.get('ipv6Prefix').whole(1, 128) ?? 56;
  }

  /** Empty if it is unknown. An adapter's request, which has `reported`, lacks an `ip` only if its socket lost it. */
  peerOf({ ip, headers, reported }: CheckRequest): string {
    if (typeof ip === 'string') return ip;
    if (!headers || reported || !this.defaultPeer) return '';
    if (headers instanceof Promise) throw new TypeError("the request's headers are a promise: await them first");
    return this.defaultPeer(headers) ?? '';
  }

  find(peer: string, request: HeaderReader): Client | undefined {
    return (this.trust && this.behindProxies(this.trust, peer, request)) ?? readClient(peer);
  }

  warnOfIgnoredHeader({ warn }: Inspected['context']): void {
    if (!this.isHeaderDeclared || this.isTrustDeclared) return;
    warn?.(
      'UNTRUSTED_PROXY',
      'ipHeader is set, but trustProxy is not, so the header is ignored and all the clients behind a proxy share ' +
        'one counter. List your proxies in trustProxy',
    );
  }

  inspect(request: Inspected, hasAddress: boolean): void {
    const { warn } = request.context;
    if (warn === undefined) return;
    if (!this.isTrustDeclared && --this.untilInspection <= 0) this.lookForProxy(request, warn);
    if (hasAddress || this.hasWarnedOfNoAddress) return;
    this.hasWarnedOfNoAddress = true;
    const advice = request.peer === PLATFORM_PEER ? `. ${this.platformAdvice(request)}` : '';
    warn('NO_CLIENT_ADDRESS', `a request has no client address. All such requests share one counter${advice}`);
  }

  private behindProxies(isProxy: Trust, peer: string, request: HeaderReader): Client | undefined {
    if (peer !== this.latestProxy) {
      const address = peer === UNIX_PEER || peer === PLATFORM_PEER ? peer : parseAddress(peer);
      if (address === undefined || !isProxy(address, 0)) return undefined;
      this.latestProxy = peer;
    }
    const entries = this.entriesOf(request.header(this.headerName) ?? '');
    let client: Client | undefined;
    let hop = 0;
    for (let entry = entries.next(); entry !== undefined; entry = entries.next()) {
      const quad = parseIPv4(entry);
      const next = quad >= 0 ? quad : parseAddress(entry);
      if (next === undefined) break;
      client = quad >= 0 ? entry : next;
      if (!isProxy(next, ++hop)) break;
    }
    return client;
  }

  private lookForProxy(request: Inspected, warn: Warn): void {
    const { peer } = request;
    this.untilInspection = ++this.inspections < THOROUGH_INSPECTIONS ? 1 : SAMPLE_ONE_IN;
    if (peer === PLATFORM_PEER) {
      if (this.addressHeadersOf(request).length === 0) return;
      warn('UNTRUSTED_PROXY', `trustProxy is not set, so no header is believed. ${this.platformAdvice(request)}`);
      return;
    }
    const named = request.header(this.headerName);
    // Next.js writes the peer there itself.
    if (!((named === peer ? undefined : named) ?? request.header('forwarded') ?? request.header('x-real-ip'))) return;
    const address = parseAddress(peer);
    if (address === undefined ? peer !== UNIX_PEER : !nearby.has(address)) return;
    warn(
      'UNTRUSTED_PROXY',
      'a request from a private address has a forwarding header, but trustProxy is not set, so all the clients ' +
        'behind that proxy share one counter. List your proxies in trustProxy, or set it to false',
    );
  }

  private platformAdvice(request: HeaderReader): string {
    const seen = this.addressHeadersOf(request).join(', ') || 'no header with an address';
    return (
      `The handler is shown no socket, and the request has ${seen}. Set trustProxy: 1, and ipHeader to the header ` +
      'that your platform writes'
    );
  }

  /** The names of the request's headers that may hold its client's address. */
  private addressHeadersOf(request: HeaderReader): string[] {
    return [...new Set([this.headerName, ...ADDRESS_HEADERS])].filter((name) => request.header(name));
  }
}

function entryReader(headerName: string): (header: string) => Entries {
  if (headerName === 'x-forwarded-for') return (header) => new ForwardedForEntries(header);
  return (header) => {
    const entries = headerName === 'forwarded' ? forwardedEntries(header) : [header].values();
    return { next: () => entries.next().value };
  };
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
  const list = typeof value === 'string' && value.includes(',') ? field.withValue(value.split(',')) : field;
  for (const item of list.items()) {
    const text = typeof item.value === 'string' ? item.value.trim().toLowerCase() : '';
    trustsUnix ||= text === UNIX_PEER;
    if (!(NAMED_RANGES.get(text) ?? [text]).every((range) => ranges.add(range))) {
      item.expected(`an address, a CIDR range, 'loopback', 'private' or 'unix'`);
    }
  }
  return (address) => (address === UNIX_PEER ? trustsUnix : address !== PLATFORM_PEER && ranges.has(address));
}
