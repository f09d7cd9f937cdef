import { type MeteredStore, refusedUntil } from '@headgate/core/internal';
import {
  type Amendment,
  amendCounter,
  type Check,
  Counter,
  type Mode,
  type Receipt,
  type StoreHost,
  type Terms,
  takeFromCounters,
  type Verdict,
  type Zone,
} from '@headgate/core/store';
import { type Fingerprint, fingerprint, seedOf } from './fingerprint.js';
import { suitsMeter, WindowMeter } from './meter.js';
import type { Table } from './table.js';
import { Tables } from './tables.js';

/** Where a working copy came from. */
class Place implements Fingerprint {
  high = 0;
  low = 0;
  table: Table | undefined = undefined;
  row = -1;
}

export class MemoryStore implements MeteredStore {
  readonly synchronous = true;
  private readonly tables: Tables;
  // Working copies, used again by every request.
  private readonly counters: Counter[] = [];
  private readonly places: Place[] = [];
  private readonly seeds = new WeakMap<Zone, Fingerprint>();
  private latestZone: Zone | undefined = undefined;
  private latestSeed: Fingerprint = { high: 0, low: 0 };
  private latestMeter: WindowMeter | undefined = undefined;
  private host: StoreHost | undefined;

  constructor(maxKeys: number) {
    const message =
      `the memory store has no room left (maxKeys is ${maxKeys}, and a tenant gets a quarter) and every counter in ` +
      'it is refusing its client, so the one nearest expiry was dropped. Raise maxKeys';
    this.tables = new Tables(maxKeys, () => this.host?.warn('MEMORY_FULL', message));
  }

  open(host: StoreHost): void {
    this.host = host;
    if (host.isFallback || !isClusterWorker()) return;
    host.warn(
      'MEMORY_IN_CLUSTER',
      'this is a cluster worker, and each worker has a memory store of its own, so a client gets the limit once ' +
        'for each worker. Use valkeyStore to share counters',
    );
  }

  take(checks: readonly Check[], mode: Mode, now = Date.now()): Verdict[] {
    const only = checks.length === 1 && !mode.peek ? checks[0] : undefined;
    const meter = only && this.meterFor(only.terms);
    return only && meter?.charge(only.key, now) ? [meter.verdict()] : this.takeFromCopies(checks, mode, now);
  }

  meterFor(terms: Terms): WindowMeter | undefined {
    if (this.latestMeter?.terms === terms) return this.latestMeter;
    if (!suitsMeter(terms)) return undefined;
    this.latestMeter = new WindowMeter(terms, this.seedOf(terms.zone), this.tables);
    return this.latestMeter;
  }

  private takeFromCopies(checks: readonly Check[], mode: Mode, now: number): Verdict[] {
    for (let i = 0; i < checks.length; i++) this.load(i, checks[i] as Check);
    const verdicts = takeFromCounters(this.counters, checks, mode, now);
    if (mode.peek) return verdicts;
    // Rows that exist go first, since adding or removing one renumbers others.
    let done = true;
    for (let i = 0; i < verdicts.length; i++) {
      if (!this.update(i, checks[i] as Check, (verdicts[i] as Verdict).outcome !== 'passed')) done = false;
    }
    for (let i = 0; !done && i < verdicts.length; i++) this.addOrRemove(i, checks[i] as Check, now);
    return verdicts;
  }

  amend(amendments: readonly Amendment[], now = Date.now()): Receipt[] {
    return amendments.map((amendment) => {
      const receipt = amendCounter(this.load(0, amendment.check), amendment, now);
      if (!this.update(0, amendment.check, false)) this.addOrRemove(0, amendment.check, now);
      return receipt;
    });
  }

  private locate(place: Place, zone: Zone, key: string): Place {
    fingerprint(key, zone === this.latestZone ? this.latestSeed : this.seedOf(zone), place);
    const table = this.tables.of(zone.tenant);
    place.table = table;
    place.row = table ? table.find(place) : -1;
    return place;
  }

  private load(i: number, { terms: { zone }, key }: Check): Counter {
    if (i === this.places.length) {
      this.counters.push(new Counter());
      this.places.push(new Place());
    }
    const counter = this.counters[i] as Counter;
    const { table, row } = this.locate(this.places[i] as Place, zone, key);
    blank(counter);
    if (row >= 0) table?.rows.load(row, zone, counter);
    return counter;
  }

  /** Returns false if a row has yet to be added or removed. */
  private update(i: number, check: Check, refused: boolean): boolean {
    const counter = this.counters[i] as Counter;
    const { table, row } = this.places[i] as Place;
    if (!table || row < 0) return !counter.changed;
    if (counter.changed) {
      if (isEmpty(counter)) return false;
      table.update(row, counter, this.rankOf(counter, check));
      counter.changed = false;
    } else if (refused) {
      table.raiseRank(row, this.rankOf(counter, check));
    }
    return true;
  }

  private addOrRemove(i: number, check: Check, now: number): void {
    const counter = this.counters[i] as Counter;
    const place = this.places[i] as Place;
    const { tenant } = check.terms.zone;
    if (!counter.changed) return;
    if (!isEmpty(counter)) {
      this.tables.add(tenant, place, counter, this.rankOf(counter, check), now);
      return;
    }
    const table = this.tables.of(tenant);
    const row = table ? table.find(place) : -1;
    if (table && row >= 0) this.tables.remove(table, row);
  }

  private rankOf(counter: Counter, { terms }: Check): number {
    const until = refusedUntil(counter, terms);
    return until > 0 ? until : ++this.tables.latestRank;
  }

  private seedOf(zone: Zone): Fingerprint {
    const seed = this.seeds.get(zone) ?? seedOf(zone.name);
    this.seeds.set(zone, seed);
    this.latestZone = zone;
    this.latestSeed = seed;
    return seed;
  }
}

function isEmpty(counter: Counter): boolean {
  return counter.endsAt === 0 && counter.blockedUntil === 0;
}

function blank(counter: Counter): void {
  counter.stamp = 0;
  counter.used = 0;
  counter.carry = 0;
  counter.endsAt = 0;
  counter.blockedUntil = 0;
  counter.generation = 0;
  counter.holds = undefined;
  counter.log = undefined;
  counter.changed = false;
}

/** Asks without an import, which an edge bundler would refuse. */
function isClusterWorker(): boolean {
  const { process } = globalThis as {
    process?: { send?: unknown; getBuiltinModule?(name: string): { isWorker?: boolean } | undefined };
  };
  return process?.send !== undefined && process.getBuiltinModule?.('cluster')?.isWorker === true;
}
