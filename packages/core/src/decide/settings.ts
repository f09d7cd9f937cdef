import { DAY_MS } from '../config/duration.js';
import type { Field } from '../config/field.js';
import type { HeaderStyle, Logger } from '../config/option-types.js';
import type { Mode, Store } from '../contract.js';
import { ALL_OR_NOTHING, IN_ORDER } from '../contract.js';
import { ClientFinder } from '../request/client.js';
import type { UserFunction } from '../request/lookup.js';
import type { Defaults } from '../rules/compiled-rule.js';
import { listedRules } from '../rules/document.js';
import { compileDefaults, DEFAULT_FIELDS, RULE_FIELDS } from '../rules/rule.js';
import { MemoryStore } from '../store/memory/store.js';

const LIMITER_FIELDS = [
  'rules',
  'enabled',
  'store',
  'fallbackStore',
  'combine',
  'attributes',
  'trustProxy',
  'ipHeader',
  'ipv6Prefix',
  'headers',
  'storeTimeout',
  'lookupTimeout',
  'logger',
  'clock',
  'respond',
];
const INLINE_RULE_FIELDS = RULE_FIELDS.filter((name) => !DEFAULT_FIELDS.includes(name));
const HEADER_STYLES: readonly HeaderStyle[] = ['draft-11', 'draft-6', 'x-ratelimit'];

type Responder = (...args: unknown[]) => unknown;

/** A limiter's options, checked and with their defaults. */
export interface Settings {
  readonly enabled: boolean;
  readonly store: Store;
  /** Rules on a store that the user gave may share it with other limiters, so they need ids. */
  readonly requiresIds: boolean;
  readonly fallbackStore: Store;
  readonly mode: Mode;
  readonly attributes: ReadonlyMap<string, UserFunction>;
  readonly clients: ClientFinder;
  readonly headerStyles: readonly HeaderStyle[];
  readonly storeTimeoutMs: number;
  readonly lookupTimeoutMs: number;
  readonly defaults: Defaults;
  readonly logger: Logger | undefined;
  readonly clock: (() => number) | undefined;
  readonly respond: Responder | undefined;
}

export function readSettings(options: Field, defaultStore: (() => Store) | undefined): Settings {
  options.object([...LIMITER_FIELDS, ...RULE_FIELDS], `options, such as { limit: 100, window: '1m' }`);
  const store = options.get('store');
  const fallbackStore = options.get('fallbackStore');
  return {
    enabled: options.get('enabled').boolean() ?? true,
    store: (store.given || !defaultStore ? readStore(store) : defaultStore()) as Store,
    requiresIds: store.given,
    fallbackStore: (fallbackStore.given ? readStore(fallbackStore) : new MemoryStore()) as Store,
    mode: options.get('combine').choice(['all-or-nothing', 'in-order']) === 'in-order' ? IN_ORDER : ALL_OR_NOTHING,
    attributes: readAttributes(options.get('attributes')),
    clients: new ClientFinder(options),
    headerStyles: readHeaderStyles(options.get('headers')),
    storeTimeoutMs: options.get('storeTimeout').duration(DAY_MS) ?? 100,
    lookupTimeoutMs: options.get('lookupTimeout').duration(DAY_MS) ?? 500,
    defaults: compileDefaults(options),
    logger: readLogger(options.get('logger')),
    clock: readClock(options.get('clock')),
    respond: options.get('respond').callable<Responder>(),
  };
}

/** The `rules` list, and the rule written inline if there is one. */
export function ruleFields(options: Field): Field[] {
  const list = options.get('rules');
  const rules = list.given ? listedRules(list) : [];
  const inline = INLINE_RULE_FIELDS.filter((name) => options.get(name).given);
  // Only `limit: undefined` shows that a rule was meant, when its number came from an unset variable.
  if (inline.length === 0 && !options.names().includes('limit')) return rules;
  // An adaptive rule does not inherit the limiter's.
  if (/^\s*adaptive\s*$/i.test(String(options.get('algorithm').value))) inline.push('status');
  return [...rules, options.withValue(Object.fromEntries(inline.map((name) => [name, options.get(name).value])))];
}

function readStore(field: Field): Store | undefined {
  const store = field.value as Partial<Store> | null | undefined;
  if (typeof store?.take === 'function' && typeof store.amend === 'function') return store as Store;
  return field.expected('a store: memoryStore() from @headgate/memory, or valkeyStore({ url }) from @headgate/valkey');
}

function readAttributes(field: Field): Map<string, UserFunction> {
  if (field.given && !field.isObject) field.expected('an object of functions, such as { user: (req) => req.user?.id }');
  const attributes = new Map<string, UserFunction>();
  for (const name of field.names()) {
    const read = field.get(name);
    if (typeof read.value !== 'function') read.expected('a function of the request');
    attributes.set(name, read.value as UserFunction);
  }
  return attributes;
}

function readHeaderStyles(field: Field): HeaderStyle[] {
  if (!field.given) return ['draft-11'];
  if (field.value === false) return [];
  return [...new Set(field.items().flatMap((item) => item.choice(HEADER_STYLES) ?? []))];
}

function readLogger(field: Field): Logger | undefined {
  if (!field.given) return console;
  if (field.value === false) return undefined;
  const logger = field.value as Partial<Logger> | null;
  return typeof logger?.warn === 'function' ? (logger as Logger) : field.expected('a logger with `warn`, or false');
}

function readClock(field: Field): (() => number) | undefined {
  const clock = field.callable<() => unknown>();
  if (!clock) return undefined;
  return () => {
    const now = clock();
    if (typeof now === 'number' && now >= 0 && now <= Number.MAX_SAFE_INTEGER) return Math.floor(now);
    throw new TypeError(`clock returned ${String(now)}, expected epoch milliseconds`);
  };
}
