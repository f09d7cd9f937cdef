import { Draft, LockedCounters, mapped } from '@headgate/core/internal';
import { EMPTY_ROW_MS } from '../schema.js';
import type { Call, Group, Row, RowOutcome } from './rows.js';

/** What a call gets if its group stands: its job's result, or why one of its rows cannot be read. */
export interface CallOutcome {
  readonly call: Call;
  group: Group;
  result: unknown;
  error: Error | undefined;
}

export interface Outcomes {
  readonly calls: CallOutcome[];
  readonly rows: RowOutcome[];
}

/** Decides the calls in their order, on what the process knows of their rows. `now` is the server's time. */
export function decideInGroups(calls: readonly Call[], now: number, rowNamed: (name: string) => Row): Outcomes {
  const counters = new LockedCounters(now, (name) => (rowNamed(name).outcome as RowOutcome).draft);
  const rows: RowOutcome[] = [];
  const decided = mapped(calls, (call) => applyAlone(call, joinRows(call, rows), counters));
  for (let i = 0; i < decided.length; i++) {
    const outcome = decided[i] as CallOutcome;
    outcome.group = wholeOf(outcome.group);
    if (outcome.call.hasRead) outcome.group.hasReader = true;
    else outcome.group.isGuess = true;
  }
  for (let i = 0; i < rows.length; i++) finish(rows[i] as RowOutcome, now);
  return { calls: decided, rows };
}

/** Puts the call's rows in one group, and adds those to `all` that no earlier call had. */
function joinRows({ rows }: Call, all: RowOutcome[]): Group {
  let group: Group = {
    mergedInto: undefined,
    isGuess: false,
    hasReader: false,
    hasChanges: false,
    number: 0,
    hasFailed: false,
  };
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i] as Row;
    if (row.outcome) {
      const other = wholeOf(row.outcome.group);
      if (other !== group) group.mergedInto = other;
      group = other;
    } else {
      row.outcome = { row, draft: new Draft(row.name, row.bytes), group, change: undefined };
      all.push(row.outcome);
    }
  }
  return group;
}

/** It shortens the way for the next time. */
function wholeOf(part: Group): Group {
  let group = part;
  while (group.mergedInto) {
    group.mergedInto = group.mergedInto.mergedInto ?? group.mergedInto;
    group = group.mergedInto;
  }
  return group;
}

/** A row that cannot be read fails only the calls that need it. */
function applyAlone(call: Call, group: Group, counters: LockedCounters): CallOutcome {
  try {
    return { call, group, result: call.job.apply(counters), error: undefined };
  } catch (error) {
    if ((error as Error).name !== 'CounterError') throw error;
    return { call, group, result: undefined, error: error as Error };
  }
}

function finish(outcome: RowOutcome, now: number): void {
  outcome.row.outcome = undefined;
  outcome.group = wholeOf(outcome.group);
  const change = outcome.draft.end();
  if (!change) return;
  const { name, bytes } = change;
  // To the second, so that most updates of a busy row leave the indexes alone.
  const expiresAt = bytes ? Math.ceil(change.expiresAt / 1000) * 1000 : now + EMPTY_ROW_MS;
  outcome.change = { name, bytes, expiresAt };
  outcome.group.hasChanges = true;
}
