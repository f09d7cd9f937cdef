import type { LimiterEvents, Outcome } from '@headgate/core';
import type { QueueState } from '@headgate/core/internal';
import { isTenant } from '@headgate/policy/internal';
import { Registry } from 'prom-client';
import type { Settings } from '../options.js';
import type { Tally } from '../traffic/recorder.js';
import { exportToOpenTelemetry } from './opentelemetry.js';
import { exportToPrometheus } from './prometheus.js';
import type { Exporter, Readings, Total } from './readings.js';

const OUTCOMES: readonly Outcome[] = ['passed', 'delayed', 'limited', 'blocked', 'unavailable', 'shed'];
const OTHER_TENANT_RULES = 'tenant:*';

/** This process's totals since it started. No label comes from a request, but for a few priorities. */
export class Metrics {
  readonly registry: Registry;
  private readonly decisions = new Map<string, Total[]>();
  private readonly failures = new Map<string, Total>();
  private readonly shed = new Map<string, Total>();
  private readonly tenantRules = new Set<string>();
  private readonly exporters: Exporter[];

  constructor(
    private readonly settings: Settings,
    drainRecorder: () => void,
  ) {
    const readings: Readings = {
      decisions: () => {
        drainRecorder();
        return [...this.decisions.values()].flat();
      },
      failures: () => this.failures.values(),
      shed: () => {
        drainRecorder();
        return this.shed.values();
      },
      queueLength: () => this.ofQueues(({ waiting }) => waiting),
      // Some exporters would go on showing the last value of a series that has gone.
      adaptiveLimit: () => this.ofQueues(({ load }) => load && (load.limit ?? 0)),
      adaptiveInFlight: () => this.ofQueues(({ load }) => load?.inFlight),
      storeUp: () => Number(settings.operations.isStoreAvailable()),
    };
    this.registry = settings.registry ?? new Registry();
    this.exporters = [exportToPrometheus(this.registry, readings)];
    if (settings.meter) this.exporters.push(exportToOpenTelemetry(settings.meter, readings));
  }

  addDecisions(tallies: readonly Tally[]): void {
    for (const tally of tallies) {
      const [rule, dryRun] = [this.labelOf(tally.ruleId), `${tally.dryRun}`];
      // Zeros too, since a rate cannot be taken from a series that starts with its first refusal.
      const totals = entryOf(this.decisions, `${dryRun} ${rule}`, () =>
        OUTCOMES.map((outcome) => ({ labels: { rule, outcome, dry_run: dryRun }, value: 0 })),
      );
      for (const total of totals) total.value += tally[total.labels.outcome as Outcome];
      for (const [priority, count] of tally.shedByPriority ?? []) {
        const labels = { rule, priority, dry_run: dryRun };
        entryOf(this.shed, `${dryRun} ${priority} ${rule}`, () => ({ labels, value: 0 })).value += count;
      }
    }
  }

  addFailure({ kind, ruleId, policy }: LimiterEvents['failure']): void {
    const rule = this.labelOf(ruleId);
    entryOf(this.failures, `${kind} ${policy} ${rule}`, () => ({ labels: { rule, kind, policy }, value: 0 })).value++;
  }

  addStoreCall({ elapsedMs, failed }: { elapsedMs: number; failed: boolean }): void {
    for (const exporter of this.exporters) exporter.observeStoreCall(elapsedMs / 1000, failed);
  }

  addWait({ ruleId, waitedMs, ending }: LimiterEvents['waited']): void {
    const labels = { rule: this.labelOf(ruleId), ending };
    for (const exporter of this.exporters) exporter.observeWait(waitedMs / 1000, labels);
  }

  close(): void {
    for (const exporter of this.exporters) exporter.close();
  }

  private ofQueues(read: (queue: QueueState) => number | undefined): Iterable<Total> {
    const totals = new Map<string, Total>();
    for (const queue of this.settings.operations.queues()) {
      const value = read(queue);
      if (value === undefined) continue;
      // A tenant's rule that no request has met must not use up a label.
      const isUnmet = value === 0 && isTenant(queue.ruleId) && !this.tenantRules.has(queue.ruleId);
      const rule = isUnmet ? OTHER_TENANT_RULES : this.labelOf(queue.ruleId);
      entryOf(totals, rule, () => ({ labels: { rule }, value: 0 })).value += value;
    }
    return totals.values();
  }

  /** Tenants name their own rules, so the number of those labels is bounded. */
  private labelOf(ruleId: string): string {
    if (!isTenant(ruleId)) return ruleId;
    if (this.tenantRules.size < this.settings.maxTenantRules) this.tenantRules.add(ruleId);
    return this.tenantRules.has(ruleId) ? ruleId : OTHER_TENANT_RULES;
  }
}

function entryOf<T>(entries: Map<string, T>, name: string, create: () => T): T {
  if (!entries.has(name)) entries.set(name, create());
  return entries.get(name) as T;
}
