import type { CompiledRule } from '../rules/rule.js';
import type { Rulebook } from '../rules/rulebook.js';

/** The rules that one mount runs, in order. */
export interface Selection {
  readonly first: readonly CompiledRule[];
  /** Set if the request's app and tenant documents come next. */
  readonly documents: { readonly rulebook: Rulebook; readonly skipped: ReadonlySet<string> } | undefined;
  /** A route's own rules. */
  readonly last: readonly CompiledRule[];
  /** The cost headers of `first` and `last`. */
  readonly costHeaders: readonly string[];
}

/** A rule, or the id of one that `setRules` may replace. */
export type RuleReference = CompiledRule | string;

export interface SelectionSpec {
  /** Whether the limiter's rules run without being named. */
  readonly global: boolean;
  readonly skipped?: ReadonlySet<string>;
  readonly named?: readonly RuleReference[];
}

export function select(rulebook: Rulebook, spec: SelectionSpec, onLost: (id: string) => void): Selection {
  const { global, skipped = new Set<string>(), named = [] } = spec;
  const first = global ? rulebook.global.filter((rule) => !rule.manual && !skipped.has(rule.id)) : [];
  const hasDocuments = global && rulebook.documents('app').size + rulebook.documents('tenant').size > 0;
  const ids = new Set(first.map((rule) => rule.id));
  const last: CompiledRule[] = [];
  for (const reference of named) {
    const rule = typeof reference === 'string' ? rulebook.find(reference) : reference;
    if (!rule) onLost(reference as string);
    if (!rule || (typeof reference === 'string' && ids.has(rule.id)) || last.includes(rule)) continue;
    ids.add(rule.id);
    last.push(rule);
  }
  return {
    first,
    documents: hasDocuments ? { rulebook, skipped: new Set([...skipped, ...ids]) } : undefined,
    last,
    costHeaders: [...new Set([...first, ...last].flatMap((rule) => rule.pricing.costHeader ?? []))],
  };
}
