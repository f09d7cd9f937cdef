import type { Operations } from '@headgate/core/internal';
import type { Block } from '../api/wire.js';
import type { Ledger, Swap } from '../storage/storage.js';
import { pagesOf, trim } from '../storage/trim.js';
import { oneAtATime } from '../timing.js';
import type { Tally } from '../traffic/recorder.js';
import { decodeRow, encodeRow, rowId, type Signed } from './rows.js';

const MOST_LISTED = 10_000;
const WRITTEN_AT_ONCE = 500;
const WRITES_BETWEEN_TRIMS = 2000;
const MINUTE_MS = 60_000;
/** The row that says until when some blocks are missing from the list. */
const OVERFLOW = 'overflow';

interface Note {
  readonly block: Block;
  /** A request has met a block that was there already, and whose row may know more. */
  readonly isHit: boolean;
}

const decodeBlock = (text: string | undefined) => decodeRow<Block>(text, 'rule', 'key', 'at', 'until');
const iso = (time: number): string => new Date(time).toISOString();
const later = (time: string, other = ''): string => (time > other ? time : other);

/**
 * Which keys are blocked, since a store cannot list its counters. A row says only that a block may last until then:
 * the store has the last word.
 */
export class BlockList {
  /** Writes some of what waits. Resolves to whether it could. */
  readonly flush = oneAtATime(() =>
    this.writeSome().then(
      () => true,
      () => false,
    ),
  );
  /** These two are by `RULE KEY`. */
  private readonly waiting = new Map<string, Note>();
  private readonly listedLately = new Set<string>();
  private listedSince = 0;
  private missingUntil: string | undefined;
  private writes = 0;
  private trimmedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly operations: Operations,
    private readonly ledger: Ledger,
  ) {}

  addRefusals(tallies: readonly Tally[]): void {
    const now = this.operations.now();
    if (now - this.listedSince > MINUTE_MS || this.listedLately.size > MOST_LISTED) {
      this.listedLately.clear();
      this.listedSince = now;
    }
    for (const { ruleId: rule, started, hit, unlistedMs } of tallies) {
      const note = (key: string, ms: number, isHit: boolean): void =>
        this.wait({ block: { rule, key, at: iso(now), until: iso(now + ms) }, isHit });
      for (const [key, ms] of started ?? []) note(key, ms, false);
      for (const [key, ms] of hit ?? []) if (!this.listedLately.has(`${rule} ${key}`)) note(key, ms, true);
      if (unlistedMs > 0) this.missingUntil = later(iso(now + unlistedMs), this.missingUntil);
    }
  }

  addByHand(block: Pick<Block, 'rule' | 'key' | 'author' | 'note'> & Signed, ms: number): void {
    const now = this.operations.now();
    this.wait({ block: { ...block, at: iso(now), until: iso(now + ms) }, isHit: false });
  }

  async flushAll(): Promise<void> {
    for (let left = this.waiting.size; (await this.flush()) && left > WRITTEN_AT_ONCE; ) left -= WRITTEN_AT_ONCE;
  }

  /** Whether a flood has made more blocks than the list holds. */
  async isIncomplete(): Promise<boolean> {
    return !this.hasPassed(decodeRow<Block>(await this.ledger.get(OVERFLOW), 'until')?.until);
  }

  /** The rows that have not lapsed, newest first. */
  async *pages(before?: number): AsyncGenerator<{ entry: Block; place: number }[]> {
    for await (const rows of pagesOf(this.ledger, before)) {
      yield rows.flatMap(({ text, place }) => {
        const block = decodeBlock(text);
        return block && !this.hasPassed(block.until) ? { entry: block, place } : [];
      });
    }
  }

  async get(rule: string, key: string): Promise<Block | undefined> {
    const name = `${rule} ${key}`;
    return this.waiting.get(name)?.block ?? decodeBlock(await this.ledger.get(rowId(name)));
  }

  /** For a key that was unblocked. A row that stays does no harm, so a failure is passed over. */
  async remove(rule: string, key: string): Promise<void> {
    const name = `${rule} ${key}`;
    const id = rowId(name);
    this.waiting.delete(name);
    this.listedLately.delete(name);
    await this.ledger
      .get(id)
      .then((expected) => this.ledger.swap([{ id, expected, text: undefined }]))
      .catch(() => {});
  }

  private hasPassed(time: string | undefined): boolean {
    return !(Date.parse(time ?? '') > this.operations.now());
  }

  private wait(note: Note): void {
    const { rule, key, until, author } = note.block;
    const name = `${rule} ${key}`;
    const earlier = this.waiting.get(name)?.block;
    if (earlier && note.isHit) return;
    if (!earlier && !author && this.waiting.size >= MOST_LISTED) this.missingUntil = later(until, this.missingUntil);
    else this.waiting.set(name, { ...note, block: { ...note.block, until: later(until, earlier?.until) } });
  }

  private async writeSome(): Promise<void> {
    const notes = [...this.waiting].slice(0, WRITTEN_AT_ONCE);
    if (notes.length > 0) {
      // Most are new, so only the others are read first.
      const made = await this.ledger.swap(notes.map(([name, note]) => this.swapOf(name, note, undefined)));
      const known = notes.filter((_, index) => !made[index]);
      const swaps = known.map(async ([name, note]) => this.swapOf(name, note, await this.ledger.get(rowId(name))));
      const changes = (await Promise.all(swaps)).filter(({ expected, text }) => text !== expected);
      if (changes.length > 0) await this.ledger.swap(changes);
      for (const [name, note] of notes) {
        if (this.waiting.get(name) === note) this.waiting.delete(name);
        this.listedLately.add(name);
      }
      this.writes += notes.length;
    }
    const isDue = this.writes > 0 && performance.now() - this.trimmedAt > MINUTE_MS;
    if (isDue || this.writes >= WRITES_BETWEEN_TRIMS) await this.trim();
    if (this.missingUntil) await this.markIncomplete(this.missingUntil);
  }

  private swapOf(name: string, { block, isHit }: Note, expected: string | undefined): Swap {
    const stored = decodeBlock(expected);
    const kept = isHit && stored && !this.hasPassed(stored.until) ? stored : block;
    const text = encodeRow({ ...kept, until: kept === stored ? stored.until : later(block.until, stored?.until) });
    return { id: rowId(name), expected, text };
  }

  private async trim(): Promise<void> {
    const surplus = await trim(this.ledger, MOST_LISTED, ({ id, text }) => {
      const block = decodeRow<Block>(text, 'until');
      if (!block || this.hasPassed(block.until)) return undefined;
      return id === OVERFLOW ? '' : `${block.rule} ${block.author !== undefined}`;
    });
    for (const { text } of surplus) this.missingUntil = later(decodeBlock(text)?.until ?? '', this.missingUntil);
    this.writes = 0;
    this.trimmedAt = performance.now();
  }

  private async markIncomplete(time: string): Promise<void> {
    const expected = await this.ledger.get(OVERFLOW);
    const text = encodeRow({ until: later(time, decodeRow<Block>(expected, 'until')?.until) });
    const [isMade] = await this.ledger.swap([{ id: OVERFLOW, expected, text }]);
    if (isMade && this.missingUntil === time) this.missingUntil = undefined;
  }
}
