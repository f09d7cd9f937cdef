import type { Condition } from '@headgate/core';
import { anyOf, literalPath } from '@headgate/policy/internal';
import { type Block, type Directive, malformed, named } from './directive.js';

/** A `location`, or the server itself, which takes the requests that no location does. */
export interface Location {
  readonly kind: 'prefix' | 'exact' | 'regex' | 'named';
  readonly path: string;
  /** Whether a regular expression can still take its requests. */
  readonly yieldsToRegex: boolean;
  /** Its own block and those around it, outermost first. */
  readonly blocks: readonly Block[];
  readonly directive: Directive;
  /** The next more specific prefixes and exact paths. */
  readonly narrower: Location[];
}

/** All of a server's locations that a request can reach. The first is the one for `/`. */
export function locationsOf(server: Directive, http: Block): Location[] {
  const blocks = [http, server.block ?? []];
  const found = collect(blocks, [], true);
  const whole: Location = { kind: 'prefix', path: '/', yieldsToRegex: true, blocks, directive: server, narrower: [] };
  // A nested location comes after its parent, and replaces it if the two have one prefix.
  const prefixes = new Map([whole, ...found].filter(({ kind }) => kind === 'prefix').map((it) => [it.path, it]));
  const locations = [...prefixes.values(), ...found.filter(({ kind }) => kind !== 'prefix')];
  for (const location of locations.filter(isStatic)) {
    const { kind, path } = location;
    let length = kind === 'exact' ? path.length : path.length - 1;
    while (length > 0 && !prefixes.has(path.slice(0, length))) length--;
    prefixes.get(path.slice(0, length))?.narrower.push(location);
  }
  return locations;
}

export function isStatic({ kind }: Location): boolean {
  return kind === 'prefix' || kind === 'exact';
}

/** nginx picks among the outer locations first, so `rivals` take their requests from any that is nested. */
function collect(blocks: readonly Block[], rivals: readonly Location[], underPrefix: boolean): Location[] {
  const siblings = named(blocks.at(-1), 'location').map((it) => readLocation(it, blocks, underPrefix));
  const isTaken = ({ kind, path }: Location): boolean =>
    rivals.some((it) => (it.kind === 'prefix' ? path.startsWith(it.path) : kind === 'exact' && path === it.path));
  return siblings.flatMap((location) => {
    if (isStatic(location) && isTaken(location)) return [];
    if (named(location.directive.block, 'location').length === 0) return [location];
    const narrower = siblings.filter((it) => it !== location && isStatic(it) && it.path.startsWith(location.path));
    return [location, ...collect(location.blocks, [...rivals, ...narrower], location.kind === 'prefix')];
  });
}

function readLocation(directive: Directive, outer: readonly Block[], underPrefix: boolean): Location {
  const { args, block } = directive;
  const [, modifier = '', path = ''] = /^(=|\^~|~\*?|)(.*)$/s.exec(args.join('')) ?? [];
  if (!block || args.length === 0 || args.length > 2 || (args.length === 2 && args[0] !== modifier)) {
    throw malformed(directive, 'a location takes =, ^~, ~, ~* or nothing, then a path, then a block');
  }
  let kind: Location['kind'] = modifier === '=' ? 'exact' : 'prefix';
  if (modifier.startsWith('~') || !underPrefix) kind = 'regex';
  else if (path.startsWith('@')) kind = 'named';
  const yieldsToRegex = kind === 'prefix' && modifier === '';
  return { kind, path: path || '/', yieldsToRegex, blocks: [...outer, block], directive, narrower: [] };
}

/** The requests that end in one of the chosen locations. Undefined if there are none. */
export function pathCondition(root: Location, isChosen: (location: Location) => boolean): Condition | undefined {
  const optionsIn = (location: Location): Condition[] => {
    if (!isChosen(location)) return location.narrower.flatMap(optionsIn);
    const gaps = gapsIn(location, isChosen);
    const path = patternOf(location);
    // A pattern cannot tell `/a` from `/a/`. Where each has a location, the bare path meets the limits of both.
    const excluded = gaps.map((gap) =>
      gap.kind === 'prefix' && gap.path === `${location.path}/` ? `${literalPath(gap.path)}*/**` : patternOf(gap),
    );
    const own = { ...(path !== '/**' && { path }), ...(gaps.length > 0 && { not: { path: excluded } }) };
    return [own, ...gaps.flatMap(optionsIn)];
  };
  const options = optionsIn(root);
  return options.length > 0 ? anyOf(options) : undefined;
}

/** The widest locations inside this one that are not chosen. */
function gapsIn(location: Location, isChosen: (location: Location) => boolean): Location[] {
  return location.narrower.flatMap((inner) => (isChosen(inner) ? gapsIn(inner, isChosen) : inner));
}

function patternOf({ kind, path }: Location): string {
  if (kind === 'exact') return literalPath(path);
  return `${literalPath(path)}${path.endsWith('/') ? '**' : '*/**'}`;
}
