import { type Draft, HEAVY_BYTES, type LockedCounters, type RowChange } from '@headgate/core/internal';
import type { Check, Deadline } from '@headgate/core/store';

/** The version of a row that is missing, empty or expired. */
export const NO_VERSION = 0;

/** How long a row stays busy after the last sign of that. */
const BUSY_MS = 1000;
/** Fewer can be chance, since one clash may show twice: as a lock, and then as a change. */
const LOSSES_TO_CONTEST = 3;

/** A `take` or an `amend`. */
export interface Job<Result = unknown> {
  /** Those whose rows it needs. */
  readonly asked: readonly Check[];
  /** The zones whose rows it has left out, since it takes them to have none. */
  readonly emptyZones: readonly string[];
  /** Does the arithmetic, again each time that the rows turn out to have changed. */
  apply(counters: LockedCounters): Result;
  /** `askedAt` is by `performance.now()`. */
  resolve(result: Result, askedAt: number): void;
  reject(error: unknown): void;
}

/** A job that waits for its answer. */
export class Call {
  /** Whether the process knew a counter for its first row. */
  readonly wasRemembered: boolean;
  /** Whether all its rows have been seen since it was made, so that none is a guess. */
  hasRead = false;
  isAnswered = false;
  /** Set once a connection broke under its write. While its rows have these versions, that write was not made. */
  doubt: { readonly error: unknown; readonly versions: readonly number[] } | undefined = undefined;

  /** `askedAt` is by `performance.now()`. */
  constructor(
    readonly job: Job,
    readonly rows: readonly Row[],
    readonly deadline: Deadline,
    readonly askedAt: number,
  ) {
    this.wasRemembered = rows[0]?.bytes !== undefined;
  }

  isBusy(now: number): boolean {
    const { rows } = this;
    for (let i = 0; i < rows.length; i++) if ((rows[i] as Row).isBusy(now)) return true;
    return false;
  }
}

/** Calls that share rows. Their changes are written together or not at all, whatever becomes of other groups. */
export interface Group {
  /** The group that it has become part of. */
  mergedInto: Group | undefined;
  /** Whether it has a call that has not read its rows, and one that has. */
  isGuess: boolean;
  hasReader: boolean;
  hasChanges: boolean;
  /** What the server knows it by: negative for a guess. */
  number: number;
  hasFailed: boolean;
}

/** What some calls have made of one row. */
export interface RowOutcome {
  readonly row: Row;
  readonly draft: Draft;
  group: Group;
  change: RowChange | undefined;
}

/** What the server is asked about one row, beside whether it has the version that the process knows. */
export interface Ask {
  readonly row: Row;
  /** The group that is not written unless this row is as expected. */
  group: Group | undefined;
  /** Set if the process wants to write the row, now or when its turn comes. Earlier tickets go first. */
  ticket: string | undefined;
  write: RowChange | undefined;
  /** Whether the row had changed, and if so whether the reply had room for it. */
  answer: 'same' | 'changed' | 'too long';
}

/** A time that has always passed. It also tells V8 that the field holds fractions. */
const NEVER = Number.NEGATIVE_INFINITY;

/** What this process knows of one row. Times are by `performance.now()`, except for `expiresAt`. */
export class Row {
  /** The counter as it was last seen or written. Until then, the guess is that there is none. */
  bytes: Uint8Array | undefined = undefined;
  /** The transaction that wrote those bytes. */
  version = NO_VERSION;
  expiresAt = NEVER;
  /** The counter's length, which is also known if it was too long to be sent. */
  size = 0;
  /** Whether `KnownRows` had a record of it. */
  hasRecord = false;

  /** How many unanswered calls need it. */
  calls = 0;
  /** How many of them are in a batch, which then has the row to itself. */
  callsInBatch = 0;
  isInFlight = false;
  busyUntil = NEVER;
  /** Its part in the exchange that is under way. */
  ask: Ask | undefined = undefined;
  outcome: RowOutcome | undefined = undefined;

  /** The writes that other processes have spoiled since it was last quiet. */
  losses = 0;
  /** The oldest call that waits to write. Its age is this process's place in line. */
  firstInLine: Call | undefined = undefined;
  /** The name of the row that keeps that place on the server. */
  turn: string | undefined = undefined;
  /** How many processes were before this one in line. */
  ahead = 0;
  isLocked = false;
  /** Since when it has been found locked, with no change. */
  lockedSince: number | undefined = undefined;
  /** When the line was last seen to move. */
  movedAt = NEVER;
  /** Asking again before this would be in vain. */
  pausedUntil = NEVER;

  constructor(readonly name: string) {}

  /** Whether this process stands in line when it cannot write the row. */
  get isContested(): boolean {
    return this.losses >= LOSSES_TO_CONTEST;
  }

  /** Whether a write is known to be in vain for now. */
  get isHeld(): boolean {
    return this.isLocked || this.ahead > 0;
  }

  get isHeavy(): boolean {
    return this.size > HEAVY_BYTES;
  }

  isBusy(now: number): boolean {
    return this.busyUntil > now || this.isHeavy || this.turn !== undefined;
  }

  markBusy(now: number): void {
    this.busyUntil = now + BUSY_MS;
  }

  /** When no call needs it any more. Gives the place in line that it had. */
  leaveLine(): string | undefined {
    const { turn } = this;
    this.turn = undefined;
    this.firstInLine = undefined;
    this.ahead = 0;
    this.isLocked = false;
    this.pausedUntil = NEVER;
    return turn;
  }

  /** `isCertain`: others already stand in line. */
  lose(now: number, isCertain: boolean): void {
    if (!this.isContested) this.movedAt = now;
    this.losses += isCertain ? LOSSES_TO_CONTEST : 1;
    if (this.isContested) this.markBusy(now);
  }

  learn(bytes: Uint8Array | undefined, version: number, expiresAt: number): void {
    this.bytes = bytes;
    this.version = bytes ? version : NO_VERSION;
    this.expiresAt = expiresAt;
    this.size = bytes?.length ?? 0;
    this.lockedSince = undefined;
  }
}
