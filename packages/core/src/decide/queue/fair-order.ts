import { Heap } from './heap.js';

/** A client that has no waiter is remembered while it is ahead of its share, up to this many in a priority. */
const MOST_REMEMBERED = 4096;

/** What decides a waiter's turn. */
export interface Place {
  readonly priority: number;
  /** Its value of `fairBy`. */
  readonly client: string;
  readonly cost: number;
}

/** A waiter, with the fields that only the order writes. */
export interface Ordered {
  readonly place: Place;
  readonly arrival: number;
  client: Client | undefined;
  ahead: Ordered | undefined;
  behind: Ordered | undefined;
}

interface Level {
  readonly priority: number;
  readonly clients: Map<string, Client>;
  /** The `served` at which a newcomer starts, so that having been away earns nothing. */
  floor: number;
  /** How many times over the waiters could have had a turn since the floor last rose. */
  rounds: number;
  units: number;
}

interface Client {
  readonly level: Level;
  readonly name: string;
  readonly arrival: number;
  /** The cost of its turns so far. */
  served: number;
  /** It has had no turn lately, and so goes first among equals. */
  isNew: boolean;
  units: number;
  turnsOpen: number;
  first: Ordered | undefined;
  last: Ordered | undefined;
  heapIndex: number;
}

const weightOf = ({ place }: Ordered): number => Math.max(1, place.cost);

function goesBefore(one: Client, other: Client): boolean {
  if (one.level !== other.level) return one.level.priority > other.level.priority;
  if (one.served !== other.served) return one.served < other.served;
  return one.isNew === other.isNew ? one.arrival < other.arrival : one.isNew;
}

/** Start-time fair queueing: the highest priority goes first, and within it the client that has had the least. */
export class FairOrder<Waiter extends Ordered> {
  /** The waiters that have no turn, and their cost. */
  size = 0;
  units = 0;
  private arrivals = 0;
  private readonly levels = new Map<number, Level>();
  private readonly clients = new Heap(goesBefore);

  add(waiter: Waiter, priority = waiter.place.priority): void {
    const name = waiter.place.client;
    const level = this.levels.get(priority) ?? { priority, clients: new Map(), floor: 0, rounds: 0, units: 0 };
    const client = level.clients.get(name) ?? newClient(level, name, ++this.arrivals);
    this.levels.set(priority, level);
    level.clients.set(name, client);
    if (!client.first && client.turnsOpen === 0) client.served = Math.max(client.served, level.floor);
    waiter.client = client;
    this.link(waiter, client);
  }

  /** The waiter whose turn is next. */
  next(isNewestFirst = false): Waiter | undefined {
    if (this.size === 0) return undefined;
    for (;;) {
      const client = this.clients.top as Client;
      if (client.first) return (isNewestFirst ? client.last : client.first) as Waiter;
      this.forget(client);
    }
  }

  /** Gives a waiter its turn. `endTurn` or `putBack` must follow. */
  beginTurn(waiter: Waiter): void {
    const client = waiter.client as Client;
    this.unlink(waiter, client);
    client.turnsOpen++;
    client.served += weightOf(waiter);
    this.clients.put(client);
  }

  /** The turn has come to nothing, and the waiter has its old place again. */
  putBack(waiter: Waiter): void {
    const client = waiter.client as Client;
    client.turnsOpen--;
    client.served -= weightOf(waiter);
    this.link(waiter, client);
  }

  endTurn(waiter: Waiter, wasServed: boolean): void {
    const client = waiter.client as Client;
    const weight = weightOf(waiter);
    if (wasServed) this.raiseFloor(client.level, client.turnsOpen > 1 ? 0 : client.served - weight, weight);
    else client.served -= weight;
    client.isNew &&= !wasServed;
    client.turnsOpen--;
    this.tidy(client);
  }

  /** For a waiter that has no turn. */
  remove(waiter: Waiter): void {
    this.unlink(waiter, waiter.client as Client);
    this.tidy(waiter.client as Client);
  }

  /** The cost of a client's last waiter, and at least that of those that go before it. */
  unitsUpTo(waiter: Waiter): number {
    const own = waiter.client as Client;
    const start = own.served + own.units - waiter.place.cost;
    let units = own.units;
    for (const level of this.levels.values()) if (level.priority > own.level.priority) units += level.units;
    for (const other of own.level.clients.values()) {
      const isBefore = other.served < start || (other.served === start && other.arrival < own.arrival && other.isNew);
      if (other === own || !other.first || !isBefore) continue;
      units += Math.min(other.units, Math.max(other.first.place.cost, Math.ceil(start - other.served)));
    }
    return units;
  }

  /** It rises even if only newcomers are served, so that they cannot starve the others. */
  private raiseFloor(level: Level, start: number, weight: number): void {
    level.rounds += 1 / (this.size + 1);
    if (start <= level.floor && level.rounds < 2) return;
    level.floor = start > level.floor ? start : level.floor + weight;
    level.rounds = 0;
  }

  private link(waiter: Ordered, client: Client): void {
    const ahead = aheadOf(waiter, client);
    const behind = ahead ? ahead.behind : client.first;
    waiter.ahead = ahead;
    waiter.behind = behind;
    if (ahead) ahead.behind = waiter;
    else client.first = waiter;
    if (behind) behind.ahead = waiter;
    else client.last = waiter;
    this.count(client, 1, waiter.place.cost);
    this.clients.put(client);
  }

  private unlink(waiter: Ordered, client: Client): void {
    const { ahead, behind } = waiter;
    waiter.ahead = undefined;
    waiter.behind = undefined;
    if (ahead) ahead.behind = behind;
    else client.first = behind;
    if (behind) behind.ahead = ahead;
    else client.last = ahead;
    this.count(client, -1, -waiter.place.cost);
  }

  private count(client: Client, waiters: number, units: number): void {
    this.size += waiters;
    // Huge costs are added inexactly, and must leave no remainder behind.
    this.units = this.size === 0 ? 0 : this.units + units;
    client.level.units = this.size === 0 ? 0 : client.level.units + units;
    client.units = client.first ? client.units + units : 0;
  }

  private tidy(client: Client): void {
    const { floor, clients } = client.level;
    if (client.first || (client.served > floor && clients.size <= MOST_REMEMBERED)) this.clients.put(client);
    else this.forget(client);
  }

  private forget(client: Client): void {
    const { clients, priority } = client.level;
    this.clients.delete(client);
    if (client.turnsOpen > 0) return;
    clients.delete(client.name);
    if (clients.size === 0) this.levels.delete(priority);
  }
}

/** A waiter is usually the newest or among the oldest, so this looks from both ends. */
function aheadOf({ arrival }: Ordered, { first, last }: Client): Ordered | undefined {
  for (let older = first, newer = last; older && newer; older = older.behind, newer = newer.ahead) {
    if (newer.arrival < arrival) return newer;
    if (older.arrival > arrival) return older.ahead;
  }
  return undefined;
}

function newClient(level: Level, name: string, arrival: number): Client {
  return {
    level,
    name,
    arrival,
    served: 0,
    isNew: true,
    units: 0,
    turnsOpen: 0,
    first: undefined,
    last: undefined,
    heapIndex: -1,
  };
}
