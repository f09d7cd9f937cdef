import { expectRoute, type Gate, type RouteFinder, routeOf } from '@headgate/core/adapter';
import type { Context } from 'koa';

/** A route of @koa/router, or its middleware, which has no methods. */
interface Layer {
  readonly path: string | RegExp;
  readonly methods: readonly string[];
  readonly paramNames: readonly unknown[];
  readonly stack: readonly { readonly length: number }[];
}

interface Router {
  readonly opts: { readonly routerPath?: string; readonly exclusive?: unknown; readonly host?: unknown };
  match(path: string, method: string): { readonly pathAndMethod: readonly Layer[] };
  matchHost?(host: string): boolean;
}

/** What @koa/router and koa-mount leave on the context. */
interface Routed {
  readonly router?: Router;
  readonly matched?: readonly Layer[];
  /** The path of the layer that is running, or ran last. */
  readonly _matchedRoute?: Layer['path'];
  readonly newRouterPath?: string;
  readonly mountPath?: string;
}

/** Asks the router that is running, and those that the app has yet to run. */
export function routeFinder(warn: Gate['warn']): RouteFinder<Context> {
  return (ctx, methods) => {
    const routed = ctx as Routed;
    const { prefix, routers } = routersOf(ctx);
    if (routers.length === 0) return undefined;
    const expected = expectRoute(methods, (method) => routers.flatMap((it) => matchesIn(it, ctx, method, prefix)));
    ctx.res.once('finish', () => {
      const served = routed.matched?.find(({ path, methods }) => path === routed._matchedRoute && methods.length > 0);
      expected.verify({ path: served?.path, method: ctx.method, status: ctx.status }, warn);
    });
    return expected.name;
  };
}

function routersOf(ctx: Context): { prefix: string; routers: readonly Router[] } {
  const { router, _matchedRoute, mountPath } = ctx as Routed;
  const ofApp = ctx.app.middleware.flatMap((it) => (it as Routed).router ?? []).filter((it) => it.match);
  const running = _matchedRoute === undefined ? undefined : router;
  if (running && ofApp.includes(running)) return { prefix: '', routers: ofApp.slice(ofApp.indexOf(running)) };
  // koa-mount leaves its note when the request has left it again.
  const isMounted = mountPath !== undefined && ctx.path !== ctx.originalUrl.split(/[?#]/, 1)[0];
  const prefix = isMounted ? mountPath.replace(/\/$/, '') : '';
  return { prefix, routers: running ? [running] : isMounted ? [] : ofApp };
}

function matchesIn(router: Router, ctx: Context, method: string, prefix: string) {
  if (router.matchHost?.(ctx.host) === false) return [];
  const routed = ctx as Routed;
  const { routerPath, exclusive, host = '' } = router.opts;
  const fitting = router.match(routerPath || routed.newRouterPath || ctx.path, method).pathAndMethod;
  const layers = exclusive ? onlyOne(fitting, exclusive) : fitting;
  const current = router === routed.router ? layers.findIndex(({ path }) => path === routed._matchedRoute) : 0;
  return layers
    .slice(Math.max(0, current))
    .filter(({ methods }) => methods.length > 0)
    .map(({ path, methods, stack }) => ({
      path,
      name: routeOf(methods, `${host}${prefix}${path}`),
      mayPassOn: stack.at(-1)?.length !== 1,
    }));
}

function onlyOne(layers: readonly Layer[], exclusive: unknown): Layer[] {
  if (exclusive !== 'specificity') return layers.slice(-1);
  return [...layers].sort((a, b) => a.paramNames.length - b.paramNames.length).slice(0, 1);
}
