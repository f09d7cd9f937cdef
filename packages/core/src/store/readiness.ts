import type { Check, Zone } from '../contract.js';

/** Enough for a distant server and a table to create, and short of the time that platforms allow for a start. */
const LONGEST_WAIT_MS = 3000;
const RETRY_MS = 50;

/** No rule has such a zone, since an id is never empty. */
const ZONE_START = ':ready';

function checkOf(name: string, algorithm: Zone['algorithm']): Check {
  const zone = { name, tenant: undefined, algorithm, windowMs: 1000 };
  const amounts = { limit: 1, capacity: 1, need: 1, charge: 1, delayAfter: -1, blockMs: 0, leaseMs: 0 };
  return { terms: { zone, ...amounts, countRefused: false, role: 'enforced' }, key: 'probe', ticket: 0 };
}

/** Counters to peek at. A log has one of its own, since a store may keep it with other commands. */
export function readinessChecks(algorithms: ReadonlySet<Zone['algorithm']>): Check[] {
  const logs = algorithms.has('sliding-log') ? [checkOf(`${ZONE_START}-log`, 'sliding-log')] : [];
  return [checkOf(ZONE_START, 'fixed-window'), ...logs];
}

/** By name, since the limiter and its store may be of different builds. */
export const isReadinessCheck = ({ terms }: Check): boolean => terms.zone.name.startsWith(ZONE_START);

/** Probes until one succeeds, the wait is over, or `isWanted` says no. */
export function whenAnswering(probe: () => Promise<unknown>, isWanted: () => boolean): Promise<boolean> {
  return new Promise((resolve) => {
    let isOver = false;
    let retry: ReturnType<typeof setTimeout> | undefined;
    const finish = (isReady: boolean): void => {
      isOver = true;
      clearTimeout(limit);
      clearTimeout(retry);
      resolve(isReady);
    };
    const onFailure = (): void => {
      if (!isOver) retry = setTimeout(attempt, RETRY_MS);
    };
    const attempt = (): void => {
      if (isWanted()) probe().then(() => finish(true), onFailure);
      else finish(false);
    };
    const limit = setTimeout(finish, LONGEST_WAIT_MS, false);
    attempt();
  });
}
