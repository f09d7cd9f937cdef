import { createHash } from 'node:crypto';
import { addAmounts, largest } from '../traffic/amounts.js';
import {
  type Bucket,
  changesIn,
  DOCUMENTS_PER_PAGE,
  type DocumentStorage,
  KEYS_PER_BUCKET,
  type Ledger,
  type Row,
  revisionOf,
} from './storage.js';

// What the stored formats of Postgres and SQLite have in common: see their pages in docs before changing it.

export const historyList = (document: string): string => `history:${document}`;

/** A revision's place in its history is its number. */
export const entryOf = (text: string): Row => ({ id: String(revisionOf(text)), text, place: revisionOf(text) });

export function documentsIn(listNamed: (name: string) => Ledger): Omit<DocumentStorage, 'commit'> {
  const documents = listNamed('documents');
  return {
    changesSince: (cursor) => changesIn(documents, cursor, DOCUMENTS_PER_PAGE),
    read: (document) => documents.get(document),
    async history(document, newest, count) {
      const rows = await listNamed(historyList(document)).before(Math.min(newest + 1, Number.MAX_SAFE_INTEGER), count);
      return rows.map(({ text }) => text);
    },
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
