/**
 * `items.map(convert)` for a path that every request takes. `map` gives arrays of another shape once V8 has optimised it,
 * and then all the code that reads them is compiled again.
 */
export function mapped<Item, Result>(items: readonly Item[], convert: (item: Item) => Result): Result[] {
  const results = new Array<Result>(items.length);
  for (let i = 0; i < items.length; i++) results[i] = convert(items[i] as Item);
  return results;
}
