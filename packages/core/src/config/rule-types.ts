/** Text with a unit: `'500ms'`, `'15m'`, `'1h30m'`, `'30d'`, `'1 minute'`. */
export type Duration = string;

/** A whole number, or its digits as an environment variable gives them. */
export type Count = number | string;

export type OneOrMany<T> = T | readonly T[];

/** A function of the framework's request. It may be async. */
export type Lookup<Req, T> = (request: Req) => T | PromiseLike<T>;

export type Scalar = string | number | boolean;

/** A part of a request that a rule can read. */
export type Source =
  'ip' | 'method' | 'path' | 'host' | 'action' | `${'header' | 'cookie' | 'query' | 'param' | 'attr'}.${string}`;

/**
 * A number of units, or `'unlimited'`.
 *
 * @example
 * const limit: Quantity = { by: 'attr.plan', values: { pro: 6000, staff: 'unlimited' }, default: 60 };
 */
export type Quantity<Req = unknown> =
  Count | { by: Source; values: Readonly<Record<string, Count>>; default: Count } | Lookup<Req, Count>;

/** A test of one header, cookie, query parameter, path variable or attribute. */
export type ValueTest = OneOrMany<
  | Scalar
  | { equals: OneOrMany<Scalar>; ignoreCase?: boolean }
  | { prefix: OneOrMany<string>; ignoreCase?: boolean }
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
export interface Condition {
  method?: OneOrMany<string>;
  path?: OneOrMany<string>;
  host?: OneOrMany<string>;
  ip?: OneOrMany<string>;
  action?: OneOrMany<string>;
  header?: Readonly<Record<string, ValueTest>>;
  cookie?: Readonly<Record<string, ValueTest>>;
  query?: Readonly<Record<string, ValueTest>>;
  param?: Readonly<Record<string, ValueTest>>;
  attr?: Readonly<Record<string, ValueTest>>;
  time?: OneOrMany<TimeCondition>;
  any?: readonly Condition[];
  all?: readonly Condition[];
  not?: Condition;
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
  'fixed-window' | 'sliding-window' | 'sliding-log' | 'token-bucket' | 'leaky-bucket' | 'concurrency';

export type LogLevel = 'debug' | 'info' | 'warn' | 'error' | 'silent';

/** Fields that a rule inherits from its limiter. */
export interface RuleDefaults {
  /** When the store fails: skip the rule (the default), answer 503, or count in `fallbackStore`. */
  onStoreFailure?: 'open' | 'closed' | 'fallback';
  /** Count and report, but refuse nothing. */
  dryRun?: boolean;
  /** 400 to 599; 429 by default. 444 closes the connection unanswered. */
  status?: Count;
  /** The level of refusals in the log; `warn` by default. */
  logLevel?: LogLevel;
}

/**
 * One limit. Without functions it is plain data, the same in code and in a policy file.
 *
 * @example
 * const rule: Rule = { id: 'api', match: { path: '/api/**' }, key: 'header.x-api-key', limit: 100, window: '1m' };
 */
export interface Rule<Req = unknown> extends RuleDefaults {
  /** Rules with one id on one store share counters. Required when the limiter is given a `store`. */
  id?: string;
  /** Units per window. `'unlimited'` skips the rule, and 0 refuses everything. */
  limit: Quantity<Req>;
  /** A duration. For `fixed-window` also `calendar-day` or `calendar-month`. */
  window?: Duration;
  /** Where a calendar window is reckoned. UTC by default. */
  timeZone?: string;
  /** `sliding-window` by default. */
  algorithm?: AlgorithmName;
  /** Token bucket: the most tokens it holds. `limit` by default. */
  capacity?: Quantity<Req>;
  /** Leaky bucket: how many requests may queue. */
  burst?: Quantity<Req>;
  /** Leaky bucket: how many of those pass without waiting. */
  delayAfter?: Count;
  /** How long a concurrency slot or a reservation outlives a dead process. `1m` by default. */
  lease?: Duration;
  match?: Condition | Lookup<Req, unknown>;
  skip?: Condition | Lookup<Req, unknown>;
  /** Run only where the rule is named: by `only`, a route, `consume` or `wait`. */
  manual?: boolean;
  /** Each combination of values has its own counter. `ip` by default; `[]` is one counter for all. */
  key?: OneOrMany<Source> | Lookup<Req, unknown>;
  /** `shared` (the default) counts all requests without the value together; `skip` lets them pass. */
  onMissingKey?: 'shared' | 'skip';
  /** Show key values in the store and in logs, instead of digests. */
  revealKey?: boolean;
  /** Units for each request: a number, a response header's value, or `'reported'` through `setCost`. */
  cost?: Count | { responseHeader: string } | Lookup<Req, Count>;
  /** Units taken before the response is known. */
  reserve?: Count | Lookup<Req, Count>;
  /** Count only these responses. */
  countWhen?: ResponseCondition;
  /** The requests that feed the counter. `match` by default. */
  countMatch?: Condition | Lookup<Req, unknown>;
  /** These responses clear the counter. */
  resetWhen?: ResponseCondition;
  /** Count refused requests too. */
  countRefused?: boolean;
  /** After a refusal, keep refusing the key for this long. */
  blockFor?: Duration;
  /** When a user function fails: skip the rule, or do not admit the request (the default). */
  onLookupFailure?: 'open' | 'closed';
  /** `false` keeps the rule out of the quota headers. */
  advertise?: boolean;
}
