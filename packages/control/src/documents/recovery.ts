import type { PlainRule } from '../api/wire.js';
import { difference } from './difference.js';
import { merge } from './edit.js';
import { type Revision, trailAfter } from './format.js';

/**
 * What a process must write back when the storage has lost what the process holds, or undefined if the stored revision
 * is its rightful successor. Edits that were made after the loss count, and so do the lost ones.
 */
export async function recovery(
  held: Revision,
  stored: Revision | undefined,
  history: () => Promise<readonly Revision[]>,
  at: string,
): Promise<Revision | undefined> {
  if (stored && includes(stored, held.trail[0])) return undefined;
  if (!stored || includes(held, stored.trail[0])) return held;
  const heldIsOlder = held.lineage < stored.lineage;
  const joined = (rules: readonly PlainRule[]): Revision => ({
    revision: Math.max(held.revision, stored.revision) + 1,
    lineage: (heldIsOlder ? held : stored).lineage,
    trail: trailAfter(held, stored),
    action: 'recover',
    at,
    rules,
    changes: difference(stored.rules, rules),
  });
  // The line has branched, as when a replica that lagged has taken over.
  if (stored.trail.some((id) => includes(held, id))) {
    const isNews = ({ action, trail: [id, parent] }: Revision): boolean =>
      includes(stored, id) && !includes(held, action === 'recover' ? parent : id);
    return joined(withEdits(held, stored, editedIds([stored, ...(await history())].filter(isNews))));
  }
  // A process that started after the loss began the document anew.
  if (heldIsOlder) return joined(withEdits(held, stored, editedInLine(stored, await history())));
  // Otherwise they may just be too far apart for their trails to meet.
  if (stored.revision > held.revision) return undefined;
  return stored.lineage === held.lineage ? held : joined(withEdits(stored, held, editedInLine(held, [])));
}

function includes({ trail }: Revision, id: string | undefined): boolean {
  return id !== undefined && trail.includes(id);
}

/** The rules that were added, changed or removed. */
function editedIds(revisions: readonly Revision[]): Set<string> {
  return new Set(revisions.flatMap(({ changes }) => changes.flatMap(({ kind, id }) => (kind === 'moved' ? [] : id))));
}

/** A line starts from a process's own rules, which nobody chose over the lost ones. */
function editedInLine(latest: Revision, history: readonly Revision[]): Set<string> {
  const isEarlierEdit = ({ lineage, revision }: Revision): boolean =>
    lineage === latest.lineage && revision > 0 && revision < latest.revision;
  const line = [latest, ...history.filter(isEarlierEdit)];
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
