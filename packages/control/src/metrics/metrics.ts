import type { LimiterEvents, Outcome } from '@headgate/core';
import { Registry } from 'prom-client';
import { isTenant } from '../documents/names.js';
import type { Settings } from '../options.js';
import type { Tally } from '../traffic/recorder.js';
import { exportToOpenTelemetry } from './opentelemetry.js';
import { exportToPrometheus } from './prometheus.js';
import type { Exporter, Readings, Total } from './readings.js';

const OUTCOMES: readonly Outcome[] = ['passed', 'delayed', 'limited', 'blocked', 'unavailable'];

/** This process's totals since it started. No label comes from a request. */
export class Metrics {
  readonly registry: Registry;
  private readonly decisions = new Map<string, Total>();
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
        return this.decisions.values();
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
      const rule = this.labelOf(tally.ruleId);
      // Zeros too, since a rate cannot be taken from a series that starts with its first refusal.
      for (const outcome of OUTCOMES)
        add(this.decisions, { rule, outcome, dry_run: `${tally.dryRun}` }, tally[outcome]);
    }
  }

  addFailure({ kind, ruleId, policy }: LimiterEvents['failure']): void {
    add(this.failures, { rule: this.labelOf(ruleId), kind, policy }, 1);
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

function add(totals: Map<string, Total>, labels: Total['labels'], amount: number): void {
  const name = Object.values(labels).join(' ');
  const total = totals.get(name);
  if (total) total.value += amount;
  else totals.set(name, { labels, value: amount });
}
