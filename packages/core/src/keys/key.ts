import { type Field, show } from '../config/field.js';
import type { UserFunction } from '../config/options.js';
import { quote } from '../reporting/quote.js';
import { addressKey, parseAddress } from '../request/address.js';
import { normalizeHost, parseTarget, pathOf } from '../request/target.js';
import type { RequestView } from '../request/view.js';
import { compileSource, type SourceReader, textOf, type Usage } from '../rules/source.js';
import { hiddenValue, isKeyText, joinValues, MISSING_VALUE, revealedValue } from './key-text.js';

export interface KeyReader {
  /** The sources' names. Undefined for a function. */
  readonly sources: readonly string[] | undefined;
  readonly looksUp: boolean;
  readonly skipsMissing: boolean;
  /** The key's text. Undefined if a value is missing and the rule skips such requests. */
  read(view: RequestView): string | undefined;
  /** The same for the values that a caller gives. */
  given(key: unknown, ipv6Prefix: number): string | undefined;
}

export function compileKey(rule: Field, ruleId: string, usage: Usage): KeyReader {
  const field = rule.get('key');
  const onMissing = rule.get('onMissingKey').choice(['shared', 'skip']);
  const skipsMissing = onMissing === 'skip';
  const spell = rule.get('revealKey').boolean() ? revealedValue : hiddenValue;

  const lacking = `rule ${quote(ruleId)} met a request without`;
  const advice = `Such requests share one counter. Set onMissingKey to 'shared' or 'skip' to say what you want`;
  const missing = (source: string, view?: RequestView): string | undefined => {
    if (onMissing === undefined) view?.host.warn('MISSING_KEY', `${lacking} ${source}. ${advice}`, ruleId);
    return skipsMissing ? undefined : MISSING_VALUE;
  };

  if (typeof field.value === 'function') {
    usage.userFunction(field);
    const ofValues = (key: unknown, view?: RequestView): string | undefined => {
      const values = (Array.isArray(key) ? key : [key]).map((value) => keyValue(value));
      return join(values.map((value) => (value === undefined ? missing('a key', view) : spell(value))));
    };
    return {
      sources: undefined,
      looksUp: true,
      skipsMissing,
      read: (view) => ofValues(view.call(field.value as UserFunction), view),
      given: (key) => digestOf(key) ?? ofValues(key),
    };
  }

  const sources = (field.given ? field : field.withValue('ip'))
    .items()
    .flatMap((item) => compileSource(item, usage) ?? []);
  const spellValue = (source: SourceReader, raw: unknown, view?: RequestView): string | undefined => {
    const value = keyValue(raw);
    if (value === undefined) return missing(source.name, view);
    return source.isPublic ? revealedValue(value) : spell(value);
  };
  // A client can hide its address, so a missing one never skips the rule.
  const readers = sources.map((source): KeyReader['read'] =>
    source.name === 'ip'
      ? (view) => view.clientKey() ?? MISSING_VALUE
      : (view) => spellValue(source, source.read(view), view),
  );
  const spellGiven = (source: SourceReader, value: unknown, ipv6Prefix: number): string | undefined => {
    const text = keyValue(value);
    if (source.name !== 'ip') return spellValue(source, text && normalize(source.name, text));
    if (text === undefined) return MISSING_VALUE;
    const address = parseAddress(text.endsWith(`/${ipv6Prefix}`) ? text.slice(0, text.lastIndexOf('/')) : text);
    return address === undefined ? spell(text) : addressKey(address, ipv6Prefix);
  };
  const readAll = (view: RequestView): string | undefined => {
    const values: string[] = [];
    for (const read of readers) {
      const value = read(view);
      if (value === undefined) return undefined;
      values.push(value);
    }
    return joinValues(values);
  };

  return {
    sources: sources.map((source) => source.name),
    looksUp: sources.some((source) => source.looksUp),
    skipsMissing,
    read: readers.length === 1 ? (readers[0] as KeyReader['read']) : readAll,
    given(key, ipv6Prefix) {
      const digest = digestOf(key);
      if (digest !== undefined || sources.length === 0) return digest ?? joinValues([]);
      const values: unknown[] = Array.isArray(key) ? key : [key];
      if (values.length !== sources.length) {
        const names = sources.map((source) => source.name).join(', ');
        throw new TypeError(
          `rule ${quote(ruleId)} is keyed by ${names}: give one value for each, not ${values.length}`,
        );
      }
      return join(sources.map((source, index) => spellGiven(source, values[index], ipv6Prefix)));
    },
  };
}

function keyValue(value: unknown): string | undefined {
  return textOf(value) || undefined;
}

function join(values: (string | undefined)[]): string | undefined {
  return values.includes(undefined) ? undefined : joinValues(values as string[]);
}

function normalize(source: string, value: string): string {
  if (source === 'method') return value.toUpperCase();
  if (source === 'host') return normalizeHost(value);
  return source === 'path' ? pathOf(parseTarget(value).cleaned) : value;
}

function digestOf(key: unknown): string | undefined {
  if (typeof key !== 'object' || key === null || !('digest' in key)) return undefined;
  if (typeof key.digest === 'string' && isKeyText(key.digest)) return key.digest;
  throw new TypeError(`digest is ${show(key.digest)}, expected the \`key\` of a result, an event or a log line`);
}
