import { inBackground, LONGEST_TIMER_MS } from '../limiter/timers.js';
import type { Claim } from '../planning/claim.js';
import { toError } from '../reporting/to-error.js';
import type { Amendment, Receipt } from '../store/contract.js';
import type { GuardedStore } from '../store/guarded-store.js';
import type { Ledger } from './tab.js';

/** Two renewals in a row may be lost before a lease runs out. */
const RENEWALS_PER_LEASE = 3;
/** A tenant may choose the lease, and must not flood the store with renewals. */
const SHORTEST_INTERVAL_MS = 20;

/** Sends the changes that follow a decision to the store that was charged. */
export class StoreLedger implements Ledger {
  readonly renewals = new Renewals((claim) => this.amend(claim, [{ action: 'renew', check: claim }]));

  constructor(
    readonly store: GuardedStore,
    private readonly clock: (() => number) | undefined,
    private readonly onFailure: (claim: Claim, error: Error) => void,
  ) {}

  amend(claim: Claim, amendments: Amendment[]): Receipt[] | undefined | Promise<Receipt[] | undefined> {
    const fail = (thrown: unknown): undefined => void this.onFailure(claim, toError(thrown));
    try {
      const receipts = this.store.amend(amendments, this.clock?.());
      return receipts instanceof Promise ? receipts.catch(fail) : receipts;
    } catch (thrown) {
      return fail(thrown);
    }
  }

  close(): Promise<void> {
    this.renewals.stop();
    return this.store.close();
  }
}

/** Keeps the leases of running requests alive, with one timer for each length of lease. */
class Renewals {
  private readonly groups = new Map<number, { claims: Set<Claim>; timer: ReturnType<typeof setInterval> }>();

  constructor(private readonly renew: (claim: Claim) => unknown) {}

  add(claim: Claim): void {
    const { leaseMs } = claim.terms;
    (this.groups.get(leaseMs)?.claims ?? this.start(leaseMs)).add(claim);
  }

  delete(claim: Claim): void {
    this.groups.get(claim.terms.leaseMs)?.claims.delete(claim);
  }

  stop(): void {
    for (const { timer } of this.groups.values()) clearInterval(timer);
    this.groups.clear();
  }

  private start(leaseMs: number): Set<Claim> {
    const claims = new Set<Claim>();
    const tick = (): void => {
      for (const claim of claims) this.renew(claim);
      if (claims.size > 0) return;
      clearInterval(timer);
      this.groups.delete(leaseMs);
    };
    const intervalMs = Math.max(SHORTEST_INTERVAL_MS, Math.ceil(leaseMs / RENEWALS_PER_LEASE));
    const timer = inBackground(setInterval(tick, Math.min(LONGEST_TIMER_MS, intervalMs)));
    this.groups.set(leaseMs, { claims, timer });
    return claims;
  }
}
