import type { Store } from '../contract.js';
import type {
  Count,
  Declared,
  Duration,
  OneOrMany,
  RequestFunction,
  Rule,
  RuleDefaults,
  RuleFields,
} from './rule-types.js';

export type HeaderStyle = 'draft-11' | 'draft-6' | 'x-ratelimit';

/** A console-style or pino-style logger. */
export interface Logger {
  debug?(message: string): unknown;
  info?(message: string): unknown;
  warn(message: string): unknown;
  error?(message: string): unknown;
}

/**
 * A limiter's options. One rule's fields may stand beside them. `Id` and `Attribute` are the names that an editor
 * offers.
 *
 * @example
 * const options: LimiterOptions = { limit: 100, window: '1m', trustProxy: ['10.0.0.0/8'] };
 */
export interface LimiterOptions<Req = unknown, Id = string, Attribute = string>
  extends RuleDefaults,
    Omit<RuleFields<Req, Id, Declared<Attribute>>, keyof RuleDefaults> {
  rules?: readonly Rule<Req, Id, Declared<Attribute>>[];
  /** `false` lets everything pass, and asks no store. */
  enabled?: boolean | undefined;
  /** Where counters live. Adapters default to memory. */
  store?: Store | undefined;
  /** Where rules count while `store` fails. This process's memory by default. */
  fallbackStore?: Store | undefined;
  /** Whether a refusal cancels the other rules' charges (the default), or rules are asked one by one. */
  combine?: 'all-or-nothing' | 'in-order';
  /** Named functions of the request, read as `attr.NAME`. Each runs at most once a request, and only if needed. */
  attributes?: Readonly<Record<string, RequestFunction<Req, unknown>>> & {
    readonly [Name in Attribute & string]?: RequestFunction<Req, unknown>;
  };
  /** The proxies in front of the app: addresses, CIDR ranges, `loopback`, `private`, `unix`; or a number of hops. */
  trustProxy?: OneOrMany<string> | number | false | undefined;
  /** Where trusted proxies put the client's address. `x-forwarded-for` by default. */
  ipHeader?: string;
  /** IPv6 clients that share this many leading bits share a counter. 56 by default. */
  ipv6Prefix?: Count;
  /** The quota headers to send. `draft-11` by default. */
  headers?: OneOrMany<HeaderStyle> | false;
  /** The deadline of a store call. `100ms` by default. */
  storeTimeout?: Duration;
  /** One deadline for all the async user functions of a decision. `500ms` by default. */
  lookupTimeout?: Duration;
  /** The console by default. */
  logger?: Logger | false;
  /** Epoch ms, for tests and replays. By default the store's clock is used. */
  clock?: () => number;
}
