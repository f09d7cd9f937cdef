import { toError } from '../async/answer.js';
import type { Answer, Verdict } from '../contract.js';
import type { Decision, RuleResult } from '../reporting/records.js';
import type { Lookup } from '../request/lookup.js';
import type { RequestView } from '../request/view.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import { LimiterDecision, resultOf } from './decision.js';
import type { Engine } from './engine.js';
import { concludeFailures, reportFailedLookups, turnToFallback } from './failures.js';
import { leaseOf } from './lease.js';
import { LookupWait } from './lookup-wait.js';
import { type Manner, type NamedCounter, NO_CHECKS, type RequestRecord, type Selection, type Sieve } from './record.js';
import { selectChecks } from './select.js';
import { type RuleVerdict, refuses, type Verdicts } from './verdict.js';

export function recordOf(
  engine: Engine,
  view: RequestView,
  manner: Manner,
  selection: Selection | undefined,
  counter: NamedCounter | undefined,
  earlier?: LimiterDecision,
  sieve?: Sieve,
): RequestRecord {
  return {
    engine,
    view,
    manner,
    selection,
    counter,
    earlier,
    sieve,
    watch: undefined,
    turn: undefined,
    checks: NO_CHECKS,
    hasKnown: false,
    hasSequel: false,
    isSettled: false,
    pending: undefined,
    lookupWait: undefined,
    failures: undefined,
    error: undefined,
    store: engine.stores.primary,
    split: undefined,
    undoLate: undefined,
  };
}

/** A new record of the same request. */
export function recordAgain(record: RequestRecord, manner = record.manner, turn = record.turn): RequestRecord {
  const { engine, view, selection, counter, earlier, sieve } = record;
  const again = recordOf(engine, view, manner, selection?.current(), counter, earlier, sieve);
  again.watch = record.watch;
  again.turn = turn;
  again.lookupWait = record.lookupWait;
  return again;
}

/** Takes a request from its rules to the store to a decision. It makes a promise only when it has to wait. */
export function decide(record: RequestRecord): Answer<LimiterDecision> {
  selectChecks(record);
  if (record.pending !== undefined) return afterLookups(record, record.pending);
  if (record.failures !== undefined) reportFailedLookups(record);
  if (record.hasKnown) setAsideKnown(record);
  const answers = ask(record);
  return Array.isArray(answers) ? conclude(record, answers) : concludeLater(record, answers);
}

function afterLookups(record: RequestRecord, pending: readonly Lookup[]): Promise<LimiterDecision> {
  return waitForLookups(record, pending).then(() => decide(recordAgain(record)));
}

/** Resolves when the request is worth reading again. */
export function waitForLookups(record: RequestRecord, pending: readonly Lookup[]): Promise<void> {
  if (record.manner.isSync) throw new TypeError('checkSync met a user function that is asynchronous: use check');
  record.lookupWait ??= new LookupWait(record.engine.lookupDeadlines);
  return record.lookupWait.next(pending);
}

/** A check that has its verdict, such as one with a limit of 0, is not for the store. */
function setAsideKnown(record: RequestRecord): void {
  const { checks } = record;
  record.split = { asked: checks.filter((it) => !it.verdict), known: checks.map((it) => it.verdict) };
}

/** Asks the store and, if that fails, the fallback. */
function ask(record: RequestRecord): Answer<Verdict[]> {
  const { engine, store, split, manner } = record;
  const asked = split === undefined ? record.checks : split.asked;
  if (asked.length === 0) return [];
  // Read here, so that a clock that throws is not taken for a store that fails.
  const now = engine.settings.clock?.();
  try {
    const answers = engine.stores.take(store, asked, manner.mode, now);
    return Array.isArray(answers) ? answers : orFallback(record, answers);
  } catch (thrown) {
    return askFallback(record, thrown);
  }
}

function orFallback(record: RequestRecord, answers: Promise<Verdict[]>): Promise<Verdict[]> {
  return answers.catch((thrown) => askFallback(record, thrown));
}

function askFallback(record: RequestRecord, thrown: unknown): Answer<Verdict[]> {
  turnToFallback(record, toError(thrown));
  return ask(record);
}

function concludeLater(record: RequestRecord, answers: Promise<Verdict[]>): Promise<LimiterDecision> {
  const decision = answers.then((given) => conclude(record, given));
  if (record.hasSequel) record.engine.stores.stayOpenFor(decision);
  return decision;
}

function conclude(record: RequestRecord, answers: readonly Verdict[]): LimiterDecision {
  const { engine, view, checks, selection, error } = record;
  const verdicts = record.split === undefined ? answers : amongKnown(record, answers);
  const mayOwe = record.hasSequel || (selection !== undefined && selection.costHeaders.length > 0);
  const lease = mayOwe ? leaseOf(checks, verdicts, record) : undefined;
  const decision = LimiterDecision.of(checks, verdicts, lease && [lease], view.lookups, engine.rulebook.alone);
  if (record.undoLate !== undefined || error !== undefined) concludeFailures(record, decision);
  if (!record.manner.isQuiet) report(engine, decision, view);
  return decision;
}

/** The store's answers among the verdicts that were known. In order, they end at the first refusal. */
function amongKnown({ engine, store, checks, split, manner }: RequestRecord, answers: readonly Verdict[]): Verdicts {
  const given = store === engine.stores.fallback ? answers.map((it) => ({ ...it, isFallback: true })) : answers;
  const verdicts: (RuleVerdict | undefined)[] = [];
  let answered = 0;
  for (const [i, check] of checks.entries()) {
    const verdict = check === split?.asked[answered] ? given[answered++] : split?.known[i];
    verdicts.push(verdict);
    if (manner.mode.inOrder && refuses(check, verdict)) break;
  }
  return verdicts;
}

/** Sends a decision's events and log lines. */
export function report(engine: Engine, decision: LimiterDecision, view: RequestView): void {
  const { verdicts } = decision;
  for (let i = 0; i < verdicts.length; i++) {
    const verdict = verdicts[i];
    // A request that another rule refuses does not wait.
    if (!verdict || (verdict.outcome === 'passed' && (verdict.delayMs === 0 || !decision.allowed))) continue;
    reportHeldBack(engine, decision.checks[i] as RuleCheck, verdict, view);
  }
  const { events } = engine.reporter;
  if (events.listeners.decision.length > 0) events.emit('decision', decision as Decision);
}

function reportHeldBack(engine: Engine, check: RuleCheck, verdict: RuleVerdict, view: RequestView): void {
  const result = (): RuleResult => resultOf(check, verdict, check.key.toString());
  engine.reporter.heldBack(check.terms.rule, verdict, result, view, engine.rulebook);
}
