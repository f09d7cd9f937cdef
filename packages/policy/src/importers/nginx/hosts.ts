import type { Condition } from '@headgate/core';
import { anyOf } from '../conditions.js';
import type { Budget } from './budget.js';
import type { Directive } from './directive.js';
import { grouped, remembered } from './lookups.js';

/** The requests that a server asks for. */
export interface Claims {
  /** Its place among the servers. */
  readonly index: number;
  readonly directive: Directive;
  readonly hosts: readonly string[];
  /** A name that cannot be translated, so that any host may be this server's. */
  readonly vagueName: Directive | undefined;
  /** Addresses and ports, and whether it is their `default_server`. */
  readonly sockets: ReadonlyMap<string, boolean>;
}

interface Socket {
  readonly name: string;
  readonly defaultServer: Claims;
  readonly firstAbsent: Claims | undefined;
  readonly hosts: ReadonlySet<string>;
  /** The hosts that each wildcard would cover. */
  readonly covered: ReadonlyMap<string, readonly string[]>;
}

/** How nginx shares out hosts among servers. */
export class Hosts {
  private readonly sockets = new Map<string, Socket>();
  private readonly firstToName = new Map<string, Claims>();
  private readonly byDefaultServer: readonly Socket[];

  constructor(
    all: readonly Claims[],
    private readonly budget: Budget,
  ) {
    for (const server of all) {
      budget.spend(server.sockets.size * server.hosts.join().length);
      for (const host of server.hosts) remembered(this.firstToName, host, () => server);
    }
    for (const [name, servers] of grouped(all, ({ sockets }) => sockets.keys())) {
      const hosts = new Set(servers.flatMap((it) => it.hosts));
      this.sockets.set(name, {
        name,
        defaultServer: servers.find((it) => it.sockets.get(name)) ?? (servers[0] as Claims),
        firstAbsent: all.find((it) => !it.sockets.has(name)),
        hosts,
        covered: grouped(hosts, wildcardsOver),
      });
    }
    this.byDefaultServer = [...this.sockets.values()].sort(
      (one, other) => one.defaultServer.index - other.defaultServer.index,
    );
  }

  /** The requests that a server takes, as far as their host shows. Undefined if it takes none. */
  conditionOf(own: Claims): Condition | undefined {
    const ownHosts = new Set(own.hosts);
    const exceptForeign = (hosts: Iterable<string>): Condition => {
      const host = this.budget.written([...hosts].filter((it) => !ownHosts.has(it)));
      return host.length > 0 ? { not: { host } } : {};
    };
    const options = this.socketsOf(own).flatMap(({ defaultServer, hosts, covered }): Condition[] => {
      // An exact name wins over a wildcard, and a longer wildcard over a shorter one.
      const claim = (host: string): Condition => ({ host, ...exceptForeign(covered.get(host) ?? []) });
      if (!own.vagueName && own !== defaultServer) return [...ownHosts].map(claim);
      const isContested = (host: string): boolean =>
        wildcardsOver(host).some((it) => hosts.has(it) && !ownHosts.has(it));
      return [exceptForeign(hosts), ...[...ownHosts].filter(isContested).map(claim)];
    });
    return options.length > 0 ? anyOf(options) : undefined;
  }

  /** The first earlier server that takes some of the same hosts: by name, or as the default of a port of its own. */
  rivalOf(own: Claims): Claims | undefined {
    const rivals = [
      ...own.hosts.map((host) => this.firstToName.get(host)),
      ...this.socketsOf(own).map((it) => (it.defaultServer === own ? it.firstAbsent : undefined)),
      this.byDefaultServer.find(({ name }) => !own.sockets.has(name))?.defaultServer,
    ];
    const first = rivals.reduce((one: Claims, other) => (other && other.index < one.index ? other : one), own);
    return first === own ? undefined : first;
  }

  private socketsOf({ sockets }: Claims): Socket[] {
    return [...sockets.keys()].map((name) => this.sockets.get(name) as Socket);
  }
}

function wildcardsOver(host: string): string[] {
  return [...host.matchAll(/\./g)].map(({ index }) => `*${host.slice(index)}`);
}
