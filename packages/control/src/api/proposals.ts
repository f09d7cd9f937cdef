import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { decodeProposal, encodeProposal, type StoredProposal } from '../documents/format.js';
import { ruleEntry } from '../documents/names.js';
import type { Draft } from '../documents/publisher.js';
import type { Call } from '../http/call.js';
import { Problem } from '../http/problem.js';
import { json } from '../http/responses.js';
import { etagOf } from './etag.js';
import type { Proposal } from './wire.js';

const MOST_PENDING = 50;

export async function propose(call: Call, draft: Draft, comment: string | undefined): Promise<Proposal> {
  const { document, edit, base, changes } = draft;
  if ((await pending(call, document)).length >= MOST_PENDING) {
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
  };
  await call.storage.proposals.set(proposal.id, encodeProposal({ ...proposal, edit }));
  return proposal;
}

export async function listProposals(call: Call): Promise<Response> {
  const all = await pending(call, call.query.text('document'));
  const readable = await call.caller.filter('read', all, ({ document }) => document);
  return json({ proposals: readable.map(shown) });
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
    if (changes.length === 0 || isDeepStrictEqual(changes, proposal.changes)) return;
    const since = `${document} has gone from revision ${proposal.baseRevision} to ${base.revision}`;
    throw new Problem(
      409,
      `${since}, so this change would no longer do what it shows. Reject it and propose it again.`,
    );
  };
  const result = await publisher.publish(document, edit, { author, approver: caller.id, comment, proposal: id }, vet);
  if (result.status === 'unchanged') await storage.proposals.delete(id);
  return json(result, etagOf(result.revision));
}

export async function rejectProposal(call: Call): Promise<Response> {
  const proposal = await find(call);
  if (proposal.author !== call.caller.id) await call.caller.must('approve', ...entriesOf(proposal));
  if (!(await call.storage.proposals.delete(proposal.id))) throw notPending();
  return json(shown(proposal));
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
