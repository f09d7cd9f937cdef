import { toError } from '../async/answer.js';
import type { Answer, Verdict } from '../contract.js';
import type { Decision } from '../reporting/records.js';
import type { RequestView } from '../request/view.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import { LimiterDecision, resultOf } from './decision.js';
import type { Engine } from './engine.js';
import { reportFailedLookups, turnToFallback } from './failures.js';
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
    checks: NO_CHECKS,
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

/** Takes a request from its rules to the store to a decision. It makes a promise only when it has to wait. */
export function decide(record: RequestRecord): Answer<LimiterDecision> {
  selectChecks(record);
  if (record.pending !== undefined) return afterLookups(record);
  if (record.failures !== undefined) reportFailedLookups(record);
  setAsideKnown(record);
  const answers = ask(record);
  return Array.isArray(answers) ? conclude(record, answers) : concludeLater(record, answers);
}

function afterLookups(record: RequestRecord): Promise<LimiterDecision> {
  if (record.manner.isSync) throw new TypeError('checkSync met a user function that is asynchronous: use check');
  record.lookupWait ??= new LookupWait(record.engine.lookupDeadlines);
  return record.lookupWait.next(record.pending ?? []).then(() => decide(record));
}

/** A check that has its verdict, such as one with a limit of 0, is not for the store. */
function setAsideKnown(record: RequestRecord): void {
  const { checks } = record;
  for (let i = 0; i < checks.length && record.split === undefined; i++) {
    if ((checks[i] as RuleCheck).verdict === undefined) continue;
    record.split = { asked: checks.filter((it) => !it.verdict), known: checks.map((it) => it.verdict) };
  }
}

/** Asks the store and, if that fails, the fallback. */
function ask(record: RequestRecord): Answer<Verdict[]> {
  const { engine, store, split, manner } = record;
  const asked = split === undefined ? record.checks : split.asked;
  if (asked.length === 0) return [];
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
  if (anyHasSequel(record.checks)) record.engine.stores.stayOpenFor(decision);
  return decision;
}

function conclude(record: RequestRecord, answers: readonly Verdict[]): LimiterDecision {
  const { engine, view, checks, selection, error } = record;
  const verdicts = record.split === undefined ? answers : amongKnown(record, answers);
  const mayOwe = anyHasSequel(checks) || (selection !== undefined && selection.costHeaders.length > 0);
  const lease = mayOwe ? leaseOf(checks, verdicts, record) : undefined;
  const decision = new LimiterDecision(checks, verdicts, lease && [lease], view.lookups, engine.rulebook.alone);
  if (record.undoLate) for (const undo of record.undoLate) undo(decision.allowed && !error);
  // In order, a lookup's error counts only if the request gets past the rules before it, which keep their charge.
  if (error !== undefined && decision.allowed) {
    void decision.cancel();
    throw error;
  }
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

function anyHasSequel(checks: readonly RuleCheck[]): boolean {
  for (let i = 0; i < checks.length; i++) if ((checks[i] as RuleCheck).terms.hasSequel) return true;
  return false;
}

/** Sends a decision's events and log lines. */
export function report({ reporter, rulebook }: Engine, decision: LimiterDecision, view: RequestView): void {
  const { checks, verdicts } = decision;
  for (let i = 0; i < verdicts.length; i++) {
    const verdict = verdicts[i];
    // A request that another rule refuses does not wait.
    if (!verdict || (verdict.outcome === 'passed' && (verdict.delayMs === 0 || !decision.allowed))) continue;
    const check = checks[i] as RuleCheck;
    reporter.heldBack(check.terms.rule, verdict.outcome, () => resultOf(check, verdict), view, rulebook);
  }
  if (reporter.events.listeners.decision.length > 0) reporter.events.emit('decision', decision as Decision);
}
