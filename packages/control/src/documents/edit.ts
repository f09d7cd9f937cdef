import type { PlainRule } from '../api/wire.js';

/** What someone asked for. It is kept apart from its result, so that it can be applied to a newer revision. */
export type Edit =
  | { readonly action: 'put'; readonly rule: PlainRule }
  | { readonly action: 'remove'; readonly id: string }
  | { readonly action: 'merge' | 'replace'; readonly rules: readonly PlainRule[] }
  | { readonly action: 'rollback'; readonly rules: readonly PlainRule[]; readonly restores: number };

export function applyEdit(rules: readonly PlainRule[], edit: Edit): readonly PlainRule[] {
  if (edit.action === 'put') return merge(rules, [edit.rule]);
  if (edit.action === 'remove') return rules.filter(({ id }) => id !== edit.id);
  return edit.action === 'merge' ? merge(rules, edit.rules) : edit.rules;
}

/** A known id keeps its place, and new ones follow in their own order. */
export function merge(rules: readonly PlainRule[], incoming: readonly PlainRule[]): PlainRule[] {
  return [...new Map([...rules, ...incoming].map((rule) => [rule.id, rule])).values()];
}
