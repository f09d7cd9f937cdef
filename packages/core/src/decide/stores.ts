import { andThen } from '../async/answer.js';
import { IS_WORKERD, inBackground } from '../async/timers.js';
import { type Amendment, type Answer, type Mode, PEEK, type Verdict } from '../contract.js';
import type { Reporter } from '../reporting/reporter.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import type { Key } from '../store/memory/fingerprint.js';
import { amendmentsOfKey, refundOfFinal } from './key-counters.js';
import { type KnownBlock, KnownBlocks, type StoreRole } from './known-blocks.js';
import { LimiterStore } from './limiter-store.js';
import { takeUnlessClaimed } from './queue/claim.js';
import { hasClaim, wakeEveryLine, wakeWaiters } from './queue/lines.js';
import type { Settings } from './settings.js';
import { NotifyingCheck, takeAndAnnounce } from './thresholds.js';
import type { Verdicts } from './verdict.js';

const RESEND_MS = 200;
/** On workerd a round ends with the request that began it, so one this old has been dropped. */
const RESEND_DROPPED_MS = 1000;
const MOST_RESENT_AT_ONCE = 200;

/** A limiter's store and its fallback. Their counts are apart, and a block holds in both. */
export class Stores {
  readonly primary: LimiterStore;
  readonly fallback: LimiterStore;
  private readonly blocks: KnownBlocks;
  private readonly undecided = new Set<Promise<unknown>>();
  private resending: ReturnType<typeof setTimeout> | undefined = undefined;
  private resendingSince = 0;

  constructor(
    settings: Settings,
    reporter: Reporter,
    private readonly clock: { now(): number },
  ) {
    this.fallback = new LimiterStore(settings.fallbackStore, undefined, settings, reporter);
    this.primary = new LimiterStore(settings.store, this.fallback, settings, reporter);
    this.blocks = new KnownBlocks(clock);
  }

  take(store: LimiterStore, checks: readonly RuleCheck[], mode: Mode, now?: number): Answer<Verdict[]> {
    return this.primary.canFail ? this.withBlocks(store, checks, mode, now) : this.ask(store, checks, mode, now);
  }

  /** What the counters hold, and what these checks would get. It changes nothing, and rejects if the store fails. */
  async read(checks: readonly RuleCheck[], store = this.primary): Promise<Verdict[]> {
    return this.take(store, checks, PEEK);
  }

  /** For a decision that may yet take a slot or claim a threshold. Its deadline bounds the wait. */
  stayOpenFor(decision: Promise<unknown>): void {
    // That of a cancelled request never ends.
    if (IS_WORKERD) return;
    const forget = (): boolean => this.undecided.delete(decision);
    this.undecided.add(decision);
    decision.then(forget, forget);
  }

  /** Resolves to whether there was anything to clear. If the store fails it rejects, and a block is sent again later. */
  async amendKey(checks: readonly RuleCheck[], action: 'block' | 'unblock' | 'reset', ms = 0): Promise<boolean> {
    const { primary, fallback, blocks } = this;
    const [check] = checks as [RuleCheck];
    const amendments = amendmentsOfKey(checks, action, ms);
    const block = action === 'block' && primary.canFail ? blocks.add(check, ms) : undefined;
    if (action !== 'block') blocks.delete(check);
    const send = async (store: LimiterStore): Promise<boolean> => {
      const receipts = await store.guarded.amend(amendments);
      // The fallback may still lack a longer block.
      if (block && (store === primary || block.until === block.sentUntil))
        block.heldBy[this.roleOf(store)] = blocks.calls;
      wakeWaiters(check, action === 'block');
      return receipts.some(({ found }) => found);
    };
    // The fallback hears of it too, or the next outage would undo it.
    const stores = primary.canFail ? [primary, fallback] : [primary];
    try {
      return (await Promise.all(stores.map(send))).includes(true);
    } catch (thrown) {
      if (action === 'block') this.resendSoon();
      throw thrown;
    }
  }

  /** Takes back a decision's final charges. Its reservations and slots are its lease's to free. */
  refund(checks: readonly RuleCheck[], verdicts: Verdicts): void {
    for (const [i, check] of checks.entries()) {
      const verdict = verdicts[i];
      if (verdict?.outcome !== 'passed' || check.terms.leaseMs > 0) continue;
      const store = verdict.isFallback ? this.fallback : this.primary;
      const amendments = refundOfFinal(check, verdict, this.clock.now());
      if (amendments.length > 0) void store.settle(check, amendments);
    }
  }

  async resetRules(names: ReadonlySet<string>): Promise<void> {
    this.blocks.clear();
    await Promise.all([this.primary, this.fallback].map(({ guarded }) => guarded.resetRules(names)));
    wakeEveryLine();
  }

  async close(): Promise<void> {
    clearTimeout(this.resending);
    await Promise.all([this.primary.close(this.undecided), this.fallback.close(this.undecided)]);
  }

  /** The fallback emits no `threshold`, since its counts are not the key's. */
  private ask(store: LimiterStore, checks: readonly RuleCheck[], mode: Mode, now?: number): Answer<Verdict[]> {
    const { guarded } = store;
    if (guarded.synchronous) store.outbox?.flush(checks);
    for (let i = 0; i < checks.length && store === this.primary && !mode.peek; i++) {
      if (checks[i] instanceof NotifyingCheck) return takeAndAnnounce(checks, mode, now, store);
    }
    return guarded.take(checks, mode, now);
  }

  private roleOf(store: LimiterStore): StoreRole {
    return store === this.primary ? 'primary' : 'fallback';
  }

  private withBlocks(store: LimiterStore, checks: readonly RuleCheck[], mode: Mode, now?: number): Answer<Verdict[]> {
    const { blocks } = this;
    const role = this.roleOf(store);
    const missing = blocks.missingIn(role, checks);
    return andThen(missing && this.give(store, missing), () => {
      const call = ++blocks.calls;
      const defers = (check: RuleCheck): boolean => check.terms.defers && !hasClaim(check, store.guarded);
      const answer =
        role === 'primary' && checks.some(defers)
          ? takeUnlessClaimed(checks, mode, defers, (all) => this.ask(store, all, mode, now))
          : this.ask(store, checks, mode, now);
      return andThen(answer, (verdicts) => {
        // A store with arithmetic of its own may answer for companions too.
        if (verdicts.length > checks.length) verdicts.length = checks.length;
        for (let i = 0; i < verdicts.length; i++) {
          const verdict = verdicts[i] as Verdict;
          const lifted = blocks.learn(role, call, checks[i] as RuleCheck, verdict);
          // Even if the fallback was not given this block, it may have an earlier one.
          if (lifted) void this.fallback.amendQuietly(blocks.amendmentsFor('fallback', lifted, 'unblock'));
          if (role === 'fallback' && verdict.blockedUntil !== undefined) this.resendSoon();
        }
        return verdicts;
      });
    });
  }

  private give(store: LimiterStore, missing: readonly KnownBlock[]): Answer<void> {
    const role = this.roleOf(store);
    const amendments: Amendment<Key>[] = missing.flatMap((block) => this.blocks.amendmentsFor(role, block, 'block'));
    return andThen(store.guarded.amend(amendments), () => {
      for (const { heldBy } of missing) heldBy[role] = this.blocks.calls;
    });
  }

  /** So that the other processes hear of a block that began during an outage. */
  private resendSoon(): void {
    const wasDropped = IS_WORKERD && performance.now() - this.resendingSince > RESEND_DROPPED_MS;
    if ((this.resending !== undefined && !wasDropped) || this.primary.isClosed) return;
    this.resendingSince = performance.now();
    const resend = async (): Promise<void> => {
      const missing = this.blocks.missingIn('primary')?.slice(0, MOST_RESENT_AT_ONCE) ?? [];
      await Promise.allSettled(missing.map(async (block) => this.give(this.primary, [block])));
      this.resending = undefined;
      if (missing.length > 0) this.resendSoon();
    };
    this.resending = inBackground(setTimeout(resend, RESEND_MS));
  }
}
