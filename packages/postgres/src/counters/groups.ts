import { LockedCounters } from '@headgate/core/internal';
import { EMPTY_ROW_MS } from '../schema.js';
import type { Call, Row } from './rows.js';
import type { Change } from './swap.js';

/** Calls that share rows. Their changes are written together or not at all, whatever becomes of other groups. */
export interface Group {
  readonly calls: Call[];
  /** One for each call. */
  readonly answers: (() => void)[];
  readonly rows: Row[];
  readonly changes: Change[];
}

/** Decides the calls in their order, on what the process knows of their rows. `now` is the server's time. */
export function decideInGroups(calls: readonly Call[], now: number): Group[] {
  const groups = groupsOf(calls);
  for (const { calls, rows, answers, changes } of groups) {
    const [names, values]: [string[], (Uint8Array | undefined)[]] = [[], []];
    for (const { name, bytes } of rows) {
      names.push(name);
      values.push(bytes);
    }
    const counters = new LockedCounters(names, { values, now });
    for (const call of calls) answers.push(applyAlone(call, counters));
    // They come in the order of the names.
    let place = 0;
    for (const { name, bytes, expiresAt } of counters.changes()) {
      place = names.indexOf(name, place);
      // To the second, so that most updates of a busy row leave the indexes alone.
      const until = bytes ? Math.ceil(expiresAt / 1000) * 1000 : now + EMPTY_ROW_MS;
      changes.push({ row: rows[place] as Row, bytes, expiresAt: until });
    }
  }
  return groups;
}

function groupsOf(calls: readonly Call[]): Group[] {
  /** By row, the place of the first call that needs it. */
  const firsts = new Map<Row, number>();
  /** A forest over the calls' places, with a tree for each group. Its root is its earliest call. */
  const parents: number[] = [];
  const rootOf = (start: number): number => {
    let place = start;
    while (parents[place] !== place) place = parents[place] = parents[parents[place] as number] as number;
    return place;
  };
  for (const { rows } of calls) {
    const place = parents.push(parents.length) - 1;
    for (const row of rows) {
      const first = firsts.get(row);
      if (first === undefined) {
        firsts.set(row, place);
      } else {
        const [own, other] = [rootOf(place), rootOf(first)];
        parents[Math.max(own, other)] = Math.min(own, other);
      }
    }
  }

  const groups: Group[] = [];
  const byPlace: Group[] = [];
  for (const call of calls) {
    const place = byPlace.length;
    const root = rootOf(place);
    const group = root < place ? (byPlace[root] as Group) : { calls: [], answers: [], rows: [], changes: [] };
    if (root === place) groups.push(group);
    byPlace.push(group);
    group.calls.push(call);
    for (const row of call.rows) if (firsts.get(row) === place) group.rows.push(row);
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
