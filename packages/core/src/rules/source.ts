import { type Field, show } from '../config/field.js';
import { closeTo } from '../config/nearest.js';
import { Lookup } from '../request/lookup.js';
import { pathOf } from '../request/target.js';
import type { RequestView } from '../request/view.js';
import type { Match } from './conditions/match.js';
import { textOfInstance } from './keys/instance-text.js';
import type { RuleInputs } from './rule-inputs.js';
import { sharing } from './sharing.js';

export const NAMED_SOURCES = ['header', 'cookie', 'query', 'param', 'attr'] as const;

export interface SourceReader {
  readonly name: string;
  /** Whether its values may be shown without `revealKey`. */
  readonly isPublic: boolean;
  /** Whether reading it may run a user function, and so give a `Lookup`. */
  readonly looksUp: boolean;
  /** The one value that a key uses. */
  readonly read: (view: RequestView, match: Match) => unknown;
  /**
   * Set if the client can send it several times, of which an app may read any one. It gives the value, or list of
   * values, under each reading of the request.
   */
  readonly readings: ((view: RequestView) => readonly unknown[]) | undefined;
}

const sharedSource = sharing<SourceReader>();

const SIMPLE_SOURCES = new Map<string, SourceReader['read']>([
  ['ip', (view) => view.clientText()],
  ['method', readMethod],
  ['path', readPath],
  ['route', (view) => view.route()],
  ['host', (view) => view.hostNames()[0]],
  ['action', (view) => view.action()],
]);

export function compileSource(field: Field, inputs: RuleInputs): SourceReader | undefined {
  // A kind is a choice, in any letter case. The name after it is the app's own.
  const text = typeof field.value === 'string' ? field.value.trim().replace(/^\w+/, (it) => it.toLowerCase()) : '';
  const read = SIMPLE_SOURCES.get(text);
  inputs.readsRoute ||= text === 'route';
  const looksUp = text === 'action' || text === 'route';
  if (read) return { name: text, isPublic: true, looksUp, read, readings: undefined };
  const [, kind = text, name] = /^(\w+)\.(.+)$/s.exec(text) ?? [];
  const namedKind = NAMED_SOURCES.find((known) => known === kind);
  if (name !== undefined && namedKind) return namedSource(namedKind, name, field, inputs);
  const meant = name === undefined ? undefined : closeTo(kind, NAMED_SOURCES);
  const guess = meant ? ` (did you mean '${meant}.NAME'?)` : '';
  const all = [...SIMPLE_SOURCES.keys(), ...NAMED_SOURCES.map((it) => `${it}.NAME`)];
  return field.expected(`one of ${all.join(', ')}${guess}`);
}

/** For a setting that a client must not choose. Gives the attribute's name. */
export function compileAttribute(field: Field, inputs: RuleInputs): string {
  const [, name] = (typeof field.value === 'string' && /^\s*attr\.(.+?)\s*$/is.exec(field.value)) || [];
  if (name === undefined) return field.expected('attr.NAME, since a client can write every other source') ?? '';
  inputs.attributes.push({ name, field });
  return name;
}

export function namedSource(
  kind: (typeof NAMED_SOURCES)[number],
  name: string,
  field: Field,
  inputs: RuleInputs,
): SourceReader {
  const ownName = kind === 'header' ? (field.withValue(name).headerName() ?? name) : name;
  if (kind === 'header') inputs.header(ownName, field);
  if (kind === 'param') inputs.params.push({ name, field });
  if (kind === 'attr') inputs.attributes.push({ name, field });
  if (kind === 'cookie' && inputs.untrusted) {
    field.report(`a tenant's rules cannot read cookies; use an attribute that the app provides`);
  }
  const fullName = `${kind}.${name}`;
  const looksUp = kind === 'attr';
  return sharedSource(fullName, () => ({ name: fullName, isPublic: false, looksUp, ...readersOf(kind, ownName) }));
}

function readersOf(kind: (typeof NAMED_SOURCES)[number], name: string): Pick<SourceReader, 'read' | 'readings'> {
  switch (kind) {
    case 'header':
      return { read: (view) => view.header(name), readings: (view) => [view.headerLines(name)] };
    case 'cookie':
      return { read: (view) => firstText(view.cookieReadings(name)), readings: (view) => view.cookieReadings(name) };
    case 'query':
      return { read: (view) => firstText(view.queryReadings(name)), readings: (view) => view.queryReadings(name) };
    case 'param':
      return { read: (_view, match) => match.param(name), readings: undefined };
    case 'attr':
      return { read: (view) => view.attribute(name), readings: undefined };
  }
}

/** Among several overrides the client would choose its counter, so none of them names it. */
function readMethod(view: RequestView, { method }: Match): string | undefined {
  return method !== undefined && view.otherMethods().length === 1 ? method : view.method();
}

function readPath(view: RequestView, match: Match): string | undefined {
  const reading = match.reading ?? view.target()?.cleaned;
  return reading && pathOf(reading);
}

/** Failing any text, the object that a framework has made of it, as of `?user[a]=1`: the value is not missing. */
function firstText(readings: readonly unknown[]): unknown {
  let parsed: unknown;
  for (let i = 0; i < readings.length; i++) {
    const reading = readings[i];
    const value = Array.isArray(reading) ? (reading.find((it) => textOf(it) !== undefined) ?? reading[0]) : reading;
    if (textOf(value) !== undefined) return value;
    if (typeof value === 'object' && value !== null) parsed ??= value;
  }
  return parsed;
}

/** The id of the request's app or tenant, or ''. An unusable one fails, or it would turn that document's rules off. */
export function documentIdOf(view: RequestView, attribute: string): string | Lookup {
  const value = view.attribute(attribute);
  if (value instanceof Lookup) return value;
  const id = textOf(value);
  if (id !== undefined || !isUnusable(value)) return id ?? '';
  return Lookup.failed(new TypeError(`attr.${attribute} gave ${show(value)}, expected an id`));
}

/** A single value as text, so that `1` and `'1'` are the same, and so are an ObjectId and its digits. */
export function textOf(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  if (typeof value === 'object') return value === null ? undefined : textOfInstance(value);
  return typeof value === 'number' || typeof value === 'boolean' || typeof value === 'bigint'
    ? String(value)
    : undefined;
}

/** Whether something is there, but has no text: a list, a plain object or a function, say. */
export function isUnusable(value: unknown): boolean {
  return value !== undefined && value !== null && textOf(value) === undefined;
}
