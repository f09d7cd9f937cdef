import type { Decision } from '@headgate/core';
import type { Operations } from '@headgate/core/internal';
import type { RequestTotals } from '../api/wire.js';
import { PLATFORM, splitRuleId } from '../documents/rule-id.js';

export type RequestCounts = { -readonly [Name in keyof RequestTotals]: number };

export const noRequests = (): RequestCounts => ({ passed: 0, delayed: 0, refused: 0, wouldRefuse: 0, failedOpen: 0 });

/**
 * Counts each request once for each document whose rules it met, or for the platform if it met none.
 * `wouldRefuse` and `failedOpen` are among those that went on.
 */
export class RequestCounter {
  private platform = noRequests();
  private scoped = new Map<string, RequestCounts>();

  constructor(private readonly clients: Operations['clients']) {}

  /** -1 takes a decision back. */
  count(decision: Decision, amount: 1 | -1): void {
    const { results } = decision;
    const skipped = this.clients.skippedRules(decision);
    const failedOpen = skipped !== undefined;
    let wouldRefuse = false;
    let isScoped = false;
    for (const { ruleId, allowed } of results) {
      if (!allowed) wouldRefuse = decision.allowed;
      isScoped ||= ruleId.includes('/');
    }
    if (!isScoped && !skipped) {
      add(this.platform, decision, wouldRefuse, failedOpen, amount);
      return;
    }
    const ids = [...results.map(({ ruleId }) => ruleId), ...(skipped ?? [])];
    for (const document of new Set(ids.map((id) => splitRuleId(id).document))) {
      const counts = document === PLATFORM ? this.platform : (this.scoped.get(document) ?? noRequests());
      this.scoped.set(document, counts);
      add(counts, decision, wouldRefuse, failedOpen, amount);
    }
  }

  /** Two mounts have each reported the request. */
  join({ earlier, later, joined }: Record<'earlier' | 'later' | 'joined', Decision>): void {
    if (this.clients.isOwn(earlier)) this.count(earlier, -1);
    this.count(later, -1);
    this.count(joined, 1);
  }

  /** By document. */
  drain(): Map<string, RequestCounts> {
    const all = this.scoped.set(PLATFORM, this.platform);
    this.platform = noRequests();
    this.scoped = new Map();
    return all;
  }
}

function add(counts: RequestCounts, decision: Decision, wouldRefuse: boolean, failedOpen: boolean, amount: number) {
  if (!decision.allowed) counts.refused += amount;
  else if (decision.delayMs > 0) counts.delayed += amount;
  else counts.passed += amount;
  if (wouldRefuse) counts.wouldRefuse += amount;
  if (failedOpen) counts.failedOpen += amount;
}
