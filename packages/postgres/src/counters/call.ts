import type { LockedCounters } from '@headgate/core/internal';
import type { Deadline } from '@headgate/core/store';
import type { Row } from './rows.js';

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
  doubt: { readonly error: unknown; readonly versions: readonly string[] } | undefined;
}

/** Whether every row of the call has been seen since it was made, so that none is a guess. */
export const hasRead = ({ rows, askedAt }: Call): boolean => rows.every((row) => row.seenAt > askedAt);
