import { toError } from '@headgate/core/adapter';
import type { PlainRule } from '../api/wire.js';
import type { Settings } from '../options.js';
import type { DocumentStorage } from '../storage/storage.js';
import { checksumOf } from '../storage/storage.js';
import { thisHour } from '../timing/this-hour.js';
import { oneAtATime } from '../timing.js';
import type { Enforcer } from './enforcer.js';
import { decodeRevision, encodeRevision, type Revision } from './format.js';
import { recovery } from './recovery.js';
import { PLATFORM, splitRuleId } from './rule-id.js';

/** A loss that could not be mended, such as a document in a later format, is looked at again this often. */
const RECHECK_MS = 30_000;

/** A revision, and its text in the storage. */
export interface Copy {
  readonly revision: Revision;
  readonly text: string;
}

/** This process's copy of the stored documents. It follows their changes, and mends a storage that lost data. */
export class Replica {
  /** Why the latest sync failed. */
  error: Error | undefined;
  hasLoaded = false;
  /** Takes in all that was stored before this call. Resolves to whether it could. */
  readonly sync = oneAtATime(() => this.trySync());
  private readonly copies = new Map<string, Copy>();
  private cursor = 0;
  /** The sum of the copies' checksums. Revision numbers would not do, since a failover may reuse them. */
  private total = 0;
  private localReads = 0;
  private lastLoss: { readonly amount: number; readonly at: number } | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly storage: DocumentStorage,
    private readonly enforcer: Enforcer,
  ) {}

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
      const found = await this.reconcile(document, await this.storage.read(document));
      this.localReads++;
      if (found !== 'outdated') return found;
    }
  }

  /** Takes in a revision that this process has just stored. */
  published(document: string, copy: Copy): void {
    this.localReads++;
    if (copy.revision.revision > (this.copies.get(document)?.revision.revision ?? 0)) this.adopt(document, copy);
  }

  private async trySync(): Promise<boolean> {
    this.enforcer.undoOverrides();
    try {
      const loss = await this.pull();
      if (loss === 0) this.lastLoss = undefined;
      else if (loss !== undefined) await this.mend(loss);
      await this.enforcer.fallBack((document) => this.historyOf(document));
      this.hasLoaded = true;
      this.error = undefined;
    } catch (thrown) {
      const isNews = !this.error;
      this.error = toError(thrown);
      const message = `documents cannot be read (${this.error.message}), so this process keeps the rules that it has`;
      if (isNews) this.enforcer.warn('CONTROL_STORAGE_FAILED', message, thisHour());
    }
    return !this.error;
  }

  /** Returns 0 if the storage holds what this process does, or undefined if an edit got between the two sums. */
  private async pull(seen?: Set<string>): Promise<number | undefined> {
    for (;;) {
      const { localReads } = this;
      const page = await this.storage.changesSince(this.cursor);
      for (const [document, text] of page.documents) {
        seen?.add(document);
        await this.reconcile(document, text);
      }
      this.cursor = page.cursor;
      if (!page.hasMore) return localReads === this.localReads ? this.total - page.total : undefined;
    }
  }

  private async mend(amount: number): Promise<void> {
    if (this.lastLoss?.amount === amount && performance.now() - this.lastLoss.at < RECHECK_MS) return;
    const seen = new Set<string>();
    this.cursor = 0;
    await this.pull(seen);
    const lost = [...this.copies.keys()].filter((document) => !seen.has(document)).values();
    const restoreSome = async (): Promise<void> => {
      for (const document of lost) await this.reconcile(document, undefined);
    };
    await Promise.all(Array.from({ length: 16 }, restoreSome));
    const left = await this.pull();
    this.lastLoss = left ? { amount: left, at: performance.now() } : undefined;
  }

  /** Makes this process and the storage agree on a document, given what the storage held a moment ago. */
  private async reconcile(document: string, text?: string): Promise<Copy | 'absent' | 'unreadable' | 'outdated'> {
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
    if (this.copies.get(document) !== held) return this.reconcile(document, text);
    if (!recovered) return this.adopt(document, found);
    const copy = recovered === held.revision ? held : { revision: recovered, text: encodeRevision(recovered) };
    // The lost revision goes back into the history too, unless another has its number.
    const lost = copy !== held && held.revision.revision > found.revision.revision ? [held.text] : [];
    if (!(await this.storage.commit({ document, expected: text, revisions: [...lost, copy.text], keepRevisions }))) {
      return 'outdated';
    }
    const message = 'the storage had lost documents, and this process has written its copies back';
    this.enforcer.warn('CONTROL_RESTORED', message, thisHour());
    return this.copies.get(document) === held ? this.adopt(document, copy) : 'outdated';
  }

  private adopt(document: string, copy: Copy): Copy {
    this.total += checksumOf(copy.text) - checksumOf(this.copies.get(document)?.text);
    this.copies.set(document, copy);
    this.enforcer.enforce(document, copy.revision);
    return copy;
  }

  /** Newest first. */
  private async historyOf(document: string): Promise<Revision[]> {
    const texts = await this.storage.history(document, Number.MAX_SAFE_INTEGER, this.settings.keepRevisions);
    return texts.flatMap((text) => decodeRevision(text) ?? []);
  }
}
