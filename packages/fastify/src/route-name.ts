import { routeOf } from '@headgate/core/adapter';
import type { FastifyContextConfig, FastifyInstance, FastifyRequest, RouteOptions } from 'fastify';

/** Registered, since an app may load both the ES module and the CommonJS build. */
const VARIANT = Symbol.for('headgate.routeVariant');
/** The same among all routes, where that is among those with rules. */
const SOURCE_VARIANT = Symbol.for('headgate.routeSourceVariant');

/** A route's `config`, as Fastify completes it. A not-found handler has no method or URL. */
export type RouteConfig = FastifyContextConfig & {
  method?: string | string[];
  url?: string;
  [VARIANT]?: string;
  [SOURCE_VARIANT]?: string;
};

/** For each app, by mark, method and path: the constraints of the first route there. */
const firstConstraints = new WeakMap<object, Map<string, string>>();

/**
 * What a route's rules are named from. Fastify makes HEAD and trailing-slash twins of a route, which share its name.
 */
export function routeName(config: RouteConfig): string {
  return config[VARIANT] ? `${methodAndPath(config)} ${config[VARIANT]}` : methodAndPath(config);
}

/** The source `route`. */
export function findRoute(request: FastifyRequest): string | null {
  const { method, url, [SOURCE_VARIANT]: variant }: RouteConfig = request.routeOptions.config;
  if (method === undefined || url === undefined) return null;
  return variant ? `${routeOf(method, url)} ${variant}` : routeOf(method, url);
}

/** An `onRoute` hook. Of routes that differ only by `constraints`, all but the first get those in their name. */
export function markVariant(this: FastifyInstance, route: RouteOptions): void {
  const known = firstConstraints.get(this.server) ?? new Map<string, string>();
  firstConstraints.set(this.server, known);
  const entries = Object.entries(route.constraints ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
  const constraints = JSON.stringify(entries, (_, value) =>
    typeof value === 'object' && !(value instanceof RegExp) ? value : String(value),
  );
  for (const mark of route.config?.rateLimit ? [SOURCE_VARIANT, VARIANT] : [SOURCE_VARIANT]) {
    const name = `${mark.description} ${methodAndPath(route)}`;
    if (!known.has(name)) known.set(name, constraints);
    if (known.get(name) !== constraints) route.config = Object.assign({}, route.config, { [mark]: constraints });
  }
}

/** Stored counters have this in their names, so it cannot be `routeOf`, which spells an `all` route in another way. */
function methodAndPath({ method, url }: Pick<RouteConfig, 'method' | 'url'>): string {
  if (url === undefined) return 'not-found';
  const methods = [method].flat();
  const verb = methods.includes('GET') || methods.includes('HEAD') ? 'GET' : methods[0];
  return `${verb} ${url.replace(/\/$/, '') || '/'}`;
}
