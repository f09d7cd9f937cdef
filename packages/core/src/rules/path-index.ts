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
  constructor(readonly literal = '') {}
}

/** Whether the index finds this pattern only for the paths that it fits, given that no segment is empty. */
export function isIndexedExactly({ parts }: Pattern): boolean {
  const last = parts.length - 1;
  return last < DEEPEST && parts.every((part, place) => (part === ANY_SEGMENTS ? place === last : !part.glob));
}

/** A trie over path segments. It finds every pattern that fits a path, and perhaps a few that do not. */
export class PathIndex {
  private readonly root = new Node();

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
    return collect(this.root, trail, 0, trailEnd, found);
  }

  private placesAt({ parts }: Pattern): number[] {
    let node = this.root;
    let depth = 0;
    for (const part of parts) {
      if (part === ANY_SEGMENTS || depth === DEEPEST) break;
      node = childOf(node, part.literal);
      depth++;
    }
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
  const known = node.byLiteral?.[placeOf(node.byLiteral, text, 0, text.length)];
  if (known) return known;
  const child = new Node(text);
  const old = node.byLiteral ?? [];
  const hasRoom = 2 * ++node.literalCount <= old.length;
  const children = hasRoom ? old : new Array<Node | undefined>(2 * old.length || 2).fill(undefined);
  for (const it of hasRoom ? [child] : [...old, child]) {
    if (it) children[placeOf(children, it.literal, 0, it.literal.length)] = it;
  }
  node.byLiteral = children;
  return child;
}

/** Where the child for this part of the text is, or would go. */
function placeOf(children: readonly (Node | undefined)[], text: string, start: number, end: number): number {
  const mask = children.length - 1;
  let hash = SEED;
  for (let at = start; at < end && mask > 1; at++)
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1) ^ (hash >>> 15);
  for (let place = (hash ^ (hash >>> 16)) & mask; ; place = (place + 1) & mask) {
    const literal = children[place]?.literal;
    if (literal === undefined) return place;
    let at = start;
    if (literal.length !== end - start) continue;
    while (at < end && literal.charCodeAt(at - start) === text.charCodeAt(at)) at++;
    if (at === end) return place;
  }
}

function collect(from: Node, trail: string, start: number, end: number, before: readonly number[]): readonly number[] {
  let found = before;
  for (let node: Node | undefined = from, at = start; node !== undefined; ) {
    const { open, ending, byLiteral, byAnything }: Node = node;
    if (open !== undefined) found = merge(found, open);
    if (at === end) return ending === undefined ? found : merge(found, ending);
    const first = ++at;
    while (at < end && trail.charCodeAt(at) !== SLASH) at++;
    const literal: Node | undefined = byLiteral?.[placeOf(byLiteral, trail, first, at)];
    if (literal !== undefined && byAnything !== undefined) found = collect(byAnything, trail, at, end, found);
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
