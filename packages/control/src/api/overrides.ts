import { ConfigError } from '@headgate/core';
import { Field, quote } from '@headgate/core/internal';
import type { StoredOverride } from '../control-types.js';
import { splitRuleId } from '../documents/rule-id.js';
import { readJson } from '../http/body.js';
import type { Call } from '../http/call.js';
import { json, Problem } from '../http/responses.js';
import { documentOf } from '../overrides/copies.js';
import { parseId } from '../overrides/format.js';
import { catchUp } from './documents.js';
import { refuseLockout } from './lockout.js';
import { noteFilterOf, signatureOf } from './notes.js';
import { AUTHORIZED_AT_ONCE, entryOf, matcherOf, mustHaveCounters, mustOperateSomething } from './operating.js';
import type { Answer } from './wire.js';

export async function listOverrides(call: Call): Promise<Response> {
  const { caller, overrides, query } = call;
  const [document, matches] = [query.text('document'), matcherOf(call, query.text('search'))];
  const limit = query.whole('limit', 1, 1000) ?? 100;
  const isWanted = (it: StoredOverride): boolean => (!document || documentOf(it) === document) && matches(it);
  const shown = await noteFilterOf(call);
  const found: StoredOverride[] = [];
  const candidates: StoredOverride[] = [];
  const keepPermitted = async (): Promise<void> => {
    found.push(...(await caller.filter('operate', candidates.splice(0), ({ rule }) => entryOf(rule))));
  };
  for (const stored of await overrides.after(query.text('after', 2000) ?? '')) {
    // Before the search, which would tell what a hidden note says.
    const it = shown(stored);
    if (isWanted(it) && candidates.push(it) === AUTHORIZED_AT_ONCE) await keepPermitted();
    if (found.length > limit) break;
  }
  await keepPermitted();
  if (found.length === 0) await mustOperateSomething(call, document);
  const next = found.length > limit ? found[limit - 1]?.id : undefined;
  return json({ overrides: found.slice(0, limit), next, stale: overrides.isStale } satisfies Answer<'listOverrides'>);
}

export async function setOverride(call: Call): Promise<Response> {
  const { caller, settings } = call;
  const body = new Field((await readJson(call)).value);
  const rule = body.get('rule').given ? body.get('rule').text(`a rule's id, such as 'tenant:acme/export'`) : undefined;
  body.throwIfBad();
  await caller.must('operate', entryOf(rule));
  await catchUp(call);
  // Looked for here, since the limiter would suggest the ids of the platform's rules.
  if (rule !== undefined && !settings.operations.describe(splitRuleId(rule).document).some(({ id }) => id === rule)) {
    throw new ConfigError([{ path: 'rule', message: `there is no rule ${quote(rule)}` }]);
  }
  if (rule !== undefined) mustHaveCounters(call, rule);
  const { key, limit } = settings.operations.overrides.check(body.value).plain;
  if (rule !== undefined && key !== undefined && limit === 0) refuseLockout(call, rule, key);
  return json((await storeOverride(call, body.value)) satisfies Answer<'setOverride'>);
}

export async function deleteOverride(call: Call): Promise<Response> {
  const { caller, id } = call;
  await caller.must('operate', entryOf(parseId(id)?.rule));
  const shown = await noteFilterOf(call);
  const deleted = await endOverride(call, id);
  if (!deleted) throw new Problem(404, `There is no override ${quote(id)}. It may have lapsed, or been deleted.`);
  return json(shown(deleted) satisfies Answer<'deleteOverride'>);
}

export async function storeOverride(call: Call, entry: unknown): Promise<StoredOverride> {
  const signature = await signatureOf(call);
  const stored = await call.overrides.set(entry, signature.author, signature.byTenant);
  const { rule, key, ip, limit, window, until, note } = stored;
  await call.actions.record({ ...signature, action: 'override', rule, key, ip, limit, window, until, note });
  return stored;
}

export async function endOverride(call: Call, id: string, note?: string): Promise<StoredOverride | undefined> {
  const signature = await signatureOf(call);
  const ended = await call.overrides.delete(id, signature.author);
  if (!ended) return undefined;
  const { rule, key, ip, limit, window } = ended;
  await call.actions.record({ ...signature, action: 'end-override', rule, key, ip, limit, window, note });
  return ended;
}
