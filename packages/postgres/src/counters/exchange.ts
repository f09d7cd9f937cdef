import { CounterError } from '@headgate/core/store';
import { EMPTY_ROW_MS } from '../schema.js';
import { type Call, hasRead } from './call.js';
import { decideInGroups, type Group } from './groups.js';
import type { Row } from './rows.js';
import { type Ask, NO_TICKET, type Reply, type Report, turnName } from './swap.js';

const NO_BYTES = new Uint8Array(0);
/** How long a call waits for a row that stays locked, unless its timeout is longer. With the last pause, a second. */
const LOCK_WAIT_MS = 900;
const LONGEST_PAUSE_MS = 50;
/** Enough for epoch ms, so that tickets sort by their time. */
const TIME_DIGITS = 15;

/** What an exchange needs of its store. */
export interface Desk {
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
  /** Those that stand if their rows are as expected. */
  private readonly groups: Group[] = [];
  /** In the order of `asks`. */
  private readonly rows: Row[];
  readonly asks: Ask[];
  /** The places in line that this exchange renews or gives up. */
  readonly spentTurns: string[] = [];
  /** The server's time that the calls were decided at. */
  readonly decidedAt: number;

  /** Calls that need no round trip are answered at once. With `readsOnly`, none is decided. */
  constructor(
    calls: readonly Call[],
    private readonly desk: Desk,
    readsOnly: boolean,
  ) {
    this.decidedAt = desk.serverTimeAt(performance.now());
    if (!readsOnly) this.decide(calls);
    for (const call of calls) if (!call.isAnswered) for (const row of call.rows) this.askFor(row);
    const [written, wanted, read]: [Row[], Row[], Row[]] = [[], [], []];
    for (const [row, { write, ticket }] of this.asked) {
      (write ? written : ticket ? wanted : read).push(row);
      if (row.turn !== undefined) this.spentTurns.push(row.turn);
    }
    this.rows = written.concat(wanted, read);
    this.asks = this.rows.map((row) => this.asked.get(row) as Ask);
  }

  /** The calls that this exchange would write for. */
  get writers(): Call[] {
    return this.groups.flatMap(({ calls, changes }) => (changes.length > 0 ? calls : []));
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
      if (report) noteReport(row, report, lost.has(group), now, now - sentAt);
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

  private decide(calls: readonly Call[]): void {
    const [held, free]: [Call[], Call[]] = [[], []];
    const known = new Set<Row>();
    for (const call of calls) {
      const isHeld = call.rows.some((row) => row.isHeld);
      if (!isHeld) free.push(call);
      if (!hasRead(call)) continue;
      if (isHeld) held.push(call);
      else for (const row of call.rows) known.add(row);
    }
    // A newcomer's guess must not spoil the group of a call that has read its rows, so the newcomer only reads.
    const spoils = ({ rows }: Call): boolean =>
      rows.some((row) => known.has(row)) && !rows.every((row) => known.has(row));
    const ready = known.size > 0 ? free.filter((call) => !spoils(call)) : free;
    for (const group of decideInGroups(ready, this.decidedAt)) if (!this.answerFromReading(group)) this.write(group);
    if (held.length === 0) return;
    for (const group of decideInGroups(held, this.decidedAt)) if (!this.answerFromReading(group)) this.wait(group);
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
    for (const call of group.calls) this.standInLine(call);
  }

  /** A call whose row is locked stands in no line, where it would hold up the calls for its other rows. */
  private wait({ calls }: Group): void {
    for (const call of calls) {
      const locked = call.rows.find((row) => row.isLocked);
      const lockedMs = performance.now() - (locked?.lockedSince ?? Number.NaN);
      if (!locked) {
        this.standInLine(call);
      } else if (lockedMs >= Math.max(LOCK_WAIT_MS, call.deadline.remainingMs())) {
        this.desk.answer(call, () => call.reject(new CounterError(`another transaction keeps ${locked.name} locked`)));
      } else {
        this.askFor(locked).ticket ??= NO_TICKET;
      }
    }
  }

  /** The oldest call goes first in every line, so no two wait for each other. */
  private standInLine({ rows, askedAt }: Call): void {
    for (const row of rows) {
      if (!row.isContested) continue;
      const ask = this.askFor(row);
      if ((ask.ticket ?? NO_TICKET) !== NO_TICKET) continue;
      ask.ticket = String(this.desk.serverTimeAt(askedAt)).padStart(TIME_DIGITS, '0') + this.desk.id;
    }
  }

  private askFor(row: Row): Ask {
    let ask = this.asked.get(row);
    if (!ask) {
      ask = { name: row.name, version: row.version, group: 0, ticket: undefined, write: undefined };
      this.asked.set(row, ask);
    }
    return ask;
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
  // Each process ahead needs a round trip, and a line that stands still is asked less and less often.
  if (row.isHeld)
    row.pausedUntil = now + Math.min(LONGEST_PAUSE_MS, Math.max((ahead - 1) * tripMs, (now - row.movedAt) / 4));
}
