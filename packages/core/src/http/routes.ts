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
  /** As it was declared. */
  readonly path: unknown;
  /** False if its handler takes no `next`. */
  readonly mayPassOn: boolean;
}

/**
 * The route that will answer a request, told before the router has run.
 *
 * @example
 * const expected = expectRoute(methods, (method) => router.matches(method, path));
 * res.once('finish', () => expected.verify({ path: req.route?.path, method: req.method, status: res.statusCode }, warn));
 * return expected.name;
 */
export function expectRoute(
  methods: readonly string[],
  matchesFor: (method: string) => Iterable<MatchedRoute>,
): ExpectedRoute {
  for (const method of methods) {
    const way = wayThrough(matchesFor(method));
    if (way.length > 0) return new ExpectedRoute(way, method);
  }
  return new ExpectedRoute([], '');
}

type Warn = (code: 'UNSEEN_ROUTE', message: string, subject: string) => void;

/** `path` is that of the route that ran last, if any did. */
interface Answered {
  readonly path: unknown;
  readonly method: string;
  readonly status: number;
}

export class ExpectedRoute {
  /** Null if no route fits. */
  readonly name: string | null;

  constructor(
    private readonly way: readonly MatchedRoute[],
    private readonly method: string,
  ) {
    this.name = way.at(-1)?.name ?? null;
  }

  /** Warns if something else has answered. */
  verify({ path, method, status }: Answered, warn: Warn): void {
    const counted = `answered a request that was counted as ${this.name ?? 'one without a route'}`;
    if (path !== undefined) {
      const isSameMethod = method === this.method || this.name?.startsWith('ALL ');
      if (isSameMethod && this.way.some((it) => it.path === path)) return;
      const advice = 'Mount the limiter on the route or in its router, after any rewrite or method override';
      warn('UNSEEN_ROUTE', `the route ${method} ${path} ${counted}. ${advice}`, 'route');
    } else if (this.name === null && status < 300 && method !== 'OPTIONS') {
      const advice = 'Mount the limiter after it, or name such requests in an attribute `route`';
      warn('UNSEEN_ROUTE', `middleware ${counted}. ${advice}`, 'middleware');
    }
  }
}

/**
 * The matches up to the one that will answer. That is the first, unless it covers a later one, as `ALL /api/*` covers
 * `GET /api/users`: it is then there to pass requests on, or the later one could never run.
 */
function wayThrough(matches: Iterable<MatchedRoute>): MatchedRoute[] {
  const way: MatchedRoute[] = [];
  for (const route of matches) {
    const serving = way.at(-1);
    if (!serving || covers(serving.name, route.name)) way.push(route);
    if (!route.mayPassOn || !MAY_COVER.test(route.name)) break;
  }
  return way;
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
