import { onTwin } from '../algorithms/companions.js';
import { show } from '../config/field.js';
import { quote } from '../config/quote.js';
import { ALL_OR_NOTHING, type Check, END_OF_TIME } from '../contract.js';
import { evaluateGiven, type Notes, periodOf } from '../decide/check.js';
import type { Engine } from '../decide/engine.js';
import { readingOf } from '../decide/key-counters.js';
import { afterLookups } from '../decide/lookup-wait.js';
import { NotifyingCheck, rawValuesOf } from '../decide/thresholds.js';
import { Lookup } from '../request/lookup.js';
import { BOUNDLESS, type RuleCheck } from '../rules/compiled-rule.js';
import { UNDER_CLEANED_PATH } from '../rules/conditions/match.js';
import { UNLIMITED } from '../rules/quantity.js';
import { counterOf, type KeyedCall } from './keyed-calls.js';
import type { Usage } from './limiter-types.js';

/** One key's counter, and what it may hold. */
export interface Allowance {
  /** It reads the counter. */
  readonly check: RuleCheck;
  /** `BOUNDLESS` for an unlimited key. */
  readonly limit: number;
  readonly capacity: number;
  /** A bucket needs a rate, and the other algorithms, except concurrency, a window. */
  readonly counts: boolean;
  readonly isExempt: boolean;
}

export async function allowanceOf(engine: Engine, call: KeyedCall): Promise<Allowance> {
  const { rule, view } = call;
  const counter = { ...counterOf(call), cost: 0 };
  const notes: Notes = { failures: undefined };
  const found = await afterLookups(engine.lookupDeadlines, (pending): Allowance | Lookup => {
    notes.failures = undefined;
    const check = evaluateGiven(rule, view, counter, notes);
    const terms = typeof check === 'string' || check instanceof Lookup ? undefined : check.terms;
    const override = rule.overrides.ofKey(rule, counter.key, view.context);
    const isOwnPeriod = terms !== undefined && terms.limit > 0 && terms.involvement !== 'unlimited';
    const period =
      check instanceof Lookup
        ? check
        : isOwnPeriod
          ? terms.period
          : periodOf(rule, view, UNDER_CLEANED_PATH, notes, override);
    if (period instanceof Lookup) {
      if (period.state === 'pending') pending.push(period);
      return period;
    }
    const { limit = BOUNDLESS, capacity = BOUNDLESS } = terms ?? {};
    const { algorithm, windowMs } = period.zone;
    const hasRate = algorithm !== 'bucket' || (limit > 0 && limit < BOUNDLESS);
    const counts = hasRate && (algorithm === 'concurrency' || windowMs > 0 || period.bounds !== undefined);
    const reading = counts
      ? readingOf(rule, counter.key, period, limit, capacity)
      : readingOf(rule, counter.key, period);
    return { check: reading, limit, capacity, counts, isExempt: override?.limit === UNLIMITED };
  });
  for (const { error } of notes.failures ?? []) engine.reporter.failed('lookup', rule, 'default', error);
  if (found instanceof Lookup) throw found.error;
  return found;
}

export async function usageOf(engine: Engine, { check, limit, capacity, counts, isExempt }: Allowance): Promise<Usage> {
  // A limiter that is not enabled has no verdict.
  const [verdict] = await engine.stores.read([check]);
  const count = counts ? verdict : undefined;
  const blockedUntil = isExempt ? undefined : verdict?.blockedUntil;
  const remaining = limit === BOUNDLESS ? Number.POSITIVE_INFINITY : Math.min(capacity, count?.remaining ?? capacity);
  const { zone, startsAtCharge } = check.terms;
  const resets = count && zone.algorithm !== 'concurrency' && !zone.isBalance && !(startsAtCharge && count.used === 0);
  // A bucket's debt can last beyond what a `Date` holds.
  const dateOf = (time: number): Date => new Date(Math.min(time, END_OF_TIME));
  return {
    used: count?.used ?? 0,
    limit: limit === BOUNDLESS ? 'unlimited' : limit,
    remaining: blockedUntil ? 0 : remaining,
    resetsAt: resets ? dateOf(count.now + count.waitMs) : undefined,
    blockedUntil: blockedUntil === undefined ? undefined : dateOf(blockedUntil),
  };
}

export async function adjust(engine: Engine, call: KeyedCall, units: unknown): Promise<Usage> {
  if (typeof units !== 'number' || !Number.isSafeInteger(units)) {
    throw new TypeError(`units is ${show(units)}, expected a whole number: above 0 to charge, below 0 to give back`);
  }
  const { rule } = call;
  if (rule.zone.algorithm === 'concurrency') {
    throw new TypeError(`rule ${quote(rule.id)} counts requests in flight, which cannot be adjusted`);
  }
  const allowance = await allowanceOf(engine, call);
  const { check, limit, counts } = allowance;
  if (units === 0 || !counts) return usageOf(engine, allowance);
  const { given, knowsLimit } = counterOf(call);
  const notifying =
    rule.notifyAt && limit > 0 && limit !== BOUNDLESS
      ? new NotifyingCheck(check.terms, check.key, 0, { values: rawValuesOf(rule.key, given), knowsLimit })
      : check;
  const action = units > 0 ? 'charge' : 'refund';
  await engine.stores.primary.amend(notifying, [
    { action, check: await whereCounted(engine, check), amount: Math.abs(units) },
  ]);
  return usageOf(engine, allowance);
}

/** Under a rule with an anchor, a key may have two counters. Asking for nothing joins them, and tells which is in use. */
async function whereCounted({ stores }: Engine, check: RuleCheck): Promise<Check<RuleCheck['key']>> {
  if (!check.terms.rule.rate.anchor) return check;
  const [verdict] = await stores.take(stores.primary, [check], ALL_OR_NOTHING);
  return verdict?.onTwin ? onTwin(check) : check;
}
