import { type Address, type Client, formatAddress, keyOfClient, parseIPv4 } from './address.js';
import type { CheckRequest } from './check-request.js';
import type { ClientFinder, Warn } from './client.js';
import { readHeader } from './headers.js';
import { type Hidden, Lookup, Lookups, type UserFunction } from './lookup.js';
import { otherMethodsOf } from './method-overrides.js';
import { throwIfMisplaced } from './misplaced.js';
import { findCookie, type Pairs, parseCookies, parseQuery } from './pairs.js';
import { normalizeHost, parseTarget, pathOf, type Target, withRewrites } from './target.js';

/** A request may meet any number of rules, and each value is compared with these. */
const MOST_HIDDEN = 16;

/** What a view needs from its limiter. */
export interface ViewContext {
  readonly clients: ClientFinder;
  readonly attributes: ReadonlyMap<string, UserFunction>;
  now(): number;
  /** Undefined for a request that is only tried out, since what it lacks is no sign of a mistake in the app. */
  readonly warn: Warn | undefined;
}

/** A request as rules read it. Each part is worked out when first asked for, and once. */
export class RequestView {
  private key: string | undefined | null = null;
  private found: Client | undefined | null = null;
  private upperMethod: string | undefined = undefined;
  private methods: readonly string[] | undefined = undefined;
  private parsedTarget: Target | undefined = undefined;
  private hosts: readonly string[] | undefined = undefined;
  private queryPairs: Pairs | undefined = undefined;
  /** Null until one cookie has been read. */
  private cookiePairs: Pairs | undefined | null = null;
  private hidden: Hidden | undefined;
  /** False until it has been looked for. */
  private foundRoute: string | null | undefined | false = false;

  constructor(
    readonly request: CheckRequest,
    readonly context: ViewContext,
    /** Those of earlier mounts too. */
    public lookups: Lookups | undefined,
  ) {
    this.hidden = lookups?.hidden;
  }

  get peer(): string {
    return this.context.clients.peerOf(this.request);
  }

  client(): Address | undefined {
    const client = this.findClient();
    return typeof client === 'string' ? parseIPv4(client) : client;
  }

  clientText(): string | undefined {
    const address = this.client();
    return address === undefined ? undefined : formatAddress(address);
  }

  clientKey(): string | undefined {
    if (this.key === null) {
      const client = this.findClient();
      this.key = client === undefined ? undefined : keyOfClient(client, this.context.clients.ipv6Prefix);
      this.context.clients.inspect(this, this.key !== undefined);
    }
    return this.key;
  }

  method(): string | undefined {
    this.upperMethod ??= this.request.method?.toUpperCase();
    return this.upperMethod;
  }

  /** The further readings of the method, which an override gives. */
  otherMethods(): readonly string[] {
    const { reported, native } = this.request;
    if (this.methods !== undefined) return this.methods;
    const methods = otherMethodsOf(this.method(), reported?.originalMethod?.(native), this);
    this.methods = methods.length > 0 && reported?.repeatsOverridden?.(native) ? [] : methods;
    return this.methods;
  }

  /** Undefined for work that has no URL, which no path pattern matches. */
  target(): Target | undefined {
    return this.targetIfAny() ?? throwIfMisplaced(this.request, 'path');
  }

  /** The same for a caller that can do without one. */
  targetIfAny(): Target | undefined {
    const { url, rewrites } = this.request;
    if (url === undefined || this.parsedTarget !== undefined) return this.parsedTarget;
    const sent = parseTarget(url ?? '');
    this.parsedTarget = rewrites ? withRewrites(sent, rewrites) : sent;
    return this.parsedTarget;
  }

  /** Every host that the request names, the framework's first. */
  hostNames(): readonly string[] {
    this.hosts ??= this.readHosts();
    if (this.hosts.length === 0) throwIfMisplaced(this.request, 'host');
    return this.hosts;
  }

  /** Every line of a header. Node has already joined most repeated ones. */
  headerLines(name: string): string | readonly string[] | undefined {
    const { headers, native } = this.request;
    // Only a hand-written request can have names that are not in lower case.
    return headers === undefined || headers === null ? undefined : readHeader(headers, name, native === undefined);
  }

  header(name: string): string | undefined {
    const lines = this.headerLines(name);
    return typeof lines === 'object' ? lines.join(name === 'cookie' ? '; ' : ', ') : lines;
  }

  /** A cookie's values under each reading of the header, the framework's first. */
  cookieReadings(name: string): readonly unknown[] {
    const { reported, native } = this.request;
    const own = this.cookiePairs ? this.cookiePairs.get(name) : this.readCookie(name);
    return reported?.cookie ? [reported.cookie(native, name, own), own] : [own];
  }

  /** A parameter's values under each reading of the query, the framework's first. */
  queryReadings(name: string): readonly unknown[] {
    const { reported, native } = this.request;
    if (!this.targetIfAny()?.query) throwIfMisplaced(this.request, 'query');
    const own = this.queryAsSent(name);
    return reported?.query ? [reported.query(native, name, own), own] : [own];
  }

  queryAsSent(name: string): readonly string[] | undefined {
    if (this.queryPairs === undefined && !this.request.url?.includes('?')) return undefined;
    this.queryPairs ??= parseQuery(this.targetIfAny()?.query ?? '');
    return this.queryPairs.get(name);
  }

  /** Like `attribute` and `call`, it gives a `Lookup` in place of a value that is pending or has failed. */
  action(): unknown {
    return this.request.action ?? this.attribute('action');
  }

  /** Null if the app has no route for the request, and undefined if nobody can tell. */
  route(): unknown {
    const named = this.attribute('route');
    if (named !== undefined && named !== null && named !== '') return named;
    if (this.foundRoute === false) {
      const { route, native } = this.request;
      this.foundRoute =
        typeof route === 'function' ? route(native as never, [this.method() ?? '', ...this.otherMethods()]) : route;
    }
    return this.foundRoute;
  }

  attribute(name: string): unknown {
    const ready = this.request.attributes;
    if (ready && Object.hasOwn(ready, name)) return ready[name];
    const read = this.context.attributes.get(name);
    return read === undefined ? undefined : this.call(read);
  }

  /** Undefined unless the attribute can be read without running a function. */
  knownAttribute(name: string): { value: unknown } | undefined {
    const read = this.context.attributes.get(name);
    const isKnown = !read || Object.hasOwn(this.request.attributes ?? {}, name) || this.lookups?.of(read);
    return isKnown ? { value: this.attribute(name) } : undefined;
  }

  call(userFunction: UserFunction): unknown {
    let lookup = this.lookups?.of(userFunction);
    if (lookup === undefined) {
      lookup = Lookup.run(userFunction, this.request.native ?? this.request);
      this.lookups ??= new Lookups();
      this.lookups.hidden = this.hidden;
      this.lookups.add(lookup);
    }
    return lookup.read();
  }

  /** One object for a value, however many rules have it in their key. */
  hideOnce<Made extends Hidden>(value: string, Kind: new (value: string, earlier: Made | undefined) => Made): Made {
    let count = 0;
    for (let known = this.hidden; known !== undefined; known = known.earlier, count++) {
      if (known.value === value) return known as Made;
    }
    const made = new Kind(value, this.hidden as Made | undefined);
    if (count < MOST_HIDDEN) this.hidden = made;
    if (this.lookups !== undefined) this.lookups.hidden = this.hidden;
    return made;
  }

  /** The values that keys hold as digests. */
  hiddenValues(): string[] {
    const values: string[] = [];
    for (let known = this.hidden; known !== undefined; known = known.earlier) values.push(known.value);
    return values;
  }

  /** For events and logs, which need no part, and so miss none. */
  summary(): Record<'client' | 'method' | 'path' | 'host', string | undefined> {
    const target = this.targetIfAny();
    const host = (this.hosts ?? this.readHosts())[0];
    return { client: this.clientText(), method: this.method(), path: target && pathOf(target.sent), host };
  }

  private findClient(): Client | undefined {
    if (this.found === null) this.found = this.context.clients.find(this.peer, this);
    return this.found;
  }

  /** Most requests are asked for one cookie. From the second on, parsing them all bounds the work. */
  private readCookie(name: string): readonly string[] | undefined {
    const header = this.header('cookie') ?? throwIfMisplaced(this.request, 'cookie') ?? '';
    this.cookiePairs = this.cookiePairs === null ? undefined : parseCookies(header);
    return this.cookiePairs ? this.cookiePairs.get(name) : findCookie(header, name);
  }

  private readHosts(): string[] {
    const { reported, native } = this.request;
    const given = reported?.host?.(native);
    const seen: unknown[] = Array.isArray(given) ? given : [given];
    const named = [...seen, this.header(':authority'), this.header('host'), this.targetIfAny()?.authority];
    const hosts = named.filter((it) => typeof it === 'string').map(normalizeHost);
    // A framework may leave a user or padding in the name.
    for (const host of seen) if (typeof host === 'string' && /[@\s]/.test(host)) hosts.push(host.toLowerCase());
    return hosts;
  }
}
