/** An entry of a router's stack. Each release of Express keeps something else of the path that it was declared with. */
export interface Layer {
  /** In Express 5, since version 2.3 of its router. */
  readonly rawPath?: unknown;
  /** In Express 4. */
  readonly regexp?: RegExp;
  readonly keys?: readonly { readonly name: string | number }[];
  /** In Express 5. */
  readonly matchers?: readonly { readonly name: string }[];
  /** Without `rawPath` it gives a boolean, and leaves the match on the layer. */
  match(path: string): unknown;
}

interface Match {
  /** The part of the request's path that fits. */
  readonly path: string;
  readonly params: Readonly<Record<string, unknown>>;
}

export function matchOf(layer: Layer, path: string): Match | undefined {
  try {
    const found = layer.match(path);
    return ((found === true ? layer : found) || undefined) as Match | undefined;
  } catch {
    // A variable cannot be decoded, so Express answers 400.
    return undefined;
  }
}

/** Of a list of paths, the first names them all. */
export function templateOf(declared: unknown): string {
  return String([declared].flat(Number.POSITIVE_INFINITY)[0]);
}

export function prefixOf(declared: unknown): string {
  return templateOf(declared).replace(/\/+$/, '');
}

/** Undefined unless a request with this path enters the mounted router. `rest` is the path that the router then sees. */
export function mountOf(layer: Layer, path: string, place: number): { template: string; rest: string } | undefined {
  const prefix = matchOf(layer, path)?.path;
  if (prefix === undefined || !path.startsWith(prefix)) return undefined;
  const rest = path.slice(prefix.length);
  // Express 4 also lets a prefix end at a dot.
  if (prefix !== '' && !(layer.regexp ? /^[/.]|^$/ : /^\/|^$/).test(rest)) return undefined;
  return { template: mountTemplate(layer, prefix, place), rest: rest.startsWith('/') ? rest : `/${rest}` };
}

/** The path that a router is mounted at, as it was declared. `baseUrl` has the client's spelling and variables. */
function mountTemplate(layer: Layer, matched: string, place: number): string {
  if (layer.rawPath !== undefined) return prefixOf(layer.rawPath);
  if (layer.regexp) return fromRegExp(layer.regexp, layer.keys ?? []);
  return byTrial(layer, matched.replace(/\/$/, '')) ?? `/(${place})`;
}

/** As Express 4.18 and 4.22 write `/:name`. */
const VARIABLE = /\(\?:\\\/\(\[\^\\?\/\]\+\?\)\)|\\\/\(\?:\(\[\^\\?\/\]\+\?\)\)/g;
const ENDS = /^\^|\\\/\?\(\?=\\\/\|\$\)$/g;

/** What is more than text and plain variables stays a regular expression. */
function fromRegExp({ source }: RegExp, keys: NonNullable<Layer['keys']>): string {
  let count = 0;
  const named = source.replace(VARIABLE, () => `/:${keys[count++]?.name}`);
  return named.replace(ENDS, '').replace(/\\([/.-])/g, '$1');
}

const STAND_IN = '~headgate~';
/** Only a wildcard takes more, and a client chooses how many. */
const MOST_SEGMENTS = 32;

/** Finds the variables by putting other text in each segment. Undefined unless all of them are whole segments. */
function byTrial(layer: Layer, matched: string): string | undefined {
  if (matched === '') return '';
  if (layer.matchers?.length !== 1 || layer.matchers[0]?.name === 'regexpMatcher') return undefined;
  const unplaced = new Set(Object.keys(matchOf(layer, matched)?.params ?? {}));
  const segments = matched.split('/');
  if (segments.length > MOST_SEGMENTS) return undefined;
  const template = segments.map((segment, place) => {
    const tried = segments.map((it, index) => (index === place ? STAND_IN : it)).join('/');
    const name = [...unplaced].find((it) => matchOf(layer, tried)?.params[it] === STAND_IN);
    return name !== undefined && unplaced.delete(name) ? `:${name}` : segment.toLowerCase();
  });
  return unplaced.size === 0 ? template.join('/') : undefined;
}
