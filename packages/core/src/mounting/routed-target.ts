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
 * which neither of a rule's two readings would match. Throws an error with status 400 for an ambiguous target.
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

/**
 * The target as Fastify routes it. `config` is the app's `initialConfig`, in which two options change what a path is.
 * Throws an error with status 400 for an ambiguous target.
 *
 * @example
 * nodeRequest(request.raw, fastifyTarget(request.originalUrl, request.server.initialConfig), request);
 */
export function fastifyTarget(url: string, config: RouterOptions & { readonly routerOptions?: RouterOptions }): string {
  if (url[0] !== '/' && !PLAIN_START.test(url)) throw ambiguous();
  let target = url;
  if (config.routerOptions?.useSemicolonDelimiter || config.useSemicolonDelimiter) {
    target = target.replace(/^([^?#;]*);/, '$1?');
  }
  if (config.routerOptions?.ignoreDuplicateSlashes || config.ignoreDuplicateSlashes) {
    target = target.replace(/^([a-z]+:\/\/)?([^?#]*)/i, (_, scheme = '', rest) => scheme + rest.replace(/\/+/g, '/'));
  }
  return target;
}
