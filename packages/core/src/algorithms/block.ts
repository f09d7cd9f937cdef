import type { Zone } from '../contract.js';
import type { Counter } from './counter.js';
import { expire, smallStepMs } from './dispatch.js';

// A block is kept twice: in the counter where it began, which is all that an earlier release reads, and in the key's
// `block` companion, which holds for every window. There, `carry` is the mark of that counter's zone, and `endsAt` is
// the latest end of any block. The companion follows the marked counter, and the key's other counters follow it.

/** FNV-1a of the name. It is stored. */
export function markOf({ name }: Zone): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

/** Gives a counter the block of its key. One that ends later than the companion knows of is the counter's own. */
export function adoptBlock(counter: Counter, block: Counter, zone: Zone, now: number): void {
  const backMs = block.stamp - now;
  if (backMs > smallStepMs(zone)) {
    block.stamp = now;
    block.endsAt -= backMs;
    block.blockedUntil = Math.max(0, block.blockedUntil - backMs);
    block.changed = true;
  }
  expire(block, counter.stamp);
  if (block.endsAt === 0 || block.carry === markOf(zone) || counter.blockedUntil > block.endsAt) return;
  if (block.blockedUntil > 0 || counter.blockedUntil > 0) counter.blockedUntil = block.blockedUntil;
}

/** `until` is 0 to lift the block. */
export function recordBlock(block: Counter, until: number, mark: number, now: number): void {
  block.stamp = now;
  block.blockedUntil = until;
  block.endsAt = Math.max(block.endsAt, until);
  block.carry = mark;
  block.changed = true;
}
