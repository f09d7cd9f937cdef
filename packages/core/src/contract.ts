/**
 * Where counters live. A store gets all the checks of a request at once, and owns the clock and atomicity.
 * Deadlines, the circuit breaker and failure policies are the limiter's job.
 *
 * @example
 * const store: Store = {
 *   synchronous: true,
 *   take: (checks, mode, now = Date.now()) => takeFromCounters(load(checks), checks, mode, now),
 *   amend: (amendments, now = Date.now()) => amendments.map((it) => amendCounter(loadOne(it.check), it, now)),
 * };
 */
export interface Store {
  /** True if no method returns a promise. `checkSync` needs it. */
  readonly synchronous?: boolean;
  /**
   * Judges and charges one request. `now` is the injected clock's time; without one, the store uses its own. The last
   * checks may be companions, which are loaded and saved like the others, and get no verdict.
   */
  take(checks: readonly Check[], mode: Mode, now: number | undefined, deadline: Deadline): Answer<Verdict[]>;
  /** Changes counters after the fact, in the order given. */
  amend(amendments: readonly Amendment[], now: number | undefined, deadline: Deadline): Answer<Receipt[]>;
  /** For `limiter.resetAll`: drops every counter for whose zone `ruleOfZone` gives one of these names. */
  resetRules?(names: ReadonlySet<string>, deadline: Deadline): Answer<void>;
  /** Names the servers that these checks need, so that one dead shard does not suspend the others. */
  route?(checks: readonly Check[]): string;
  /** The store's time in epoch ms, as far as this process knows it. */
  now?(): number | undefined;
  /** Called by each limiter that starts to use the store. */
  open?(host: StoreHost): void;
  /** Called when the last such limiter closes. */
  close?(): Answer<void>;
}

export type Answer<T> = T | Promise<T>;

/** What a limiter offers its store. */
export interface StoreHost {
  /** Whether the store only stands in when another fails. */
  readonly isFallback: boolean;
  /** Logs and emits a warning, once for each code. */
  warn(code: string, message: string): void;
}

/** How long the limiter still waits for an answer. A store must change nothing once this is 0. */
export interface Deadline {
  /** The wait starts at the first call at the latest, so call it when the work is about to be sent. */
  remainingMs(): number;
  /**
   * Asks for `ms` beyond the timeout, for a delay that is no failure. The largest wish counts, up to ten timeouts. It
   * counts in full if `isTurn`: the call waits for its turn at a busy counter, and the store bounds that wait itself.
   * A synchronous store's deadline has none.
   */
  extend?(ms: number, isTurn?: boolean): void;
}

export interface Mode {
  /** Stop at the first refusal and keep earlier charges. Otherwise a refusal cancels every charge. */
  readonly inOrder: boolean;
  /** Answer, but change nothing. */
  readonly peek: boolean;
}

export const ALL_OR_NOTHING: Mode = { inOrder: false, peek: false };
export const IN_ORDER: Mode = { inOrder: true, peek: false };
export const PEEK: Mode = { inOrder: false, peek: true };

/** The counters of one rule: one for each key. */
export interface Zone {
  /** Printable ASCII without braces or spaces. Equal names mean the same counters. */
  readonly name: string;
  /** Set if an untrusted tenant wrote the rule. */
  readonly tenant: string | undefined;
  /** Token and leaky buckets are both `bucket`. */
  readonly algorithm: 'fixed-window' | 'sliding-window' | 'sliding-log' | 'bucket' | 'concurrency';
  /** 0 for calendar windows, balances and concurrency. */
  readonly windowMs: number;
  /** Set for `window: 'never'`: one calendar window, which ends at 8.64e15. Its counts must not be evicted. */
  readonly isBalance?: boolean | undefined;
}

/** In epoch ms, the last time that a `Date` holds. */
export const END_OF_TIME = 8.64e15;
/** The `windowBounds` of a balance. */
export const ALL_TIME = [-END_OF_TIME, -END_OF_TIME, END_OF_TIME, END_OF_TIME + 1] as const;

/** What a request asks of a rule. Requests that ask the same usually share one object. */
export interface Terms {
  readonly zone: Zone;
  /** Units per window, at least 1. */
  readonly limit: number;
  /** The most units that may be in use. It differs from `limit` only in buckets. */
  readonly capacity: number;
  /** Units that must fit for the request to pass. */
  readonly need: number;
  /** Units taken when it passes. */
  readonly charge: number;
  /** Leaky bucket: the excess that passes without a delay. -1 never delays. */
  readonly delayAfter: number;
  /** How long a refusal blocks the key. 0 for no block. */
  readonly blockMs: number;
  /** How long the charge stays reserved. 0 for a final charge. */
  readonly leaseMs: number;
  readonly countRefused: boolean;
  /** A `shadow` refusal affects no other check, and its block holds only for `shadow`. `counting` always passes. */
  readonly role: 'enforced' | 'shadow' | 'counting';
  /**
   * For calendar windows, in epoch ms: the present one and its neighbours, since the store's clock may be in either.
   */
  readonly windowBounds?: readonly [previousStart: number, start: number, end: number, nextEnd: number] | undefined;
  /** For calendar windows: the key's anchor as it was given, in epoch ms or seconds, plus 1. */
  readonly anchor?: number | undefined;
  /** With `anchor`: a count that ends before this time is of a period that began earlier than this one. */
  readonly renewsBefore?: number | undefined;
  /** For a sliding window with a limit of 1: a charge counts in full for one window's length. */
  readonly spaced?: boolean | undefined;
  /** For a fixed window with a `windowMs`: it starts at the first charge, and is not aligned to the epoch. */
  readonly startsAtCharge?: boolean | undefined;
  /** The key's other counters that have a say in the verdict. */
  readonly companions?: readonly Terms[] | undefined;
  /**
   * Set in the terms of those. `block` has the key's block, whatever its window. `offences` counts its blocks, and
   * `refusals` its refusals since the last. `twin` counts the same requests, with an anchor if the check has none, and
   * without one if it has.
   */
  readonly companion?: 'block' | 'offences' | 'refusals' | 'twin' | undefined;
  /** For `offences`: the nth gets the nth block, and the last repeats. */
  readonly growth?: { readonly stepsMs: readonly number[]; readonly forgetAfterMs: number } | undefined;
  /** For `refusals`: the `blockAfter`th starts the block. They add up for `spanMs`, or if that is 0 for the fixed window. */
  readonly tolerance?: { readonly blockAfter: number; readonly spanMs: number } | undefined;
}

/** One counter's part in a request. No two checks of a request name the same counter. */
export interface Check<Key = string> {
  readonly terms: Terms;
  /** At most 256 printable ASCII characters, without braces or spaces. */
  readonly key: Key;
  /** A number that no other request has, if the charge may be amended later. Otherwise 0. */
  readonly ticket: number;
}

/** Where a charge went, so that a refund can return there and nowhere else. */
export interface Origin {
  /** The counter's time at the charge. */
  readonly at: number;
  /** Changes whenever the counter has been empty. */
  readonly generation: number;
  /** Whether the check's twin was judged in place of its own counter. */
  readonly onTwin?: boolean | undefined;
  /** A store may note that the charge's hold is in a bundle, and then looks there only for such an origin, or none. */
  readonly isBundled?: boolean | undefined;
}

export interface Verdict extends Origin {
  /** `crowded`: it would fit but for reserved units. `oversized`: it can never fit. */
  readonly outcome: 'passed' | 'limited' | 'blocked' | 'crowded' | 'oversized';
  /** Units that this call took. */
  readonly charged: number;
  /** Units in use after this call. */
  readonly used: number;
  readonly remaining: number;
  /** Until the reset if `passed` or `oversized`; otherwise until a retry passes. */
  readonly waitMs: number;
  /** If it `passed` a bucket or a sliding window and nothing remains: until one unit does. */
  readonly nextUnitMs: number | undefined;
  readonly delayMs: number;
  /** When the key's block ends, if it has one. */
  readonly blockedUntil: number | undefined;
  /** The store's time, in epoch ms. */
  readonly now: number;
}

/**
 * - `charge`: takes `amount` units, past the limit if need be.
 * - `refund`: returns `amount` units to `origin`. Without one, it returns the newest units, down to none.
 * - `release`: ends the ticket's reservation, or frees its concurrency slot.
 * - `renew`: extends the ticket's lease.
 * - `clear`: empties the counter and keeps a block. `unblock` does the opposite, and `reset` clears both.
 * - `block`: refuses the key for at least `amount` ms.
 */
export interface Amendment<Key = string> {
  readonly action: 'charge' | 'refund' | 'release' | 'renew' | 'clear' | 'block' | 'unblock' | 'reset';
  readonly check: Check<Key>;
  readonly amount?: number;
  readonly origin?: Origin;
}

/** A field that is not for the amendment's action is false or 0. */
export interface Receipt extends Origin {
  /** For `unblock` and `reset`: whether there was anything to clear. */
  readonly found: boolean;
  /** For a `release` or a `renew`: whether the ticket still had its units. For a slot, only if it is sent alone. */
  readonly wasHeld: boolean;
  /** For a `charge`: the units in use after it, and when they will all have lapsed. `threshold` events need both. */
  readonly used: number;
  readonly endsAt: number;
}

/**
 * One counter is unusable while the store is well. It fails its own request and does not trip the breaker.
 *
 * @example
 * throw new CounterError(`${name} does not hold a counter`);
 */
export class CounterError extends Error {
  override readonly name = 'CounterError';
}
