import type { RangeName, RefusedKey, Series, TrafficBody } from '../api/wire.js';
import { PLATFORM, splitRuleId } from '../documents/names.js';
import { type Amounts, type Bucket, KEYS_PER_BUCKET, type TrafficStorage } from '../storage/storage.js';
import { addAmount, addAmounts, largest } from './amounts.js';
import type { Tally } from './recorder.js';

export const RANGES: Record<RangeName, { readonly stepMs: number; readonly steps: number }> = {
  '10m': { stepMs: 10_000, steps: 60 },
  '1h': { stepMs: 60_000, steps: 60 },
  '24h': { stepMs: 1_800_000, steps: 48 },
};
const FINEST_STEP_MS = RANGES['10m'].stepMs;
/** So that thousands of busy tenants cost little. The others wait their turn, and their figures lose detail in time. */
const DOCUMENTS_PER_FLUSH = 200;
/** A document's figures wait during an outage. Beyond this many steps, the oldest are dropped. */
const MOST_UNSENT_STEPS = 60;
const SENT_AT_ONCE = 16;

interface Batch {
  readonly at: number;
  readonly counts: Amounts;
  refusals: Amounts;
}

/** Each rule's results over time, summed over all processes. Amounts are named `RULE SERIES` and `RULE KEY`. */
export class TrafficLog {
  /** By document, the longest waiting first. */
  private readonly unsent = new Map<string, Batch[]>();

  constructor(
    private readonly storage: TrafficStorage,
    private readonly now: () => number,
    private readonly drainRecorder: () => void,
  ) {}

  add(tallies: readonly Tally[]): void {
    const at = Math.floor(this.now() / FINEST_STEP_MS) * FINEST_STEP_MS;
    for (const tally of tallies) {
      const { document, id } = splitRuleId(tally.ruleId);
      const batch = this.batchOf(document, at);
      for (const [series, count] of seriesOf(tally)) if (count > 0) addAmount(batch.counts, `${id} ${series}`, count);
      for (const [key, count] of tally.refusedKeys ?? []) addAmount(batch.refusals, `${id} ${key}`, count);
      if (batch.refusals.size > KEYS_PER_BUCKET) batch.refusals = largest(batch.refusals, KEYS_PER_BUCKET);
    }
  }

  /** Sends the platform's figures, and those of the documents that have waited longest. */
  async flush(most = DOCUMENTS_PER_FLUSH): Promise<void> {
    const documents = new Set([PLATFORM, ...[...this.unsent.keys()].slice(0, most)]).values();
    const sendSome = async (): Promise<void> => {
      for (const document of documents) await this.send(document);
    };
    await Promise.all(Array.from({ length: SENT_AT_ONCE }, sendSome));
  }

  /** `mostRefused` has every key that the buckets hold, most refused first. */
  async read(document: string, range: RangeName): Promise<TrafficBody> {
    this.drainRecorder();
    // A full Valkey refuses the write, and can still be read.
    await this.send(document).catch(() => {});
    const { stepMs, steps } = RANGES[range];
    const first = Math.floor(this.now() / stepMs) - steps + 1;
    const names = Array.from({ length: steps }, (_, step) => bucketName(stepMs, first + step));
    const buckets = await this.storage.read(document, names);
    const from = new Date(first * stepMs).toISOString();
    return { from, stepMs, steps, rules: timelines(buckets), mostRefused: mostRefused(buckets) };
  }

  /** What fails is not sent again, since it may have been counted. */
  private async send(document: string): Promise<void> {
    const batches = this.unsent.get(document) ?? [];
    this.unsent.delete(document);
    for (const batch of batches) await this.storage.add(document, bucketsAt(batch.at), batch);
  }

  private batchOf(document: string, at: number): Batch {
    const batches = this.unsent.get(document) ?? [];
    const latest = batches.at(-1);
    const isBehind = this.unsent.size > DOCUMENTS_PER_FLUSH && document !== PLATFORM;
    if (latest && (latest.at === at || isBehind)) return latest;
    const batch = { at, counts: new Map(), refusals: new Map() };
    this.unsent.set(document, [...batches, batch].slice(-MOST_UNSENT_STEPS));
    return batch;
  }
}

/** A dry run delays nothing, so what it would delay has passed. */
function seriesOf({ dryRun, passed, delayed, limited, blocked, unavailable }: Tally): [Series, number][] {
  return [
    ['passed', passed],
    [dryRun ? 'passed' : 'delayed', delayed],
    [dryRun ? 'wouldRefuse' : 'refused', limited + blocked + unavailable],
  ];
}

function bucketName(stepMs: number, step: number): string {
  return `${stepMs / 1000}s:${step}`;
}

function bucketsAt(time: number): { name: string; lifeMs: number }[] {
  return Object.values(RANGES).map(({ stepMs, steps }) => ({
    name: bucketName(stepMs, Math.floor(time / stepMs)),
    lifeMs: stepMs * (steps + 1),
  }));
}

function timelines(buckets: readonly Bucket[]): TrafficBody['rules'] {
  const ids = new Set(buckets.flatMap(({ counts }) => [...counts.keys()].map((name) => name.split(' ')[0] as string)));
  return [...ids].sort().map((id) => {
    const line = (series: Series): number[] => buckets.map(({ counts }) => counts.get(`${id} ${series}`) ?? 0);
    return {
      id,
      passed: line('passed'),
      delayed: line('delayed'),
      refused: line('refused'),
      wouldRefuse: line('wouldRefuse'),
    };
  });
}

function mostRefused(buckets: readonly Bucket[]): RefusedKey[] {
  const sums = buckets.reduce((sum, { refusals }) => addAmounts(sum, refusals), new Map() as Amounts);
  return [...largest(sums, sums.size)].map(([name, refusals]) => {
    const [rule = '', key = ''] = name.split(' ');
    return { rule, key, refusals };
  });
}
