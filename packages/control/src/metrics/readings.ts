/** In seconds: from a Valkey on the same machine to well past the default `storeTimeout`. */
export const LATENCY_BUCKETS = [0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1];

export const HELP = {
  decisions: 'Results by rule and outcome. With dry_run, the outcome is what the rule would have done.',
  failures: 'Store and lookup failures by rule, and the policy that the rule followed.',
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
  storeUp(): number;
}

export interface Exporter {
  observeStoreCall(seconds: number, failed: boolean): void;
  close(): void;
}
