import { aimed, companionOf, withCompanions } from '../algorithms/companions.js';
import { andThen, toError } from '../async/answer.js';
import type {
  Amendment,
  Answer,
  Check,
  Deadline,
  Mode,
  Receipt,
  Store,
  StoreHost,
  Verdict,
  Zone,
} from '../contract.js';
import { PEEK } from '../contract.js';
import { Backlog } from './backlog.js';
import { Breaker } from './breaker.js';
import { Cohort, Deadlines } from './deadline.js';
import { mapped } from './locking/mapped.js';
import type { Key } from './memory/fingerprint.js';
import { IS_MEMORY, type MemoryStore } from './memory/store.js';
import { nameOf, nextTicket } from './names.js';
import { readinessChecks, whenAnswering } from './readiness.js';

/** `resetRules` reads every key, and no request waits for it. */
const RESET_TIMEOUT_MS = 30_000;
/** Limiters may share a store, and it must outlive all of them. */
const userCounts = new WeakMap<Store, number>();

export interface StoreObserver {
  /** False while nobody listens, so that calls are not timed. */
  readonly timesStoreCalls: boolean;
  storeCallEnded(elapsedMs: number, failed: boolean): void;
}

/** A call that missed its deadline. The store may have carried it out, and may yet say so. */
export class StoreTimeout extends Error {
  #late: { checks: readonly Check[]; answer: Answer<unknown> } | undefined;

  constructor(timeoutMs: number, checks: readonly Check[], answer: Answer<unknown>) {
    super(`the store did not answer within ${timeoutMs} ms`);
    this.#late = { checks, answer };
  }

  /** Gives it once, since several requests may have waited for one call. */
  claimAnswer(): { checks: readonly Check[]; answer: Answer<unknown> } | undefined {
    const late = this.#late;
    this.#late = undefined;
    return late;
  }
}

/** A store behind a deadline and a circuit breaker. Its calls answer, throw or reject, but never hang. */
export class GuardedStore {
  readonly synchronous: boolean;
  /** By route. Empty while the store is well. */
  private readonly breakers = new Map<string, Breaker>();
  private readonly backlog = new Backlog();
  /** For a synchronous store. Nothing can interrupt it, so it bounds its own wait. */
  private readonly wholeTimeout: Deadline = { remainingMs: () => this.timeoutMs };
  /** Whether a synchronous store failed its latest call. It has no breaker, whose probes would block the event loop. */
  private isFailing = false;
  private readonly blockZones: ReadonlySet<string> | undefined;
  private readonly deadlines: Deadlines;
  private closed = false;

  constructor(
    readonly store: Store,
    private readonly timeoutMs: number,
    private readonly observer: StoreObserver,
    host: StoreHost,
    /** The injected one. */
    protected readonly clock?: () => number,
  ) {
    this.synchronous = store.synchronous === true;
    this.deadlines = new Deadlines(timeoutMs, this.backlog);
    this.blockZones = IS_MEMORY in store ? (store as unknown as MemoryStore).blockZones : undefined;
    userCounts.set(store, (userCounts.get(store) ?? 0) + 1);
    store.open?.(host);
  }

  get available(): boolean {
    return !this.isFailing && ![...this.breakers.values()].some((breaker) => breaker.refusal);
  }

  /** Only a memory store's rules make keys that are not text. */
  take(given: readonly Check<Key>[], mode: Mode, now = this.clock?.()): Answer<Verdict[]> {
    const checks = given as readonly Check[];
    const all = this.needsCompanions(checks) ? withCompanions(checks) : checks;
    if (!this.synchronous || this.isFailing || this.observer.timesStoreCalls) return this.watch(checks, all, mode, now);
    try {
      return this.store.take(all, mode, now, this.wholeTimeout);
    } catch (thrown) {
      this.recordFailure(checks, toError(thrown));
      throw thrown;
    }
  }

  amend(amendments: readonly Amendment<Key>[]): Answer<Receipt[]> {
    const checks = mapped(amendments, ({ check }) => check as Check);
    return this.call(checks, (deadline) => this.amendAimed(amendments as Amendment[], deadline));
  }

  /** Also while the breaker is open. It undoes a call that was answered late, so the store is there, if slow. */
  undo(amendments: readonly Amendment<Key>[]): Promise<unknown> {
    return this.withDeadline([], (deadline) => this.amendAimed(amendments as Amendment[], deadline));
  }

  /** `algorithms` are those that the rules use. */
  async ready(algorithms: ReadonlySet<Zone['algorithm']>): Promise<boolean> {
    const checks = readinessChecks(algorithms);
    const isReady = await whenAnswering(this.prober(checks), () => !this.closed);
    // The next request must not wait for the breaker's own probe.
    if (isReady) this.forget(this.routeOf(checks));
    return isReady;
  }

  async resetRules(names: ReadonlySet<string>): Promise<void> {
    if (!this.store.resetRules) {
      throw new TypeError('resetAll needs a store with a resetRules method: use reset, or a new store for each test');
    }
    const cohort = new Cohort(RESET_TIMEOUT_MS);
    let place = 0;
    try {
      await new Promise((resolve, reject) => {
        place = cohort.join(() => reject(new Error(`the store was not reset within ${RESET_TIMEOUT_MS} ms`)));
        Promise.resolve(this.store.resetRules?.(names, cohort)).then(resolve, reject);
      });
    } finally {
      cohort.leave(place);
      cohort.close();
    }
  }

  async close(): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    this.deadlines.close();
    for (const route of this.breakers.keys()) this.forget(route);
    const users = (userCounts.get(this.store) ?? 1) - 1;
    userCounts.set(this.store, users);
    if (users === 0) await this.store.close?.();
  }

  /** Memory knows the rules under which nobody has been blocked. */
  private needsCompanions(checks: readonly Check[]): boolean {
    const { blockZones } = this;
    if (blockZones === undefined) return true;
    for (let i = 0; i < checks.length; i++) {
      const { companions, blockMs } = (checks[i] as Check).terms;
      if (companions === undefined) continue;
      if (blockMs > 0 || companions.length > 1) return true;
      if (blockZones.size > 0 && blockZones.has(companions[0]?.zone.name as string)) return true;
    }
    return false;
  }

  /** Apart from `take`, which would otherwise pay for this closure's scope on every request. */
  private watch(checks: readonly Check[], all: readonly Check[], mode: Mode, now?: number): Answer<Verdict[]> {
    return this.call(checks, (deadline) => this.store.take(all, mode, now, deadline));
  }

  /** One receipt for each amendment, also where it went to two counters. */
  private amendAimed(amendments: readonly Amendment[], deadline: Deadline): Answer<Receipt[]> {
    if (amendments.every(goesAsItIs)) return this.store.amend(amendments, this.clock?.(), deadline);
    const parts = amendments.map((amendment) => aimed(withOwnTicket(amendment)));
    const answer = this.store.amend(parts.flat(), this.clock?.(), deadline);
    if (parts.every(({ length }) => length === 1)) return answer;
    return andThen(answer, (receipts) =>
      parts.map(({ length }) => receipts.splice(0, length).reduce((first, other) => (other.wasHeld ? other : first))),
    );
  }

  private call<T>(checks: readonly Check[], work: (deadline: Deadline) => Answer<T>): Answer<T> {
    const refusal = this.breakers.size > 0 ? this.breakers.get(this.routeOf(checks))?.refusalOfCall() : undefined;
    if (refusal) return Promise.reject(refusal);
    const startedAt = this.observer.timesStoreCalls ? performance.now() : undefined;
    const ended = (error?: Error): void => {
      if (startedAt !== undefined) this.observer.storeCallEnded(performance.now() - startedAt, error !== undefined);
      this.isFailing = false;
      if (error) this.recordFailure(checks, error);
      else if (this.breakers.size > 0) this.forget(this.routeOf(checks));
    };
    if (!this.synchronous) return this.withDeadline(checks, work, ended);
    let error: Error | undefined;
    try {
      return work(this.wholeTimeout);
    } catch (thrown) {
      error = toError(thrown);
      throw thrown;
    } finally {
      ended(error);
    }
  }

  private withDeadline<T>(
    checks: readonly Check[],
    work: (deadline: Deadline) => Answer<T>,
    ended?: (error?: Error) => void,
  ): Promise<T> {
    const { backlog } = this;
    const cohort = this.deadlines.current();
    backlog.callBegan();
    return new Promise((resolve, reject) => {
      let answered: Answer<T>;
      const place = cohort.join(() => {
        const error = new StoreTimeout(this.timeoutMs, checks, answered);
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
        answered = work(cohort);
        Promise.resolve(answered).then(onAnswer, onError);
      } catch (thrown) {
        onError(thrown);
      }
    });
  }

  private recordFailure(checks: readonly Check[], error: Error): void {
    if (error.name === 'CounterError' || this.closed) return;
    this.isFailing = this.synchronous;
    if (this.synchronous) return;
    const route = this.routeOf(checks);
    const breaker = this.breakers.get(route) ?? new Breaker(() => this.forget(route));
    this.breakers.set(route, breaker);
    const counters = new Map(checks.map((check) => [nameOf(check), { terms: check.terms, key: check.key, ticket: 0 }]));
    breaker.recordFailure(error, this.prober([...counters.values()]));
  }

  /** A method of its own, so that the probe's closure holds nothing of the request that failed. */
  private prober(checks: readonly Check[]): () => Promise<unknown> {
    return () =>
      this.withDeadline([], (deadline) => this.store.take(checks, PEEK, undefined, deadline)).catch((error: Error) => {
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

const goesAsItIs = ({ action, check }: Amendment): boolean => action !== 'charge' && !companionOf(check.terms, 'twin');

/** A later charge may begin a generation. The request's ticket may have named an earlier one, whose refunds are void. */
function withOwnTicket(amendment: Amendment): Amendment {
  if (amendment.action !== 'charge') return amendment;
  const { terms, key } = amendment.check;
  return { ...amendment, check: { terms, key, ticket: nextTicket() } };
}
