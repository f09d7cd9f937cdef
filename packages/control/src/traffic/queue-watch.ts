import type { Operations, QueueState } from '@headgate/core/internal';
import type { RuleQueue } from '../api/wire.js';
import type { Amounts } from '../storage/storage.js';
import { addAmounts } from './amounts.js';
import type { Tally } from './recorder.js';
import { FINEST_STEP_MS } from './traffic-log.js';

/** A minute, in the traffic log's finest steps. */
export const LATELY_STEPS = 6;
/** As long as the dashboard's pause between readings, so that it misses no short overload. */
const SHEDDING_MS = 5000;
/** A process writes its reports every second, however many tenants have waiters. */
const MOST_REPORTS = 200;

/** One rule's queue in one process. It names no client, since an earlier release shows it to any reader of `health`. */
export interface QueueReport extends Omit<RuleQueue['processes'][number], 'id'> {
  readonly ruleId: string;
  /** Absent if nothing was shed lately. */
  readonly shedByPriority?: readonly (readonly [priority: string, count: number])[] | undefined;
}

interface Shed {
  readonly latestAt: number;
  /** By step of time, then by priority. */
  readonly steps: Map<number, Amounts>;
}

/** This process's queues, and what its adaptive rules have shed lately. */
export class QueueWatch {
  private readonly shed = new Map<string, Shed>();

  constructor(
    private readonly operations: Operations,
    private readonly drainRecorder: () => void,
  ) {}

  add(tallies: readonly Tally[]): void {
    const now = this.operations.now();
    const step = Math.floor(now / FINEST_STEP_MS);
    for (const { ruleId, shedByPriority } of tallies) {
      if (!shedByPriority) continue;
      const steps = this.shed.get(ruleId)?.steps ?? new Map<number, Amounts>();
      steps.set(step, addAmounts(steps.get(step) ?? new Map(), shedByPriority));
      this.shed.set(ruleId, { latestAt: now, steps });
    }
    for (const [ruleId, { steps }] of this.shed) {
      for (const old of steps.keys()) if (old <= step - LATELY_STEPS) steps.delete(old);
      if (steps.size === 0) this.shed.delete(ruleId);
    }
  }

  /** Of the adaptive rules, and of the others that have waiters. Those that shed come first, then the longest. */
  reports(): QueueReport[] {
    this.drainRecorder();
    return this.operations
      .queues()
      .filter(({ load, waiting }) => load || waiting > 0)
      .map((state) => this.reportOf(state))
      .sort((a, b) => (b.load?.shed ?? 0) - (a.load?.shed ?? 0) || b.waiting - a.waiting)
      .slice(0, MOST_REPORTS);
  }

  private reportOf({ ruleId, dryRun, waiting, load }: QueueState): QueueReport {
    if (!load) return { ruleId, dryRun, waiting };
    const lately = this.shed.get(ruleId);
    const sums = [...(lately?.steps.values() ?? [])].reduce(addAmounts, new Map() as Amounts);
    const shed = [...sums.values()].reduce((sum, count) => sum + count, 0);
    const isShedding = lately !== undefined && this.operations.now() - lately.latestAt < SHEDDING_MS;
    return { ruleId, dryRun, waiting, load: { ...load, isShedding, shed }, shedByPriority: lately && [...sums] };
  }
}
