import { quote } from '../config/quote.js';
import type { CompiledRule } from '../rules/compiled-rule.js';
import type { Engine } from './engine.js';
import { mayBePostponed } from './postponement.js';
import type { Selection } from './record.js';

/** A rule, or the id of one that `setRules` may replace. */
export type RuleReference = CompiledRule | string;

/** The rules that a mount has asked for. */
export interface MountRules {
  /** Whether the limiter's rules run without being named. */
  readonly global: boolean;
  readonly skipped?: ReadonlySet<string>;
  readonly named?: readonly RuleReference[];
  /** Those of `named` that are never postponed. */
  readonly immediate?: readonly RuleReference[] | undefined;
  /** The ids of those that count each time that a request enters. */
  readonly repeated?: ReadonlySet<string> | undefined;
}

/** What those are while the rulebook keeps its version. */
export function selectionOf(engine: Engine, wanted: MountRules): Selection {
  const { rulebook, reporter } = engine;
  const skipped = new Set(wanted.skipped);
  const first = wanted.global ? rulebook.global.rules.filter(({ id, manual }) => !manual && !skipped.has(id)) : [];
  const ids = new Set(first.map((rule) => rule.id));
  const named: CompiledRule[] = [];
  for (const reference of wanted.named ?? []) {
    const isId = typeof reference === 'string';
    const rule = isId ? rulebook.find(reference) : reference;
    if (isId && !rule) {
      reporter.warn(
        'RULE_REMOVED',
        `a mount names the rule ${quote(reference)}, which setRules has removed`,
        reference,
      );
    }
    if (!rule || (isId && ids.has(rule.id)) || named.includes(rule)) continue;
    ids.add(rule.id);
    named.push(rule);
    if (rule.scope) skipped.add(rule.id);
  }
  const hasDocuments = wanted.global && rulebook.documents('app').size + rulebook.documents('tenant').size > 0;
  const inDocuments = hasDocuments
    ? rulebook.queuedInDocuments.filter(({ id, manual }) => !manual && !skipped.has(id))
    : [];
  let latest: Selection;
  const selection: Selection = {
    version: rulebook.version,
    global: wanted.global ? rulebook.global : undefined,
    hasDocuments,
    skipped: skipped.size > 0 ? skipped : undefined,
    named,
    costHeaders: [...new Set([...first, ...named].flatMap((rule) => rule.pricing.costHeader ?? []))],
    hasCounters: hasDocuments || [...first, ...named].some(({ isAdaptive }) => !isAdaptive),
    mayPostpone: hasDocuments || [...first, ...named].some(mayBePostponed),
    ...queuesOf([...first, ...inDocuments, ...named]),
    ignoresBans: false,
    current() {
      if (latest.version !== rulebook.version) latest = selectionOf(engine, wanted);
      return latest;
    },
  };
  latest = selection;
  return selection;
}

export function queuesOf(rules: readonly CompiledRule[]): Pick<Selection, 'adaptive' | 'hasQueues' | 'hasLines'> {
  return {
    adaptive: rules.filter(({ isAdaptive }) => isAdaptive),
    hasQueues: rules.some(({ queue }) => queue),
    hasLines: rules.some(({ queue, isAdaptive }) => queue && !isAdaptive),
  };
}
