import type { Mode } from '../contract.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import type { SettledResponse } from '../rules/conditions/response.js';
import { Charge, type Ending } from './charge.js';
import type { LimiterStore } from './limiter-store.js';
import type { Visit } from './queue/in-flight.js';
import { refuses, type Verdicts } from './verdict.js';

/** Undefined if the stores have been told already. Never rejects. */
export type Progress = Promise<void> | undefined;

/**
 * What a request that one mount has admitted still owes: slots to free, and costs that depend on the response.
 * Reports may come in any order, and repeating one does nothing.
 *
 * @example
 * const response = await handler();
 * await lease.respond(response);
 * await lease.end('answered');
 */
export interface Lease {
  /** The first ending that was reported, unless `never-ran` came later, and the time from the admission until then. */
  readonly ended: { readonly how: Ending; readonly tookMs: number } | undefined;
  /** Response headers to remove, after `respond` has seen them. */
  readonly costHeaders: readonly string[];
  /** True if a rule needs to know when the body ends, and not just how the response starts. */
  readonly followsBody: boolean;
  /** The response's status and headers are final, and best not sent yet. */
  respond(response: SettledResponse): Progress;
  /** The handler has returned, and only its body is left to send. A client that leaves then frees the slots. */
  handOver(): Progress;
  /** The end may never be reported, so the reservations count as they are, and the slots get one last `lease`. */
  letLapse(): Progress;
  end(how: Ending): Progress;
}

/** In Node the global is a getter, which costs as much as the reading. */
const stopwatch = performance;

export class RequestLease implements Lease {
  ended: Lease['ended'] = undefined;
  private startedAt: number;
  private hasHandedOver = false;
  /** One for each adaptive rule. */
  visits: readonly Visit[] = NO_VISITS;

  constructor(
    readonly charges: readonly Charge[],
    readonly costHeaders: readonly string[],
    /** Of the mounts before this one. */
    private readonly earlier: readonly RequestLease[] | undefined,
    private readonly clock: (() => number) | undefined,
  ) {
    this.startedAt = this.now();
  }

  static withVisits(own: RequestLease | undefined, visits: readonly Visit[], clock?: () => number): RequestLease {
    const lease = own ?? new RequestLease(NO_CHARGES, NO_HEADERS, undefined, clock);
    lease.visits = visits;
    return lease;
  }

  get followsBody(): boolean {
    return this.charges.some(({ isSlot, check }) => isSlot || check.terms.rule.pricing.reported);
  }

  /** The request has waited until now, which is no part of the time that it takes. */
  begin(): void {
    this.startedAt = this.now();
  }

  respond(response: SettledResponse): Progress {
    for (const visit of this.visits) visit.answered();
    // They will not see a header that this mount removes.
    if (this.costHeaders.length > 0) for (const it of this.earlier ?? []) it.readCostHeaders(response);
    this.readCostHeaders(response);
    for (const charge of this.charges) charge.follow(response);
    return this.progress();
  }

  handOver(): Progress {
    this.hasHandedOver = true;
    for (const visit of this.visits) visit.answered();
    return this.ended?.how === 'left' ? this.end('left') : undefined;
  }

  letLapse(): Progress {
    return this.endCharges('left', true);
  }

  end(how: Ending): Progress {
    const isNews = this.ended === undefined || how === 'never-ran';
    if (isNews) this.ended = { how, tookMs: how === 'never-ran' ? 0 : this.now() - this.startedAt };
    for (const visit of this.visits) {
      if (how === 'left') visit.abandoned();
      else if (how === 'never-ran') visit.dropped();
      else visit.answered();
    }
    return this.endCharges(how, how === 'left' && !this.hasHandedOver);
  }

  /** Its rules are to be decided again. */
  giveBack(): Progress {
    return this.endCharges('never-ran', false);
  }

  /** For a later call in the same request, which answers for only some of these charges. */
  only(isKept: (check: RuleCheck) => boolean): RequestLease {
    const kept = this.charges.filter(({ check }) => isKept(check));
    return kept.length === this.charges.length ? this : new RequestLease(kept, NO_HEADERS, undefined, this.clock);
  }

  /** One lease for the charges of both. */
  with({ charges }: RequestLease): RequestLease {
    return new RequestLease([...this.charges, ...charges], this.costHeaders, this.earlier, this.clock);
  }

  /** For those of its rules that made one of these checks. */
  setCost(units: number, checks: readonly RuleCheck[]): Progress {
    for (const charge of this.charges) if (checks.includes(charge.check)) charge.report(units);
    return this.progress();
  }

  private endCharges(how: Ending, mayBeRunning: boolean): Progress {
    for (const charge of this.charges) {
      if (charge.isSlot) charge.free(mayBeRunning);
      else charge.close(how);
    }
    return this.progress();
  }

  private readCostHeaders(response: SettledResponse): void {
    for (const charge of this.charges) charge.readCostHeader(response);
  }

  private now(): number {
    return this.clock === undefined ? stopwatch.now() : this.clock();
  }

  private progress(): Progress {
    return progressOf(this.charges, (charge) => charge.progress);
  }
}

/** Takes a step for each, and joins their progress. */
export function progressOf<Item>(items: readonly Item[], step: (item: Item) => Progress): Progress {
  let all: Progress;
  for (let i = 0; i < items.length; i++) {
    const progress = step(items[i] as Item);
    if (progress) all = all ? all.then(() => progress) : progress;
  }
  return all;
}

/** As much of a request's record as its lease is made from. */
interface Admission {
  readonly store: LimiterStore;
  readonly manner: { readonly mode: Mode };
  readonly selection?: { readonly costHeaders: readonly string[] } | undefined;
  readonly earlier?: { readonly leases: readonly RequestLease[] | undefined } | undefined;
}

const NO_HEADERS: readonly string[] = [];
const NO_CHARGES: Charge[] = [];
const NO_VISITS: readonly Visit[] = [];

/** Undefined if nothing is owed, as is usual. */
export function leaseOf(
  checks: readonly RuleCheck[],
  verdicts: Verdicts,
  { store, manner: { mode }, selection, earlier }: Admission,
): RequestLease | undefined {
  let isRefused = false;
  let costHeaders = selection?.costHeaders ?? NO_HEADERS;
  for (let i = 0; i < checks.length; i++) {
    const check = checks[i] as RuleCheck;
    const { costHeader } = check.terms.rule.pricing;
    isRefused ||= refuses(check, verdicts[i]);
    // App and tenant documents are chosen for each request, so their headers are not in the selection's list.
    if (costHeader && !costHeaders.includes(costHeader)) costHeaders = [...costHeaders, costHeader];
  }
  let charges = NO_CHARGES;
  // In order, the rules before the refusing one have been charged.
  for (let i = 0; i < verdicts.length && !mode.peek && (!isRefused || mode.inOrder); i++) {
    const check = checks[i] as RuleCheck;
    const verdict = verdicts[i];
    if (verdict?.outcome !== 'passed' || !check.terms.settles) continue;
    if (verdict.charged === 0 && check.terms.zone.algorithm === 'concurrency') continue;
    const charge = new Charge(check, verdict, store);
    if (charges === NO_CHARGES) charges = [charge];
    else charges.push(charge);
  }
  if (charges.length === 0 && costHeaders.length === 0) return undefined;
  const lease = new RequestLease(charges, costHeaders, earlier?.leases, store.clock);
  if (isRefused) void lease.end('never-ran');
  return lease;
}
