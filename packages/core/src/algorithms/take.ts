import type { Check, Mode, Terms, Verdict } from '../contract.js';
import { queueDelayMs } from './bucket.js';
import { addToBundle, MOST_LOOSE, type Stubs } from './bundles.js';
import { isSameKey } from './companions.js';
import { IN_FLIGHT_RETRY_MS } from './concurrency.js';
import { blockEnd, type Counter } from './counter.js';
import { advance, algorithmOf, usedOf } from './dispatch.js';
import { Group } from './group.js';
import { addHold, lastLeaseEnd } from './holds.js';

type Outcome = Verdict['outcome'];

/**
 * Decides one request on working copies of its counters, one for each check. `stubs` is for Headgate's own stores.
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
  stubs?: Stubs,
): Verdict[] {
  const count = judgedCount(checks);
  return count === checks.length
    ? judge(counters, checks, mode, now, stubs)
    : judgeInGroups(counters, checks, count, mode, now, stubs);
}

/** How many checks get a verdict. */
export function judgedCount(checks: readonly Check[]): number {
  let count = checks.length;
  while (count > 0 && (checks[count - 1] as Check).terms.companion !== undefined) count--;
  return count;
}

/** The first `count` checks are judged, and the others are their companions. */
function judgeInGroups(
  counters: readonly Counter[],
  checks: readonly Check[],
  count: number,
  mode: Mode,
  now: number,
  stubs: Stubs | undefined,
): Verdict[] {
  // Companions come in the order of their checks, so each search starts where the last ended.
  let next = 0;
  const find = ({ zone }: Terms, key: string): Counter | undefined => {
    for (let left = checks.length - count; left > 0; left--) {
      const place = count + (next++ % (checks.length - count));
      if (checks[place]?.terms.zone.name === zone.name && isSameKey(checks[place].key, key)) return counters[place];
    }
    return undefined;
  };
  const groups = new Array<Group>(count);
  for (let i = 0; i < count; i++) groups[i] = new Group(counters[i] as Counter, checks[i] as Check, find, now);
  const judged = groups.map((group) => group.counter);
  const judgedChecks = groups.map((group) => group.check);
  const verdicts = judge(judged, judgedChecks, mode, now, stubs);
  for (let i = 0; i < count; i++) {
    const verdict = verdicts[i];
    if (verdict) verdicts[i] = (groups[i] as Group).conclude(verdict, now);
    else groups[i]?.discard();
  }
  if (mode.peek) for (const counter of counters) counter.changed = false;
  return verdicts;
}

function judge(
  counters: readonly Counter[],
  checks: readonly Check[],
  mode: Mode,
  now: number,
  stubs: Stubs | undefined,
): Verdict[] {
  let count = checks.length;
  let admitted = true;
  for (let i = 0; i < count; i++) {
    const { terms } = checks[i] as Check;
    const counter = counters[i] as Counter;
    advance(counter, terms, now);
    // A lone check has no other charge to cancel.
    if (count === 1 || terms.role !== 'enforced') continue;
    if (outcomeOf(counter, terms, usedOf(counter, terms)) === 'passed') continue;
    if (mode.inOrder) count = i + 1;
    else admitted = false;
  }
  const verdicts = new Array<Verdict>(count);
  for (let i = 0; i < count; i++) {
    const counter = counters[i] as Counter;
    verdicts[i] = decide(counter, checks[i] as Check, admitted, mode.peek, now, stubs);
    if (mode.peek) counter.changed = false;
  }
  return verdicts;
}

function outcomeOf(counter: Counter, terms: Terms, used: number): Outcome {
  if (terms.role === 'counting') return 'passed';
  if (terms.need > terms.capacity) return 'oversized';
  if (blockEnd(counter, terms) > 0) return 'blocked';
  if (used + terms.need <= terms.capacity) return 'passed';
  return fitsUnreserved(counter, terms) ? 'crowded' : 'limited';
}

function fitsUnreserved(counter: Counter, terms: Terms): boolean {
  if (counter.holds === undefined) return false;
  const excess = usedOf(counter, terms) + terms.need - terms.capacity;
  return algorithmOf(terms).reserved(counter, terms, excess) >= excess;
}

/** `admitted` is false if another check's refusal cancels the charge. */
function decide(
  counter: Counter,
  check: Check,
  admitted: boolean,
  peek: boolean,
  now: number,
  stubs: Stubs | undefined,
): Verdict {
  const { terms } = check;
  const usedBefore = usedOf(counter, terms);
  const outcome = outcomeOf(counter, terms, usedBefore);
  const passed = outcome === 'passed';
  const units = (passed ? admitted : outcome === 'limited' && terms.countRefused) ? terms.charge : 0;
  const algorithm = algorithmOf(terms);
  const waitMs = passed
    ? algorithm.resetAfterMs(counter, terms, units, now)
    : refuse(counter, terms, outcome, units, peek, now);
  const delayMs = passed && admitted && terms.delayAfter >= 0 ? queueDelayMs(counter, terms) : 0;

  const charged = peek ? 0 : units;
  if (charged > 0) {
    if (passed && terms.leaseMs > 0) reserve(counter, check, now, stubs);
    charge(counter, check, charged);
  }
  const used = usedBefore + charged;
  const isSpent = passed && used >= terms.capacity && algorithm.refills;
  const blockedUntil = blockEnd(counter, terms);
  // The figures are whole. `trunc` tells V8 so, which would otherwise allocate each of them.
  return {
    outcome,
    charged,
    used: Math.trunc(used),
    remaining: blockedUntil > 0 ? 0 : Math.trunc(Math.max(0, terms.capacity - used)),
    waitMs: Math.trunc(waitMs),
    nextUnitMs: isSpent ? algorithm.fitsAt(counter, terms, 1, 0) - now : undefined,
    delayMs,
    blockedUntil: blockedUntil > 0 ? blockedUntil : undefined,
    now,
    at: counter.stamp,
    generation: charged > 0 ? Math.trunc(counter.generation) : 0,
  };
}

/** Starts the block that a refusal earns, and returns the wait. `extra` is what the refusal itself will be charged. */
function refuse(counter: Counter, terms: Terms, outcome: Outcome, extra: number, peek: boolean, now: number): number {
  if (outcome === 'oversized') return algorithmOf(terms).resetAfterMs(counter, terms, 0, now);
  if (outcome === 'crowded') return IN_FLIGHT_RETRY_MS;
  if (outcome === 'blocked') {
    const blockMs = blockEnd(counter, terms) - now;
    if (usedOf(counter, terms) + terms.need <= terms.capacity) return blockMs;
    if (fitsUnreserved(counter, terms)) return Math.max(blockMs, IN_FLIGHT_RETRY_MS);
    return Math.max(blockMs, algorithmOf(terms).fitsAt(counter, terms, terms.need, 0) - now);
  }
  const blockedUntil = terms.blockMs > 0 ? counter.stamp + terms.blockMs : 0;
  if (blockedUntil > 0 && !peek) {
    counter.blockedUntil = terms.role === 'shadow' ? -blockedUntil : blockedUntil;
    counter.changed = true;
  }
  return Math.max(1, Math.max(algorithmOf(terms).fitsAt(counter, terms, terms.need, extra), blockedUntil) - now);
}

function reserve(counter: Counter, check: Check, now: number, stubs: Stubs | undefined): void {
  const { terms, ticket } = check;
  const hold = { ticket, units: terms.charge, at: counter.stamp, until: counter.stamp + terms.leaseMs };
  const isFull = (counter.holds?.length ?? 0) >= MOST_LOOSE;
  if (!(isFull && stubs && addToBundle(counter, check, hold, stubs, now))) addHold(counter, hold);
}

export function charge(counter: Counter, check: Check, units: number): void {
  algorithmOf(check.terms).charge(counter, check.terms, units);
  if (counter.generation === 0) counter.generation = check.ticket;
  counter.changed = true;
}

/** Until when the counter's client is blocked or over its limit, or 0. A store that must evict spares such counters. */
export function refusedUntil(counter: Counter, terms: Terms): number {
  const need = Math.min(Math.max(terms.need, 1), terms.capacity);
  if (usedOf(counter, terms) + need <= terms.capacity) return blockEnd(counter, terms);
  const fitsAt =
    terms.zone.algorithm === 'concurrency' ? lastLeaseEnd(counter) : algorithmOf(terms).fitsAt(counter, terms, need, 0);
  return Math.max(blockEnd(counter, terms), fitsAt);
}
