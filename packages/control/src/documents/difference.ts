import { isDeepStrictEqual } from 'node:util';
import type { Change, PlainRule } from '../api/wire.js';

/** Empty only if the lists are equal. A rule has moved if its place among the rules in both lists is another. */
export function difference(before: readonly PlainRule[], after: readonly PlainRule[]): Change[] {
  const old = new Map(before.map((rule, place) => [rule.id, { rule, place }]));
  const newIds = new Set(after.map(({ id }) => id));
  const keptInOldOrder = before.filter(({ id }) => newIds.has(id)).values();
  const changes: Change[] = [];
  for (const [place, rule] of after.entries()) {
    const { id } = rule;
    const was = old.get(id);
    if (!was) {
      changes.push({ kind: 'added', id, after: rule });
      continue;
    }
    if (!isDeepStrictEqual(was.rule, rule)) changes.push({ kind: 'changed', id, before: was.rule, after: rule });
    if (keptInOldOrder.next().value?.id !== id) changes.push({ kind: 'moved', id, from: was.place, to: place });
  }
  for (const rule of before) if (!newIds.has(rule.id)) changes.push({ kind: 'removed', id: rule.id, before: rule });
  return changes;
}
