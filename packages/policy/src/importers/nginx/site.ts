import type { Findings } from '../findings.js';
import type { Budget } from './budget.js';
import { type Block, descendants, named } from './directive.js';
import { type Limit, type LimitReader, setsLimits } from './limits.js';
import { isStatic, type Location, locationsOf } from './locations.js';
import { PathOrder, remembered } from './lookups.js';
import type { RegexLocations } from './regex-locations.js';
import { finalReturn, type ReturnReader, refuses } from './returns.js';
import type { Server } from './servers.js';

/** What the sites of one configuration share. */
export interface Readers {
  readonly http: Block;
  readonly limits: LimitReader;
  readonly returns: ReturnReader;
  readonly regexes: RegexLocations;
  readonly findings: Findings;
  readonly budget: Budget;
}

/** The identities of limits. */
export type Enforced = ReadonlySet<string>;

/** What is enforced in at least one of several locations, and what in each. */
export interface Across {
  readonly some: Enforced;
  readonly all: Enforced;
}

export function acrossAll(enforced: readonly Enforced[], budget: Budget): Across {
  const sets = new Set(enforced);
  const counts = new Map<string, number>();
  for (const set of sets) {
    budget.spend(set.size);
    for (const identity of set) counts.set(identity, (counts.get(identity) ?? 0) + 1);
  }
  const some = [...counts.keys()];
  return { some: new Set(some), all: new Set(some.filter((identity) => counts.get(identity) === sets.size)) };
}

interface Found {
  readonly limits: readonly Limit[];
  readonly enforced: Enforced;
}

function foundOf(limits: readonly Limit[]): Found {
  return { limits, enforced: new Set(limits.map(({ identity }) => identity)) };
}

/** A server, and what it enforces in each location. */
export class Site {
  readonly locations: readonly Location[];
  /** The location for `/`. */
  readonly root: Location;
  readonly statics: PathOrder<Location>;
  readonly errorPages: ReadonlySet<string>;
  /** Whether a `return` in the server itself answers every request. */
  readonly answersAll: boolean;
  private readonly budget: Budget;
  private readonly found = new Map<Location, Found>();

  constructor(
    readonly server: Server,
    { http, limits, returns, findings, budget }: Readers,
  ) {
    const { block = [] } = server.directive;
    this.budget = budget;
    this.answersAll = finalReturn(block) !== undefined;
    this.locations = locationsOf(this.answersAll ? { ...server.directive, block: [] } : server.directive, http, budget);
    this.root = this.locations[0] as Location;
    this.statics = new PathOrder(this.locations.filter(isStatic));
    budget.spend(named(http, 'error_page').length);
    this.errorPages = errorPagesOf(block, http, findings);
    const first = returns.refusalsIn(block);
    const refusedFirst = foundOf(first);
    // Locations that only inherit share the limits of the innermost block that sets any.
    const byBlock = new Map<Block | undefined, Found>();
    for (const location of this.locations) {
      const { blocks, directive, path } = location;
      const later = this.answers(location)
        ? refusedFirst
        : remembered(byBlock, blocks.findLast(setsLimits), () =>
            foundOf([...first, ...limits.limitsIn(blocks, server.name)]),
          );
      const isErrorPage = this.errorPages.has(path) && !path.endsWith('/');
      const own = directive.name === 'location' && !isErrorPage ? returns.refusalsIn(directive.block) : [];
      const found = own.length > 0 ? foundOf([...first, ...own, ...later.limits.slice(first.length)]) : later;
      budget.spend(found.limits.length);
      this.found.set(location, found);
      for (const idle of later === refusedFirst ? named(blocks.at(-1), 'limit_req', 'limit_conn') : []) {
        findings.at(idle).note('it has no effect in this location, since `return` acts first');
      }
    }
  }

  /** Whether a `return` answers all the location's requests, before any limit is asked. */
  answers({ directive }: Location): boolean {
    return this.answersAll || (directive.name === 'location' && finalReturn(directive.block) !== undefined);
  }

  staticsUnder(path: string): Location[] {
    const found = this.statics.startingWith(path);
    this.budget.spend(found.length);
    return found;
  }

  limitsIn(location: Location): readonly Limit[] {
    return this.found.get(location)?.limits ?? [];
  }

  enforcedIn(location: Location): Enforced {
    return this.found.get(location)?.enforced ?? new Set();
  }

  /** Null if there are no locations. */
  enforcedAcross(locations: readonly Location[]): Across | null {
    const enforced = locations.map((it) => this.enforcedIn(it));
    return enforced.length > 0 ? acrossAll(enforced, this.budget) : null;
  }

  /** Whether one has a limit that the other lacks. */
  exceeds(one: Enforced, other: Enforced): boolean {
    this.budget.spend(Math.min(one.size, other.size));
    return one.size > other.size || [...one].some((identity) => !other.has(identity));
  }
}

/** The paths and names of a server's locations that only write the answer to a request which has already failed. */
function errorPagesOf(server: Block, http: Block, findings: Findings): Set<string> {
  const all = [...descendants(server)];
  const returns = named(all, 'return').filter((it) => !refuses(it));
  // `return 418` with `error_page 418 = @other` is a way to jump.
  const jumps = new Set(returns.map(({ args }) => args[0]).filter((status) => !/^(?:404|5..)$/.test(status ?? '')));
  const pages = new Set<string>();
  for (const directive of [...named(http, 'error_page'), ...named(all, 'error_page')]) {
    const { args } = directive;
    if (args.some((it) => jumps.has(it))) continue;
    pages.add(args.at(-1) ?? '');
    if (args.some((it) => /^(?:403|429|503)$/.test(it)) && args.some((it) => it.startsWith('='))) {
      const remark = 'it may change the status of a refusal, and the rules have the status from before that';
      findings.at(directive).note(remark);
    }
  }
  for (const { args } of named(all, 'try_files')) if (args.at(-1)?.startsWith('@')) pages.delete(args.at(-1) as string);
  return pages;
}
