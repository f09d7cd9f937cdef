import { ConfigError, type Key } from '@headgate/core';
import { type Field, quote, rangeText } from '@headgate/core/internal';
import { checkDocumentName } from '../documents/check-rules.js';

export const SEARCH_FIELDS = ['client', 'rule', 'key', 'digest', 'document', 'attributes'];
const LONGEST_CLIENT = 4096;
/** Digits in three or more parts, or groups with two colons: meant as an address, whether it is one or not. */
const LIKE_AN_ADDRESS = /^(\d+(\.\d*){2,}|(?=.*:.*:)[\da-f:.]+)(\/\d*)?$/i;
const DIGEST = /^#[\w-]{22}$/;

/** Whom a call is about: what an operator typed, or one key of one rule. */
export interface ClientSearch {
  readonly kind: 'address' | 'range' | 'value' | 'key';
  /** As typed, or an address or range in its one spelling. Empty for a `key`. */
  readonly text: string;
  readonly key: Key;
  /** The only rule to look at. */
  readonly rule: string | undefined;
  /** The only document to look at, beside the platform's. */
  readonly document: string | undefined;
  readonly attributes: Readonly<Record<string, unknown>>;
}

/** Throws a `ConfigError` for all that is wrong with the body so far. */
export function readClientSearch(body: Field): ClientSearch {
  const [client, key, digest] = [body.get('client'), body.get('key'), body.get('digest')];
  const attributes = body.get('attributes');
  const [rule, document] = ['rule', 'document'].map((it) =>
    body.get(it).given ? body.get(it).text('a name') : undefined,
  );
  if ([client, key, digest].filter((it) => it.given).length !== 1 || !(client.given || body.get('rule').given)) {
    body.report('give `client`, or `rule` with either `key` or `digest`');
  }
  if (attributes.given && !attributes.isObject) attributes.expected(`an object, such as { "plan": "pro" }`);
  const values = client.given ? [client] : key.given ? key.items() : [];
  for (const item of values) {
    const text = typeof item.value === 'number' ? String(item.value) : item.value;
    if (typeof text !== 'string' || !text.trim() || text.length > LONGEST_CLIENT) {
      item.expected('an address, a range, or a value such as an e-mail or an API key');
    }
  }
  body.throwIfBad();
  const scope = {
    rule,
    document: document && checkDocumentName(document),
    attributes: { ...(attributes.value ?? {}) },
  };
  if (!client.given) {
    return { kind: 'key', text: '', key: (digest.given ? { digest: digest.value } : key.value) as Key, ...scope };
  }
  const typed = String(client.value);
  const range = rangeText(typed);
  if (range) return { kind: range.includes('/') ? 'range' : 'address', text: range, key: range, ...scope };
  if (LIKE_AN_ADDRESS.test(typed.trim())) throw noAddress('client', typed);
  return { kind: 'value', text: typed, key: DIGEST.test(typed.trim()) ? { digest: typed.trim() } : typed, ...scope };
}

export function noAddress(path: string, typed: string): ConfigError {
  return new ConfigError([{ path, message: `${quote(typed)} is no address, expected one such as 203.0.113.7` }]);
}
