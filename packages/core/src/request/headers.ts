/** Node-style headers, or anything with a `get` like that of `Headers`. */
export type HeaderSource =
  | Readonly<Record<string, string | number | readonly string[] | undefined>>
  | { get(name: string): string | number | readonly string[] | null | undefined };

/** `name` is in lower case. `anyCase` also finds it under another spelling, at the cost of a scan. */
export function readHeader(
  headers: HeaderSource,
  name: string,
  anyCase: boolean,
): string | readonly string[] | undefined {
  let value: unknown;
  if (typeof headers.get === 'function') {
    // `Headers` throws on the name of an HTTP/2 pseudo-header.
    value = name.startsWith(':') ? undefined : headers.get(name);
  } else {
    const fields = headers as Record<string, unknown>;
    value = fields[name];
    if (value === undefined && anyCase) {
      value = fields[Object.keys(fields).find((other) => other.toLowerCase() === name) ?? name];
    }
  }
  if (typeof value === 'string' || Array.isArray(value)) return value;
  return typeof value === 'number' ? String(value) : undefined;
}
