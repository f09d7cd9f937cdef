import { Field, type TrialExplanation } from '@headgate/core/internal';
import { readPolicy } from '@headgate/policy/internal';
import { isAdaptive } from '../documents/algorithms.js';
import { checkRules } from '../documents/check-rules.js';
import { PLATFORM, splitRuleId } from '../documents/rule-id.js';
import { readJson } from '../http/body.js';
import type { Call } from '../http/call.js';
import { json } from '../http/responses.js';
import { type DescribedRequest, readRequest, runAttributes, withStandIn } from './described-request.js';
import { catchUp } from './documents.js';
import { noteFilterOf } from './notes.js';
import type { ExplanationBody, PlainRule } from './wire.js';

type Explained = TrialExplanation & { readonly queued?: true };

interface Draft {
  readonly rules: unknown;
  readonly document: string;
}

export async function explain(call: Call): Promise<Response> {
  return answer(call, readRequest(new Field((await readJson(call)).value)));
}

export async function simulate(call: Call): Promise<Response> {
  const { caller, document, settings } = call;
  await caller.must('read', document);
  const body = new Field((await readJson(call)).value);
  body.object(['request', 'rules']);
  const request = readRequest(body.get('request'));
  const given = body.get('rules').value;
  const rules = typeof given === 'string' ? readPolicy(given, document, true).rules : given;
  checkRules(settings, document, rules);
  // A tenant's draft is about that tenant's requests, unless the caller says otherwise.
  const [, attribute, id] = /^(app|tenant):(.*)$/s.exec(document) ?? [];
  const attributes = { ...(attribute && { [attribute]: id }), ...request.attributes };
  return answer(call, { ...request, attributes }, { rules, document });
}

async function answer(call: Call, request: DescribedRequest, draft?: Draft): Promise<Response> {
  const { caller, settings } = call;
  await catchUp(call);
  const { attributes, unresolved } = await resolveAttributes(call, request);
  const shown = await noteFilterOf(call);
  const knowsPlatform = await caller.may('read', PLATFORM);
  const explanations = await settings.operations.simulate(withStandIn({ ...request, attributes }), {
    unknown: unresolved,
    draft,
    hidesInternals: !knowsPlatform,
    hidesNote: (override) => shown(call.overrides.entryFor(override) ?? override).note !== override.note,
  });
  const readable = await caller.filter('read', explanations, ({ ruleId }) => splitRuleId(ruleId).document);
  const rules = readable.map(
    (it): Explained => (it.outcome === 'delayed' && hasQueue(call, it.ruleId, draft) ? { ...it, queued: true } : it),
  );
  const hasRoutes = settings.operations.describe(PLATFORM).some(({ origin }) => origin === 'route');
  return json({
    verdict: { ...verdictOf(rules), partial: !knowsPlatform || rules.length < explanations.length || hasRoutes },
    rules,
    unresolvedAttributes: unresolved,
  } satisfies ExplanationBody);
}

function hasQueue({ settings }: Call, ruleId: string, draft: Draft | undefined): boolean {
  const { document, id } = splitRuleId(ruleId);
  const drafted = document === draft?.document && (draft.rules as PlainRule[]).find((it) => it.id === id);
  if (drafted) return isAdaptive(drafted) || Boolean(drafted.queue);
  return settings.operations.queues().some((it) => it.ruleId === ruleId);
}

/** One sure refusal decides. Short of that, one rule that cannot be judged leaves the answer open. */
function verdictOf(rules: readonly Explained[]): Omit<ExplanationBody['verdict'], 'partial'> {
  const enforced = rules.filter(({ dryRun }) => !dryRun);
  const waitOf = ({ retryAfterMs }: TrialExplanation): number => retryAfterMs ?? Number.MAX_SAFE_INTEGER;
  const [refusal] = enforced.filter(({ allowed }) => allowed === false).sort((a, b) => waitOf(b) - waitOf(a));
  if (refusal?.outcome) return { outcome: refusal.outcome, ruleId: refusal.ruleId, retryAfterMs: refusal.retryAfterMs };
  const needs = [...new Set(enforced.flatMap((rule) => rule.needs ?? []))];
  if (needs.length > 0) return { outcome: 'unknown', needs };
  const queue = enforced.find(({ queued }) => queued);
  if (queue) return { outcome: 'delayed', ruleId: queue.ruleId, queued: true };
  const [slowest] = enforced.sort((a, b) => (b.delayMs ?? 0) - (a.delayMs ?? 0));
  return slowest?.delayMs
    ? { outcome: 'delayed', ruleId: slowest.ruleId, delayMs: slowest.delayMs }
    : { outcome: 'passed' };
}

/**
 * The host's functions know about everyone, and a rule's key or reason can show what they gave. So short of the
 * platform's readers, a caller gets their values only for a request that they place in the caller's own tenant or app.
 */
async function resolveAttributes(
  { caller, settings }: Call,
  request: DescribedRequest,
): Promise<{ attributes: Record<string, unknown>; unresolved: string[] }> {
  const given = request.attributes ?? {};
  const knowsPlatform = await caller.may('read', PLATFORM);
  const found = await runAttributes(settings.operations, knowsPlatform ? request : { ...request, attributes: {} });
  const owners = ['tenant', 'app']
    .flatMap((kind) => {
      const id = found.attributes[kind];
      return typeof id === 'string' || typeof id === 'number' || typeof id === 'bigint' ? `${kind}:${id}` : [];
    })
    .filter((owner) => !owner.includes('/'));
  const isOwn = knowsPlatform || (await caller.filter('read', owners, (it) => it)).length > 0;
  const absent = isOwn ? found.unresolved : Object.keys(found.attributes);
  return {
    attributes: { ...found.attributes, ...Object.fromEntries(absent.map((name) => [name, undefined])), ...given },
    unresolved: absent.filter((name) => !Object.hasOwn(given, name)),
  };
}
