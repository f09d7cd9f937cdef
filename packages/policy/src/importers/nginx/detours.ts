import type { Findings } from '../findings.js';
import { type Directive, descendants, named } from './directive.js';
import { overlap } from './first-of.js';
import { ENFORCING, inherited, isRefusal } from './limits.js';
import { type Location, prefixOver, regexBlocks } from './locations.js';
import { grouped, remembered } from './lookups.js';
import { isRedirect, refuses, scriptOf } from './returns.js';
import type { Across, Enforced, Readers, Site } from './site.js';

/** Names the ways in which a request ends elsewhere than in the location that its path shows. */
export function reportDetours(sites: readonly Site[], readers: Readers): void {
  for (const site of sites.filter((it) => !it.answersAll)) {
    reportNamed(site, readers.findings);
    reportMoves(site, readers);
    noteUnreached(site, readers);
  }
  noteSpellings(sites, readers.findings);
}

export function passesOn({ directive }: Location): boolean {
  return directive.block?.some(({ name }) => name.endsWith('_pass')) ?? false;
}

/** A named location matters only if it has limits that its requests have not met before. */
function reportNamed(site: Site, findings: Findings): void {
  const lastResorts = ({ directive }: Location): string[] =>
    named(directive.block, 'try_files', 'error_page').flatMap(({ args }) => args.slice(-1));
  const senders = grouped(site.locations, lastResorts);
  for (const location of site.locations.filter(({ kind }) => kind === 'named')) {
    const { directive, path } = location;
    const setsOwn = [...descendants([directive])].some((it) => ENFORCING.includes(it.name) || refuses(it));
    const before = site.enforcedAcross(senders.get(path) ?? [])?.all;
    const adds = before ? site.exceeds(site.enforcedIn(location), before) : setsOwn;
    if (adds && (!site.errorPages.has(path) || (setsOwn && !site.answers(location)))) {
      const reason = 'a named location has no translation, so its requests meet the limits of their path';
      findings.at(directive).untranslated(reason);
    }
  }
}

function reportMoves(site: Site, readers: Readers): void {
  const { findings, budget } = readers;
  const targetsByPath = new Map<string, Across | null>();
  /** `enforced` holds for all the requests that the directive acts on. */
  const report = (directive: Directive, newPath: string, enforced: Enforced): void => {
    const targets = remembered(targetsByPath, newPath, () => site.enforcedAcross(targetsOf(newPath, site, readers)));
    if (targets && site.exceeds(targets.some, enforced)) {
      const reason = 'it may move a request to a location with other limits, and rules see the path as it was sent';
      findings.at(directive).untranslated(reason);
    } else if (targets && directive.name === 'rewrite' && site.exceeds(enforced, targets.all)) {
      findings.at(directive).note('a request that it moves keeps the limits of its first path, which is stricter');
    }
  };
  const reportAll = (owner: Directive, enforced: Enforced): void => {
    for (const directive of descendants(owner.block?.filter(({ name }) => name !== 'location') ?? [])) {
      const newPath = newPathOf(directive, owner, site);
      if (newPath !== undefined) report(directive, newPath, enforced);
    }
  };
  const served = site.locations.filter((it) => it.kind !== 'named' && !site.answers(it));
  reportAll(site.server.directive, site.enforcedAcross(served)?.all ?? new Set());
  for (const location of site.locations) {
    const { directive, kind, path, blocks } = location;
    if (directive.name === 'location') reportAll(directive, site.enforcedIn(location));
    if (kind !== 'prefix' || passesOn(location) || site.answers(location)) continue;
    for (const index of inherited(blocks, 'index')) {
      budget.spend(index.args.length * path.length);
      const inFolder = (file: string): string => (file.startsWith('/') ? file : `${path.replace(/\/$/, '')}/${file}`);
      for (const file of index.args) report(index, inFolder(file), site.enforcedIn(location));
    }
  }
}

function newPathOf(directive: Directive, owner: Directive, { errorPages }: Site): string | undefined {
  const { name, args } = directive;
  if (name === 'auth_request') return args[0]?.startsWith('/') ? args[0] : undefined;
  if (name === 'error_page') {
    const target = args.at(-1) ?? '';
    // `error_page 404 = /index.php` hands the app each path that is no file.
    const serves = args.some((it) => /^40[45]$/.test(it)) && replacesError(directive);
    return target.startsWith('/') && (serves || !errorPages.has(target)) ? target : undefined;
  }
  if (name === 'try_files') return /^[/$]/.test(args.at(-1) ?? '') ? args.at(-1) : undefined;
  const stays = isRedirect(directive) || (args[2] === 'break' && owner.name === 'location');
  return name === 'rewrite' && !stays ? args[1] : undefined;
}

/** Whether the answer of an `error_page` is no longer an error. */
function replacesError({ args }: Directive): boolean {
  return args.includes('=') || args.includes('=200');
}

/** The locations that a path may lead to, judged by the part before its first variable. */
export function targetsOf(newPath: string, site: Site, { regexes }: Readers): Location[] {
  const [known = '', ...variables] = newPath.replace(/(?:\?|\$is_args).*/s, '').split('$');
  const isWhole = variables.length === 0;
  const nearest = site.statics.atOrBefore(known);
  const start = isWhole && nearest?.path === known ? nearest : prefixOver(known, nearest);
  const statics = [...(start ? [start] : []), ...(isWhole ? [] : site.staticsUnder(known))];
  const targets: Location[] = [];
  const blocks = new Set(statics.flatMap((it) => regexBlocks(it.regexes)));
  for (const { location, through } of regexes.routesIn([...blocks])) {
    const steps = through.map((it) => regexes.regexOf(it));
    const fits = steps.every((regex) => regex?.fits(isWhole ? known : `${known}x`));
    if (fits && isWhole) return [...targets, location];
    // What is refused by its name, as a dot file is, would have been refused before the move too.
    const mayFit = steps.every((regex) => !regex || (!isWhole && overlap(regex.prefix, known.toLowerCase())));
    const isByName = !steps[0]?.prefix && site.limitsIn(location).some(isRefusal);
    if (fits || (mayFit && !isByName)) targets.push(location);
  }
  return [...targets, ...statics];
}

/** These keep requests from the app, but are as often routing as a refusal, so they get no rule. */
function noteUnreached(site: Site, { findings }: Readers): void {
  const remark = 'nginx keeps these requests from the app, and no rule does. If nginx goes, the app must refuse them';
  const { directive: server } = site.server;
  const pages = named([...descendants([server])], 'error_page');
  const jumps = new Set(pages.filter(replacesError).flatMap(({ args }) => args));
  const turnsAway = (it: Directive): boolean =>
    it.name === 'return' && /^4\d\d$/.test(it.args[0] ?? '') && !refuses(it) && !jumps.has(it.args[0] as string);
  const locations = site.locations.filter(({ kind, path }) => kind !== 'named' && !site.errorPages.has(path));
  for (const owner of new Set([server, ...locations.map((it) => it.directive)])) {
    const returns = [...descendants(scriptOf(owner.block))].filter(turnsAway);
    for (const directive of returns) findings.at(directive).note(remark);
  }
  for (const { directive } of locations.filter(passesOn)) {
    for (const internal of named(directive.block, 'internal')) findings.at(internal).note(remark);
  }
}

/** A location that lifts a limit covers more spellings in a rule than in nginx. One note stands for all. */
function noteSpellings(sites: readonly Site[], findings: Findings): void {
  const [first, ...others] = sites.flatMap((site) =>
    site.locations.flatMap((outer) =>
      outer.narrower.filter((inner) => site.exceeds(site.enforcedIn(outer), site.enforcedIn(inner))),
    ),
  );
  const remark =
    'rules ignore case and a trailing slash, so such spellings of this path also leave the limits around it';
  if (first)
    findings.at(first.directive).note(others.length > 0 ? `${remark} (and likewise ${others.length} more)` : remark);
}
