import type { PlainOverride } from '@headgate/core/internal';
import { PLATFORM, splitRuleId } from '../documents/rule-id.js';
import type { Settings } from '../options.js';
import { checksumOf } from '../storage/storage.js';
import type { OverrideRecord } from './format.js';

/** A row's text in the storage, and the latest record of it that this process could use. */
export interface Copy {
  readonly text: string;
  readonly record: OverrideRecord | undefined;
}

export function documentOf({ rule }: Pick<PlainOverride, 'rule'>): string {
  return rule === undefined ? PLATFORM : splitRuleId(rule).document;
}

/** The stored overrides that this process holds. The limiter has exactly these. */
export class Copies {
  /** The sum of their checksums. */
  total = 0;
  private readonly byId = new Map<string, Copy>();
  private readonly counts = new Map<string, number>();
  private sorted: string[] | undefined;

  constructor(private readonly settings: Settings) {}

  get(id: string): Copy | undefined {
    return this.byId.get(id);
  }

  entries(): [id: string, copy: Copy][] {
    return [...this.byId];
  }

  sortedIds(): readonly string[] {
    this.sorted ??= [...this.byId.keys()].sort();
    return this.sorted;
  }

  countIn(document: string): number {
    return this.counts.get(document) ?? 0;
  }

  /** Undefined forgets the row. Throws, and changes nothing, if the limiter cannot read the override. */
  set(id: string, copy: Copy | undefined): void {
    const { overrides } = this.settings.operations;
    const held = this.byId.get(id);
    const [before, after] = [held?.record?.override, copy?.record?.override];
    // An id has one subject, so the new override takes the place of the old.
    if (after !== undefined) overrides.add(after);
    else if (before) overrides.remove(before);
    if (before) this.count(before, -1);
    if (after) this.count(after, 1);
    this.total += checksumOf(copy?.text) - checksumOf(held?.text);
    if (copy) this.byId.set(id, copy);
    else this.byId.delete(id);
    if (!copy || !held) this.sorted = undefined;
  }

  private count(override: PlainOverride, change: number): void {
    const document = documentOf(override);
    const count = this.countIn(document) + change;
    if (count > 0) this.counts.set(document, count);
    else this.counts.delete(document);
  }
}
