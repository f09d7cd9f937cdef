import { quote } from '@headgate/core/internal';
import { difference } from '../documents/difference.js';
import { decodeRevision, type Revision } from '../documents/format.js';
import type { Call } from '../http/call.js';
import { json, Problem } from '../http/responses.js';
import type { Answer, HistoryEntry } from './wire.js';

export async function listRevisions({ caller, document, query, storage }: Call): Promise<Response> {
  await caller.must('read', document);
  const before = query.whole('before', 0, Number.MAX_SAFE_INTEGER) ?? Number.MAX_SAFE_INTEGER;
  const limit = query.whole('limit', 1, 100) ?? 20;
  const texts = await storage.documents.history(document, before - 1, limit + 1);
  const revisions = texts.slice(0, limit).flatMap((text) => decodeRevision(text) ?? []);
  const next = texts.length > limit ? revisions.at(-1)?.revision : undefined;
  return json({ revisions: revisions.map(entryOf), next } satisfies Answer<'listRevisions'>);
}

export async function getRevision(call: Call): Promise<Response> {
  const revision = await readRevision(call);
  const against = call.query.whole('against', 0, Number.MAX_SAFE_INTEGER);
  const other = against === undefined ? undefined : await readRevision({ ...call, id: String(against) });
  const changes = other ? difference(other.rules, revision.rules) : revision.changes;
  return json({ ...entryOf(revision), changes, rules: revision.rules } satisfies HistoryEntry);
}

export async function findRevision({ document, storage }: Call, number: number): Promise<Revision | undefined> {
  const [text = ''] = await storage.documents.history(document, number, 1);
  const revision = decodeRevision(text);
  return revision?.revision === number ? revision : undefined;
}

export async function readRevision(call: Call): Promise<Revision> {
  const { caller, document, id, settings } = call;
  await caller.must('read', document);
  const revision = /^\d{1,15}$/.test(id) ? await findRevision(call, Number(id)) : undefined;
  if (revision) return revision;
  throw new Problem(404, `${document} has no revision ${quote(id)}. The latest ${settings.keepRevisions} are kept.`);
}

function entryOf({ revision, action, author, approver, at, comment, restores, changes }: Revision): HistoryEntry {
  return { revision, action, author, approver, at, comment, restores, changes };
}
