import { passesOn, targetsOf } from './detours.js';
import { type Block, type Directive, descendants, named } from './directive.js';
import { inherited, isRefusal } from './limits.js';
import { isStatic, type Location } from './locations.js';
import { remembered } from './lookups.js';
import { isRedirect, scriptOf } from './returns.js';
import type { Readers, Site } from './site.js';
import { soleVariable, variablesIn } from './variables.js';

/** A literal start, then a group for all the rest, which may take a slash with it. */
const PREFIX_REWRITE = /^\^?((?:[\w/-]|\\[/.-])*?)(?:(\\?\/\?)?\(\.[*+]\)|\((\\?\/)\.[*+]\)\??)\$?$/;
const UNCHANGED_URI = /^(?:\$request_uri|\$uri(?:\$is_args\$args|\?\$\w+)?)?$/;
/** The start of a `proxy_pass`, which may have variables, or be a socket's path. */
const ADDRESS = /^(?:[\w${}]+:\/\/)?(?:unix:[^:]*:?|(?:(?!\$(?:request_)?uri\b|\$\d)[^/])*)/;
const OWN_HOST = /^\$\{?(?:host|http_host|server_name)\b/i;

/** An outer block is asked once for each location inside it. */
const pathVariables = new WeakMap<Block, ReadonlySet<string | undefined>>();

/** How nginx changes the paths of a location before the app gets them. */
export interface PathChange {
  readonly directive: Directive;
  /** Undefined unless it only puts `to` in place of the start `from`. */
  readonly swap: { readonly from: string; readonly to: string } | undefined;
}

export function pathChangesOf(site: Site): Map<Location, PathChange> {
  return new Map(
    site.locations.flatMap((location) => {
      const change = location.directive.name === 'location' && !site.answers(location) && changeIn(location);
      return change ? [[location, change]] : [];
    }),
  );
}

function changeIn(location: Location): PathChange | undefined {
  const { block } = location.directive;
  const [pass] = named(block, 'proxy_pass');
  if (!pass) return undefined;
  if (hidesPath(pass, location)) return { directive: pass, swap: undefined };
  const script = [...descendants(scriptOf(block))];
  // Otherwise nginx chooses a location again, by the new path.
  const stays = script.some(({ name, args }) => name === 'break' || args[2] === 'break');
  const rewrites = stays ? named(script, 'rewrite').filter((it) => !isRedirect(it) && it.args[2] !== 'last') : [];
  const uri = pass.args[0]?.replace(ADDRESS, '') ?? '';
  if (uri === '$request_uri') return undefined;
  const hasUri = !UNCHANGED_URI.test(uri);
  const isLiteral = !pass.args[0]?.includes('$');
  const [rewrite, ...others] = rewrites;
  if (rewrite) {
    const isPlain = others.length === 0 && block?.includes(rewrite) && rewrite.args[2] === 'break';
    const swap = isPlain && isStatic(location) && (isLiteral || !hasUri) ? swapBy(rewrite, location) : undefined;
    return swap && swap.from === swap.to ? undefined : { directive: rewrite, swap };
  }
  if (!hasUri || uri === location.path) return undefined;
  const isSwap = isStatic(location) && (isLiteral || location.kind === 'exact') && !/[$?%]/.test(uri);
  return { directive: pass, swap: isSwap ? { from: location.path, to: uri } : undefined };
}

/** Whether a variable in what looks like the address may bring a path with it. */
function hidesPath({ args: [target = ''] }: Directive, { blocks, directive }: Location): boolean {
  const [address = ''] = ADDRESS.exec(target) ?? [];
  if (address.includes('unix:')) return false;
  const pattern = directive.args.join(' ').toLowerCase();
  // A capture that starts the address, or follows a dot, dash or colon, is part of a name or a port.
  const appended = variablesIn(/[\w}]\$\{?\w+\}?$/.exec(address)?.[0] ?? '');
  return (
    appended.some((name) => pattern.includes(`<${name}>`)) ||
    variablesIn(address).some((name) => blocks.some((block) => pathVariablesOf(block).has(name)))
  );
}

/** Those to which a `set` or a `map` in the block may give a value with a path. */
function pathVariablesOf(block: Block): ReadonlySet<string | undefined> {
  const hasPath = (value = ''): boolean => !UNCHANGED_URI.test(value.replace(ADDRESS, ''));
  return remembered(pathVariables, block, () => {
    const sets = [block, ...named(block, 'if').map((it) => it.block)].flatMap((it) => named(it, 'set'));
    const maps = named(block, 'map').filter((map) => map.block?.some(({ args }) => hasPath(args[0])));
    return new Set([
      ...sets.filter(({ args }) => hasPath(args[1])).map(({ args }) => soleVariable(args[0])),
      ...maps.map(({ args }) => soleVariable(args[1])),
    ]);
  });
}

function swapBy({ args: [pattern = '', replacement = ''] }: Directive, { kind, path }: Location): PathChange['swap'] {
  const newPath = replacement.replace(/\?.*/s, '');
  const coversAll = ['^', '.*', '^.*$', '^(.*)$', `^${path}$`].includes(pattern);
  if (kind === 'exact' && coversAll && /^\/[^$]*$/.test(newPath)) return { from: path, to: newPath };
  const [, start, optionalSlash = '', keptSlash = ''] = PREFIX_REWRITE.exec(pattern) ?? [];
  const [, newStart] = /^([^$]*)\$1$/.exec(newPath) ?? [];
  if (start === undefined || newStart === undefined) return undefined;
  const from = `${start}${optionalSlash || keptSlash ? '/' : ''}`.replaceAll('\\', '');
  const to = `${newStart}${keptSlash ? '/' : ''}`;
  const applies = path.startsWith(from) || (kind === 'prefix' && from.startsWith(path));
  return applies ? { from, to } : undefined;
}

export function swapped(path: string, { from, to }: NonNullable<PathChange['swap']>): string {
  return `/${to}${path.slice(from.length)}`.replace(/\/{2,}/g, '/');
}

export function reachesApp(location: Location): boolean {
  return passesOn(location) || named(location.directive.block, 'try_files').length > 0;
}

/** Says where rules would miss their requests because the app gets other paths, or what was done about it. */
export function reportPathChanges(
  site: Site,
  changes: ReadonlyMap<Location, PathChange>,
  appPaths: boolean,
  readers: Readers,
): void {
  const { findings } = readers;
  const everywhere = site.enforcedAcross(site.locations.filter((it) => it.kind !== 'named' && !site.answers(it)))?.all;
  for (const [location, { directive, swap }] of changes) {
    const limits = site.limitsIn(location).filter((it) => !isRefusal(it));
    const [from, isExact] = [location.path, location.kind === 'exact'];
    const sent = swap && swap.from.length > from.length ? swap.from : from;
    const how = swap ? `the app gets ${sent} as ${swapped(sent, swap)}` : 'the app may get another path than was sent';
    const readsPath = limits.some(({ when }) => JSON.stringify(when).includes('"path"'));
    if (appPaths && swap && !readsPath) {
      if (limits.length > 0)
        findings.at(directive).note(`${how}. Its limits cover all that the app gets under that path`);
      continue;
    }
    const targets =
      swap && site.enforcedAcross(targetsOf(`${swapped(sent, swap)}${isExact ? '' : '$rest'}`, site, readers));
    const met = (appPaths ? undefined : targets?.all) ?? everywhere;
    const advice =
      swap && !readsPath ? 'Add --app-paths to write the paths as the app gets them' : 'Correct their paths by hand';
    if (readsPath || limits.some(({ identity }) => !met?.has(identity))) {
      const reason = `${how}, so behind nginx the rules for this location may never apply. ${advice}`;
      findings.at(directive).untranslated(reason);
    } else if (targets && site.exceeds(targets.some, site.enforcedIn(location))) {
      findings.at(directive).note(`${how}, so behind nginx these requests may meet other locations' rules. ${advice}`);
    }
  }
}

/** For a policy that tests the host. Unless told to pass it on, nginx sends the app another in place of it. */
export function noteLostHost(sites: readonly Site[], { findings }: Readers): void {
  for (const { blocks, directive } of sites.flatMap((site) => site.locations)) {
    const [pass] = named(directive.block, 'proxy_pass');
    if (!pass) continue;
    const header = inherited(blocks, 'proxy_set_header').find(({ args }) => args[0]?.toLowerCase() === 'host');
    if (OWN_HOST.test(header?.args[1] ?? '')) continue;
    const remark = 'the rules read the host, which the app gets only with `proxy_set_header Host $host`';
    findings.at(header ?? pass).noteOnce(remark);
  }
}
