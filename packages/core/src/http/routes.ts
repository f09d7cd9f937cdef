/** A list with these was written as `all`: nobody names TRACE by hand. */
const SIGNS_OF_ALL = ['GET', 'POST', 'TRACE'];

/**
 * The value of the source `route`, from what the app has declared. A route has one for all its methods, and HEAD is GET.
 *
 * @example
 * routeOf(['HEAD', 'GET'], '/users/:id/'); // 'GET /users/:id'
 */
export function routeOf(methods: string | readonly string[], template: string): string {
  return `${methodOf([methods].flat())} ${template.replace(/\/+$/, '') || '/'}`;
}

function methodOf(methods: readonly string[]): string | undefined {
  if (SIGNS_OF_ALL.every((it) => methods.includes(it))) return 'ALL';
  return methods.includes('GET') || methods.includes('HEAD') ? 'GET' : methods[0];
}

/** A route that fits a request, in a router that runs all such routes in order until one answers. */
export interface MatchedRoute {
  /** As `routeOf` gives it. */
  readonly name: string;
  /** False if its handler takes no `next`. */
  readonly mayPassOn: boolean;
}

/**
 * The one that will answer. That is the first, unless it covers a later one, as `ALL /api/*` covers `GET /api/users`:
 * it is then there to pass requests on, or the later one could never run.
 *
 * @example
 * const route = servingRoute(matches)?.name ?? null;
 */
export function servingRoute<Route extends MatchedRoute>(matches: Iterable<Route>): Route | undefined {
  let serving: Route | undefined;
  for (const route of matches) {
    if (!serving || covers(serving.name, route.name)) serving = route;
    if (!route.mayPassOn || !MAY_COVER.test(route.name)) break;
  }
  return serving;
}

const MAY_COVER = /^ALL |\*/;
/** `/*`, `/*rest`, `{/*rest}`, `/{*rest}`, `/:rest*` or `/(.*)`, once variables have lost their names. */
const WILDCARD = /\{?\/?\{?(?::|\(?\.)?\*/;

function covers(earlier: string, later: string): boolean {
  const [wide, narrow] = [shapeOf(earlier), shapeOf(later)];
  if (wide.segments.length > narrow.segments.length) return false;
  if (!wide.segments.every((it, place) => it === ':' || it === narrow.segments[place])) return false;
  const isAsWide = narrow.isOpen && narrow.segments.length === wide.segments.length;
  return wide.isOpen ? !isAsWide || wide.method === 'ALL' : !narrow.isOpen;
}

/** The segments are those before a wildcard, if it `isOpen`. */
function shapeOf(name: string): { method: string; segments: string[]; isOpen: boolean } {
  const space = name.indexOf(' ');
  const [fixed = '', ...rest] = name
    .slice(space + 1)
    .replace(/:\w+/g, ':')
    .split(WILDCARD);
  return { method: name.slice(0, space), segments: fixed.split('/'), isOpen: rest.length > 0 };
}

/**
 * The message of the warning `UNSEEN_ROUTE`, for a route that has answered a request which was counted for another.
 *
 * @example
 * gate.warn('UNSEEN_ROUTE', unseenRoute('/users/:id', undefined));
 */
export function unseenRoute(template: string, countedAs: string | undefined): string {
  return (
    `the route ${template} answered a request that was counted as ${countedAs ?? 'one without a route'}, because the ` +
    'limiter could not see that route from where it is mounted. Mount it on the route, or in its router'
  );
}
