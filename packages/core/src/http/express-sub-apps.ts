import { parseQuery } from '../request/pairs.js';
import { parseTarget } from '../request/target.js';

// A sub-app has settings of its own, and Express does not show which one a request is going to.

interface Router {
  readonly stack?: readonly { readonly name?: string; readonly handle?: Router & { readonly set?: unknown } }[];
}

/** Express 4 keeps its router in the first, and throws if it is asked for the second. */
export interface ExpressApp {
  readonly _router?: Router;
  readonly router?: Router;
}

export function hasSubApp(app: ExpressApp): boolean {
  return leadsToApp(app._router ?? app.router, new Set());
}

function leadsToApp(router: Router | undefined, seen: Set<Router>): boolean {
  if (!router?.stack || seen.has(router)) return false;
  seen.add(router);
  return router.stack.some(
    ({ name, handle }) => name === 'mounted_app' || typeof handle?.set === 'function' || leadsToApp(handle, seen),
  );
}

/** What the `extended` parser may find for a name in other spellings of it: `[a]`, `a[]` and `a[0]` for `a`. */
export function bracketedValues(url: string, name: string): string[] {
  const wanted = stepsOf(name);
  const pairs = [...parseQuery(parseTarget(url).query)];
  return pairs.flatMap(([sent, values]) => (sent !== name && stepsOf(sent) === wanted ? values : []));
}

function stepsOf(name: string): string {
  const groups = [...name.matchAll(/\[([^[\]]*)\]/g)];
  const steps = [name.slice(0, groups[0]?.index), ...groups.map(([, step = '']) => step)];
  return JSON.stringify(steps.filter((step, place) => step !== '' && (place === 0 || !/^\d+$/.test(step))));
}
