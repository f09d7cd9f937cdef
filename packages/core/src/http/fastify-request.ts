import type { CheckRequest, RouteFinder } from '../request/check-request.js';
import { ambiguous, type NodeRequest, nodeRequest, PLAIN_START } from './node-request.js';

interface RouterOptions {
  readonly ignoreDuplicateSlashes?: boolean | undefined;
  readonly useSemicolonDelimiter?: boolean | undefined;
}

/** What is read of Fastify's request, beside Node's. */
interface FastifyRouting {
  readonly url?: string;
  readonly originalUrl?: string;
  readonly params?: unknown;
  readonly routeOptions?: { readonly url?: string | undefined };
  readonly server?: { readonly initialConfig?: RouterOptions & { readonly routerOptions?: RouterOptions } };
}

/**
 * Reads a Fastify request, with the target as Fastify routes it: two of its options change what a path is, and its
 * variables may be empty. Throws an error with status 400 for an ambiguous target.
 *
 * @example
 * mount.enter(fastifyRequest(request.raw, request), request.rateLimit);
 */
export function fastifyRequest<Native extends FastifyRouting>(
  raw: NodeRequest,
  native: Native,
  route?: string | RouteFinder<Native>,
): CheckRequest<Native> {
  const sent = native.originalUrl ?? '/';
  const routed = native.url ?? sent;
  return nodeRequest(
    raw,
    asRouted(sent, native),
    native,
    routed === sent ? undefined : [asRouted(routed, native)],
    route,
  );
}

function asRouted(sent: string, request: FastifyRouting): string {
  if (sent[0] !== '/' && !PLAIN_START.test(sent)) throw ambiguous();
  let target = sent;
  if (target.includes(';') && isOn('useSemicolonDelimiter', request)) target = target.replace(/^([^?#;]*);/, '$1?');
  if (target.includes('//') && isOn('ignoreDuplicateSlashes', request)) {
    target = withPath(target, (path) => path.replace(/\/+/g, '/'));
  }
  const params = request.params as Record<string, unknown> | undefined;
  for (const name in params) {
    if (params[name] === '' && name !== '*') return withVariablesFilled(target, request.routeOptions?.url ?? '');
  }
  return target;
}

function isOn(option: keyof RouterOptions, { server }: FastifyRouting): boolean | undefined {
  return server?.initialConfig?.routerOptions?.[option] || server?.initialConfig?.[option];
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
