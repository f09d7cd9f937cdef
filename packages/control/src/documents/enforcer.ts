import type { Rule } from '@headgate/core';
import { quote, toError } from '@headgate/core/internal';
import type { Settings } from '../options.js';
import type { Revision } from './format.js';

const UNREADABLE = 'the stored revision is damaged, or was written by a later release';

/** Gives stored revisions to the limiter, and knows which of them it could not take. */
export class Enforcer {
  /** By document: why the limiter does not run the stored revision. */
  readonly problems = new Map<string, string>();
  private readonly inForce = new Map<string, Revision>();
  /** The documents whose history has been tried. */
  private readonly searched = new Set<string>();
  private closed = false;

  constructor(private readonly settings: Settings) {}

  enforce(document: string, revision: Revision): void {
    const error = this.set(document, revision);
    if (error)
      this.reject(
        document,
        `revision ${revision.revision} does not fit this process. ${error.message}`,
        revision.revision,
      );
    else this.problems.delete(document);
  }

  markUnreadable(document: string): void {
    this.reject(document, UNREADABLE);
  }

  markReadable(document: string): void {
    if (this.problems.get(document) === UNREADABLE) this.problems.delete(document);
  }

  /** A process that starts at a revision it cannot use has no last good rules, so it takes them from the history. */
  async fallBack(historyOf: (document: string) => Promise<readonly Revision[]>): Promise<void> {
    for (const document of this.problems.keys()) {
      if (this.inForce.has(document) || this.searched.has(document)) continue;
      for (const revision of await historyOf(document)) if (!this.inForce.has(document)) this.set(document, revision);
      this.searched.add(document);
    }
  }

  /** A stored document outranks `setRules`, or a reloaded file would silently undo approved changes in one process. */
  undoOverrides(): void {
    for (const [document, revision] of this.inForce) {
      const source = this.settings.operations.sourceOf(document);
      if (source ? source === revision.rules : revision.rules.length === 0) continue;
      this.set(document, revision);
      const message = `setRules replaced ${quote(document)}, which has a stored revision, so that one is back in force`;
      this.warn('CONTROL_OVERRIDE_UNDONE', `${message}. Change the document through the control API`, document);
    }
  }

  close(): void {
    this.closed = true;
  }

  private warn(code: string, message: string, subject: string): void {
    if (!this.closed) this.settings.operations.warn(code, message, subject);
  }

  private set(document: string, revision: Revision): Error | undefined {
    if (this.closed) return undefined;
    try {
      this.settings.limiter.setRules(revision.rules as unknown as Rule[], document);
      this.inForce.set(document, revision);
      return undefined;
    } catch (thrown) {
      return toError(thrown);
    }
  }

  private reject(document: string, problem: string, revision?: number): void {
    this.problems.set(document, problem);
    const message = `${quote(document)} keeps its last good rules: ${problem}`;
    this.warn('CONTROL_DOCUMENT_REJECTED', message, `${document} ${revision}`);
  }
}
