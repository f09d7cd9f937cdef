import type { SettledResponse } from '../rules/conditions/response.js';

export type Outcome = 'passed' | 'delayed' | 'limited' | 'blocked' | 'unavailable' | 'shed';

/** What one rule made of a request. A dry-run rule's result says what it would have done. */
export interface RuleResult {
  readonly ruleId: string;
  /** The counter's key, with secret values as digests. `{ digest: key }` names the counter in `reset` and the like. */
  readonly key: string;
  readonly allowed: boolean;
  readonly outcome: Outcome;
  readonly dryRun: boolean;
  /** These four are undefined if the outcome is `unavailable`. An unlimited key has no `limit` or `remaining`. */
  readonly limit: number | undefined;
  readonly used: number | undefined;
  readonly remaining: number | undefined;
  readonly resetAfterMs: number | undefined;
  /** Undefined when allowed, or when waiting cannot help. */
  readonly retryAfterMs: number | undefined;
  readonly delayMs: number;
}

/**
 * A limiter's answer for one request. It narrows on `allowed`, and `Decision<false>` is a refusal. `ruleId` and the
 * figures are the deciding rule's: the one that refuses, else the one with the least remaining. They are undefined if
 * no rule applied.
 *
 * @example
 * const decision = await limiter.check({ ip });
 * if (!decision.allowed) return reply(decision.status, decision.headers);
 */
export type Decision<Allowed extends boolean = boolean> = Allowed extends true ? Admission : Refusal;

interface Admission extends DecisionFields {
  readonly allowed: true;
  readonly outcome: 'passed' | 'delayed';
  readonly status: undefined;
  readonly ruleId: string | undefined;
  readonly retryAfterMs: undefined;
}

interface Refusal extends DecisionFields {
  readonly allowed: false;
  readonly outcome: 'limited' | 'blocked' | 'unavailable' | 'shed';
  readonly status: number;
  readonly ruleId: string;
  /** The least wait after which the same request passes. Undefined when waiting cannot help. */
  readonly retryAfterMs: number | undefined;
}

/** `await using` settles a decision. A project whose `lib` lacks the symbol does without. */
type Disposing = {
  readonly [Name in SymbolConstructor extends { asyncDispose: infer Dispose extends symbol }
    ? Dispose
    : never]: () => Promise<void>;
};

interface DecisionFields extends Disposing {
  /** How long the caller must wait before going on. Adapters wait for you. */
  readonly delayMs: number;
  /** One for each rule that applied. */
  readonly results: readonly RuleResult[];
  /** Response headers, with lower-case names. */
  readonly headers: Readonly<Record<string, string>>;
  readonly limit: number | undefined;
  readonly remaining: number | undefined;
  readonly resetAfterMs: number | undefined;
  /**
   * Reports the real cost to all the rules with `cost: 'reported'`, or an amount to each by its id. The last call counts.
   * Throws for an id that the limiter does not have.
   *
   * @example
   * await decision.setCost({ tokens: 1200, balance: 3600 });
   */
  setCost(units: number | Readonly<Record<string, number>>): Promise<void>;
  setCost(units: number, ruleId?: string): Promise<void>;
  /** Counts by the response and frees concurrency slots. It acts once and never rejects. Adapters call it for you. */
  settle(response?: SettledResponse): Promise<void>;
}
