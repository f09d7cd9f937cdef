import type { Condition } from '@headgate/core';
import type { Findings } from '../findings.js';
import { type Budget, STEPS } from './budget.js';
import { type Block, type Directive, descendants, named } from './directive.js';
import { type Claims, Hosts } from './hosts.js';
import { ENFORCING } from './limits.js';
import { finalReturn, refuses } from './returns.js';
import { chosenServers, publicServers } from './server-choice.js';

/** No longer than DNS allows. */
const HOST = /^(?:\*?\.)?\w[\w.-]{0,253}$/;

export interface Server {
  readonly directive: Directive;
  readonly claims: Claims;
  /** `$server_name`. */
  readonly name: string;
  /** The requests that it takes, as far as their host shows. Undefined if it takes none. */
  readonly hosts: Condition | undefined;
}

/** The servers whose requests may reach an app, or the `wanted` ones. A fragment without any stands for one. */
export function serversOf(http: Block, wanted: readonly string[], findings: Findings, budget: Budget): Server[] {
  const declared = named(http, 'server').filter(({ block }) => block);
  const loose = named(http, 'location', 'if', 'return', 'rewrite');
  const [first] = [...loose, ...http];
  if (first && (declared.length === 0 || loose.length > 0)) {
    declared.push({ ...first, word: 'server', name: 'server', args: [], block: loose });
  }
  budget.spend(declared.length * STEPS.server);
  const candidates = declared.filter((server) => !turnsAllAway(server)).map(claimsOf);
  const kept = wanted.length > 0 ? chosenServers(candidates, wanted) : publicServers(candidates, http, findings);
  const all = kept.map((claims, index) => ({ ...claims, index }));
  const hosts = new Hosts(all, budget);
  const servers = all.map((own) => ({
    directive: own.directive,
    claims: own,
    name: named(own.directive.block, 'server_name')[0]?.args[0]?.toLowerCase() ?? '',
    hosts: hosts.conditionOf(own),
  }));
  for (const own of all.length > 1 ? all : []) {
    if (own.vagueName) findings.at(own.vagueName).note('its limits apply to every host that no other server names');
    const rival = hosts.rivalOf(own);
    if (!rival) continue;
    const other = `the server on line ${rival.directive.line} of ${rival.directive.file}`;
    const remark = `a rule cannot see the port, so some hosts meet its limits and those of ${other}. Choose with --server`;
    findings.at(own.directive).note(remark);
  }
  return servers;
}

/**
 * A redirect to HTTPS, perhaps with a folder for certificates, or a catch-all that answers as if nothing were there.
 */
function turnsAllAway({ block = [] }: Directive): boolean {
  const ending = finalReturn(block);
  if (ending) return !ending.args[0]?.startsWith('2') && !refuses(ending);
  const root = named(block, 'location').find(({ args }) => args.join() === '/');
  const acts = (it: Directive): boolean =>
    it.name.endsWith('_pass') || (ENFORCING.includes(it.name) && it.name !== 'allow') || refuses(it);
  return /^(?:30|http|\$scheme)/.test(finalReturn(root?.block)?.args[0] ?? '') && ![...descendants(block)].some(acts);
}

function claimsOf(directive: Directive, index: number): Claims {
  const naming = named(directive.block, 'server_name');
  const names = naming.flatMap(({ args }) => args).filter((name) => name !== '_' && HOST.test(name));
  const listens = named(directive.block, 'listen').map(({ args }) => args);
  const sockets = new Map<string, boolean>();
  for (const [address = '', ...flags] of listens.length > 0 ? listens : [['80']]) {
    const socket = address.replace(/^(?:\*|0\.0\.0\.0):/, '');
    sockets.set(socket, flags.includes('default_server') || flags.includes('default'));
  }
  return {
    index,
    directive,
    hosts: names.map((it) => it.toLowerCase()).flatMap((it) => (it.startsWith('.') ? [it.slice(1), `*${it}`] : it)),
    vagueName: naming.find(({ args }) => args.some((name) => name !== '' && !HOST.test(name))),
    sockets,
  };
}
