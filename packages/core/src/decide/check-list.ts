import { Lookup } from '../request/lookup.js';
import type { RequestView } from '../request/view.js';
import type { CompiledRule, RuleCheck, Scope } from '../rules/compiled-rule.js';
import type { Test } from '../rules/conditions/test.js';
import type { RuleList } from '../rules/rule-list.js';
import { documentIdOf } from '../rules/source.js';
import { alreadyCounted, variantOf } from '../rules/terms.js';
import type { Basis } from './basis.js';
import { type CheckObserver, type Evaluation, evaluate, evaluateGiven, failedCheck, type Given } from './check.js';
import { withTerms } from './thresholds.js';
import { needsNoStore } from './verdict.js';

export interface LookupFailure {
  readonly rule: CompiledRule;
  readonly error: Error;
  readonly policy: 'open' | 'closed' | 'default';
}

/** Says which rules are left for another moment. A lookup is one that must end before it can tell. */
export interface Sieve {
  leavesRule(rule: CompiledRule): boolean | Lookup;
  leavesDocument(attribute: Scope['attribute']): boolean;
}

/** Collects the checks of a request, as far as its lookups have finished. */
export class CheckList implements CheckObserver {
  checks: RuleCheck[] | undefined = undefined;
  /** If set, the list is incomplete: make it again when these are done. */
  pending: Lookup[] | undefined = undefined;
  failures: LookupFailure[] | undefined = undefined;
  /** If set, the request is not admitted, and this goes to the caller. */
  error: Error | undefined = undefined;
  sieve: Sieve | undefined = undefined;
  private stopped = false;

  constructor(
    private readonly view: RequestView,
    private readonly inOrder: boolean,
    /** What earlier mounts made of this request. */
    private readonly earlier: Basis | undefined,
  ) {}

  addList(list: RuleList, skipped: ReadonlySet<string> | undefined): void {
    const places = list.candidates(this.view);
    const isExact = list.isExactFor(this.view);
    for (let i = 0; i < places.length; i++) {
      const rule = list.rules[places[i] as number] as CompiledRule;
      if (skipped === undefined || !skipped.has(rule.id)) {
        this.addIf(isExact ? rule.appliesIfFound : rule.applies, rule, false);
      }
    }
  }

  /** Adds the document that the request's attribute names. */
  addDocument(
    attribute: Scope['attribute'],
    documents: ReadonlyMap<string, RuleList>,
    skipped: ReadonlySet<string> | undefined,
  ): void {
    if (this.stopped || documents.size === 0 || this.sieve?.leavesDocument(attribute)) return;
    const id = documentIdOf(this.view, attribute);
    if (!(id instanceof Lookup)) {
      const list = documents.get(id);
      if (list) this.addList(list, skipped);
      return;
    }
    // Without the name, no rule's policy is known. The default holds, unless no document has a rule that wants it.
    const strict = id.state === 'pending' ? undefined : strictRule(documents);
    const rule = strict ?? (documents.values().next().value?.rules[0] as CompiledRule);
    // The stand-in is someone else's rule, and its name must not reach this client.
    this.interrupted(variantOf(rule, { id: attribute, policyName: attribute }), id, strict ? 'closed' : 'open');
  }

  /** Another rule of this list may have the same id. */
  add(rule: CompiledRule): void {
    this.addIf(rule.applies, rule, true);
  }

  addGiven(rule: CompiledRule, given: Given): void {
    this.accept(rule, evaluateGiven(rule, this.view, given, this), false);
  }

  ignoredAnchor(rule: CompiledRule, failed: Lookup): void {
    this.failed(rule, failed, 'default');
  }

  private addIf(applies: Test | undefined, rule: CompiledRule, mayRepeat: boolean): void {
    if (this.stopped || (this.earlier !== undefined && this.hasMet(rule))) return;
    const isLeft = this.sieve?.leavesRule(rule);
    if (isLeft instanceof Lookup) this.interrupted(rule, isLeft, 'open');
    if (isLeft) return;
    this.accept(rule, evaluate(rule, applies, this.view, this), mayRepeat || this.earlier !== undefined);
  }

  private hasMet(rule: CompiledRule): boolean {
    return !!this.earlier?.checks.some(({ terms }) => terms.rule === rule);
  }

  private accept(rule: CompiledRule, evaluation: Evaluation, mayRepeat: boolean): void {
    if (typeof evaluation === 'string') return;
    if (evaluation instanceof Lookup) {
      this.interrupted(rule, evaluation, rule.dryRun ? 'open' : rule.onLookupFailure);
      return;
    }
    const check = mayRepeat ? this.withoutRepeat(evaluation) : evaluation;
    if (check !== undefined) this.push(check);
  }

  private push(check: RuleCheck): void {
    if (this.checks === undefined) this.checks = [check];
    else this.checks.push(check);
    if (!needsNoStore(check) || check.terms.rule.dryRun) return;
    this.stopped = true;
    // The refusal is certain and cancels every charge, so nothing else is worth asking or waiting for.
    if (this.inOrder) return;
    this.checks = [check];
    this.pending = undefined;
  }

  /** Rules with one id share counters. The second to meet a request may refuse it, but must not count it again. */
  private withoutRepeat(check: RuleCheck): RuleCheck | undefined {
    const { terms, key } = check;
    const isSame = (other: RuleCheck): boolean => other.terms.zone.name === terms.zone.name && other.key === key;
    const twin = this.checks?.find(isSame);
    if (twin) {
      // One call cannot check a counter twice, so the tighter rule stands for both.
      const both = standsFor(twin, check) ? withChargeOf(check, twin) : withChargeOf(twin, check);
      if (both === twin) return undefined;
      this.checks = this.checks?.filter((other) => other !== twin);
      return this.withoutRepeat(both);
    }
    const counted = this.earlier?.checks.find(
      (other, i) =>
        isSame(other) &&
        other.terms.involvement !== 'tested' &&
        other.terms.involvement !== 'unlimited' &&
        other.terms.rule.store === terms.rule.store &&
        this.earlier?.verdicts[i]?.outcome === 'passed',
    );
    if (!counted || needsNoStore(check)) return check;
    if (terms.role === 'counting' || terms.isUnlimited) return undefined;
    if (counted.terms.role === 'enforced' && counted.terms.capacity <= terms.capacity) return undefined;
    return { terms: alreadyCounted(terms), key, ticket: 0 };
  }

  private interrupted(rule: CompiledRule, lookup: Lookup, policy: 'open' | 'closed'): void {
    if (lookup.state === 'pending') {
      if (this.pending) this.pending.push(lookup);
      else this.pending = [lookup];
      return;
    }
    this.failed(rule, lookup, policy);
    if (policy === 'open') return;
    if (lookup.state === 'late') {
      this.push(failedCheck(rule, this.view));
      return;
    }
    this.error = lookup.error;
    this.stopped = true;
    if (!this.inOrder) this.pending = undefined;
  }

  private failed(rule: CompiledRule, lookup: Lookup, policy: LookupFailure['policy']): void {
    this.failures ??= [];
    this.failures.push({ rule, error: lookup.error as Error, policy });
  }
}

function standsFor({ terms }: RuleCheck, { terms: other }: RuleCheck): boolean {
  const enforced = terms.role === 'enforced';
  return enforced === (other.role === 'enforced') ? terms.capacity <= other.capacity : enforced;
}

/** The tighter check, unless it only tests the request. The looser one then counts it, within the tighter's amounts. */
function withChargeOf(looser: RuleCheck, tighter: RuleCheck): RuleCheck {
  const { rule, charge, need, cost, period } = looser.terms;
  const { involvement, limit, capacity } = tighter.terms;
  if (involvement !== 'tested' || limit === 0 || charge === 0 || rule.dryRun !== tighter.terms.rule.dryRun)
    return tighter;
  return withTerms(looser, rule.terms.of(rule, 'full', limit, capacity, need, cost, period));
}

function strictRule(documents: ReadonlyMap<string, RuleList>): CompiledRule | undefined {
  for (const { rules } of documents.values()) {
    const rule = rules.find((it) => it.onLookupFailure === 'closed' && !it.dryRun && !it.manual);
    if (rule) return rule;
  }
  return undefined;
}
