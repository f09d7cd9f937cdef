import type { Zone } from '../../contract.js';
import { ruleOfZone } from '../names.js';
import { absorb, type Fingerprint } from './fingerprint.js';
import { Pool } from './pool.js';
import { Table } from './table.js';

/** An expired counter stays this long if there is room, so that a clock that steps back finds it. */
const GRACE_MS = 1000;
/** Smaller stores are not worth sweeping. */
const SWEEP_FROM = 64;
/** More than 1, so that the store shrinks after a flood. */
const SWEEPS_PER_ADDITION = 4;
/**
 * A rule with less than this share of the largest rule's counters gives up none, even to spare a refused client. A
 * flood of keys that are all over their limit would otherwise leave it no room to count in.
 */
const SMALL_SHARE = 0.1;

/** Where a zone's counters are. Its fingerprint is the seed of their keys. */
export class Home implements Fingerprint {
  high = 0;
  low = 0;
  readonly rule: string;
  readonly tenant: string | undefined;
  /** The table that was last found, which spares a request the search. */
  table: RuleTable | undefined = undefined;

  constructor(
    { name, tenant }: Zone,
    readonly tables: Tables,
  ) {
    absorb(name, this);
    this.rule = ruleOfZone(name);
    this.tenant = tenant;
  }
}

/** The counters of all the zones of one rule. */
class RuleTable extends Table {
  isOpen = true;
  private readonly placeInStore: number;
  private readonly placeInTenant: number;

  constructor(
    readonly rule: string,
    readonly tenant: string | undefined,
    private readonly storePool: Pool<RuleTable>,
    readonly tenantPool: Pool<RuleTable> | undefined,
  ) {
    super(storePool.mostRows);
    this.placeInStore = storePool.join(this);
    this.placeInTenant = tenantPool?.join(this) ?? -1;
  }

  override changed(): void {
    this.storePool.update(this.placeInStore);
    this.tenantPool?.update(this.placeInTenant);
  }

  close(): void {
    this.isOpen = false;
    this.storePool.leave(this.placeInStore);
    this.tenantPool?.leave(this.placeInTenant);
  }
}

/** All the counters of a store, within `maxKeys`, in a table for each rule. A tenant's rules share a quarter of that. */
export class Tables {
  /** Ranks of clients within their limit. They rise with each charge, and stay below every time. */
  latestRank = Number.MIN_SAFE_INTEGER;
  private readonly all: Pool<RuleTable>;
  private readonly byRule = new Map<string, RuleTable>();
  private readonly byTenant = new Map<string, Pool<RuleTable>>();

  constructor(
    maxKeys: number,
    private readonly onRefusedClientEvicted: (rule: string) => void,
  ) {
    this.all = new Pool(maxKeys);
  }

  of(home: Home): RuleTable | undefined {
    if (home.table === undefined || !home.table.isOpen) home.table = this.byRule.get(home.rule);
    return home.table;
  }

  /** The table to add a counter to. */
  withRoom(home: Home, now: number): Table {
    this.sweep(now - GRACE_MS);
    const tenantPool = home.tenant === undefined ? undefined : this.byTenant.get(home.tenant);
    const pool = tenantPool?.isFull ? tenantPool : this.all;
    if (pool.isFull) this.makeRoom(pool, home, now);
    return this.of(home) ?? this.open(home);
  }

  /** Whether so many counters can be added without evicting one. */
  hasRoomFor(count: number, now: number): boolean {
    const { all } = this;
    while (all.rowCount + count > all.mostRows) {
      const table = all.expiring(now);
      if (table === undefined) return false;
      this.dropIfExpired(table, now);
    }
    return true;
  }

  clear(rules: ReadonlySet<string>): void {
    for (const rule of rules) {
      const table = this.byRule.get(rule);
      if (table) this.close(table);
    }
  }

  private open({ rule, tenant }: Home): RuleTable {
    const table = new RuleTable(rule, tenant, this.all, tenant === undefined ? undefined : this.poolOf(tenant));
    this.byRule.set(rule, table);
    return table;
  }

  private poolOf(tenant: string): Pool<RuleTable> {
    const pool = this.byTenant.get(tenant) ?? new Pool(Math.max(1, Math.floor(this.all.mostRows / 4)));
    this.byTenant.set(tenant, pool);
    return pool;
  }

  private close(table: RuleTable): void {
    table.close();
    this.byRule.delete(table.rule);
    if (table.tenantPool?.tableCount === 0) this.byTenant.delete(table.tenant as string);
  }

  private sweep(before: number): void {
    const { all } = this;
    for (let i = 0; i < SWEEPS_PER_ADDITION && all.rowCount + all.tableCount >= SWEEP_FROM; i++) {
      const table = all.expiring(before);
      if (table === undefined) return;
      this.dropIfExpired(table, before);
    }
  }

  private makeRoom(pool: Pool<RuleTable>, home: Home, now: number): void {
    for (let table = pool.expiring(now); table !== undefined; table = pool.expiring(now)) {
      this.dropIfExpired(table, now);
      if (!pool.isFull) return;
    }
    const own = this.of(home);
    const largest = largerOf(own, pool.largest()) as RuleTable;
    const unlessSmall = (table: RuleTable | undefined): RuleTable | undefined =>
      table && table.rows.count >= largest.rows.count * SMALL_SHARE ? table : undefined;
    const flooder = unlessSmall(this.byRule.get(pool.flooderAfter(home.rule)));
    const giver = flooder ?? unlessSmall(largerOf(own, pool.largestLenient(now))) ?? largest;
    const row = giver.ranks.find(now);
    if (row >= 0) {
      this.drop(giver, row);
      return;
    }
    this.drop(giver, giver.expiries.find(Number.MAX_VALUE));
    this.onRefusedClientEvicted(giver.rule);
  }

  /**
   * Reads one block of rows. A table that its own requests have emptied is closed only here, or a concurrency rule would
   * open one for each request.
   */
  private dropIfExpired(table: RuleTable, time: number): void {
    const row = table.expiries.probe();
    if (row >= 0 && table.expiries.bound <= time) this.drop(table, row);
    else if (table.rows.count === 0) this.close(table);
    else table.changed();
  }

  private drop(table: RuleTable, row: number): void {
    table.remove(row);
    if (table.rows.count === 0) this.close(table);
  }
}

/** The first, if they are as large. */
function largerOf(first: RuleTable | undefined, second: RuleTable | undefined): RuleTable | undefined {
  return first && (!second || first.rows.count >= second.rows.count) ? first : second;
}
