import type { LockedCounters } from '@headgate/core/internal';
import type { Deadline } from '@headgate/core/store';

/** The version of a row that is missing, empty or expired. */
export const NO_VERSION = 0;

/** How long a row stays busy after the last sign of that. */
const BUSY_MS = 1000;
/** A larger counter, such as a log of 128 entries, costs enough to keep it from other clients' way. */
const HEAVY_BYTES = 2048;
/** Once is chance, which is not worth a place in line. */
const LOSSES_TO_CONTEST = 2;

/** A `take` or an `amend` that waits for its answer. */
export interface Call {
  readonly rows: readonly Row[];
  /** The zones whose rows it has left out, since it takes them to have none. */
  readonly emptyZones: readonly string[];
  readonly deadline: Deadline;
  /** By `performance.now()`. */
  readonly askedAt: number;
  /** Does the call's arithmetic. What it gives answers the caller, once the changes are safe. */
  apply(counters: LockedCounters): () => void;
  reject(error: unknown): void;
  /** Whether all its rows have been seen since it was made, so that none is a guess. */
  hasRead: boolean;
  isAnswered: boolean;
  /** Set once a connection broke under its write. While its rows have these versions, that write was not made. */
  doubt: { readonly error: unknown; readonly versions: readonly number[] } | undefined;
}

export interface Change {
  readonly row: Row;
  /** Undefined for no counter. */
  readonly bytes: Uint8Array | undefined;
  readonly expiresAt: number;
}

/** Calls that share rows. Their changes are written together or not at all, whatever becomes of other groups. */
export interface Group {
  readonly calls: Call[];
  /** One for each call. */
  readonly answers: (() => void)[];
  readonly rows: Row[];
  readonly changes: Change[];
}

/** What the server is asked about one row, beside whether it has the version that the process knows. */
export interface Ask {
  readonly row: Row;
  /** The group that is not written unless this row is as expected: negative for a guess, and 0 for none. */
  group: number;
  /** Set if the process wants to write the row, now or when its turn comes. Earlier tickets go first. */
  ticket: string | undefined;
  write: Change | undefined;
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
  /** What `KnownRows` had of it. */
  record: string | undefined = undefined;

  /** How many unanswered calls need it. */
  calls = 0;
  /** How many of them are in a batch, which then has the row to itself. */
  callsInBatch = 0;
  isInFlight = false;
  busyUntil = NEVER;
  /** Its part in the exchange that is under way. */
  ask: Ask | undefined = undefined;
  group: Group | undefined = undefined;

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

  isBusy(now: number): boolean {
    return this.busyUntil > now || this.size > HEAVY_BYTES || this.turn !== undefined;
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
