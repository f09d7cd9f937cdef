import type { PlainOverride } from '@headgate/core/internal';
import { PLATFORM, splitRuleId } from '../documents/rule-id.js';
import type { Settings } from '../options.js';
import { Follower, type Loss } from '../storage/follower.js';
import { changesIn, type Ledger, type Swap } from '../storage/storage.js';
import { decodeRecord, encodeRecord, endOf, type OverrideRecord } from './format.js';

const ROWS_AT_ONCE = 500;
const HOUR_MS = 3_600_000;
/** How long the record of a deleted or lapsed override stays. */
const KEPT_MS = 7 * 24 * HOUR_MS;

/** A row's text in the storage, and the latest record of it that this process could use. */
interface Copy {
  readonly text: string;
  readonly record: OverrideRecord | undefined;
}

export function documentOf({ rule }: Pick<PlainOverride, 'rule'>): string {
  return rule === undefined ? PLATFORM : splitRuleId(rule).document;
}

/** The stored overrides that this process holds. The limiter has exactly these. */
export class Copies extends Follower<Copy> {
  private readonly counts = new Map<string, number>();
  private sorted: string[] | undefined;
  private sweptAt = Number.NEGATIVE_INFINITY;

  constructor(
    settings: Settings,
    private readonly ledger: Ledger,
  ) {
    super(settings, 'overrides', (place) => changesIn(ledger, place, ROWS_AT_ONCE));
  }

  recordOf(id: string): OverrideRecord | undefined {
    return this.copies.get(id)?.record;
  }

  sortedIds(): readonly string[] {
    this.sorted ??= [...this.copies.keys()].sort();
    return this.sorted;
  }

  countIn(document: string): number {
    return this.counts.get(document) ?? 0;
  }

  /** Takes in a row that this process has just stored. */
  written(id: string, text: string): void {
    this.directCalls++;
    this.take(id, text);
  }

  protected async syncOnce(): Promise<void> {
    if (await this.pull()) {
      // Most often another process has swept, and nothing need be read again.
      await this.forgetSwept();
      if (await this.pull()) await this.mend((losses) => this.restore(losses));
    }
    if (performance.now() - this.sweptAt > HOUR_MS) await this.sweep();
  }

  /** Passes over a row that is older than this process's. The sums then differ, which starts the mending. */
  protected take(id: string, text: string): void {
    const held = this.copies.get(id);
    if (held?.text === text) return;
    const record = decodeRecord(text);
    if (record && held?.record && isLater(held.record, record)) return;
    if (record && this.adopts(id, text, record)) return;
    this.set(id, { text, record: held?.record });
    this.warn('CONTROL_OVERRIDE_REJECTED', `the stored override ${id} is damaged, or was written by a later release`);
  }

  private adopts(id: string, text: string, record: OverrideRecord): boolean {
    try {
      this.set(id, { text, record });
      return true;
    } catch {
      return false;
    }
  }

  private async restore(losses: readonly Loss<Copy>[]): Promise<void> {
    // After so long, a missing row may be one that was deleted, and whose record has gone since.
    const isOutOfDate = Date.now() - this.agreedAt > KEPT_MS;
    const swaps: Swap[] = [];
    for (const { id, copy, stored } of losses) {
      if (!copy.record || (isOutOfDate && stored === undefined)) this.set(id, undefined);
      else swaps.push({ id, expected: stored, text: encodeRecord(copy.record) });
    }
    if ((await this.swap(swaps)).length > 0)
      this.warn('CONTROL_RESTORED', 'the storage had lost overrides, and this process has written its copies back');
  }

  /** An hour late, so that these rows are due by every process's clock, and none takes their absence for a loss. */
  private async sweep(): Promise<void> {
    await this.remove(this.endedBefore(KEPT_MS + HOUR_MS).map(([id, { text }]) => ({ id, expected: text })));
    this.sweptAt = performance.now();
  }

  /** A row that is expected to be absent changes nothing in the storage, which only says whether it is. */
  private async forgetSwept(): Promise<void> {
    await this.remove(this.endedBefore(KEPT_MS).map(([id]) => ({ id, expected: undefined })));
  }

  private endedBefore(ageMs: number): [id: string, copy: Copy][] {
    const time = this.settings.operations.now() - ageMs;
    return [...this.copies].filter(([, { record }]) => record && endOf(record) < time);
  }

  private async remove(rows: readonly Omit<Swap, 'text'>[]): Promise<void> {
    const held = new Map(rows.map(({ id }) => [id, this.copies.get(id)]));
    for (const { id } of await this.swap(rows.map((row) => ({ ...row, text: undefined })))) {
      if (this.copies.get(id) === held.get(id)) this.set(id, undefined);
    }
  }

  /** Resolves to those that were made. */
  private async swap(swaps: readonly Swap[]): Promise<Swap[]> {
    const made: Swap[] = [];
    for (let start = 0; start < swaps.length && !this.isClosed; start += ROWS_AT_ONCE) {
      const some = swaps.slice(start, start + ROWS_AT_ONCE);
      const results = await this.ledger.swap(some);
      made.push(...some.filter((_, index) => results[index]));
    }
    return made;
  }

  /** Undefined forgets the row. Throws, and changes nothing, if the limiter cannot read the override. */
  private set(id: string, copy: Copy | undefined): void {
    if (this.isClosed) return;
    const { overrides } = this.settings.operations;
    const held = this.copies.get(id);
    const [before, after] = [held?.record?.override, copy?.record?.override];
    // An id has one subject, so the new override takes the place of the old.
    if (after !== undefined) overrides.add(after);
    else if (before) overrides.remove(before);
    if (before) this.count(before, -1);
    if (after) this.count(after, 1);
    this.hold(id, copy);
    if (!copy || !held) this.sorted = undefined;
  }

  private count(override: PlainOverride, change: number): void {
    const document = documentOf(override);
    const count = this.countIn(document) + change;
    if (count > 0) this.counts.set(document, count);
    else this.counts.delete(document);
  }
}

/** Every process must put two records in the same order, also those with one version. */
function isLater(record: OverrideRecord, other: OverrideRecord): boolean {
  return record.version === other.version ? encodeRecord(record) > encodeRecord(other) : record.version > other.version;
}
