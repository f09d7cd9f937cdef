import { createHash } from 'node:crypto';

/** Where the control plane keeps its data. It holds text and numbers, and knows nothing of rules. */
export interface Storage {
  readonly kind: 'memory' | 'sqlite' | 'valkey' | 'postgres';
  readonly documents: DocumentStorage;
  readonly traffic: TrafficStorage;
  readonly processes: Table;
  readonly proposals: Table;
  /** Names are a few lower-case words, fixed in the code. */
  ledger(name: string): Ledger;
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
  readonly texts: readonly (readonly [id: string, text: string])[];
  readonly cursor: number;
  readonly hasMore: boolean;
  /** The sum of all stored texts' checksums. It differs from a process's own sum if data was lost. */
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

export const revisionOf = (text: string): number => Number(/^\{"revision":(\d+),/.exec(text)?.[1] ?? 0);

/** A text's part of a total: the first 32 bits of its SHA-1, the one digest that Valkey's Lua has. */
export function checksumOf(text: string | undefined): number {
  return text ? createHash('sha1').update(text).digest().readUInt32BE() : 0;
}

export interface Table {
  get(id: string): Promise<string | undefined>;
  all(): Promise<string[]>;
  set(id: string, text: string): Promise<void>;
  /** Whether it was there. */
  delete(id: string): Promise<boolean>;
}

/** Rows of text in the order of their latest writing, which processes can follow. An id is ASCII, and never `total`. */
export interface Ledger {
  get(id: string): Promise<string | undefined>;
  /** Makes each swap whose row is as expected, and says which it made. No two of them have one id. */
  swap(swaps: readonly Swap[]): Promise<boolean[]>;
  /** Up to `count` rows placed after `place`, oldest first, and the sum of all rows' checksums at that same moment. */
  after(place: number, count: number): Promise<{ readonly rows: readonly Row[]; readonly total: number }>;
  /** Up to `count` rows placed before `place`, newest first. */
  before(place: number, count: number): Promise<Row[]>;
}

export async function changesIn(ledger: Ledger, cursor: number, count: number): Promise<ChangePage> {
  const { rows, total } = await ledger.after(cursor, count);
  const texts = rows.map(({ id, text }) => [id, text] as const);
  return { texts, cursor: rows.at(-1)?.place ?? cursor, hasMore: rows.length === count, total };
}

export interface Swap {
  readonly id: string;
  /** The text that must be there now. */
  readonly expected: string | undefined;
  /** Never empty. Undefined removes the row, and leaves no trace but in the total. */
  readonly text: string | undefined;
}

export interface Row {
  readonly id: string;
  readonly text: string;
  /** A whole number above 0. A row that is written later, or becomes visible later, has a higher one. */
  readonly place: number;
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
