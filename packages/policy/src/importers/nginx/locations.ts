import { type Budget, STEPS } from './budget.js';
import { type Block, type Directive, malformed, named } from './directive.js';
import { PathOrder } from './lookups.js';

/** A `location`, or the server itself, which takes the requests that no location does. */
export interface Location {
  readonly kind: 'prefix' | 'exact' | 'regex' | 'named';
  readonly path: string;
  /** `=`, `^~`, `~`, `~*` or nothing. */
  readonly modifier: string;
  /** The regular expressions that can still take its requests. */
  readonly regexes: Regexes | undefined;
  /** Its own block and those around it, outermost first. */
  readonly blocks: readonly Block[];
  readonly directive: Directive;
  /** The next more specific prefixes and exact paths. */
  readonly narrower: Location[];
  /** The prefix that has it among its `narrower`. */
  wider?: Location | undefined;
}

/** Locations in the order that nginx tries them: those of one block, then those of blocks around it. */
export interface Regexes {
  readonly locations: readonly Location[];
  readonly next: Regexes | undefined;
}

/** Each block whose regular expressions a request meets, innermost first. */
export function regexBlocks(regexes: Regexes | undefined): Regexes[] {
  return regexes ? [regexes, ...regexBlocks(regexes.next)] : [];
}

/** All of a server's locations that a request can reach. The first is the one for `/`. */
export function locationsOf(server: Directive, http: Block, budget: Budget): Location[] {
  const blocks = [http, server.block ?? []];
  const { found, regexes } = collect(blocks, [], undefined, budget);
  const whole: Location = { kind: 'prefix', path: '/', modifier: '', regexes, blocks, directive: server, narrower: [] };
  // A nested location comes after its parent, and replaces it if the two have one prefix.
  const prefixes = new Map([whole, ...found].filter(({ kind }) => kind === 'prefix').map((it) => [it.path, it]));
  const locations = [...prefixes.values(), ...found.filter(({ kind }) => kind !== 'prefix')];
  const statics = locations.filter(isStatic);
  let previous: Location | undefined;
  for (const location of new PathOrder(statics).items) {
    location.wider = prefixOver(location.path, previous);
    previous = location;
  }
  for (const location of statics) location.wider?.narrower.push(location);
  return locations;
}

/** The longest prefix that takes a path, given the location just before that path in a `PathOrder`. */
export function prefixOver(path: string, previous: Location | undefined): Location | undefined {
  let found = previous;
  while (found && !(found.kind === 'prefix' && path.startsWith(found.path))) found = found.wider;
  return found;
}

export function isStatic({ kind }: Pick<Location, 'kind'>): boolean {
  return kind === 'prefix' || kind === 'exact';
}

type Heading = Pick<Location, 'kind' | 'path' | 'modifier' | 'directive'>;

/**
 * The locations in the last of the blocks, at any depth, and the regular expressions that its own requests meet.
 * nginx picks among the outer prefixes first, so `rivals` take their requests from any that is nested. It tries the
 * inner regular expressions first, and then `outer`.
 */
function collect(
  blocks: readonly Block[],
  rivals: readonly Heading[],
  outer: Regexes | undefined,
  budget: Budget,
): { found: Location[]; regexes: Regexes | undefined } {
  const directives = named(blocks.at(-1), 'location');
  if (directives.length === 0) return { found: [], regexes: outer };
  budget.spend(directives.length * STEPS.location + rivals.length * (directives.length + 1));
  const headings = directives.map(readHeading);
  const statics = new PathOrder(headings.filter(isStatic));
  const own: Location[] = [];
  const regexes = headings.some(({ kind }) => kind === 'regex') ? { locations: own, next: outer } : outer;
  const isTaken = ({ kind, path }: Heading): boolean =>
    rivals.some((it) => (it.kind === 'prefix' ? path.startsWith(it.path) : kind === 'exact' && path === it.path));
  const found = headings.flatMap((heading) => {
    const { kind, modifier, path, directive } = heading;
    if (isStatic(heading) && isTaken(heading)) return [];
    const inside = [...blocks, directive.block as Block];
    const nests = kind === 'prefix' && named(directive.block, 'location').length > 0;
    const narrower = nests ? [...rivals, ...statics.startingWith(path).filter((it) => it !== heading)] : [];
    // `^~` turns off the regular expressions beside it, and not those inside it or further out.
    const after = modifier === '^~' ? outer : regexes;
    const inner = collect(inside, narrower, kind === 'prefix' ? after : undefined, budget);
    const location = { ...heading, regexes: inner.regexes, blocks: inside, narrower: [] };
    if (kind === 'regex') own.push(location);
    // Only below a prefix does nginx look for prefixes.
    return [location, ...inner.found.filter((it) => kind === 'prefix' || !isStatic(it))];
  });
  return { found, regexes };
}

function readHeading(directive: Directive): Heading {
  const { args, block } = directive;
  const [, modifier = '', path = ''] = /^(=|\^~|~\*?|)(.*)$/s.exec(args[0] ?? '') ?? [];
  if (
    !block ||
    args.length === 0 ||
    args.length > 2 ||
    (args.length === 2 && !/^(?:=|\^~|~\*?)$/.test(args[0] ?? ''))
  ) {
    throw malformed(directive, 'a location takes =, ^~, ~, ~* or nothing, then a path, then a block');
  }
  const heading =
    args.length === 2 ? { modifier: args[0] as string, path: args[1] || '/' } : { modifier, path: path || '/' };
  if (heading.modifier.startsWith('~')) return { ...heading, kind: 'regex', directive };
  if (heading.modifier === '=') return { ...heading, kind: 'exact', directive };
  return { ...heading, kind: heading.path.startsWith('@') ? 'named' : 'prefix', directive };
}
