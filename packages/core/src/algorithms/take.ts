import type { Check, Mode, Terms, Verdict } from '../store/contract.js';
import { advance, algorithmOf } from './advance.js';
import { queueDelayMs } from './bucket.js';
import { IN_FLIGHT_RETRY_MS } from './concurrency.js';
import type { Counter } from './counter.js';
import { addHold, lastLeaseEnd } from './holds.js';

type Draft = { -readonly [Field in keyof Verdict]: Verdict[Field] };

/**
 * Decides one request on working copies of its counters, one for each check.
 *
 * @example
 * const verdicts = takeFromCounters(counters, checks, mode, now);
 * for (const counter of counters) if (counter.changed) save(counter);
 */
export function takeFromCounters(
  counters: readonly Counter[],
  checks: readonly Check[],
  mode: Mode,
  now: number,
): Verdict[] {
  const verdicts = new Array<Draft>(checks.length);
  let admitted = true;
  for (let i = 0; i < checks.length; i++) {
    const { terms } = checks[i] as Check;
    const verdict = judge(counters[i] as Counter, terms, now);
    verdicts[i] = verdict;
    if (verdict.outcome === 'passed' || terms.role !== 'enforced') continue;
    if (!mode.inOrder) {
      admitted = false;
      continue;
    }
    verdicts.length = i + 1;
    break;
  }
  for (let i = 0; i < verdicts.length; i++) {
    const counter = counters[i] as Counter;
    const verdict = verdicts[i] as Draft;
    if (verdict.outcome === 'passed') admit(counter, checks[i] as Check, verdict, admitted, mode.peek);
    else refuse(counter, checks[i] as Check, verdict, mode.peek);
    if (mode.peek) counter.changed = false;
  }
  return verdicts;
}

function judge(counter: Counter, terms: Terms, now: number): Draft {
  advance(counter, terms, now);
  const used = algorithmOf(terms).used(counter, terms);
  return {
    outcome: outcomeOf(counter, terms, used),
    charged: 0,
    used,
    remaining: counter.blockedUntil > 0 ? 0 : Math.max(0, terms.capacity - used),
    waitMs: 0,
    delayMs: 0,
    now,
    at: counter.stamp,
    generation: 0,
  };
}

function outcomeOf(counter: Counter, terms: Terms, used: number): Verdict['outcome'] {
  if (terms.role === 'counting') return 'passed';
  if (terms.need > terms.capacity) return 'oversized';
  if (counter.blockedUntil > 0) return 'blocked';
  if (used + terms.need <= terms.capacity) return 'passed';
  return fitsUnreserved(counter, terms) ? 'crowded' : 'limited';
}

function fitsUnreserved(counter: Counter, terms: Terms): boolean {
  return (
    counter.holds !== undefined && algorithmOf(terms).usedUnreserved(counter, terms) + terms.need <= terms.capacity
  );
}

function admit(counter: Counter, check: Check, verdict: Draft, admitted: boolean, peek: boolean): void {
  const { terms, ticket } = check;
  const units = admitted ? terms.charge : 0;
  verdict.waitMs = Math.max(0, algorithmOf(terms).resetAt(counter, terms, units) - verdict.now);
  if (admitted && terms.delayAfter >= 0) verdict.delayMs = queueDelayMs(counter, terms);
  if (peek || units === 0) return;
  if (terms.leaseMs > 0) addHold(counter, { ticket, units, at: counter.stamp, until: counter.stamp + terms.leaseMs });
  charge(counter, check, units);
  record(verdict, counter, units);
}

function refuse(counter: Counter, check: Check, verdict: Draft, peek: boolean): void {
  const { terms } = check;
  const { outcome, now } = verdict;
  const algorithm = algorithmOf(terms);
  if (outcome === 'oversized') {
    verdict.waitMs = Math.max(0, algorithm.resetAt(counter, terms, 0) - now);
  } else if (outcome === 'crowded') {
    verdict.waitMs = IN_FLIGHT_RETRY_MS;
  } else if (outcome === 'blocked') {
    let retryAt = 0;
    if (verdict.used + terms.need > terms.capacity) {
      retryAt = fitsUnreserved(counter, terms)
        ? now + IN_FLIGHT_RETRY_MS
        : algorithm.fitsAt(counter, terms, terms.need, 0);
    }
    verdict.waitMs = Math.max(retryAt, counter.blockedUntil) - now;
  } else {
    const units = terms.countRefused ? terms.charge : 0;
    const blockedUntil = terms.blockMs > 0 ? counter.stamp + terms.blockMs : 0;
    verdict.waitMs = Math.max(1, Math.max(algorithm.fitsAt(counter, terms, terms.need, units), blockedUntil) - now);
    if (peek) return;
    if (units > 0) {
      charge(counter, check, units);
      record(verdict, counter, units);
    }
    if (blockedUntil > 0) {
      counter.blockedUntil = blockedUntil;
      counter.changed = true;
      verdict.remaining = 0;
    }
  }
}

export function charge(counter: Counter, check: Check, units: number): void {
  algorithmOf(check.terms).charge(counter, check.terms, units);
  if (counter.generation === 0) counter.generation = check.ticket;
  counter.changed = true;
}

function record(verdict: Draft, counter: Counter, units: number): void {
  verdict.charged = units;
  verdict.used += units;
  verdict.remaining = Math.max(0, verdict.remaining - units);
  verdict.generation = counter.generation;
}

/** Until when the counter's client is blocked or over its limit, or 0. A store that must evict spares such counters. */
export function refusedUntil(counter: Counter, terms: Terms): number {
  const algorithm = algorithmOf(terms);
  const need = Math.min(Math.max(terms.need, 1), terms.capacity);
  if (algorithm.used(counter, terms) + need <= terms.capacity) return counter.blockedUntil;
  const fitsAt =
    terms.zone.algorithm === 'concurrency' ? lastLeaseEnd(counter) : algorithm.fitsAt(counter, terms, need, 0);
  return Math.max(counter.blockedUntil, fitsAt);
}
