import type { Check } from '../contract.js';
import type { Counter, Hold } from './counter.js';
import { addHold, removeHold } from './holds.js';

// A counter is read and written whole, so it must stay small however many requests are in flight. Past `MOST_LOOSE`
// holds, those whose leases end close together share one: a bundle, which has the sum of their units and the latest of
// their times. To the arithmetic, and to a release that knows no bundles, it is a hold like any other.

export const MOST_LOOSE = 64;
/** So a hold in a bundle may outlast its lease by this part of it. */
const BUNDLES_PER_LEASE = 64;
const ID_PART = 2 ** 26;

/** What is kept of a hold that is in a bundle. */
export interface Stub {
  readonly units: number;
  /** The bundle's ticket. A stub is void once the counter has lost its bundle, so no reset needs to find the stubs. */
  readonly bundle: number;
  readonly until: number;
}

/** Where a store keeps stubs, by the check's ticket. A counter's twin must find them too. */
export interface Stubs {
  /** False if it could not be kept. */
  addStub(check: Check, stub: Stub, now: number): boolean;
  removeStub(check: Check, now: number): Stub | undefined;
}

/** Between 0 and 1, where no request's ticket is. One hold may begin several bundles, as it is renewed. */
function bundleTicketOf({ ticket, until }: Hold): number {
  return ((ticket % ID_PART) * ID_PART + (Math.abs(until) % ID_PART) + 1) / 2 ** 53;
}

const isBundle = ({ ticket }: Hold): boolean => ticket > 0 && ticket < 1;

/** The bundle whose lease ends in the same span as one that ends at `until`. */
function bundleNear(holds: readonly Hold[], until: number, spanMs: number): Hold | undefined {
  const start = Math.floor(until / spanMs) * spanMs;
  for (let place = holds.length - 1; place >= 0; place--) {
    const hold = holds[place] as Hold;
    if (hold.until < start) break;
    if (hold.until < start + spanMs && isBundle(hold)) return hold;
  }
  return undefined;
}

/** False if the store could not keep the stub, and nothing was done. */
export function addToBundle(counter: Counter, check: Check, hold: Hold, stubs: Stubs, now: number): boolean {
  const { units, at, until } = hold;
  const near = bundleNear(counter.holds ?? [], until, Math.ceil(check.terms.leaseMs / BUNDLES_PER_LEASE));
  const bundle = near ?? { ticket: bundleTicketOf(hold), units: 0, at, until };
  if (!stubs.addStub(check, { units, bundle: bundle.ticket, until }, now)) return false;
  if (near) removeHold(counter, near.ticket);
  addHold(counter, {
    ticket: bundle.ticket,
    units: bundle.units + units,
    at: Math.max(bundle.at, at),
    until: Math.max(bundle.until, until),
  });
  return true;
}

/** Like `removeHold`, for a ticket that may be in a bundle. */
export function removeFromBundle(counter: Counter, check: Check, stubs: Stubs, now: number): Hold | undefined {
  const stub = stubs.removeStub(check, now);
  if (!stub || stub.until <= counter.stamp) return undefined;
  const bundle = removeHold(counter, stub.bundle);
  if (!bundle) {
    // A calendar window's count may be in its twin, which gets the same amendment.
    if (check.terms.zone.algorithm === 'fixed-window' && check.terms.zone.windowMs === 0)
      stubs.addStub(check, stub, now);
    return undefined;
  }
  if (bundle.units > stub.units) addHold(counter, { ...bundle, units: bundle.units - stub.units });
  return { ticket: check.ticket, units: stub.units, at: bundle.at, until: stub.until };
}

/** No fewer than the requests that hold units, since each has one at least. */
export function mostHolders({ holds }: Counter): number {
  let count = 0;
  if (holds) for (const hold of holds) count += isBundle(hold) ? hold.units : 1;
  return count;
}
