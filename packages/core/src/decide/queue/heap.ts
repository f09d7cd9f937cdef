export interface InHeap {
  /** -1 while it is in none. */
  heapIndex: number;
}

/** A binary heap from which any item can be removed, and in which any can move. */
export class Heap<Item extends InHeap> {
  private readonly items: Item[] = [];

  constructor(private readonly goesBefore: (one: Item, other: Item) => boolean) {}

  get top(): Item | undefined {
    return this.items[0];
  }

  /** Adds an item, or moves one that has changed. */
  put(item: Item): void {
    const { items, goesBefore } = this;
    let index = item.heapIndex < 0 ? items.push(item) - 1 : item.heapIndex;
    for (
      let parent = (index - 1) >> 1;
      index > 0 && goesBefore(item, items[parent] as Item);
      parent = (index - 1) >> 1
    ) {
      this.set(index, items[parent] as Item);
      index = parent;
    }
    for (let child = 2 * index + 1; child < items.length; child = 2 * index + 1) {
      if (child + 1 < items.length && goesBefore(items[child + 1] as Item, items[child] as Item)) child++;
      if (!goesBefore(items[child] as Item, item)) break;
      this.set(index, items[child] as Item);
      index = child;
    }
    this.set(index, item);
  }

  delete(item: Item): void {
    const index = item.heapIndex;
    if (index < 0) return;
    const last = this.items.pop() as Item;
    item.heapIndex = -1;
    if (last === item) return;
    this.set(index, last);
    this.put(last);
  }

  private set(index: number, item: Item): void {
    this.items[index] = item;
    item.heapIndex = index;
  }
}
