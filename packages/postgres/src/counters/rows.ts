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
  readonly deadline: Deadline;
  /** By `performance.now()`. */
  readonly askedAt: number;
  /** Does the call's arithmetic. What it gives answers the caller, once the changes are safe. */
  apply(counters: LockedCounters): () => void;
  reject(error: unknown): void;
  isAnswered: boolean;
  /** Set once a connection broke under its write. While its rows have these versions, that write was not made. */
  doubt: { readonly error: unknown; readonly versions: readonly number[] } | undefined;
}

/** Whether every row of the call has been seen since it was made, so that none is a guess. */
export const hasRead = ({ rows, askedAt }: Call): boolean => rows.every((row) => row.seenAt > askedAt);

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
  /** When the latest exchange was sent that showed the row to be as it is here. */
  seenAt = NEVER;
  /** What `KnownRows` had of it. */
  record: string | undefined = undefined;

  /** How many unanswered calls need it. */
  calls = 0;
  isInFlight = false;
  busyUntil = NEVER;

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
