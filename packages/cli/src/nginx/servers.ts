import type { Condition } from '@headgate/core';
import { anyOf } from '@headgate/policy/internal';
import { type Block, type Directive, descendants, named } from './directive.js';
import type { Findings } from './findings.js';

const HOST = /^(?:\*?\.)?\w[\w.-]*$/;

export interface Server {
  readonly directive: Directive;
  /** `$server_name`. */
  readonly name: string;
  /** The requests that it takes, as far as their host shows. Undefined if it takes none. */
  readonly hosts: Condition | undefined;
}

interface Claims {
  readonly directive: Directive;
  readonly hosts: readonly string[];
  /** A name that cannot be translated, so that any host may be this server's. */
  readonly vagueName: Directive | undefined;
  /** Addresses and ports, and whether it is their `default_server`. */
  readonly sockets: ReadonlyMap<string, boolean>;
}

/** The servers whose requests may reach an app. A fragment without any stands for one. */
export function serversOf(http: Block, findings: Findings): Server[] {
  const declared = named(http, 'server').filter(({ block }) => block);
  const loose = named(http, 'location');
  const [first] = [...loose, ...http];
  if (first && (declared.length === 0 || loose.length > 0)) {
    declared.push({ ...first, word: 'server', name: 'server', args: [], block: loose });
  }
  const all = declared.filter((server) => !turnsAllAway(server)).map(claimsOf);
  const servers = all.map((own) => ({
    directive: own.directive,
    name: named(own.directive.block, 'server_name')[0]?.args[0]?.toLowerCase() ?? '',
    hosts: hostCondition(own, all),
  }));
  for (const own of all.length > 1 ? all : []) {
    if (own.vagueName) findings.note(own.vagueName, 'its limits apply to every host that no other server names');
    const rival = all.slice(0, all.indexOf(own)).find((other) => overlap(own, other, all));
    if (!rival) continue;
    const other = `the server on line ${rival.directive.line} of ${rival.directive.file}`;
    findings.note(own.directive, `a rule cannot see the port, so some hosts meet its limits and those of ${other}`);
  }
  return servers;
}

/** A redirect to HTTPS, or a catch-all. `return` acts before any limit does, unless a request can get past it. */
function turnsAllAway({ block = [] }: Directive): boolean {
  const place = block.findIndex(({ name }) => name === 'return');
  const earlier = [...descendants(block.slice(0, place).filter(({ name }) => name !== 'location'))];
  const skipsIt = ({ name, args }: Directive): boolean =>
    name === 'break' || (name === 'rewrite' && ['last', 'break'].includes(args[2] ?? ''));
  return place >= 0 && !block[place]?.args[0]?.startsWith('2') && !earlier.some(skipsIt);
}

function claimsOf(directive: Directive): Claims {
  const naming = named(directive.block, 'server_name');
  const names = naming.flatMap(({ args }) => args).filter((name) => name !== '_' && HOST.test(name));
  const listens = named(directive.block, 'listen').map(({ args }) => args);
  const sockets = new Map<string, boolean>();
  for (const [address = '', ...flags] of listens.length > 0 ? listens : [['80']]) {
    const socket = address.replace(/^(?:\*|0\.0\.0\.0):/, '');
    sockets.set(socket, flags.includes('default_server') || flags.includes('default'));
  }
  return {
    directive,
    hosts: names.map((it) => it.toLowerCase()).flatMap((it) => (it.startsWith('.') ? [it.slice(1), `*${it}`] : it)),
    vagueName: naming.find(({ args }) => args.some((name) => name !== '' && !HOST.test(name))),
    sockets,
  };
}

function isDefault(server: Claims, socket: string, all: readonly Claims[]): boolean {
  return server === (all.find((it) => it.sockets.get(socket)) ?? all.find((it) => it.sockets.has(socket)));
}

function hostCondition(own: Claims, all: readonly Claims[]): Condition | undefined {
  const options = [...own.sockets.keys()].flatMap((socket): Condition[] => {
    const others = all.filter((it) => it !== own && it.sockets.has(socket)).flatMap(({ hosts }) => hosts);
    const foreign = others.filter((host) => !own.hosts.includes(host));
    const except = (hosts: string[]): Condition => (hosts.length > 0 ? { not: { host: hosts } } : {});
    // An exact name wins over a wildcard, and a longer wildcard over a shorter one.
    const claim = (host: string): Condition => ({ host, ...except(foreign.filter((other) => covers(host, other))) });
    if (!own.vagueName && !isDefault(own, socket, all)) return own.hosts.map(claim);
    return [except(foreign), ...own.hosts.filter((host) => foreign.some((other) => covers(other, host))).map(claim)];
  });
  return options.length > 0 ? anyOf(options) : undefined;
}

function covers(wildcard: string, host: string): boolean {
  return wildcard.startsWith('*') && host.endsWith(wildcard.slice(1));
}

function overlap(one: Claims, other: Claims, all: readonly Claims[]): boolean {
  const catchesHostsOf = (server: Claims, rival: Claims): boolean =>
    [...server.sockets.keys()].some((socket) => !rival.sockets.has(socket) && isDefault(server, socket, all));
  return (
    one.hosts.some((host) => other.hosts.includes(host)) || catchesHostsOf(one, other) || catchesHostsOf(other, one)
  );
}
