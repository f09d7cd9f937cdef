import { type Field, show } from '../../config/field.js';
import { quote } from '../../config/quote.js';
import { Lookup, type UserFunction } from '../../request/lookup.js';
import type { RequestView } from '../../request/view.js';
import type { Key } from '../../store/memory/fingerprint.js';
import type { Match } from '../conditions/match.js';
import type { RuleInputs } from '../rule-inputs.js';
import { sharing } from '../sharing.js';
import { textOf } from '../source.js';
import { joinParts } from './hidden-key.js';
import { type Attributes, compilePart, type KeyPart, partOfFunction } from './key-part.js';
import { isKeyText } from './key-text.js';
import type { Spelling } from './spelling.js';

export interface KeyReader {
  /** The parts' names, such as `function 1` and `ip`. Undefined if the key is one function. */
  readonly sources: readonly string[] | undefined;
  /** For each part, the names of the sources that it tries in turn. Only a `{ first }` has several. */
  readonly alternatives: readonly (readonly string[])[];
  /** If so, equal `sources` do not mean equal keys. */
  readonly hasFunctions: boolean;
  /** Adds the attributes that a caller's key holds, so that a limit chosen by one does not need its value twice. */
  readonly attributes: KeyPart['attributes'];
  readonly looksUp: boolean;
  readonly skipsMissing: boolean;
  /** Undefined if a value is missing and the rule skips such requests. `ruleId` is for messages. */
  readonly read: KeyPart['read'];
  /** The raw values of a key that has been read. */
  readonly values: (view: RequestView, match: Match) => unknown[];
  /** The same for the values that a caller gives. Throws if they do not fit the key. */
  readonly given: KeyPart['given'];
}

const sharedReader = sharing<KeyReader>();

export function compileKey(field: Field, inputs: RuleInputs, spelling: Spelling): KeyReader {
  const items = (field.given ? field : field.withValue('ip')).items();
  const parts = items.flatMap((item, place) => {
    if (typeof item.value !== 'function') return compilePart(item, inputs, spelling) ?? [];
    inputs.userFunction(item);
    const label = items.length > 1 ? `part ${place + 1} of its key` : 'a key';
    return partOfFunction(item.value as UserFunction, `function ${place + 1}`, label, spelling);
  });
  const hasFunctions = items.some((item) => typeof item.value === 'function');
  const make = (): KeyReader => keyOfParts(parts, hasFunctions, spelling);
  if (hasFunctions || field.isBad) return make();
  const names = parts.map(({ name, alternatives }) => alternatives ?? name);
  return sharedReader(JSON.stringify([spelling, names]), make);
}

function keyOfParts(parts: readonly KeyPart[], hasFunctions: boolean, spelling: Spelling): KeyReader {
  const readers = parts.map((part) => part.read);
  const readAll: KeyReader['read'] = (view, match, ruleId) => {
    const values = new Array<Key>(readers.length);
    for (let i = 0; i < readers.length; i++) {
      const value = (readers[i] as KeyReader['read'])(view, match, ruleId);
      if (value === undefined || value instanceof Lookup) return value;
      values[i] = value;
    }
    return joinParts(values);
  };
  const [only] = parts.length === 1 ? parts : [];
  const isOneValue = (key: unknown): boolean => !Array.isArray(key) || (only?.takesList === true && key.length > 1);
  return {
    sources: only && hasFunctions ? undefined : parts.map((part) => part.name),
    alternatives: parts.map((part) => part.alternatives ?? [part.name]),
    hasFunctions,
    attributes(key, known, ipv6Prefix) {
      if (digestOf(key) !== undefined) return known;
      const values = isOneValue(key) ? [key] : (key as unknown[]);
      return parts.reduce<Attributes>((soFar, part, index) => part.attributes(values[index], soFar, ipv6Prefix), known);
    },
    looksUp: parts.some((part) => part.looksUp),
    skipsMissing: spelling.onMissing === 'skip',
    read: only?.read ?? readAll,
    values: (view, match) => parts.map((part) => part.value(view, match)),
    given(key, view, ruleId) {
      const digest = digestOf(key);
      if (digest !== undefined || parts.length === 0) return digest ?? joinParts([]);
      if (only && isOneValue(key)) return only.given(key, view, ruleId);
      const values: unknown[] = Array.isArray(key) ? key : [key];
      if (values.length !== parts.length) {
        // A function's own error says how to write a key of several parts.
        if (only && hasFunctions) return only.given(key, view, ruleId);
        const names = parts.map((part) => part.name).join(', ');
        throw new TypeError(
          `rule ${quote(ruleId)} is keyed by ${names}: give one value for each, not ${values.length}`,
        );
      }
      return join(parts.map((part, index) => part.given(values[index], view, ruleId)));
    },
  };
}

function join(values: (Key | undefined)[]): Key | undefined {
  return values.includes(undefined) ? undefined : joinParts(values as Key[]);
}

/** Whether a caller's key is `{ digest }`, and not some other object that has such a field. */
export function isDigest(key: unknown): key is { digest: unknown } {
  if (typeof key !== 'object' || key === null || !('digest' in key) || textOf(key) !== undefined) return false;
  return Object.keys(key).every((name) => name === 'digest');
}

function digestOf(key: unknown): string | undefined {
  if (!isDigest(key)) return undefined;
  if (typeof key.digest === 'string' && isKeyText(key.digest)) return key.digest;
  throw new TypeError(`digest is ${show(key.digest)}, expected the \`key\` of a result, an event or a log line`);
}
