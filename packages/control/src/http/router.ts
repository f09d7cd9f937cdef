import { quote } from '@headgate/core/internal';
import type { Call } from './call.js';
import { Problem } from './responses.js';

export interface Route {
  readonly method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** As in openapi.yaml, such as `/documents/{document}`. */
  readonly path: string;
  /** The query parameters that it knows. */
  readonly query?: readonly string[];
  run(call: Call): Response | Promise<Response>;
}

export type Params = Readonly<Record<string, string>>;

/** Throws a 400, 404 or 405. */
export function findRoute(
  routes: readonly Route[],
  method: string,
  url: URL,
  basePath: readonly string[],
): { route: Route; params: Params } {
  const segments = segmentsOf(url.pathname);
  // Some frameworks have removed the base path already, and some routers ignore its case.
  if (basePath.every((it, index) => it.toLowerCase() === segments[index]?.toLowerCase())) {
    segments.splice(0, basePath.length);
  }
  const matches = routes.flatMap((route) => {
    const params = match(route.path, segments);
    return params ? { route, params } : [];
  });
  if (matches.length === 0) {
    const advice = 'openapi.json lists the routes. If the handler is mounted under a path, check the basePath option.';
    throw new Problem(404, `There is nothing at ${quote(url.pathname)}. ${advice}`);
  }
  const found = matches.find(({ route }) => route.method === (method === 'HEAD' ? 'GET' : method));
  if (!found) {
    const allow = matches.map(({ route }) => (route.method === 'GET' ? 'GET, HEAD' : route.method)).join(', ');
    throw new Problem(405, `This path takes ${allow}.`, { allow });
  }
  if (found.route.method !== 'GET') checkQuery(found.route, url.searchParams);
  return found;
}

function segmentsOf(path: string): string[] {
  try {
    return path.split('/').filter(Boolean).map(decodeURIComponent);
  } catch {
    throw new Problem(400, 'The path has bad percent-encoding.');
  }
}

function match(template: string, segments: readonly string[]): Params | undefined {
  const parts = template.split('/').filter(Boolean);
  if (parts.length !== segments.length) return undefined;
  const params: Record<string, string> = {};
  for (const [index, part] of parts.entries()) {
    if (part.startsWith('{')) params[part.slice(1, -1)] = segments[index] as string;
    else if (part !== segments[index]) return undefined;
  }
  return params;
}

/** A misspelt `preview` must not publish. */
function checkQuery({ query = [] }: Route, given: URLSearchParams): void {
  for (const name of given.keys()) {
    if (!query.includes(name)) {
      throw new Problem(
        400,
        `${quote(name)} is no query parameter here. This route takes ${query.join(', ') || 'none'}.`,
      );
    }
    if (given.getAll(name).length > 1) throw new Problem(400, `The query parameter ${name} is given twice.`);
  }
}
