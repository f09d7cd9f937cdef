import { companionOf } from '../algorithms/companions.js';
import { andThen, attempt, toError } from '../async/answer.js';
import { IS_WORKERD, inBackground, LONGEST_TIMER_MS } from '../async/timers.js';
import type { Amendment, Answer, Check, Receipt, Store, Verdict } from '../contract.js';
import { ALL_OR_NOTHING, PEEK } from '../contract.js';
import type { Reporter } from '../reporting/reporter.js';
import type { RuleCheck, RuleTerms } from '../rules/compiled-rule.js';
import { NotSent } from '../store/breaker.js';
import { GuardedStore } from '../store/guarded-store.js';
import type { Key } from '../store/memory/fingerprint.js';
import { IS_MEMORY } from '../store/memory/store.js';
import { PrefetchingStore } from '../store/prefetch/prefetching-store.js';
import { Outbox } from './outbox.js';
import { wakeWaiters } from './queue/lines.js';
import { RENEWALS_PER_LEASE, Renewals } from './renewals.js';
import type { Settings } from './settings.js';
import { type Announcer, amendAndAnnounce, NotifyingCheck } from './thresholds.js';

const RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;

/** Stands in for the stores of a limiter that is not enabled. It holds nothing, and has no verdict for any check. */
const IDLE_STORE: Store = {
  synchronous: true,
  resetRules() {},
  take: () => [],
  amend: (amendments) =>
    amendments.map(() => ({ found: false, wasHeld: false, used: 0, endsAt: 0, at: 0, generation: 0 })),
};

/** The check of a companion has no rule. */
const prefetches = ({ terms }: Check<Key>): boolean => (terms as Partial<RuleTerms>).rule?.prefetch === true;

/** A count that was made without an anchor joins the anchored one when a request brings the anchor. */
const mayHaveMoved = ({ terms }: Check<Key>): boolean => terms.anchor === undefined && !!companionOf(terms, 'twin');

const givesBack = ({ action }: Amendment<Key>): boolean =>
  action === 'release' || action === 'refund' || action === 'clear';

function wakeAfter(answer: Promise<unknown>, check: RuleCheck): void {
  answer.then(
    () => wakeWaiters(check),
    () => {},
  );
}

/** One of a limiter's stores. What follows a decision goes to the store that was charged. */
export class LimiterStore implements Announcer {
  readonly guarded: GuardedStore;
  /** Memory does not, and so needs no fallback. */
  readonly canFail: boolean;
  readonly clock: Settings['clock'];
  readonly renewals = new Renewals((check, amendments) => this.settle(check, amendments));
  readonly outbox: Outbox | undefined;
  isClosed = false;

  /** `fallback` is undefined if this is the fallback. */
  constructor(
    store: Store,
    private readonly fallback: LimiterStore | undefined,
    settings: Settings,
    readonly reporter: Reporter,
  ) {
    const { clock } = settings;
    // A fallback that needs time of its own is asked after the store, and both must fit in the one deadline.
    const shares = !settings.fallbackStore.synchronous && !settings.store.synchronous ? 2 : 1;
    const host = { isFallback: !fallback, warn: (code: string, message: string) => reporter.warn(code, message) };
    const used = settings.enabled ? store : IDLE_STORE;
    const guard = [used, Math.ceil(settings.storeTimeoutMs / shares), reporter, host, clock] as const;
    const onLost = (check: Check<Key>, error: Error): void => this.reportLost(check as RuleCheck, error);
    this.clock = clock;
    this.canFail = settings.enabled && !(IS_MEMORY in used);
    // Memory has no round trip to save. On workerd no timer outlives its request, so nothing would be given back.
    this.guarded =
      IS_MEMORY in used || IS_WORKERD
        ? new GuardedStore(...guard)
        : new PrefetchingStore({ prefetches, onLost }, ...guard);
    // Memory is quicker than a queue. On workerd no request may wait for another's call.
    const gathers = this.canFail && !IS_WORKERD;
    this.outbox = gathers ? new Outbox((amendments) => this.guarded.amend(amendments)) : undefined;
  }

  /** Changes the check's counter, and wakes whoever waits for it. Throws or rejects if the store fails. */
  amend(check: RuleCheck, amendments: Amendment<Key>[]): Answer<Receipt[]> {
    // Or the next outage would bring back what was cleared.
    if (amendments[0]?.action === 'clear' && this.canFail) void this.fallback?.amendQuietly(amendments);
    const answer =
      amendments.at(-1)?.action === 'charge' ? this.charge(check, amendments) : this.send(check, amendments);
    if (!amendments.some(givesBack)) return answer;
    if (answer instanceof Promise) wakeAfter(answer, check);
    else wakeWaiters(check);
    return answer;
  }

  /** The same for what a request owes. A failure is reported, gives undefined, and is tried again where that is safe. */
  settle(check: RuleCheck, amendments: Amendment<Key>[]): Answer<Receipt[] | undefined> {
    return attempt<Receipt[] | undefined>(
      () => this.amend(check, amendments),
      (thrown) => this.reportLost(check, thrown) ?? this.retry(check, amendments, thrown, 0),
    );
  }

  /** For what only keeps the fallback in step, and fails no request. */
  async amendQuietly(amendments: readonly Amendment<Key>[]): Promise<void> {
    try {
      await this.guarded.amend(amendments);
    } catch {
      // Its own requests report that it fails.
    }
  }

  claim(share: Check<Key>, check: RuleCheck): Answer<Verdict | undefined> {
    return attempt(
      () => andThen(this.guarded.take([share], ALL_OR_NOTHING), ([verdict]) => verdict),
      (thrown) => this.reportLost(check, thrown),
    );
  }

  reportLost({ terms }: RuleCheck, thrown: unknown): undefined {
    this.reporter.failed('store', terms.rule, 'lost', toError(thrown));
  }

  /** `undecided` are requests that may yet take a slot or claim a threshold. */
  async close(undecided: Iterable<Promise<unknown>>): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled([this.renewals.releaseAll(), ...undecided]);
    // Those that were granted meanwhile.
    await this.renewals.releaseAll();
    await this.outbox?.drained();
    await this.guarded.close();
  }

  private send(check: Check<Key>, amendments: readonly Amendment<Key>[]): Answer<Receipt[]> {
    return this.outbox ? this.outbox.send(check, amendments) : this.guarded.amend(amendments);
  }

  /** For amendments that end with a charge. The fallback emits no `threshold`, since its counts are not the key's. */
  private charge(check: RuleCheck, amendments: Amendment<Key>[]): Answer<Receipt[]> {
    const send = (all: Amendment<Key>[]): Answer<Receipt[]> =>
      check instanceof NotifyingCheck && this.fallback
        ? amendAndAnnounce(check, all, (more) => this.send(check, more), this)
        : this.send(check, all);
    const last = amendments.at(-1) as Amendment<Key>;
    const { origin } = last;
    if (!origin || !mayHaveMoved(check)) return send(amendments);
    return andThen(this.guarded.take([check], PEEK), ([verdict]) =>
      send([...amendments.slice(0, -1), { ...last, origin: { ...origin, onTwin: verdict?.onTwin } }]),
    );
  }

  /**
   * A slot's amendments are safe to repeat. Others that may have reached the store are sent again only if they end a
   * reservation. The store does that and settles in one step, so if the reservation is still there, nothing was done.
   * A renewal finds that out, and leaves it there.
   */
  private retry(check: RuleCheck, amendments: Amendment<Key>[], failure: unknown, waitedMs: number): undefined {
    const { action, origin } = amendments[0] as Amendment<Key>;
    const { zone, leaseMs } = check.terms;
    const isSlot = zone.algorithm === 'concurrency';
    // A late `clear` would also forget what has been counted since.
    const mayRepeat = isSlot || action === 'release' || (failure instanceof NotSent && action !== 'clear');
    // By then the next round has taken over from a renewal, and a release has nothing left to free.
    if (!mayRepeat || waitedMs >= leaseMs / (action === 'renew' ? RENEWALS_PER_LEASE : 1)) return;
    // The waits grow, so that a long outage with many open requests costs little.
    const waitMs = Math.max(RETRY_MS, Math.min(isSlot ? LONGEST_TIMER_MS : LONGEST_RETRY_MS, waitedMs / 4));
    const again = async (): Promise<void> => {
      if (this.isClosed) return;
      try {
        const mustAsk = action === 'release' && !isSlot;
        const isOwed = !mustAsk || (await this.amend(check, [{ action: 'renew', check, origin }]))[0]?.wasHeld;
        if (isOwed) await this.amend(check, amendments);
      } catch (thrown) {
        this.retry(check, amendments, thrown, waitedMs + waitMs);
      }
    };
    inBackground(setTimeout(again, waitMs));
  }
}
