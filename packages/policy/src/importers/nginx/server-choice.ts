import { quote } from '@headgate/core/internal';
import type { Findings } from '../findings.js';
import { type Block, type Directive, descendants, NginxError, named } from './directive.js';
import type { Claims } from './hosts.js';
import { inherited } from './limits.js';
import { finalReturn } from './returns.js';

const LOCAL_SOCKET = /^(?:127\.|\[::1\]|localhost(?::|$)|unix:)/i;
const WEB_PORTS = ['80', '443'];
const MOST_LISTED = 20;

/** Each of `wanted` is a name, a port, an address as `listen` has it, or `NAME:PORT`. */
export function chosenServers(all: readonly Claims[], wanted: readonly string[]): Claims[] {
  const labels = new Map(all.map((server) => [server, labelsOf(server)]));
  const chosen = wanted.flatMap((label) => {
    const text = label.trim().toLowerCase();
    const found = all.filter((server) => labels.get(server)?.(text));
    if (found.length > 0) return found;
    const known = [...new Set(all.slice(0, MOST_LISTED).map(describe))].join(', ');
    const message = `no server that passes requests on is ${quote(label)}. There are: ${known || 'none'}`;
    throw new NginxError({ path: '', message });
  });
  return [...new Set(chosen)].sort((one, other) => one.index - other.index);
}

/** Leaves out the servers that the public cannot reach, unless that would leave none, as behind another proxy. */
export function publicServers(all: readonly Claims[], http: Block, findings: Findings): readonly Claims[] {
  const isLocal = ({ sockets }: Claims): boolean => [...sockets.keys()].every((it) => LOCAL_SOCKET.test(it));
  const serving = all.filter(({ directive }) => !finalReturn(directive.block) && !deniesPublic(directive));
  const hasPublic = serving.some((it) => !isLocal(it));
  const openSockets = new Set(serving.flatMap(({ sockets }) => [...sockets.keys()]));
  const isShutPort = ({ directive, sockets }: Claims): boolean =>
    deniesPublic(directive) && [...sockets.keys()].every((it) => !openSockets.has(it) && !isPublicPort(it));
  const proxied = proxiedPorts(http);
  return all.filter((server) => {
    const { directive, sockets } = server;
    const isIdle = isLocal(server) && !hasLimits(directive);
    const isLeftOut = (hasPublic && isLocal(server)) || ((serving.length > 0 || isIdle) && isShutPort(server));
    if (!isLeftOut) return true;
    const remark = `${describe(server)} is left out: the public cannot reach it, and a rule cannot see the port. Choose it with --server`;
    const isBehindAnother = hasLimits(directive) && [...sockets.keys()].some((it) => proxied.has(portOf(it)));
    if (isBehindAnother) findings.at(directive).untranslated(`${remark}, since another server passes requests to it`);
    else findings.at(directive).note(remark);
    return false;
  });
}

function isPublicPort(socket: string): boolean {
  return WEB_PORTS.includes(portOf(socket)) && !LOCAL_SOCKET.test(socket);
}

/** The local ports that `proxy_pass` or an `upstream` names. */
function proxiedPorts(http: Block): Set<string> {
  const peers = named([...descendants(http)], 'proxy_pass', 'server');
  const addresses = peers.map(({ args }) => args[0]?.replace(/^\w+:\/\//, '') ?? '');
  return new Set(addresses.filter((it) => LOCAL_SOCKET.test(it)).map(portOf));
}

/**
 * Whether `deny all` ends the list of every location. A server that only guards some paths of a site does not count.
 */
function deniesPublic(server: Directive): boolean {
  const { block = [] } = server;
  const isShut = (blocks: Block[]): boolean =>
    inherited(blocks, 'allow', 'deny').find(({ args }) => args[0] === 'all')?.name === 'deny';
  const locations = named([...descendants(block)], 'location');
  const areAllShut = locations.every((it) => isShut([block, it.block ?? []]));
  const coversRest = isShut([block]) || locations.some(({ args }) => args.join() === '/');
  const isStatusPage = [...descendants(block)].some(({ name }) =>
    /^(?:stub_status|api|vhost_traffic_status_display)$/.test(name),
  );
  return areAllShut && (coversRest || isStatusPage);
}

function hasLimits({ block = [] }: Directive): boolean {
  return named([...descendants(block)], 'limit_req', 'limit_conn').length > 0;
}

/** Of a Unix socket, its path. */
function portOf(socket: string): string {
  return /^unix:([^:]*)/.exec(socket)?.[1] ?? /(?:^|:)(\d+)(?:[/$]|$)/.exec(socket)?.[1] ?? '80';
}

function labelsOf({ directive, sockets }: Claims): (label: string) => boolean {
  const names = new Set(
    named(directive.block, 'server_name').flatMap(({ args }) => args.map((it) => it.toLowerCase())),
  );
  const addresses = new Set([...sockets.keys()].map((it) => it.toLowerCase()));
  const ports = new Set([...sockets.keys()].map(portOf));
  return (label) => {
    const [, name = '', port = ''] = /^(.+):(\d+)$/.exec(label) ?? [];
    return names.has(label) || ports.has(label) || addresses.has(label) || (names.has(name) && ports.has(port));
  };
}

function describe({ directive, sockets }: Claims): string {
  const [socket = ''] = sockets.keys();
  const name = named(directive.block, 'server_name')[0]?.args[0];
  return name && !socket.startsWith('unix:') ? `${name}:${portOf(socket)}` : socket;
}
