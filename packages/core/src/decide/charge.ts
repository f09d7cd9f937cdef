import { andThen } from '../async/answer.js';
import { quote } from '../config/quote.js';
import type { Amendment, Origin } from '../contract.js';
import { storedNumber } from '../rules/choice.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import { responseHeader, type SettledResponse } from '../rules/conditions/response.js';
import type { Key } from '../store/memory/fingerprint.js';
import { forgetOffences } from './key-counters.js';
import type { LimiterStore } from './limiter-store.js';
import type { Renewed } from './renewals.js';
import type { RuleVerdict } from './verdict.js';

const MOST_HEADER_COST = 1_000_000;

/**
 * - `answered`: the handler has ended, with its body.
 * - `threw`: it has ended without a response.
 * - `left`: the client has gone first. The handler may still be running.
 * - `never-ran`: the handler will not run, so nothing is owed.
 */
export type Ending = 'answered' | 'threw' | 'left' | 'never-ran';

/** Units, and where they went. That is unknown if the store's answer was lost. */
interface Part {
  readonly origin: Origin | undefined;
  units: number;
}

/** One rule's line in a lease: the units that it has taken, which the request's end frees or corrects. */
export class Charge implements Renewed {
  readonly isSlot: boolean;
  /** Of the latest change. */
  progress: Promise<void> | undefined = undefined;
  place = -1;
  roundsLeft = Number.POSITIVE_INFINITY;
  private total: number;
  /** Oldest first, once there has been a correction. A refund takes from the newest. */
  private parts: Part[] | undefined = undefined;
  private isHeld: boolean;
  private ending: Ending | undefined = undefined;
  private hasResponse = false;
  /** The response has decided that nothing counts. */
  private isVoid = false;
  private isError = false;
  private reportedCost: number | undefined = undefined;
  private headerCost = 0;

  constructor(
    readonly check: RuleCheck,
    readonly origin: RuleVerdict,
    private readonly store: LimiterStore,
  ) {
    this.isSlot = check.terms.zone.algorithm === 'concurrency';
    this.total = origin.charged;
    this.isHeld = origin.charged > 0 && check.terms.leaseMs > 0;
    if (this.isSlot) store.renewals.add(this);
  }

  /** For a slot. While its handler may be running it gets one last lease, in case that never says that it has ended. */
  free(mayBeInUse: boolean): void {
    const { check, origin, store } = this;
    if (!this.isHeld) return;
    this.isHeld = mayBeInUse;
    if (!(mayBeInUse ? store.renewals.letLapse(this) : store.renewals.remove(this) || !store.isClosed)) return;
    const sent = store.settle(check, [{ action: mayBeInUse ? 'renew' : 'release', check, origin }]);
    this.progress = sent instanceof Promise ? sent.then(() => {}) : undefined;
  }

  readCostHeader(response: SettledResponse): void {
    const { id, pricing } = this.check.terms.rule;
    const value = pricing.costHeader === undefined ? undefined : responseHeader(response, pricing.costHeader);
    if (value === undefined) return;
    // A header that was sent twice is a list, or joined by commas.
    const text = String(value).trim();
    const costs = text.split(',').map((item) => Math.ceil(storedNumber(item) ?? Number.POSITIVE_INFINITY));
    const usable = costs.filter((cost) => cost <= MOST_HEADER_COST);
    this.headerCost = usable.reduce((largest, cost) => Math.max(largest, cost), 0);
    if (usable.length > 0) return;
    const message =
      `rule ${quote(id)} got ${quote(text)} in the ${pricing.costHeader} header, so the request cost nothing. ` +
      `Send a number up to ${MOST_HEADER_COST}`;
    this.store.reporter.warn('UNUSABLE_COST', message, id);
  }

  /** Counts by the response, as far as that tells the cost. */
  follow(response: SettledResponse): void {
    const { check, origin, store, ending } = this;
    if (this.isSlot || this.hasResponse || (ending && ending !== 'left')) return;
    this.hasResponse = true;
    const { countWhen, resetWhen, reported } = check.terms.rule.pricing;
    const counts = countWhen ? countWhen(response) : true;
    const cost = reported || !counts ? undefined : (check.terms.cost ?? this.headerCost);
    if (ending === 'left') {
      // A client that has left gets nothing back, but still pays for work that was done.
      if (cost !== undefined && cost > this.total) this.moveTo(cost);
    } else if (resetWhen?.(response)) {
      this.isVoid = true;
      this.inTurn(() => store.settle(check, [{ action: 'clear', check, origin }, ...forgetOffences(check)]));
    } else {
      this.isError = Number(response.status) >= 400;
      this.isVoid = counts === false;
      if (this.isVoid || cost !== undefined) this.moveTo(cost ?? 0);
    }
  }

  /** An error is billed only for what the handler has reported. */
  close(how: Ending): void {
    if (this.ending && how !== 'never-ran') return;
    this.ending = how;
    const { reported, countWhen } = this.check.terms.rule.pricing;
    const isFree = how === 'never-ran' || ((how === 'threw' || this.isError) && reported && !countWhen);
    if (!this.isVoid) this.moveTo(this.reportedCost ?? (isFree ? 0 : this.total));
  }

  report(units: number): void {
    if (!this.check.terms.rule.pricing.reported || this.isVoid) return;
    this.reportedCost = units;
    if (this.ending) this.moveTo(units);
  }

  private moveTo(cost: number): void {
    const { isHeld, total } = this;
    if (cost === total && !isHeld) return;
    this.total = cost;
    this.isHeld = false;
    this.inTurn(() => this.send(cost - total, isHeld));
  }

  /** Changes go one at a time, since a refund needs the origin of the charge before it. */
  private inTurn(step: () => unknown): void {
    const answer = this.progress ? this.progress.then(step) : step();
    this.progress = answer instanceof Promise ? answer.then(() => {}) : undefined;
  }

  private send(change: number, releases: boolean): unknown {
    const { check, origin } = this;
    this.parts ??= [{ origin, units: origin.charged }];
    const { parts } = this;
    const amendments: Amendment<Key>[] = releases ? [{ action: 'release', check, origin }] : [];
    for (let owed = -change; owed > 0; ) {
      const part = parts.at(-1) as Part;
      const amount = Math.min(owed, part.units);
      if (part.origin && amount > 0) amendments.push({ action: 'refund', check, amount, origin: part.origin });
      owed -= amount;
      part.units -= amount;
      if (part.units === 0) parts.pop();
    }
    if (change > 0) amendments.push({ action: 'charge', check, amount: change, origin });
    if (amendments.length === 0) return undefined;
    return andThen(this.store.settle(check, amendments), (receipts) => {
      if (change > 0) parts.push({ origin: receipts?.at(-1), units: change });
    });
  }
}
