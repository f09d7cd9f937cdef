import type { Terms } from '../contract.js';
import { type Counter, empty } from './counter.js';

/** Anchors this close are one anchor, as two systems have noted it. */
export const ANCHOR_SLACK_MS = 60_000;
/** In 1973 as milliseconds, and in 5138 as seconds. */
const LEAST_EPOCH_MS = 1e11;

export function inEpochMs(secondsOrMs: number): number {
  return secondsOrMs < LEAST_EPOCH_MS ? secondsOrMs * 1000 : secondsOrMs;
}

/**
 * For a request whose anchor is not the one that the count began under. Only a newer anchor whose period began later
 * restarts the count. If it has the same period, the count lasts until the later of the two ends.
 */
export function followAnchor(counter: Counter, { windowBounds, renewsBefore = 0 }: Terms, anchor: number): void {
  const end = windowBounds?.[2] ?? 0;
  const isNewer = inEpochMs(anchor) > inEpochMs(counter.carry) + ANCHOR_SLACK_MS;
  const laterMs = end - counter.endsAt;
  if (isNewer && counter.endsAt < renewsBefore) {
    empty(counter);
  } else if (isNewer ? laterMs >= -ANCHOR_SLACK_MS : laterMs > 0 && laterMs <= ANCHOR_SLACK_MS) {
    if (isNewer) counter.carry = anchor;
    counter.endsAt = Math.max(counter.endsAt, end);
    counter.changed = true;
  }
}
