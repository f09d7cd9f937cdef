import type { Mode } from '../contract.js';
import type { Lookup } from '../request/lookup.js';
import type { RequestView } from '../request/view.js';
import type { CompiledRule, RuleCheck, Scope } from '../rules/compiled-rule.js';
import type { RuleList } from '../rules/rule-list.js';
import type { Given, LookupFailure } from './check.js';
import type { LimiterDecision } from './decision.js';
import type { Engine } from './engine.js';
import type { LimiterStore } from './limiter-store.js';
import type { LookupWait } from './lookup-wait.js';
import type { Place } from './queue/fair-order.js';
import type { Verdicts } from './verdict.js';

/** The rules that `check`, or one mount, runs. */
export interface Selection {
  /** The rulebook's when this was worked out. */
  readonly version: number;
  readonly global: RuleList | undefined;
  readonly hasDocuments: boolean;
  /** Ids that the limiter's rules and documents leave out. */
  readonly skipped: ReadonlySet<string> | undefined;
  /** A route's own rules, which run last. */
  readonly named: readonly CompiledRule[];
  /** Those of its rules, except the documents' for apps and tenants, which depend on the request. */
  readonly costHeaders: readonly string[];
  readonly mayPostpone: boolean;
  /** Its adaptive rules, with those of every app's document. */
  readonly adaptive: readonly CompiledRule[];
  /** Whether any rule has counters, whether any has a queue, and whether any has both. */
  readonly hasCounters: boolean;
  readonly hasQueues: boolean;
  readonly hasLines: boolean;
  /** The same for the rulebook as it is now, since a request may wait for long. */
  current(): Selection;
  readonly ignoresBans: boolean;
}

/** One rule and key that a caller names, as in `consume`. */
export interface NamedCounter extends Given {
  readonly rule: CompiledRule;
}

/** What differs between `check`, `checkSync`, `consume`, `peek` and `wait`. */
export interface Manner {
  readonly mode: Mode;
  /** Throw instead of making a promise. */
  readonly isSync: boolean;
  /** Report failures only. */
  readonly isQuiet: boolean;
  /** The most that it waits in a rule's queue. 0 for a call that never waits. */
  readonly longestWaitMs: number;
}

/** For a request that may wait, or has its turn. It gives the check to ask for in place of one, if any. */
export interface Turn {
  checkFor(check: RuleCheck): RuleCheck | undefined;
}

/** Subscribes to the client's leaving, and returns a function that unsubscribes. It calls back at once if it has left. */
export type Watch = (onLeft: () => void) => () => void;

/** Says which rules are left for another moment. A lookup is one that must end before it can tell. */
export interface Sieve {
  leavesRule(rule: CompiledRule): boolean | Lookup;
  leavesDocument(attribute: Scope['attribute']): boolean;
  /** For an adaptive rule, once the request has to wait for it: whether its place may yet be known. */
  lacksPlace?(rule: CompiledRule): boolean | Lookup;
  /** Leaves that rule or, given the place in which the request has waited, a second look at that. */
  leave?(rule: CompiledRule, place?: Place): void;
  earlyPlaceOf?(rule: CompiledRule): Place | undefined;
  /** For a request that has to wait now: gives back what its early half took. The result tells those rules by id. */
  undoEarly?(): ((id: string) => boolean) | undefined;
}

export const NO_CHECKS: readonly RuleCheck[] = [];

/** All that is known of a request while it is decided. Each step of `decide` fills in its part. */
export interface RequestRecord {
  readonly engine: Engine;
  readonly view: RequestView;
  readonly manner: Manner;
  /** It has one of these two. */
  readonly selection: Selection | undefined;
  readonly counter: NamedCounter | undefined;
  /** What other mounts have made of the same request. */
  readonly earlier: LimiterDecision | undefined;
  readonly sieve: Sieve | undefined;
  watch: Watch | undefined;
  turn: Turn | undefined;

  checks: readonly RuleCheck[];
  /** Whether one of them has its verdict already, and whether one may have something to settle or announce. */
  hasKnown: boolean;
  hasSequel: boolean;
  /** No further rule can change the decision. */
  isSettled: boolean;
  /** If set, the checks are incomplete, and are made again when one of these ends. */
  pending: Lookup[] | undefined;
  lookupWait: LookupWait | undefined;
  failures: LookupFailure[] | undefined;
  /** That of a lookup that failed closed. It goes to the caller. */
  error: Error | undefined;

  /** The store that is asked: the fallback once the other has failed. */
  store: LimiterStore;
  /** Set if it is asked only some of the checks: those, and the verdicts of the others. */
  split: { readonly asked: readonly RuleCheck[]; readonly known: Verdicts } | undefined;
  /** Each takes back what a call that missed its deadline may have charged. */
  undoLate: ((isServed: boolean) => void)[] | undefined;
}
