import type { Change, EditResult, PlainRule } from '../api/wire.js';
import { Problem } from '../http/responses.js';
import type { Settings } from '../options.js';
import type { DocumentStorage } from '../storage/storage.js';
import { checkRules } from './check-rules.js';
import { difference } from './difference.js';
import { applyEdit, type Edit } from './edit.js';
import { encodeRevision, newLineage, type Revision, trailAfter } from './format.js';
import type { Copy, Replica } from './replica.js';

const RETRY_FOR_MS = 10_000;

/** An edit, worked out against one revision. */
export interface Draft {
  readonly document: string;
  readonly edit: Edit;
  readonly base: Pick<Revision, 'revision' | 'rules'>;
  readonly stored: Copy | undefined;
  readonly rules: readonly PlainRule[];
  readonly changes: readonly Change[];
}

/** An edit, or a way to make one from the rules that it will be applied to. */
export type EditSource = Edit | ((rules: readonly PlainRule[]) => Edit);

export interface Signature extends Pick<Revision, 'author' | 'approver' | 'comment'> {
  readonly proposal?: string;
}

/** Turns edits into revisions. */
export class Publisher {
  constructor(
    private readonly settings: Settings,
    private readonly storage: DocumentStorage,
    private readonly replica: Replica,
  ) {}

  /** `vet` throws if the caller may not make this change. It runs before the rules are checked. */
  async draft(document: string, source: EditSource, vet: (draft: Draft) => Promise<void>): Promise<Draft> {
    const found = await this.replica.read(document);
    if (found === 'unreadable') {
      throw new Problem(
        409,
        `The stored ${document} is damaged, or was written by a later release. It is left as it is.`,
      );
    }
    const stored = found === 'absent' ? undefined : found;
    const base = stored?.revision ?? { revision: 0, rules: plainRules(this.replica.get(document).rules) };
    const edit = typeof source === 'function' ? source(base.rules) : source;
    const rules = applyEdit(base.rules, edit);
    const draft = { document, edit, base, stored, rules, changes: difference(base.rules, rules) };
    await vet(draft);
    checkRules(this.settings, document, rules);
    return draft;
  }

  /** Drafts and stores an edit, starting again whenever another gets there first. */
  async publish(
    document: string,
    edit: EditSource,
    signature: Signature,
    vet: (draft: Draft) => Promise<void>,
  ): Promise<EditResult> {
    const giveUpAt = performance.now() + RETRY_FOR_MS;
    for (let attempt = 1; performance.now() < giveUpAt; attempt++) {
      const draft = await this.draft(document, edit, vet);
      const { base, changes } = draft;
      if (changes.length === 0) return { status: 'unchanged', document, revision: base.revision, changes };
      if (await this.commit(draft, signature)) {
        return { status: 'published', document, revision: base.revision + 1, changes };
      }
      await new Promise((resolve) => setTimeout(resolve, Math.random() * Math.min(2 ** attempt, 250)));
    }
    throw new Problem(409, `${document} is changing too fast for this edit to get in. Nothing was changed: try again.`);
  }

  private async commit(draft: Draft, { proposal, ...signature }: Signature): Promise<boolean> {
    const { document, edit, base, stored, rules, changes } = draft;
    const { operations, keepRevisions } = this.settings;
    const shared = { lineage: stored?.revision.lineage ?? newLineage(), at: new Date(operations.now()).toISOString() };
    const parent: Revision = stored?.revision ?? {
      ...base,
      ...shared,
      trail: trailAfter(),
      action: 'initial',
      changes: [],
    };
    const restores = edit.action === 'rollback' ? edit.restores : undefined;
    const revision: Revision = {
      revision: base.revision + 1,
      ...shared,
      trail: trailAfter(parent),
      action: edit.action,
      ...signature,
      restores,
      rules,
      changes,
    };
    const text = encodeRevision(revision);
    // Revision 0 is stored with the first change, so that this one can be rolled back too.
    const earlier = stored ? [] : [encodeRevision(parent)];
    const commit = { document, expected: stored?.text, revisions: [...earlier, text], keepRevisions, proposal };
    if (!(await this.storage.commit(commit))) return false;
    this.replica.published(document, { revision, text });
    return true;
  }
}

/** Rules as they will be once stored, so that what is checked and compared is what every process gets. */
function plainRules(rules: readonly unknown[]): PlainRule[] {
  const refuseFunctions = (field: string, value: unknown): unknown => {
    if (typeof value !== 'function') return value;
    throw new Problem(409, `setRules gave this document a function as \`${field}\`, which cannot be stored.`);
  };
  return JSON.parse(JSON.stringify(rules, refuseFunctions));
}
