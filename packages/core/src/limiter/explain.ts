import { toError } from '../async/answer.js';
import type { PlainOverride } from '../config/override-types.js';
import type { Verdict } from '../contract.js';
import { evaluate, type Miss, type Notes } from '../decide/check.js';
import type { Engine } from '../decide/engine.js';
import { policyOf } from '../decide/failures.js';
import { meetsAdaptive } from '../decide/load.js';
import { afterLookups } from '../decide/lookup-wait.js';
import type { AddressOverride } from '../decide/overridden.js';
import { readPlace } from '../decide/queue/place.js';
import type { CheckRequest } from '../request/check-request.js';
import { Lookup } from '../request/lookup.js';
import { RequestView } from '../request/view.js';
import type { CompiledRule, RuleCheck, Scope } from '../rules/compiled-rule.js';
import { scopeOf } from '../rules/document.js';
import type { CompiledOverride } from '../rules/overrides/override.js';
import { documentIdOf } from '../rules/source.js';
import {
  explanationOf,
  explanationOfAddress,
  explanationOfLoad,
  failure,
  lacking,
  type TrialExplanation,
  under,
  whyNot,
} from './explanations.js';
import type { Explanation } from './limiter-types.js';

/** For a request that is only described. A function that fails on it says nothing about a real one. */
export interface Trial {
  /** The attributes that could not be worked out. */
  readonly unknown: readonly string[];
  /** Rules to use in place of one document's. */
  readonly draft?: { readonly rules: unknown; readonly document: string } | undefined;
  /** Keeps other rules' ids and errors' messages, which may hold an internal address, out of the reasons. */
  readonly hidesInternals?: boolean;
  readonly hidesNote?: (override: PlainOverride) => boolean;
}

const A_FUNCTION = 'the result of a function';

/** What one rule makes of the request, short of asking the store. */
interface Survey {
  readonly found: RuleCheck | Explanation;
  readonly override?: CompiledOverride | undefined;
  /** What it has read and is not known. */
  readonly needs: readonly string[];
}

export function viewOnTrial(
  { silentContext }: Engine,
  request: CheckRequest,
  attributes = silentContext.attributes,
): RequestView {
  return new RequestView(request, { ...silentContext, attributes }, undefined);
}

export async function explain(engine: Engine, request: CheckRequest, trial?: Trial): Promise<TrialExplanation[]> {
  const { draft, hidesInternals, hidesNote } = trial ?? {};
  const drafted = draft && {
    scope: scopeOf(draft.document),
    rules: engine.rulebook.compile(draft.rules, draft.document),
  };
  const asked = new Set<string>();
  const view = viewOnTrial(engine, trial ? noting(request, trial.unknown, asked) : request);
  const byAddress = engine.settings.enabled ? engine.addressOverrides.find(view.client(), view) : undefined;
  const surveys = await afterLookups(engine.lookupDeadlines, (pending) =>
    survey(engine, view, drafted, byAddress, trial && asked, hidesInternals, pending),
  );
  const explanations = await Promise.all(
    surveys.map(async ({ found, override, needs }) =>
      lacking(
        needs,
        under(override, 'terms' in found ? await predict(engine, found, hidesInternals) : found, hidesNote),
      ),
    ),
  );
  if (byAddress) return [under(byAddress.override, explanationOfAddress(byAddress), hidesNote), ...explanations];
  const stop = engine.settings.mode.inOrder ? explanations.findIndex((it) => it.allowed === false && !it.dryRun) : -1;
  const reason = `not asked, since ${hidesInternals ? 'an earlier rule' : explanations[stop]?.ruleId} refuses first`;
  return explanations.map((it, index) =>
    stop >= 0 && index > stop && it.applies ? { ...it, notAsked: true, reason } : it,
  );
}

/** The unknown attributes read as absent, and each reading is noted in `asked`. */
function noting(request: CheckRequest, unknown: readonly string[], asked: Set<string>): CheckRequest {
  const attributes = { ...request.attributes };
  // Only a framework knows the route, unless an attribute names it.
  const hasRoute = request.route !== undefined || 'route' in attributes;
  for (const name of hasRoute ? unknown : new Set([...unknown, 'route']))
    Object.defineProperty(attributes, name, { get: () => void asked.add(`attr.${name}`) });
  return { ...request, attributes };
}

function survey(
  { rulebook, settings, queue }: Engine,
  view: RequestView,
  draft: { readonly scope: Scope | undefined; readonly rules: readonly CompiledRule[] } | undefined,
  byAddress: AddressOverride | undefined,
  asked: Set<string> | undefined,
  hidesErrors: boolean | undefined,
  pending: Lookup[],
): Survey[] {
  const surveys: Survey[] = [];
  const overridden = byAddress && (byAddress.ban ? 'banned' : 'exempt');
  const note = (found: Survey['found'], override?: CompiledOverride): void => {
    surveys.push({ found, override, needs: [...(asked ?? [])] });
  };
  const interrupted = (ruleId: string, closed: boolean, lookup: Lookup): Survey['found'] => {
    if (lookup.state === 'pending') pending.push(lookup);
    return failure(ruleId, closed, hidesErrors ? 'a lookup failed' : `a lookup failed (${lookup.error?.message})`);
  };
  const add = (rules: readonly CompiledRule[]): void => {
    for (const rule of rules) {
      asked?.clear();
      const notes: Notes = { failures: undefined, override: undefined };
      const unasked = !settings.enabled ? 'disabled' : rule.manual ? 'manual' : overridden;
      const found =
        unasked ?? (rule.isAdaptive ? foreseeLoad(queue, rule, view) : evaluate(rule, rule.applies, view, notes));
      if (found instanceof Lookup || notes.failures) asked?.add(A_FUNCTION);
      if (found instanceof Lookup)
        note(interrupted(rule.id, rule.onLookupFailure === 'closed' && !rule.dryRun, found), notes.override);
      else if (typeof found !== 'string') note(found, notes.override);
      else note({ ruleId: rule.id, applies: false, reason: whyNot(found, rule, view) }, notes.override);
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
      note({ ruleId: attribute, applies: false, reason: `the request's ${attribute} is not known` });
    }
    if (id instanceof Lookup) {
      if (!byAddress) note(interrupted(attribute, true, id));
      continue;
    }
    if (drafted?.scope?.id !== id) add(documents.get(id)?.rules ?? []);
    if (drafted) add(drafted.rules);
  }
  return surveys;
}

function foreseeLoad(queue: Engine['queue'], rule: CompiledRule, view: RequestView): Explanation | Miss | Lookup {
  const meets = meetsAdaptive(rule, view);
  if (meets !== true) return meets;
  const pending: Lookup[] = [];
  const place = readPlace(rule, view, undefined, [], pending);
  return pending[0] ?? explanationOfLoad(rule, queue.shedders.get(rule.id), queue.waitingFor(rule.id), place);
}

async function predict(
  { stores, queue }: Engine,
  listed: RuleCheck,
  hidesErrors: boolean | undefined,
): Promise<Explanation> {
  const check = queue.behindWaiters(listed);
  if (check.verdict) return explanationOf(check, check.verdict);
  let cause: string | undefined;
  for (let store = stores.primary; ; store = stores.fallback) {
    try {
      const [verdict] = await stores.read([check], store);
      const found = explanationOf(check, verdict as Verdict);
      return cause
        ? { ...found, byFallback: true, reason: `${cause}, so by the fallback's count ${found.reason}` }
        : found;
    } catch (thrown) {
      const policy = policyOf(check, store === stores.fallback);
      cause = hidesErrors ? 'the store failed' : `the store failed (${toError(thrown).message})`;
      if (policy === 'fallback') continue;
      return { ...failure(check.terms.rule.id, policy === 'closed', cause), key: String(check.key) };
    }
  }
}
