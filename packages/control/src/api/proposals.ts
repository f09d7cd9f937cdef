import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { quote, toError } from '@headgate/core/internal';
import { difference } from '../documents/difference.js';
import { applyEdit } from '../documents/edit.js';
import { decodeProposal, encodeProposal, type StoredProposal } from '../documents/format.js';
import { readOutcomes, recordOutcome } from '../documents/outcomes.js';
import type { Draft } from '../documents/publisher.js';
import type { Call } from '../http/call.js';
import { ruleEntry } from '../http/caller.js';
import { json, Problem } from '../http/responses.js';
import { catchUp } from './documents.js';
import { etagOf } from './etag.js';
import type { Answer, Change, Proposal } from './wire.js';

const MOST_PENDING = 50;

export async function propose(
  call: Call,
  draft: Draft,
  { comment, warnings }: Pick<Proposal, 'comment' | 'warnings'>,
): Promise<Proposal> {
  const { document, edit, base, changes } = draft;
  const waiting = await pending(call, document);
  // A conditional request is safe to send again when its answer is lost. Only a new comment replaces the first.
  const twin = call.request.headers.has('if-match')
    ? waiting.find((it) => it.author === call.caller.id && isDeepStrictEqual(it.changes, changes))
    : undefined;
  if (twin && twin.comment === comment) return shown(twin);
  if (twin) await call.storage.proposals.delete(twin.id);
  else if (waiting.length >= MOST_PENDING) {
    throw new Problem(409, `${MOST_PENDING} changes to ${document} are waiting already. Approve or reject some first.`);
  }
  const proposal: Proposal = {
    id: randomUUID(),
    document,
    action: edit.action,
    author: call.caller.id,
    at: new Date(call.settings.operations.now()).toISOString(),
    comment,
    restores: edit.action === 'rollback' ? edit.restores : undefined,
    baseRevision: base.revision,
    changes,
    warnings,
  };
  await call.storage.proposals.set(proposal.id, encodeProposal({ ...proposal, edit }));
  return proposal;
}

export async function listProposals(call: Call): Promise<Response> {
  const all = await pending(call, call.query.text('document'));
  const readable = await call.caller.filter('read', all, ({ document }) => document);
  if (!call.query.flag('outcomes')) return json({ proposals: readable.map(shown) } satisfies Answer<'listProposals'>);
  await catchUp(call);
  const proposals = readable.map((it) => ({ ...reopenable(it), conflict: conflictOf(call, it) }));
  const own = await readOutcomes(call.storage, call.caller.id);
  const closed = await call.caller.filter('read', own, ({ document }) => document);
  return json({ proposals, closed } satisfies Answer<'listProposals'>);
}

export async function getProposal(call: Call): Promise<Response> {
  const proposal = await find(call);
  if (proposal.author !== call.caller.id) await call.caller.must('read', proposal.document);
  return json(shown(proposal));
}

export async function approveProposal(call: Call): Promise<Response> {
  const { caller, publisher, storage } = call;
  const proposal = await find(call);
  const { id, document, edit, author, comment } = proposal;
  if (author === caller.id) throw new Problem(403, `${author} proposed this change, so someone else must approve it.`);
  await caller.must('approve', ...entriesOf(proposal));
  // Other rules may have changed meanwhile, but what gets published is exactly what was shown for approval.
  const vet = async ({ base, changes }: Draft): Promise<void> => {
    await find(call);
    const conflict = conflictWith(proposal, base.revision, changes);
    if (conflict) throw new Problem(409, `${conflict} Reject it and propose it again.`);
  };
  const result = await publisher.publish(document, edit, { author, approver: caller.id, comment, proposal: id }, vet);
  if (result.status === 'unchanged') await storage.proposals.delete(id);
  return json(result, etagOf(result.revision));
}

export async function rejectProposal(call: Call): Promise<Response> {
  const proposal = await find(call);
  if (proposal.author !== call.caller.id) await call.caller.must('approve', ...entriesOf(proposal));
  await catchUp(call);
  const reason = call.query.text('comment') ?? conflictOf(call, proposal);
  if (!(await call.storage.proposals.delete(proposal.id))) throw notPending();
  await close(call, proposal, { state: proposal.author === call.caller.id ? 'withdrawn' : 'rejected', reason });
  return json(shown(proposal));
}

/** Tells the author. The decision has been made, so it is not reported as failed if this fails. */
async function close(
  { caller, settings: { operations }, storage }: Call,
  proposal: StoredProposal,
  decision: Omit<NonNullable<Proposal['outcome']>, 'by' | 'at'>,
): Promise<void> {
  const outcome = { ...decision, by: caller.id, at: new Date(operations.now()).toISOString() };
  await recordOutcome(storage, { ...reopenable(proposal), outcome }).catch((thrown) => {
    const message = `the outcome of a proposal was not recorded: ${quote(toError(thrown).message)}`;
    operations.warn('CONTROL_REQUEST_FAILED', message, 'outcome');
  });
}

function conflictOf({ replica }: Call, proposal: StoredProposal): string | undefined {
  const { revision, rules } = replica.get(proposal.document);
  if (revision === proposal.baseRevision) return undefined;
  return conflictWith(proposal, revision, difference(rules, applyEdit(rules, proposal.edit)));
}

/** `changes` are what the proposal would do to the document at `revision`. */
function conflictWith(proposal: Proposal, revision: number, changes: readonly Change[]): string | undefined {
  if (changes.length === 0 || isDeepStrictEqual(changes, proposal.changes)) return undefined;
  const since = `${proposal.document} has gone from revision ${proposal.baseRevision} to ${revision}`;
  return `${since}, so this change would no longer do what it shows.`;
}

function reopenable(proposal: StoredProposal): Proposal {
  const { edit } = proposal;
  return { ...shown(proposal), rules: 'rule' in edit ? [edit.rule] : 'rules' in edit ? edit.rules : undefined };
}

/** Oldest first. */
async function pending({ storage }: Call, document: string | undefined): Promise<StoredProposal[]> {
  return (await storage.proposals.all())
    .flatMap((text) => decodeProposal(text) ?? [])
    .filter((proposal) => document === undefined || proposal.document === document)
    .sort((a, b) => a.at.localeCompare(b.at) || a.id.localeCompare(b.id));
}

async function find({ storage, id }: Call): Promise<StoredProposal> {
  const proposal = decodeProposal((await storage.proposals.get(id)) ?? '');
  if (!proposal) throw notPending();
  return proposal;
}

function notPending(): Problem {
  return new Problem(404, 'No such change is waiting. It may have been approved or rejected already.');
}

function entriesOf({ document, changes }: Proposal): string[] {
  return changes.map(({ id }) => ruleEntry(document, id));
}

function shown({ edit: _edit, ...proposal }: StoredProposal): Proposal {
  return proposal;
}
