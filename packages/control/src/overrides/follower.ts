import { toError } from '@headgate/core/adapter';
import type { Settings } from '../options.js';
import type { Ledger, Row, Swap } from '../storage/storage.js';
import { thisHour } from '../timing/this-hour.js';
import { oneAtATime } from '../timing.js';
import { Copies, type Copy } from './copies.js';
import { decodeRecord, encodeRecord, type OverrideRecord } from './format.js';

const ROWS_AT_ONCE = 500;
const HOUR_MS = 3_600_000;
/** How long the record of a deleted or lapsed override stays. */
const KEPT_MS = 7 * 24 * HOUR_MS;
/** A difference that could not be mended, such as a total edited by hand, is looked at again this often. */
const RECHECK_MS = 30_000;

/** Keeps this process's overrides the same as the stored ones, and mends a storage that lost some. */
export class Follower {
  readonly copies: Copies;
  /** Why the latest sync failed. */
  error: Error | undefined;
  hasLoaded = false;
  isClosed = false;
  /** Takes in all that was stored before this call. Resolves to whether it could. */
  readonly sync = oneAtATime(() => this.trySync());
  private place = 0;
  private ownWrites = 0;
  private agreedAt = Date.now();
  private sweptAt = Number.NEGATIVE_INFINITY;
  private lastDifference: { readonly amount: number; readonly at: number } | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly ledger: Ledger,
  ) {
    this.copies = new Copies(settings);
  }

  /** Takes in a row that this process has just stored. */
  written(id: string, text: string): void {
    this.ownWrites++;
    this.take({ id, text });
  }

  private async trySync(): Promise<boolean> {
    try {
      const difference = await this.pull();
      this.hasLoaded = true;
      if (difference) await this.mend(difference);
      if (difference !== undefined) this.agreedAt = Date.now();
      if (performance.now() - this.sweptAt > HOUR_MS) await this.sweep();
      this.error = undefined;
    } catch (thrown) {
      const message = `overrides cannot be read (${toError(thrown).message}), so this process keeps those that it has`;
      // The first failure may be an outage, of which the documents' warning tells.
      if (this.error) this.warn('CONTROL_STORAGE_FAILED', message);
      this.error = toError(thrown);
    }
    return !this.error;
  }

  /** Returns 0 if the storage holds what this process does, or undefined if a write got between the two sums. */
  private async pull(seen?: Map<string, string>): Promise<number | undefined> {
    for (;;) {
      const { ownWrites } = this;
      const { rows, total } = await this.ledger.after(this.place, ROWS_AT_ONCE);
      for (const row of rows) {
        seen?.set(row.id, row.text);
        this.take(row);
        this.place = row.place;
      }
      if (rows.length < ROWS_AT_ONCE) return ownWrites === this.ownWrites ? this.copies.total - total : undefined;
    }
  }

  /** Passes over a row that is older than this process's. The sums then differ, which starts the mending. */
  private take({ id, text }: Pick<Row, 'id' | 'text'>): void {
    const held = this.copies.get(id);
    if (this.isClosed || held?.text === text) return;
    const record = decodeRecord(text);
    if (record && held?.record && isLater(held.record, record)) return;
    if (record && this.adopts(id, text, record)) return;
    this.copies.set(id, { text, record: held?.record });
    this.warn('CONTROL_OVERRIDE_REJECTED', `the stored override ${id} is damaged, or was written by a later release`);
  }

  private adopts(id: string, text: string, record: OverrideRecord): boolean {
    try {
      this.copies.set(id, { text, record });
      return true;
    } catch {
      return false;
    }
  }

  private async mend(amount: number): Promise<void> {
    const { lastDifference } = this;
    if (lastDifference?.amount === amount && performance.now() - lastDifference.at < RECHECK_MS) return;
    await this.forgetSwept();
    if (!(await this.pull())) return;
    const stored = new Map<string, string>();
    const earlier = this.copies.entries();
    this.place = 0;
    await this.pull(stored);
    // After so long, a missing row may be one that was deleted, and whose record has gone since.
    const isOutOfDate = Date.now() - this.agreedAt > KEPT_MS;
    const lost: Swap[] = [];
    for (const [id, copy] of earlier) {
      const expected = stored.get(id);
      if (this.copies.get(id) !== copy || expected === copy.text) continue;
      if (!copy.record || (isOutOfDate && expected === undefined)) this.forget(id);
      else lost.push({ id, expected, text: encodeRecord(copy.record) });
    }
    const message = 'the storage had lost overrides, and this process has written its copies back';
    if ((await this.swap(lost)).length > 0) this.warn('CONTROL_RESTORED', message);
    const left = await this.pull();
    this.lastDifference = left ? { amount: left, at: performance.now() } : undefined;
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
    return this.copies.entries().filter(([, { record }]) => record && endOf(record) < time);
  }

  private async remove(rows: readonly Omit<Swap, 'text'>[]): Promise<void> {
    const held = new Map(rows.map(({ id }) => [id, this.copies.get(id)]));
    for (const { id } of await this.swap(rows.map((row) => ({ ...row, text: undefined })))) {
      if (this.copies.get(id) === held.get(id)) this.forget(id);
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

  private forget(id: string): void {
    if (!this.isClosed) this.copies.set(id, undefined);
  }

  private warn(code: string, message: string): void {
    if (!this.isClosed) this.settings.operations.warn(code, message, `overrides ${thisHour()}`);
  }
}

/** Every process must put two records in the same order, also those with one version. */
function isLater(record: OverrideRecord, other: OverrideRecord): boolean {
  return record.version === other.version ? encodeRecord(record) > encodeRecord(other) : record.version > other.version;
}

/** In epoch ms. */
export function endOf({ override, at }: OverrideRecord): number {
  if (!override) return Date.parse(at);
  return override.until === undefined ? Number.POSITIVE_INFINITY : Date.parse(override.until);
}
