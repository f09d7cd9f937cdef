import type { Duration, Rule, Scalar } from '../config/rule-types.js';
import type { Decision } from '../decision/decision.js';
import type { RuleResult } from '../decision/result.js';
import type { LimiterEvents } from '../reporting/events.js';
import type { CheckRequest } from '../request/view.js';

/** The value, or list of values, that a rule's `key` reads; or the `key` of a result, an event or a log line. */
export type Key = KeyValue | readonly KeyValue[] | { readonly digest: string };
type KeyValue = Scalar | bigint | null | undefined;

export interface PeekOptions {
  /** Ready values for the rule's `attr.NAME`. */
  readonly attributes?: Readonly<Record<string, unknown>> | undefined;
}

export interface ConsumeOptions extends PeekOptions {
  /** Replaces the rule's cost. If that is known only afterwards, this is the amount to reserve. */
  readonly cost?: number | undefined;
}

export interface WaitOptions extends ConsumeOptions {
  readonly signal?: AbortSignal | undefined;
}

/** What one rule would do with a request. The fields of a result are set if it applies. */
export interface Explanation extends Partial<RuleResult> {
  readonly ruleId: string;
  readonly applies: boolean;
  /** One sentence for a person to read. */
  readonly reason: string;
}

/**
 * Decides requests by a list of rules.
 *
 * @example
 * const limiter = createLimiter({ store: memoryStore(), rules: [{ id: 'api', limit: 100, window: '1m' }] });
 * const { allowed, retryAfterMs } = await limiter.check({ ip: '203.0.113.7' });
 */
export interface Limiter<Req = unknown> {
  /** Decides one request. It never sleeps: the caller waits out `delayMs`. */
  check(request?: CheckRequest<Req>): Promise<Decision>;
  /** The same without a promise. Throws if the store or a user function is asynchronous. */
  checkSync(request?: CheckRequest<Req>): Decision;
  /** Runs one rule on a given key, whatever its `match`: for jobs, sockets and queues. */
  consume(id: string, key?: Key, options?: ConsumeOptions): Promise<Decision>;
  /** Resolves when the caller may go on, having consumed. Rejects if waiting cannot help. */
  wait(id: string, key?: Key, options?: WaitOptions): Promise<Decision>;
  /** The decision that `consume` would give, counting nothing. */
  peek(id: string, key?: Key, options?: PeekOptions): Promise<Decision>;
  /** Refuses the key for this long. A longer block that is already there stays. */
  block(id: string, key: Key, duration: Duration): Promise<void>;
  /** Lifts a block and keeps the counter. Resolves to whether there was a block. */
  unblock(id: string, key?: Key): Promise<boolean>;
  /** Clears the counter and any block. Resolves to whether there was either. */
  reset(id: string, key?: Key): Promise<boolean>;
  /** For every rule: whether it applies or why not, the key, and what would happen. Counts nothing. */
  explain(request?: CheckRequest<Req>): Promise<Explanation[]>;
  /** Replaces a document: `platform`, `app:ID` or `tenant:ID`. On a `ConfigError` the old rules stay. */
  setRules(rules: readonly Rule<Req>[], document?: string): void;
  /** Returns a function that removes the listener. */
  on<Name extends keyof LimiterEvents>(event: Name, listener: (event: LimiterEvents[Name]) => unknown): () => void;
  /** Stops timers, and closes a connection that the store opened itself, once no other limiter uses the store. */
  close(): Promise<void>;
}
