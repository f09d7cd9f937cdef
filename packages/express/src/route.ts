import {
  expectRoute,
  type Gate,
  legacyTarget,
  type MatchedRoute,
  type RouteFinder,
  routeOf,
} from '@headgate/core/adapter';
import type { Request } from 'express';
import { type Layer, matchOf, mountOf, prefixOf, templateOf } from './mount-template.js';

// Express names a route only once it runs, and never the paths that its routers are mounted at. So this takes the
// request's way through the app's routers, without running anything.

interface Route {
  readonly path: unknown;
  readonly methods: Readonly<Record<string, boolean | undefined>>;
  readonly stack: readonly { readonly method?: string; readonly handle: { readonly length: number } }[];
}

/** An app or a router. Express 4 keeps an app's router in `_router`, and throws if it is asked for `router`. */
interface Routing {
  readonly stack?: readonly (Layer & { readonly route?: Route; readonly name: string; readonly handle: Routing })[];
  readonly _router?: Routing;
  readonly router?: Routing;
  readonly lazyrouter?: unknown;
  readonly parent?: Routing;
  readonly mountpath?: unknown;
}

interface Found extends MatchedRoute {
  readonly route: Route;
}

/** How far the walk has come. */
interface Position {
  /** What is left of the path. */
  readonly path: string;
  readonly template: string;
  /** The sub-apps that the request is in, and the walk is not yet. Express hides all others. */
  readonly apps: readonly Routing[];
}

export function routeFinder(warn: Gate['warn']): RouteFinder<Request> {
  return (req, methods) => {
    // A plain `node:http` server has no app.
    if (!req.app) return undefined;
    const expected = expectRoute(methods, (method) => matchesAhead(req, method.toLowerCase(), warn));
    const { res } = req;
    res?.once('finish', () => {
      const { method } = req;
      expected.verify({ path: currentRoute(req, method.toLowerCase())?.path, method, status: res.statusCode }, warn);
    });
    return expected.name;
  };
}

/** The routes that fit, from the current one on. Those before it have passed the request on. */
function* matchesAhead(req: Request, method: string, warn: Gate['warn']): Generator<Found> {
  const apps: Routing[] = [];
  for (let app = req.app as unknown as Routing | undefined; app; app = app.parent) apps.unshift(app);
  const start = { path: pathOf(req), template: '', apps: apps.slice(1) };
  const current = currentRoute(req, method);
  let isReached = !current;
  for (const found of matchesIn(apps[0] as Routing, start, method)) {
    isReached ||= found.route === current;
    if (isReached) yield found;
  }
  if (isReached || !current) return;
  const hidden = foundOf(current, req.baseUrl === '' ? '' : '/*', method);
  const message =
    `the limiter cannot see where the router of ${hidden.name} is mounted, so equal routes of such routers share a ` +
    'counter. Pass the router itself to `use`';
  if (req.baseUrl !== '') warn('UNSEEN_ROUTE', message, 'prefix');
  yield hidden;
}

/** For HEAD, Express also notes routes that it then passes by. */
function currentRoute({ route }: { route?: Route }, method: string): Route | undefined {
  return route?.methods && handlersOf(route, method).length > 0 ? route : undefined;
}

function* matchesIn(routing: Routing, at: Position, method: string): Generator<Found> {
  const stack = stackOf(routing) ?? [];
  const [subApp, ...deeperApps] = at.apps;
  const subAppPlace = subApp && placeOf(subApp, stack, at.path);
  for (const [place, layer] of stack.entries()) {
    const { route } = layer;
    if (route) {
      if (matchOf(layer, at.path) && handlersOf(route, method).length > 0) yield foundOf(route, at.template, method);
      continue;
    }
    const [inner, apps] = subApp && place === subAppPlace ? [subApp, deeperApps] : [layer.handle, at.apps];
    const mount = stackOf(inner) && mountOf(layer, at.path, place);
    if (mount) yield* matchesIn(inner, { path: mount.rest, template: at.template + mount.template, apps }, method);
  }
}

/** Where in its parent's stack a sub-app is. It knows only the last path that it was mounted at. */
function placeOf({ mountpath }: Routing, stack: NonNullable<Routing['stack']>, path: string): number {
  const mounts = stack.map((layer, place) => layer.name === 'mounted_app' && mountOf(layer, path, place));
  const template = prefixOf(mountpath).toLowerCase();
  const place = mounts.findIndex((it) => it && it.template.toLowerCase() === template);
  return place < 0 ? mounts.findIndex(Boolean) : place;
}

function stackOf(routing: Routing): Routing['stack'] {
  const stack = routing.stack ?? (routing.lazyrouter ? routing._router : routing.router)?.stack;
  return Array.isArray(stack) ? stack : undefined;
}

function servedAs({ methods }: Route, method: string): string {
  return method === 'head' && !methods.head ? 'get' : method;
}

function handlersOf(route: Route, method: string): Route['stack'] {
  const served = servedAs(route, method);
  return route.stack.filter((it) => !it.method || it.method === served);
}

function foundOf(route: Route, prefix: string, method: string): Found {
  const { methods } = route;
  const served = servedAs(route, method);
  // `router.all` declares no method, and `app.all` declares each.
  const declared = !methods[served] || (methods.trace && methods.get) ? 'ALL' : served.toUpperCase();
  const mayPassOn = handlersOf(route, method).at(-1)?.handle.length !== 2;
  return { route, path: route.path, name: routeOf(declared, prefix + templateOf(route.path)), mayPassOn };
}

/** The path that the outermost app is routing. A mount may have added or taken a slash, which is no rewrite. */
function pathOf(req: Request): string {
  const routed = req.baseUrl + req.path;
  const [, sent = ''] = /^(?:[^/?]*:\/\/[^/?#]*)?([^?#]*)/.exec(legacyTarget(req.originalUrl)) ?? [];
  const isSame = req.baseUrl !== '' && sent.replaceAll('/', '') === routed.replaceAll('/', '');
  return isSame ? sent : routed;
}
