import { quote, rangeHolds } from '@headgate/core/internal';
import { isAdaptive } from '../documents/algorithms.js';
import { fullRuleId, PLATFORM } from '../documents/rule-id.js';
import type { Arrival } from '../http/arrival.js';
import type { Call, Services } from '../http/call.js';
import type { Caller } from '../http/caller.js';
import { Problem } from '../http/responses.js';
import type { Route } from '../http/router.js';
import type { Change, PlainRule } from './wire.js';

/** Routes that take a body, and change nothing. */
const QUESTION = /\/(explain|simulate|lookup)$/;

/** Says which added or changed rules would count the requests of the caller's own dashboard, if any would. */
export async function lockoutWarning(
  call: Call,
  document: string,
  changes: readonly Change[],
): Promise<string | undefined> {
  const { arrival, mountPath, settings } = call;
  const drafts = changes.flatMap((it): PlainRule | [] => ('after' in it ? it.after : []));
  // One that counts only some responses is there for failed logins.
  const counting = drafts.filter(({ countWhen, limit }) => countWhen === undefined || limit === 0);
  if (!arrival.decision || counting.length === 0) return undefined;
  const request = { ...arrival.request, method: 'GET', url: `${mountPath}/documents/${document}/status` };
  const met = (
    await settings.operations.simulate(request, { unknown: [], draft: { rules: counting, document } })
  ).filter((it) => it.applies && !it.dryRun);
  const culprits = counting.filter(({ id }) => met.some((it) => it.ruleId === fullRuleId(document, id)));
  if (culprits.length === 0) return undefined;
  const harm = culprits.every(isAdaptive)
    ? 'would also shed the requests of this dashboard and its API under overload'
    : 'would also limit this dashboard and its API, and an open dashboard makes about 50 requests a minute';
  return (
    `${culprits.map(({ id }) => id).join(', ')} ${harm}. ` +
    `That can lock operators out. To leave them alone, add skip: { path: "${mountPath}/**" }.`
  );
}

export function isCallersKey(call: Call, rule: string, key: string): boolean {
  const own = call.settings.operations.clients.addressOf(call.arrival.request);
  return hasMet(call, rule, key) || (own !== undefined && rangeHolds(key, own));
}

/** Throws a 409 for a key whose refusal the way in would not get past: the caller's own, under a rule of the code. */
export function refuseLockout(call: Call, rule: string, key: string): void {
  const isInCode = call.settings.operations.describe(PLATFORM).some((it) => it.id === rule && it.origin !== 'document');
  if (!isInCode || !hasMet(call, rule, key)) return;
  throw new Problem(409, `Nobody was blocked: this key of ${quote(rule)} is your own, and you could not undo it.`);
}

function hasMet({ arrival }: Call, rule: string, key: string): boolean {
  return !!arrival.decision?.results.some((it) => it.ruleId === rule && it.key === key);
}

/** After a call that has succeeded. A tenant gets no way in, which would lead past the platform's rules. */
export async function keepWayIn(call: Call, route: Route): Promise<void> {
  const { arrival, caller, mountPath, query, request, settings, wayIn } = call;
  if (!arrival.decision || route.method === 'GET' || QUESTION.test(route.path) || query.flag('preview')) return;
  const ip = settings.operations.clients.addressOf(arrival.request);
  // At the root, the control API's paths cannot be told from the app's.
  if (ip === undefined || mountPath === '') return;
  if (await mayHoldPass(caller)) await wayIn.keep({ ip, path: mountPath, caller: caller.id }, request, arrival);
}

/** Throws a 429 for a request that was shut out, and has come by a way in that is someone else's. */
export async function checkWayIn({ wayIn }: Services, { decision }: Arrival, caller: Caller): Promise<void> {
  const attempt = wayIn.attemptOf(decision);
  if (!attempt || ((await attempt.signedInAs(caller.id)) && (await mayHoldPass(caller)))) return;
  throw new Problem(429, 'A ban or a rule refuses this request.');
}

async function mayHoldPass(caller: Caller): Promise<boolean> {
  return (await caller.may('read', PLATFORM)) || caller.may('operate', PLATFORM);
}
