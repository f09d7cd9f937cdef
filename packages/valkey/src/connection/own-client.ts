import type { Cluster, Redis, RedisOptions } from 'ioredis';
import type { Source } from '../options.js';
import loadClient from './load-client.cjs';

/**
 * By default ioredis queues commands during an outage and sends unanswered ones again, which counts late or twice.
 * Its timers would also keep the process alive, so reconnecting and timeouts are left to `Connection`.
 */
const NODE_OPTIONS = {
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
  reconnectOnError: null,
  retryStrategy: null,
  connectTimeout: 0,
  commandTimeout: undefined,
  socketTimeout: undefined,
  enableAutoPipelining: false,
  enableReadyCheck: false,
  maintNotifications: 'disabled',
  replyMapping: 'legacy',
  stringNumbers: false,
} satisfies RedisOptions;

const SENTINEL_TIMEOUT_MS = 1000;

/** A client that is not connected yet. A given one is copied, and never changed. */
export function ownClient(source: Source): Redis | Cluster {
  const given = 'client' in source ? (source.client as Redis | Cluster) : clientFor(source.url);
  if (given.isCluster) return ownCluster(given as Cluster);
  const { options } = given as Redis;
  return (given as Redis).duplicate({
    ...NODE_OPTIONS,
    lazyConnect: true,
    enableOfflineQueue: false,
    ...(options.sentinels && {
      sentinelRetryStrategy: () => null,
      sentinelCommandTimeout: options.sentinelCommandTimeout ?? SENTINEL_TIMEOUT_MS,
      // The connections to the sentinels use this one.
      connectTimeout: SENTINEL_TIMEOUT_MS,
      role: 'master',
    }),
  });
}

function clientFor(url: string): Redis {
  const Client = loadClient() as typeof Redis;
  return new Client(url, { lazyConnect: true });
}

function ownCluster(given: Cluster): Cluster {
  return given.duplicate([], {
    lazyConnect: true,
    clusterRetryStrategy: null,
    clusterNodeRetryStrategy: null,
    // Without the queue, ioredis fails a command whose node is still connecting. It is emptied when that attempt ends.
    enableOfflineQueue: true,
    enableAutoPipelining: false,
    enableReadyCheck: false,
    scaleReads: 'master',
    slotsRefreshInterval: undefined,
    maxRedirections: 4,
    retryDelayOnFailover: 0,
    retryDelayOnClusterDown: 0,
    retryDelayOnMoved: 0,
    retryDelayOnTryAgain: 0,
    redisOptions: { ...given.options.redisOptions, ...NODE_OPTIONS },
  });
}
