import type { Amendment, Verdict } from '../contract.js';
import type { RuleCheck } from '../rules/compiled-rule.js';
import type { Key } from '../store/memory/fingerprint.js';
import { amendmentsOfKey, bareChecks } from './key-counters.js';

/** For each rule. Past it the oldest go, which the store still has. */
const MOST_BLOCKS = 10_000;
/** Two readings of one block's end differ by the time that the answers took. */
const SAME_END_MS = 1000;

export type StoreRole = 'primary' | 'fallback';

/** A key's block as this process last heard of it. */
export interface KnownBlock {
  readonly check: RuleCheck;
  readonly until: number;
  /** The end to send to the primary. It is earlier if a longer block was known, which may have been lifted since. */
  readonly sentUntil: number;
  /** For each store that has the block: how many calls had been made by then. */
  readonly heldBy: Partial<Record<StoreRole, number>>;
}

/**
 * The blocks that this process knows of, so that neither an outage nor its end lifts one. A store that lacks a block is
 * given it before it judges that key.
 */
export class KnownBlocks {
  /** Counts the calls of stores, to tell an answer from before a block from one after it. */
  calls = 0;
  private readonly byRule = new Map<string, Map<string, KnownBlock>>();

  constructor(private readonly clock: { now(): number }) {}

  /** Undefined if a block that lasts as long has yet to be sent. */
  add(check: RuleCheck, ms: number): KnownBlock | undefined {
    const { terms, key } = check;
    const sentUntil = this.clock.now() + ms;
    const known = this.of(check);
    if (known && known.heldBy.primary === undefined && known.sentUntil >= sentUntil) return undefined;
    const until = Math.max(sentUntil, known?.until ?? 0);
    const blocks = this.byRule.get(terms.rule.id) ?? new Map<string, KnownBlock>();
    const block = { check: { terms, key, ticket: 0 }, until, sentUntil, heldBy: {} };
    this.byRule.set(terms.rule.id, blocks.set(String(key), block));
    if (blocks.size > MOST_BLOCKS) for (const old of [...blocks.keys()].slice(0, MOST_BLOCKS / 10)) blocks.delete(old);
    return block;
  }

  delete({ terms, key }: RuleCheck): void {
    const blocks = this.byRule.get(terms.rule.id);
    if (blocks?.delete(String(key)) && blocks.size === 0) this.byRule.delete(terms.rule.id);
  }

  clear(): void {
    this.byRule.clear();
  }

  /** The blocks of these checks, or else of all keys, that a store has yet to get. */
  missingIn(store: StoreRole, checks?: readonly RuleCheck[]): KnownBlock[] | undefined {
    if (this.byRule.size === 0) return undefined;
    let missing: KnownBlock[] | undefined;
    for (const check of checks ?? this.checks()) {
      const block = this.of(check);
      if (!block || block.heldBy[store] !== undefined) continue;
      if (store === 'primary' && block.sentUntil <= this.clock.now()) {
        block.heldBy.primary = this.calls;
        continue;
      }
      missing ??= [];
      missing.push(block);
    }
    return missing;
  }

  amendmentsFor(store: StoreRole, block: KnownBlock, action: 'block' | 'unblock'): Amendment<Key>[] {
    const { terms, key } = block.check;
    const until = store === 'primary' ? block.sentUntil : block.until;
    return amendmentsOfKey(bareChecks(terms.rule, key, this.clock), action, until - this.clock.now());
  }

  /** `call` is the number of the call that gave the verdict. Returns a block that it shows to have been lifted. */
  learn(store: StoreRole, call: number, check: RuleCheck, verdict: Verdict): KnownBlock | undefined {
    const { outcome, blockedUntil, now } = verdict;
    // Of the fallback's blocks, only one that has just begun is news. An older one may have been lifted in the primary.
    if (check.terms.role !== 'enforced' || (store === 'fallback' && outcome !== 'limited')) return undefined;
    const known = this.of(check);
    if (!known && blockedUntil === undefined) return undefined;
    const ms = blockedUntil === undefined ? 0 : blockedUntil - now;
    const knownMs = known ? known.until - this.clock.now() : 0;
    const isLater = store === 'primary' && (known?.heldBy.primary ?? call) < call;
    const lifted = isLater && (ms === 0 || ms < knownMs - SAME_END_MS) ? known : undefined;
    if (lifted) this.delete(check);
    const added = ms > 0 && (!known || lifted || ms > knownMs + SAME_END_MS) ? this.add(check, ms) : undefined;
    if (added) added.heldBy[store] = call;
    return lifted;
  }

  private checks(): RuleCheck[] {
    return [...this.byRule.values()].flatMap((blocks) => Array.from(blocks.values(), ({ check }) => check));
  }

  private of(check: RuleCheck): KnownBlock | undefined {
    const block = this.byRule.size > 0 ? this.byRule.get(check.terms.rule.id)?.get(String(check.key)) : undefined;
    if (block === undefined || block.until > this.clock.now()) return block;
    this.delete(check);
    return undefined;
  }
}
