/**
 * The target as Express and Koa route it. Their URL parser reads `\` as `/` if the target has a fragment or a scheme,
 * and resolves no dot segments, which neither of a rule's two readings would match.
 *
 * @example
 * nodeRequest(req, legacyTarget(req.originalUrl), req);
 */
export function legacyTarget(url: string): string {
  if (!url.includes('\\') || (url.startsWith('/') && !url.includes('#'))) return url;
  return url.replace(/^[^?#]*/, (path) => path.replaceAll('\\', '/'));
}

interface RouterOptions {
  readonly ignoreDuplicateSlashes?: boolean | undefined;
  readonly useSemicolonDelimiter?: boolean | undefined;
}

/**
 * The target as Fastify routes it. `config` is the app's `initialConfig`, in which two options change what a path is.
 *
 * @example
 * nodeRequest(request.raw, fastifyTarget(request.originalUrl, request.server.initialConfig), request);
 */
export function fastifyTarget(url: string, config: RouterOptions & { readonly routerOptions?: RouterOptions }): string {
  let target = url;
  if (config.routerOptions?.useSemicolonDelimiter || config.useSemicolonDelimiter) {
    target = target.replace(/^([a-z]+:\/\/[^/]*)?(\/[^?#;]*);/i, '$1$2?');
  }
  if (config.routerOptions?.ignoreDuplicateSlashes || config.ignoreDuplicateSlashes) {
    target = target.replace(
      /^([a-z]+:\/\/[^/]*)?([^?#]*)/i,
      (_, origin = '', path) => origin + path.replace(/\/+/g, '/'),
    );
  }
  return target;
}
