import type { Field } from '../../config/field.js';
import { quote } from '../../config/quote.js';
import { keyOfAddress } from '../../request/address.js';
import { Lookup, type UserFunction } from '../../request/lookup.js';
import { normalizeHost, parseTarget, pathOf } from '../../request/target.js';
import type { RequestView } from '../../request/view.js';
import type { Key } from '../../store/memory/fingerprint.js';
import type { Match } from '../conditions/match.js';
import type { RuleInputs } from '../rule-inputs.js';
import { compileSource, isUnusable, type SourceReader } from '../source.js';
import { joinParts } from './hidden-key.js';
import { escapeText, MISSING_VALUE } from './key-text.js';
import { keyValue, type Spelling } from './spelling.js';

const MOST_ALTERNATIVES = 16;
/** What a caller gives for `ip` may be no address, and then it may be a secret. */
const NO_ADDRESS = { name: 'ip', isPublic: false };

export type Attributes = Readonly<Record<string, unknown>> | undefined;

/** One value of a key. Its text is undefined if the value is missing and the rule skips such requests. */
export interface KeyPart {
  readonly name: string;
  /** The names of the sources of a `{ first }`. */
  readonly alternatives?: readonly string[];
  readonly looksUp: boolean;
  /** Whether a caller may give a list for it. */
  readonly takesList: boolean;
  readonly read: (view: RequestView, match: Match, ruleId: string) => Key | undefined | Lookup;
  readonly value: (view: RequestView, match: Match) => unknown;
  /** Throws if the value is unusable. */
  readonly given: (value: unknown, view: RequestView, ruleId: string) => Key | undefined;
  /** Adds what a caller's value says of attributes, unless they are `known`. */
  readonly attributes: (value: unknown, known: Attributes, ipv6Prefix: number) => Attributes;
}

export function compilePart(field: Field, inputs: RuleInputs, spelling: Spelling): KeyPart | undefined {
  if (field.isObject) return compileFirst(field, inputs, spelling);
  const source = compileSource(field, inputs);
  return source && partOf(source, spelling);
}

/** `label` is what messages call its value. */
export function partOfFunction(userFunction: UserFunction, name: string, label: string, spelling: Spelling): KeyPart {
  const source = { name: label, isPublic: false };
  return {
    name,
    looksUp: true,
    takesList: false,
    read: (view, _match, ruleId) => spelling.ofReturned(view.call(userFunction), source, view, ruleId),
    value: (view) => view.call(userFunction),
    given: (given, view, ruleId) => spelling.ofGiven(given, source, view, ruleId),
    attributes: (_value, known) => known,
  };
}

function partOf(source: SourceReader, spelling: Spelling): KeyPart {
  const { name, looksUp, read: value } = source;
  const attribute = name.startsWith('attr.') ? name.slice('attr.'.length) : name === 'route' ? name : undefined;
  const part = (read: KeyPart['read'], given: KeyPart['given']): KeyPart => ({
    name,
    looksUp,
    takesList: false,
    read,
    value,
    given,
    attributes: (value, known) => (attribute === undefined ? known : { [attribute]: value, ...known }),
  });
  if (name === 'ip') {
    // A client can hide its address, so a missing one never skips the rule.
    return part(
      (view) => view.clientKey() ?? MISSING_VALUE,
      (given, view, ruleId) =>
        keyOfGivenAddress(given, view.context.clients.ipv6Prefix) ??
        spelling.ofGiven(given, NO_ADDRESS, view, ruleId) ??
        MISSING_VALUE,
    );
  }
  const read: KeyPart['read'] = (view, match, ruleId) => spelling.of(value(view, match), source, view, ruleId);
  // A path that the app has no route for is no sign of a mistake.
  const readRoute: KeyPart['read'] = (view, match, ruleId) =>
    view.route() === null ? spelling.none() : read(view, match, ruleId);
  return part(name === 'route' ? readRoute : read, (given, view, ruleId) => {
    const text = keyValue(given);
    return spelling.ofGiven(text ? normalize(name, text) : given, source, view, ruleId);
  });
}

/** `{ first: [...] }`. A value is written after its source's name, in brackets, which no value has. */
function compileFirst(field: Field, inputs: RuleInputs, spelling: Spelling): KeyPart | undefined {
  field.object(['first']);
  const list = field.get('first');
  if (!Array.isArray(list.value) || list.value.length === 0 || list.value.length > MOST_ALTERNATIVES) {
    return list.expected(`a list of 1 to ${MOST_ALTERNATIVES} sources, such as ['attr.user', 'ip']`);
  }
  const parts = list.items().flatMap((item) => {
    const source = compileSource(item, inputs);
    return source ? partOf(source, spelling) : [];
  });
  const name = `first(${parts.map((part) => part.name).join(', ')})`;
  const tags = parts.map((part) => `(${escapeText(part.name)})`);
  const address = parts.findIndex((part) => part.name === 'ip');
  const tagged = (place: number, key: Key | undefined): Key | undefined =>
    key && joinParts([tags[place] as string, key], '');
  const none = (view: RequestView, ruleId: string): string | undefined =>
    address >= 0 ? MISSING_VALUE : spelling.missing(name, view, ruleId);
  /** The place of the first source that has a value, or -1. */
  const placeOf = (view: RequestView, match: Match): number | Lookup => {
    for (let place = 0; place < parts.length; place++) {
      const value = place === address ? view.clientKey() : parts[place]?.value(view, match);
      if (value instanceof Lookup) return value;
      if (keyValue(value) !== undefined) return place;
    }
    return -1;
  };
  /** A caller's value for each source. One value is an address if it can be, and else of the first other source. */
  const valuesOf = (given: unknown, ipv6Prefix: number): unknown[] => {
    if (Array.isArray(given)) return given;
    const single =
      address >= 0 && keyOfGivenAddress(given, ipv6Prefix) ? address : Number(address === 0 && parts.length > 1);
    return parts.map((_, place) => (place === single ? given : undefined));
  };
  return {
    name,
    alternatives: parts.map((part) => part.name),
    looksUp: parts.some((part) => part.looksUp),
    takesList: true,
    read(view, match, ruleId) {
      const place = placeOf(view, match);
      if (typeof place !== 'number') return place;
      if (place < 0)
        return parts.some((part) => isUnusable(part.value(view, match))) ? MISSING_VALUE : none(view, ruleId);
      const text = parts[place]?.read(view, match, ruleId);
      return text instanceof Lookup ? text : tagged(place, text);
    },
    value: (view, match) => parts[placeOf(view, match) as number]?.value(view, match),
    given(given, view, ruleId) {
      if (Array.isArray(given) && given.length !== parts.length) {
        throw new TypeError(`rule ${quote(ruleId)} is keyed by ${name}: give one value, or one for each source`);
      }
      const values = valuesOf(given, view.context.clients.ipv6Prefix);
      const place = values.findIndex((value) => keyValue(value) !== undefined || isUnusable(value));
      return place < 0 ? none(view, ruleId) : tagged(place, parts[place]?.given(values[place], view, ruleId));
    },
    attributes(given, known, ipv6Prefix) {
      const values = valuesOf(given, ipv6Prefix);
      let attributes = known;
      let isFound = false;
      for (const [place, part] of parts.entries()) {
        const hasValue = keyValue(values[place]) !== undefined;
        // A source before the one that names the counter has no value. One after it may have any.
        if (hasValue || !isFound) attributes = part.attributes(values[place], attributes, ipv6Prefix);
        isFound ||= hasValue;
      }
      return attributes;
    },
  };
}

/** A caller may also name an IPv6 client as results show it. */
export function keyOfGivenAddress(given: unknown, ipv6Prefix: number): string | undefined {
  const text = keyValue(given);
  if (text === undefined) return undefined;
  const key = keyOfAddress(text, ipv6Prefix);
  if (key !== undefined || !text.endsWith(`/${ipv6Prefix}`)) return key;
  return keyOfAddress(text.slice(0, text.lastIndexOf('/')), ipv6Prefix);
}

function normalize(source: string, value: string): string {
  if (source === 'method') return value.toUpperCase();
  if (source === 'host') return normalizeHost(value);
  return source === 'path' ? pathOf(parseTarget(value).cleaned) : value;
}
