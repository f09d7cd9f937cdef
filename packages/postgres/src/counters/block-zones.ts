import { judgedCount } from '@headgate/core/internal';
import type { Check } from '@headgate/core/store';

/** How long a zone that has a row is not asked about again. */
const IN_USE_MS = 60_000;

export const NO_ZONES: readonly string[] = [];

/**
 * Every check comes with the row of its key's block. Most rules have never blocked anybody, and then the server can
 * confirm that in one step for a whole batch, in place of one for each key.
 */
export class BlockZones {
  /** By name, until when the zone is taken to have rows. */
  private readonly inUse = new Map<string, number>();

  /** The zones of the checks' companions, if they can all be left out. Otherwise none. */
  emptyAmong(checks: readonly Check[]): readonly string[] {
    const count = judgedCount(checks);
    const zones = new Array<string>(checks.length - count);
    for (let i = 0; i < checks.length; i++) {
      const { blockMs, companion, zone } = (checks[i] as Check).terms;
      if (i < count ? blockMs > 0 : companion !== 'block' || this.isInUse(zone.name)) return NO_ZONES;
      if (i >= count) zones[i - count] = zone.name;
    }
    return zones;
  }

  markInUse(zone: string): void {
    for (const name of this.inUse.keys()) {
      if (this.isInUse(name)) break;
      this.inUse.delete(name);
    }
    this.inUse.delete(zone);
    this.inUse.set(zone, performance.now() + IN_USE_MS);
  }

  private isInUse(zone: string): boolean {
    const until = this.inUse.get(zone);
    return until !== undefined && until > performance.now();
  }
}
