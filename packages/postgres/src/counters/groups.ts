import { LockedCounters } from '@headgate/core/internal';
import { EMPTY_ROW_MS } from '../schema.js';
import type { Call, Group, Row } from './rows.js';

/** Decides the calls in their order, on what the process knows of their rows. `now` is the server's time. */
export function decideInGroups(calls: readonly Call[], now: number): Group[] {
  const rows = joinRows(calls);
  try {
    const names: string[] = [];
    const values: (Uint8Array | undefined)[] = [];
    for (const { name, bytes } of rows) {
      names.push(name);
      values.push(bytes);
    }
    const counters = new LockedCounters(names, { values, now });
    const groups: Group[] = [];
    for (const call of calls) {
      const group = call.rows[0]?.group as Group;
      if (group.calls.push(call) === 1) groups.push(group);
      group.answers.push(applyAlone(call, counters));
    }
    // They come in the order of the names.
    let place = 0;
    for (const { name, bytes, expiresAt } of counters.changes()) {
      while (names[place] !== name) place++;
      const row = rows[place] as Row;
      // To the second, so that most updates of a busy row leave the indexes alone.
      const until = bytes ? Math.ceil(expiresAt / 1000) * 1000 : now + EMPTY_ROW_MS;
      row.group?.changes.push({ row, bytes, expiresAt: until });
    }
    return groups;
  } finally {
    for (const row of rows) row.group = undefined;
  }
}

/** Gives the rows of each call one `group`, and lists each row once. */
function joinRows(calls: readonly Call[]): Row[] {
  const all: Row[] = [];
  for (const { rows } of calls) {
    let group: Group | undefined;
    for (const row of rows) if (row.group) group = group ? merge(group, row.group) : row.group;
    group ??= { calls: [], answers: [], rows: [], changes: [] };
    for (const row of rows) {
      if (row.group) continue;
      row.group = group;
      group.rows.push(row);
      all.push(row);
    }
  }
  return all;
}

function merge(group: Group, other: Group): Group {
  if (group === other) return group;
  if (group.rows.length < other.rows.length) return merge(other, group);
  for (const row of other.rows) {
    row.group = group;
    group.rows.push(row);
  }
  return group;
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
