import type { Amendment, Check, Terms, Verdict } from '../../contract.js';
import { nextTicket } from '../names.js';

/** How long the store knows a batch as reserved. A request that only reserved units keep out is `crowded`. */
const LEASE_MS = 1000;
/** How long a batch may be spent. The rest of its lease is for giving back what is left. */
export const SPENDING_MS = 750;

/** Units of a batch that are set aside for one request, until it is `kept` or `cancelled`. */
export class Portion {
  /** What the batch had left after this portion. */
  private readonly left: number;

  constructor(
    readonly batch: Batch,
    private readonly units: number,
  ) {
    batch.openPortions++;
    batch.left -= units;
    this.left = batch.left;
  }

  /** What the store would have said to this request alone. Undefined if the units cannot be spent. */
  verdictAt(time: number): Verdict | undefined {
    const { batch, left } = this;
    const { taken } = batch;
    if (!taken || !batch.isGoodAt(time)) return undefined;
    const elapsedMs = Math.floor(time - batch.askedAt);
    return {
      outcome: 'passed',
      charged: this.units,
      used: taken.used - left,
      remaining: taken.remaining + left,
      waitMs: Math.max(0, taken.waitMs - elapsedMs),
      nextUnitMs: left === 0 && taken.nextUnitMs ? Math.max(1, taken.nextUnitMs - elapsedMs) : undefined,
      delayMs: 0,
      blockedUntil: undefined,
      now: taken.now + elapsedMs,
      at: taken.at,
      generation: taken.generation,
      onTwin: taken.onTwin,
    };
  }

  keep(): void {
    this.batch.openPortions--;
  }

  cancel(): void {
    this.batch.openPortions--;
    this.batch.left += this.units;
  }
}

/**
 * Units taken from the store in one call. They can be set aside while they are on their way, and spent once they are
 * here.
 */
export class Batch {
  /** What asks the store for them. Its refusal is no client's fault, so it starts no block. */
  readonly check: Check;
  /** By the monotonic clock, which runs on where an injected one stands still. */
  readonly dueAt = performance.now() + SPENDING_MS;
  left: number;
  openPortions = 0;
  /** Set while the store has not answered. It never rejects. */
  arrival: Promise<void> | undefined = undefined;
  /** The store's verdict, if it gave the units. */
  taken: Verdict | undefined = undefined;
  failure: Error | undefined = undefined;
  private goodUntil: number;

  /** `askedAt` is no later than the store's reading of its clock, so what is reckoned from it ends in time. */
  constructor(
    { terms, key }: Check,
    readonly size: number,
    readonly askedAt: number,
  ) {
    const batchTerms = { ...terms, need: size, charge: size, blockMs: 0, leaseMs: LEASE_MS };
    this.check = { terms: batchTerms, key, ticket: nextTicket() };
    this.left = size;
    this.goodUntil = askedAt + SPENDING_MS;
  }

  isGoodAt(time: number): boolean {
    return time < this.goodUntil && time >= this.askedAt;
  }

  receive(verdict: Verdict): void {
    this.taken = verdict;
    if (this.check.terms.zone.algorithm === 'bucket') return;
    // The wait is until the window's end, by a clock that was read in whole milliseconds.
    this.goodUntil = Math.min(this.goodUntil, this.askedAt + verdict.waitMs - 1);
  }

  /** Nothing more of it is spent, not even what has been set aside. */
  revoke(): void {
    this.goodUntil = Number.NEGATIVE_INFINITY;
  }

  /** Empties it, and gives what tells the store. The reservation stays while a portion may yet be cancelled. */
  surrender(terms: Terms): Amendment[] {
    const check = { ...this.check, terms };
    const amendments: Amendment[] = this.openPortions === 0 ? [{ action: 'release', check }] : [];
    if (this.taken && this.left > 0)
      amendments.push({ action: 'refund', check, amount: this.left, origin: this.taken });
    this.left = 0;
    return amendments;
  }
}
