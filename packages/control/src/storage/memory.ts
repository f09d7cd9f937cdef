import { addAmounts, largest } from '../traffic/amounts.js';
import { MemoryLedger } from './memory-ledger.js';
import {
  type Bucket,
  checksumOf,
  DOCUMENTS_PER_PAGE,
  type DocumentStorage,
  KEYS_PER_BUCKET,
  revisionOf,
  type Storage,
  type Table,
  type TrafficStorage,
} from './storage.js';

const SWEEP_INTERVAL_MS = 60_000;

/** For one process, until it ends. */
export function memoryStorage(): Storage {
  const proposals = new Map<string, string>();
  const ledgers: Record<string, MemoryLedger> = {};
  return {
    kind: 'memory',
    documents: memoryDocuments(proposals),
    traffic: memoryTraffic(),
    processes: memoryTable(new Map()),
    proposals: memoryTable(proposals),
    ledger(name) {
      ledgers[name] ??= new MemoryLedger();
      return ledgers[name];
    },
    close: async () => {},
  };
}

function memoryDocuments(proposals: Map<string, string>): DocumentStorage {
  const documents = new Map<string, { sequence: number; history: string[] }>();
  const current = (name: string): string | undefined => documents.get(name)?.history[0];
  let sequence = 0;
  let total = 0;
  return {
    async changesSince(cursor) {
      const changed = cursor === sequence ? [] : [...documents].filter(([, it]) => it.sequence > cursor);
      const page = changed.slice(0, DOCUMENTS_PER_PAGE);
      return {
        texts: page.map(([name]) => [name, current(name) as string]),
        cursor: page.at(-1)?.[1].sequence ?? cursor,
        hasMore: changed.length > page.length,
        total,
      };
    },
    read: async (name) => current(name),
    async commit({ document, expected, revisions, keepRevisions, proposal }) {
      if (current(document) !== expected || (proposal !== undefined && !proposals.delete(proposal))) return false;
      const history = [...revisions.toReversed(), ...(documents.get(document)?.history ?? [])].slice(0, keepRevisions);
      total += checksumOf(history[0]) - checksumOf(expected);
      // The map stays in the order of writing.
      documents.delete(document);
      documents.set(document, { sequence: ++sequence, history });
      return true;
    },
    history: async (name, newest, count) =>
      (documents.get(name)?.history ?? []).filter((text) => revisionOf(text) <= newest).slice(0, count),
  };
}

function memoryTraffic(): TrafficStorage {
  const buckets = new Map<string, Bucket & { expiresAt: number }>();
  const empty = (): Bucket => ({ counts: new Map(), refusals: new Map() });
  let sweptAt = 0;
  return {
    async add(document, targets, amounts) {
      const now = performance.now();
      if (now - sweptAt > SWEEP_INTERVAL_MS) {
        sweptAt = now;
        for (const [name, { expiresAt }] of buckets) if (expiresAt < now) buckets.delete(name);
      }
      for (const { name, lifeMs } of targets) {
        const { counts, refusals } = buckets.get(`${document}/${name}`) ?? empty();
        buckets.set(`${document}/${name}`, {
          counts: addAmounts(counts, amounts.counts),
          refusals: largest(addAmounts(refusals, amounts.refusals), KEYS_PER_BUCKET),
          expiresAt: now + lifeMs,
        });
      }
    },
    read: async (document, names) => names.map((name) => buckets.get(`${document}/${name}`) ?? empty()),
  };
}

function memoryTable(rows: Map<string, string>): Table {
  return {
    get: async (id) => rows.get(id),
    all: async () => [...rows.values()],
    set: async (id, text) => void rows.set(id, text),
    delete: async (id) => rows.delete(id),
  };
}
