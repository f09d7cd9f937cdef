import type { Terms, Verdict } from '@headgate/core/store';
import { CARRY, EXPIRES_AT, RANK, type Rows, STAMP, startOf, USED } from './rows.js';

export function chargesInPlace({ zone: { algorithm }, need, charge, leaseMs }: Terms): boolean {
  return (
    (algorithm === 'sliding-window' || algorithm === 'fixed-window') && charge > 0 && charge === need && leaseMs === 0
  );
}

/**
 * A shortcut for most requests: a known client, in the window of its last request, that stays within its limit. It
 * gives what `takeFromCounters` would, without a working copy, and undefined in every other case. The differential
 * tests hold it to that, since Valkey has no such shortcut.
 */
export function chargeInPlace(rows: Rows, row: number, terms: Terms, now: number, rank: number): Verdict | undefined {
  const { zone, capacity, charge } = terms;
  const slides = zone.algorithm === 'sliding-window';
  const numbers = rows.plainNumbers(row);
  if (!numbers) return undefined;

  const start = startOf(row);
  const current = numbers[start + USED] as number;
  const previous = numbers[start + CARRY] as number;
  // A sliding count lapses one window after its own has ended.
  const waitMs = (numbers[start + EXPIRES_AT] as number) - (slides ? zone.windowMs : 0) - now;
  if (current === 0 || waitMs <= 0 || now < (numbers[start + STAMP] as number)) return undefined;
  const used = current + charge + (previous > 0 ? Math.floor((previous * waitMs) / zone.windowMs) : 0);
  // A client that reaches its limit, or had, is ranked by when that ends. Here the rank must only rise.
  if (used + charge > capacity || rank < (numbers[start + RANK] as number)) return undefined;

  numbers[start + STAMP] = now;
  numbers[start + USED] = current + charge;
  numbers[start + RANK] = rank;
  const remaining = capacity - used;
  return { outcome: 'passed', charged: charge, used, remaining, waitMs, delayMs: 0, now, at: now, generation: 0 };
}
