import type { HeaderStyle } from '../config/option-types.js';
import type { LogLevel } from '../config/rule-types.js';
import type { Check, Store, Terms, Verdict, Zone } from '../contract.js';
import type { Key } from '../store/memory/fingerprint.js';
import type { Blocks } from './blocks.js';
import type { Pattern } from './conditions/pattern.js';
import type { Test } from './conditions/test.js';
import type { KeyReader } from './keys/key.js';
import type { OverrideTable } from './overrides/override-table.js';
import type { Pricing } from './pricing.js';
import type { Queueing } from './queueing.js';
import type { Rate } from './rate.js';
import type { Use } from './rule-inputs.js';
import type { Period } from './window.js';

/** What a rule inherits from its limiter, unless it says otherwise. */
export interface Defaults {
  readonly onStoreFailure: 'open' | 'closed' | 'fallback';
  readonly dryRun: boolean;
  readonly status: number;
  readonly logLevel: LogLevel;
}

/** The app or tenant whose document a rule is in. */
export interface Scope {
  readonly attribute: 'app' | 'tenant';
  readonly id: string;
}

export interface CompiledRule extends Defaults, Blocks {
  /** With its document, as in `tenant:acme/export`. */
  readonly id: string;
  /** The same in printable ASCII, for headers. */
  readonly policyName: string;
  readonly scope: Scope | undefined;
  /** The rule as it was given. */
  readonly written: unknown;
  /** That of its default window. */
  readonly zone: Zone;
  readonly rate: Rate;
  readonly pricing: Pricing;
  readonly key: KeyReader;
  readonly queue: Queueing | undefined;
  /** It has no counters, and goes before the rules that have. */
  readonly isAdaptive: boolean;
  /** The path variables that its key holds as digests. */
  readonly hiddenParams: readonly string[];
  /** `match` and not `skip`. Undefined if it always holds. */
  readonly applies: Test | undefined;
  /** What is left of that once its list has found the rule, for a path that has one reading. */
  readonly appliesIfFound: Test | undefined;
  /** `countMatch` and not `skip`. Undefined without `countMatch`. */
  readonly feeds: Test | undefined;
  /** Set if the rule concerns only paths that fit one of these. */
  readonly paths: readonly Pattern[] | undefined;
  readonly manual: boolean;
  readonly countRefused: boolean;
  readonly notifyAt: readonly number[] | undefined;
  readonly prefetch: boolean;
  readonly onLookupFailure: 'open' | 'closed';
  readonly advertise: boolean;
  /** These three are its limiter's. One request may meet the rules of several. */
  readonly headerStyles: readonly HeaderStyle[];
  readonly store: Store | undefined;
  readonly overrides: OverrideTable;
  /** Whether it has functions of its own. */
  readonly readsRequest: boolean;
  readonly readsRoute: boolean;
  readonly attributes: readonly Use[];
  readonly terms: TermsSource;
}

/**
 * A request's part in a rule. `counted` is inside `countMatch` only, and `tested` inside `match` only. Only a block
 * refuses one that is `unlimited`, or `metered`, which is counted too.
 */
export type Involvement = 'full' | 'counted' | 'tested' | 'unlimited' | 'metered';

/** The limit and capacity of a key that is `'unlimited'`. */
export const BOUNDLESS = Number.MAX_SAFE_INTEGER;

export interface TermsSource {
  /** Those of a request with a `full` part in the rule, if no request can change them. */
  constant(rule: CompiledRule): RuleTerms | undefined;
  /** `cost` is the final one, if it is known before the response. */
  of(
    rule: CompiledRule,
    involvement: Involvement,
    limit: number,
    capacity: number,
    need: number,
    cost: number | undefined,
    period: Period,
  ): RuleTerms;
}

/** Terms, with what a decision needs to know of them. A copy or their JSON has only what a store needs. */
export interface RuleTerms extends Terms {
  readonly rule: CompiledRule;
  readonly involvement: Involvement;
  readonly cost: number | undefined;
  readonly period: Period;
  /** Whether a request that passes has something to settle. */
  readonly settles: boolean;
  /** Whether anything may follow the store's verdict: a settlement, a threshold, or a cost header to remove. */
  readonly hasSequel: boolean;
  readonly isUnlimited: boolean;
  /** Whether it stands back while a line in another process has the key's claim. */
  readonly defers: boolean;
  /** The rule's item in `RateLimit-Policy`. */
  readonly policyItem: string;
}

/** What one rule makes of one request. It holds no more of the request than its key's values. */
export interface RuleCheck extends Check<Key> {
  readonly terms: RuleTerms;
  /** Set if the request is refused without a store. */
  readonly verdict?: RuleVerdict;
}

/**
 * A store's verdict, or one that needs none: `denied` by a limit of 0, `banned` for good, `unavailable`, `shed` by an
 * adaptive rule, or `left` by a client that was waiting.
 */
export interface RuleVerdict extends Omit<Verdict, 'outcome'> {
  readonly outcome: Verdict['outcome'] | 'denied' | 'banned' | 'unavailable' | 'shed' | 'left';
  /** Its figures are then of this process and this outage, and not the key's. */
  readonly isFallback?: boolean;
  /** The counter has waiters in this process, so no store was asked. */
  readonly isBehind?: boolean;
  /** A line in another process has the key's claim. */
  readonly isDeferred?: boolean;
  /** That of a request that is shed. */
  readonly priority?: number | undefined;
}
