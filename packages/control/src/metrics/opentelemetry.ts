import type { BatchObservableCallback, Meter } from '@opentelemetry/api';
import { type Exporter, HELP, LATENCY_BUCKETS, type Readings, WAIT_BUCKETS } from './readings.js';

const OK = { result: 'ok' };
const FAILED = { result: 'failed' };

export function exportToOpenTelemetry(meter: Meter, readings: Readings): Exporter {
  const counter = (name: string, metric: Exclude<keyof Readings, 'storeUp'>) =>
    [meter.createObservableCounter(name, { description: HELP[metric] }), readings[metric]] as const;
  const gauge: typeof counter = (name, metric) =>
    [meter.createObservableGauge(name, { description: HELP[metric] }), readings[metric]] as const;
  const histogram = (name: string, description: string, explicitBucketBoundaries: number[]) =>
    meter.createHistogram(name, { description, unit: 's', advice: { explicitBucketBoundaries } });
  const labelled = new Map([
    counter('headgate.decisions', 'decisions'),
    counter('headgate.failures', 'failures'),
    counter('headgate.shed', 'shed'),
    gauge('headgate.queue.length', 'queueLength'),
    gauge('headgate.adaptive.limit', 'adaptiveLimit'),
    gauge('headgate.adaptive.in_flight', 'adaptiveInFlight'),
  ]);
  const storeUp = meter.createObservableGauge('headgate.store.up', { description: HELP.storeUp });
  const latency = histogram('headgate.store.call.duration', HELP.storeLatency, LATENCY_BUCKETS);
  const waits = histogram('headgate.queue.wait.duration', HELP.queueWait, WAIT_BUCKETS);
  const observe: BatchObservableCallback = (result) => {
    for (const [instrument, read] of labelled) {
      for (const { labels, value } of read()) result.observe(instrument, value, labels);
    }
    result.observe(storeUp, readings.storeUp());
  };
  const observed = [...labelled.keys(), storeUp];
  meter.addBatchObservableCallback(observe, observed);
  return {
    observeStoreCall: (seconds, failed) => latency.record(seconds, failed ? FAILED : OK),
    observeWait: (seconds, labels) => waits.record(seconds, labels),
    close: () => meter.removeBatchObservableCallback(observe, observed),
  };
}
