import { quote } from '@headgate/core/internal';
import { decodeRevision, type Revision } from '../documents/format.js';
import type { Call } from '../http/call.js';
import { Problem } from '../http/problem.js';
import { json } from '../http/responses.js';
import type { HistoryEntry } from './wire.js';

export async function listRevisions({ caller, document, query, storage }: Call): Promise<Response> {
  await caller.must('read', document);
  const before = query.whole('before', 0, Number.MAX_SAFE_INTEGER) ?? Number.MAX_SAFE_INTEGER;
  const limit = query.whole('limit', 1, 100) ?? 20;
  const texts = await storage.documents.history(document, before - 1, limit + 1);
  const revisions = texts.slice(0, limit).flatMap((text) => decodeRevision(text) ?? []);
  const next = texts.length > limit ? revisions.at(-1)?.revision : undefined;
  return json({ revisions: revisions.map(entryOf), next });
}

export async function getRevision(call: Call): Promise<Response> {
  const revision = await readRevision(call);
  return json({ ...entryOf(revision), rules: revision.rules });
}

export async function readRevision({ caller, document, id, storage, settings }: Call): Promise<Revision> {
  await caller.must('read', document);
  const [text = ''] = /^\d{1,15}$/.test(id) ? await storage.documents.history(document, Number(id), 1) : [];
  const revision = decodeRevision(text);
  if (revision && revision.revision === Number(id)) return revision;
  throw new Problem(404, `${document} has no revision ${quote(id)}. The latest ${settings.keepRevisions} are kept.`);
}

function entryOf({ revision, action, author, approver, at, comment, restores, changes }: Revision): HistoryEntry {
  return { revision, action, author, approver, at, comment, restores, changes };
}
