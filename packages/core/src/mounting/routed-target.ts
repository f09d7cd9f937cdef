/** A path, `*`, or an absolute URL whose host ends at the same place for every parser. */
const PLAIN_START =
  /^(?:\/|\*$|(?:http|ws)s?:\/\/(?:[\w.~%:-]*@)?(?:[\w.-]*|\[[\da-f:.]+\])(?::\d*)?(?:\/|$|\?[^/]*$))/i;

/** Routers disagree on which path such a target names, so no rule could be sure to meet it. No real client sends one. */
function ambiguous(): Error {
  return Object.assign(new Error('The request target is ambiguous'), { status: 400, statusCode: 400, expose: true });
}

/** What makes Express and Koa hand a target to Node's legacy URL parser. */
const NEEDS_LEGACY_PARSER = /^[^/]|[#\s]/;
/** That parser finds a host in `//user@host`, trims spaces, and escapes the rest, which moves where a prefix ends. */
const REWRITTEN_BY_LEGACY_PARSER = /^\/\/[^@/]+@|^[^?#]*[\s"'<>^`{|}]/;

/**
 * The target as Express and Koa route it: with a fragment or a scheme, they read `\` as `/` and resolve no dots,
 * which none of a rule's readings would match. Throws an error with status 400 for an ambiguous target.
 *
 * @example
 * nodeRequest(req, legacyTarget(req.originalUrl), req);
 */
export function legacyTarget(url: string): string {
  if (!NEEDS_LEGACY_PARSER.test(url)) return url;
  const target = url.replace(/^[^?#]*/, (path) => path.replaceAll('\\', '/'));
  if (!PLAIN_START.test(url) || REWRITTEN_BY_LEGACY_PARSER.test(target)) throw ambiguous();
  return target;
}

interface RouterOptions {
  readonly ignoreDuplicateSlashes?: boolean | undefined;
  readonly useSemicolonDelimiter?: boolean | undefined;
}

/** What is read of Fastify's request. */
interface FastifyRouting {
  readonly originalUrl?: string;
  readonly params?: unknown;
  readonly routeOptions?: { readonly url?: string | undefined };
  readonly server?: { readonly initialConfig?: RouterOptions & { readonly routerOptions?: RouterOptions } };
}

/**
 * The target as Fastify routes it: two of its options change what a path is, and its variables may be empty.
 * Throws an error with status 400 for an ambiguous target.
 *
 * @example
 * nodeRequest(request.raw, fastifyTarget(request), request);
 */
export function fastifyTarget(request: FastifyRouting): string {
  let target = request.originalUrl ?? '/';
  if (target[0] !== '/' && !PLAIN_START.test(target)) throw ambiguous();
  const config = request.server?.initialConfig;
  if (config?.routerOptions?.useSemicolonDelimiter || config?.useSemicolonDelimiter) {
    target = target.replace(/^([^?#;]*);/, '$1?');
  }
  if (config?.routerOptions?.ignoreDuplicateSlashes || config?.ignoreDuplicateSlashes) {
    target = withPath(target, (path) => path.replace(/\/+/g, '/'));
  }
  const params = request.params as Record<string, unknown> | undefined;
  for (const name in params) {
    if (params[name] === '' && name !== '*') return withVariablesFilled(target, request.routeOptions?.url ?? '');
  }
  return target;
}

/** `/users/` reaches the route `/users/:id`. As `/users/.` it fits that pattern, and is still `/users` once cleaned. */
function withVariablesFilled(target: string, route: string): string {
  const parts = route.split('/');
  const fill = (segment: string, place: number): string => segment || (parts[place]?.startsWith(':') ? '.' : '');
  return withPath(target, (path) => path.split('/').map(fill).join('/'));
}

function withPath(target: string, change: (path: string) => string): string {
  return target.replace(/^([a-z]+:\/\/[^/?#]*)?([^?#]*)/i, (_, origin = '', path) => origin + change(path));
}
