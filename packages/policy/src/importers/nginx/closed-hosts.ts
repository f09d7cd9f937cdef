import type { Condition } from '@headgate/core';
import { allOf, alwaysHolds } from '../conditions.js';
import { isRefusal, type Limit } from './limits.js';
import type { Server } from './servers.js';
import type { Readers, Site } from './site.js';

/**
 * The hosts for a limit of one site. Rules see no port, so sites may share hosts. That is stricter, and bearable except
 * for a refusal that closes a whole site: it must spare the sites that are not among its `users`.
 */
export function hostsToClose(
  site: Site,
  identity: string,
  sites: readonly Site[],
  users: ReadonlySet<Site>,
  { findings, budget }: Readers,
): Condition | undefined {
  const { hosts, claims } = site.server;
  if (!hosts || !site.enforcedIn(site.root).has(identity)) return hosts;
  budget.spend(site.limitsIn(site.root).length);
  const limit = site.limitsIn(site.root).find((it) => it.identity === identity) as Limit;
  if (!closesToMost(limit)) return hosts;
  budget.spend(sites.length * (claims.sockets.size + 1));
  const rivals = sites
    .filter((it) => !users.has(it) && !it.answersAll && mayShareHosts(site.server, it.server))
    .map((it) => it.server.claims);
  if (rivals.length === 0) return hosts;
  const own = new Set(claims.hosts);
  const foreign = budget.written(rivals.flatMap((it) => it.hosts));
  const isCatchAll = own.size === 0 || [...claims.sockets.values()].includes(true);
  const hasUnnamedRival = rivals.some((it) => it.hosts.length === 0 || it.vagueName);
  if (claims.vagueName || foreign.some((host) => own.has(host)) || (isCatchAll && hasUnnamedRival)) {
    const reason = 'a rule cannot tell its server from another, and would refuse the requests of both';
    findings.at(limit.directive).untranslated(`${reason}. Choose among them with --server`);
    return undefined;
  }
  findings.at(limit.directive).note('a rule cannot see the port, so it spares the hosts of servers on other ports');
  return allOf([hosts, isCatchAll ? { not: { host: [...new Set(foreign)] } } : { host: [...own] }]);
}

/** Unlike a block-list. */
function closesToMost(limit: Limit): boolean {
  const isOpenEnded = (it: Condition): boolean =>
    alwaysHolds(it) || Object.keys(it).every((name) => name === 'not' || name === 'all') || !!it.any?.some(isOpenEnded);
  return isRefusal(limit) && isOpenEnded(limit.when);
}

function mayShareHosts({ claims: one }: Server, { claims: other }: Server): boolean {
  const hasSameSockets =
    one.sockets.size === other.sockets.size && [...one.sockets.keys()].every((it) => other.sockets.has(it));
  return !hasSameSockets || !!one.vagueName || !!other.vagueName;
}
