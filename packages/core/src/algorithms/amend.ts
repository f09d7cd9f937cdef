import type { Amendment, Check, Receipt } from '../store/contract.js';
import { advance, algorithmOf, expire } from './advance.js';
import { concurrency, endWithLastLease } from './concurrency.js';
import { type Counter, empty } from './counter.js';
import { addHold, removeHold } from './holds.js';
import { charge } from './take.js';

/**
 * Applies one amendment to a working copy of its counter.
 *
 * @example
 * const receipt = amendCounter(counter, amendment, now);
 * if (counter.changed) save(counter);
 */
export function amendCounter(counter: Counter, amendment: Amendment, now: number): Receipt {
  const { action, check, amount = 0, origin } = amendment;
  // An operator's call does not know the client's limit, so it must not refill a bucket.
  if (action === 'block' || action === 'unblock' || action === 'reset') expire(counter, now);
  else advance(counter, check.terms, now);

  let found = false;
  if (action === 'charge') {
    charge(counter, check, amount);
  } else if (action === 'refund') {
    if (counter.endsAt > 0 && origin?.generation === counter.generation) {
      algorithmOf(check.terms).refund(counter, check.terms, amount, origin.at);
      counter.changed = true;
    }
  } else if (action === 'release') {
    release(counter, check);
  } else if (action === 'renew') {
    renew(counter, check);
  } else if (action === 'block') {
    counter.blockedUntil = Math.max(counter.blockedUntil, now + amount);
    counter.changed = true;
  } else {
    found = (action !== 'unblock' && counter.endsAt > 0) || (action !== 'clear' && counter.blockedUntil > 0);
    if (action !== 'unblock') empty(counter);
    if (action !== 'clear') counter.blockedUntil = 0;
    if (found) counter.changed = true;
  }
  return { found, at: counter.stamp, generation: counter.generation };
}

function release(counter: Counter, { terms, ticket }: Check): void {
  const hold = removeHold(counter, ticket);
  if (hold && terms.zone.algorithm === 'concurrency') concurrency.refund(counter, terms, hold.units, hold.at);
}

function renew(counter: Counter, { terms, ticket }: Check): void {
  const hold = removeHold(counter, ticket);
  if (!hold) return;
  addHold(counter, { ...hold, until: counter.stamp + terms.leaseMs });
  if (terms.zone.algorithm === 'concurrency') endWithLastLease(counter);
}
