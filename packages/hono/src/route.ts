import { type ExpectedRoute, expectRoute, type Gate, routeOf } from '@headgate/core/adapter';
import type { Context, Next } from 'hono';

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

const NO_ROUTE = Symbol('noRoute');

type Expecting = Context & { [NO_ROUTE]?: ExpectedRoute };

export function findRoute(c: Expecting): string | null | undefined {
  const { req } = c;
  const ahead = matchedRoutes(req).slice(req.routeIndex);
  // The limiter itself is among them, unless Hono keeps them elsewhere.
  if (ahead.length === 0) return undefined;
  // Only its `next` tells what `use` has added from what `all` has.
  const routes = ahead.filter(({ method, handler }) => method !== 'ALL' || unwrapped(handler).length < 2);
  const expected = expectRoute([req.method], () =>
    routes.map(({ method, path, handler }) => ({
      name: routeOf(method, path),
      path,
      mayPassOn: unwrapped(handler).length !== 1,
    })),
  );
  if (expected.name === null) c[NO_ROUTE] = expected;
  return expected.name;
}

/** If a rule has found no route, this `next` also sees whether middleware answers. Hono 5 does not tell which route has. */
export function verifyingRoute(c: Expecting, next: Next, warn: Gate['warn']): Next {
  const expected = c[NO_ROUTE];
  if (!expected) return next;
  return async () => {
    await next();
    if (c.finalized) expected.verify({ path: undefined, method: c.req.method, status: c.res.status }, warn);
  };
}

function unwrapped(handler: Handler): Handler {
  return handler.__COMPOSED_HANDLER ? unwrapped(handler.__COMPOSED_HANDLER) : handler;
}
