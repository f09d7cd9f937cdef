import { IS_WORKERD } from '../async/timers.js';
import type { Reporter } from '../reporting/reporter.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import { withoutQueue } from '../rules/terms.js';
import type { Basis } from './basis.js';
import { withTerms } from './thresholds.js';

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
  add({ checks, verdicts }: Basis): () => void {
    // A cancelled request never says that it has stopped, and would take up its room for good.
    if (IS_WORKERD) return () => {};
    const delaying = checks.find(({ terms }, i) => terms.zone.tenant !== undefined && verdicts[i]?.delayMs);
    const tenant = delaying?.terms.zone.tenant;
    this.change(tenant, 1);
    return () => this.change(tenant, -1);
  }

  /** The same checks, but those that have no room to wait are refused where they would be delayed. */
  withinRoom(checks: readonly RuleCheck[]): readonly RuleCheck[] {
    return this.count < MOST_BY_A_TENANT ? checks : checks.map(this.ifRoom, this);
  }

  private ifRoom(check: RuleCheck): RuleCheck {
    const { tenant } = check.terms.zone;
    const isFull = this.count >= MOST_DELAYED;
    if (!isFull && (tenant === undefined || (this.byTenant.get(tenant) ?? 0) < MOST_BY_A_TENANT)) return check;
    const waiting = isFull ? `${MOST_DELAYED} requests are` : `${MOST_BY_A_TENANT} requests of one tenant are`;
    const message = `${waiting} being delayed, so those that would have to wait are refused instead`;
    this.reporter.warn('TOO_MANY_DELAYED', message);
    return withTerms(check, withoutQueue(check.terms));
  }

  private change(tenant: string | undefined, by: number): void {
    this.count += by;
    if (tenant === undefined) return;
    const count = (this.byTenant.get(tenant) ?? 0) + by;
    if (count > 0) this.byTenant.set(tenant, count);
    else this.byTenant.delete(tenant);
  }
}
