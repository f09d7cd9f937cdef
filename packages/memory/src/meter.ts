import { type Meter, unboxed } from '@headgate/core/internal';
import type { Terms, Verdict } from '@headgate/core/store';
import { type Fingerprint, fingerprint } from './fingerprint.js';
import { CARRY, EXPIRES_AT, IN_PAGE, PAGE_BITS, type Page, RANK, STAMP, USED, WIDTH } from './rows.js';
import type { Tables } from './tables.js';

export function suitsMeter({ zone: { algorithm }, need, charge, leaseMs }: Terms): boolean {
  return (
    (algorithm === 'sliding-window' || algorithm === 'fixed-window') && charge > 0 && charge === need && leaseMs === 0
  );
}

/**
 * A shortcut for most requests: a known client, in the window of its last request, that stays within its limit. It
 * does what `takeFromCounters` would, without a working copy, and declines every other case. The differential tests
 * hold it to that, since Valkey has no such shortcut.
 */
export class WindowMeter implements Meter {
  used = 0;
  remaining = 0;
  waitMs = 0;
  now = 0;
  private readonly place: Fingerprint = { high: 0, low: 0 };
  private readonly tenant: string | undefined;
  /** A sliding count lapses one window after its own has ended. 0 for a fixed window. */
  private readonly slideMs: number;

  constructor(
    readonly terms: Terms,
    private readonly seed: Fingerprint,
    private readonly tables: Tables,
  ) {
    this.tenant = terms.zone.tenant;
    this.slideMs = terms.zone.algorithm === 'sliding-window' ? terms.zone.windowMs : 0;
  }

  /** It reads the row itself, and is one long method, so that V8 compiles it as a unit with the lookup inlined. */
  charge(key: string, now = Date.now()): boolean {
    const { tables, place, slideMs } = this;
    const table = tables.of(this.tenant);
    if (!table) return false;
    fingerprint(key, this.seed, place);
    const row = table.find(place);
    if (row < 0) return false;
    const { numbers, extras } = table.rows.pages[row >> PAGE_BITS] as Page;
    if (extras?.[row & IN_PAGE]) return false;

    const { capacity, charge } = this.terms;
    const start = (row & IN_PAGE) * WIDTH;
    const current = numbers[start + USED] as number;
    const previous = numbers[start + CARRY] as number;
    const waitMs = (numbers[start + EXPIRES_AT] as number) - slideMs - now;
    if (current === 0 || waitMs <= 0 || now < (numbers[start + STAMP] as number)) return false;
    const used = current + charge + (previous > 0 ? Math.floor((previous * waitMs) / slideMs) : 0);
    const rank = ++tables.latestRank;
    // A client that reaches its limit, or had, is ranked by when that ends. Here the rank must only rise.
    if (used + charge > capacity || rank < (numbers[start + RANK] as number)) return false;

    numbers[start + STAMP] = now;
    numbers[start + USED] = current + charge;
    numbers[start + RANK] = rank;
    this.used = unboxed(used);
    this.remaining = unboxed(capacity - used);
    this.waitMs = unboxed(waitMs);
    this.now = now;
    return true;
  }

  /** Of the charge that has just been made. */
  verdict(): Verdict {
    const { used, remaining, waitMs, now } = this;
    const { charge } = this.terms;
    return { outcome: 'passed', charged: charge, used, remaining, waitMs, delayMs: 0, now, at: now, generation: 0 };
  }
}
