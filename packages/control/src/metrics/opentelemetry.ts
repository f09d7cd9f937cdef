import type { BatchObservableCallback, Meter } from '@opentelemetry/api';
import { type Exporter, HELP, LATENCY_BUCKETS, type Readings } from './readings.js';

const OK = { result: 'ok' };
const FAILED = { result: 'failed' };

export function exportToOpenTelemetry(meter: Meter, readings: Readings): Exporter {
  const decisions = meter.createObservableCounter('headgate.decisions', { description: HELP.decisions });
  const failures = meter.createObservableCounter('headgate.failures', { description: HELP.failures });
  const storeUp = meter.createObservableGauge('headgate.store.up', { description: HELP.storeUp });
  const latency = meter.createHistogram('headgate.store.call.duration', {
    description: HELP.storeLatency,
    unit: 's',
    advice: { explicitBucketBoundaries: LATENCY_BUCKETS },
  });
  const observe: BatchObservableCallback = (result) => {
    for (const { labels, value } of readings.decisions()) result.observe(decisions, value, labels);
    for (const { labels, value } of readings.failures()) result.observe(failures, value, labels);
    result.observe(storeUp, readings.storeUp());
  };
  meter.addBatchObservableCallback(observe, [decisions, failures, storeUp]);
  return {
    observeStoreCall: (seconds, failed) => latency.record(seconds, failed ? FAILED : OK),
    close: () => meter.removeBatchObservableCallback(observe, [decisions, failures, storeUp]),
  };
}
