import type { ByName } from '../config/rule-types.js';
import type { HeaderSource } from './headers.js';

/**
 * A request, as a limiter needs it.
 *
 * @example
 * await limiter.check({ ip: '203.0.113.7', method: 'POST', url: '/login', attributes: { account: 'a@example.com' } });
 */
export interface CheckRequest<Req = unknown, Attribute = string> {
  /** The socket's peer, `unix` for a Unix socket, or `platform` where the runtime shows no sockets. */
  readonly ip?: string | undefined;
  readonly method?: string | undefined;
  /** The raw request target. */
  readonly url?: string | undefined;
  /** What the app has rewritten `url` to, with any mount prefix. Rules read these paths too, and a key the first. */
  readonly rewrites?: readonly string[] | undefined;
  readonly headers?: HeaderSource | undefined;
  readonly action?: string | undefined;
  /** The method and the route's template, such as `GET /users/:id`. */
  readonly route?: string | RouteFinder<never> | undefined;
  /** Ready values. They take precedence over the limiter's `attributes` functions. */
  readonly attributes?: ByName<Attribute, unknown> | undefined;
  /** What user functions receive. By default, this request. */
  readonly native?: Req;
  /** How the framework reads `native`. Rules see that beside their own readings, so that no spelling escapes them. */
  readonly reported?: Reported | undefined;
}

/**
 * Names a request's route, and is called only if a rule reads it. It gives null if the app has no route for the request,
 * and undefined if it cannot tell. `methods` are the request's own, and then those that an override names.
 *
 * @example
 * const findRoute: RouteFinder<AppRequest> = ({ route }) => (route ? routeOf(route.methods, route.path) : null);
 */
export type RouteFinder<Req> = (native: Req, methods: readonly string[]) => string | null | undefined;

/** Each is called only if a rule reads that part, and gives what a handler would get. */
export interface Reported {
  host?(native: unknown): unknown;
  /** The method as sent, if an override has replaced it. */
  originalMethod?(native: unknown): unknown;
  /** Whether an override sends the request through the app again, so that rules meet its method then. */
  repeatsOverridden?(native: unknown): boolean;
  /** Undefined means that a handler gets none. Where the app has no parser, give back `asSent`. */
  query?(native: unknown, name: string, asSent: readonly string[] | undefined): unknown;
  cookie?(native: unknown, name: string, asSent: readonly string[] | undefined): unknown;
}
