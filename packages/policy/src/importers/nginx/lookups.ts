/** The value under a key, which is made when it is first asked for. */
export function remembered<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const known = map.get(key);
  if (known !== undefined) return known;
  const value = make();
  map.set(key, value);
  return value;
}

/** The items under each of their keys, in their order. */
export function grouped<Key, Item>(items: Iterable<Item>, keysOf: (item: Item) => Iterable<Key>): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) for (const key of keysOf(item)) remembered(groups, key, () => []).push(item);
  return groups;
}

/** Items in the order of their paths, in which those that start with some text are neighbours. */
export class PathOrder<Item extends { readonly path: string }> {
  readonly items: readonly Item[];

  /** Items of one path keep their order. */
  constructor(items: readonly Item[]) {
    this.items = [...items].sort((one, other) => Number(one.path > other.path) - Number(one.path < other.path));
  }

  startingWith(text: string): Item[] {
    return this.items.slice(
      this.countWhile((path) => path < text),
      this.countWhile((path) => path < text || path.startsWith(text)),
    );
  }

  /** The last item whose path does not come after the text. */
  atOrBefore(text: string): Item | undefined {
    return this.items[this.countWhile((path) => path <= text) - 1];
  }

  private countWhile(holds: (path: string) => boolean): number {
    let [low, high] = [0, this.items.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (holds((this.items[middle] as Item).path)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
