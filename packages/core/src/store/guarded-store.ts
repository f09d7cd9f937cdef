import { nextTicket } from '../planning/claim.js';
import { toError } from '../reporting/to-error.js';
import { Backlog } from './backlog.js';
import { Breaker } from './breaker.js';
import type { Amendment, Answer, Check, Deadline, Mode, Receipt, Store, StoreHost, Verdict } from './contract.js';
import { Cohort, NO_DEADLINE } from './deadline.js';

const PROBE: Mode = { inOrder: false, peek: true };
/** Limiters may share a store, and it must outlive all of them. */
const userCounts = new WeakMap<Store, number>();

export interface StoreObserver {
  /** False while nobody listens, so that calls are not timed. */
  readonly timesStoreCalls: boolean;
  storeCallEnded(elapsedMs: number, failed: boolean): void;
}

/** A store behind a deadline and a circuit breaker. Its calls answer, throw or reject, but never hang. */
export class GuardedStore {
  readonly synchronous: boolean;
  /** By route. Empty while the store is well. */
  private readonly breakers = new Map<string, Breaker>();
  private readonly backlog = new Backlog();
  private cohort: Cohort | undefined;
  private closed = false;

  constructor(
    readonly store: Store,
    private readonly timeoutMs: number,
    private readonly observer: StoreObserver,
    host: StoreHost,
  ) {
    this.synchronous = store.synchronous === true;
    userCounts.set(store, (userCounts.get(store) ?? 0) + 1);
    store.open?.(host);
  }

  get available(): boolean {
    return ![...this.breakers.values()].some((breaker) => breaker.refusal);
  }

  take(checks: readonly Check[], mode: Mode, now: number | undefined): Answer<Verdict[]> {
    if (this.synchronous && !this.observer.timesStoreCalls) return this.store.take(checks, mode, now, NO_DEADLINE);
    return this.call(checks, (deadline) => this.store.take(checks, mode, now, deadline));
  }

  amend(amendments: readonly Amendment[], now: number | undefined): Answer<Receipt[]> {
    const checks = amendments.map((amendment) => amendment.check);
    return this.call(checks, (deadline) => this.store.amend(amendments.map(withOwnTicket), now, deadline));
  }

  async close(): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    this.cohort?.close();
    for (const route of this.breakers.keys()) this.forget(route);
    const users = (userCounts.get(this.store) ?? 1) - 1;
    userCounts.set(this.store, users);
    if (users === 0) await this.store.close?.();
  }

  private call<T>(checks: readonly Check[], work: (deadline: Deadline) => Answer<T>): Answer<T> {
    const refusal = this.breakers.size > 0 ? this.breakers.get(this.routeOf(checks))?.refusal : undefined;
    if (refusal) return Promise.reject(refusal);
    const startedAt = this.observer.timesStoreCalls ? performance.now() : undefined;
    const ended = (error?: Error): void => {
      if (startedAt !== undefined) this.observer.storeCallEnded(performance.now() - startedAt, error !== undefined);
      if (error) this.recordFailure(checks, error);
      else if (this.breakers.size > 0) this.forget(this.routeOf(checks));
    };
    if (!this.synchronous) return this.withDeadline(work, ended);
    const answer = work(NO_DEADLINE);
    ended();
    return answer;
  }

  private withDeadline<T>(work: (deadline: Deadline) => Answer<T>, ended?: (error?: Error) => void): Promise<T> {
    if (!this.cohort?.admitsMore()) {
      this.cohort?.close();
      this.cohort = new Cohort(this.timeoutMs, this.backlog);
    }
    const { cohort, backlog } = this;
    backlog.callBegan();
    return new Promise((resolve, reject) => {
      const place = cohort.join(() => {
        const error = new Error(`the store did not answer within ${this.timeoutMs} ms`);
        backlog.callFailed();
        ended?.(error);
        reject(error);
      });
      const onAnswer = (answer: T): void => {
        if (!cohort.leave(place)) return;
        backlog.callAnswered(cohort.openedAt);
        ended?.();
        resolve(answer);
      };
      const onError = (thrown: unknown): void => {
        if (!cohort.leave(place)) return;
        const error = toError(thrown);
        backlog.callFailed();
        ended?.(error);
        reject(error);
      };
      try {
        Promise.resolve(work(cohort)).then(onAnswer, onError);
      } catch (thrown) {
        onError(thrown);
      }
    });
  }

  private recordFailure(checks: readonly Check[], error: Error): void {
    if (error.name === 'CounterError' || this.closed) return;
    const route = this.routeOf(checks);
    const breaker = this.breakers.get(route) ?? new Breaker(() => this.forget(route));
    this.breakers.set(route, breaker);
    const counters = new Map(checks.map(({ terms, key }) => [`${terms.zone.name} ${key}`, { terms, key, ticket: 0 }]));
    breaker.recordFailure(error, this.prober([...counters.values()]));
  }

  /** A method of its own, so that the probe's closure holds nothing of the request that failed. */
  private prober(checks: readonly Check[]): () => Promise<unknown> {
    return () =>
      this.withDeadline((deadline) => this.store.take(checks, PROBE, undefined, deadline)).catch((error: Error) => {
        if (error.name !== 'CounterError') throw error;
      });
  }

  private forget(route: string): void {
    this.breakers.get(route)?.stop();
    this.breakers.delete(route);
  }

  private routeOf(checks: readonly Check[]): string {
    return this.store.route?.(checks) ?? '';
  }
}

/** A later charge may begin a generation. The request's ticket may have named an earlier one, whose refunds are void. */
function withOwnTicket(amendment: Amendment): Amendment {
  if (amendment.action !== 'charge') return amendment;
  const { terms, key } = amendment.check;
  return { ...amendment, check: { terms, key, ticket: nextTicket() } };
}
