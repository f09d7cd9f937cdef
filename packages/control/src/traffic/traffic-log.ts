import type { RangeName, RefusedKey, Series, TrafficBody } from '../api/wire.js';
import { PLATFORM, splitRuleId } from '../documents/rule-id.js';
import { type Amounts, type Bucket, KEYS_PER_BUCKET, type TrafficStorage } from '../storage/storage.js';
import { addAmount, addAmounts, largest } from './amounts.js';
import type { Tally } from './recorder.js';
import { noRequests, type RequestCounts } from './request-counter.js';

const RANGES: Record<RangeName, { readonly stepMs: number; readonly steps: number }> = {
  '10m': { stepMs: 10_000, steps: 60 },
  '1h': { stepMs: 60_000, steps: 60 },
  '24h': { stepMs: 1_800_000, steps: 48 },
};
export const FINEST_STEP_MS = RANGES['10m'].stepMs;
/** So that thousands of busy tenants cost little. The others wait their turn, and their figures lose detail in time. */
const DOCUMENTS_PER_FLUSH = 200;
/** A document's figures wait during an outage. Beyond this many steps, the oldest are joined. */
const MOST_UNSENT_STEPS = 60;
/** Enough that a distant storage is not waited for once for each document. */
const SENT_AT_ONCE = 100;
/** How Valkey says that it takes no writes. */
const WRITE_REFUSED = /\b(OOM|READONLY|MISCONF|NOREPLICAS)\b/;

interface Batch {
  readonly at: number;
  readonly counts: Amounts;
  refusals: Amounts;
  /**
   * By series, the requests less the rules' results. So the figures of an earlier release, which has none, count too.
   */
  readonly requests: Amounts;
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

  add(tallies: readonly Tally[], requests: ReadonlyMap<string, RequestCounts>): void {
    const at = Math.floor(this.now() / FINEST_STEP_MS) * FINEST_STEP_MS;
    for (const tally of tallies) {
      const { document, id } = splitRuleId(tally.ruleId);
      const batch = this.batchOf(document, at);
      for (const [series, count] of seriesOf(tally).filter(([, count]) => count > 0)) {
        addAmount(batch.counts, `${id} ${series}`, count);
        addAmount(batch.requests, series, -count);
      }
      for (const [key, count] of tally.refusedKeys ?? []) addAmount(batch.refusals, `${id} ${key}`, count);
      if (batch.refusals.size > KEYS_PER_BUCKET) batch.refusals = largest(batch.refusals, KEYS_PER_BUCKET);
    }
    for (const [document, counts] of requests) {
      for (const [series, count] of Object.entries(counts)) {
        if (count !== 0) addAmount(this.batchOf(document, at).requests, series, count);
      }
    }
  }

  /** Sends the platform's figures, and those of the documents that have waited longest. */
  async flush(most = DOCUMENTS_PER_FLUSH): Promise<void> {
    if (this.unsent.size === 0) return;
    await this.probe();
    const documents = new Set([PLATFORM, ...[...this.unsent.keys()].slice(0, most)]).values();
    const sendSome = async (): Promise<void> => {
      for (const document of documents) await this.send(document);
    };
    await Promise.all(Array.from({ length: SENT_AT_ONCE }, sendSome));
  }

  /** `mostRefused` has every key that the buckets hold, most refused first. */
  async read(document: string, range: RangeName): Promise<TrafficBody> {
    await this.sendBeforeReading(document);
    const { stepMs, steps } = RANGES[range];
    const first = Math.floor(this.now() / stepMs) - steps + 1;
    const names = Array.from({ length: steps }, (_, step) => bucketName(stepMs, first + step));
    const [buckets = [], ofRequests = []] = await Promise.all(
      [document, requestsOf(document)].map((it) => this.storage.read(it, names)),
    );
    const from = new Date(first * stepMs).toISOString();
    return {
      from,
      stepMs,
      steps,
      requests: totals(buckets, ofRequests),
      rules: timelines(buckets),
      mostRefused: mostRefused(buckets),
    };
  }

  /** The keys of the latest few of the finest steps, most refused first. */
  async refusedLately(document: string, steps: number): Promise<RefusedKey[]> {
    await this.sendBeforeReading(document);
    const latest = Math.floor(this.now() / FINEST_STEP_MS);
    const names = Array.from({ length: steps }, (_, age) => bucketName(FINEST_STEP_MS, latest - age));
    return mostRefused(await this.storage.read(document, names));
  }

  private async sendBeforeReading(document: string): Promise<void> {
    this.drainRecorder();
    if (this.unsent.has(document)) await this.probe();
    // A full Valkey refuses the write, and can still be read.
    await this.send(document).catch(() => {});
  }

  /** A write that fails may have been counted, and cannot be repeated. So none is tried unless a read succeeds. */
  private async probe(): Promise<void> {
    await this.storage.read(PLATFORM, [bucketName(FINEST_STEP_MS, 0)]);
  }

  private async send(document: string): Promise<void> {
    const batches = this.unsent.get(document) ?? [];
    this.unsent.delete(document);
    for (const [index, { at, counts, refusals, requests }] of batches.entries()) {
      const none = (): Amounts => new Map();
      // What is certain not to have arrived if the write in hand fails, and if it is refused.
      let left: Batch[] = [{ at, counts: none(), refusals: none(), requests }];
      let refused: Batch = { at, counts, refusals, requests };
      try {
        if (counts.size > 0) await this.storage.add(document, bucketsAt(at), { counts, refusals });
        [left, refused] = [[], left[0] as Batch];
        if ([...requests.values()].some(Boolean))
          await this.storage.add(requestsOf(document), bucketsAt(at), { counts: requests, refusals: none() });
      } catch (thrown) {
        const kept = WRITE_REFUSED.test(String(thrown)) ? [refused] : left;
        this.keep(document, [...kept, ...batches.slice(index + 1), ...(this.unsent.get(document) ?? [])]);
        throw thrown;
      }
    }
  }

  private keep(document: string, batches: Batch[]): void {
    while (batches.length > MOST_UNSENT_STEPS) {
      const [oldest, next] = [batches.shift(), batches[0]] as [Batch, Batch];
      addAmounts(next.counts, oldest.counts);
      addAmounts(next.requests, oldest.requests);
      next.refusals = largest(addAmounts(next.refusals, oldest.refusals), KEYS_PER_BUCKET);
    }
    this.unsent.set(document, batches);
  }

  private batchOf(document: string, at: number): Batch {
    const batches = this.unsent.get(document) ?? [];
    const latest = batches.at(-1);
    const isBehind = this.unsent.size > DOCUMENTS_PER_FLUSH && document !== PLATFORM;
    if (latest && (latest.at === at || isBehind)) return latest;
    const batch = { at, counts: new Map(), refusals: new Map(), requests: new Map() };
    this.keep(document, [...batches, batch]);
    return batch;
  }
}

/** A dry run delays nothing, so what it would delay has passed. */
function seriesOf(tally: Tally): [Series, number][] {
  const { dryRun, passed, delayed, limited, blocked, unavailable, shed, failedOpen } = tally;
  return [
    ['passed', passed],
    [dryRun ? 'passed' : 'delayed', delayed],
    [dryRun ? 'wouldRefuse' : 'refused', limited + blocked + unavailable + shed],
    ['failedOpen', failedOpen],
  ];
}

/** Apart from the rules' figures, where an earlier release would take them for a rule's. No document has this name. */
function requestsOf(document: string): string {
  return `${document}/requests`;
}

/** A request may have been counted before the first step, and taken back in it. */
function totals(ofRules: readonly Bucket[], ofRequests: readonly Bucket[]): RequestCounts {
  const sums = ofRequests.reduce((sum, { counts }) => addAmounts(sum, counts), new Map() as Amounts);
  for (const { counts } of ofRules)
    for (const [name, count] of counts) addAmount(sums, name.split(' ')[1] ?? '', count);
  const names = Object.keys(noRequests());
  return Object.fromEntries(names.map((name) => [name, Math.max(0, sums.get(name) ?? 0)])) as RequestCounts;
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
      failedOpen: line('failedOpen'),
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
