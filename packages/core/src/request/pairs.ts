import { percentDecode } from './percent.js';

/** Every value of each name, in the order sent. */
export type Pairs = ReadonlyMap<string, readonly string[]>;

export function parseQuery(query: string): Pairs {
  const decode = (text: string): string => percentDecode(text.replaceAll('+', ' '));
  return collect(query.split('&'), decode, decode);
}

/** Values are unquoted and decoded as cookie parsers do, so that respelling a session gains no new counter. */
export function parseCookies(header: string): Pairs {
  const decodeValue = (sent: string): string => {
    const value = sent.trim();
    return percentDecode(value.length > 1 && value.startsWith('"') && value.endsWith('"') ? value.slice(1, -1) : value);
  };
  const withValues = header.split(';').filter((pair) => pair.includes('='));
  return collect(withValues, (name) => name.trim(), decodeValue);
}

function collect(pairs: string[], decodeName: (name: string) => string, decodeValue: (value: string) => string): Pairs {
  const values = new Map<string, string[]>();
  for (const pair of pairs) {
    if (pair === '') continue;
    const equals = pair.indexOf('=');
    const name = decodeName(equals < 0 ? pair : pair.slice(0, equals));
    const value = equals < 0 ? '' : decodeValue(pair.slice(equals + 1));
    if (!values.get(name)?.push(value)) values.set(name, [value]);
  }
  return values;
}
