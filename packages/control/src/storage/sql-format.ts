import { createHash } from 'node:crypto';
import { addAmounts, largest } from '../traffic/amounts.js';
import {
  type Bucket,
  type Commit,
  changesIn,
  DOCUMENTS_PER_PAGE,
  KEYS_PER_BUCKET,
  type Ledger,
  type Row,
  revisionOf,
  type Storage,
  type Swap,
  type Table,
} from './storage.js';

// What the stored formats of Postgres and SQLite have in common: see their pages in docs before changing it.

/** A commit, as the lists that it changes and the rows that it writes. */
export interface ListCommit<List> extends Pick<Commit, 'keepRevisions' | 'proposal'> {
  readonly documents: List;
  readonly proposals: List;
  readonly history: List;
  readonly swap: Swap;
  readonly entries: readonly Row[];
}

/** Lays the storage out in named lists. `commit` is one transaction, which each database runs in its own way. */
export function storageInLists<List extends Ledger>(
  listNamed: (name: string) => List,
  tableOf: (list: List) => Table,
  commit: (commit: ListCommit<List>) => Promise<boolean>,
): Pick<Storage, 'documents' | 'processes' | 'proposals' | 'ledger'> {
  const [documents, proposals] = [listNamed('documents'), listNamed('proposals')];
  const historyOf = (document: string): List => listNamed(`history:${document}`);
  return {
    documents: {
      changesSince: (cursor) => changesIn(documents, cursor, DOCUMENTS_PER_PAGE),
      read: (document) => documents.get(document),
      commit({ document, expected, revisions, keepRevisions, proposal }) {
        const swap = { id: document, expected, text: revisions.at(-1) };
        // A revision's place in its history is its number.
        const entries = revisions.map((text) => ({ id: String(revisionOf(text)), text, place: revisionOf(text) }));
        return commit({ documents, proposals, history: historyOf(document), swap, entries, keepRevisions, proposal });
      },
      async history(document, newest, count) {
        const rows = await historyOf(document).before(Math.min(newest + 1, Number.MAX_SAFE_INTEGER), count);
        return rows.map(({ text }) => text);
      },
    },
    processes: tableOf(listNamed('processes')),
    proposals: tableOf(proposals),
    ledger: (name) => listNamed(`ledger:${name}`),
  };
}

/** A bucket is a row, with its amounts as JSON. Its name follows this. */
export const prefixOf = (document: string): string =>
  `${createHash('sha256').update(document).digest('hex').slice(0, 32)}:`;

export function bucketOf(json: string | undefined): Bucket {
  const { counts, refusals } = JSON.parse(json || '{}');
  return { counts: new Map(counts), refusals: new Map(refusals) };
}

export function sumOf({ counts, refusals }: Bucket, added: readonly Bucket[]): string {
  for (const amounts of added) {
    addAmounts(counts, amounts.counts);
    addAmounts(refusals, amounts.refusals);
  }
  return JSON.stringify({ counts: [...counts], refusals: [...largest(refusals, KEYS_PER_BUCKET)] });
}
