/** Text with a unit: `'500ms'`, `'15m'`, `'1h30m'`, `'30d'`, `'1 minute'`. */
export type Duration = string;

/** A whole number, or its digits as an environment variable gives them. */
export type Count = number | string;

export type OneOrMany<T> = T | readonly T[];

/** A function of the framework's request. It may be async. */
export type RequestFunction<Req, T> = (request: Req) => T | PromiseLike<T>;

export type Scalar = string | number | boolean;

/** A part of a request that a rule can read. */
export type Source<Attribute = string> =
  | 'ip'
  | 'method'
  | 'path'
  | 'route'
  | 'host'
  | 'action'
  | `${'header' | 'cookie' | 'query' | 'param'}.${string}`
  | AttributeSource<Attribute>;

/** A number of units, or `'unlimited'`. */
export type Quantity<Req = unknown, Attribute = string> =
  Count | Chosen<Count, Attribute> | RequestFunction<Req, Count>;

/** Looked up in a table by a source, or read from an attribute. */
export type Chosen<Value, Attribute = string> =
  | { by: Source<Attribute>; values: Readonly<Record<string, Value>>; default: Value }
  | { from: AttributeSource<Attribute>; default: Value };

/** A source, or the first of several that has a value. */
export type KeySource<Attribute = string> = Source<Attribute> | { first: readonly Source<Attribute>[] };

/** A test of text. `regex` is in RE2's syntax, and needs `@headgate/policy` to have been imported. */
export type TextTest =
  | { equals: OneOrMany<Scalar>; ignoreCase?: boolean }
  | { prefix: OneOrMany<string>; ignoreCase?: boolean }
  | { suffix: OneOrMany<string>; ignoreCase?: boolean }
  | { contains: OneOrMany<string>; ignoreCase?: boolean }
  | { regex: OneOrMany<string>; ignoreCase?: boolean };

/** A test of one header, cookie, query parameter, path variable or attribute. */
export type ValueTest = OneOrMany<
  | Scalar
  | TextTest
  | { min: number | string; max?: number | string }
  | { max: number | string }
  | { exists: boolean }
  | { sameAs: Source; ignoreCase?: boolean }
  | { pattern: OneOrMany<string> }
>;

export interface TimeCondition {
  /** An IANA name. UTC by default. */
  timeZone?: string;
  /** `mon` to `sun`. */
  days?: OneOrMany<string>;
  /** `HH:MM`, included. */
  from?: string;
  /** `HH:MM`, not included. */
  to?: string;
  /** An ISO 8601 date or time, included. Without an offset it is read in `timeZone`. */
  notBefore?: string | Date;
  /** The same, not included. */
  notAfter?: string | Date;
}

/**
 * Chooses requests. All its fields must hold, and a list means any of its values.
 *
 * @example
 * const exports: Condition = { method: 'POST', path: '/reports/:id/**', not: { attr: { roles: 'staff' } } };
 */
export interface Condition<Attribute = string> {
  method?: OneOrMany<string>;
  path?: OneOrMany<string | TextTest>;
  host?: OneOrMany<string | TextTest>;
  ip?: OneOrMany<string>;
  action?: OneOrMany<string>;
  header?: Readonly<Record<string, ValueTest>>;
  cookie?: Readonly<Record<string, ValueTest>>;
  query?: Readonly<Record<string, ValueTest>>;
  param?: Readonly<Record<string, ValueTest>>;
  attr?: ByName<Attribute, ValueTest>;
  time?: OneOrMany<TimeCondition>;
  any?: readonly Condition<Attribute>[];
  all?: readonly Condition<Attribute>[];
  not?: Condition<Attribute>;
}

/**
 * Chooses responses.
 *
 * @example
 * const failed: ResponseCondition = { status: [401, '5xx'] };
 */
export interface ResponseCondition {
  status?: OneOrMany<number | string>;
  responseHeader?: Readonly<Record<string, ValueTest>>;
}

export type AlgorithmName =
  'fixed-window' | 'sliding-window' | 'sliding-log' | 'token-bucket' | 'leaky-bucket' | 'concurrency' | 'adaptive';

export type LogLevel = 'debug' | 'info' | 'warn' | 'error' | 'silent';

/** Fields that a rule inherits from its limiter. */
export interface RuleDefaults {
  /** When the store fails: count in `fallbackStore` (the default), skip the rule, or answer 503. */
  onStoreFailure?: 'open' | 'closed' | 'fallback';
  /** Count and report, but refuse nothing. */
  dryRun?: boolean;
  /** 400 to 599; 429 by default. 444 closes the connection unanswered. */
  status?: Count;
  /** The level of refusals in the log; `warn` by default. */
  logLevel?: LogLevel;
}

/** A source or a function, or a list of them. */
type KeyDefinition<Req, Attribute> = OneOrMany<KeySource<Attribute> | RequestFunction<Req, unknown>>;

/** How requests wait for a turn, in place of a refusal. */
export interface QueueOptions<Req = unknown, Attribute = string> {
  /** The longest wait. Required, except for `adaptive`. */
  timeout?: Duration;
  /** Higher goes first. 0 by default. */
  priority?:
    | Count
    | { by: AttributeSource<Attribute>; values: Readonly<Record<string, Count>>; default: Count }
    | { from: AttributeSource<Attribute>; default: Count };
  /** Within a priority, the values of this key take turns, weighted by cost. `ip` by default. */
  fairBy?: KeyDefinition<Req, Attribute>;
  /** The most waiters in a process. 10,000 by default. */
  size?: Count;
}

/**
 * One limit. Without functions it is plain data, the same in code and in a policy file.
 *
 * @example
 * const rule: Rule = { id: 'api', match: { path: '/api/**' }, key: 'header.x-api-key', limit: 100, window: '1m' };
 */
export type Rule<Req = unknown, Id = string, Attribute = string> = RuleFields<Req, Id, Attribute> &
  ({ limit: Quantity<Req, Attribute> } | { algorithm: 'adaptive' });

export interface RuleFields<Req = unknown, Id = string, Attribute = string> extends RuleDefaults {
  /** Rules with one id on one store share counters. Required when the limiter is given a `store`. */
  id?: Suggested<Id>;
  /** Units per window. `'unlimited'` refuses only a blocked key, and 0 refuses everything. Not for `adaptive`. */
  limit?: Quantity<Req, Attribute>;
  /**
   * A duration. For `fixed-window` also `calendar-day`, `calendar-week`, `calendar-month`, `calendar-year`, or `never`
   * for a balance that does not reset.
   */
  window?: Duration | Chosen<Duration, Attribute>;
  /**
   * Where a fixed window starts. For a duration, `'first-request'` starts it at the key's first counted request. Calendar
   * periods start at the day and time of an attribute: a Date, ISO 8601 text, or epoch seconds or ms.
   */
  anchor?: 'first-request' | AttributeSource<Attribute>;
  /** Count a key whose limit is `'unlimited'`, for `usage`. Only a block refuses it. */
  countUnlimited?: boolean;
  /** Fixed windows: emit `threshold` when a charge crosses one of these shares of the limit, such as 0.8. */
  notifyAt?: OneOrMany<number | string>;
  /** Where a calendar window is reckoned. UTC by default. */
  timeZone?: string;
  /** `sliding-window` by default, except that a limit of 1 then means one in each window's length. */
  algorithm?: AlgorithmName;
  /** Token bucket: the most tokens it holds. `limit` by default. */
  capacity?: Quantity<Req, Attribute>;
  /** Leaky bucket: how many requests may queue. */
  burst?: Quantity<Req, Attribute>;
  /** Leaky bucket: how many of those pass without waiting. */
  delayAfter?: Count;
  /** How long a concurrency slot or a reservation outlives a dead process. `1m` by default. */
  lease?: Duration;
  match?: Condition<Attribute> | RequestFunction<Req, unknown>;
  skip?: Condition<Attribute> | RequestFunction<Req, unknown>;
  /** Run only where the rule is named: by `only`, a route, or a call such as `consume`. */
  manual?: boolean;
  /**
   * A source or a function gives one value, and each combination of values has its own counter. `ip` by default; `[]` is
   * one counter for all.
   */
  key?: KeyDefinition<Req, Attribute>;
  /** `shared` (the default) counts all requests without the value together; `skip` lets them pass. */
  onMissingKey?: 'shared' | 'skip';
  /** Show key values in the store and in logs, instead of digests. */
  revealKey?: boolean;
  /** Units for each request: a number, a response header's value, or `'reported'` through `setCost`. */
  cost?: Count | Chosen<Count, Attribute> | { responseHeader: string } | RequestFunction<Req, Count>;
  /** Units taken before the response is known. */
  reserve?: Count | Chosen<Count, Attribute> | RequestFunction<Req, Count>;
  /** Count only these responses. */
  countWhen?: ResponseCondition;
  /** The requests that feed the counter. `match` by default. */
  countMatch?: Condition<Attribute> | RequestFunction<Req, unknown>;
  /** These responses clear the counter. */
  resetWhen?: ResponseCondition;
  /** Count refused requests too. */
  countRefused?: boolean;
  /** After a refusal, keep refusing the key for this long. With a list, each block takes the next duration. */
  blockFor?: OneOrMany<Duration>;
  /** Which refusal within a window starts that block. 1 by default. */
  blockAfter?: Count;
  /** How long after its latest block a key starts that list again. `1d` by default. */
  forgetAfter?: Duration;
  /**
   * Take a busy key's units from a shared store in batches, and decide in this process. Not for logs, leaky buckets or
   * concurrency.
   */
  prefetch?: boolean;
  /** Wait for a turn, in place of a refusal. Not for leaky buckets, which already wait. */
  queue?: QueueOptions<Req, Attribute>;
  /** When a user function fails: skip the rule, or do not admit the request (the default). */
  onLookupFailure?: 'open' | 'closed';
  /** `false` keeps the rule out of the quota headers. */
  advertise?: boolean;
}

/** The value, or list of values, that a rule's `key` reads; or the `key` of a result, an event or a log line. */
export type Key = KeyValue | readonly (KeyValue | readonly KeyValue[])[] | { readonly digest: string };
type KeyValue = Scalar | bigint | Instance | null | undefined;
/** Of a class with its own `toString`, such as an ObjectId. A promise is none. */
type Instance = { toString(): string; readonly then?: never };

/**
 * Any string, of which an editor offers `Names`. `& {}` keeps `string` from swallowing them, and `& string` lets types
 * that differ only in their names stand for each other.
 */
export type Suggested<Names> = (Names & string) | (string & {});

/** Any `attr.NAME`, likewise. */
export type AttributeSource<Names = string> = `attr.${Names & string}` | (`attr.${string}` & {});

/** A record with any keys, likewise. */
export type ByName<Names, Value> = Readonly<Record<string, Value>> & { readonly [Name in Literal<Names>]?: Value };
type Literal<Names> = string extends Names ? never : Names & string;

/** Keeps a name's uses from counting as its declaration. The built-in `NoInfer` would need TypeScript 5.4. */
export type Declared<Names> = [Names][Names extends unknown ? 0 : never];
