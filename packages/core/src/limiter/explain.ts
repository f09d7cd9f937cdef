import { toError } from '../async/to-error.js';
import type { Verdict } from '../contract.js';
import { awaitLookups } from '../decide/await-lookups.js';
import { type CheckObserver, evaluate } from '../decide/check.js';
import { type Engine, policyOf } from '../decide/engine.js';
import type { AddressOverride } from '../decide/overridden.js';
import { resultOf, verdictWithoutStore } from '../decide/verdict.js';
import type { CheckRequest } from '../request/check-request.js';
import { Lookup } from '../request/lookup.js';
import { RequestView, type ViewContext } from '../request/view.js';
import type { CompiledRule, RuleCheck, Scope } from '../rules/compiled-rule.js';
import type { CompiledOverride } from '../rules/overrides/override.js';
import { documentIdOf } from '../rules/source.js';
import { PEEK } from '../store/modes.js';
import {
  explanationOf,
  explanationOfAddress,
  failure,
  lacking,
  type TrialExplanation,
  under,
  whyNot,
} from './explanations.js';
import type { Explanation } from './limiter-types.js';

/** Rules to use in place of one document's. */
export interface Draft {
  readonly scope: Scope | undefined;
  readonly rules: readonly CompiledRule[];
}

const A_FUNCTION = 'the result of a function';

interface Survey {
  readonly findings: (RuleCheck | Explanation)[];
  /** By the place of a finding. */
  readonly overrides: ReadonlyMap<number, CompiledOverride>;
  /** Likewise, what it has read and is not known. */
  readonly needs: ReadonlyMap<number, readonly string[]>;
  readonly pending: Lookup[] | undefined;
}

/** Someone is trying a request out, so what it lacks is no sign of a mistake in the app. */
export function viewOnTrial({ context }: Engine, request: CheckRequest, attributes = context.attributes): RequestView {
  const { clients } = context;
  const silent: ViewContext = { clients, attributes, now: () => context.now(), warn() {}, inspectClient() {} };
  return new RequestView(request, silent, undefined);
}

/**
 * `unknown` is given for a request that is only described, and names the attributes that could not be worked out.
 * A function that fails on such a request says nothing about a real one.
 */
export async function explain(
  engine: Engine,
  request: CheckRequest,
  draft?: Draft,
  unknown?: readonly string[],
): Promise<TrialExplanation[]> {
  const asked = new Set<string>();
  const view = viewOnTrial(engine, unknown ? noting(request, unknown, asked) : request);
  const byAddress = engine.settings.enabled ? engine.addressOverrides.find(view.client(), view) : undefined;
  const attempt = (): Survey => survey(engine, view, draft, byAddress, unknown && asked);
  const explanations = await awaitLookups(
    attempt(),
    attempt,
    engine.settings.lookupTimeoutMs,
    ({ findings, overrides, needs }) =>
      Promise.all(
        findings.map(async (it, place) =>
          lacking(needs.get(place), under(overrides.get(place), 'terms' in it ? await predict(engine, it) : it)),
        ),
      ),
  );
  if (byAddress) return [explanationOfAddress(byAddress), ...explanations];
  const stop = engine.settings.mode.inOrder ? explanations.findIndex((it) => it.allowed === false && !it.dryRun) : -1;
  return explanations.map((it, index) =>
    stop >= 0 && index > stop && it.applies
      ? { ...it, reason: `not asked, since ${explanations[stop]?.ruleId} refuses first` }
      : it,
  );
}

/** The unknown attributes read as absent, and each reading is noted in `asked`. */
function noting(request: CheckRequest, unknown: readonly string[], asked: Set<string>): CheckRequest {
  const attributes = { ...request.attributes };
  for (const name of unknown) Object.defineProperty(attributes, name, { get: () => void asked.add(`attr.${name}`) });
  return { ...request, attributes };
}

function survey(
  { rulebook, settings }: Engine,
  view: RequestView,
  draft: Draft | undefined,
  byAddress: AddressOverride | undefined,
  asked: Set<string> | undefined,
): Survey {
  const findings: Survey['findings'] = [];
  const pending: Lookup[] = [];
  const overrides = new Map<number, CompiledOverride>();
  const needs = new Map<number, string[]>();
  const observer: CheckObserver = {
    ignoredAnchor: () => asked?.add(A_FUNCTION),
    usedOverride: (it) => overrides.set(findings.length, it),
  };
  const overridden = byAddress && (byAddress.override.limit === 0 ? 'banned' : 'exempt');
  const interrupted = (ruleId: string, closed: boolean, lookup: Lookup): void => {
    if (lookup.state === 'pending') pending.push(lookup);
    else findings.push(failure(ruleId, closed, `a lookup failed (${lookup.error?.message})`));
  };
  const add = (rules: readonly CompiledRule[]): void => {
    for (const rule of rules) {
      asked?.clear();
      const found = !settings.enabled
        ? 'disabled'
        : rule.manual
          ? 'manual'
          : (overridden ?? evaluate(rule, rule.applies, view, observer));
      if (found instanceof Lookup) asked?.add(A_FUNCTION);
      if (asked?.size) needs.set(findings.length, [...asked]);
      if (found instanceof Lookup) interrupted(rule.id, rule.onLookupFailure === 'closed' && !rule.dryRun, found);
      else if (typeof found !== 'string') findings.push(found);
      else findings.push({ ruleId: rule.id, applies: false, reason: whyNot(found, rule, view) });
    }
  };
  add(draft && !draft.scope ? [...rulebook.code, ...draft.rules] : rulebook.global.rules);
  for (const attribute of ['app', 'tenant'] as const) {
    const documents = rulebook.documents(attribute);
    const drafted = draft?.scope?.attribute === attribute ? draft : undefined;
    if (documents.size === 0 && !drafted) continue;
    asked?.clear();
    const id = documentIdOf(view, attribute);
    if (asked?.size && !byAddress && settings.enabled) {
      needs.set(findings.length, [...asked]);
      findings.push({ ruleId: attribute, applies: false, reason: `the request's ${attribute} is not known` });
    }
    if (id instanceof Lookup) {
      if (!byAddress) interrupted(attribute, true, id);
      continue;
    }
    if (drafted?.scope?.id !== id) add(documents.get(id)?.rules ?? []);
    if (drafted) add(drafted.rules);
  }
  return { findings, overrides, needs, pending: pending.length > 0 ? pending : undefined };
}

async function predict({ stores, settings }: Engine, check: RuleCheck): Promise<Explanation> {
  const known = verdictWithoutStore(check);
  if (known) return explanationOf(check, resultOf(check, known));
  let cause: string | undefined;
  for (let store = stores.primary; ; store = stores.fallback) {
    try {
      const [verdict] = await stores.take(store, [check], PEEK, settings.clock?.());
      const found = explanationOf(check, resultOf(check, verdict as Verdict));
      return cause ? { ...found, reason: `${cause}, so by the fallback's count ${found.reason}` } : found;
    } catch (thrown) {
      const policy = policyOf(check, store === stores.fallback);
      cause = `the store failed (${toError(thrown).message})`;
      if (policy === 'fallback') continue;
      return { ...failure(check.terms.rule.id, policy === 'closed', cause), key: check.key };
    }
  }
}
