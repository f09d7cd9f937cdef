import type { Amounts } from '../storage/storage.js';

export const MOST_KEYS = 64;

/**
 * Counts a key in bounded memory (Misra and Gries). Of n keys counted, each count is at most n / (MOST_KEYS + 1) too
 * low and never too high, so a flood of keys seen once cannot hide a frequent one.
 */
export function countKey(counts: Amounts, key: string): void {
  const count = counts.get(key);
  if (count !== undefined || counts.size < MOST_KEYS) {
    counts.set(key, (count ?? 0) + 1);
    return;
  }
  // Each step here undoes an earlier increment, so the cost per call is constant on average.
  for (const [other, otherCount] of counts) {
    if (otherCount === 1) counts.delete(other);
    else counts.set(other, otherCount - 1);
  }
}
