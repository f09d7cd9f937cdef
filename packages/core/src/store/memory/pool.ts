import type { Table } from './table.js';
import { Tournament } from './tournament.js';

/** Tables that share room for `mostRows` counters. It finds those that can give some up, without reading them all. */
export class Pool<Member extends Table> {
  rowCount = 0;
  private readonly tables: (Member | undefined)[] = [];
  private readonly sizes: number[] = [];
  private readonly freePlaces: number[] = [];
  private readonly byExpiry = new Tournament();
  /** Sizes are negated, so that the largest wins. */
  private readonly bySize = new Tournament();
  /** The same, without the tables that were found to refuse all their clients. */
  private readonly lenientBySize = new Tournament();
  /** Those tables, by when their first refusal ends. */
  private readonly refusingByEnd = new Tournament();

  /** A majority vote over the keys that found no room: who leads, and by how many. */
  private leader: string | undefined = undefined;
  private lead = 0;

  constructor(readonly mostRows: number) {}

  get isFull(): boolean {
    return this.rowCount >= this.mostRows;
  }

  get tableCount(): number {
    return this.tables.length - this.freePlaces.length;
  }

  /** Returns the table's place. */
  join(table: Member): number {
    const place = this.freePlaces.pop() ?? this.tables.length;
    this.tables[place] = table;
    this.sizes[place] = 0;
    return place;
  }

  leave(place: number): void {
    this.rowCount -= this.sizes[place] as number;
    this.tables[place] = undefined;
    this.freePlaces.push(place);
    for (const it of [this.byExpiry, this.bySize, this.lenientBySize, this.refusingByEnd]) it.clear(place);
  }

  /** Takes note of a table that has changed. */
  update(place: number): void {
    const { rows, expiries } = this.tables[place] as Member;
    this.rowCount += rows.count - (this.sizes[place] as number);
    this.sizes[place] = rows.count;
    this.byExpiry.set(place, expiries.bound);
    this.bySize.set(place, -rows.count);
    this.lenientBySize.set(place, -rows.count);
    this.refusingByEnd.clear(place);
  }

  /** A table that may have a counter that had expired by then. */
  expiring(time: number): Member | undefined {
    return this.byExpiry.lowest <= time ? this.tables[this.byExpiry.winner] : undefined;
  }

  /** Takes note of a rule's key that found no room. Returns the rule that has lately brought most of those. */
  flooderAfter(rule: string): string {
    if (this.lead === 0) this.leader = rule;
    this.lead = Math.min(this.mostRows, this.lead + (this.leader === rule ? 1 : -1));
    return this.leader as string;
  }

  /** There must be a table. */
  largest(): Member {
    return this.tables[this.bySize.winner] as Member;
  }

  /** The largest of those with a client that is within its limit. */
  largestLenient(now: number): Member | undefined {
    while (this.refusingByEnd.lowest <= now) this.update(this.refusingByEnd.winner);
    while (this.lenientBySize.lowest < 0) {
      const place = this.lenientBySize.winner;
      const table = this.tables[place] as Member;
      if (table.ranks.find(now) >= 0) return table;
      this.lenientBySize.clear(place);
      this.refusingByEnd.set(place, table.ranks.bound);
    }
    return undefined;
  }
}
