import type { PlainRule } from '../api/wire.js';
import type { Settings } from '../options.js';
import { Follower, type Loss } from '../storage/follower.js';
import type { DocumentStorage } from '../storage/storage.js';
import type { Enforcer } from './enforcer.js';
import { decodeRevision, encodeRevision, type Revision } from './format.js';
import { recovery } from './recovery.js';
import { PLATFORM, splitRuleId } from './rule-id.js';

const RESTORED_AT_ONCE = 16;

/** A revision, and its text in the storage. */
export interface Copy {
  readonly revision: Revision;
  readonly text: string;
}

/** This process's copies of the stored documents. */
export class Replica extends Follower<Copy> {
  constructor(
    settings: Settings,
    private readonly storage: DocumentStorage,
    private readonly enforcer: Enforcer,
  ) {
    super(settings, 'documents', (cursor) => storage.changesSince(cursor));
  }

  get isCurrent(): boolean {
    return this.hasLoaded && !this.error;
  }

  names(): string[] {
    return [...new Set([PLATFORM, ...this.copies.keys(), ...this.settings.operations.documents()])].sort();
  }

  /** A document that has never been stored is at revision 0, with the rules that `setRules` gave it. */
  get(document: string): Pick<Revision, 'revision' | 'rules'> {
    const copy = this.copies.get(document);
    if (copy) return copy.revision;
    const { operations } = this.settings;
    const named = operations.describe(document).filter(({ origin }) => origin === 'document');
    const given = (operations.sourceOf(document) ?? []) as readonly PlainRule[];
    return { revision: 0, rules: given.map((rule, i) => ({ ...rule, id: splitRuleId(named[i]?.id ?? '').id })) };
  }

  /** The stored revision, to build the next one on. */
  async read(document: string): Promise<Copy | 'absent' | 'unreadable'> {
    for (;;) {
      const found = await this.take(document, await this.storage.read(document));
      this.directCalls++;
      if (found !== 'outdated') return found;
    }
  }

  /** Takes in a revision that this process has just stored. */
  published(document: string, copy: Copy): void {
    this.directCalls++;
    if (copy.revision.revision > (this.copies.get(document)?.revision.revision ?? 0)) this.adopt(document, copy);
  }

  protected async syncOnce(): Promise<void> {
    this.enforcer.undoOverrides();
    if (await this.pull()) await this.mend((losses) => this.restore(losses));
    await this.enforcer.fallBack((document) => this.historyOf(document));
  }

  /** Only those that have gone. `take` has already met the ones with another text. */
  private async restore(losses: readonly Loss<Copy>[]): Promise<void> {
    const gone = losses.filter(({ stored }) => stored === undefined).values();
    const restoreSome = async (): Promise<void> => {
      for (const { id } of gone) await this.take(id, undefined);
    };
    await Promise.all(Array.from({ length: RESTORED_AT_ONCE }, restoreSome));
  }

  /** Makes this process and the storage agree on a document, given what the storage held a moment ago. */
  protected async take(document: string, text?: string): Promise<Copy | 'absent' | 'unreadable' | 'outdated'> {
    const held = this.copies.get(document);
    this.enforcer.markReadable(document);
    if (held?.text === text) return held ?? 'absent';
    const stored = text === undefined ? undefined : decodeRevision(text);
    if (text !== undefined && !stored) {
      this.enforcer.markUnreadable(document);
      return 'unreadable';
    }
    const found = { revision: stored, text } as Copy;
    if (!held) return this.adopt(document, found);
    const { operations, keepRevisions } = this.settings;
    const at = new Date(operations.now()).toISOString();
    const recovered = await recovery(held.revision, stored, () => this.historyOf(document), at);
    if (this.copies.get(document) !== held) return this.take(document, text);
    if (!recovered) return this.adopt(document, found);
    const copy = recovered === held.revision ? held : { revision: recovered, text: encodeRevision(recovered) };
    // The lost revision goes back into the history too, unless another has its number.
    const lost = copy !== held && held.revision.revision > found.revision.revision ? [held.text] : [];
    if (!(await this.storage.commit({ document, expected: text, revisions: [...lost, copy.text], keepRevisions }))) {
      return 'outdated';
    }
    this.warn('CONTROL_RESTORED', 'the storage had lost documents, and this process has written its copies back');
    return this.copies.get(document) === held ? this.adopt(document, copy) : 'outdated';
  }

  private adopt(document: string, copy: Copy): Copy {
    this.hold(document, copy);
    this.enforcer.enforce(document, copy.revision);
    return copy;
  }

  /** Newest first. */
  private async historyOf(document: string): Promise<Revision[]> {
    const texts = await this.storage.history(document, Number.MAX_SAFE_INTEGER, this.settings.keepRevisions);
    return texts.flatMap((text) => decodeRevision(text) ?? []);
  }
}
