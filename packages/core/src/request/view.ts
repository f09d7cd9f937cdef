import type { UserFunction } from '../config/options.js';
import { type Address, addressKey, formatAddress, parseIPv4 } from './address.js';
import type { ClientFinder } from './client.js';
import { type HeaderSource, readHeader } from './headers.js';
import { Lookup, type Lookups } from './lookup.js';
import { type Pairs, parseCookies, parseQuery } from './pairs.js';
import { normalizeHost, parseTarget, pathOf, type Reading, type Target } from './target.js';

/**
 * A request, as a limiter needs it.
 *
 * @example
 * await limiter.check({ ip: '203.0.113.7', method: 'POST', url: '/login', attributes: { account: 'a@example.com' } });
 */
export interface CheckRequest<Req = unknown> {
  /** The socket's peer, or `unix` for a Unix socket. */
  readonly ip?: string | undefined;
  readonly method?: string | undefined;
  /** The raw request target. */
  readonly url?: string | undefined;
  readonly headers?: HeaderSource | undefined;
  readonly action?: string | undefined;
  /** Ready values. They take precedence over the limiter's `attributes` functions. */
  readonly attributes?: Readonly<Record<string, unknown>> | undefined;
  /** What user functions receive. By default, this request. */
  readonly native?: Req;
}

/** What a view needs from its limiter. */
export interface ViewHost {
  readonly clients: ClientFinder;
  readonly attributes: ReadonlyMap<string, UserFunction>;
  now(): number;
  inspectClient(view: RequestView, found: boolean): void;
  warn(code: string, message: string, subject?: string): void;
}

/** A request as rules read it. Each part is parsed when first asked for. */
export class RequestView {
  /** The reading of the path that the current rule is being tried with. Undefined means the cleaned one. */
  reading: Reading | undefined = undefined;
  /** What the current rule's patterns have captured. */
  params: Readonly<Record<string, string>> | undefined = undefined;
  private key: string | undefined | null = null;
  private address: Address | undefined | null = null;
  private upperMethod: string | undefined = undefined;
  private parsedTarget: Target | undefined = undefined;
  private queryPairs: Pairs | undefined = undefined;
  private cookiePairs: Pairs | undefined = undefined;

  constructor(
    readonly request: CheckRequest,
    readonly host: ViewHost,
    public lookups: Lookups | undefined,
  ) {}

  get peer(): string {
    const { ip } = this.request;
    return typeof ip === 'string' ? ip : '';
  }

  client(): Address | undefined {
    if (this.address === null) this.address = this.host.clients.find(this.peer, this);
    return this.address;
  }

  clientText(): string | undefined {
    const address = this.client();
    return address === undefined ? undefined : formatAddress(address);
  }

  clientKey(): string | undefined {
    if (this.key === null) {
      this.key = this.directIPv4() ?? this.keyOfClient();
      this.host.inspectClient(this, this.key !== undefined);
    }
    return this.key;
  }

  /** The usual case needs no formatting: the peer is the client, and its text is already canonical. */
  private directIPv4(): string | undefined {
    if (this.host.clients.trustsProxies) return undefined;
    const { peer } = this;
    if (parseIPv4(peer) >= 0) return peer;
    return peer.startsWith('::ffff:') && parseIPv4(peer, 7) >= 0 ? peer.slice(7) : undefined;
  }

  private keyOfClient(): string | undefined {
    const address = this.client();
    return address === undefined ? undefined : addressKey(address, this.host.clients.ipv6Prefix);
  }

  method(): string | undefined {
    this.upperMethod ??= this.request.method?.toUpperCase();
    return this.upperMethod;
  }

  target(): Target {
    this.parsedTarget ??= parseTarget(this.request.url ?? '');
    return this.parsedTarget;
  }

  /** Undefined for work that has no URL, which no path pattern matches. */
  pathReading(): Reading | undefined {
    return this.request.url === undefined ? undefined : (this.reading ?? this.target().cleaned);
  }

  path(): string | undefined {
    const reading = this.pathReading();
    return reading && pathOf(reading);
  }

  hostName(): string | undefined {
    const authority = this.header(':authority') ?? this.header('host') ?? this.target().authority;
    return authority === undefined ? undefined : normalizeHost(authority);
  }

  /** Every line of a header. Node has already joined most repeated ones. */
  headerLines(name: string): string | readonly string[] | undefined {
    const { headers, native } = this.request;
    // Only a hand-written request can have names that are not in lower case.
    return headers ? readHeader(headers, name, native === undefined) : undefined;
  }

  header(name: string): string | undefined {
    const lines = this.headerLines(name);
    return typeof lines === 'object' ? lines.join(name === 'cookie' ? '; ' : ', ') : lines;
  }

  cookies(name: string): readonly string[] | undefined {
    this.cookiePairs ??= parseCookies(this.header('cookie') ?? '');
    return this.cookiePairs.get(name);
  }

  queryValues(name: string): readonly string[] | undefined {
    this.queryPairs ??= parseQuery(this.target().query);
    return this.queryPairs.get(name);
  }

  param(name: string): string | undefined {
    return this.params && Object.hasOwn(this.params, name) ? this.params[name] : undefined;
  }

  action(): unknown {
    return this.request.action ?? this.attribute('action');
  }

  attribute(name: string): unknown {
    const ready = this.request.attributes;
    if (ready && Object.hasOwn(ready, name)) return ready[name];
    const read = this.host.attributes.get(name);
    return read && this.call(read);
  }

  /** A user function's value. Throws its `Lookup` if it has none. */
  call(userFunction: UserFunction): unknown {
    this.lookups ??= new Map();
    let lookup = this.lookups.get(userFunction);
    if (!lookup) {
      lookup = Lookup.run(userFunction, this.request.native ?? this.request);
      this.lookups.set(userFunction, lookup);
    }
    return lookup.read();
  }
}
