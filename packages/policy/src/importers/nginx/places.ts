import type { Condition } from '@headgate/core';
import { allOf, anyOf, literalPath } from '../conditions.js';
import type { Budget } from './budget.js';
import { hostsToClose } from './closed-hosts.js';
import { type PathChange, pathChangesOf, reachesApp, reportPathChanges, swapped } from './forwarding.js';
import { isRefusal } from './limits.js';
import { isStatic, type Location, type Regexes, regexBlocks } from './locations.js';
import { grouped, remembered } from './lookups.js';
import { type Across, acrossAll, type Readers, type Site } from './site.js';

/** The hosts and paths where each limit is enforced, by its identity. Undefined if no request gets there. */
export function placesOf(
  sites: readonly Site[],
  appPaths: boolean,
  readers: Readers,
): Map<string, Condition | undefined> {
  const uses = new Map<string, { readonly site: Site; readonly path: Condition }[]>();
  for (const site of sites) {
    const changes = pathChangesOf(site);
    if (changes.size > 0) reportPathChanges(site, changes, appPaths, readers);
    const paths =
      appPaths && changes.size > 0
        ? appPathsIn(site, changes, readers)
        : pathsIn(site, (it) => site.enforcedIn(it), readers);
    for (const [identity, path] of paths) remembered(uses, identity, () => []).push({ site, path });
  }
  const serving = sites.filter((site) => !site.answersAll).length;
  const places = new Map<string, Condition | undefined>();
  for (const [identity, found] of uses) {
    const users = new Set(found.map(({ site }) => site));
    const isInAll =
      users.size === sites.length || (users.size === serving && !found.some(({ site }) => site.answersAll));
    const isEverywhere = isInAll && new Set(found.map((it) => JSON.stringify(it.path))).size === 1;
    const options = found.flatMap(({ site, path }) => {
      const hosts = isEverywhere ? site.server.hosts && {} : hostsToClose(site, identity, sites, users, readers);
      return hosts ? allOf([readers.budget.written(hosts), path]) : [];
    });
    places.set(identity, options.length > 0 ? anyOf(options) : undefined);
  }
  return places;
}

/** The paths of each limit in one server. */
function pathsIn(
  site: Site,
  enforcedIn: (location: Location) => ReadonlySet<string>,
  { regexes, budget }: Readers,
): Map<string, Condition> {
  /** By identity, then by what the regular expressions must say. */
  const parts = new Map<string, Map<string, { when: Condition; statics: Location[] }>>();
  // Each prefix with regular expressions of its own meets those around it too, and they are summed up only once.
  const sums = new Map<Regexes, Across>();
  const across = (block: Regexes): Across =>
    remembered(sums, block, () =>
      acrossAll(
        regexes.routesIn([block]).map(({ location }) => enforcedIn(location)),
        budget,
      ),
    );
  for (const [rivals, statics] of grouped(
    walk([site.root], () => true),
    (it) => [it.regexes],
  )) {
    const holders = grouped(statics, enforcedIn);
    const blocks = regexBlocks(rivals);
    const inRegexes = new Set(blocks.flatMap((block) => [...across(block).some]));
    for (const identity of new Set([...holders.keys(), ...inRegexes])) {
      const has = (location: Location): boolean => enforcedIn(location).has(identity);
      if (inRegexes.has(identity)) budget.spend(statics.length);
      const sides = grouped(inRegexes.has(identity) ? statics : (holders.get(identity) ?? []), (it) => [has(it)]);
      for (const [otherwise, side] of sides) {
        const differs = (block: Regexes): boolean =>
          across(block)[otherwise ? 'all' : 'some'].has(identity) !== otherwise;
        const when = regexes.where(blocks.slice(0, blocks.findLastIndex(differs) + 1), has, otherwise);
        if (!when) continue;
        const own = remembered(parts, identity, () => new Map());
        const part = remembered(own, JSON.stringify(when), () => ({ when, statics: [] as Location[] }));
        for (const location of side) part.statics.push(location);
      }
    }
  }
  const conditionOf = ({ when, statics }: { when: Condition; statics: Location[] }): Condition =>
    allOf([pathCondition(new Set(statics), budget), when]);
  return new Map([...parts].map(([identity, own]) => [identity, anyOf([...own.values()].map(conditionOf))]));
}

/** The same as the app gets them. Several locations may then share a path, where their limits add up. */
function appPathsIn(site: Site, changes: ReadonlyMap<Location, PathChange>, readers: Readers): Map<string, Condition> {
  const { findings, budget } = readers;
  const served = new Set(site.locations.filter((it) => reachesApp(it) && !site.answers(it)));
  const everywhere = site.enforcedAcross([...served])?.all ?? new Set();
  const options = new Map<string, Condition[]>([...everywhere].map((identity) => [identity, [{}]]));
  const asSent = new Map<Location, Set<string>>();
  for (const location of site.locations) {
    const limits = site.limitsIn(location).filter(({ identity }) => !everywhere.has(identity));
    const kept = served.has(location) ? limits.filter((it) => !isRefusal(it)) : [];
    budget.spend(limits.length * limits.length);
    for (const { directive } of limits.filter((it) => !kept.includes(it))) {
      const remark = `in some locations it is left to nginx, since the app's paths do not show where it applies`;
      findings.at(directive).note(remark);
    }
    const swap = isStatic(location) ? changes.get(location)?.swap : undefined;
    if (!swap || !location.path.startsWith(swap.from)) asSent.set(location, new Set(kept.map((it) => it.identity)));
    if (!swap) continue;
    const image = ({ kind, path }: Pick<Location, 'kind' | 'path'>): string =>
      patternOf({ kind, path: swapped(path, swap) });
    const gaps = location.narrower.filter(({ path }) => path.startsWith(swap.from) && swapped(path, swap) !== '/');
    const path = image(location);
    const place = { ...(path !== '/**' && { path }), ...(gaps.length > 0 && { not: { path: gaps.map(image) } }) };
    for (const { identity } of kept) remembered(options, identity, () => []).push(budget.written(place));
  }
  const none = new Set<string>();
  for (const [identity, path] of pathsIn(site, (it) => asSent.get(it) ?? none, readers)) {
    remembered(options, identity, () => []).push(path);
  }
  return new Map([...options].map(([identity, list]) => [identity, anyOf(list)]));
}

/** The requests that end in one of the chosen locations. */
function pathCondition(chosen: ReadonlySet<Location>, budget: Budget): Condition {
  const outermost = [...chosen].filter(({ wider }) => !wider || !chosen.has(wider));
  const options = outermost.map((location) => {
    const gaps = walk(location.narrower, (it) => chosen.has(it)).filter((it) => !chosen.has(it));
    const path = patternOf(location);
    // A pattern cannot tell `/a` from `/a/`. Where each has a location, the bare path meets the limits of both.
    const excluded = gaps.map((gap) =>
      gap.kind === 'prefix' && gap.path === `${location.path}/` ? `${literalPath(gap.path)}*/**` : patternOf(gap),
    );
    return budget.written({ ...(path !== '/**' && { path }), ...(gaps.length > 0 && { not: { path: excluded } }) });
  });
  return anyOf(options);
}

/** Each location, and after one that is entered, those inside it. Prefixes can chain too deeply for recursion. */
function walk(locations: readonly Location[], enters: (location: Location) => boolean): Location[] {
  const visited: Location[] = [];
  const pending = locations.toReversed();
  for (let next = pending.pop(); next; next = pending.pop()) {
    visited.push(next);
    if (enters(next)) for (const inner of next.narrower.toReversed()) pending.push(inner);
  }
  return visited;
}

function patternOf({ kind, path }: Pick<Location, 'kind' | 'path'>): string {
  if (kind === 'exact') return literalPath(path);
  return `${literalPath(path)}${path.endsWith('/') ? '**' : '*/**'}`;
}
