import { isDeepStrictEqual } from 'node:util';
import type { PlainRule } from '../api/wire.js';
import { difference } from './difference.js';
import { merge } from './edit.js';
import type { Revision } from './format.js';

/** Up to `count` stored revisions of the document, from `newest` down. By default, all that are kept. */
export type History = (newest: number, count?: number) => Promise<readonly Revision[]>;

/**
 * What a process must write back when the storage has lost what the process holds, or undefined if the stored revision
 * is its rightful successor. Edits that were made after the loss count, and so do the lost ones.
 */
export async function recovery(
  held: Revision,
  stored: Revision | undefined,
  history: History,
  at: string,
): Promise<Revision | undefined> {
  if (!stored) return held;
  const joined = (lineage: string, rules: readonly PlainRule[]): Revision => ({
    revision: Math.max(held.revision, stored.revision) + 1,
    lineage,
    action: 'recover',
    at,
    restores: held.revision,
    rules,
    changes: difference(stored.rules, rules),
  });
  if (stored.lineage === held.lineage) {
    const edits = await editsAfterLoss(held, stored, history);
    if (edits) return joined(held.lineage, withEdits(held, stored, editedIds(edits)));
    return stored.revision < held.revision ? held : undefined;
  }
  // A process that started after the loss began the document anew.
  if (held.lineage < stored.lineage) {
    return joined(held.lineage, withEdits(held, stored, editedInLine(stored, await history(stored.revision - 1))));
  }
  if (stored.revision > held.revision) return undefined;
  return joined(stored.lineage, withEdits(stored, held, editedInLine(held, [])));
}

/** Undefined unless the stored line has branched off before the held revision, as after a failover. */
async function editsAfterLoss(held: Revision, stored: Revision, history: History): Promise<Revision[] | undefined> {
  if (stored.revision < held.revision) {
    if (stored.at <= held.at) return undefined;
  } else if (await follows(held, stored, history)) {
    return undefined;
  }
  const line = [stored, ...(await history(stored.revision - 1))];
  const isJoined = line.some(({ action, restores = -1 }) => action === 'recover' && restores >= held.revision);
  return isJoined ? undefined : line.filter(({ revision, at }) => revision >= held.revision || at > held.at);
}

async function follows(held: Revision, stored: Revision, history: History): Promise<boolean> {
  const changes = difference(held.rules, stored.rules);
  if (changes.length === 0) return true;
  if (stored.revision === held.revision) return false;
  // The usual case, which needs no further read.
  if (isDeepStrictEqual(changes, stored.changes)) return true;
  const [twin] = await history(held.revision, 1);
  return twin?.revision !== held.revision || isDeepStrictEqual(twin.rules, held.rules);
}

/** The rules that people have added, changed or removed. */
function editedIds(revisions: readonly Revision[]): Set<string> {
  const changes = revisions.flatMap(({ action, changes }) => (action === 'recover' ? [] : changes));
  return new Set(changes.filter(({ kind }) => kind !== 'moved').map(({ id }) => id));
}

/** A line starts from a process's own rules, which nobody chose over the lost ones. */
function editedInLine(latest: Revision, earlier: readonly Revision[]): Set<string> {
  const line = [latest, ...earlier].filter(({ lineage, revision }) => lineage === latest.lineage && revision > 0);
  const ids = editedIds(line);
  // Without the whole line, any of its rules may be an edit.
  if (line.length < latest.revision) for (const { id } of latest.rules) ids.add(id);
  return ids;
}

function withEdits(lost: Revision, edited: Revision, ids: ReadonlySet<string>): PlainRule[] {
  const rules = edited.rules.filter(({ id }) => ids.has(id));
  const remaining = new Set(rules.map(({ id }) => id));
  return merge(lost.rules, rules).filter(({ id }) => remaining.has(id) || !ids.has(id));
}
