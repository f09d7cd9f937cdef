import { holdsUnderEitherReading } from '../conditions/test.js';
import type { RuleResult } from '../decision/result.js';
import type { Tab } from '../decision/tab.js';
import type { Engine } from '../engine/engine.js';
import { MISSING_VALUE } from '../keys/key-text.js';
import type { Lookup } from '../request/lookup.js';
import type { RequestView } from '../request/view.js';
import { UNLIMITED } from '../rules/quantity.js';
import type { CompiledRule } from '../rules/rule.js';
import { textOf } from '../rules/source.js';
import type { Check, Terms } from '../store/contract.js';

/** What one rule makes of one request. It holds nothing of the request itself. */
export class Claim implements Check {
  readonly ticket: number;
  /** Set if the rule refuses without asking the store. */
  preset: 'limited' | 'unavailable' | undefined;
  // Set once the claim is decided.
  engine: Engine | undefined = undefined;
  result: RuleResult | undefined = undefined;
  decidedAt = 0;
  tab: Tab | undefined = undefined;

  constructor(
    readonly rule: CompiledRule,
    readonly terms: Terms,
    readonly key: string,
    /** The final cost, if it is known before the response. Undefined also for a request that is only tested. */
    readonly cost: number | undefined,
    /** Whether the request feeds the counter. */
    readonly feeds: boolean,
  ) {
    this.ticket = terms.leaseMs > 0 ? nextTicket() : 0;
    this.preset = terms.limit === 0 ? 'limited' : undefined;
  }
}

let latestTicket = 0;

/** Counts on from a random start, so that processes do not meet. Edge runtimes allow no randomness while loading. */
export function nextTicket(): number {
  if (latestTicket === 0) {
    const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
    latestTicket = (high >>> 12) * 2 ** 32 + low;
  }
  return ++latestTicket;
}

/** Why a rule does not apply. */
export type Miss = 'scope' | 'condition' | 'missing-key' | 'unlimited';

export interface ClaimNotes {
  usedDefault(rule: CompiledRule, lookup: Lookup): void;
}

/** A key and cost given by the caller, as in `consume`. */
export interface Given {
  readonly key: string;
  readonly cost: number | undefined;
}

/** Throws a `Lookup` that is pending or has failed. */
export function claimOf(rule: CompiledRule, view: RequestView, notes: ClaimNotes): Claim | Miss {
  if (rule.scope && textOf(view.attribute(rule.scope.attribute)) !== rule.scope.id) return 'scope';
  view.reading = undefined;
  view.params = undefined;
  const counts = rule.feeds && holdsUnderEitherReading(rule.feeds, view);
  const { reading, params } = view;
  const tested = !rule.applies || holdsUnderEitherReading(rule.applies, view);
  if (!tested && !counts) return 'condition';
  if (!tested) {
    view.reading = reading;
    view.params = params;
  }
  return priced(rule, view, notes, tested, counts ?? true, undefined);
}

export function givenClaim(rule: CompiledRule, view: RequestView, notes: ClaimNotes, given: Given): Claim | Miss {
  return priced(rule, view, notes, true, true, given);
}

function priced(
  rule: CompiledRule,
  view: RequestView,
  notes: ClaimNotes,
  tested: boolean,
  feeds: boolean,
  given: Given | undefined,
): Claim | Miss {
  const { rate, pricing, key: keyReader } = rule;
  // Either the key or the limit can end the matter, so the one that needs no lookup goes first.
  const keyFirst = keyReader.skipsMissing && (rate.limit.looksUp || !keyReader.looksUp);
  let key = given?.key ?? (keyFirst ? keyReader.read(view) : undefined);
  if (keyFirst && key === undefined) return 'missing-key';

  const limit = rate.limit.constant ?? readQuantity(rule, rate.limit, view, notes);
  if (limit === UNLIMITED) return 'unlimited';
  if (limit === 0 && !tested) return 'condition';
  key ??= limit === 0 && keyReader.looksUp && !keyReader.skipsMissing ? MISSING_VALUE : keyReader.read(view);
  if (key === undefined) return 'missing-key';
  if (limit === 0) return new Claim(rule, termsOf(rule, 0, 0, 0, true, false), key, undefined, false);

  const capacity = rate.capacity ? (rate.capacity.constant ?? readQuantity(rule, rate.capacity, view, notes)) : limit;
  if (capacity === UNLIMITED) return 'unlimited';
  // Where the cost is known only afterwards, a caller's cost is the estimate to reserve.
  const cost = pricing.cost && (feeds || !pricing.reserve) ? (given?.cost ?? pricing.cost.read(view)) : undefined;
  const estimate = pricing.cost ? undefined : given?.cost;
  const need = estimate ?? pricing.reserve?.read(view) ?? cost ?? 1;
  return new Claim(rule, termsOf(rule, limit, capacity, need, tested, feeds), key, cost, feeds);
}

function readQuantity(
  rule: CompiledRule,
  quantity: CompiledRule['rate']['limit'],
  view: RequestView,
  notes: ClaimNotes,
): number {
  return quantity.read(view, (lookup) => notes.usedDefault(rule, lookup));
}

export function termsOf(
  rule: CompiledRule,
  limit: number,
  capacity: number,
  need: number,
  tested: boolean,
  feeds: boolean,
): Terms {
  const role = !tested ? 'counting' : rule.dryRun ? 'shadow' : 'enforced';
  const charge = feeds ? need : 0;
  const leaseMs = feeds ? rule.pricing.leaseMs : 0;
  const latest = rule.latestTerms;
  if (
    latest?.limit === limit &&
    latest.capacity === capacity &&
    latest.need === need &&
    latest.charge === charge &&
    latest.leaseMs === leaseMs &&
    latest.role === role
  ) {
    return latest;
  }
  const { zone, blockMs, countRefused } = rule;
  const delayAfter = tested ? rule.rate.delayAfter : -1;
  rule.latestTerms = { zone, limit, capacity, need, charge, delayAfter, blockMs, leaseMs, countRefused, role };
  return rule.latestTerms;
}

/** The same claim, but the store refuses it where it would have delayed it. That is not the client's fault: no block. */
export function withoutQueue(claim: Claim): Claim {
  const { rule, terms, key, cost, feeds } = claim;
  const capacity = terms.delayAfter + 1;
  if (claim.preset || terms.role !== 'enforced' || terms.delayAfter < 0 || capacity >= terms.capacity) return claim;
  return new Claim(rule, { ...terms, capacity, blockMs: 0 }, key, cost, feeds);
}

/** The claim of a rule that fails closed before it has a key. */
export function unavailableClaim(rule: CompiledRule): Claim {
  const claim = new Claim(rule, termsOf(rule, 0, 0, 0, true, false), MISSING_VALUE, undefined, false);
  claim.preset = 'unavailable';
  return claim;
}
