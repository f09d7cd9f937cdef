import type { Enforcer } from '../documents/enforcer.js';
import type { Publisher } from '../documents/publisher.js';
import type { Replica } from '../documents/replica.js';
import type { Metrics } from '../metrics/metrics.js';
import type { Settings } from '../options.js';
import type { Storage } from '../storage/storage.js';
import type { Health } from '../traffic/health.js';
import type { TrafficLog } from '../traffic/traffic-log.js';
import type { Caller } from './caller.js';
import type { Query } from './query.js';

export interface Services {
  readonly settings: Settings;
  readonly storage: Storage;
  readonly replica: Replica;
  readonly enforcer: Enforcer;
  readonly publisher: Publisher;
  readonly traffic: TrafficLog;
  readonly health: Health;
  readonly metrics: Metrics;
}

/** One authenticated request, and all that a route needs to answer it. */
export interface Call extends Services {
  readonly request: Request;
  readonly caller: Caller;
  readonly query: Query;
  /** The path's `{document}`, checked; and its other variable. Each is empty if the route has none. */
  readonly document: string;
  readonly id: string;
}
