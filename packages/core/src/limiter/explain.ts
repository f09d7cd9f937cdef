import { presetResult, type RuleResult, resultOf } from '../decision/result.js';
import type { Engine } from '../engine/engine.js';
import { awaitLookups } from '../planning/await-lookups.js';
import { Claim, claimOf, type Miss } from '../planning/claim.js';
import { toError } from '../reporting/to-error.js';
import { Lookup } from '../request/lookup.js';
import { type CheckRequest, RequestView, type ViewHost } from '../request/view.js';
import type { CompiledRule, Scope } from '../rules/rule.js';
import { textOf } from '../rules/source.js';
import type { Verdict } from '../store/contract.js';
import type { Explanation } from './limiter-types.js';

const PEEK = { inOrder: false, peek: true };
const IGNORED_NOTES = { usedDefault(): void {} };

/** Rules to use in place of one document's. */
export interface Draft {
  readonly scope: Scope | undefined;
  readonly rules: readonly CompiledRule[];
}

interface Survey {
  readonly findings: (Claim | Explanation)[];
  readonly pending: Lookup[] | undefined;
}

export async function explain(engine: Engine, request: CheckRequest, draft?: Draft): Promise<Explanation[]> {
  const { clients, attributes } = engine.host;
  // Someone is trying a request out, so what it lacks is no sign of a mistake in the app.
  const host: ViewHost = { clients, attributes, now: () => engine.host.now(), warn() {}, inspectClient() {} };
  const view = new RequestView(request, host, undefined);
  const attempt = (): Survey => survey(engine, view, draft);
  const { findings } = await awaitLookups(attempt(), attempt, engine.settings.lookupTimeoutMs);
  const explanations = await Promise.all(findings.map((it) => (it instanceof Claim ? predict(engine, it) : it)));
  const stop = engine.settings.inOrder ? explanations.findIndex((it) => it.allowed === false && !it.dryRun) : -1;
  return explanations.map((it, index) =>
    stop >= 0 && index > stop && it.applies
      ? { ...it, reason: `not asked, since ${explanations[stop]?.ruleId} refuses first` }
      : it,
  );
}

function survey({ rulebook }: Engine, view: RequestView, draft: Draft | undefined): Survey {
  const findings: Survey['findings'] = [];
  const pending: Lookup[] = [];
  const examine = (ruleId: string, closed: boolean, work: () => void): void => {
    try {
      work();
    } catch (thrown) {
      if (!(thrown instanceof Lookup)) throw thrown;
      if (thrown.state === 'pending') pending.push(thrown);
      else findings.push(failure(ruleId, closed, `a lookup failed (${thrown.error?.message})`));
    }
  };
  const add = (rules: readonly CompiledRule[]): void => {
    for (const rule of rules) {
      examine(rule.id, rule.onLookupFailure === 'closed' && !rule.dryRun, () => {
        const claim = rule.manual ? 'manual' : claimOf(rule, view, IGNORED_NOTES);
        findings.push(
          typeof claim === 'string' ? { ruleId: rule.id, applies: false, reason: whyNot(claim, rule, view) } : claim,
        );
      });
    }
  };
  add(draft && !draft.scope ? [...rulebook.code, ...draft.rules] : rulebook.global);
  for (const attribute of ['app', 'tenant'] as const) {
    const documents = rulebook.documents(attribute);
    const drafted = draft?.scope?.attribute === attribute ? draft : undefined;
    if (documents.size === 0 && !drafted) continue;
    examine(attribute, true, () => {
      const id = textOf(view.attribute(attribute)) ?? '';
      if (drafted?.scope?.id !== id) add(documents.get(id) ?? []);
      if (drafted) add(drafted.rules);
    });
  }
  return { findings, pending: pending.length > 0 ? pending : undefined };
}

function whyNot(miss: Miss | 'manual', rule: CompiledRule, view: RequestView): string {
  if (miss === 'manual') return 'it is manual, so it runs only where it is named';
  if (miss === 'scope') return `the request belongs to another ${rule.scope?.attribute}`;
  if (miss === 'unlimited') return 'its limit is unlimited for this request';
  if (miss === 'missing-key') return `a value of its key is missing, and onMissingKey is 'skip'`;
  view.reading = undefined;
  view.params = undefined;
  const tests = rule.applies ? (rule.applies.parts ?? [rule.applies]) : [];
  const label = tests.find((test) => !test.holds(view))?.label ?? 'match';
  return label === 'skip' ? 'skip holds' : `${label} does not hold`;
}

function failure(ruleId: string, closed: boolean, cause: string): Explanation {
  if (!closed) return { ruleId, applies: false, reason: `${cause}, so it would be skipped` };
  return { ruleId, applies: true, allowed: false, outcome: 'unavailable', reason: `${cause}, so it would refuse` };
}

async function predict({ primary, fallback, settings }: Engine, claim: Claim): Promise<Explanation> {
  if (claim.preset) return explanationOf(claim, presetResult(claim));
  const { id, onStoreFailure } = claim.rule;
  const ledgers = fallback && onStoreFailure === 'fallback' ? [primary, fallback] : [primary];
  let cause = '';
  for (const { store } of ledgers) {
    try {
      const [verdict] = await store.take([claim], PEEK, settings.clock?.());
      return explanationOf(claim, resultOf(claim, verdict as Verdict));
    } catch (thrown) {
      cause = `the store failed (${toError(thrown).message})`;
    }
  }
  return { ...failure(id, onStoreFailure !== 'open' && claim.terms.role === 'enforced', cause), key: claim.key };
}

function explanationOf({ terms, feeds }: Claim, result: RuleResult): Explanation {
  const { outcome, retryAfterMs, delayMs, remaining, dryRun } = result;
  let reason = `it would pass, with ${remaining} remaining${feeds ? '' : ', and count nothing'}`;
  if (terms.role === 'counting') reason = 'it would count the request, and never refuse it';
  else if (outcome === 'delayed') reason = `it would delay the request by ${delayMs} ms`;
  else if (outcome !== 'passed') {
    const wait = retryAfterMs === undefined ? 'however long the client waits' : `for another ${retryAfterMs} ms`;
    reason = `it would refuse${outcome === 'blocked' ? ' the blocked key' : ''} ${wait}`;
  }
  return { ...result, applies: true, reason: dryRun ? `${reason} (dry run)` : reason };
}
