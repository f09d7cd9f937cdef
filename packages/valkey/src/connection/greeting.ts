import type { ClockReading } from '@headgate/core/internal';
import type { Address, Client } from '../driver.js';
import { performance } from '../timers.js';
import { CLUSTER_REFUSAL } from './errors.js';

export interface Greeting {
  /** Whether all the keys of a call must be in one slot. */
  readonly isSharded: boolean;
  /** Set if the server is only a part of a Cluster. */
  readonly clusterNodes?: readonly Address[];
  readonly clock?: ClockReading;
}

/**
 * Finds out what an address leads to, before anything is counted there. It asks for the time with keys of two slots,
 * which takes one round trip and no further permission, and shows a proxy's sharding as well as a Cluster's.
 */
export async function greet(client: Client, keyStart: string): Promise<Greeting> {
  if (client.isCluster) return { isSharded: true };
  const call = { source: `return redis.call('TIME')`, keys: [`${keyStart}{0}`, `${keyStart}{1}`], args: [] };
  try {
    const sentAt = performance.now();
    const [seconds, microseconds] = (await client.evaluate(call)) as string[];
    const serverTime = Number(seconds) * 1000 + Math.floor(Number(microseconds) / 1000);
    return { isSharded: false, clock: { serverTime, sentAt, receivedAt: performance.now() } };
  } catch (error) {
    if (!CLUSTER_REFUSAL.test((error as Error).message)) throw error;
  }
  // A proxy may name no nodes, and a lone node may not know its own address. Neither redirects a call.
  const clusterNodes = await client.clusterNodes().catch(() => []);
  return clusterNodes.length > 1 ? { isSharded: true, clusterNodes } : { isSharded: true };
}
