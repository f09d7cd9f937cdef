import type { LimiterEvents, Outcome } from '@headgate/core';
import { isTenant } from '@headgate/policy/internal';
import { Registry } from 'prom-client';
import type { Settings } from '../options.js';
import type { Tally } from '../traffic/recorder.js';
import { exportToOpenTelemetry } from './opentelemetry.js';
import { exportToPrometheus } from './prometheus.js';
import type { Exporter, Readings, Total } from './readings.js';

const OUTCOMES: readonly Outcome[] = ['passed', 'delayed', 'limited', 'blocked', 'unavailable'];

/** This process's totals since it started. No label comes from a request. */
export class Metrics {
  readonly registry: Registry;
  private readonly decisions = new Map<string, Total[]>();
  private readonly failures = new Map<string, Total>();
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
    }
  }

  addFailure({ kind, ruleId, policy }: LimiterEvents['failure']): void {
    const rule = this.labelOf(ruleId);
    entryOf(this.failures, `${kind} ${policy} ${rule}`, () => ({ labels: { rule, kind, policy }, value: 0 })).value++;
  }

  addStoreCall({ elapsedMs, failed }: { elapsedMs: number; failed: boolean }): void {
    for (const exporter of this.exporters) exporter.observeStoreCall(elapsedMs / 1000, failed);
  }

  close(): void {
    for (const exporter of this.exporters) exporter.close();
  }

  /** Tenants name their own rules, so the number of those labels is bounded. */
  private labelOf(ruleId: string): string {
    if (!isTenant(ruleId)) return ruleId;
    if (this.tenantRules.size < this.settings.maxTenantRules) this.tenantRules.add(ruleId);
    return this.tenantRules.has(ruleId) ? ruleId : 'tenant:*';
  }
}

function entryOf<T>(entries: Map<string, T>, name: string, create: () => T): T {
  if (!entries.has(name)) entries.set(name, create());
  return entries.get(name) as T;
}
