import type { Stub, Stubs } from '../../algorithms/bundles.js';
import type { Check } from '../../contract.js';

const SWEEP_FROM = 1024;

/** They are no rows, so one client's open requests evict nobody's counter, and no flood of keys evicts them. */
export class MemoryStubs implements Stubs {
  private readonly byTicket = new Map<number, Stub>();
  /** Twice what the last sweep left, which keeps the cost for each stub constant. */
  private sweepAt = SWEEP_FROM;

  addStub({ ticket }: Check, stub: Stub, now: number): boolean {
    if (this.byTicket.set(ticket, stub).size >= this.sweepAt) this.sweep(now);
    return true;
  }

  removeStub({ ticket }: Check): Stub | undefined {
    const stub = this.byTicket.get(ticket);
    if (stub) this.byTicket.delete(ticket);
    return stub;
  }

  private sweep(now: number): void {
    for (const [ticket, { until }] of this.byTicket) if (until <= now) this.byTicket.delete(ticket);
    this.sweepAt = Math.max(SWEEP_FROM, 2 * this.byTicket.size);
  }
}
