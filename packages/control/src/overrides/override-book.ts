import { ConfigError } from '@headgate/core';
import { Field, type PlainOverride } from '@headgate/core/internal';
import type { ControlOverrides, StoredOverride } from '../control-types.js';
import type { Replica } from '../documents/replica.js';
import type { Settings } from '../options.js';
import { type Ledger, StorageError } from '../storage/storage.js';
import { Copies, documentOf } from './copies.js';
import { decodeRecord, encodeRecord, endOf, idOf, type OverrideRecord, parseId } from './format.js';

/** Every process holds them all, so one tenant must not be able to add any number. */
const MOST_OF_A_TENANT = 10_000;
const DEFAULT_AUTHOR = 'app';

/** Stores, deletes and lists overrides. It asks for no permission. */
export class OverrideBook {
  private readonly copies: Copies;

  constructor(
    private readonly settings: Settings,
    private readonly ledger: Ledger,
    private readonly replica: Replica,
  ) {
    this.copies = new Copies(settings, ledger);
  }

  get isStale(): boolean {
    return !!(this.replica.error ?? this.copies.error);
  }

  /** While the documents cannot be read, their attempts tell when the storage is back. */
  async sync(): Promise<boolean> {
    return !this.replica.error && this.copies.sync();
  }

  close(): void {
    this.copies.close();
  }

  async set(entry: unknown, author: string, byTenant?: true): Promise<StoredOverride> {
    const { operations } = this.settings;
    const { plain, subject } = operations.overrides.check(entry);
    const id = idOf(plain.rule, subject);
    if (plain.until !== undefined && Date.parse(plain.until) <= operations.now()) {
      throw new ConfigError([{ path: 'until', message: `${plain.until} has passed, expected a time to come` }]);
    }
    this.checkRoom(id, documentOf(plain));
    const { written } = await this.write(id, plain, author, byTenant);
    return this.entryOf(id, written) as StoredOverride;
  }

  /** Resolves to the override that was in force. */
  async delete(id: string, author: string): Promise<StoredOverride | undefined> {
    return parseId(id) && this.inForce(id, (await this.write(id, undefined, author)).replaced);
  }

  /** This process's copy, if it is in force. */
  get(id: string): StoredOverride | undefined {
    return this.inForce(id, this.copies.recordOf(id));
  }

  /** The note is compared too, since the override may have been replaced after it was read. */
  isByTenant(id: string | undefined, note: string | undefined): boolean {
    const record = id === undefined ? undefined : this.copies.recordOf(id);
    return record?.byTenant === true && record.override?.note === note;
  }

  /** The stored entry of an override that the limiter holds. Undefined if it is from `setOverrides`. */
  entryFor(plain: PlainOverride): StoredOverride | undefined {
    const key = plain.key === undefined ? undefined : { digest: plain.key };
    try {
      return this.get(idOf(plain.rule, this.settings.operations.overrides.check({ ...plain, key }).subject));
    } catch {
      // Its rule is only in a draft.
      return undefined;
    }
  }

  /** Those in force, in the order of their ids. In an outage they are this process's copies. */
  async list(): Promise<StoredOverride[]> {
    return [...(await this.after(''))];
  }

  /** The same from an id on, each made when it is asked for. */
  async after(start: string): Promise<Iterable<StoredOverride>> {
    if (!this.isStale) await this.copies.sync();
    if (!this.copies.hasLoaded) throw new StorageError((this.replica.error ?? this.copies.error)?.message);
    return this.walk(start);
  }

  private *walk(start: string): Iterable<StoredOverride> {
    for (const id of this.copies.sortedIds()) {
      const entry = id > start && this.inForce(id, this.copies.recordOf(id));
      if (entry) yield entry;
    }
  }

  private checkRoom(id: string, document: string): void {
    if (!document.startsWith('tenant:') || this.copies.recordOf(id)?.override) return;
    if (this.copies.countIn(document) < MOST_OF_A_TENANT) return;
    const message = `a tenant's rules may have at most ${MOST_OF_A_TENANT} overrides, with those that lapsed this week`;
    throw new ConfigError([{ path: 'rule', message }]);
  }

  /** A failed swap means that another writer has succeeded, so the loop ends. */
  private async write(
    id: string,
    override: PlainOverride | undefined,
    author: string,
    byTenant?: true,
  ): Promise<{ replaced?: OverrideRecord | undefined; written?: OverrideRecord }> {
    for (;;) {
      if (this.copies.isClosed) throw new StorageError('the control API has been closed');
      const expected = await this.ledger.get(id);
      const stored = expected === undefined ? undefined : decodeRecord(expected);
      // This process's copy counts too, since the storage may have just lost it.
      const held = this.copies.recordOf(id);
      const replaced = (held?.version ?? -1) > (stored?.version ?? -1) ? held : stored;
      // Deleting is also how a damaged row is given up.
      const isDamaged = expected !== undefined && !stored;
      if (!override && !replaced?.override && !isDamaged) return {};
      const now = Math.floor(this.settings.operations.now());
      const version = Math.max(now, (replaced?.version ?? 0) + 1);
      const written = { version, author, at: new Date(now).toISOString(), override, byTenant };
      const text = encodeRecord(written);
      const [isMade] = await this.ledger.swap([{ id, expected, text }]);
      if (!isMade) continue;
      this.copies.written(id, text);
      return { replaced, written };
    }
  }

  private inForce(id: string, record: OverrideRecord | undefined): StoredOverride | undefined {
    return record && endOf(record) > this.settings.operations.now() ? this.entryOf(id, record) : undefined;
  }

  private entryOf(id: string, record: OverrideRecord | undefined): StoredOverride | undefined {
    if (!record?.override) return undefined;
    const { override, author, at } = record;
    const problem = this.settings.operations.overrides.problemOf(override);
    return { id, ...override, author, at, ...(problem && { problem }) };
  }
}

/** `control.overrides`. */
export function overridesOf(book: OverrideBook, replica: Replica): ControlOverrides {
  return {
    async set(entry, options) {
      const author = readAuthor(options);
      // Another process may have just published the rule.
      if (!replica.error) await replica.sync();
      return book.set(entry, author);
    },
    async delete(id, options) {
      const field = new Field(id, ['id']);
      field.text('the `id` of a stored override');
      field.throwIfBad();
      return (await book.delete(id, readAuthor(options))) !== undefined;
    },
    list: () => book.list(),
  };
}

function readAuthor(given: unknown = {}): string {
  const options = new Field(given, ['options']);
  options.object(['author']);
  const author = options.get('author').given ? options.get('author').text('a name') : DEFAULT_AUTHOR;
  options.throwIfBad();
  return author as string;
}
