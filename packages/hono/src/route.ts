import { routeOf, servingRoute } from '@headgate/core/adapter';
import type { Context } from 'hono';

interface Handler {
  readonly name: string;
  readonly length: number;
  /** Set on the wrapper that `app.route()` makes for an app with its own `onError`. */
  readonly __COMPOSED_HANDLER?: Handler;
}

interface Route {
  readonly method: string;
  readonly path: string;
  readonly handler: Handler;
}

type MatchResult = [matches: [[handler: Handler, route: Route]][]];

/** As `matchedRoutes` finds them: behind the one symbol of Hono's request class, which differs between its builds. */
export function matchedRoutes(req: Context['req']): Route[] {
  const [symbol] = Object.getOwnPropertySymbols(Object.getPrototypeOf(req));
  const [matches = []] = ((symbol && Reflect.get(req, symbol)) ?? []) as Partial<MatchResult>;
  return matches.map(([[, route]]) => route);
}

export function findRoute({ req }: Context): string | null | undefined {
  const ahead = matchedRoutes(req).slice(req.routeIndex);
  // The limiter itself is among them, unless Hono keeps them elsewhere.
  if (ahead.length === 0) return undefined;
  const matches = ahead.flatMap(({ method, path, handler }) => {
    const { length } = unwrapped(handler);
    // Only its `next` tells what `use` has added from what `all` has.
    return method === 'ALL' && length > 1 ? [] : { name: routeOf(method, path), mayPassOn: length !== 1 };
  });
  return servingRoute(matches)?.name ?? null;
}

function unwrapped(handler: Handler): Handler {
  return handler.__COMPOSED_HANDLER ? unwrapped(handler.__COMPOSED_HANDLER) : handler;
}
