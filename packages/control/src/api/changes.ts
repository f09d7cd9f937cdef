import { ConfigError } from '@headgate/core';
import { validateRules } from '@headgate/core/internal';
import { isTenant, readPolicy, readRule, type WrittenRules } from '@headgate/policy/internal';
import type { Edit } from '../documents/edit.js';
import type { Draft, EditSource } from '../documents/publisher.js';
import { rebase } from '../documents/rebase.js';
import { JSON_TYPES, mediaTypeOf, POLICY_TYPES, readBytes, readJson } from '../http/body.js';
import type { Call } from '../http/call.js';
import { ruleEntry } from '../http/caller.js';
import { json } from '../http/responses.js';
import { noSuchRule } from './documents.js';
import { checkIfMatch, etagOf } from './etag.js';
import { findRevision, readRevision } from './history.js';
import { propose } from './proposals.js';
import { warningsOf } from './warnings.js';
import type { EditResult, PlainRule } from './wire.js';

export async function putRule(call: Call): Promise<Response> {
  const { caller, document, id } = call;
  await caller.must('write', ruleEntry(document, id));
  const isJson = JSON_TYPES.includes(mediaTypeOf(call.request));
  const written = readRule(isJson ? (await readJson(call)).text : await readBytes(call, POLICY_TYPES), document, id);
  return submit(call, { action: 'put', rule: written.rules[0] as unknown as PlainRule }, written);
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
  const written = readPolicy(await readBytes(call, POLICY_TYPES), document);
  const rules = written.rules as unknown as PlainRule[];
  try {
    validateRules(rules, document, { requiresIds: true });
  } catch (thrown) {
    throw placed(thrown, rules, written);
  }
  return submit(call, { action, rules }, written);
}

export async function clearDocument(call: Call): Promise<Response> {
  await call.caller.must('read', call.document);
  return submit(call, { action: 'replace', rules: [] });
}

export async function rollBack(call: Call): Promise<Response> {
  const { revision, rules } = await readRevision(call);
  return submit(call, { action: 'rollback', rules, restores: revision });
}

async function submit(call: Call, edit: Edit, written?: WrittenRules): Promise<Response> {
  const { caller, document, request } = call;
  let drafted: readonly PlainRule[] = [];
  const vet = async ({ base, changes, rules }: Draft): Promise<void> => {
    drafted = rules;
    await caller.must('write', ...changes.map(({ id }) => ruleEntry(document, id)));
    const exists = (edit.action !== 'put' && edit.action !== 'remove') || base.rules.some(({ id }) => id === call.id);
    checkIfMatch(request, base.revision, exists);
    if (edit.action === 'remove' && !exists) throw noSuchRule(call);
  };
  const result = await carryOut(call, edit, vet).catch((thrown) => {
    throw written ? placed(thrown, drafted, written) : thrown;
  });
  return json(result, etagOf(result.revision), result.status === 'pending' ? 202 : 200);
}

async function carryOut(call: Call, asked: Edit, vet: (draft: Draft) => Promise<void>): Promise<EditResult> {
  const { caller, document, publisher, query, settings } = call;
  const [preview, comment] = [query.flag('preview'), query.text('comment')];
  const startedAt = query.whole('base', 0, Number.MAX_SAFE_INTEGER);
  if (startedAt !== undefined) await caller.must('read', document);
  const start = startedAt === undefined ? undefined : await findRevision(call, startedAt);
  const edit: EditSource = start ? (current) => rebase(asked, start.rules, current) : asked;
  const needsApproval = settings.approvals && !isTenant(document);
  if (!preview && !needsApproval) return publisher.publish(document, edit, { author: caller.id, comment }, vet);
  const draft = await publisher.draft(document, edit, vet);
  const result = { document, revision: draft.base.revision, changes: draft.changes };
  const found = await warningsOf(call, draft, startedAt);
  const warnings = found.length > 0 ? found : undefined;
  if (preview) return { status: 'preview', ...result, needsApproval, warnings };
  if (draft.changes.length === 0) return { status: 'unchanged', ...result };
  return { status: 'pending', ...result, proposal: await propose(call, draft, { comment, warnings }) };
}

/** A problem with the `checked` rules is told by its place in the text that was sent, if the rule is from there. */
function placed(thrown: unknown, checked: readonly PlainRule[], written: WrittenRules): unknown {
  if (!(thrown instanceof ConfigError)) return thrown;
  const places = new Map<unknown, number>(written.rules.map(({ id }, index) => [id, index]));
  return new ConfigError(
    thrown.problems.map((problem) => {
      const [, at, ...steps] = problem.steps ?? [];
      if (typeof at !== 'number') return problem;
      const index = (checked as unknown) === written.rules ? at : places.get(checked[at]?.id);
      if (index !== undefined) return written.problemAt(index, steps, problem.message);
      return { ...problem, message: `in rule ${checked[at]?.id}, ${problem.message}` };
    }),
  );
}
