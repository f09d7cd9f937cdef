import { Draft, LockedCounters, type RowChange, rowNames } from '@headgate/core/internal';
import type { Check, Deadline, Store } from '@headgate/core/store';

/** What a database found, once it held every lock. */
interface Rows {
  /** One for each name, in their order. A row past its expiry may be given or not. */
  readonly values: readonly (Uint8Array | undefined)[];
  /** The database's time in whole epoch ms, read after the last lock was granted. */
  readonly now: number;
}

/** Exactly one of its methods is called, once. It frees the locks, even if it fails. */
export interface SyncTransaction extends Rows {
  /** Writes all the changes or none. */
  commit(changes: readonly RowChange[]): void;
  rollback(): void;
}

/** Rows as they were at one moment, read with no lock. Exactly one of its methods is called, once. */
export interface SyncSnapshot extends Rows {
  /** Writes all the changes, or none and gives false: if another has written since that moment, or is writing. */
  commit(changes: readonly RowChange[]): boolean;
  rollback(): void;
}

/** A database in this process, such as SQLite. */
export interface SyncBackend extends Pick<Store, 'open' | 'close' | 'resetRules'> {
  /**
   * Tried before `lock`, so that a refusal, which writes nothing, holds nobody up. Undefined if it would have to wait.
   */
  read?(names: readonly string[]): SyncSnapshot | undefined;
  /** Locks and reads these rows, also those that do not exist yet. It throws rather than wait past the deadline. */
  lock(names: readonly string[], deadline: Deadline): SyncTransaction;
  /** For a database with one lock for all rows: reads one more in the open transaction, which may then write it. */
  readAlso?(name: string): Uint8Array | undefined;
}

type Work<Result> = (counters: LockedCounters) => Result;

/** A whole store from a database that locks, reads and writes bytes without a promise. Each call is a transaction. */
export function syncLockingStore(backend: SyncBackend): Store {
  const readPage = backend.readAlso?.bind(backend);

  function transact<Result>(checks: readonly Check[], deadline: Deadline, work: Work<Result>): Result {
    // Few requests need a page, so it is read only then, where it can be.
    const names = rowNames(checks, !readPage);
    const snapshot = backend.read?.(names);
    if (snapshot) {
      const { result, changes } = workOut(names, snapshot, work, readPage);
      if (changes.length === 0 || snapshot.commit(changes)) return result;
    }
    const transaction = backend.lock(names, deadline);
    const { result, changes } = workOut(names, transaction, work, readPage);
    if (changes.length > 0) transaction.commit(changes);
    return result;
  }

  return {
    synchronous: true,
    take: (checks, mode, now, deadline) => transact(checks, deadline, (counters) => counters.take(checks, mode, now)),
    amend: (amendments, now, deadline) =>
      transact(
        amendments.map(({ check }) => check),
        deadline,
        (counters) => counters.amend(amendments, now),
      ),
    ...(backend.resetRules && { resetRules: backend.resetRules.bind(backend) }),
    open: (host) => backend.open?.(host),
    close: () => backend.close?.(),
  };
}

/** Ends the transaction, unless there are changes to commit. */
function workOut<Result>(
  names: readonly string[],
  transaction: SyncTransaction,
  work: Work<Result>,
  readPage: SyncBackend['readAlso'],
) {
  const { values, now } = transaction;
  const drafts = new Map<string, Draft>();
  const open = (name: string, stored: Uint8Array | undefined): Draft => {
    const draft = new Draft(name, stored);
    drafts.set(name, draft);
    return draft;
  };
  let changes: RowChange[] = [];
  try {
    // A missing value would pass for an unused counter.
    if (values.length !== names.length) throw new Error(`the database read ${values.length} of ${names.length} rows`);
    for (let i = 0; i < names.length; i++) open(names[i] as string, values[i]);
    const result = work(new LockedCounters(now, (name) => drafts.get(name) ?? open(name, readPage?.(name))));
    changes = changesOf(drafts.values());
    return { result, changes };
  } finally {
    if (changes.length === 0) transaction.rollback();
  }
}

function changesOf(drafts: Iterable<Draft>): RowChange[] {
  const changes: RowChange[] = [];
  for (const draft of drafts) {
    const change = draft.end();
    if (change) changes.push(change);
  }
  return changes;
}
