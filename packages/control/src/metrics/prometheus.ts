import { ConfigError } from '@headgate/core';
import { Counter, Gauge, Histogram, type Registry } from 'prom-client';
import { type Exporter, HELP, LATENCY_BUCKETS, type Readings, type Total } from './readings.js';

const NAMES = {
  decisions: 'headgate_decisions_total',
  failures: 'headgate_failures_total',
  storeLatency: 'headgate_store_call_duration_seconds',
  storeUp: 'headgate_store_up',
};

export function exportToPrometheus(registry: Registry, readings: Readings): Exporter {
  if (registry.getSingleMetric(NAMES.decisions)) {
    const message = `already has another control's metrics: close that one, or give each a registry of its own`;
    throw new ConfigError([{ path: 'metrics.registry', message }]);
  }
  const about = (metric: keyof typeof NAMES) => ({ name: NAMES[metric], help: HELP[metric], registers: [registry] });
  const copying = (read: () => Iterable<Total>) =>
    function collect(this: Counter): void {
      this.reset();
      for (const { labels, value } of read()) this.inc(labels, value);
    };
  new Counter({
    ...about('decisions'),
    labelNames: ['rule', 'outcome', 'dry_run'],
    collect: copying(readings.decisions),
  });
  new Counter({ ...about('failures'), labelNames: ['rule', 'kind', 'policy'], collect: copying(readings.failures) });
  const storeUp: Gauge = new Gauge({ ...about('storeUp'), collect: () => storeUp.set(readings.storeUp()) });
  const latency = new Histogram({ ...about('storeLatency'), labelNames: ['result'], buckets: LATENCY_BUCKETS });
  const [ok, failed] = [latency.labels('ok'), latency.labels('failed')];
  return {
    observeStoreCall: (seconds, hasFailed) => (hasFailed ? failed : ok).observe(seconds),
    close() {
      for (const name of Object.values(NAMES)) registry.removeSingleMetric(name);
    },
  };
}
