import type { Field } from '../config/field.js';
import { nearest } from '../config/nearest.js';
import type { RequestView } from '../request/view.js';

const SIMPLE_SOURCES = ['ip', 'method', 'path', 'host', 'action'];
export const NAMED_SOURCES = ['header', 'cookie', 'query', 'param', 'attr'] as const;
const CREDENTIAL_HEADERS = ['authorization', 'proxy-authorization', 'cookie', 'set-cookie', 'x-api-key'];

export interface Use {
  readonly name: string;
  readonly field: Field;
}

/** What one rule reads, collected while it is compiled. */
export class Usage {
  readonly attributes: Use[] = [];
  /** Path variables that no enclosing pattern has been seen to capture. */
  params: Use[] = [];

  constructor(readonly untrusted: boolean) {}

  userFunction(field: Field): void {
    if (this.untrusted) field.expected(`plain data, since a tenant's rules cannot hold functions`);
  }

  header(name: string, field: Field): void {
    if (this.untrusted && CREDENTIAL_HEADERS.includes(name)) {
      field.report(`a tenant's rules cannot read the ${name} header; use an attribute that the app provides`);
    }
  }
}

export interface SourceReader {
  readonly name: string;
  /** Whether its values may be shown without `revealKey`. */
  readonly isPublic: boolean;
  /** Whether reading it may run a user function. */
  readonly looksUp: boolean;
  /** Whether the client can send it several times, of which an app may read any one. */
  readonly repeatable: boolean;
  /** The one value that a key uses. */
  read(view: RequestView): unknown;
  /** Every value, for conditions. */
  readAll(view: RequestView): unknown;
}

export function compileSource(field: Field, usage: Usage): SourceReader | undefined {
  const text = typeof field.value === 'string' ? field.value : '';
  const [, kind = text, name] = /^(\w+)\.(.+)$/s.exec(text) ?? [];
  if (name === undefined && SIMPLE_SOURCES.includes(kind)) return simpleSource(kind);
  const namedKind = NAMED_SOURCES.find((known) => known === kind);
  if (name !== undefined && namedKind) return namedSource(namedKind, name, field, usage);
  const guess = name === undefined ? '' : ` (did you mean '${nearest(kind, NAMED_SOURCES)}.NAME'?)`;
  return field.expected(`one of ${[...SIMPLE_SOURCES, ...NAMED_SOURCES.map((it) => `${it}.NAME`)].join(', ')}${guess}`);
}

function simpleSource(name: string): SourceReader {
  const readers: Record<string, SourceReader['read']> = {
    ip: (view) => view.clientText(),
    method: (view) => view.method(),
    path: (view) => view.path(),
    host: (view) => view.hostName(),
    action: (view) => view.action(),
  };
  const read = readers[name] as SourceReader['read'];
  return { name, isPublic: true, looksUp: name === 'action', repeatable: false, read, readAll: read };
}

export function namedSource(
  kind: (typeof NAMED_SOURCES)[number],
  name: string,
  field: Field,
  usage: Usage,
): SourceReader {
  const source = (read: SourceReader['read'], readAll = read): SourceReader => ({
    name: `${kind}.${name}`,
    isPublic: false,
    looksUp: kind === 'attr',
    repeatable: read !== readAll,
    read,
    readAll,
  });
  switch (kind) {
    case 'header': {
      const header = field.withValue(name).headerName() ?? name;
      usage.header(header, field);
      return source(
        (view) => view.header(header),
        (view) => view.headerLines(header),
      );
    }
    case 'cookie':
      if (usage.untrusted) field.report(`a tenant's rules cannot read cookies; use an attribute that the app provides`);
      return source(
        (view) => view.cookies(name)?.[0],
        (view) => view.cookies(name),
      );
    case 'query':
      return source(
        (view) => view.queryValues(name)?.[0],
        (view) => view.queryValues(name),
      );
    case 'param':
      usage.params.push({ name, field });
      return source((view) => view.param(name));
    case 'attr':
      usage.attributes.push({ name, field });
      return source((view) => view.attribute(name));
  }
}

/** A single value as text, so that `1` and `'1'` are the same. */
export function textOf(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  return typeof value === 'number' || typeof value === 'boolean' || typeof value === 'bigint'
    ? String(value)
    : undefined;
}
