import { responseHeader, type SettledResponse } from '../conditions/response.js';
import type { Claim } from '../planning/claim.js';
import { andThen } from '../store/and-then.js';
import type { Amendment, Origin, Receipt, Verdict } from '../store/contract.js';

const MOST_HEADER_COST = 1_000_000;

/** Undefined if it is done already. Never rejects. */
export type Progress = Promise<void> | undefined;

/** The store that was charged. */
export interface Ledger {
  /** A failure is reported, and gives undefined. */
  amend(claim: Claim, amendments: Amendment[]): Receipt[] | undefined | Promise<Receipt[] | undefined>;
  readonly renewals: { add(claim: Claim): void; delete(claim: Claim): void };
}

/** What an admitted request still owes to one rule. Each step acts once, and they may come in any order. */
export interface Tab {
  /** The response's status and headers are known. */
  respond(response: SettledResponse): Progress;
  /** The same, seen by a later mount that is about to remove the cost header. */
  observe(response: SettledResponse): void;
  /** The handler has ended. */
  finish(): Progress;
  /** The client has gone, and the handler may still be running. */
  leave(): Progress;
  settle(response: SettledResponse | undefined): Progress;
  setCost(units: number): Progress;
}

export function openTab(claim: Claim, verdict: Verdict, ledger: Ledger): Tab | undefined {
  const { rule, terms, feeds } = claim;
  if (!feeds || (terms.leaseMs === 0 && !rule.pricing.resetWhen)) return undefined;
  if (rule.zone.algorithm !== 'concurrency') return new Reservation(claim, verdict, ledger);
  return verdict.charged > 0 ? new Slot(claim, ledger) : undefined;
}

export function forEachTab(claims: readonly Claim[], step: (tab: Tab) => Progress): Progress {
  let running: Promise<void>[] | undefined;
  for (const { tab } of claims) {
    const progress = tab && step(tab);
    if (!progress) continue;
    running ??= [];
    running.push(progress);
  }
  return running && Promise.all(running).then(() => {});
}

function progressOf(answer: unknown): Progress {
  return answer instanceof Promise ? answer.then(() => {}) : undefined;
}

/** A place among the requests in flight. */
class Slot implements Tab {
  private state: 'running' | 'left' | 'freed' = 'running';

  constructor(
    private readonly claim: Claim,
    private readonly ledger: Ledger,
  ) {
    ledger.renewals.add(claim);
  }

  respond(): Progress {
    return undefined;
  }

  observe(): void {}

  setCost(): Progress {
    return undefined;
  }

  finish(): Progress {
    return this.state === 'freed' ? undefined : this.moveOn('freed', 'release');
  }

  settle(): Progress {
    return this.finish();
  }

  /** One last lease, in case the handler never says that it has ended. */
  leave(): Progress {
    return this.state === 'running' ? this.moveOn('left', 'renew') : undefined;
  }

  private moveOn(state: 'left' | 'freed', action: Amendment['action']): Progress {
    const { claim, ledger } = this;
    this.state = state;
    ledger.renewals.delete(claim);
    return progressOf(ledger.amend(claim, [{ action, check: claim }]));
  }
}

/** Units taken ahead of the response. */
class Reservation implements Tab {
  /** Where the units went, oldest first. A refund takes from the newest. */
  private readonly charges: { origin: Origin | undefined; units: number }[];
  private total: number;
  private holding: boolean;
  private responded = false;
  private finished = false;
  private left = false;
  /** The response has decided that nothing counts. */
  private cancelled = false;
  private reportedCost: number | undefined;
  private headerCost = 0;
  /** Changes go one at a time, since a refund needs the origin of the charge before it. */
  private progress: Progress;

  constructor(
    private readonly claim: Claim,
    verdict: Verdict,
    private readonly ledger: Ledger,
  ) {
    this.total = verdict.charged;
    this.charges = [{ origin: verdict, units: verdict.charged }];
    this.holding = verdict.charged > 0 && claim.terms.leaseMs > 0;
  }

  observe(response: SettledResponse): void {
    const { costHeader } = this.claim.rule.pricing;
    const value = costHeader === undefined ? undefined : responseHeader(response, costHeader);
    if (value === undefined) return;
    const text = String(value).trim();
    this.headerCost = /^\d+$/.test(text) && Number(text) <= MOST_HEADER_COST ? Number(text) : 0;
  }

  respond(response: SettledResponse): Progress {
    if (this.responded || (this.finished && !this.left)) return this.progress;
    this.responded = true;
    this.observe(response);
    const { countWhen, resetWhen, reported } = this.claim.rule.pricing;
    const counts = countWhen ? countWhen(response) : true;
    const cost = reported ? undefined : (this.claim.cost ?? this.headerCost);
    // A client that has left gets nothing back, but still pays for work that was done.
    if (this.left) return counts && cost !== undefined && cost > this.total ? this.moveTo(cost) : this.progress;
    if (resetWhen?.(response)) {
      this.cancelled = true;
      this.holding = false;
      return this.enqueue(() => this.ledger.amend(this.claim, [{ action: 'clear', check: this.claim }]));
    }
    if (counts === false) {
      this.cancelled = true;
      return this.moveTo(0);
    }
    return counts && cost !== undefined ? this.moveTo(cost) : undefined;
  }

  finish(): Progress {
    if (this.finished) return this.progress;
    this.finished = true;
    return this.cancelled ? this.progress : this.moveTo(this.reportedCost ?? this.total);
  }

  leave(): Progress {
    this.left ||= !this.finished;
    return this.finish();
  }

  settle(response: SettledResponse | undefined): Progress {
    if (response) this.respond(response);
    return this.finish();
  }

  setCost(units: number): Progress {
    if (!this.claim.rule.pricing.reported || this.cancelled) return undefined;
    this.reportedCost = units;
    return this.finished ? this.moveTo(units) : undefined;
  }

  private moveTo(cost: number): Progress {
    const change = cost - this.total;
    const release = this.holding;
    if (change === 0 && !release) return this.progress;
    this.total = cost;
    this.holding = false;
    return this.enqueue(() => this.apply(change, release));
  }

  private enqueue(step: () => unknown): Progress {
    this.progress = progressOf(this.progress ? this.progress.then(step) : step());
    return this.progress;
  }

  private apply(change: number, release: boolean): unknown {
    const { claim: check, charges } = this;
    const amendments: Amendment[] = release ? [{ action: 'release', check }] : [];
    for (let owed = -change; owed > 0; ) {
      const charge = charges.at(-1) as (typeof charges)[number];
      const amount = Math.min(owed, charge.units);
      if (charge.origin && amount > 0) amendments.push({ action: 'refund', check, amount, origin: charge.origin });
      owed -= amount;
      charge.units -= amount;
      if (charge.units === 0) charges.pop();
    }
    if (change > 0) amendments.push({ action: 'charge', check, amount: change });
    const record = (receipts: Receipt[] | undefined): void => {
      if (change > 0) charges.push({ origin: receipts?.at(-1), units: change });
    };
    const receipts = amendments.length > 0 ? this.ledger.amend(check, amendments) : undefined;
    return andThen(receipts, record);
  }
}
