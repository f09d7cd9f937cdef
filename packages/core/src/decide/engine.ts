import { andThen } from '../async/and-then.js';
import { toError } from '../async/to-error.js';
import { Field } from '../config/field.js';
import type { Answer, Mode, Store, Verdict } from '../contract.js';
import type { RuleResult } from '../reporting/records.js';
import { Reporter } from '../reporting/reporter.js';
import type { Address } from '../request/address.js';
import type { Range } from '../request/ranges.js';
import type { RequestView } from '../request/view.js';
import type { CompiledRule, RuleCheck } from '../rules/compiled-rule.js';
import { OverrideTable } from '../rules/overrides/override-table.js';
import { Rulebook } from '../rules/rulebook.js';
import { awaitLookups } from './await-lookups.js';
import type { Basis } from './basis.js';
import { CheckList } from './check-list.js';
import { LimiterDecision } from './decision.js';
import { DelayedRequests } from './delayed.js';
import { undoLateAnswer } from './late-answer.js';
import type { LimiterStore } from './limiter-store.js';
import { AddressOverrides } from './overridden.js';
import { RequestContext } from './request-context.js';
import { listContextOf, readSettings, ruleFields, type Settings } from './settings.js';
import { forEachSettlement, NO_SETTLEMENTS, type Settlements } from './settlement.js';
import { Stores } from './stores.js';
import {
  needsNoStore,
  type RuleVerdict,
  refuses,
  resultOf,
  UNAVAILABLE,
  type Verdicts,
  verdictWithoutStore,
} from './verdict.js';

type Checks = readonly RuleCheck[];

/** What differs between `check`, a mount and `consume`. */
export interface Call {
  readonly mode: Mode;
  /** Throw instead of making a promise. */
  readonly sync: boolean;
  /** Report failures only. */
  readonly quiet: boolean;
  /** The address whose ban or exemption holds, or its prefix if no more is known. */
  addressOf(view: RequestView): Address | Range | undefined;
  addChecks(list: CheckList): void;
}

/** Decides a request in the engine's place, or leaves it alone by giving nothing. */
export type WayIn = (
  view: RequestView,
  call: Call & { ofCodeAlone(): Call },
  earlier: Basis | undefined,
) => Promise<LimiterDecision> | undefined;

/** For a request of which a store is asked only some checks: all of them, and the verdicts that need no store. */
interface Whole {
  readonly checks: Checks;
  readonly known: Verdicts;
}

/** Takes a request from its rules to the store to a decision. It makes a promise only when it has to wait. */
export class Engine {
  readonly settings: Settings;
  readonly rulebook: Rulebook;
  readonly overrides = new OverrideTable();
  readonly addressOverrides: AddressOverrides;
  readonly reporter: Reporter;
  readonly context: RequestContext;
  readonly stores: Stores;
  readonly delayed: DelayedRequests;
  private readonly rulebooks: readonly Rulebook[];
  /** Set by the control API while an operator must be able to reach it, to undo a change. */
  wayIn: WayIn | undefined = undefined;

  constructor(options: unknown, defaultStore: (() => Store) | undefined) {
    const field = new Field(options);
    const settings = readSettings(field, defaultStore);
    this.settings = settings;
    const listContext = listContextOf(settings, this.overrides);
    this.addressOverrides = new AddressOverrides(listContext);
    this.rulebook = new Rulebook(listContext, [...settings.attributes.keys()], ruleFields(field));
    field.throwIfBad();
    this.reporter = new Reporter(settings.logger, settings.clock);
    this.delayed = new DelayedRequests(this.reporter);
    this.context = new RequestContext(settings, this.reporter);
    this.context.warnOfIgnoredIpHeader();
    this.stores = new Stores(settings, this.reporter, this.context);
    this.rulebooks = [this.rulebook];
  }

  warnOfUnreachableDocuments(): void {
    for (const name of this.rulebook.unreachableScopes) {
      const message = `there are ${name} documents, but no attribute named '${name}' says which one a request meets`;
      this.reporter.warn('UNREACHABLE_DOCUMENTS', message, name);
    }
  }

  /** `earlier` is what other mounts have made of the same request. */
  decide(view: RequestView, call: Call, earlier: Basis | undefined): Answer<LimiterDecision> {
    if (!this.settings.enabled) return this.decisionOf([], [], NO_SETTLEMENTS, view, call);
    if (this.overrides.byRange !== undefined) {
      const byAddress = this.addressOverrides.find(call.addressOf(view), view);
      if (byAddress) return this.judge(byAddress.checks, view, call);
    }
    const list = listChecks(view, call, earlier);
    return list.pending === undefined ? this.carryOut(list, view, call) : this.decideLater(list, view, call, earlier);
  }

  /** Sends a decision's events and log lines. */
  report(decision: LimiterDecision, view: RequestView): void {
    const { results } = decision;
    for (let i = 0; i < results.length; i++) {
      if ((results[i] as RuleResult).outcome === 'passed') continue;
      this.reportHeldBack(decision, view);
      break;
    }
    this.reporter.decided(decision);
  }

  private reportHeldBack(decision: LimiterDecision, view: RequestView): void {
    const { checks, verdicts } = LimiterDecision.basisOf(decision);
    for (let i = 0; i < verdicts.length; i++) {
      const verdict = verdicts[i];
      // A request that another rule refuses does not wait.
      if (!verdict || (verdict.outcome === 'passed' && (verdict.delayMs === 0 || !decision.allowed))) continue;
      const check = checks[i] as RuleCheck;
      this.reporter.heldBack(check.terms.rule, resultOf(check, verdict), view, this.rulebook);
    }
  }

  private decideLater(
    first: CheckList,
    view: RequestView,
    call: Call,
    earlier: Basis | undefined,
  ): Promise<LimiterDecision> {
    if (call.sync) throw new TypeError('checkSync met a user function that is asynchronous: use check');
    const again = (): CheckList => listChecks(view, call, earlier);
    return awaitLookups(first, again, this.settings.lookupTimeoutMs, (list) => this.carryOut(list, view, call));
  }

  private carryOut(list: CheckList, view: RequestView, call: Call): Answer<LimiterDecision> {
    return list.failures === undefined
      ? this.judge(list.checks ?? [], view, call)
      : this.afterFailure(list, view, call);
  }

  private afterFailure({ checks, failures, error }: CheckList, view: RequestView, call: Call): Answer<LimiterDecision> {
    for (const { rule, policy, error } of failures ?? []) this.reporter.failed('lookup', rule, policy, error);
    if (!error) return this.judge(checks ?? [], view, call);
    if (!call.mode.inOrder || !checks) throw error;
    return this.failUnlessRefused(error, checks, view, call);
  }

  /** In order, a rule's error counts only if the request gets past the rules before it, which keep their charge. */
  private failUnlessRefused(error: Error, checks: Checks, view: RequestView, call: Call): Answer<LimiterDecision> {
    return andThen(this.judge(checks, view, { ...call, quiet: true }), (decision) => {
      if (decision.allowed) {
        void forEachSettlement(LimiterDecision.basisOf(decision).settlements, (it) => it.cancel());
        throw error;
      }
      if (!call.quiet) this.report(decision, view);
      return decision;
    });
  }

  private judge(listed: Checks, view: RequestView, call: Call): Answer<LimiterDecision> {
    const checks = this.delayed.withinRoom(listed);
    if (allNeedStore(checks)) return this.ask(this.stores.primary, checks, undefined, view, call);
    const asked = checks.filter((check) => !needsNoStore(check));
    return this.ask(this.stores.primary, asked, { checks, known: checks.map(verdictWithoutStore) }, view, call);
  }

  private ask(
    store: LimiterStore,
    asked: Checks,
    whole: Whole | undefined,
    view: RequestView,
    call: Call,
  ): Answer<LimiterDecision> {
    let answer: Answer<Verdict[]>;
    const now = asked.length > 0 ? this.settings.clock?.() : undefined;
    try {
      answer = asked.length > 0 ? this.stores.take(store, asked, call.mode, now) : [];
    } catch (thrown) {
      return this.recover(store, asked, whole, toError(thrown), view, call);
    }
    if (Array.isArray(answer)) return this.conclude(store, asked, whole, answer, view, call);
    return this.concludeLater(store, asked, whole, answer, view, call);
  }

  private concludeLater(
    store: LimiterStore,
    asked: Checks,
    whole: Whole | undefined,
    answer: Promise<Verdict[]>,
    view: RequestView,
    call: Call,
  ): Promise<LimiterDecision> {
    const decision: Promise<LimiterDecision> = answer.then(
      (verdicts) => this.conclude(store, asked, whole, verdicts, view, call),
      (thrown) => {
        const error = toError(thrown);
        const isServed = decision.then(
          ({ allowed }) => allowed,
          () => false,
        );
        void undoLateAnswer(error, store, isServed, this.context);
        return this.recover(store, asked, whole, error, view, call);
      },
    );
    if (anyHasSequel(asked)) store.stayOpenFor(decision);
    return decision;
  }

  /** Follows each rule's `onStoreFailure`. */
  private recover(
    store: LimiterStore,
    asked: Checks,
    whole: Whole | undefined,
    error: Error,
    view: RequestView,
    call: Call,
  ): Answer<LimiterDecision> {
    const { fallback } = this.stores;
    let retried: RuleCheck[] = [];
    const closed = new Set<RuleCheck>();
    for (const check of asked) {
      const policy = policyOf(check, store === fallback);
      this.reporter.failed('store', check.terms.rule, policy, error);
      if (policy === 'fallback' && closed.size === 0) retried.push(check);
      if (policy !== 'closed') continue;
      closed.add(check);
      if (call.mode.inOrder) break;
      retried = [];
    }
    if (call.sync && retried.length > 0 && !fallback.guarded.synchronous) {
      throw new TypeError('checkSync needs a synchronous fallbackStore: use check');
    }
    const checks = whole?.checks ?? asked;
    const known = checks.map((check, i) => (closed.has(check) ? UNAVAILABLE : whole?.known[i]));
    return this.ask(fallback, retried, { checks, known }, view, call);
  }

  private conclude(
    store: LimiterStore,
    asked: Checks,
    whole: Whole | undefined,
    given: readonly Verdict[],
    view: RequestView,
    call: Call,
  ): LimiterDecision {
    const answers = store === this.stores.fallback ? given.map((it) => ({ ...it, isFallback: true })) : given;
    const checks = whole?.checks ?? asked;
    const verdicts = whole === undefined ? answers : interleaved(whole, asked, answers, call.mode);
    const settlements = anyHasSequel(asked) ? store.settlementsOf(checks, verdicts, call.mode) : NO_SETTLEMENTS;
    return this.decisionOf(checks, verdicts, settlements, view, call);
  }

  private decisionOf(
    checks: Checks,
    verdicts: Verdicts,
    settlements: Settlements,
    view: RequestView,
    call: Call,
  ): LimiterDecision {
    const decision = LimiterDecision.of({
      checks,
      verdicts,
      settlements,
      lookups: view.lookups,
      rulebooks: this.rulebooks,
    });
    if (!call.quiet) this.report(decision, view);
    return decision;
  }
}

/** A request is refused for a failure only by a rule that could have refused it for its count. */
export function policyOf({ terms }: RuleCheck, hasFallbackFailed: boolean): CompiledRule['onStoreFailure'] {
  const { rule, role, isUnlimited } = terms;
  const policy = hasFallbackFailed ? 'closed' : rule.onStoreFailure;
  if (policy !== 'closed' || (role === 'enforced' && !isUnlimited)) return policy;
  // The fallback knows of blocks.
  return role === 'enforced' && !hasFallbackFailed ? 'fallback' : 'open';
}

function listChecks(view: RequestView, call: Call, earlier: Basis | undefined): CheckList {
  const list = new CheckList(view, call.mode.inOrder, earlier);
  call.addChecks(list);
  return list;
}

/** The store's answers among the verdicts that were known. In order, they end at the first refusal. */
function interleaved({ checks, known }: Whole, asked: Checks, answers: Verdicts, { inOrder }: Mode): Verdicts {
  const verdicts: (RuleVerdict | undefined)[] = [];
  let answered = 0;
  for (const [i, check] of checks.entries()) {
    const verdict = check === asked[answered] ? answers[answered++] : known[i];
    verdicts.push(verdict);
    if (inOrder && refuses(check, verdict)) break;
  }
  return verdicts;
}

function allNeedStore(checks: Checks): boolean {
  for (let i = 0; i < checks.length; i++) if (needsNoStore(checks[i] as RuleCheck)) return false;
  return true;
}

function anyHasSequel(checks: Checks): boolean {
  for (let i = 0; i < checks.length; i++) if ((checks[i] as RuleCheck).terms.hasSequel) return true;
  return false;
}
