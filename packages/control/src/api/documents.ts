import { quote } from '@headgate/core/internal';
import { splitRuleId } from '../documents/rule-id.js';
import type { Call } from '../http/call.js';
import { json, Problem } from '../http/responses.js';
import { StorageError } from '../storage/storage.js';
import { etagOf } from './etag.js';
import { outlineOf } from './outline.js';
import type { DocumentBody, DocumentList } from './wire.js';

const AUTHORIZED_AT_ONCE = 50;

/** Lets a read see what any process has stored. In an outage it goes on at once, with this process's copies. */
export async function catchUp({ replica }: Call): Promise<void> {
  if (!replica.error) await replica.sync();
}

/** The same, for answers that would be wrong without any copies. */
async function load(call: Call): Promise<void> {
  await catchUp(call);
  if (!call.replica.hasLoaded) throw new StorageError(call.replica.error?.message);
}

export async function listDocuments(call: Call): Promise<Response> {
  const { caller, query, replica } = call;
  const [prefix = '', after = ''] = [query.text('prefix'), query.text('after')];
  const limit = query.whole('limit', 1, 1000) ?? 100;
  await load(call);
  const names = replica.names().filter((name) => name.startsWith(prefix) && name > after);
  const readable: string[] = [];
  for (let start = 0; start < names.length && readable.length <= limit; start += AUTHORIZED_AT_ONCE) {
    readable.push(...(await caller.filter('read', names.slice(start, start + AUTHORIZED_AT_ONCE), (name) => name)));
  }
  const documents = readable.slice(0, limit).map((document) => {
    const { revision, rules } = replica.get(document);
    return { document, revision, ruleCount: rules.length };
  });
  return json({ documents, next: readable.length > limit ? readable[limit - 1] : undefined } satisfies DocumentList);
}

export async function getDocument(call: Call): Promise<Response> {
  const { revision, rules } = await readDocument(call);
  return json({ version: 1, rules }, etagOf(revision));
}

export async function getRule(call: Call): Promise<Response> {
  const { revision, rules } = await readDocument(call);
  const rule = rules.find(({ id }) => id === call.id);
  if (!rule) throw noSuchRule(call);
  return json(rule, etagOf(revision));
}

export async function getStatus(call: Call): Promise<Response> {
  const { document, enforcer, replica, settings } = call;
  const { revision, rules } = await readDocument(call);
  const enforced = settings.operations.describe(document).map(({ written, ...rule }) => ({
    ...rule,
    id: splitRuleId(rule.id).id,
    outline: rule.origin === 'document' ? undefined : outlineOf(written),
  }));
  const problem = enforcer.problems.get(document);
  const unreachable = settings.operations.whyUnreachable(document);
  const outage = { stale: !replica.isCurrent, storeAvailable: settings.operations.isStoreAvailable() };
  return json({ document, revision, rules, enforced, problem, unreachable, ...outage } satisfies DocumentBody);
}

export function noSuchRule({ document, id }: Call): Problem {
  return new Problem(404, `${document} has no rule ${quote(id)}.`);
}

async function readDocument(call: Call): Promise<Pick<DocumentBody, 'revision' | 'rules'>> {
  await call.caller.must('read', call.document);
  await load(call);
  return call.replica.get(call.document);
}
