/** In seconds: from a Valkey on the same machine to well past the default `storeTimeout`. */
export const LATENCY_BUCKETS = [0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1];

/** In seconds: from one turn of a busy event loop to a batch job's wait. */
export const WAIT_BUCKETS = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 10, 30, 120, 600];

export const HELP = {
  decisions: 'Results by rule and outcome. With dry_run, the outcome is what the rule would have done.',
  failures: 'Store and lookup failures by rule, and the policy that the rule followed.',
  shed: 'Requests that adaptive rules have shed, by priority. With dry_run, those that they would have.',
  queueLength: `Requests, and callers of wait, that are in a rule's queue.`,
  queueWait: `Time spent in a rule's queue, by how the wait ended.`,
  adaptiveLimit: 'The most requests in flight that an adaptive rule allows. 0 while it needs no such limit.',
  adaptiveInFlight: 'Requests that an adaptive rule has admitted, and that have not ended.',
  storeLatency: 'Time taken by calls to the store.',
  storeUp: '1 unless calls to the store are suspended after repeated failures.',
};

export interface Total {
  readonly labels: Readonly<Record<string, string>>;
  value: number;
}

/** What an exporter reads when it is asked for figures. */
export interface Readings {
  decisions(): Iterable<Total>;
  failures(): Iterable<Total>;
  shed(): Iterable<Total>;
  queueLength(): Iterable<Total>;
  adaptiveLimit(): Iterable<Total>;
  adaptiveInFlight(): Iterable<Total>;
  storeUp(): number;
}

export interface Exporter {
  observeStoreCall(seconds: number, failed: boolean): void;
  observeWait(seconds: number, labels: Readonly<Record<'rule' | 'ending', string>>): void;
  close(): void;
}
