import { CounterError } from '@headgate/core/store';
import { decideInGroups } from './groups.js';
import type { Ask, Call, Group, Row } from './rows.js';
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
  /** The quickest round trip so far. */
  readonly quickestTripMs: number;
  /** Tells this process's places in line from those of others. */
  readonly id: string;
  /** Answers the call, and lets go of its rows. */
  answer(call: Call, answer: () => void): void;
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
  /** Those that stand if their rows are as expected. By their numbers. */
  private readonly groups = new Map<number, Group>();
  readonly asks: Ask[] = [];
  readonly emptyZones: string[] = [];
  /** The calls that it would write for. */
  readonly writers: Call[] = [];
  /** The places in line that this exchange renews or gives up. */
  readonly spentTurns: string[] = [];
  /** The server's time that the calls were decided at. */
  readonly decidedAt: number;

  /** Calls that need no round trip are answered at once. Unless it `guesses`, a call reads its rows first. */
  constructor(
    calls: readonly Call[],
    private readonly desk: Desk,
    guesses: boolean,
  ) {
    this.decidedAt = desk.serverTimeAt(performance.now());
    this.decide(calls, guesses);
    for (const { rows, emptyZones } of this.newcomers) {
      for (const row of rows) this.askFor(row);
      for (const zone of emptyZones) if (!this.emptyZones.includes(zone)) this.emptyZones.push(zone);
    }
    const wanted: Ask[] = [];
    const read: Ask[] = [];
    for (const ask of this.asked) {
      const { turn, firstInLine } = ask.row;
      if (turn !== undefined) this.spentTurns.push(turn);
      if (standsInLine(firstInLine)) ask.ticket = this.ticketOf(firstInLine);
      (ask.write ? this.asks : ask.ticket ? wanted : read).push(ask);
    }
    for (const ask of wanted.concat(read)) this.asks.push(ask);
  }

  /** Gives the share of newcomers whose rows were as the process knew them, or undefined if there were none. */
  conclude({ reports, isLate, usedZones, version }: Reply, now: number): number | undefined {
    const failed = new Set<number>();
    for (const { ask } of reports) failed.add(ask.group);
    if (usedZones.length > 0) for (const number of this.groups.keys()) if (number < 0) failed.add(number);
    for (const { row, group, ticket = NO_TICKET } of this.asks) {
      const stands = ticket !== NO_TICKET && (group === 0 || failed.has(group));
      if (!isLate) row.turn = stands ? turnName(row.name, ticket) : undefined;
      row.ahead = 0;
      row.isLocked = false;
    }
    for (const report of reports) {
      const group = this.groups.get(report.ask.group);
      // A guess that was merely old is no loss.
      const isLoss = report.ask.write !== undefined && group?.calls[0]?.hasRead === true;
      noteReport(report, isLoss, now, this.desk.quickestTripMs);
    }

    let guessed = 0;
    for (const call of this.newcomers) {
      if (usedZones.length === 0 || !call.emptyZones.some((zone) => usedZones.includes(zone)))
        guessed += noteReading(call);
      // One that may have counted must not be made again.
      else this.desk.answer(call, () => call.reject(call.doubt ? call.doubt.error : new ZonesInUse(usedZones)));
    }
    if (isLate) return undefined;
    for (const [number, group] of this.groups) if (!failed.has(number)) this.accept(group, version);
    return this.newcomers.length > 0 ? guessed / this.newcomers.length : undefined;
  }

  private accept({ calls, answers, changes }: Group, version: number): void {
    for (const { row, bytes, expiresAt } of changes) row.learn(bytes, version, expiresAt);
    for (let i = 0; i < calls.length; i++) this.desk.answer(calls[i] as Call, answers[i] as () => void);
  }

  private decide(calls: readonly Call[], guesses: boolean): void {
    const held: Call[] = [];
    const ready: Call[] = [];
    /** The rows of the calls that have read them, and can write. */
    const known = new Set<Row>();
    for (const call of calls) {
      if (!call.hasRead) this.newcomers.push(call);
      if (isHeld(call)) {
        if (call.hasRead) held.push(call);
      } else if (call.hasRead) {
        for (const row of call.rows) if (row.callsInBatch > 1) known.add(row);
        ready.push(call);
      } else if (known.size > 0 && call.rows.some((row) => known.has(row))) {
        // A newcomer's guess must not spoil their group.
        if (call.rows.every((row) => known.has(row))) ready.push(call);
      } else if (guesses) {
        ready.push(call);
      }
    }
    for (const group of decideInGroups(ready, this.decidedAt)) if (!this.answerFromReading(group)) this.write(group);
    if (held.length === 0) return;
    for (const group of decideInGroups(held, this.decidedAt)) if (!this.answerFromReading(group)) this.wait(group);
  }

  /** A call that changes nothing needs no more than its reading. Gives whether that answers the whole group. */
  private answerFromReading({ calls, answers, changes }: Group): boolean {
    if (changes.length > 0) return false;
    for (const [i, call] of calls.entries()) if (call.hasRead) this.desk.answer(call, answers[i] as () => void);
    return calls.every((call) => call.isAnswered);
  }

  private write(group: Group): void {
    let isGuess = false;
    for (const call of group.calls) {
      isGuess ||= !call.hasRead;
      if (group.changes.length === 0) continue;
      this.writers.push(call);
      joinLines(call);
    }
    const number = (this.groups.size + 1) * (isGuess ? -1 : 1);
    this.groups.set(number, group);
    // A row that has been read, and is not written, needs no second look.
    if (isGuess) for (const row of group.rows) this.askFor(row).group = number;
    for (const change of group.changes) {
      const ask = this.askFor(change.row);
      ask.group = number;
      ask.ticket = NO_TICKET;
      ask.write = change;
    }
  }

  private wait({ calls }: Group): void {
    for (const call of calls) {
      const locked = call.rows.find((row) => row.isLocked);
      const lockedMs = performance.now() - (locked?.lockedSince ?? Number.NaN);
      if (!locked) {
        for (const row of call.rows) if (row.isContested) this.askFor(row);
        joinLines(call);
      } else if (lockedMs >= Math.max(LOCK_WAIT_MS, call.deadline.remainingMs())) {
        this.desk.answer(call, () => call.reject(new CounterError(`another transaction keeps ${locked.name} locked`)));
      } else {
        this.askFor(locked).ticket ??= NO_TICKET;
      }
    }
  }

  private ticketOf({ askedAt }: Call): string {
    return String(this.desk.serverTimeAt(askedAt)).padStart(TIME_DIGITS, '0') + this.desk.id;
  }

  private askFor(row: Row): Ask {
    if (row.ask) return row.ask;
    row.ask = { row, group: 0, ticket: undefined, write: undefined, answer: 'same' };
    this.asked.push(row.ask);
    return row.ask;
  }
}

function isHeld({ rows }: Call): boolean {
  for (const row of rows) if (row.isHeld) return true;
  return false;
}

/** Gives 1 if the call's rows were all as the process knew them, and otherwise 0. */
function noteReading(call: Call): number {
  let guessed = 1;
  call.hasRead = true;
  for (const { ask } of call.rows) {
    if (ask?.answer !== 'same') guessed = 0;
    if (ask?.answer === 'too long') call.hasRead = false;
  }
  return guessed;
}

/** A call whose row is locked stands in no line, where it would hold up the calls for its other rows. */
const standsInLine = (call: Call | undefined): call is Call =>
  call !== undefined && !call.isAnswered && !call.rows.some((row) => row.isLocked);

/** The oldest call of all is first in each of its lines, so processes never wait for each other in a circle. */
function joinLines(call: Call): void {
  for (const row of call.rows) {
    const first = row.firstInLine;
    if (row.isContested && (!standsInLine(first) || call.askedAt < first.askedAt)) row.firstInLine = call;
  }
}

function noteReport(report: Report, isLoss: boolean, now: number, tripMs: number): void {
  const { ask, version, bytes, size, ahead, isLocked } = report;
  const { row } = ask;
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
