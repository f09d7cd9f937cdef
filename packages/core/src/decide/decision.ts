import { show, wholeNumber } from '../config/field.js';
import type { Decision, Outcome, RuleResult } from '../reporting/records.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import type { SettledResponse } from '../rules/conditions/response.js';
import type { Basis } from './basis.js';
import { headersOf } from './headers.js';
import { VIOLATED_POLICIES } from './problem.js';
import { forEachSettlement, settlementsNamed } from './settlement.js';
import { outranks, type RuleVerdict, refuses, resultOf } from './verdict.js';

export class LimiterDecision implements Decision {
  readonly allowed: boolean;
  readonly outcome: Outcome;
  readonly status: number | undefined;
  readonly delayMs: number;
  readonly results: readonly RuleResult[];
  readonly ruleId: string | undefined;
  readonly limit: number | undefined;
  readonly remaining: number | undefined;
  readonly resetAfterMs: number | undefined;
  readonly retryAfterMs: number | undefined;
  readonly #basis: Basis;
  #headers: Record<string, string> | undefined;

  static of(basis: Basis): LimiterDecision {
    const { checks, verdicts } = basis;
    const results = new Array<RuleResult>(verdicts.length);
    let count = 0;
    let delayMs = 0;
    let place = -1;
    let deciding: RuleResult | undefined;
    for (let i = 0; i < verdicts.length; i++) {
      const verdict = verdicts[i];
      if (verdict === undefined) continue;
      const check = checks[i] as RuleCheck;
      const isUnlimited = check.terms.isUnlimited && verdict.outcome === 'passed';
      if (isUnlimited && check.terms.involvement === 'unlimited') continue;
      const result = resultOf(check, verdict);
      results[count++] = result;
      if (check.terms.role !== 'enforced' || isUnlimited) continue;
      if (result.delayMs > delayMs) delayMs = result.delayMs;
      if (place >= 0 && !outranks(verdict, verdicts[place] as RuleVerdict)) continue;
      place = i;
      deciding = result;
    }
    if (count < results.length) results.length = count;
    if (deciding?.allowed !== false) {
      return new LimiterDecision(basis, results, deciding, delayMs > 0 ? 'delayed' : 'passed', undefined, delayMs);
    }
    const status = deciding.outcome === 'unavailable' ? 503 : checks[place]?.terms.rule.status;
    return new LimiterDecision(basis, results, deciding, deciding.outcome, status, 0);
  }

  /** `status` is set for a refusal. */
  private constructor(
    basis: Basis,
    results: readonly RuleResult[],
    deciding: RuleResult | undefined,
    outcome: Outcome,
    status: number | undefined,
    delayMs: number,
  ) {
    this.allowed = status === undefined;
    this.outcome = outcome;
    this.status = status;
    this.delayMs = delayMs;
    this.results = results;
    this.ruleId = deciding?.ruleId;
    this.limit = deciding?.limit;
    this.remaining = deciding?.remaining;
    this.resetAfterMs = deciding?.resetAfterMs;
    this.retryAfterMs = deciding?.retryAfterMs;
    this.#basis = basis;
  }

  static basisOf(decision: LimiterDecision): Basis {
    return decision.#basis;
  }

  /** Built on first use, since work that is not HTTP never asks. */
  get headers(): Readonly<Record<string, string>> {
    this.#headers ??= headersOf(this.#basis, this.allowed, this.retryAfterMs);
    return this.#headers;
  }

  get [VIOLATED_POLICIES](): string[] {
    const { checks, verdicts } = this.#basis;
    const violated = checks.filter((check, i) => refuses(check, verdicts[i]) && check.terms.rule.advertise);
    return violated.map(({ terms }) => terms.rule.policyName);
  }

  setCost(units: number, ruleId?: string): Promise<void> {
    const cost = wholeNumber(units);
    if (cost === undefined) throw new TypeError(`setCost got ${show(units)}, expected a whole number of at least 0`);
    const named = settlementsNamed(this.#basis.settlements, ruleId);
    if (ruleId !== undefined && named.length === 0 && !this.#basis.rulebooks.some((it) => it.find(ruleId))) {
      const reported = this.#basis.checks.flatMap(({ terms: { rule } }) =>
        rule.pricing.reported ? show(rule.id) : [],
      );
      const example = reported.length > 0 ? `, such as ${reported.join(' or ')}` : '';
      throw new TypeError(`setCost got ${show(ruleId)}, expected the id of one of the limiter's rules${example}`);
    }
    this.#basis.costs ??= new Map();
    this.#basis.costs.delete(ruleId);
    this.#basis.costs.set(ruleId, cost);
    return Promise.resolve(forEachSettlement(named, (it) => it.setCost(cost)));
  }

  settle(response?: SettledResponse): Promise<void> {
    return Promise.resolve(forEachSettlement(this.#basis.settlements, (it) => it.settle(response)));
  }

  toJSON(): object {
    return { ...this, headers: this.headers };
  }
}
