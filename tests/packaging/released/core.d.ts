// The released declarations of @headgate/core, written by scripts/signatures/main.mjs.

export interface Limiter<Req = unknown, Id = string, Attribute = string> {
  check(request?: CheckRequest<Req, Attribute>): Promise<EitherDecision>;
  checkSync(request?: CheckRequest<Req, Attribute>): EitherDecision;
  consume(id: Suggested<Id>, key?: Key, options?: ConsumeOptions<Req, Attribute>): Promise<EitherDecision>;
  wait(id: Suggested<Id>, key?: Key, options?: WaitOptions<Req, Attribute>): Promise<EitherDecision>;
  peek(id: Suggested<Id>, key?: Key, options?: PeekOptions<Req, Attribute>): Promise<EitherDecision>;
  usage(id: Suggested<Id>, key?: Key, options?: PeekOptions<Req, Attribute>): Promise<Usage>;
  adjust(id: Suggested<Id>, key: Key, units: number, options?: PeekOptions<Req, Attribute>): Promise<Usage>;
  block(id: Suggested<Id>, key: Key, duration: Duration | Date, options?: CounterOptions<Attribute>): Promise<void>;
  unblock(id: Suggested<Id>, key?: Key, options?: CounterOptions<Attribute>): Promise<boolean>;
  reset(id: Suggested<Id>, key?: Key, options?: CounterOptions<Attribute>): Promise<boolean>;
  resetAll(): Promise<void>;
  explain(request?: CheckRequest<Req, Attribute>): Promise<Explanation[]>;
  setRules(rules: readonly Rule<Req, string, Attribute>[], document?: string): void;
  setOverrides(overrides: readonly Override<Id>[]): void;
  on<Name extends keyof LimiterEvents>(event: Name, listener: (event: LimiterEvents[Name]) => unknown): () => void;
  ready(): Promise<boolean>;
  close(): Promise<void>;
}
export interface CheckRequest<Req = unknown, Attribute = string> {
  readonly ip?: string | undefined;
  readonly method?: string | undefined;
  readonly url?: string | undefined;
  readonly headers?: HeaderSource | undefined;
  readonly action?: string | undefined;
  readonly attributes?: ByName<Attribute, unknown> | undefined;
  readonly native?: Req;
  readonly reported?: Reported | undefined;
}
export type HeaderSource =
  | Readonly<Record<string, string | number | readonly string[] | undefined>>
  | {
      get(name: string): string | number | readonly string[] | null | undefined;
    };
export type ByName<Names, Value> = Readonly<Record<string, Value>> & {
  readonly [Name in Literal<Names>]?: Value;
};
export type Literal<Names> = string extends Names ? never : Names & string;
export interface Reported {
  host?(native: unknown): unknown;
  query?(native: unknown, name: string, asSent: readonly string[] | undefined): unknown;
  cookie?(native: unknown, name: string, asSent: readonly string[] | undefined): unknown;
}
export type EitherDecision = Decision<true> | Decision<false>;
export interface Decision<Allowed extends boolean = boolean> {
  readonly allowed: Allowed extends true ? true : false;
  readonly outcome: Allowed extends true ? 'passed' | 'delayed' : 'limited' | 'blocked' | 'unavailable';
  readonly status: Allowed extends true ? undefined : number;
  readonly delayMs: number;
  readonly results: readonly RuleResult[];
  readonly headers: Readonly<Record<string, string>>;
  readonly ruleId: Allowed extends true ? string | undefined : string;
  readonly limit: number | undefined;
  readonly remaining: number | undefined;
  readonly resetAfterMs: number | undefined;
  readonly retryAfterMs: Allowed extends true ? undefined : number | undefined;
  setCost(units: number, ruleId?: string): Promise<void>;
  settle(response?: SettledResponse): Promise<void>;
}
export interface RuleResult {
  readonly ruleId: string;
  readonly key: string;
  readonly allowed: boolean;
  readonly outcome: Outcome;
  readonly dryRun: boolean;
  readonly limit: number | undefined;
  readonly used: number | undefined;
  readonly remaining: number | undefined;
  readonly resetAfterMs: number | undefined;
  readonly retryAfterMs: number | undefined;
  readonly delayMs: number;
}
export type Outcome = 'passed' | 'delayed' | 'limited' | 'blocked' | 'unavailable';
export interface SettledResponse {
  readonly status?: number | undefined;
  readonly headers?: HeaderSource | undefined;
}
export type Suggested<Names> = (Names & string) | (string & {});
export type Key =
  | KeyValue
  | readonly (KeyValue | readonly KeyValue[])[]
  | {
      readonly digest: string;
    };
export type KeyValue = Scalar | bigint | null | undefined;
export type Scalar = string | number | boolean;
export interface ConsumeOptions<Req = unknown, Attribute = string> extends PeekOptions<Req, Attribute> {
  readonly cost?: number | undefined;
}
export interface PeekOptions<Req = unknown, Attribute = string> {
  readonly attributes?: ByName<Attribute, unknown> | undefined;
  readonly native?: Req | undefined;
}
export interface WaitOptions<Req = unknown, Attribute = string> extends ConsumeOptions<Req, Attribute> {
  readonly signal?: AbortSignal | undefined;
}
export interface Usage {
  readonly used: number;
  readonly limit: number | 'unlimited';
  readonly remaining: number;
  readonly resetsAt: Date | undefined;
  readonly blockedUntil: Date | undefined;
}
export type Duration = string;
export type CounterOptions<Attribute> = Pick<PeekOptions<unknown, Attribute>, 'attributes'>;
export interface Explanation extends Partial<RuleResult> {
  readonly ruleId: string;
  readonly applies: boolean;
  readonly reason: string;
  readonly override?: PlainOverride;
}
export interface PlainOverride {
  readonly rule?: string;
  readonly key?: string;
  readonly ip?: string;
  readonly limit?: number | 'unlimited';
  readonly window?: string;
  readonly until?: string;
  readonly note?: string;
}
export interface Rule<Req = unknown, Id = string, Attribute = string> extends RuleDefaults {
  id?: Suggested<Id>;
  limit: Quantity<Req, Attribute>;
  window?: Duration | Chosen<Duration, Attribute>;
  anchor?: AttributeSource<Attribute>;
  countUnlimited?: boolean;
  notifyAt?: OneOrMany<number | string>;
  timeZone?: string;
  algorithm?: AlgorithmName;
  capacity?: Quantity<Req, Attribute>;
  burst?: Quantity<Req, Attribute>;
  delayAfter?: Count;
  lease?: Duration;
  match?: Condition<Attribute> | Lookup<Req, unknown>;
  skip?: Condition<Attribute> | Lookup<Req, unknown>;
  manual?: boolean;
  key?: OneOrMany<KeySource<Attribute> | Lookup<Req, unknown>>;
  onMissingKey?: 'shared' | 'skip';
  revealKey?: boolean;
  cost?:
    | Count
    | Chosen<Count, Attribute>
    | {
        responseHeader: string;
      }
    | Lookup<Req, Count>;
  reserve?: Count | Lookup<Req, Count>;
  countWhen?: ResponseCondition;
  countMatch?: Condition<Attribute> | Lookup<Req, unknown>;
  resetWhen?: ResponseCondition;
  countRefused?: boolean;
  blockFor?: OneOrMany<Duration>;
  forgetAfter?: Duration;
  prefetch?: boolean;
  onLookupFailure?: 'open' | 'closed';
  advertise?: boolean;
}
export interface RuleDefaults {
  onStoreFailure?: 'open' | 'closed' | 'fallback';
  dryRun?: boolean;
  status?: Count;
  logLevel?: LogLevel;
}
export type Count = number | string;
export type LogLevel = 'debug' | 'info' | 'warn' | 'error' | 'silent';
export type Quantity<Req = unknown, Attribute = string> = Count | Chosen<Count, Attribute> | Lookup<Req, Count>;
export type Chosen<Value, Attribute = string> =
  | {
      by: Source<Attribute>;
      values: Readonly<Record<string, Value>>;
      default: Value;
    }
  | {
      from: AttributeSource<Attribute>;
      default: Value;
    };
export type Source<Attribute = string> =
  | 'ip'
  | 'method'
  | 'path'
  | 'host'
  | 'action'
  | `${'header' | 'cookie' | 'query' | 'param'}.${string}`
  | AttributeSource<Attribute>;
export type AttributeSource<Names = string> = `attr.${Names & string}` | (`attr.${string}` & {});
export type Lookup<Req, T> = (request: Req) => T | PromiseLike<T>;
export type OneOrMany<T> = T | readonly T[];
export type AlgorithmName =
  'fixed-window' | 'sliding-window' | 'sliding-log' | 'token-bucket' | 'leaky-bucket' | 'concurrency';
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
export type TextTest =
  | {
      equals: OneOrMany<Scalar>;
      ignoreCase?: boolean;
    }
  | {
      prefix: OneOrMany<string>;
      ignoreCase?: boolean;
    }
  | {
      suffix: OneOrMany<string>;
      ignoreCase?: boolean;
    }
  | {
      contains: OneOrMany<string>;
      ignoreCase?: boolean;
    }
  | {
      regex: OneOrMany<string>;
      ignoreCase?: boolean;
    };
export type ValueTest = OneOrMany<
  | Scalar
  | TextTest
  | {
      min: number | string;
      max?: number | string;
    }
  | {
      max: number | string;
    }
  | {
      exists: boolean;
    }
  | {
      sameAs: Source;
      ignoreCase?: boolean;
    }
  | {
      pattern: OneOrMany<string>;
    }
>;
export interface TimeCondition {
  timeZone?: string;
  days?: OneOrMany<string>;
  from?: string;
  to?: string;
  notBefore?: string | Date;
  notAfter?: string | Date;
}
export type KeySource<Attribute = string> =
  | Source<Attribute>
  | {
      first: readonly Source<Attribute>[];
    };
export interface ResponseCondition {
  status?: OneOrMany<number | string>;
  responseHeader?: Readonly<Record<string, ValueTest>>;
}
export type Override<Id = string> = (KeyOverride<Id> | AddressOverride) & {
  readonly until?: Date | string | number | undefined;
  readonly note?: string | undefined;
};
export interface KeyOverride<Id> {
  readonly rule: Suggested<Id>;
  readonly key: Key;
  readonly limit?: number | 'unlimited' | undefined;
  readonly window?: Duration | `calendar-${'day' | 'week' | 'month' | 'year'}` | undefined;
  readonly ip?: undefined;
}
export interface AddressOverride {
  readonly ip: string;
  readonly limit: number | 'unlimited';
  readonly rule?: undefined;
}
export interface LimiterEvents {
  refused: RuleEvent;
  delayed: RuleEvent;
  failure: FailureEvent;
  warning: WarningEvent;
  decision: EitherDecision;
  threshold: ThresholdEvent;
}
export interface RuleEvent extends RuleResult {
  readonly client: string | undefined;
  readonly method: string | undefined;
  readonly path: string | undefined;
  readonly host: string | undefined;
}
export interface FailureEvent {
  readonly kind: 'store' | 'lookup';
  readonly ruleId: string;
  readonly policy: 'open' | 'closed' | 'fallback' | 'default' | 'lost';
  readonly dryRun: boolean;
  readonly error: Error;
}
export interface WarningEvent {
  readonly code: string;
  readonly message: string;
}
export interface ThresholdEvent {
  readonly ruleId: string;
  readonly fraction: number;
  readonly used: number;
  readonly limit: number;
  readonly resetsAt: Date;
  readonly key: string;
  readonly values: readonly unknown[];
}
export declare class ConfigError extends Error {
  readonly problems: readonly ConfigProblem[];
  readonly name = 'ConfigError';
  constructor(problems: readonly ConfigProblem[]);
  static [Symbol.hasInstance](value: unknown): boolean;
}
export interface ConfigProblem {
  readonly path: string;
  readonly message: string;
  readonly steps?: readonly (string | number)[];
  readonly line?: number;
}
export type HeaderStyle = 'draft-11' | 'draft-6' | 'x-ratelimit';
export interface LimiterOptions<Req = unknown, Id = string, Attribute = string>
  extends RuleDefaults,
    Partial<Omit<Rule<Req, Id, Declared<Attribute>>, keyof RuleDefaults>> {
  rules?: readonly Rule<Req, Id, Declared<Attribute>>[];
  enabled?: boolean | undefined;
  store?: Store | undefined;
  fallbackStore?: Store | undefined;
  combine?: 'all-or-nothing' | 'in-order';
  attributes?: Readonly<Record<string, Lookup<Req, unknown>>> & {
    readonly [Name in Attribute & string]?: Lookup<Req, unknown>;
  };
  trustProxy?: OneOrMany<string> | number | false | undefined;
  ipHeader?: string;
  ipv6Prefix?: Count;
  headers?: OneOrMany<HeaderStyle> | false;
  storeTimeout?: Duration;
  lookupTimeout?: Duration;
  logger?: Logger | false;
  clock?: () => number;
}
export type Declared<Names> = [Names][Names extends unknown ? 0 : never];
export interface Store {
  readonly synchronous?: boolean;
  take(checks: readonly Check[], mode: Mode, now: number | undefined, deadline: Deadline): Answer<Verdict[]>;
  amend(amendments: readonly Amendment[], now: number | undefined, deadline: Deadline): Answer<Receipt[]>;
  resetRules?(names: ReadonlySet<string>, deadline: Deadline): Answer<void>;
  route?(checks: readonly Check[]): string;
  now?(): number | undefined;
  open?(host: StoreHost): void;
  close?(): Answer<void>;
}
export interface Check {
  readonly terms: Terms;
  readonly key: string;
  readonly ticket: number;
}
export interface Terms {
  readonly zone: Zone;
  readonly limit: number;
  readonly capacity: number;
  readonly need: number;
  readonly charge: number;
  readonly delayAfter: number;
  readonly blockMs: number;
  readonly leaseMs: number;
  readonly countRefused: boolean;
  readonly role: 'enforced' | 'shadow' | 'counting';
  readonly windowBounds?: readonly [previousStart: number, start: number, end: number, nextEnd: number] | undefined;
  readonly anchor?: number | undefined;
}
export interface Zone {
  readonly name: string;
  readonly tenant: string | undefined;
  readonly algorithm: 'fixed-window' | 'sliding-window' | 'sliding-log' | 'bucket' | 'concurrency';
  readonly windowMs: number;
  readonly calendarEnd: ((time: number) => number) | undefined;
}
export interface Mode {
  readonly inOrder: boolean;
  readonly peek: boolean;
}
export interface Deadline {
  remainingMs(): number;
  extend?(ms: number): void;
}
export type Answer<T> = T | Promise<T>;
export interface Verdict extends Origin {
  readonly outcome: 'passed' | 'limited' | 'blocked' | 'crowded' | 'oversized';
  readonly charged: number;
  readonly used: number;
  readonly remaining: number;
  readonly waitMs: number;
  readonly nextUnitMs?: number | undefined;
  readonly delayMs: number;
  readonly now: number;
}
export interface Origin {
  readonly at: number;
  readonly generation: number;
}
export interface Amendment {
  readonly action: 'charge' | 'refund' | 'release' | 'renew' | 'clear' | 'block' | 'unblock' | 'reset';
  readonly check: Check;
  readonly amount?: number;
  readonly origin?: Origin;
}
export interface Receipt extends Origin {
  readonly found: boolean;
  readonly used?: number | undefined;
  readonly endsAt?: number | undefined;
}
export interface StoreHost {
  readonly isFallback: boolean;
  warn(code: string, message: string): void;
}
export interface Logger {
  debug?(message: string): unknown;
  info?(message: string): unknown;
  warn(message: string): unknown;
  error?(message: string): unknown;
}
export declare function createLimiter<Req = unknown, Id extends string = string, Attribute extends string = string>(
  options: LimiterOptions<Req, Id, Attribute> & {
    store: Store;
  },
): Limiter<Req, Id, Attribute>;
export declare function andThen<Value, Result>(
  answer: Answer<Value>,
  next: (value: Value) => Answer<Result>,
): Answer<Result>;
export declare function toError(thrown: unknown): Error;
export declare const PROBLEM_TYPE = 'application/problem+json';
export interface Problem {
  readonly type: string;
  readonly title: string;
  readonly status: number;
  readonly 'violated-policies': readonly string[];
}
export declare function problemOf(decision: Decision): Problem;
export declare function admit(
  res: NodeResponse,
  passage: Passage,
  {
    setsHeaders,
  }?: {
    setsHeaders: boolean;
  },
): Answer<Course>;
export interface NodeResponse extends Closable {
  statusCode: number;
  readonly headersSent: boolean;
  readonly writableEnded: boolean;
  readonly socket?: unknown;
  getHeader(name: string): HeaderValue;
  setHeader(name: string, value: string): unknown;
  removeHeader(name: string): unknown;
  writeHead(statusCode: number, ...rest: never[]): unknown;
  end(...args: never[]): unknown;
  destroy(): unknown;
}
export interface Closable {
  readonly destroyed?: boolean;
  on(event: 'close' | 'pipe', listener: () => void): unknown;
  off(event: 'close', listener: () => void): unknown;
}
export type HeaderValue = string | number | readonly string[] | undefined;
export interface Passage {
  readonly decision: Decision;
  readonly delayMs: number;
  readonly followsResponse: boolean;
  readonly followsBody: boolean;
  readonly staleHeaders: readonly string[];
  readonly costHeaders: readonly string[];
  waitOut(watch: (onLeft: () => void) => () => void): Promise<boolean>;
  respond(response: SettledResponse): Promise<void> | undefined;
  handOver(): Promise<void> | undefined;
  finish(): Promise<void> | undefined;
  leave(): Promise<void> | undefined;
  abandon(): Promise<void> | undefined;
  replaces(held: unknown): boolean;
  carryOut(
    request: Pick<Request, 'method' | 'signal'>,
    answer: () => Promise<Response | undefined>,
    latest?: () => Decision,
    lifetime?: () => Lifetime | undefined,
  ): Promise<Response | undefined>;
}
export interface Lifetime {
  waitUntil(work: Promise<unknown>): void;
}
export type Course = 'handle' | 'refuse' | 'drop';
export declare function passThrough<Result>(
  mount: Mount,
  request: CheckRequest,
  holder: {
    rateLimit?: Decision;
  },
  res: NodeResponse,
  follow: (course: Course, passage: Passage) => Answer<Result>,
): Answer<Result>;
export interface Mount {
  enter(request: CheckRequest, earlier: unknown): Answer<Passage>;
}
export declare function fastifyRequest<Native extends FastifyRouting>(
  raw: NodeRequest,
  native: Native,
): CheckRequest<Native>;
export interface FastifyRouting {
  readonly originalUrl?: string;
  readonly params?: unknown;
  readonly routeOptions?: {
    readonly url?: string | undefined;
  };
  readonly server?: {
    readonly initialConfig?: RouterOptions & {
      readonly routerOptions?: RouterOptions;
    };
  };
}
export interface RouterOptions {
  readonly ignoreDuplicateSlashes?: boolean | undefined;
  readonly useSemicolonDelimiter?: boolean | undefined;
}
export interface NodeRequest {
  readonly method?: string | undefined;
  readonly headers: HeaderSource;
  readonly socket?:
    | {
        readonly remoteAddress?: string | undefined;
      }
    | undefined;
}
export declare function fetchPeer(request: Request, bindings: unknown): string | undefined;
export declare function nodeRequest<Native>(
  req: NodeRequest,
  url: string | undefined,
  native: Native,
): CheckRequest<Native>;
export declare function peerOf({ socket }: Pick<NodeRequest, 'socket'>): string | undefined;
export declare function isBody(returned: unknown): returned is string | object;
export declare function legacyTarget(url: string): string;
export interface Gate {
  readonly limiter: Limiter;
  readonly respond: ((...args: unknown[]) => unknown) | undefined;
  mount(options?: MountOptions): Mount;
  has(id: string): boolean;
  routeRule(rule: unknown, routeName: string, place: number): RouteRule;
  route(options: RouteOptions): Mount;
  warn(code: string, message: string, subject?: string): void;
}
export interface MountOptions<Id = string> {
  readonly only?: Suggested<Id> | readonly Suggested<Id>[];
}
export interface RouteRule {
  readonly [ROUTE_RULE]: true;
}
export declare const ROUTE_RULE: unique symbol;
export interface RouteOptions {
  readonly name: string;
  readonly global: boolean;
  readonly inherited?: readonly RouteRule[];
  readonly own?: readonly RouteRule[];
  readonly skip?: true | readonly string[] | undefined;
  readonly repeats?: boolean;
}
export interface AdapterOptions<Req, Args extends unknown[], Id = string, Attribute = string>
  extends LimiterOptions<Req, Id, Attribute> {
  respond?: (decision: Decision<false>, ...args: Args) => unknown;
}
export declare function mountMiddleware(
  limiterOrOptions: Limiter<never> | object,
  mountOptions: MountOptions | undefined,
  defaultStore: () => Store,
): {
  mount: Mount;
  respond: Gate['respond'];
};
export declare function openGate(limiterOrOptions: unknown, defaultStore: () => Store): Gate;
export declare function openPlugin(
  options: unknown,
  ownFields: readonly string[],
  defaultStore: () => Store,
): {
  gate: Gate;
  ownsLimiter: boolean;
};
export declare function amendCounter(counter: Counter, amendment: Amendment, now: number): Receipt;
export declare class Counter {
  stamp: number;
  used: number;
  carry: number;
  endsAt: number;
  blockedUntil: number;
  generation: number;
  holds: Hold[] | undefined;
  log: number[] | undefined;
  changed: boolean;
}
export interface Hold {
  readonly ticket: number;
  readonly units: number;
  readonly at: number;
  readonly until: number;
}
export declare function takeFromCounters(
  counters: readonly Counter[],
  checks: readonly Check[],
  mode: Mode,
  now: number,
): Verdict[];
export declare class CounterError extends Error {
  readonly name = 'CounterError';
}
export declare function ruleOfZone(zoneName: string): string;
export interface StoreCase {
  readonly name: string;
  run(): Promise<void>;
}
export declare function storeSuite(emptyStore: () => Answer<Store>): StoreCase[];
