import type { Condition, Rule } from '@headgate/core';
import { allOf, alwaysHolds, anyOf, ruleProblems } from '@headgate/policy/internal';
import type { Problem } from '../failure.js';
import type { Source } from '../input/source.js';
import { reportDetours } from './detours.js';
import { type Block, descendants, named } from './directive.js';
import { Findings } from './findings.js';
import { reportLeftovers } from './leftovers.js';
import { type Limit, LimitReader } from './limits.js';
import { Loader } from './load.js';
import { isStatic, pathCondition } from './locations.js';
import { serversOf } from './servers.js';
import { Site } from './site.js';

const LONGEST_NAME = 56;

export interface Translation {
  readonly rules: readonly Rule[];
  /** What the source enforces and the rules do not. */
  readonly untranslated: readonly Problem[];
  readonly notes: readonly Problem[];
}

export async function importNginx(source: Source): Promise<Translation> {
  const findings = new Findings();
  const http = httpOf(await new Loader(source, findings).load(), findings);
  const reader = new LimitReader(http, findings);
  const sites = serversOf(http, findings).map((server) => new Site(server, http, reader));
  reportLeftovers(http, findings);
  reportDetours(sites, findings);
  const rules = rulesOf(sites, findings);
  const notes = findings.list('notes');
  if (rules.length === 0) notes.push({ file: source.name, message: 'no limit was found that a rule could take over' });
  return { rules, untranslated: findings.list('untranslated'), notes };
}

/** A file from conf.d or sites-enabled is the inside of an `http` block. */
function httpOf(main: Block, findings: Findings): Block {
  for (const directive of named([...descendants(named(main, 'stream', 'mail'))], 'limit_conn', 'deny')) {
    findings.untranslated(directive, 'only HTTP is translated');
  }
  return main.flatMap((it) => (it.name === 'http' ? (it.block ?? []) : ['stream', 'mail'].includes(it.name) ? [] : it));
}

function rulesOf(sites: readonly Site[], findings: Findings): Rule[] {
  const reachable = sites.flatMap((site) => site.locations.filter(isStatic).flatMap((it) => site.limitsIn(it)));
  const limits = [...new Map(reachable.map((limit) => [limit.identity, limit])).values()];
  const places = new Map(limits.map((limit) => [limit, placeOf(limit, sites)]));
  const ids = new Set<string>();
  return limits.flatMap((limit) => {
    const place = places.get(limit);
    if (!place) return [];
    // A zone that has several bursts or statuses is several rules. Each counts the requests of all, as the zone does.
    const sharers = limits.filter((it) => it.counter === limit.counter && places.get(it));
    const counted = sharers.map((it) => allOf([places.get(it) as Condition, it.when]));
    if (limit.fields.dryRun && sharers.some(({ fields }) => !fields.dryRun)) {
      findings.note(limit.directive, 'what this dry run would refuse still counts in the zone, which is stricter');
    }
    // An allow-list reads best as `skip`, which would also narrow a `countMatch`.
    const skip =
      counted.length === 1 && limit.fields.limit !== 0 && Object.keys(limit.when).join() === 'not' && limit.when.not;
    const match = skip ? place : allOf([place, limit.when]);
    const rule = {
      id: uniqueId(limit.name, ids),
      ...(!alwaysHolds(match) && { match }),
      ...(skip && { skip }),
      ...(counted.length > 1 && { countMatch: anyOf(counted) }),
      ...limit.fields,
    };
    const problems = ruleProblems([rule], 'platform');
    for (const { message } of problems) findings.untranslated(limit.directive, `its rule would be invalid: ${message}`);
    return problems.length > 0 ? [] : rule;
  });
}

/** The hosts and paths where a limit is enforced. */
function placeOf({ identity }: Limit, sites: readonly Site[]): Condition | undefined {
  const paths = sites.map((site) => pathCondition(site.root, (location) => site.enforces(location, identity)));
  const isEverywhere = paths.every((it) => JSON.stringify(it) === JSON.stringify(paths[0]));
  const options = sites.flatMap(({ server: { hosts } }, index) => {
    const path = paths[index];
    return path && hosts ? allOf([isEverywhere ? {} : hosts, path]) : [];
  });
  return options.length > 0 ? anyOf(options) : undefined;
}

function uniqueId(name: string, taken: Set<string>): string {
  const base = name.replace(/[^\w.-]/g, '_').slice(0, LONGEST_NAME);
  let id = base;
  for (let count = 2; taken.has(id); count++) id = `${base}-${count}`;
  taken.add(id);
  return id;
}
