import type { Condition, Rule } from '@headgate/core';
import { ruleProblems } from '../../parse-policy.js';
import { allOf, alwaysHolds, anyOf } from '../conditions.js';
import { type Finding, Findings, type Translation } from '../findings.js';
import { Budget } from './budget.js';
import { reportDetours } from './detours.js';
import { type Block, descendants, named } from './directive.js';
import { noteLostHost } from './forwarding.js';
import { reportLeftovers, reportUnderscores } from './leftovers.js';
import { type Limit, LimitReader } from './limits.js';
import { Loader, type NginxFiles } from './load.js';
import { grouped } from './lookups.js';
import { placesOf } from './places.js';
import { RegexLocations } from './regex-locations.js';
import { ReturnReader } from './returns.js';
import { serversOf } from './servers.js';
import { type Readers, Site } from './site.js';
import { Tables } from './tables.js';

const LONGEST_NAME = 56;
const NO_LIMITS =
  'no limit was found that a rule could take over. If it is in other files, give them too, or their folder';

export interface NginxOptions {
  /** Names, ports or `NAME:PORT`. By default, all the servers that the public can reach. */
  readonly servers?: readonly string[] | undefined;
  /** Write paths as nginx hands them to the app, and not as clients send them. */
  readonly appPaths?: boolean | undefined;
}

/** Translates the limits of an nginx configuration. Throws an `NginxError` if it cannot be read at all. */
export async function fromNginx(files: NginxFiles, options: NginxOptions = {}): Promise<Translation> {
  const file = files.given[0]?.name ?? '';
  const budget = new Budget(file);
  const findings = new Findings();
  const http = httpOf(await new Loader(files, findings, budget).loadAll(), findings);
  const tables = new Tables(http, findings, budget);
  const readers: Readers = {
    http,
    limits: new LimitReader(http, tables, findings, budget),
    returns: new ReturnReader(tables, findings, budget),
    regexes: new RegexLocations(findings, budget),
    findings,
    budget,
  };
  const sites = serversOf(http, options.servers ?? [], findings, budget).map((server) => new Site(server, readers));
  const kept = new Set(sites.map(({ server }) => server.directive));
  const used = http.filter((it) => it.name !== 'server' || kept.has(it));
  reportLeftovers(used, findings);
  reportDetours(sites, readers);
  const rules = rulesOf(sites, options.appPaths ?? false, readers);
  if (JSON.stringify(rules).includes('"host"')) noteLostHost(sites, readers);
  reportUnderscores(used, rules, findings);
  const untranslated = findings.untranslated.toSorted(byPlace);
  if (rules.length === 0 && untranslated.length === 0) untranslated.push({ file, path: '', message: NO_LIMITS });
  return { rules, untranslated, notes: findings.notes.toSorted(byPlace) };
}

function byPlace(one: Finding, other: Finding): number {
  return String(one.file).localeCompare(String(other.file)) || Number(one.line) - Number(other.line);
}

/** A file from conf.d or sites-enabled is the inside of an `http` block. */
function httpOf(main: Block, findings: Findings): Block {
  for (const directive of named([...descendants(named(main, 'stream', 'mail'))], 'limit_conn', 'deny')) {
    findings.at(directive).untranslated('only HTTP is translated');
  }
  return main.flatMap((it) => (it.name === 'http' ? (it.block ?? []) : ['stream', 'mail'].includes(it.name) ? [] : it));
}

function rulesOf(sites: readonly Site[], appPaths: boolean, readers: Readers): Rule[] {
  const { findings, budget } = readers;
  // Of several refusals the first gives its status, so a server that refuses everything goes first.
  const ordered = sites.toSorted((one, other) => Number(other.answersAll) - Number(one.answersAll));
  const lists = new Set(ordered.flatMap((site) => site.locations.map((it) => site.limitsIn(it))));
  const places = placesOf(sites, appPaths, readers);
  const limits = [...new Map([...lists].flat().map((limit) => [limit.identity, limit])).values()].filter((it) =>
    places.get(it.identity),
  );
  const placeOf = ({ identity }: Limit): Condition => places.get(identity) as Condition;
  // A zone that has several bursts or statuses is several rules. Each counts the requests of all, as the zone does.
  const shared = new Map<string, { countMatch: Condition; enforces: boolean }>();
  for (const [counter, sharers] of grouped(limits, (it) => [it.counter])) {
    const counted = sharers.map((it) => budget.written(allOf([placeOf(it), it.when])));
    if (sharers.length === 1) continue;
    const countMatch = budget.written(anyOf(counted), sharers.length);
    shared.set(counter, { countMatch, enforces: sharers.some(({ fields }) => !fields.dryRun) });
  }
  const ids = new Map<string, number>();
  return limits.flatMap((limit) => {
    const place = placeOf(limit);
    const { countMatch, enforces } = shared.get(limit.counter) ?? {};
    if (limit.fields.dryRun && enforces) {
      findings.at(limit.directive).note('what this dry run would refuse still counts in the zone, which is stricter');
    }
    // An allow-list reads best as `skip`, which would also narrow a `countMatch`.
    const skip = !countMatch && limit.fields.limit !== 0 && Object.keys(limit.when).join() === 'not' && limit.when.not;
    const match = skip ? place : allOf([place, limit.when]);
    const rule = {
      id: uniqueId(limit.name, ids),
      ...(!alwaysHolds(match) && { match }),
      ...(skip && { skip }),
      ...(countMatch && { countMatch }),
      ...limit.fields,
    };
    const problems = ruleProblems([rule], 'platform');
    for (const { message } of problems)
      findings.at(limit.directive).untranslated(`its rule would be invalid: ${message}`);
    return problems.length > 0 ? [] : rule;
  });
}

/** `taken` has each id, with the last number that was put after it. */
function uniqueId(name: string, taken: Map<string, number>): string {
  const base = name.slice(0, LONGEST_NAME).replace(/[^\w.-]/g, '_');
  let id = base;
  let count = taken.get(base) ?? 1;
  while (taken.has(id)) id = `${base}-${++count}`;
  taken.set(id, 1).set(base, count);
  return id;
}
