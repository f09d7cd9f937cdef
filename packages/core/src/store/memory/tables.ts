import type { Counter } from '../../algorithms/counter.js';
import type { Fingerprint } from './fingerprint.js';
import { Table } from './table.js';

const MAIN_INDEXES = 64;
/** An expired counter stays this long if there is room, so that a clock that steps back finds it. */
const GRACE_MS = 1000;
/** Smaller tables are not worth sweeping. */
const SWEEP_FROM_ROWS = 64;
/** More than 1, so that the table shrinks after a flood. */
const SWEEPS_PER_ADDITION = 4;

/** All the counters of a store, within `maxKeys`. Each tenant has a table of its own, for a quarter of that. */
export class Tables {
  /** Ranks of clients within their limit. They rise with each charge, and stay below every time. */
  latestRank = Number.MIN_SAFE_INTEGER;
  private readonly main: Table;
  private readonly byTenant = new Map<string, Table>();
  private all: Table[];
  private count = 0;

  constructor(
    private readonly maxKeys: number,
    private readonly onRefusedClientEvicted: () => void,
  ) {
    this.main = new Table(maxKeys, MAIN_INDEXES);
    this.all = [this.main];
  }

  of(tenant: string | undefined): Table | undefined {
    return tenant === undefined ? this.main : this.byTenant.get(tenant);
  }

  add(tenant: string | undefined, fingerprint: Fingerprint, counter: Counter, rank: number, now: number): void {
    const own = this.of(tenant);
    if (own) this.sweep(own, now - GRACE_MS);
    if (own && own.rows.count >= own.mostRows && own !== this.main) this.evict([own], now);
    else if (this.count >= this.maxKeys) this.evict(this.all, now);
    (this.of(tenant) ?? this.open(tenant as string)).add(fingerprint, counter, rank);
    this.count++;
  }

  remove(table: Table, row: number): void {
    table.remove(row);
    this.count--;
    if (table.rows.count > 0 || table === this.main) return;
    this.all = this.all.filter((other) => other !== table);
    for (const [tenant, other] of this.byTenant) if (other === table) this.byTenant.delete(tenant);
  }

  private open(tenant: string): Table {
    const table = new Table(Math.max(1, Math.floor(this.maxKeys / 4)), 1);
    this.byTenant.set(tenant, table);
    this.all.push(table);
    return table;
  }

  private sweep(table: Table, before: number): void {
    for (let i = 0; i < SWEEPS_PER_ADDITION && table.expiries.bound <= before; i++) {
      if (table.rows.count < SWEEP_FROM_ROWS) return;
      const row = table.expiries.probe();
      if (row >= 0 && table.expiries.bound <= before) this.remove(table, row);
    }
  }

  private evict(tables: readonly Table[], now: number): void {
    if (this.removeLowest(tables, 'expiries', now) || this.removeLowest(tables, 'ranks', now)) return;
    this.removeLowest(tables, 'expiries', Number.MAX_VALUE);
    this.onRefusedClientEvicted();
  }

  private removeLowest(tables: readonly Table[], column: 'expiries' | 'ranks', atMost: number): boolean {
    for (;;) {
      let table = tables[0] as Table;
      for (const other of tables) if (other[column].bound < table[column].bound) table = other;
      const { bound } = table[column];
      if (bound > atMost) return false;
      const row = table[column].probe();
      // With one table the probe's answer is final. With more, a bound that rose must be compared again.
      if (row < 0 || table[column].bound > (tables.length === 1 ? atMost : bound)) continue;
      this.remove(table, row);
      return true;
    }
  }
}
