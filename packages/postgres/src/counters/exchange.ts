import { CounterError } from '@headgate/core/store';
import { decideInGroups, type Group } from './groups.js';
import type { Row } from './rows.js';
import { type Call, hasRead } from './rows.js';
import { type Ask, NO_TICKET, type Reply, type Report, turnName } from './swap.js';

/** How long a call waits for a row that stays locked, unless its timeout is longer. With the last pause, a second. */
const LOCK_WAIT_MS = 900;
/** Between two looks at a line that moves, and at one that stands still. */
const LONGEST_PAUSE_MS = 200;
const LONGEST_STILL_PAUSE_MS = 50;
/** Enough for epoch ms, so that tickets sort by their time. */
const TIME_DIGITS = 15;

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
  private readonly asked = new Map<Row, Ask>();
  /** The calls that have not read their rows. */
  private readonly newcomers: Call[] = [];
  /** The groups that write from a reading. If they fail, it is no mere old guess, and others contest the row. */
  private readonly informed = new Set<number>();
  /** Those that stand if their rows are as expected. */
  private readonly groups: Group[] = [];
  readonly asks: Ask[] = [];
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
    for (const call of this.newcomers) for (const row of call.rows) this.askFor(row);
    const [wanted, read]: [Ask[], Ask[]] = [[], []];
    for (const ask of this.asked.values()) {
      const { turn, firstInLine } = ask.row;
      if (turn !== undefined) this.spentTurns.push(turn);
      if (standsInLine(firstInLine)) ask.ticket = this.ticketOf(firstInLine);
      (ask.write ? this.asks : ask.ticket ? wanted : read).push(ask);
    }
    for (const ask of wanted) this.asks.push(ask);
    for (const ask of read) this.asks.push(ask);
  }

  /** Gives the share of newcomers whose rows were as the process knew them, or undefined if there were none. */
  conclude({ reports, isLate, version }: Reply, sentAt: number, now: number): number | undefined {
    const failed = new Set<number>();
    for (const ask of reports.keys()) failed.add(ask.group);
    for (const ask of this.asks) {
      const { row, group, ticket = NO_TICKET } = ask;
      const report = reports.get(ask);
      const stands = ticket !== NO_TICKET && (group === 0 || failed.has(group));
      if (!isLate) row.turn = stands ? turnName(row.name, ticket) : undefined;
      row.ahead = 0;
      row.isLocked = false;
      if (report) noteReport(row, report, this.informed.has(group), now, this.desk.quickestTripMs);
      if (!report || report.version === row.version) row.seenAt = sentAt;
    }
    const isAmiss = (row: Row): boolean => reports.has(this.asked.get(row) as Ask);
    const wrong = reports.size > 0 ? this.newcomers.filter(({ rows }) => rows.some(isAmiss)).length : 0;
    for (let i = 0; i < this.groups.length; i++)
      if (!isLate && !failed.has(i + 1)) this.accept(this.groups[i] as Group, version);
    return this.newcomers.length > 0 ? 1 - wrong / this.newcomers.length : undefined;
  }

  private accept({ calls, answers, changes }: Group, version: number): void {
    for (const { row, bytes, expiresAt } of changes) row.learn(bytes, version, expiresAt);
    for (let i = 0; i < calls.length; i++) this.desk.answer(calls[i] as Call, answers[i] as () => void);
  }

  private decide(calls: readonly Call[], guesses: boolean): void {
    const [held, free]: [Call[], Call[]] = [[], []];
    const known = new Set<Row>();
    for (const call of calls) {
      const isHeld = call.rows.some((row) => row.isHeld);
      if (!isHeld) free.push(call);
      if (!hasRead(call)) this.newcomers.push(call);
      else if (isHeld) held.push(call);
      else for (const row of call.rows) known.add(row);
    }
    const isKnown = (row: Row): boolean => known.has(row);
    // A newcomer's guess must not spoil the group of a call that has read its rows.
    const ready = free.filter(({ rows }) => rows.every(isKnown) || (guesses && !rows.some(isKnown)));
    for (const group of decideInGroups(ready, this.decidedAt)) if (!this.answerFromReading(group)) this.write(group);
    if (held.length > 0) {
      for (const group of decideInGroups(held, this.decidedAt)) if (!this.answerFromReading(group)) this.wait(group);
    }
  }

  /** A call that changes nothing needs no more than its reading. Gives whether that answers the whole group. */
  private answerFromReading({ calls, answers, changes }: Group): boolean {
    if (changes.length > 0) return false;
    for (const [i, call] of calls.entries()) if (hasRead(call)) this.desk.answer(call, answers[i] as () => void);
    return calls.every((call) => call.isAnswered);
  }

  private write(group: Group): void {
    const number = this.groups.push(group);
    const informed = group.calls.filter(hasRead).length;
    // A row that is only read needs no second look.
    if (informed < group.calls.length) for (const row of group.rows) this.askFor(row).group = number;
    if (group.changes.length === 0) return;
    if (informed > 0) this.informed.add(number);
    for (const change of group.changes) {
      const ask = this.askFor(change.row);
      ask.group = number;
      ask.ticket = NO_TICKET;
      ask.write = change;
    }
    for (const call of group.calls) {
      this.writers.push(call);
      joinLines(call);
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
    let ask = this.asked.get(row);
    if (!ask) {
      ask = { row, group: 0, ticket: undefined, write: undefined };
      this.asked.set(row, ask);
    }
    return ask;
  }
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

function noteReport(row: Row, report: Report, isLoss: boolean, now: number, tripMs: number): void {
  const { version, bytes, size, ahead, isLocked } = report;
  if (isLoss || isLocked || ahead > 0) row.lose(now, ahead > 0);
  if (version !== row.version) {
    row.movedAt = now;
    row.size = size;
    if (bytes || size === 0) row.learn(bytes, version, report.expiresAt);
  }
  row.ahead = ahead;
  row.isLocked = isLocked && row.isContested;
  row.lockedSince = isLocked ? (row.lockedSince ?? now) : undefined;
  if (!row.isHeld) return;
  // Each process ahead needs a round trip, and a line that stands still is looked at less and less often.
  const stillMs = Math.min(LONGEST_STILL_PAUSE_MS, (now - row.movedAt) / 4);
  row.pausedUntil = now + Math.max(stillMs, Math.min(LONGEST_PAUSE_MS, (ahead - 1) * tripMs));
}
