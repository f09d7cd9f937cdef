import { Lookup } from '../request/lookup.js';
import type { CompiledRule, RuleCheck, Scope } from '../rules/compiled-rule.js';
import type { Test } from '../rules/conditions/test.js';
import { addressInKey, prefixInKey } from '../rules/keys/address-in-key.js';
import type { RuleList } from '../rules/rule-list.js';
import { documentIdOf } from '../rules/source.js';
import { variantOf } from '../rules/terms.js';
import { type Evaluation, evaluate, evaluateGiven, failedCheck } from './check.js';
import { NO_CHECKS, type RequestRecord, type Selection } from './record.js';
import { withoutRepeat } from './repeats.js';

/** Finds the rules that a request meets, and gives the record a check for each, as far as its lookups have ended. */
export function selectChecks(record: RequestRecord): void {
  const { engine, view, selection, counter } = record;
  if (!engine.settings.enabled || (engine.overrides.byRange !== undefined && isOverridden(record))) return;
  if (selection === undefined) {
    if (counter === undefined || counter.rule.isAdaptive) return;
    accept(record, counter.rule, evaluateGiven(counter.rule, view, counter, record), false);
    return;
  }
  if (selection.global !== undefined) addList(record, selection.global, selection.skipped);
  if (selection.hasDocuments || selection.named.length > 0) addOthers(record, selection);
}

/** What follows the limiter's own rules. */
function addOthers(record: RequestRecord, { hasDocuments, skipped, named }: Selection): void {
  if (hasDocuments) {
    addDocument(record, 'app', skipped);
    addDocument(record, 'tenant', skipped);
  }
  // Another rule may have the same id.
  for (let i = 0; i < named.length; i++) add(record, named[i] as CompiledRule, named[i]?.applies, true);
}

/** A ban or an exemption of the address takes the place of every rule. */
function isOverridden(record: RequestRecord): boolean {
  const { engine, view, selection, counter } = record;
  const inKey =
    counter &&
    (addressInKey(counter.rule, String(counter.key), counter.given) ?? prefixInKey(counter.rule, String(counter.key)));
  const found = engine.addressOverrides.find(selection ? view.client() : inKey, view);
  if (!found || (found.ban && selection?.ignoresBans)) return false;
  if (found.ban) push(record, found.ban);
  return true;
}

function addList(record: RequestRecord, list: RuleList, skipped: ReadonlySet<string> | undefined): void {
  const places = list.always ?? list.candidates(record.view);
  const isExact = places === list.always || list.isExactFor(record.view);
  for (let i = 0; i < places.length; i++) {
    const rule = list.rules[places[i] as number] as CompiledRule;
    if (!skipped?.has(rule.id)) add(record, rule, isExact ? rule.appliesIfFound : rule.applies, false);
  }
}

/** Adds the document that the request's attribute names. */
function addDocument(
  record: RequestRecord,
  attribute: Scope['attribute'],
  skipped: ReadonlySet<string> | undefined,
): void {
  const documents = record.engine.rulebook.documents(attribute);
  if (record.isSettled || documents.size === 0 || record.sieve?.leavesDocument(attribute)) return;
  const id = documentIdOf(record.view, attribute);
  if (!(id instanceof Lookup)) {
    const list = documents.get(id);
    if (list) addList(record, list, skipped);
    return;
  }
  // Without the name, no rule's policy is known. The default holds, unless no document has a rule that wants it.
  const strict = id.state === 'pending' ? undefined : strictRule(documents);
  const rule = strict ?? (documents.values().next().value?.rules[0] as CompiledRule);
  // The stand-in is someone else's rule, and its name must not reach this client.
  interrupt(record, variantOf(rule, { id: attribute, policyName: attribute }), id, strict ? 'closed' : 'open');
}

function strictRule(documents: ReadonlyMap<string, RuleList>): CompiledRule | undefined {
  for (const { rules } of documents.values()) {
    const rule = rules.find((it) => it.onLookupFailure === 'closed' && !it.dryRun && !it.manual);
    if (rule) return rule;
  }
  return undefined;
}

function add(record: RequestRecord, rule: CompiledRule, applies: Test | undefined, mayRepeat: boolean): void {
  const { earlier, sieve } = record;
  if (record.isSettled || rule.isAdaptive || earlier?.hasMet(rule)) return;
  const isLeft = sieve?.leavesRule(rule);
  if (!isLeft) accept(record, rule, evaluate(rule, applies, record.view, record), mayRepeat || earlier !== undefined);
  else if (isLeft !== true) interrupt(record, rule, isLeft, 'open');
}

function accept(record: RequestRecord, rule: CompiledRule, found: Evaluation, mayRepeat: boolean): void {
  if (typeof found === 'string') return;
  if (found instanceof Lookup) {
    interrupt(record, rule, found, rule.dryRun ? 'open' : rule.onLookupFailure);
    return;
  }
  const check = mayRepeat ? withoutRepeat(record, found) : found;
  if (check === undefined) return;
  const { queue } = record.engine;
  const asked = record.turn ? record.turn.checkFor(check) : queue.isInUse ? queue.behindWaiters(check) : check;
  if (asked !== undefined) push(record, asked);
}

function push(record: RequestRecord, check: RuleCheck): void {
  if (record.checks === NO_CHECKS) record.checks = [check];
  else (record.checks as RuleCheck[]).push(check);
  record.hasSequel ||= check.terms.hasSequel;
  if (check.verdict !== undefined) noteKnown(record, check);
}

function noteKnown(record: RequestRecord, check: RuleCheck): void {
  record.hasKnown = true;
  if (check.terms.rule.dryRun) return;
  record.isSettled = true;
  // The refusal is certain and cancels every charge, so nothing else is worth asking or waiting for.
  if (record.manner.mode.inOrder) return;
  record.checks = [check];
  record.pending = undefined;
}

function interrupt(record: RequestRecord, rule: CompiledRule, lookup: Lookup, policy: 'open' | 'closed'): void {
  if (lookup.state === 'pending') {
    if (record.pending) record.pending.push(lookup);
    else record.pending = [lookup];
    return;
  }
  record.failures = [...(record.failures ?? []), { rule, error: lookup.error as Error, policy }];
  if (policy === 'open') return;
  if (lookup.state === 'late') {
    push(record, failedCheck(rule, record.view));
    return;
  }
  record.error = lookup.error;
  record.isSettled = true;
  if (!record.manner.mode.inOrder) record.pending = undefined;
}
