import { ConfigError } from '@headgate/core';
import { Counter, Gauge, Histogram, type Registry } from 'prom-client';
import { type Exporter, HELP, LATENCY_BUCKETS, type Readings, type Total, WAIT_BUCKETS } from './readings.js';

const NAMES = {
  decisions: 'headgate_decisions_total',
  failures: 'headgate_failures_total',
  shed: 'headgate_shed_total',
  queueLength: 'headgate_queue_length',
  queueWait: 'headgate_queue_wait_duration_seconds',
  adaptiveLimit: 'headgate_adaptive_limit',
  adaptiveInFlight: 'headgate_adaptive_in_flight',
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
    function collect(this: Counter | Gauge): void {
      this.reset();
      for (const { labels, value } of read()) this.inc(labels, value);
    };
  new Counter({
    ...about('decisions'),
    labelNames: ['rule', 'outcome', 'dry_run'],
    collect: copying(readings.decisions),
  });
  new Counter({ ...about('failures'), labelNames: ['rule', 'kind', 'policy'], collect: copying(readings.failures) });
  new Counter({ ...about('shed'), labelNames: ['rule', 'priority', 'dry_run'], collect: copying(readings.shed) });
  for (const metric of ['queueLength', 'adaptiveLimit', 'adaptiveInFlight'] as const) {
    new Gauge({ ...about(metric), labelNames: ['rule'], collect: copying(readings[metric]) });
  }
  const waits = new Histogram({ ...about('queueWait'), labelNames: ['rule', 'ending'], buckets: WAIT_BUCKETS });
  const storeUp: Gauge = new Gauge({ ...about('storeUp'), collect: () => storeUp.set(readings.storeUp()) });
  const latency = new Histogram({ ...about('storeLatency'), labelNames: ['result'], buckets: LATENCY_BUCKETS });
  const [ok, failed] = [latency.labels('ok'), latency.labels('failed')];
  return {
    observeStoreCall: (seconds, hasFailed) => (hasFailed ? failed : ok).observe(seconds),
    observeWait: (seconds, labels) => waits.observe(labels, seconds),
    close() {
      for (const name of Object.values(NAMES)) registry.removeSingleMetric(name);
    },
  };
}
