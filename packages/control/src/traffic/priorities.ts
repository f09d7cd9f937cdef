import type { Decision } from '@headgate/core';

const MOST_PRIORITIES = 16;
export const OTHER_PRIORITIES = 'other';

/** What core keeps with each decision. */
interface Judged {
  readonly checks: readonly { readonly terms: { readonly rule: { readonly id: string } } }[];
  readonly verdicts: readonly ({ readonly priority?: number } | undefined)[];
}

/** Of a request that the rule has shed. The `refused` event has it too, but makes every refusal ten times as costly. */
export function priorityOf(decision: Decision, ruleId: string): number {
  const { checks, verdicts } = decision as unknown as Judged;
  return verdicts[checks.findIndex(({ terms }) => terms.rule.id === ruleId)]?.priority ?? 0;
}

/** A priority may come from an attribute, so only a rule's first few get names of their own. */
export class PriorityNames {
  private readonly byRule = new Map<string, Set<number>>();

  of(ruleId: string, priority: number): string {
    const named = this.byRule.get(ruleId) ?? new Set();
    if (named.size < MOST_PRIORITIES) this.byRule.set(ruleId, named.add(priority));
    return named.has(priority) ? String(priority) : OTHER_PRIORITIES;
  }
}
