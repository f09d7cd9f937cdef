import { andThen } from '../../async/answer.js';
import type { Amendment, Answer, Check, Mode, Receipt, Verdict } from '../../contract.js';
import { ALL_OR_NOTHING } from '../../contract.js';
import { GuardedStore } from '../guarded-store.js';
import { BusyKeys } from './busy-keys.js';
import { Order } from './order.js';

/** What prefetching needs of a limiter. */
interface PrefetchHost {
  /** Whether the check's rule has `prefetch`. Its charges are then final, and its refusals are not counted. */
  prefetches(check: Check): boolean;
  /** Units could not be given back. They stay counted. */
  onLost(check: Check, error: Error): void;
}

/**
 * Decides busy keys from batches of units that the store has already counted. It never refuses by itself: a request
 * that no batch can meet goes to the store.
 */
export class PrefetchingStore extends GuardedStore {
  private readonly busyKeys: BusyKeys;
  /** The requests that have yet to ask the store, or to cancel a portion. */
  private readonly underWay = new Set<Promise<unknown>>();
  private closing: Promise<void> | undefined = undefined;

  constructor(
    private readonly host: PrefetchHost,
    ...guard: ConstructorParameters<typeof GuardedStore>
  ) {
    super(...guard);
    this.busyKeys = new BusyKeys({
      synchronous: this.synchronous,
      take: (check) => super.take([check], ALL_OR_NOTHING),
      amend: (amendments) => super.amend(amendments),
      onLost: host.onLost,
    });
  }

  override take(checks: readonly Check[], mode: Mode, now = this.clock?.()): Answer<Verdict[]> {
    if (mode.peek || this.closing || !checks.some(this.host.prefetches)) return super.take(checks, mode, now);
    if (this.synchronous) this.busyKeys.sweepIfOverdue();
    const time = now ?? performance.now();
    const stocks = checks.map((check) =>
      check.terms.charge > 0 && this.host.prefetches(check) ? this.busyKeys.stockOf(check, time) : undefined,
    );
    if (!stocks.some(Boolean)) return super.take(checks, mode, now);
    const order = new Order(checks, mode, stocks, time);
    try {
      // A synchronous store may have taken long over a batch.
      const answer =
        order.arrival()?.then(() => this.fill(order, this.time())) ??
        this.fill(order, this.synchronous ? this.time() : time);
      if (answer instanceof Promise) this.track(order, answer);
      return answer;
    } catch (thrown) {
      order.cancel();
      throw thrown;
    }
  }

  /** What was taken before a counter is changed is not spent after it, nor what was taken meanwhile. */
  override amend(amendments: readonly Amendment[]): Answer<Receipt[]> {
    const concerns = ({ action, check }: Amendment): boolean =>
      action === 'block' || action === 'reset' || this.host.prefetches(check);
    if (!amendments.some(concerns)) return super.amend(amendments);
    const revoke = (): void => {
      for (const { check } of amendments) BusyKeys.revoke(check);
    };
    revoke();
    const answer = super.amend(amendments);
    return answer instanceof Promise ? answer.finally(revoke) : answer;
  }

  override resetRules(names: ReadonlySet<string>): Promise<void> {
    BusyKeys.revokeRules(names);
    return super.resetRules(names).finally(() => BusyKeys.revokeRules(names));
  }

  override close(): Promise<void> {
    this.closing ??= Promise.allSettled(this.underWay)
      .then(() => this.busyKeys.close())
      .then(() => super.close());
    return this.closing;
  }

  private time(): number {
    return this.clock?.() ?? performance.now();
  }

  /** A store that has just failed the request is not asked again, or it would wait for two timeouts. */
  private fill(order: Order, time: number): Answer<Verdict[]> {
    const failure = order.failure();
    if (failure) throw failure;
    return order.spend(time) ?? this.askForRest(order);
  }

  private askForRest(order: Order): Answer<Verdict[]> {
    return andThen(order.makeRoom(), (failure) => {
      if (failure) throw failure;
      return andThen(super.take(order.rest(), order.mode), (answers) => order.complete(answers));
    });
  }

  private track(order: Order, answer: Promise<unknown>): void {
    const end = (): void => {
      order.cancel();
      this.underWay.delete(answer);
    };
    this.underWay.add(answer);
    answer.then(end, end);
  }
}
