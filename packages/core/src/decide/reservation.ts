import { andThen, attempt } from '../async/and-then.js';
import { inBackground } from '../async/timers.js';
import { quote } from '../config/quote.js';
import type { Amendment, Answer, Origin, Receipt } from '../contract.js';
import { storedNumber } from '../rules/choice.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import { responseHeader, type SettledResponse } from '../rules/conditions/response.js';
import { NotSent } from '../store/breaker.js';
import { forgetOffences } from './key-counters.js';
import type { Progress, Settlement } from './settlement.js';
import type { RuleVerdict } from './verdict.js';

const MOST_HEADER_COST = 1_000_000;
const RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;

export interface ChargedStore {
  readonly isClosed: boolean;
  amend(check: RuleCheck, amendments: Amendment[]): Answer<Receipt[]>;
  reportLost(check: RuleCheck, thrown: unknown): undefined;
  warn(code: string, message: string, subject: string): void;
}

/** Units taken ahead of the response. */
export class Reservation implements Settlement {
  /** Where the units went, oldest first. A refund takes from the newest. */
  private readonly charges: { origin: Origin | undefined; units: number }[];
  private total: number;
  private holding: boolean;
  private responded = false;
  private finished = false;
  private left = false;
  /** The response has decided that nothing counts. */
  private cancelled = false;
  /** An error is billed only for what the handler has reported. */
  private isError = false;
  private reportedCost: number | undefined;
  private headerCost = 0;
  /** Changes go one at a time, since a refund needs the origin of the charge before it. */
  private progress: Progress;

  constructor(
    readonly check: RuleCheck,
    private readonly verdict: RuleVerdict,
    private readonly store: ChargedStore,
  ) {
    this.total = verdict.charged;
    this.charges = [{ origin: verdict, units: verdict.charged }];
    this.holding = verdict.charged > 0 && check.terms.leaseMs > 0;
  }

  observe(response: SettledResponse): void {
    const { costHeader } = this.check.terms.rule.pricing;
    const value = costHeader === undefined ? undefined : responseHeader(response, costHeader);
    if (value === undefined) return;
    // A header that was sent twice is a list, or joined by commas.
    const text = String(value).trim();
    const costs = text.split(',').map((item) => Math.ceil(storedNumber(item) ?? Number.POSITIVE_INFINITY));
    const usable = costs.filter((cost) => cost <= MOST_HEADER_COST);
    this.headerCost = usable.reduce((largest, cost) => Math.max(largest, cost), 0);
    if (usable.length > 0) return;
    const { id } = this.check.terms.rule;
    const message =
      `rule ${quote(id)} got ${quote(text)} in the ${costHeader} header, so the request cost nothing. ` +
      `Send a number up to ${MOST_HEADER_COST}`;
    this.store.warn('UNUSABLE_COST', message, id);
  }

  respond(response: SettledResponse): Progress {
    if (this.responded || (this.finished && !this.left)) return this.progress;
    this.responded = true;
    this.observe(response);
    const { countWhen, resetWhen, reported } = this.check.terms.rule.pricing;
    const counts = countWhen ? countWhen(response) : true;
    const cost = reported ? undefined : (this.check.terms.cost ?? this.headerCost);
    // A client that has left gets nothing back, but still pays for work that was done.
    if (this.left) return counts && cost !== undefined && cost > this.total ? this.moveTo(cost) : this.progress;
    if (resetWhen?.(response)) {
      this.cancelled = true;
      this.holding = false;
      const { check } = this;
      return this.enqueue(() =>
        this.send([{ action: 'clear', check, origin: this.verdict }, ...forgetOffences(check)]),
      );
    }
    if (Number(response.status) >= 400) this.fail();
    if (counts === false) {
      this.cancelled = true;
      return this.moveTo(0);
    }
    return counts && cost !== undefined ? this.moveTo(cost) : undefined;
  }

  finish(): Progress {
    if (this.finished) return this.progress;
    this.finished = true;
    return this.cancelled ? this.progress : this.moveTo(this.reportedCost ?? (this.isError ? 0 : this.total));
  }

  cancel(): Progress {
    this.responded = true;
    this.finished = true;
    return this.cancelled ? this.progress : this.moveTo(this.reportedCost ?? 0);
  }

  fail(): void {
    const { reported, countWhen } = this.check.terms.rule.pricing;
    this.isError = reported && !countWhen;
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
    if (!this.check.terms.rule.pricing.reported || this.cancelled) return undefined;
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
    const answer = this.progress ? this.progress.then(step) : step();
    this.progress = answer instanceof Promise ? answer.then(() => {}) : undefined;
    return this.progress;
  }

  private apply(change: number, release: boolean): unknown {
    const { check, charges } = this;
    const amendments: Amendment[] = release ? [{ action: 'release', check, origin: this.verdict }] : [];
    for (let owed = -change; owed > 0; ) {
      const charge = charges.at(-1) as (typeof charges)[number];
      const amount = Math.min(owed, charge.units);
      if (charge.origin && amount > 0) amendments.push({ action: 'refund', check, amount, origin: charge.origin });
      owed -= amount;
      charge.units -= amount;
      if (charge.units === 0) charges.pop();
    }
    if (change > 0) amendments.push({ action: 'charge', check, amount: change, origin: this.verdict });
    const record = (receipts: Receipt[] | undefined): void => {
      if (change > 0) charges.push({ origin: receipts?.at(-1), units: change });
    };
    return andThen(this.send(amendments), record);
  }

  /** A failure is reported, and gives undefined. */
  private send(amendments: Amendment[]): Answer<Receipt[] | undefined> {
    const { store, check } = this;
    if (amendments.length === 0) return [];
    return attempt<Receipt[] | undefined>(
      () => store.amend(check, amendments),
      (thrown) => {
        store.reportLost(check, thrown);
        return this.retry(amendments, thrown, 0);
      },
    );
  }

  /**
   * What may have reached the store is sent again only if it ends a reservation. The store does that and settles in one
   * step, so if the reservation is still there, nothing was done. A renewal finds that out, and leaves it there.
   */
  private retry(amendments: Amendment[], failure: unknown, waitedMs: number): undefined {
    const { store, check } = this;
    const releases = amendments[0]?.action === 'release';
    // A late `clear` would also forget what has been counted since.
    const isUnsent = failure instanceof NotSent && amendments[0]?.action !== 'clear';
    if (waitedMs >= check.terms.leaseMs || !(releases || isUnsent)) return;
    const waitMs = Math.max(RETRY_MS, Math.min(LONGEST_RETRY_MS, waitedMs / 4));
    const again = async (): Promise<void> => {
      if (store.isClosed) return;
      try {
        const renewal = { action: 'renew', check, origin: this.verdict } as const;
        const isOwed = !releases || (await store.amend(check, [renewal]))[0]?.wasHeld;
        if (isOwed) await store.amend(check, amendments);
      } catch (thrown) {
        this.retry(amendments, thrown, waitedMs + waitMs);
      }
    };
    inBackground(setTimeout(again, waitMs));
  }
}
