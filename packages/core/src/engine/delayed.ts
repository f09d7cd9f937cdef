import { type Claim, withoutQueue } from '../planning/claim.js';
import type { Reporter } from '../reporting/reporter.js';

/** Each waiting request holds a connection and its memory, and a flood of keys could queue any number. */
const MOST_DELAYED = 10_000;
/** So that one tenant's rules cannot take the room of all the others. */
const MOST_BY_A_TENANT = MOST_DELAYED / 4;

/** Bounds the requests that adapters are holding back. */
export class DelayedRequests {
  private count = 0;
  private readonly byTenant = new Map<string, number>();

  constructor(private readonly reporter: Reporter) {}

  /** Counts a request that begins to wait. Returns a function to call when it stops. */
  add(claims: readonly Claim[]): () => void {
    const tenant = claims.find(({ terms, result }) => terms.zone.tenant !== undefined && result?.delayMs)?.terms.zone
      .tenant;
    this.change(tenant, 1);
    return () => this.change(tenant, -1);
  }

  /** The same claims, but those that have no room to wait are refused where they would be delayed. */
  withinRoom(claims: Claim[]): Claim[] {
    if (this.count < MOST_BY_A_TENANT) return claims;
    return claims.map((claim) => {
      const { tenant } = claim.terms.zone;
      const isFull = this.count >= MOST_DELAYED;
      if (!isFull && (tenant === undefined || (this.byTenant.get(tenant) ?? 0) < MOST_BY_A_TENANT)) return claim;
      const waiting = isFull ? `${MOST_DELAYED} requests are` : `${MOST_BY_A_TENANT} requests of one tenant are`;
      this.reporter.warn(
        'TOO_MANY_DELAYED',
        `${waiting} being delayed, so those that would have to wait are refused instead`,
      );
      return withoutQueue(claim);
    });
  }

  private change(tenant: string | undefined, by: number): void {
    this.count += by;
    if (tenant === undefined) return;
    const count = (this.byTenant.get(tenant) ?? 0) + by;
    if (count > 0) this.byTenant.set(tenant, count);
    else this.byTenant.delete(tenant);
  }
}
