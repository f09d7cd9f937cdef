import type { Amounts } from '../storage/storage.js';

export function addAmount(amounts: Amounts, name: string, amount: number): void {
  amounts.set(name, (amounts.get(name) ?? 0) + amount);
}

/** Adds to the first, and returns it. */
export function addAmounts(amounts: Amounts, more: Amounts): Amounts {
  for (const [name, amount] of more) addAmount(amounts, name, amount);
  return amounts;
}

/** The `count` largest, largest first. */
export function largest(amounts: Amounts, count: number): Amounts {
  return new Map([...amounts].sort(([a, x], [b, y]) => y - x || (a < b ? -1 : 1)).slice(0, count));
}
