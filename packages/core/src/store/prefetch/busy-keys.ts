import { inBackground } from '../../async/timers.js';
import type { Check } from '../../contract.js';
import { ruleOfZone } from '../names.js';
import { Sightings } from './sightings.js';
import { Stock, type Supplier } from './stock.js';

const MOST_STOCKS = 10_000;
/** So that no tenant's keys take every place. */
const MOST_STOCKS_OF_A_TENANT = 1000;
const SWEEP_MS = 100;
const MOST_IDLE_SWEEPS = 10;

interface ZoneStocks {
  readonly tenant: string | undefined;
  readonly byKey: Map<string, Stock>;
}

/** Keeps a stock for each key that is seen often, and sweeps them all with one timer. */
export class BusyKeys {
  /** Those with stocks. Two limiters may share counters, and a block through either must reach both. */
  private static readonly inUse = new Set<BusyKeys>();
  private readonly byZone = new Map<string, ZoneStocks>();
  private readonly countsByTenant = new Map<string, number>();
  private count = 0;
  /** By key alone. A key that several rules share only gets its stocks sooner, and each then measures its own rate. */
  private readonly sightings = new Sightings();
  private timer: ReturnType<typeof setInterval> | undefined = undefined;
  private sweptAt = 0;

  constructor(private readonly supplier: Supplier) {}

  /** In every limiter of this process. */
  static revoke({ terms, key }: Check): void {
    for (const { byZone } of BusyKeys.inUse) byZone.get(terms.zone.name)?.byKey.get(key)?.revoke();
  }

  static revokeRules(names: ReadonlySet<string>): void {
    for (const { byZone } of BusyKeys.inUse) {
      for (const [name, { byKey }] of byZone) {
        if (names.has(ruleOfZone(name))) for (const stock of byKey.values()) stock.revoke();
      }
    }
  }

  /** Undefined for a key that is not busy, or for which there is no room. */
  stockOf(check: Check, time: number): Stock | undefined {
    const stock = this.byZone.get(check.terms.zone.name)?.byKey.get(check.key);
    return stock ?? (this.sightings.isFrequent(check.key, time) ? this.add(check, time) : undefined);
  }

  /** For a caller that may never let the timer run. */
  sweepIfOverdue(): void {
    if (this.timer !== undefined && performance.now() - this.sweptAt > 2 * SWEEP_MS) this.sweep();
  }

  async close(): Promise<void> {
    this.stop();
    const stocks = [...this.byZone.values()].flatMap(({ byKey }) => [...byKey.values()]);
    this.byZone.clear();
    await Promise.all(stocks.map((stock) => stock.drain()));
  }

  private add(check: Check, time: number): Stock | undefined {
    const { name, tenant } = check.terms.zone;
    const tenantsCount = tenant === undefined ? 0 : (this.countsByTenant.get(tenant) ?? 0);
    if (this.count >= MOST_STOCKS || tenantsCount >= MOST_STOCKS_OF_A_TENANT) return undefined;
    const stock = new Stock(check, time, this.supplier);
    const zone = this.byZone.get(name) ?? { tenant, byKey: new Map() };
    this.byZone.set(name, zone);
    zone.byKey.set(check.key, stock);
    this.recount(tenant, 1);
    if (this.timer === undefined) this.start();
    return stock;
  }

  private recount(tenant: string | undefined, change: number): void {
    this.count += change;
    if (tenant === undefined) return;
    const count = (this.countsByTenant.get(tenant) ?? 0) + change;
    if (count > 0) this.countsByTenant.set(tenant, count);
    else this.countsByTenant.delete(tenant);
  }

  private sweep(): void {
    const time = performance.now();
    this.sweptAt = time;
    for (const [name, { tenant, byKey }] of this.byZone) {
      for (const [key, stock] of byKey) {
        stock.sweep(time);
        if (++stock.idleSweeps <= MOST_IDLE_SWEEPS || !stock.isSettled) continue;
        byKey.delete(key);
        this.recount(tenant, -1);
      }
      if (byKey.size === 0) this.byZone.delete(name);
    }
    if (this.count === 0) this.stop();
  }

  private start(): void {
    this.sweptAt = performance.now();
    this.timer = inBackground(setInterval(() => this.sweep(), SWEEP_MS));
    BusyKeys.inUse.add(this);
  }

  private stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    BusyKeys.inUse.delete(this);
  }
}
