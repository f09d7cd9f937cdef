const HEADERS = ['x-http-method-override', 'x-http-method', 'x-method-override'];
const PARAMETER = '_method';
const METHOD = /^[A-Z][A-Z_-]{0,31}$/;
const NO_METHODS: readonly string[] = [];

interface Parts {
  header(name: string): string | undefined;
  queryAsSent(name: string): readonly string[] | undefined;
}

/**
 * The methods besides `method` that a request may be handled as, or was sent as.
 * `original` is what an override before the limiter has noted, if anything.
 */
export function otherMethodsOf(method: string | undefined, original: unknown, parts: Parts): readonly string[] {
  let named = NO_METHODS;
  for (const name of HEADERS) {
    const value = parts.header(name);
    if (value !== undefined) named = [...named, ...endsOf(value.split(','))];
  }
  // Forms use the parameter, and a GET is spared the parsing of its query.
  const parameter = method === 'GET' ? undefined : parts.queryAsSent(PARAMETER);
  if (parameter !== undefined) named = [...named, ...endsOf(parameter)];
  if (named.length === 0 && (original === undefined || original === method)) return NO_METHODS;
  // Not every override notes the method that it replaced, and clients send theirs in a POST.
  const sent = typeof original === 'string' ? original.toUpperCase() : named.includes(method ?? '') ? 'POST' : '';
  return [...new Set([sent, ...named])].filter((it) => it !== method && METHOD.test(it));
}

/** Of several values, an override takes the first or the last. */
function endsOf(values: readonly string[]): string[] {
  return [values[0], values.at(-1)].map((it = '') => it.trim().toUpperCase());
}
