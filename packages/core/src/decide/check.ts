import { Lookup } from '../request/lookup.js';
import type { RequestView } from '../request/view.js';
import {
  BOUNDLESS,
  type CompiledRule,
  type Involvement,
  type RuleCheck,
  type RuleTerms,
} from '../rules/compiled-rule.js';
import { withoutResetIfGuessed } from '../rules/conditions/guessed.js';
import { Match, UNDER_CLEANED_PATH } from '../rules/conditions/match.js';
import { holdsUnderAnyReading, type Test } from '../rules/conditions/test.js';
import { MISSING_VALUE } from '../rules/keys/key-text.js';
import type { CompiledOverride } from '../rules/overrides/override.js';
import { UNLIMITED } from '../rules/quantity.js';
import { documentIdOf } from '../rules/source.js';
import type { Period } from '../rules/window.js';
import type { Key } from '../store/memory/fingerprint.js';
import { nextTicket } from '../store/names.js';
import { banOfKey, overrideOfKey } from './overridden.js';
import { NotifyingCheck, rawValuesOf } from './thresholds.js';
import { DENIED, UNAVAILABLE } from './verdict.js';

/** Why a rule does not apply. */
export type Miss = 'scope' | 'condition' | 'missing-key' | 'unlimited';

/** A `Lookup` is one that is pending or has failed. */
export type Evaluation = RuleCheck | Miss | Lookup;

export interface LookupFailure {
  readonly rule: CompiledRule;
  readonly error: Error;
  /** `default` is for a bad anchor: the key is counted as one without. */
  readonly policy: 'open' | 'closed' | 'default';
}

/** Where the making of a check notes what it has met. */
export interface Notes {
  failures: LookupFailure[] | undefined;
  /** The key's override. It is noted only where this field is there. */
  override?: CompiledOverride | undefined;
}

/** A key and cost given by the caller, as in `consume`. */
export interface Given {
  readonly key: Key;
  readonly cost: number | undefined;
  /** The key as the caller wrote it. */
  readonly given: unknown;
  /** False if the caller left out what the limit is read from. */
  readonly knowsLimit: boolean;
}

/** `applies` is as much of the rule's condition as is still to be tested. */
export function evaluate(rule: CompiledRule, applies: Test | undefined, view: RequestView, notes: Notes): Evaluation {
  if (rule.scope !== undefined) {
    const id = documentIdOf(view, rule.scope.attribute);
    if (id instanceof Lookup) return id;
    if (id !== rule.scope.id) return 'scope';
  }
  const careful = rule.pricing.resetWhen && withoutResetIfGuessed(rule, view);
  if (careful !== undefined) return evaluate(careful, applies, view, notes);
  if (rule.feeds !== undefined) return evaluateWithCountMatch(rule, rule.feeds, view, notes);
  const match = applies === undefined ? UNDER_CLEANED_PATH : holdsUnderAnyReading(applies, view);
  return match instanceof Match ? checkOf(rule, view, match, 'full', undefined, notes) : (match ?? 'condition');
}

function evaluateWithCountMatch(rule: CompiledRule, feeds: Test, view: RequestView, notes: Notes): Evaluation {
  const counted = holdsUnderAnyReading(feeds, view);
  if (counted instanceof Lookup) return counted;
  const tested = rule.applies ? holdsUnderAnyReading(rule.applies, view) : (counted ?? UNDER_CLEANED_PATH);
  if (tested instanceof Lookup) return tested;
  if (tested) return checkOf(rule, view, tested, counted ? 'full' : 'tested', undefined, notes);
  return counted ? checkOf(rule, view, counted, 'counted', undefined, notes) : 'condition';
}

export function evaluateGiven(rule: CompiledRule, view: RequestView, given: Given, notes: Notes): Evaluation {
  return checkOf(rule, view, UNDER_CLEANED_PATH, 'full', given, notes);
}

function checkOf(
  rule: CompiledRule,
  view: RequestView,
  match: Match,
  part: Involvement,
  given: Given | undefined,
  notes: Notes,
): Evaluation {
  const isUsual = part === 'full' && given?.cost === undefined && rule.overrides.byRule === undefined;
  const terms = isUsual && rule.notifyAt === undefined ? rule.terms.constant(rule) : undefined;
  if (terms === undefined) return checkWithOwnTerms(rule, view, match, part, given, notes);
  const key = given === undefined ? rule.key.read(view, match, rule.id) : given.key;
  if (key === undefined || key instanceof Lookup) return key ?? 'missing-key';
  return { terms, key, ticket: terms.leaseMs > 0 ? nextTicket() : 0 };
}

/** Where the terms depend on the request. */
function checkWithOwnTerms(
  rule: CompiledRule,
  view: RequestView,
  match: Match,
  part: Involvement,
  given: Given | undefined,
  notes: Notes,
): Evaluation {
  const { rate, key: keyReader } = rule;
  let involvement = part;
  let key: Key | Lookup | undefined = given?.key;
  let override: CompiledOverride | undefined;
  if (rule.overrides.byRule !== undefined) {
    const found = overrideOfKey(rule, view, match, key);
    if (found instanceof Lookup) return found;
    override = found;
    if ('override' in notes) notes.override = found;
  }
  // Either the key or the limit can end the matter, so the one that needs no lookup goes first.
  if (key === undefined && keyReader.skipsMissing && (rate.limit.looksUp || !keyReader.looksUp)) {
    key = keyReader.read(view, match, rule.id);
    if (key === undefined || key instanceof Lookup) return key ?? 'missing-key';
  }
  let limit = override?.limit ?? rate.limit.constant ?? rate.limit.read(view, match);
  if (typeof limit !== 'number') return limit;
  let capacity = limit === 0 || limit === UNLIMITED ? limit : (rate.capacity?.read(view, match) ?? limit);
  if (typeof capacity !== 'number') return capacity;
  if (capacity === UNLIMITED) {
    const counts = rate.countsUnlimited && involvement !== 'tested';
    // An exemption goes before a block, and a request that only feeds the counter is never refused.
    const mayBeBlocked = override?.limit !== UNLIMITED && involvement !== 'counted';
    if (!counts && !mayBeBlocked) return 'unlimited';
    involvement = !mayBeBlocked ? 'counted' : counts ? 'metered' : 'unlimited';
    limit = BOUNDLESS;
    capacity = BOUNDLESS;
  }
  if (limit === 0 && involvement === 'counted') return 'condition';
  const needsKey = limit > 0 || !keyReader.looksUp || keyReader.skipsMissing || override;
  key ??= needsKey ? keyReader.read(view, match, rule.id) : MISSING_VALUE;
  if (key === undefined || key instanceof Lookup) return key ?? 'missing-key';
  if (limit === 0) {
    const terms = termsWithoutLimit(rule, view);
    return override?.limit === 0 ? banOfKey(override, terms, key, view) : { terms, key, ticket: 0, verdict: DENIED };
  }
  if (involvement === 'unlimited') return { terms: termsOfUnlimited(rule, view), key, ticket: 0 };

  const { cost: knownCost, reserve } = rule.pricing;
  const needsCost = knownCost !== undefined && (involvement !== 'tested' || !reserve);
  const cost = needsCost ? (given?.cost ?? knownCost.constant ?? knownCost.read(view, match)) : undefined;
  if (typeof cost === 'object') return cost;
  // Where the cost is known only afterwards, a caller's cost is the estimate to reserve.
  const need = (knownCost === undefined ? given?.cost : undefined) ?? reserve?.read(view, match) ?? cost ?? 1;
  if (typeof need !== 'number') return need;
  const period = (override === undefined ? rate.period : undefined) ?? periodOf(rule, view, match, notes, override);
  if (period instanceof Lookup) return period;
  const terms = rule.terms.of(rule, involvement, limit, capacity, need, cost, period);
  const ticket = terms.leaseMs > 0 ? nextTicket() : 0;
  if (rule.notifyAt === undefined) return { terms, key, ticket };
  const values = given ? rawValuesOf(keyReader, given.given) : keyReader.values(view, match);
  return new NotifyingCheck(terms, key, ticket, { values, knowsLimit: given?.knowsLimit ?? true });
}

export function periodOf(
  rule: CompiledRule,
  view: RequestView,
  match: Match,
  notes: Notes,
  override: CompiledOverride | undefined,
): Period | Lookup {
  const window = override?.plain.window ? rule.rate.windows.named(override.plain.window) : undefined;
  const found = window ?? rule.rate.window.read(view, match);
  if (found instanceof Lookup) return found;
  const anchor = rule.rate.anchor && anchorOf(rule, view, notes);
  return anchor instanceof Lookup ? anchor : found.periodAt(view.context, anchor);
}

function anchorOf(rule: CompiledRule, view: RequestView, notes: Notes): number | undefined | Lookup {
  return rule.rate.anchor?.read(view, ({ error }) => {
    notes.failures = [...(notes.failures ?? []), { rule, error: error as Error, policy: 'default' }];
  });
}

function termsWithoutLimit(rule: CompiledRule, { context }: RequestView): RuleTerms {
  return rule.terms.of(rule, 'tested', 0, 0, 0, undefined, rule.rate.usualWindow.periodAt(context, undefined));
}

/** They only look for a block, which any of the key's counters shows. */
function termsOfUnlimited(rule: CompiledRule, { context }: RequestView): RuleTerms {
  const period = rule.rate.usualWindow.periodAt(context, undefined);
  return rule.terms.of(rule, 'unlimited', BOUNDLESS, BOUNDLESS, 0, undefined, period);
}

/** The check of a rule that fails closed before it has a key. */
export function failedCheck(rule: CompiledRule, view: RequestView): RuleCheck {
  return { terms: termsWithoutLimit(rule, view), key: MISSING_VALUE, ticket: 0, verdict: UNAVAILABLE };
}
