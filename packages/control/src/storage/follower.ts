import { toError } from '@headgate/core/internal';
import type { Settings } from '../options.js';
import { oneAtATime } from '../timing.js';
import { type ChangePage, checksumOf, StorageError } from './storage.js';

/** A difference that could not be mended, such as a text in a later format, is looked at again this often. */
const RECHECK_MS = 30_000;

/** A copy that the storage does not have. `stored` is what it has in its place. */
export interface Loss<Copy> {
  readonly id: string;
  readonly copy: Copy;
  readonly stored: string | undefined;
}

/**
 * Holds this process's copies of stored texts, and follows their changes. A cursor cannot show that the storage has
 * lost data or gone back in time, so each pull also compares the sums of both sides' checksums.
 */
export abstract class Follower<Copy extends { readonly text: string }> {
  /** Takes in all that was stored before this call. Resolves to whether it could. */
  readonly sync = oneAtATime(() => this.trySync());
  /** Why the latest sync failed. */
  error: Error | undefined;
  hasLoaded = false;
  isClosed = false;
  /** When the copies last matched the storage, or were mended. In epoch ms. */
  protected agreedAt = Date.now();
  /** Changed only by `hold`. */
  protected readonly copies = new Map<string, Copy>();
  /** Counts the reads and writes beside the pulls. A total that is on its way may be older than what they brought. */
  protected directCalls = 0;
  private cursor = 0;
  private total = 0;
  private unmended: { readonly difference: number; readonly at: number } | undefined;

  constructor(
    protected readonly settings: Settings,
    private readonly name: 'documents' | 'overrides',
    private readonly changesSince: (cursor: number) => Promise<ChangePage>,
  ) {}

  close(): void {
    this.isClosed = true;
  }

  /** The steps of one sync, among them `pull` and `mend`. */
  protected abstract syncOnce(): Promise<void>;

  /** Decides whether a stored text replaces this process's copy. */
  protected abstract take(id: string, text: string): unknown;

  /** Undefined forgets the copy. */
  protected hold(id: string, copy: Copy | undefined): void {
    this.total += checksumOf(copy?.text) - checksumOf(this.copies.get(id)?.text);
    if (copy) this.copies.set(id, copy);
    else this.copies.delete(id);
  }

  /** Takes in the changes since the last pull. Resolves to whether there is something to mend. */
  protected async pull(): Promise<boolean> {
    const difference = await this.takeChanges();
    if (difference === 0) {
      this.agreedAt = Date.now();
      this.unmended = undefined;
    }
    if (!difference) return false;
    return this.unmended?.difference !== difference || performance.now() - this.unmended.at >= RECHECK_MS;
  }

  /** Reads everything again, and gives `restore` the copies that the storage lacks. */
  protected async mend(restore: (losses: readonly Loss<Copy>[]) => Promise<void>): Promise<void> {
    const earlier = [...this.copies];
    const texts = new Map<string, string>();
    this.cursor = 0;
    await this.takeChanges(texts);
    // A copy that has changed meanwhile may be newer than the page that would have shown it.
    const isLost = ({ id, copy, stored }: Loss<Copy>): boolean => this.copies.get(id) === copy && stored !== copy.text;
    await restore(earlier.map(([id, copy]) => ({ id, copy, stored: texts.get(id) })).filter(isLost));
    this.agreedAt = Date.now();
    const difference = await this.takeChanges();
    this.unmended = difference ? { difference, at: performance.now() } : undefined;
  }

  /** At most once an hour for a code and subject, since next week's outage deserves its own warning. */
  protected warn(code: string, message: string, subject: string = this.name): void {
    const hour = new Date().toISOString().slice(0, 'YYYY-MM-DDTHH'.length);
    if (!this.isClosed) this.settings.operations.warn(code, message, `${subject} ${hour}`);
  }

  private async trySync(): Promise<boolean> {
    try {
      await this.syncOnce();
      this.error = undefined;
    } catch (thrown) {
      this.error = toError(thrown);
      const message = `${this.name} cannot be read (${this.error.message}), so this process keeps those that it has`;
      // One subject for all followers, so that an outage gives one warning.
      this.warn('CONTROL_STORAGE_FAILED', message, 'storage');
    }
    return !this.error;
  }

  /** Resolves to this process's total less the storage's, or to undefined if they are not of the same moment. */
  private async takeChanges(seen?: Map<string, string>): Promise<number | undefined> {
    for (;;) {
      const { directCalls } = this;
      const page = await this.changesSince(this.cursor);
      if (this.isClosed) throw new StorageError('the control API has been closed');
      for (const [id, text] of page.texts) {
        seen?.set(id, text);
        await this.take(id, text);
      }
      this.cursor = page.cursor;
      if (page.hasMore) continue;
      this.hasLoaded = true;
      return directCalls === this.directCalls ? this.total - page.total : undefined;
    }
  }
}
