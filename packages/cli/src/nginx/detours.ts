import { type Directive, descendants, named } from './directive.js';
import type { Findings } from './findings.js';
import { ENFORCING } from './limits.js';
import { isStatic, type Location } from './locations.js';
import type { Site } from './site.js';

/** Names the ways in which nginx puts a request in another location than a path pattern would. */
export function reportDetours(sites: readonly Site[], findings: Findings): void {
  for (const site of sites) {
    const statics = site.locations.filter(isStatic);
    reportMoves(site, site.server.directive, statics, findings);
    for (const location of site.locations) {
      if (!isStatic(location)) reportUnmatchable(site, location, findings);
      if (location.directive.name === 'location') reportMoves(site, location.directive, [location], findings);
    }
  }
  noteSpellings(sites, findings);
}

/** A regular expression or a named location matters only if its limits differ from those that its requests get. */
function reportUnmatchable(site: Site, location: Location, findings: Findings): void {
  const { kind, directive, blocks } = location;
  const parent = site.locations.find(
    (it) => isStatic(it) && it.blocks.length > 2 && it.blocks.at(-1) === blocks.at(-2),
  );
  const donors = site.locations.filter(
    (it) => it === parent || (it.yieldsToRegex && it.path.startsWith(parent?.path ?? '')),
  );
  const hasOwnLimits = named(directive.block, ...ENFORCING).length > 0;
  if (donors.length > 0 ? donors.some((it) => site.exceeds(location, it)) : hasOwnLimits) {
    const what = kind === 'regex' ? 'a regular expression' : 'a named location';
    findings.untranslated(directive, `${what} has no translation, so its requests meet the limits of their prefix`);
  } else if (kind === 'regex' && donors.some((it) => site.exceeds(it, location))) {
    findings.note(directive, 'its requests meet the limits of their prefix, which is stricter');
  }
}

/** `origins` are the locations whose requests the owner's directives act on. */
function reportMoves(site: Site, owner: Directive, origins: readonly Location[], findings: Findings): void {
  for (const directive of descendants(owner.block?.filter(({ name }) => name !== 'location') ?? [])) {
    const target = newPathOf(directive, owner);
    if (target === undefined) continue;
    const targets = site.locations.filter((it) => isStatic(it) && mayLeadTo(target, it));
    if (targets.some((it) => origins.some((origin) => site.exceeds(it, origin)))) {
      const reason = 'it may move a request to a location with other limits, and rules see the path as it was sent';
      findings.untranslated(directive, reason);
    }
  }
}

function newPathOf({ name, args }: Directive, owner: Directive): string | undefined {
  if (name === 'try_files') return /^[/$]/.test(args.at(-1) ?? '') ? args.at(-1) : undefined;
  const [, replacement = '', flag] = args;
  const stays = flag === 'redirect' || flag === 'permanent' || (flag === 'break' && owner.name === 'location');
  return name === 'rewrite' && !stays && !/^(?:https?:|\$scheme)/.test(replacement) ? replacement : undefined;
}

/** Judged by the part of the new path that is written out. */
function mayLeadTo(target: string, location: Location): boolean {
  const [, known = '', variable] = /^([^$?]*)(\$?)/.exec(target) ?? [];
  if (variable && location.path.startsWith(known)) return true;
  const takes = ({ kind, path }: Location): boolean =>
    kind === 'exact' ? !variable && known === path : known.startsWith(path);
  return takes(location) && !location.narrower.some(takes);
}

/** A location that lifts a limit covers more spellings in a rule than in nginx. One note stands for all. */
function noteSpellings(sites: readonly Site[], findings: Findings): void {
  const [first, ...others] = sites.flatMap((site) =>
    site.locations.flatMap((outer) => outer.narrower.filter((inner) => site.exceeds(outer, inner))),
  );
  const remark =
    'rules ignore case and a trailing slash, so such spellings of this path also leave the limits around it';
  if (first)
    findings.note(first.directive, others.length > 0 ? `${remark} (and likewise ${others.length} more)` : remark);
}
