import type { Lookups } from '../request/lookup.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import type { Rulebook } from '../rules/rulebook.js';
import type { Settlements } from './settlement.js';
import type { Verdicts } from './verdict.js';

/** What a decision is made from. A later mount builds on it. */
export interface Basis {
  readonly checks: readonly RuleCheck[];
  readonly verdicts: Verdicts;
  readonly settlements: Settlements;
  readonly lookups: Lookups | undefined;
  /** Of the limiters that the request has met. */
  readonly rulebooks: readonly Rulebook[];
  /** What `setCost` has been given, oldest first, for rules that are decided afterwards. */
  costs?: Map<string | undefined, number> | undefined;
}

/** Of a request that has met two mounts. */
export function joined(earlier: Basis, later: Basis): Basis {
  return {
    checks: [...earlier.checks, ...later.checks],
    verdicts: [...earlier.checks.map((_, i) => earlier.verdicts[i]), ...later.verdicts],
    settlements: [...earlier.settlements, ...later.settlements],
    lookups: later.lookups,
    costs: earlier.costs,
    rulebooks: [...new Set([...earlier.rulebooks, ...later.rulebooks])],
  };
}

export function withoutRules({ checks, verdicts, settlements, ...rest }: Basis, ids: ReadonlySet<string>): Basis {
  const isKept = (check: RuleCheck | undefined): boolean => !!check && !ids.has(check.terms.rule.id);
  return {
    checks: checks.filter(isKept),
    verdicts: verdicts.filter((_, i) => isKept(checks[i])),
    settlements: settlements.filter(({ check }) => isKept(check)),
    ...rest,
  };
}
