import { LockedCounters, type RowChange } from '@headgate/core/internal';
import type { Call, Row } from './rows.js';

/** Calls that share rows. Their changes are written together or not at all, whatever becomes of other groups. */
export interface Group {
  readonly calls: Call[];
  /** One for each call. */
  readonly answers: (() => void)[];
  readonly rows: Row[];
  readonly changes: [Row, RowChange][];
}

/** Decides the calls in their order, on what the process knows of their rows. `now` is the server's time. */
export function decideInGroups(calls: readonly Call[], now: number): Group[] {
  const rows: Row[] = [];
  const places = new Map<string, number>();
  /** A forest over the rows' places, with a tree for each group. */
  const parents: number[] = [];
  const placeOf = (row: Row): number => {
    let place = places.get(row.name);
    if (place === undefined) {
      place = rows.push(row) - 1;
      places.set(row.name, place);
      parents.push(place);
    }
    return place;
  };
  const rootOf = (place: number): number => {
    while (parents[place] !== place) place = parents[place] = parents[parents[place] as number] as number;
    return place;
  };
  const firstPlaces = calls.map((call) => {
    const first = rootOf(placeOf(call.rows[0] as Row));
    for (let i = 1; i < call.rows.length; i++) parents[rootOf(placeOf(call.rows[i] as Row))] = first;
    return first;
  });

  const groups: Group[] = [];
  const byRoot = new Array<Group | undefined>(rows.length);
  const groupOf = (place: number): Group => {
    const root = rootOf(place);
    byRoot[root] ??= groups[groups.push({ calls: [], answers: [], rows: [], changes: [] }) - 1];
    return byRoot[root] as Group;
  };
  const counters = new LockedCounters([...places.keys()], { values: rows.map(({ bytes }) => bytes), now });
  calls.forEach((call, i) => {
    const group = groupOf(firstPlaces[i] as number);
    group.calls.push(call);
    group.answers.push(applyAlone(call, counters));
  });
  rows.forEach((row, place) => void groupOf(place).rows.push(row));
  for (const change of counters.changes()) {
    const place = places.get(change.name) as number;
    groupOf(place).changes.push([rows[place] as Row, change]);
  }
  return groups;
}

/** A row that cannot be read fails only the calls that need it. */
function applyAlone(call: Call, counters: LockedCounters): () => void {
  try {
    return call.apply(counters);
  } catch (error) {
    if ((error as Error).name !== 'CounterError') throw error;
    return () => call.reject(error);
  }
}
