import type { Decision, RuleResult } from '@headgate/core';
import { parseDuration } from '@headgate/core/internal';
import type { Trial } from '../trial.js';

/** A replay makes nobody wait. This tells the refusals that would have been a wait in a rule's queue. */
export class Waiters {
  /** By rule, the longest foreseen wait with which a request still joins its queue. */
  private readonly longestMs = new Map<string, number>();

  constructor({ rules, summaries }: Trial) {
    for (const [index, { id, algorithm }] of summaries.entries()) {
      const timeoutMs = parseDuration(rules[index]?.queue?.timeout?.trim() ?? '');
      // Nobody can foresee when a slot will be free.
      if (timeoutMs) this.longestMs.set(id, algorithm === 'concurrency' ? Number.POSITIVE_INFINITY : timeoutMs);
    }
  }

  /** A request waits only if every rule that refuses it has a queue for it. */
  mayWait({ allowed, results }: Decision): boolean {
    return !allowed && this.longestMs.size > 0 && results.every((it) => it.allowed || it.dryRun || this.mayQueue(it));
  }

  mayQueue({ ruleId, outcome, retryAfterMs }: RuleResult): boolean {
    return outcome === 'limited' && retryAfterMs !== undefined && retryAfterMs <= (this.longestMs.get(ruleId) ?? -1);
  }
}
