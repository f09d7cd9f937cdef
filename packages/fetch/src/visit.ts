import type { Decision } from '@headgate/core';

/** A registered symbol, since a bundler may give each route its own copy of this package. */
const VISIT = Symbol.for('headgate.visit');
const FROZEN_VISITS = Symbol.for('headgate.frozenVisits');

/** What the wrappers that one request passes through share. */
interface Visit {
  decision?: Decision;
  readonly wrappers: object[];
}

type Visited = (Request | Response) & { [VISIT]?: Visit };

/** Gets its map with the first request that takes no property, such as a frozen one. */
const shared = globalThis as { [FROZEN_VISITS]?: WeakMap<Visited, Visit> };

function knownVisit(request: Visited): Visit | undefined {
  return shared[FROZEN_VISITS]?.get(request) ?? request?.[VISIT];
}

/** A request that comes to the same wrapper again has been sent again, as in a test or a retry, and counts again. */
export function visitOf(request: Visited, wrapper: object): Visit {
  const known = knownVisit(request);
  const visit = known && !known.wrappers.includes(wrapper) ? known : { wrappers: [] as object[] };
  visit.wrappers.push(wrapper);
  if (!Reflect.set(request, VISIT, visit)) {
    shared[FROZEN_VISITS] ??= new WeakMap();
    shared[FROZEN_VISITS].set(request, visit);
  }
  return visit;
}

/**
 * The decision of the rate limits that a request has met, or of those that a response of `pacedFetch` waited for. Throws
 * if there were none.
 *
 * @example
 * export const GET = limit((request) => Response.json({ remaining: decisionOf(request).remaining }));
 */
export function decisionOf(message: Request | Response): Decision {
  const decision = knownVisit(message)?.decision;
  if (decision) return decision;
  if ('status' in Object(message))
    throw new TypeError('this response is not one that pacedFetch gave: pass that, and not a copy');
  throw new TypeError('this request has met no rate limit: pass the one that the wrapped handler got, and not a copy');
}
