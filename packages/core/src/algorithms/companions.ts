import type { Amendment, Check, Terms } from '../contract.js';

type Kind = NonNullable<Terms['companion']>;

export function companionOf({ companions }: Terms, kind: Kind): Terms | undefined {
  for (let i = 0; companions && i < companions.length; i++) if (companions[i]?.companion === kind) return companions[i];
  return undefined;
}

/** The memory store's keys may be objects, which are the same if their text is. */
export const isSameKey = (one: unknown, other: unknown): boolean => one === other || String(one) === String(other);

/** The checks, and after them each of their companions once. */
export function withCompanions(checks: readonly Check[]): readonly Check[] {
  const all = checks.slice();
  // Rules with one id share a block, even where their windows differ.
  const zones = checks.length > 1 ? new Set<string>() : undefined;
  for (const { terms: own, key } of checks) {
    for (const terms of own.companions ?? []) {
      const { name } = terms.zone;
      if (zones?.has(name) && all.some((it) => it.terms.zone.name === name && isSameKey(it.key, key))) continue;
      zones?.add(name);
      all.push({ terms, key, ticket: 0 });
    }
  }
  return all;
}

/** The same check on its twin's counter. */
export function onTwin<Key>(check: Check<Key>): Check<Key> {
  const twin = companionOf(check.terms, 'twin');
  return twin ? { ...check, terms: { ...check.terms, zone: twin.zone } } : check;
}

/**
 * Sends an amendment where its charge is. One without an anchor may have gone to the twin, or been moved there since.
 * A release, a renewal, or a refund to a generation does nothing to the wrong counter, and so goes to both.
 */
export function aimed(amendment: Amendment): Amendment[] {
  const { action, check, origin } = amendment;
  if (check.terms.anchor !== undefined || !companionOf(check.terms, 'twin')) return [amendment];
  const other = { ...amendment, check: onTwin(check) };
  const changesLease = action === 'release' || action === 'renew';
  if (changesLease || (action === 'refund' && origin?.generation)) return [amendment, other];
  return [origin?.onTwin ? other : amendment];
}
