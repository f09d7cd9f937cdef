import { ANY_SEGMENTS, type Pattern } from './conditions/pattern.js';

/** Longer patterns are indexed by their start, which bounds the recursion. */
const DEEPEST = 16;
const FEW = 4;

interface Edge {
  readonly literal: string;
  readonly child: Node;
}

/** Shared by the nodes that have no edge. */
const NO_EDGES: readonly Edge[] = [];

/** A place in the trie. Its lists are in rising order, and undefined while empty. */
class Node {
  byLiteral: Map<string, Node> | undefined = undefined;
  /** The same while they are few, since comparing a segment with those is quicker than hashing it. */
  few: readonly Edge[] | undefined = NO_EDGES;
  /** For a variable or a `*`. */
  byAnything: Node | undefined = undefined;
  /** Patterns that end here. */
  ending: number[] | undefined = undefined;
  /** Patterns that may fit whatever follows. */
  open: number[] | undefined = undefined;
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
  find(segments: readonly string[], found: readonly number[]): readonly number[] {
    return collect(this.root, segments, 0, found);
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
  node.byLiteral ??= new Map();
  let child = node.byLiteral.get(literal);
  if (child) return child;
  child = new Node();
  node.byLiteral.set(literal, child);
  node.few = node.few && node.few.length < FEW ? [...node.few, { literal, child }] : undefined;
  return child;
}

function childFor({ few, byLiteral }: Node, segment: string): Node | undefined {
  if (few === undefined) return byLiteral?.get(segment);
  for (let i = 0; i < few.length; i++) {
    const { literal, child } = few[i] as Edge;
    if (literal === segment) return child;
  }
  return undefined;
}

function collect(from: Node, segments: readonly string[], start: number, before: readonly number[]): readonly number[] {
  let found = before;
  for (let node: Node | undefined = from, depth = start; node !== undefined; depth++) {
    if (node.open !== undefined) found = merge(found, node.open);
    if (depth === segments.length) return node.ending === undefined ? found : merge(found, node.ending);
    const literal: Node | undefined = childFor(node, segments[depth] as string);
    if (literal !== undefined && node.byAnything !== undefined) {
      found = collect(node.byAnything, segments, depth + 1, found);
    }
    node = literal ?? node.byAnything;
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
