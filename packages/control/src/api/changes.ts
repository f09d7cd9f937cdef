import { ConfigError } from '@headgate/core';
import { Field, validateRules } from '@headgate/core/internal';
import { parsePolicy } from '@headgate/policy';
import { isTenant } from '@headgate/policy/internal';
import type { Edit } from '../documents/edit.js';
import { ruleEntry } from '../documents/names.js';
import type { Draft } from '../documents/publisher.js';
import { POLICY_TYPES, readBytes, readJson } from '../http/body.js';
import type { Call } from '../http/call.js';
import { json } from '../http/responses.js';
import { noSuchRule } from './documents.js';
import { checkIfMatch, etagOf } from './etag.js';
import { readRevision } from './history.js';
import { propose } from './proposals.js';
import type { EditResult, PlainRule } from './wire.js';

export async function putRule(call: Call): Promise<Response> {
  const { caller, document, id } = call;
  await caller.must('write', ruleEntry(document, id));
  const { value, text } = await readJson(call);
  const body = new Field(value);
  if (!body.isObject) body.expected(`a rule, such as { "limit": 100, "window": "1m" }`);
  if (body.get('id').given && body.get('id').value !== id) body.get('id').expected('the id in the path, or none');
  body.throwIfBad();
  return submit(call, { action: 'put', rule: { id, ...parseRule(text, document) } });
}

export async function removeRule(call: Call): Promise<Response> {
  await call.caller.must('write', ruleEntry(call.document, call.id));
  return submit(call, { action: 'remove', id: call.id });
}

export async function applyDocument(call: Call): Promise<Response> {
  const { caller, document, query } = call;
  // The difference tells what the document holds.
  await caller.must('read', document);
  const action = query.choice('mode', ['replace', 'merge']);
  const { rules } = parsePolicy(await readBytes(call, POLICY_TYPES), { document });
  validateRules(rules, document, { requiresIds: true });
  return submit(call, { action, rules: rules as unknown as PlainRule[] });
}

export async function clearDocument(call: Call): Promise<Response> {
  await call.caller.must('read', call.document);
  return submit(call, { action: 'replace', rules: [] });
}

export async function rollBack(call: Call): Promise<Response> {
  const { revision, rules } = await readRevision(call);
  return submit(call, { action: 'rollback', rules, restores: revision });
}

/** By way of a policy, which gives line numbers and refuses repeated keys. `text` is known to be one JSON object. */
function parseRule(text: string, document: string): object {
  try {
    return parsePolicy(`{"version":1,"rules":[${text}]}`, { document }).rules[0] as object;
  } catch (thrown) {
    if (!(thrown instanceof ConfigError)) throw thrown;
    throw new ConfigError(thrown.problems.map((it) => ({ ...it, path: it.path.replace(/^rules\[0\]\.?/, '') })));
  }
}

async function submit(call: Call, edit: Edit): Promise<Response> {
  const result = await carryOut(call, edit);
  return json(result, etagOf(result.revision), result.status === 'pending' ? 202 : 200);
}

async function carryOut(call: Call, edit: Edit): Promise<EditResult> {
  const { caller, document, publisher, query, request, settings } = call;
  const [preview, comment] = [query.flag('preview'), query.text('comment')];
  const needsApproval = settings.approvals && !isTenant(document);
  const vet = async ({ base, changes }: Draft): Promise<void> => {
    await caller.must('write', ...changes.map(({ id }) => ruleEntry(document, id)));
    const exists = (edit.action !== 'put' && edit.action !== 'remove') || base.rules.some(({ id }) => id === call.id);
    checkIfMatch(request, base.revision, exists);
    if (edit.action === 'remove' && !exists) throw noSuchRule(call);
  };
  if (!preview && !needsApproval) return publisher.publish(document, edit, { author: caller.id, comment }, vet);
  const draft = await publisher.draft(document, edit, vet);
  const result = { document, revision: draft.base.revision, changes: draft.changes };
  if (preview) return { status: 'preview', ...result, needsApproval };
  if (draft.changes.length === 0) return { status: 'unchanged', ...result };
  return { status: 'pending', ...result, proposal: await propose(call, draft, comment) };
}
