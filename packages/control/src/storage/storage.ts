/** Where the control plane keeps its data. It holds text and numbers, and knows nothing of rules. */
export interface Storage {
  readonly kind: 'memory' | 'valkey';
  readonly documents: DocumentStorage;
  readonly traffic: TrafficStorage;
  readonly processes: Table;
  readonly proposals: Table;
  close(): Promise<void>;
}

export interface DocumentStorage {
  /** The next few documents written after `cursor`, oldest first. Cursor 0 is the start. */
  changesSince(cursor: number): Promise<ChangePage>;
  read(document: string): Promise<string | undefined>;
  /** Writes all of it or nothing. False if the document is not as expected, or the proposal has gone. */
  commit(commit: Commit): Promise<boolean>;
  /** Up to `count` revisions, from `newest` down. */
  history(document: string, newest: number, count: number): Promise<string[]>;
}

export interface ChangePage {
  readonly documents: readonly (readonly [name: string, text: string])[];
  readonly cursor: number;
  readonly hasMore: boolean;
  /** The sum of all documents' checksums. It differs from a process's own sum if data was lost. */
  readonly total: number;
}

export interface Commit {
  readonly document: string;
  /** The text that must be there now. */
  readonly expected: string | undefined;
  /** Each starts with `{"revision":N,`. All go into the history, and the last becomes the document. */
  readonly revisions: readonly string[];
  readonly keepRevisions: number;
  /** The id of a proposal that this commit uses up. */
  readonly proposal?: string | undefined;
}

export interface Table {
  get(id: string): Promise<string | undefined>;
  all(): Promise<string[]>;
  set(id: string, text: string): Promise<void>;
  /** Whether it was there. */
  delete(id: string): Promise<boolean>;
}

export type Amounts = Map<string, number>;

/** What happened to one document's rules in one step of time. */
export interface Bucket {
  readonly counts: Amounts;
  readonly refusals: Amounts;
}

export interface TrafficStorage {
  /** Adds the same amounts to each of the named buckets. */
  add(document: string, buckets: readonly { name: string; lifeMs: number }[], amounts: Bucket): Promise<void>;
  read(document: string, names: readonly string[]): Promise<Bucket[]>;
}

/** A bucket keeps only this many of its most refused keys. */
export const KEYS_PER_BUCKET = 64;
export const DOCUMENTS_PER_PAGE = 100;

/** The storage failed or did not answer in time. A write may still have reached it. */
export class StorageError extends Error {
  override readonly name = 'StorageError';
}
