import type { Place } from './fair-order.js';
import { Heap } from './heap.js';

interface Occupant {
  readonly place: Place;
  readonly arrival: number;
}

/** One client's waiters of one priority. */
interface Party<Waiter> {
  readonly name: string;
  readonly priority: number;
  /** Oldest first. Some may have left, but not the last. */
  waiters: Waiter[];
  count: number;
  heapIndex: number;
}

function losesBefore(one: Party<Occupant>, other: Party<Occupant>): boolean {
  if (one.priority !== other.priority) return one.priority < other.priority;
  if (one.count !== other.count) return one.count > other.count;
  return (one.waiters.at(-1) as Occupant).arrival > (other.waiters.at(-1) as Occupant).arrival;
}

/** The waiters of one rule, whatever their key. It says who loses a place when there are too many. */
export class Room<Waiter extends Occupant> {
  private readonly partyOf = new Map<Waiter, Party<Waiter>>();
  private readonly byName = new Map<string, Party<Waiter>>();
  private readonly parties = new Heap<Party<Waiter>>(losesBefore);

  get size(): number {
    return this.partyOf.size;
  }

  /** The newest waiter of the lowest priority's busiest client. */
  get loser(): Waiter | undefined {
    return this.parties.top?.waiters.at(-1);
  }

  add(waiter: Waiter): void {
    const { priority, client } = waiter.place;
    const name = `${priority} ${client}`;
    const party = this.byName.get(name) ?? { name, priority, waiters: [], count: 0, heapIndex: -1 };
    this.byName.set(name, party);
    this.partyOf.set(waiter, party);
    party.waiters.push(waiter);
    party.count++;
    this.parties.put(party);
  }

  /** Returns whether it was here. */
  delete(waiter: Waiter): boolean {
    const { partyOf } = this;
    const party = partyOf.get(waiter);
    if (!party) return false;
    partyOf.delete(waiter);
    if (--party.count === 0) {
      this.parties.delete(party);
      return this.byName.delete(party.name);
    }
    if (party.waiters.length > 2 * party.count) party.waiters = party.waiters.filter((it) => partyOf.has(it));
    while (!partyOf.has(party.waiters.at(-1) as Waiter)) party.waiters.pop();
    this.parties.put(party);
    return true;
  }
}
