import type { Override, PlainOverride } from '../config/override-types.js';
import type { ByName, Duration, Key, Rule, Suggested } from '../config/rule-types.js';
import type { LimiterEvents } from '../reporting/events.js';
import type { Decision, RuleResult } from '../reporting/records.js';
import type { CheckRequest } from '../request/check-request.js';

export interface PeekOptions<Req = unknown, Attribute = string> {
  /** Ready values for the rule's `attr.NAME`. */
  readonly attributes?: ByName<Attribute, unknown> | undefined;
  /** The framework's request, for the rule's functions and the limiter's `attributes`. */
  readonly native?: Req | undefined;
}

/** Needed only to `reset` a counter whose window comes `from` an attribute. */
type CounterOptions<Attribute> = Pick<PeekOptions<unknown, Attribute>, 'attributes'>;

export interface ConsumeOptions<Req = unknown, Attribute = string> extends PeekOptions<Req, Attribute> {
  /** Replaces the rule's cost. If that is known only afterwards, this is the amount to reserve. */
  readonly cost?: number | undefined;
}

export interface WaitOptions<Req = unknown, Attribute = string> extends ConsumeOptions<Req, Attribute> {
  readonly signal?: AbortSignal | undefined;
}

/**
 * What one key has used of one rule.
 *
 * @example
 * const { used, limit, resetsAt }: Usage = await limiter.usage('quota', customer.id);
 */
export interface Usage {
  readonly used: number;
  readonly limit: number | 'unlimited';
  /** 0 while the key is blocked, and `Infinity` if it is unlimited. */
  readonly remaining: number;
  /** Undefined for a rule without a window. */
  readonly resetsAt: Date | undefined;
  /** Undefined if the key is not blocked. */
  readonly blockedUntil: Date | undefined;
}

/** What one rule would do with a request. The fields of a result are set if it applies. */
export interface Explanation extends Partial<RuleResult> {
  readonly ruleId: string;
  readonly applies: boolean;
  /** One sentence for a person to read. */
  readonly reason: string;
  /** The override that the answer follows. */
  readonly override?: PlainOverride;
  /** The store failed, so the figures are the fallback store's. */
  readonly byFallback?: true;
  /** Under `combine: 'in-order'`, an earlier rule refuses first. */
  readonly notAsked?: true;
}

/**
 * Decides requests by a list of rules. `Id` and `Attribute` are the names that an editor offers; any other is taken
 * too.
 *
 * @example
 * const limiter = createLimiter({ store: memoryStore(), rules: [{ id: 'api', limit: 100, window: '1m' }] });
 * const { allowed, retryAfterMs } = await limiter.check({ ip: '203.0.113.7' });
 */
export interface Limiter<Req = unknown, Id = string, Attribute = string> {
  /** Decides one request. It never sleeps: the caller waits out `delayMs`. */
  check(request?: CheckRequest<Req, Attribute>): Promise<Decision>;
  /** The same without a promise. Throws if the store or a user function is asynchronous. */
  checkSync(request?: CheckRequest<Req, Attribute>): Decision;
  /** Runs one rule on a given key, whatever its `match`: for jobs, sockets and queues. */
  consume(id: Suggested<Id>, key?: Key, options?: ConsumeOptions<Req, Attribute>): Promise<Decision>;
  /**
   * A `check` that waits until all its rules admit it, and is then charged in one step. Rejects with a `code` if waiting
   * cannot help.
   *
   * @example
   * await using decision = await limiter.wait({ url: 'https://api.example.com/chat' }, { signal });
   */
  wait(request?: CheckRequest<Req, Attribute>, options?: Pick<WaitOptions, 'signal'>): Promise<Decision>;
  /** The same for one rule and a given key, as in `consume`. */
  wait(id: Suggested<Id>, key?: Key, options?: WaitOptions<Req, Attribute>): Promise<Decision>;
  /** The decision that `consume` would give, counting nothing. */
  peek(id: Suggested<Id>, key?: Key, options?: PeekOptions<Req, Attribute>): Promise<Decision>;
  /** What the key has used. It rejects when the store fails. */
  usage(id: Suggested<Id>, key?: Key, options?: PeekOptions<Req, Attribute>): Promise<Usage>;
  /** Charges, past the limit if need be, or with a negative number gives back, down to nothing used. */
  adjust(id: Suggested<Id>, key: Key, units: number, options?: PeekOptions<Req, Attribute>): Promise<Usage>;
  /** Refuses the key for this long, or until this time, and holds back `wait`. A longer block already there stays. */
  block(id: Suggested<Id>, key: Key, duration: Duration | Date, options?: CounterOptions<Attribute>): Promise<void>;
  /** Lifts a block and keeps the counter. Resolves to whether there was a block. */
  unblock(id: Suggested<Id>, key?: Key, options?: CounterOptions<Attribute>): Promise<boolean>;
  /** Clears the counter and any block. Resolves to whether there was either. */
  reset(id: Suggested<Id>, key?: Key, options?: CounterOptions<Attribute>): Promise<boolean>;
  /**
   * Clears the counters and blocks of all the rules that this limiter has or has had, and nothing else. It is for
   * tests: on a shared store it reads every key.
   *
   * @example
   * beforeEach(() => limiter.resetAll());
   */
  resetAll(): Promise<void>;
  /** For every rule: whether it applies or why not, the key, and what would happen. Counts nothing. */
  explain(request?: CheckRequest<Req, Attribute>): Promise<Explanation[]>;
  /** Replaces a document: `platform`, `app:ID` or `tenant:ID`. On a `ConfigError` the old rules stay. */
  setRules(rules: readonly Rule<Req, string, Attribute>[], document?: string): void;
  /** Replaces the overrides of the previous call, but not the control API's. On a `ConfigError` the old ones stay. */
  setOverrides(overrides: readonly Override<Id>[]): void;
  /** Returns a function that removes the listener. */
  on<Name extends keyof LimiterEvents>(event: Name, listener: (event: LimiterEvents[Name]) => unknown): () => void;
  /**
   * Resolves to true once the store shows that it can count for the rules, or to false if it has not within 3 s. It
   * counts nothing and never rejects.
   *
   * @example
   * if (!(await limiter.ready())) console.warn('starting without the store');
   */
  ready(): Promise<boolean>;
  /**
   * Frees this limiter's concurrency slots and stops its timers. It closes a connection that the store opened itself,
   * once no other limiter uses the store.
   */
  close(): Promise<void>;
}
