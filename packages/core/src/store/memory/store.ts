import { amendInBulk, inBulks } from '../../algorithms/amend.js';
import { Counter, empty } from '../../algorithms/counter.js';
import { refusedUntil, takeFromCounters } from '../../algorithms/take.js';
import { quote } from '../../config/quote.js';
import type { Amendment, Check, Mode, Receipt, Store, StoreHost, Verdict, Zone } from '../../contract.js';
import { CounterError } from '../../contract.js';
import { type Fingerprint, type Key, mix, tabulate } from './fingerprint.js';
import { MemoryStubs } from './stubs.js';
import type { Table } from './table.js';
import { Home, Tables } from './tables.js';

export const IS_MEMORY: unique symbol = Symbol.for('headgate.MemoryStore');
const DEFAULT_MAX_KEYS = 1_000_000;

/** A working copy, and where it came from. */
class Copy implements Fingerprint {
  readonly counter = new Counter();
  /** The next request's check at this place most likely has the same zone. */
  zone: Zone | undefined = undefined;
  home: Home | undefined = undefined;
  high = 0;
  low = 0;
  table: Table | undefined = undefined;
  row = -1;
}

export class MemoryStore implements Store {
  readonly synchronous = true;
  /** Says that no other process shares these counters, and that the store has all the members below. */
  readonly [IS_MEMORY] = true;
  /** The zones of `block` companions that have had a counter. Those of the others need not be asked for. */
  readonly blockZones = new Set<string>();
  private readonly tables: Tables;
  /** They are never evicted, so they have room of their own, and take none from other counters. */
  private readonly balances: Tables;
  private readonly stubs = new MemoryStubs();
  // Working copies, used again by every request.
  private readonly counters: Counter[] = [];
  private readonly copies: Copy[] = [];
  private readonly homes = new WeakMap<Zone, Home>();
  private readonly tabulated: Fingerprint = { high: 0, low: 0 };
  private host: StoreHost | undefined;

  constructor(private readonly maxKeys = DEFAULT_MAX_KEYS) {
    this.balances = new Tables(maxKeys, () => {});
    this.tables = new Tables(maxKeys, (rule) =>
      this.host?.warn(
        'MEMORY_FULL',
        `the memory store has no room left (maxKeys is ${maxKeys}, and a tenant gets a quarter). Rule ${quote(rule)} ` +
          'has the most counters and each is refusing its client, so the one nearest expiry was dropped. Raise maxKeys',
      ),
    );
  }

  open(host: StoreHost): void {
    this.host = host;
    if (host.isFallback || !isClusterWorker()) return;
    host.warn(
      'MEMORY_IN_CLUSTER',
      'this is a cluster worker, and each worker has a memory store of its own, so a client gets the limit once ' +
        'for each worker. To share counters, use sqliteStore on one machine, or valkeyStore',
    );
  }

  take(checks: readonly Check[], mode: Mode, now = Date.now()): Verdict[] {
    if (!mode.peek) this.requireRoom(checks, now);
    for (let i = 0; i < checks.length; i++) {
      const { terms, key }: Check<Key> = checks[i] as Check;
      // Rules that follow each other often have the same key.
      if (typeof key === 'string' && (i === 0 || key !== checks[i - 1]?.key)) tabulate(key, this.tabulated);
      this.load(i, terms.zone, key);
    }
    const verdicts = takeFromCounters(this.counters, checks, mode, now, this.stubs);
    if (mode.peek) return verdicts;
    // Rows that exist go first, since adding or removing one renumbers others.
    let done = true;
    for (let i = 0; i < verdicts.length; i++) {
      const { counter, table, row } = this.copies[i] as Copy;
      const check = checks[i] as Check;
      const verdict = verdicts[i] as Verdict;
      if (table !== undefined && row >= 0 && verdict.charged > 0 && verdict.remaining >= check.terms.need) {
        // The client is within its limit, so there is no refusal to rank it by.
        table.update(row, counter, ++this.tables.latestRank);
        counter.changed = false;
      } else if (!this.update(i, check, verdict.outcome !== 'passed')) {
        done = false;
      }
    }
    for (let i = verdicts.length; i < checks.length; i++) if (!this.update(i, checks[i] as Check, false)) done = false;
    for (let i = 0; !done && i < checks.length; i++) this.addOrRemove(i, checks[i] as Check, now);
    return verdicts;
  }

  amend(amendments: readonly Amendment[], now = Date.now()): Receipt[] {
    const receipts: Receipt[] = [];
    if (amendments.some(mayAddBalance)) {
      const checks = amendments.filter(mayAddBalance).map(({ check }) => check);
      this.requireRoom(checks, now);
    }
    for (const bulk of inBulks(amendments)) {
      const { check } = bulk[0];
      if (typeof check.key === 'string') tabulate(check.key, this.tabulated);
      const receipt = amendInBulk(this.load(0, check.terms.zone, check.key), bulk, now, this.stubs);
      if (!this.update(0, check, false)) this.addOrRemove(0, check, now);
      for (let i = 0; i < bulk.length; i++) receipts.push(receipt);
    }
    return receipts;
  }

  resetRules(names: ReadonlySet<string>): void {
    this.tables.clear(names);
    this.balances.clear(names);
  }

  /** Throws, before anything has changed, if these checks name new balances for which there is no room. */
  private requireRoom(checks: readonly Check<Key>[], now: number): void {
    let added = 0;
    for (let i = 0; i < checks.length; i++) {
      const { terms, key } = checks[i] as Check<Key>;
      if (!terms.zone.isBalance || this.balances.hasRoomFor(checks.length, now)) continue;
      if (typeof key === 'string') tabulate(key, this.tabulated);
      this.load(0, terms.zone, key);
      if ((this.copies[0] as Copy).row < 0) added++;
    }
    if (added === 0 || this.balances.hasRoomFor(added, now)) return;
    throw new CounterError(`the memory store holds ${this.maxKeys} balances and drops none: raise maxKeys`);
  }

  /** A key that is text must be the last that was tabulated. */
  private load(i: number, zone: Zone, key: Key): Counter {
    const copy = i < this.copies.length ? (this.copies[i] as Copy) : this.newCopy();
    if (copy.zone !== zone) this.moveTo(zone, copy);
    const home = copy.home as Home;
    mix(typeof key === 'string' ? this.tabulated : key, home, copy);
    const table = home.table?.isOpen ? home.table : home.tables.of(home);
    const row = table === undefined ? -1 : rowOf(table, key, copy);
    const { counter } = copy;
    copy.table = table;
    copy.row = row;
    blank(counter);
    if (row >= 0) (table as Table).rows.load(row, zone, counter);
    return counter;
  }

  private newCopy(): Copy {
    const copy = new Copy();
    this.copies.push(copy);
    this.counters.push(copy.counter);
    return copy;
  }

  private moveTo(zone: Zone, copy: Copy): void {
    let home = this.homes.get(zone);
    if (home === undefined) {
      home = new Home(zone, zone.isBalance ? this.balances : this.tables);
      this.homes.set(zone, home);
    }
    copy.zone = zone;
    copy.home = home;
  }

  /** Returns false if a row has yet to be added or removed. */
  private update(i: number, check: Check, refused: boolean): boolean {
    const { counter, table, row } = this.copies[i] as Copy;
    if (!table || row < 0) return !counter.changed;
    if (counter.changed) {
      if (isEmpty(counter) && check.terms.zone.algorithm !== 'concurrency') return false;
      // A client whose last slot is free soon takes another, so its row stays, as one that has just expired.
      if (isEmpty(counter)) {
        counter.endsAt = counter.stamp;
        counter.stamp = 0;
      }
      table.update(row, counter, this.rankOf(counter, check));
      counter.changed = false;
    } else if (refused) {
      table.raiseRank(row, this.rankOf(counter, check));
    }
    return true;
  }

  private addOrRemove(i: number, check: Check, now: number): void {
    const copy = this.copies[i] as Copy;
    const { counter } = copy;
    const home = copy.home as Home;
    const key: Key = check.key;
    if (!counter.changed) return;
    if (!isEmpty(counter)) {
      if (check.terms.companion === 'block') this.blockZones.add(check.terms.zone.name);
      const table = home.tables.withRoom(home, now);
      table.hasDigests ||= typeof key === 'string' && key.includes('#');
      table.add(copy, counter, this.rankOf(counter, check), typeof key === 'string' ? undefined : nameOf(key, home));
      return;
    }
    const table = home.tables.of(home);
    const row = table ? rowOf(table, key, copy) : -1;
    if (table && row >= 0) table.remove(row);
  }

  private rankOf(counter: Counter, { terms }: Check): number {
    const until = refusedUntil(counter, terms);
    return until > 0 ? until : ++this.tables.latestRank;
  }
}

/** Not if the user has put a method of their own in front, which must get plain checks. */
export function takesHashedKeys(store: Store | undefined): boolean {
  return store?.take === MemoryStore.prototype.take && store.amend === MemoryStore.prototype.amend;
}

/** A row is found as it was made: by a key's raw values, or by its text. The other way is tried if that fails. */
function rowOf(table: Table, key: Key, copy: Copy): number {
  const row = table.find(copy);
  if (row >= 0) return row;
  if (typeof key !== 'string') return table.hasDigests ? table.find(nameOf(key, copy.home as Home)) : -1;
  return table.hasNames && key.includes('#') ? table.findNamed(copy) : -1;
}

/** The fingerprint that the key's text has. */
function nameOf(key: Key, home: Home): Fingerprint {
  const name = { high: 0, low: 0 };
  tabulate(key.toString(), name);
  mix(name, home, name);
  return name;
}

function mayAddBalance({ action, check }: Amendment): boolean {
  return check.terms.zone.isBalance === true && (action === 'charge' || action === 'block');
}

function isEmpty(counter: Counter): boolean {
  return counter.endsAt === 0 && counter.blockedUntil === 0;
}

function blank(counter: Counter): void {
  empty(counter);
  counter.stamp = 0;
  counter.blockedUntil = 0;
  counter.changed = false;
}

/** Asks without an import, which an edge bundler would refuse. */
function isClusterWorker(): boolean {
  const { process } = globalThis as {
    process?: { send?: unknown; getBuiltinModule?(name: string): { isWorker?: boolean } | undefined };
  };
  try {
    return process?.send !== undefined && process.getBuiltinModule?.('cluster')?.isWorker === true;
  } catch {
    // Next.js's edge runtime has stand-ins that throw.
    return false;
  }
}
