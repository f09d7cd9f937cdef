const MOST_PRIORITIES = 16;
export const OTHER_PRIORITIES = 'other';

/** A priority may come from an attribute, so only a rule's first few get names of their own. */
export class PriorityNames {
  private readonly byRule = new Map<string, Set<number>>();

  of(ruleId: string, priority: number): string {
    const named = this.byRule.get(ruleId) ?? new Set();
    if (named.size < MOST_PRIORITIES) this.byRule.set(ruleId, named.add(priority));
    return named.has(priority) ? String(priority) : OTHER_PRIORITIES;
  }
}
