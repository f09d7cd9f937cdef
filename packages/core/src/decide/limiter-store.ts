import { companionOf } from '../algorithms/companions.js';
import { andThen, attempt } from '../async/and-then.js';
import { IS_WORKERD } from '../async/timers.js';
import { toError } from '../async/to-error.js';
import type { Amendment, Answer, Check, Mode, Receipt, Store, Verdict } from '../contract.js';
import type { Reporter } from '../reporting/reporter.js';
import type { RuleCheck, RuleTerms } from '../rules/compiled-rule.js';
import { GuardedStore } from '../store/guarded-store.js';
import { IS_MEMORY } from '../store/memory/store.js';
import { ALL_OR_NOTHING, PEEK } from '../store/modes.js';
import { PrefetchingStore } from '../store/prefetch/prefetching-store.js';
import { IDLE_STORE } from './idle-store.js';
import { Outbox } from './outbox.js';
import { type ChargedStore, Reservation } from './reservation.js';
import type { Settings } from './settings.js';
import { NO_SETTLEMENTS, type Settlement, type Settlements } from './settlement.js';
import { Slot } from './slot.js';
import { Slots } from './slots.js';
import { type Count, countOf, NotifyingCheck } from './thresholds.js';
import { refuses, type Verdicts } from './verdict.js';

/** The check of a companion has no rule. */
const prefetches = ({ terms }: Check): boolean => (terms as Partial<RuleTerms>).rule?.prefetch === true;

const isNotifying = (check: RuleCheck): check is NotifyingCheck => check instanceof NotifyingCheck;

/** A count that was made without an anchor joins the anchored one when a request brings the anchor. */
const mayHaveMoved = ({ terms }: Check): boolean => terms.anchor === undefined && !!companionOf(terms, 'twin');

/** One of a limiter's stores. What follows a decision goes to the store that was charged. */
export class LimiterStore implements ChargedStore {
  readonly guarded: GuardedStore;
  /** Memory does not, and so needs no fallback. */
  readonly canFail: boolean;
  isClosed = false;
  private readonly slots: Slots<Slot>;
  private readonly outbox: Outbox | undefined;
  private readonly undecided = new Set<Promise<unknown>>();

  /** `fallback` is undefined if this is the fallback. */
  constructor(
    store: Store,
    private readonly fallback: LimiterStore | undefined,
    private readonly settings: Settings,
    private readonly reporter: Reporter,
  ) {
    // A fallback that needs time of its own is asked after the store, and both must fit in the one deadline.
    const shares = !settings.fallbackStore.synchronous && !settings.store.synchronous ? 2 : 1;
    const host = { isFallback: !fallback, warn: (code: string, message: string) => reporter.warn(code, message) };
    const used = settings.enabled ? store : IDLE_STORE;
    const guard = [used, Math.ceil(settings.storeTimeoutMs / shares), reporter, host] as const;
    const onLost = (check: Check, error: Error): void => this.reportLost(check as RuleCheck, error);
    this.canFail = settings.enabled && !(IS_MEMORY in used);
    // Memory has no round trip to save. On workerd no timer outlives its request, so nothing would be given back.
    this.guarded =
      IS_MEMORY in used || IS_WORKERD
        ? new GuardedStore(...guard)
        : new PrefetchingStore({ clock: settings.clock, prefetches, onLost }, ...guard);
    // Memory is quicker than a queue. On workerd no request may wait for another's call.
    const gathers = this.canFail && !IS_WORKERD;
    this.outbox = gathers ? new Outbox((amendments) => this.guarded.amend(amendments, settings.clock?.())) : undefined;
    this.slots = new Slots({
      amend: (check, amendments) => this.send(check, amendments),
      onFailure: ({ check }, thrown) => this.reportLost(check, thrown),
    });
  }

  /** Also emits the `threshold` events that are due. The fallback has none, since its counts are not the key's. */
  take(checks: readonly RuleCheck[], mode: Mode, now: number | undefined): Answer<Verdict[]> {
    if (this.guarded.synchronous) this.outbox?.flush(checks);
    if (this.fallback && !mode.peek && checks.some(isNotifying)) return this.takeAndAnnounce(checks, mode, now);
    return this.guarded.take(checks, mode, now);
  }

  /** What the request still owes, for the charges that stand. */
  settlementsOf(checks: readonly RuleCheck[], verdicts: Verdicts, mode: Mode): Settlements {
    const isRefused = checks.some((check, i) => refuses(check, verdicts[i]));
    if (mode.peek || (isRefused && !mode.inOrder)) return NO_SETTLEMENTS;
    const settlements: Settlement[] = [];
    for (let i = 0; i < verdicts.length; i++) {
      const check = checks[i] as RuleCheck;
      const verdict = verdicts[i];
      if (verdict?.outcome !== 'passed' || !check.terms.settles) continue;
      if (check.terms.zone.algorithm !== 'concurrency') settlements.push(new Reservation(check, verdict, this));
      else if (verdict.charged > 0) settlements.push(new Slot(check, verdict, this.slots));
    }
    // In order, the rules before the refusing one have been charged.
    if (isRefused) for (const settlement of settlements) void settlement.cancel();
    return settlements;
  }

  /** Throws or rejects if the store fails. If the last amendment is a charge, it emits the events that are due. */
  amend(check: RuleCheck, amendments: Amendment[]): Answer<Receipt[]> {
    // Or the next outage would bring back what was cleared.
    if (amendments[0]?.action === 'clear' && this.canFail) void this.fallback?.amendQuietly(amendments);
    const last = amendments.at(-1);
    if (last?.action !== 'charge' || !last.origin || !mayHaveMoved(check))
      return this.amendAndAnnounce(check, amendments);
    const { origin } = last;
    return andThen(this.guarded.take([check], PEEK, this.settings.clock?.()), ([verdict]) => {
      const charge = { ...last, origin: { ...origin, onTwin: verdict?.onTwin } };
      return this.amendAndAnnounce(check, [...amendments.slice(0, -1), charge]);
    });
  }

  /** For what only keeps the fallback in step, and fails no request. */
  async amendQuietly(amendments: readonly Amendment[]): Promise<void> {
    try {
      await this.guarded.amend(amendments, this.settings.clock?.());
    } catch {
      // Its own requests report that it fails.
    }
  }

  undo(amendments: readonly Amendment[]): Promise<unknown> {
    return this.guarded.undo(amendments, this.settings.clock?.());
  }

  reportLost({ terms }: RuleCheck, thrown: unknown): undefined {
    this.reporter.failed('store', terms.rule, 'lost', toError(thrown));
  }

  warn(code: string, message: string, subject: string): void {
    this.reporter.warn(code, message, subject);
  }

  /** For a decision that may yet take a slot or claim a threshold. Its deadline bounds the wait. */
  stayOpenFor(decision: Promise<unknown>): void {
    // That of a cancelled request never ends.
    if (IS_WORKERD) return;
    const forget = (): boolean => this.undecided.delete(decision);
    this.undecided.add(decision);
    decision.then(forget, forget);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled([this.slots.close(), ...this.undecided]);
    // Those that were granted meanwhile.
    await this.slots.close();
    await this.outbox?.drained();
    await this.guarded.close();
  }

  private send(check: Check, amendments: readonly Amendment[]): Answer<Receipt[]> {
    return this.outbox ? this.outbox.send(check, amendments) : this.guarded.amend(amendments, this.settings.clock?.());
  }

  private amendAndAnnounce(check: RuleCheck, amendments: Amendment[]): Answer<Receipt[]> {
    const last = amendments.at(-1);
    if (last?.action !== 'charge' || !isNotifying(check) || !this.fallback) return this.send(check, amendments);
    const reading = { action: 'charge', check: check.notified, amount: 0 } as const;
    return andThen(this.send(check, [reading, ...amendments]), ([notified, ...receipts]) => {
      const { used, endsAt = 0 } = receipts.at(-1) ?? {};
      // A store that does not tell the count causes no event.
      if (used === undefined) return receipts;
      const seen = { used: notified?.used ?? 0, endsAt: notified?.endsAt ?? 0 };
      return andThen(this.announce(check, { charged: last.amount ?? 0, used, endsAt }, seen), () => receipts);
    });
  }

  private takeAndAnnounce(checks: readonly RuleCheck[], mode: Mode, now: number | undefined): Answer<Verdict[]> {
    // They go first, since in order a refusal ends the asking.
    const readings = checks.filter(isNotifying).map(({ notified }) => notified);
    return andThen(this.guarded.take([...readings, ...checks], mode, now), (answers) => {
      const verdicts = answers.slice(readings.length);
      let read = 0;
      const work = verdicts.map((verdict, i) => {
        const check = checks[i] as RuleCheck;
        if (!isNotifying(check)) return undefined;
        const { used, now, waitMs } = answers[read++] as Verdict;
        const count = countOf(check, verdict);
        return count && this.announce(check, count, { used, endsAt: now + waitMs });
      });
      return work.some((it) => it instanceof Promise) ? Promise.all(work).then(() => verdicts) : verdicts;
    });
  }

  private announce(check: NotifyingCheck, count: Count, notified: Omit<Count, 'charged'>): Answer<void> {
    const claim = (share: Check): Answer<Verdict[] | undefined> =>
      attempt(
        () => this.guarded.take([share], ALL_OR_NOTHING, this.settings.clock?.()),
        (thrown) => this.reportLost(check, thrown),
      );
    return check.announce(count, notified, {
      claim: (share) => andThen(claim(share), (verdicts) => verdicts?.[0]),
      emit: (event) => this.reporter.events.emit('threshold', event),
    });
  }
}
