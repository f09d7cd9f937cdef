import { difference } from './difference.js';
import { merge } from './edit.js';
import type { Revision } from './format.js';

/**
 * What a process must write back when the storage has lost what the process holds, or undefined if the stored revision
 * is its rightful successor.
 */
export function recovery(held: Revision, stored: Revision | undefined, at: string): Revision | undefined {
  if (!stored) return held;
  if (stored.lineage === held.lineage) return stored.revision < held.revision ? held : undefined;
  const storedIsOlder = stored.lineage < held.lineage;
  if (storedIsOlder && stored.revision > held.revision) return undefined;
  // A process that started after the loss began the document anew. Its edit counts, and so do the lost rules.
  const [older, newer] = storedIsOlder ? [stored, held] : [held, stored];
  const rules = merge(older.rules, newer.rules);
  return {
    revision: Math.max(held.revision, stored.revision) + 1,
    lineage: older.lineage,
    action: 'recover',
    at,
    rules,
    changes: difference(stored.rules, rules),
  };
}
