import { CounterError } from '@headgate/core/store';
import { type CallOutcome, decideInGroups } from './groups.js';
import type { Guesses } from './guesses.js';
import type { Ask, Call, Row, RowOutcome } from './rows.js';
import { NO_TICKET, type Reply, type Report, turnName } from './swap.js';

/** How long a call waits for a row that stays locked, unless its timeout is longer. With the last pause, a second. */
const LOCK_WAIT_MS = 900;
/** Between two looks at a line that moves, and at one that stands still. */
const LONGEST_PAUSE_MS = 200;
const LONGEST_STILL_PAUSE_MS = 50;
/** Enough for epoch ms, so that tickets sort by their time. */
const TIME_DIGITS = 15;

/** A call has left out the rows of zones that are not empty after all. Nothing of it was written. */
export class ZonesInUse {
  constructor(readonly zones: readonly string[]) {}
}

/** What an exchange needs of its store. */
export interface Desk {
  /** Tells this process's places in line from those of others. */
  readonly id: string;
  /** One that an unanswered call needs. */
  readonly rowNamed: (name: string) => Row;
  /** Each lets go of the call's rows, and does nothing for a call that has its answer. */
  answer(call: Call, result: unknown): void;
  fail(call: Call, error: unknown): void;
  /** The server's time at a time by `performance.now()`, in whole epoch ms. */
  serverTimeAt(localTime: number): number;
}

/**
 * One round trip for several calls. It decides them on the rows as the process knows them, and asks the server to write
 * each group whose rows are still so. The calls of the other groups learn the present rows, and go in a later exchange.
 */
export class Exchange {
  private readonly asked: Ask[] = [];
  /** The calls that have not read their rows. */
  private readonly newcomers: Call[] = [];
  /** Those that stand if their groups' rows are as expected. */
  private readonly pending: CallOutcome[] = [];
  readonly asks: Ask[];
  readonly emptyZones: string[] = [];
  /** The calls that it would write for. */
  readonly writers: Call[] = [];
  /** The places in line that this exchange renews or gives up. */
  readonly spentTurns: string[] = [];
  /** The server's time that the calls were decided at. */
  readonly decidedAt: number;

  /** Calls that need no round trip are answered at once. With `readsFirst`, no call is a guess. */
  constructor(
    calls: readonly Call[],
    private readonly desk: Desk,
    private readonly guesses: Guesses,
    readsFirst: boolean,
  ) {
    this.decidedAt = desk.serverTimeAt(performance.now());
    this.decide(calls, readsFirst);
    this.newcomers.forEach(this.read, this);
    const written: Ask[] = [];
    const wanted: Ask[] = [];
    const read: Ask[] = [];
    for (let i = 0; i < this.asked.length; i++) {
      const ask = this.asked[i] as Ask;
      const { turn, firstInLine } = ask.row;
      if (turn !== undefined) this.spentTurns.push(turn);
      if (standsInLine(firstInLine)) ask.ticket = this.ticketOf(firstInLine);
      (ask.write ? written : ask.ticket ? wanted : read).push(ask);
    }
    this.asks = written.concat(wanted, read);
  }

  conclude(reply: Reply, now: number, quickestTripMs: number): void {
    const { reports, isLate, usedZones } = reply;
    const { asks, newcomers, pending, desk } = this;
    for (let i = 0; i < reports.length; i++) {
      const { group } = (reports[i] as Report).ask;
      if (group) group.hasFailed = true;
    }
    for (let i = 0; i < asks.length; i++) noteAsked(asks[i] as Ask, reply);
    for (let i = 0; i < reports.length; i++) noteReport(reports[i] as Report, now, quickestTripMs);

    for (let i = 0; i < newcomers.length; i++) {
      const call = newcomers[i] as Call;
      if (usedZones.length === 0 || !call.job.emptyZones.some((zone) => usedZones.includes(zone)))
        this.guesses.note(call, noteReading(call));
      // One that may have counted must not be made again.
      else desk.fail(call, call.doubt ? call.doubt.error : new ZonesInUse(usedZones));
    }
    if (isLate) return;
    for (let i = 0; i < pending.length; i++) {
      const outcome = pending[i] as CallOutcome;
      if (!outcome.group.hasFailed) this.answer(outcome);
    }
  }

  private decide(calls: readonly Call[], readsFirst: boolean): void {
    const held: Call[] = [];
    const ready: Call[] = [];
    /** The rows of the calls that have read them, and can write. */
    const known = new Set<Row>();
    for (let i = 0; i < calls.length; i++) {
      const call = calls[i] as Call;
      if (!call.hasRead) this.newcomers.push(call);
      if (call.rows.some(isHeld)) {
        if (call.hasRead) held.push(call);
      } else if (call.hasRead) {
        if (call.rows.some(isShared)) for (const row of call.rows) if (isShared(row)) known.add(row);
        ready.push(call);
      } else if (known.size > 0 && call.rows.some(known.has, known)) {
        // A newcomer's guess must not spoil their group.
        if (call.rows.every(known.has, known)) ready.push(call);
      } else if (!readsFirst && this.guesses.isWorthMaking(call)) {
        ready.push(call);
      }
    }
    const outcomes = decideInGroups(ready, this.decidedAt, this.desk.rowNamed);
    outcomes.calls.forEach(this.propose, this);
    outcomes.rows.forEach(this.expect, this);
    if (held.length > 0) decideInGroups(held, this.decidedAt, this.desk.rowNamed).calls.forEach(this.wait, this);
  }

  /** A call that changes nothing needs no more than its reading. */
  private propose(outcome: CallOutcome): void {
    const { call, group } = outcome;
    if (!group.hasChanges && call.hasRead) return void this.answer(outcome);
    const place = this.pending.push(outcome);
    group.number ||= group.isGuess ? -place : place;
    if (!group.hasChanges) return;
    this.writers.push(call);
    joinLines(call);
  }

  /** A row that has been read, and is not written, needs no second look. */
  private expect({ row, group, change }: RowOutcome): void {
    if (!change && !group.isGuess) return;
    const ask = this.askFor(row);
    ask.group = group;
    ask.write = change;
    if (change) ask.ticket = NO_TICKET;
  }

  private read({ rows, job: { emptyZones } }: Call): void {
    rows.forEach(this.askFor, this);
    for (let i = 0; i < emptyZones.length; i++) {
      const zone = emptyZones[i] as string;
      if (!this.emptyZones.includes(zone)) this.emptyZones.push(zone);
    }
  }

  private wait(outcome: CallOutcome): void {
    const { call, group } = outcome;
    if (!group.hasChanges) return void this.answer(outcome);
    const locked = call.rows.find((row) => row.isLocked);
    const lockedMs = performance.now() - (locked?.lockedSince ?? Number.NaN);
    if (!locked) {
      for (const row of call.rows) if (row.isContested) this.askFor(row);
      joinLines(call);
    } else if (lockedMs >= Math.max(LOCK_WAIT_MS, call.deadline.remainingMs())) {
      this.desk.fail(call, new CounterError(`another transaction keeps ${locked.name} locked`));
    } else {
      this.askFor(locked).ticket ??= NO_TICKET;
    }
  }

  private answer({ call, result, error }: CallOutcome): void {
    if (error) this.desk.fail(call, error);
    else this.desk.answer(call, result);
  }

  private ticketOf({ askedAt }: Call): string {
    return String(this.desk.serverTimeAt(askedAt)).padStart(TIME_DIGITS, '0') + this.desk.id;
  }

  private askFor(row: Row): Ask {
    if (row.ask) return row.ask;
    row.ask = { row, group: undefined, ticket: undefined, write: undefined, answer: 'same' };
    this.asked.push(row.ask);
    return row.ask;
  }
}

const isHeld = (row: Row): boolean => row.isHeld;
const isShared = (row: Row): boolean => row.callsInBatch > 1;

/** What holds for a row unless a report says otherwise. The groups with a report have failed by now. */
function noteAsked({ row, group, ticket = NO_TICKET, write }: Ask, { isLate, usedZones, version }: Reply): void {
  if (group?.isGuess && usedZones.length > 0) group.hasFailed = true;
  row.ahead = 0;
  row.isLocked = false;
  if (isLate) return;
  const isAccepted = group?.hasFailed === false;
  row.turn = isAccepted || ticket === NO_TICKET ? undefined : turnName(row.name, ticket);
  if (isAccepted && write) row.learn(write.bytes, version, write.expiresAt);
}

/** Gives whether the call's rows were all as the process knew them. */
function noteReading(call: Call): boolean {
  let wereSame = true;
  call.hasRead = true;
  for (let i = 0; i < call.rows.length; i++) {
    const { ask } = call.rows[i] as Row;
    if (ask?.answer !== 'same') wereSame = false;
    if (ask?.answer === 'too long') call.hasRead = false;
  }
  return wereSame;
}

/** A call whose row is locked stands in no line, where it would hold up the calls for its other rows. */
const standsInLine = (call: Call | undefined): call is Call =>
  call !== undefined && !call.isAnswered && !call.rows.some((row) => row.isLocked);

/** The oldest call of all is first in each of its lines, so processes never wait for each other in a circle. */
function joinLines(call: Call): void {
  for (let i = 0; i < call.rows.length; i++) {
    const row = call.rows[i] as Row;
    const first = row.firstInLine;
    if (row.isContested && (!standsInLine(first) || call.askedAt < first.askedAt)) row.firstInLine = call;
  }
}

function noteReport(report: Report, now: number, tripMs: number): void {
  const { ask, version, bytes, size, ahead, isLocked } = report;
  const { row } = ask;
  // A guess that was merely old is no loss.
  const isLoss = ask.write !== undefined && ask.group?.hasReader === true;
  if (isLoss || isLocked || ahead > 0) row.lose(now, ahead > 0);
  if (version !== row.version) {
    row.movedAt = now;
    row.size = size;
    ask.answer = bytes || size === 0 ? 'changed' : 'too long';
    if (ask.answer === 'changed') row.learn(bytes, version, report.expiresAt);
  }
  row.ahead = ahead;
  row.isLocked = isLocked && row.isContested;
  row.lockedSince = isLocked ? (row.lockedSince ?? now) : undefined;
  if (!row.isHeld) return;
  // Each process ahead needs a round trip, and a line that stands still is looked at less and less often.
  const stillMs = Math.min(LONGEST_STILL_PAUSE_MS, (now - row.movedAt) / 4);
  row.pausedUntil = now + Math.max(stillMs, Math.min(LONGEST_PAUSE_MS, (ahead - 1) * tripMs));
}
