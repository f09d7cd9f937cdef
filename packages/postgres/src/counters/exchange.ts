import { CounterError } from '@headgate/core/store';
import { EMPTY_ROW_MS } from '../schema.js';
import { decideInGroups, type Group } from './groups.js';
import type { Row } from './rows.js';
import { type Call, hasRead } from './rows.js';
import { type Ask, NO_TICKET, type Reply, type Report, turnName } from './swap.js';

const NO_BYTES = new Uint8Array(0);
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
  /** Those that stand if their rows are as expected. */
  private readonly groups: Group[] = [];
  /** In the order of `asks`. */
  private readonly rows: Row[];
  readonly asks: Ask[];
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
    const polling = this.decide(calls, guesses);
    for (const call of calls) {
      if (call.isAnswered) continue;
      for (const row of call.rows) if (row.isContested || !polling.has(call)) this.askFor(row);
    }
    const [written, wanted, read]: [Row[], Row[], Row[]] = [[], [], []];
    for (const [row, ask] of this.asked) {
      if (row.turn !== undefined) this.spentTurns.push(row.turn);
      if (standsInLine(row.firstInLine)) ask.ticket = this.ticketOf(row.firstInLine);
      (ask.write ? written : ask.ticket ? wanted : read).push(row);
    }
    this.rows = written.concat(wanted, read);
    this.asks = this.rows.map((row) => this.asked.get(row) as Ask);
  }

  /** The calls that this exchange would write for. */
  get writers(): Call[] {
    return this.groups.flatMap(({ calls, changes }) => (changes.length > 0 ? calls : []));
  }

  /** The share of newcomers whose rows were as the process knew them. Undefined if there were none. */
  shareGuessed({ reports }: Reply): number | undefined {
    const amiss = new Set(Array.from(reports.keys(), (place) => this.rows[place]));
    const right = this.newcomers.filter(({ rows }) => !rows.some((row) => amiss.has(row)));
    return this.newcomers.length > 0 ? right.length / this.newcomers.length : undefined;
  }

  conclude({ reports, isLate, version }: Reply, sentAt: number, now: number): void {
    const failed = new Set<number>();
    for (const place of reports.keys()) failed.add((this.asks[place] as Ask).group);
    // A guess that was merely old is no loss.
    const lost = new Set([...failed].filter((group) => this.wasInformed(this.groups[group - 1])));
    this.rows.forEach((row, place) => {
      const { group, ticket = NO_TICKET } = this.asks[place] as Ask;
      const report = reports.get(place);
      const stands = ticket !== NO_TICKET && (group === 0 || failed.has(group));
      if (!isLate) row.turn = stands ? turnName(row.name, ticket) : undefined;
      row.ahead = 0;
      row.isLocked = false;
      if (report) noteReport(row, report, lost.has(group), now, this.desk.quickestTripMs);
      if (!report || report.version === row.version) row.seenAt = sentAt;
    });
    if (isLate) return;
    this.groups.forEach(({ calls, answers, changes }, i) => {
      if (failed.has(i + 1)) return;
      for (const [row, { bytes }] of changes) row.learn(bytes, version, this.asked.get(row)?.write?.expiresAt ?? 0);
      calls.forEach((call, j) => void this.desk.answer(call, answers[j] as () => void));
    });
  }

  private wasInformed(group: Group | undefined): boolean {
    return group !== undefined && group.changes.length > 0 && group.calls.some(hasRead);
  }

  /** Gives the calls that only wait for a contested row. */
  private decide(calls: readonly Call[], guesses: boolean): Set<Call> {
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
    return new Set(held);
  }

  /** A call that changes nothing needs no more than its reading. Gives whether that answers the whole group. */
  private answerFromReading({ calls, answers, changes }: Group): boolean {
    if (changes.length > 0) return false;
    calls.forEach((call, i) => void (hasRead(call) && this.desk.answer(call, answers[i] as () => void)));
    return calls.every((call) => call.isAnswered);
  }

  private write(group: Group): void {
    const number = this.groups.push(group);
    for (const row of group.rows) this.askFor(row).group = number;
    if (group.changes.length === 0) return;
    for (const [row, { bytes, expiresAt }] of group.changes) {
      const ask = this.askFor(row);
      ask.ticket = NO_TICKET;
      // To the second, so that most updates of a busy row leave the indexes alone.
      const until = bytes ? Math.ceil(expiresAt / 1000) * 1000 : this.decidedAt + EMPTY_ROW_MS;
      ask.write = { bytes: bytes ?? NO_BYTES, expiresAt: until };
    }
    for (const call of group.calls) joinLines(call);
  }

  private wait({ calls }: Group): void {
    for (const call of calls) {
      const locked = call.rows.find((row) => row.isLocked);
      const lockedMs = performance.now() - (locked?.lockedSince ?? Number.NaN);
      if (!locked) {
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
      ask = { name: row.name, version: row.version, size: row.size, group: 0, ticket: undefined, write: undefined };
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
