import { isSameKey } from '../algorithms/companions.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import { alreadyCounted } from '../rules/terms.js';
import type { RequestRecord } from './record.js';
import { withTerms } from './thresholds.js';

/** Rules with one id share counters. The second to meet a request may refuse it, but must not count it again. */
export function withoutRepeat(record: RequestRecord, check: RuleCheck): RuleCheck | undefined {
  const { earlier } = record;
  const { terms, key } = check;
  const isSame = (other: RuleCheck): boolean => other.terms.zone.name === terms.zone.name && isSameKey(other.key, key);
  const twin = record.checks.find(isSame);
  if (twin) {
    // One call cannot check a counter twice, so the tighter rule stands for both.
    const both = standsFor(twin, check) ? withChargeOf(check, twin) : withChargeOf(twin, check);
    if (both === twin) return undefined;
    record.checks = record.checks.filter((other) => other !== twin);
    return withoutRepeat(record, both);
  }
  const counted = earlier?.checks.find(
    (other, i) =>
      isSame(other) &&
      other.terms.involvement !== 'tested' &&
      other.terms.involvement !== 'unlimited' &&
      other.terms.rule.store === terms.rule.store &&
      earlier.verdicts[i]?.outcome === 'passed',
  );
  if (!counted || check.verdict) return check;
  if (terms.role === 'counting' || terms.isUnlimited) return undefined;
  if (counted.terms.role === 'enforced' && counted.terms.capacity <= terms.capacity) return undefined;
  return { terms: alreadyCounted(terms), key, ticket: 0 };
}

function standsFor({ terms }: RuleCheck, { terms: other }: RuleCheck): boolean {
  const enforced = terms.role === 'enforced';
  return enforced === (other.role === 'enforced') ? terms.capacity <= other.capacity : enforced;
}

/** The tighter check, unless it only tests the request. The looser one then counts it, within the tighter's amounts. */
function withChargeOf(looser: RuleCheck, tighter: RuleCheck): RuleCheck {
  const { rule, charge, need, cost, period } = looser.terms;
  const { involvement, limit, capacity } = tighter.terms;
  if (involvement !== 'tested' || tighter.verdict || charge === 0 || rule.dryRun !== tighter.terms.rule.dryRun)
    return tighter;
  return withTerms(looser, rule.terms.of(rule, 'full', limit, capacity, need, cost, period));
}
