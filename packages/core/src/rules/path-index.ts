import { inTrail, type Reading, SLASH } from '../request/target.js';
import type { RequestView } from '../request/view.js';
import { ANY_SEGMENTS, type Pattern } from './conditions/pattern.js';

/** Longer patterns are indexed by their start, which bounds the recursion. */
const DEEPEST = 16;
/** So that no tenant can write segments that all have one hash. */
const SEED = Math.floor(Math.random() * 2 ** 30);

/** A place in the trie. Its lists are in rising order, and undefined while empty. */
class Node {
  /** For literal segments, by their hash, with linear probing. A Map would need each segment cut from its path. */
  byLiteral: (Node | undefined)[] | undefined = undefined;
  literalCount = 0;
  /** For a variable or a `*`. */
  byAnything: Node | undefined = undefined;
  /** Patterns that end here. */
  ending: number[] | undefined = undefined;
  /** Patterns that may fit whatever follows. */
  open: number[] | undefined = undefined;

  /** `literal` is the segment that leads here, as in a trail. */
  constructor(
    readonly literal = '',
    readonly hash = 0,
  ) {}
}

// Where the segments of the latest trail start, and their hashes. Many nodes may ask about one long segment.
const starts = new Int32Array(DEEPEST + 1);
const hashes = new Int32Array(DEEPEST);

/** Reads at most `most` segments, and returns how many there were, or `most + 1` if more follow. */
function readSegments(trail: string, end: number, most: number): number {
  for (let count = 0, at = 1; ; count++, at++) {
    starts[count] = at;
    if (at > end) return count;
    if (count === most) return most + 1;
    let hash = SEED;
    for (; at < end; at++) {
      const code = trail.charCodeAt(at);
      if (code === SLASH) break;
      hash = Math.imul(hash ^ code, 0x9e3779b1) ^ (hash >>> 15);
    }
    hashes[count] = (hash ^ (hash >>> 16)) >> 2;
  }
}

/** Whether the index finds this pattern only for the paths that it fits, given that no segment is empty. */
export function isIndexedExactly({ parts }: Pattern): boolean {
  const last = parts.length - 1;
  return last < DEEPEST && parts.every((part, place) => (part === ANY_SEGMENTS ? place === last : !part.glob));
}

/** A trie over path segments. It finds every pattern that fits a path, and perhaps a few that do not. */
export class PathIndex {
  private readonly root = new Node();
  private depth = 0;

  /** Places must be added in rising order. */
  add(pattern: Pattern, place: number): void {
    const places = this.placesAt(pattern);
    if (places.at(-1) !== place) places.push(place);
  }

  /** How many places are found with this pattern's, which has been added. */
  crowdOf(pattern: Pattern): number {
    return this.placesAt(pattern).length;
  }

  /** The places for this path, merged with `found`. */
  find({ trail, trailEnd }: Reading, found: readonly number[]): readonly number[] {
    return collect(this.root, 0, trail, readSegments(trail, trailEnd, this.depth), found);
  }

  private placesAt({ parts }: Pattern): number[] {
    let node = this.root;
    let depth = 0;
    for (const part of parts) {
      if (part === ANY_SEGMENTS || depth === DEEPEST) break;
      node = childOf(node, part.literal);
      depth++;
    }
    this.depth = Math.max(this.depth, depth);
    const list = depth === parts.length ? 'ending' : 'open';
    node[list] ??= [];
    return node[list];
  }
}

function childOf(node: Node, literal: string | undefined): Node {
  if (literal === undefined) {
    node.byAnything ??= new Node();
    return node.byAnything;
  }
  const text = inTrail(literal);
  readSegments(`/${text}`, text.length + 1, 1);
  const known = literalChild(node, `/${text}`, 0);
  if (known) return known;
  const child = new Node(text, hashes[0]);
  const old = node.byLiteral ?? [];
  const hasRoom = 2 * ++node.literalCount <= old.length;
  const children = hasRoom ? old : new Array<Node | undefined>(2 * old.length || 2).fill(undefined);
  for (const it of hasRoom ? [child] : [...old, child]) {
    if (!it) continue;
    let place = it.hash;
    while (children[place & (children.length - 1)]) place++;
    children[place & (children.length - 1)] = it;
  }
  node.byLiteral = children;
  return child;
}

/** The child for one of the segments that were last read. */
function literalChild({ byLiteral }: Node, trail: string, depth: number): Node | undefined {
  if (byLiteral === undefined) return undefined;
  const start = starts[depth] as number;
  const length = (starts[depth + 1] as number) - 1 - start;
  for (let place = hashes[depth] as number; ; place++) {
    const child = byLiteral[place & (byLiteral.length - 1)];
    if (child === undefined || (child.literal.length === length && trail.startsWith(child.literal, start)))
      return child;
  }
}

function collect(
  from: Node,
  level: number,
  trail: string,
  count: number,
  before: readonly number[],
): readonly number[] {
  let found = before;
  for (let node: Node | undefined = from, depth = level; node !== undefined; depth++) {
    const { open, ending, byAnything }: Node = node;
    if (open !== undefined) found = merge(found, open);
    if (depth === count) return ending === undefined ? found : merge(found, ending);
    const literal = literalChild(node, trail, depth);
    if (literal !== undefined && byAnything !== undefined) found = collect(byAnything, depth + 1, trail, count, found);
    node = literal ?? byAnything;
  }
  return found;
}

/** In rising order, and each once. */
export function merge(left: readonly number[], right: readonly number[]): readonly number[] {
  if (left.length === 0) return right;
  const merged: number[] = [];
  for (let l = 0, r = 0; l < left.length || r < right.length; ) {
    const takesLeft = r === right.length || (l < left.length && (left[l] as number) <= (right[r] as number));
    const place = (takesLeft ? left[l++] : right[r++]) as number;
    if (merged.length === 0 || merged[merged.length - 1] !== place) merged.push(place);
  }
  return merged;
}

/** The places of some rules in their list, by the paths that they concern. */
export class Places {
  size = 0;
  readonly everywhere: number[] = [];
  private byPath: PathIndex | undefined = undefined;

  /** Places must be added in rising order. Without `paths`, it is found for any request. */
  add(place: number, paths: readonly Pattern[] | undefined): void {
    this.size++;
    if (!paths && this.everywhere.at(-1) !== place) this.everywhere.push(place);
    for (const pattern of paths ?? []) {
      this.byPath ??= new PathIndex();
      this.byPath.add(pattern, place);
    }
  }

  /** In rising order, for every reading of the request's path. */
  find(view: RequestView): readonly number[] {
    const { byPath, everywhere } = this;
    const target = byPath && view.target();
    if (byPath === undefined || target === undefined) return everywhere;
    const { cleaned, others } = target;
    let places = byPath.find(cleaned, everywhere);
    for (let i = 0; i < others.length; i++) places = byPath.find(others[i] as Reading, places);
    return places;
  }
}
