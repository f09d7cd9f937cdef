import { onTwin } from '../algorithms/companions.js';
import { show } from '../config/field.js';
import { quote } from '../config/quote.js';
import type { Check, Verdict } from '../contract.js';
import { awaitLookups } from '../decide/await-lookups.js';
import { type CheckObserver, evaluateGiven, periodOf } from '../decide/check.js';
import type { Engine } from '../decide/engine.js';
import { leastRateOf } from '../decide/key-counters.js';
import { NotifyingCheck, rawValuesOf } from '../decide/thresholds.js';
import { Lookup } from '../request/lookup.js';
import { BOUNDLESS, type Involvement, type RuleCheck } from '../rules/compiled-rule.js';
import { UNDER_CLEANED_PATH } from '../rules/conditions/match.js';
import { UNLIMITED } from '../rules/quantity.js';
import type { Period } from '../rules/window.js';
import { ALL_OR_NOTHING, PEEK } from '../store/modes.js';
import type { Subject } from './keyed-calls.js';
import type { Usage } from './limiter-types.js';

/** A bucket's debt can last beyond what a `Date` holds. */
const LATEST_DATE = 8.64e15;

/** One key's counter, and what it may hold. */
interface Allowance {
  readonly subject: Subject;
  readonly key: string;
  /** `BOUNDLESS` for an unlimited key. */
  readonly limit: number;
  readonly capacity: number;
  readonly period: Period;
}

export async function usageOf(engine: Engine, subject: Subject): Promise<Usage> {
  return read(engine, await allowanceOf(engine, subject));
}

/** How long until one more unit passes. Undefined if it would now, or never will. */
export async function waitOf(engine: Engine, subject: Subject): Promise<number | undefined> {
  const { key, limit, capacity, period } = await allowanceOf(engine, subject);
  if (limit === 0 || limit === BOUNDLESS) return undefined;
  const terms = subject.rule.terms.of(subject.rule, 'tested', limit, capacity, 1, undefined, period);
  const verdict = await peek(engine, { terms, key, ticket: 0 });
  return verdict?.outcome === 'passed' ? undefined : verdict?.waitMs;
}

export async function adjust(engine: Engine, subject: Subject, units: unknown): Promise<Usage> {
  if (typeof units !== 'number' || !Number.isSafeInteger(units)) {
    throw new TypeError(`units is ${show(units)}, expected a whole number: above 0 to charge, below 0 to give back`);
  }
  const { rule } = subject;
  if (rule.zone.algorithm === 'concurrency') {
    throw new TypeError(`rule ${quote(rule.id)} counts requests in flight, which cannot be adjusted`);
  }
  const allowance = await allowanceOf(engine, subject);
  if (units === 0 || !hasCounter(allowance)) return read(engine, allowance);
  const { primary } = engine.stores;
  const plain = checkOf(allowance, 'tested', allowance.capacity);
  const { given, knowsLimit } = subject;
  const check =
    rule.notifyAt && allowance.limit > 0 && allowance.limit !== BOUNDLESS
      ? new NotifyingCheck(plain.terms, plain.key, 0, { values: rawValuesOf(rule.key, given), knowsLimit })
      : plain;
  const amendment = {
    action: units > 0 ? 'charge' : 'refund',
    check: await whereCounted(engine, allowance),
    amount: Math.abs(units),
  } as const;
  await primary.amend(check, [amendment]);
  return read(engine, allowance);
}

async function allowanceOf(engine: Engine, subject: Subject): Promise<Allowance> {
  const { key } = subject;
  if (key === undefined) throw new TypeError('the key is missing, and the rule skips requests without one');
  const attempt = (): { found: Allowance | Lookup; pending: Lookup[] | undefined } => {
    const found = evaluateAllowance(engine, subject, key);
    return { found, pending: found instanceof Lookup && found.state === 'pending' ? [found] : undefined };
  };
  const found = await awaitLookups(attempt(), attempt, engine.settings.lookupTimeoutMs, (it) => it.found);
  if (found instanceof Lookup) throw found.error;
  return found;
}

function evaluateAllowance({ reporter }: Engine, subject: Subject, key: string): Allowance | Lookup {
  const { rule, view, given, knowsLimit } = subject;
  const observer: CheckObserver = {
    ignoredAnchor: (_, { error }) => reporter.failed('lookup', rule, 'default', error as Error),
  };
  const check = evaluateGiven(rule, view, { key, cost: 0, given, knowsLimit }, observer);
  if (check instanceof Lookup) return check;
  const { limit, capacity } = typeof check === 'string' ? { limit: BOUNDLESS, capacity: BOUNDLESS } : check.terms;
  const override = rule.overrides.ofKey(rule, key, view.context);
  const period =
    typeof check !== 'string' && limit > 0 && check.terms.involvement !== 'unlimited'
      ? check.terms.period
      : periodOf(rule, view, UNDER_CLEANED_PATH, observer, override);
  return period instanceof Lookup ? period : { subject, key, limit, capacity, period };
}

/** Under a rule with an anchor, a key may have two counters. Asking for nothing joins them, and tells which is in use. */
async function whereCounted({ stores, settings }: Engine, allowance: Allowance): Promise<Check> {
  const check = checkOf(allowance, 'tested', allowance.capacity);
  if (!allowance.subject.rule.rate.anchor) return check;
  const asked = checkOf(allowance, 'counted', allowance.capacity);
  const [verdict] = await stores.take(stores.primary, [asked], ALL_OR_NOTHING, settings.clock?.());
  return verdict?.onTwin ? onTwin(check) : check;
}

async function read(engine: Engine, allowance: Allowance): Promise<Usage> {
  const { limit, capacity, period } = allowance;
  const { rule, view } = allowance.subject;
  const count = hasCounter(allowance) ? await peek(engine, checkOf(allowance, 'counted', capacity)) : undefined;
  const isExempt = rule.overrides.ofKey(rule, allowance.key, view.context)?.limit === UNLIMITED;
  const mayBeBlocked = !isExempt && (count === undefined || count.remaining === 0);
  // With room for everything, only a block refuses.
  const block = mayBeBlocked ? await peek(engine, checkOf(allowance, 'tested', BOUNDLESS)) : undefined;
  const blockedUntil = block?.outcome === 'blocked' ? endOfWait(block) : undefined;
  const isUnlimited = limit === BOUNDLESS;
  const remaining = isUnlimited ? Number.POSITIVE_INFINITY : Math.min(capacity, count?.remaining ?? capacity);
  return {
    used: count?.used ?? 0,
    limit: isUnlimited ? 'unlimited' : limit,
    remaining: blockedUntil ? 0 : remaining,
    resetsAt: count && period.zone.algorithm !== 'concurrency' ? endOfWait(count) : undefined,
    blockedUntil,
  };
}

/** A bucket needs a rate, and the other algorithms, except concurrency, a window. */
function hasCounter({ limit, period: { zone, bounds } }: Allowance): boolean {
  if (zone.algorithm === 'bucket' && (limit === 0 || limit === BOUNDLESS)) return false;
  return zone.algorithm === 'concurrency' || zone.windowMs > 0 || bounds !== undefined;
}

function checkOf(
  { subject: { rule }, key, limit, period }: Allowance,
  involvement: Involvement,
  capacity: number,
): RuleCheck {
  const terms = rule.terms.of(
    rule,
    involvement,
    limit || leastRateOf(rule),
    Math.max(1, capacity),
    0,
    undefined,
    period,
  );
  return { terms, key, ticket: 0 };
}

async function peek({ stores, settings }: Engine, check: RuleCheck): Promise<Verdict | undefined> {
  return (await stores.take(stores.primary, [check], PEEK, settings.clock?.()))[0];
}

function endOfWait({ now, waitMs }: Verdict): Date {
  return new Date(Math.min(now + waitMs, LATEST_DATE));
}
