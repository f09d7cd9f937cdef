import type { Amendment, Origin, Receipt, Terms } from '../contract.js';
import { recordBlock } from './block.js';
import { addToBundle, removeFromBundle, type Stubs } from './bundles.js';
import { isSameKey } from './companions.js';
import { concurrency } from './concurrency.js';
import { blockEnd, type Counter, empty, type Hold, NEWEST } from './counter.js';
import { advance, algorithmOf, expire, rewind, usedOf } from './dispatch.js';
import { addHold, changeHolds, removeHold } from './holds.js';
import { charge } from './take.js';

/**
 * Applies one amendment to a working copy of its counter. `stubs` is for Headgate's own stores.
 *
 * @example
 * const receipt = amendCounter(counter, amendment, now);
 * if (counter.changed) save(counter);
 */
export function amendCounter(counter: Counter, amendment: Amendment, now: number, stubs?: Stubs): Receipt {
  const { action, check, amount = 0, origin } = amendment;
  const { terms } = check;
  // A store stands in for a counter that it cannot read with one that never ends, which a reset then deletes.
  if (terms.companion === 'block' && Number.isFinite(counter.endsAt)) return amendBlock(counter, amendment, now);
  if (action === 'unblock' || action === 'reset') expire(counter, now);
  else if (action === 'block') advanceWithoutLimit(counter, terms, now);
  else advance(counter, terms, now);

  let found = false;
  if (action === 'charge') {
    if (amount > 0) charge(counter, check, amount);
    const { stamp: at, generation, endsAt } = counter;
    return { found, wasHeld: false, at, generation, used: usedOf(counter, terms), endsAt };
  }
  if (changesLease(amendment)) return receiptOf(counter, found, changeLease(counter, amendment, now, stubs));
  if (action === 'refund') {
    refund(counter, terms, amount, origin);
  } else if (action === 'block') {
    counter.blockedUntil = Math.max(counter.blockedUntil, now + amount);
    counter.changed = true;
  } else {
    found = (action !== 'unblock' && counter.endsAt > 0) || (action !== 'clear' && blockEnd(counter, terms) > 0);
    if (found || (action !== 'clear' && counter.blockedUntil !== 0)) counter.changed = true;
    if (action !== 'unblock') empty(counter);
    if (action !== 'clear') counter.blockedUntil = 0;
  }
  return receiptOf(counter, found, false);
}

function receiptOf({ stamp: at, generation }: Counter, found: boolean, wasHeld: boolean): Receipt {
  return { found, wasHeld, at, generation, used: 0, endsAt: 0 };
}

/** One amendment, or releases and renewals of one counter's slots, which can share a pass over its holds. */
export type Bulk = readonly [Amendment, ...Amendment[]];

/** Splits amendments, in their order. A store loads and saves a counter once for each part. */
export function inBulks(amendments: readonly Amendment[]): Bulk[] {
  if (amendments.length === 1) return [amendments as Bulk];
  const bulks: [Amendment, ...Amendment[]][] = [];
  for (const amendment of amendments) {
    const latest = bulks.at(-1);
    if (latest && goTogether(latest[0], amendment)) latest.push(amendment);
    else bulks.push([amendment]);
  }
  return bulks;
}

/** Does what `amendCounter` would for each. They share the receipt. */
export function amendInBulk(counter: Counter, bulk: Bulk, now: number, stubs: Stubs): Receipt {
  const first = bulk[0];
  if (bulk.length === 1) return amendCounter(counter, first, now, stubs);
  advance(counter, first.check.terms, now);
  changeSlots(counter, bulk, now, stubs);
  return receiptOf(counter, false, false);
}

const changesLease = ({ action }: Amendment): boolean => action === 'release' || action === 'renew';

/** Reservations never do, since each needs its own `wasHeld`. */
function goTogether(first: Amendment, other: Amendment): boolean {
  if (!changesLease(first) || !changesLease(other)) return false;
  const { zone, leaseMs } = first.check.terms;
  return (
    zone.algorithm === 'concurrency' &&
    zone.name === other.check.terms.zone.name &&
    leaseMs === other.check.terms.leaseMs &&
    isSameKey(first.check.key, other.check.key)
  );
}

function changeSlots(counter: Counter, bulk: Bulk, now: number, stubs: Stubs): void {
  const { terms } = bulk[0].check;
  const renews = new Map<number, boolean>();
  let released = 0;
  for (const amendment of bulk) {
    const { action, check } = amendment;
    const bundled = changeBundled(counter, amendment, now, stubs);
    if (!bundled) renews.set(check.ticket, action === 'renew' && renews.get(check.ticket) !== false);
    else if (action === 'release') released += bundled.units;
  }
  released += changeHolds(counter, renews, counter.stamp + terms.leaseMs);
  concurrency.refund(counter, terms, released, 0);
}

/** The check's ticket is the mark of a counter that gets the same amendment. */
function amendBlock(block: Counter, { action, check, amount = 0 }: Amendment, now: number): Receipt {
  expire(block, now);
  const found = action !== 'block' && block.blockedUntil > 0;
  if (action !== 'block') {
    if (block.endsAt > 0) recordBlock(block, 0, check.ticket, now);
  } else if (now + amount >= block.blockedUntil) {
    // That counter may still hold a longer block that was lifted elsewhere. Without a mark, it follows the companion.
    const mayBeStale = now + amount < block.endsAt && block.carry !== check.ticket;
    recordBlock(block, now + amount, mayBeStale ? 0 : check.ticket, now);
  }
  return receiptOf(block, found, false);
}

/**
 * An operator's call does not know the client's limit, so it must not refill a bucket. Nor may it move a fixed window's
 * stamp, which tells the period of a count without an anchor.
 */
function advanceWithoutLimit(counter: Counter, terms: Terms, now: number): void {
  rewind(counter, terms, now);
  expire(counter, now);
  const { algorithm } = terms.zone;
  if (counter.endsAt === 0 || (algorithm !== 'bucket' && algorithm !== 'fixed-window')) advance(counter, terms, now);
}

function refund(counter: Counter, terms: Terms, units: number, origin: Origin | undefined): void {
  if (counter.endsAt === 0 || (origin && origin.generation !== counter.generation)) return;
  if (!origin && units >= usedOf(counter, terms)) empty(counter);
  else algorithmOf(terms).refund(counter, terms, units, origin ? origin.at : NEWEST);
  counter.changed = true;
}

/** Returns whether the ticket still had its units. */
function changeLease(counter: Counter, amendment: Amendment, now: number, stubs: Stubs | undefined): boolean {
  const { terms } = amendment.check;
  const hold = changeLoose(counter, amendment) ?? (stubs && changeBundled(counter, amendment, now, stubs));
  if (!hold) return false;
  const released = amendment.action === 'release' ? hold.units : 0;
  if (terms.zone.algorithm === 'concurrency') concurrency.refund(counter, terms, released, 0);
  return true;
}

/** Like `changeBundled`, it gives the hold as it was. */
function changeLoose(counter: Counter, { action, check }: Amendment): Hold | undefined {
  const hold = removeHold(counter, check.ticket);
  if (hold && action === 'renew') addHold(counter, { ...hold, until: counter.stamp + check.terms.leaseMs });
  return hold;
}

function changeBundled(counter: Counter, { action, check }: Amendment, now: number, stubs: Stubs): Hold | undefined {
  const hold = removeFromBundle(counter, check, stubs, now);
  const until = counter.stamp + check.terms.leaseMs;
  if (hold && action === 'renew') addToBundle(counter, check, { ...hold, until }, stubs, now);
  return hold;
}
