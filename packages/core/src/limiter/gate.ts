import { Field } from '../config/field.js';
import { quote } from '../config/quote.js';
import type { Suggested } from '../config/rule-types.js';
import type { Engine } from '../decide/engine.js';
import type { MountRules, RuleReference } from '../decide/selection.js';
import { type Mount, RuleMount } from '../http/mount.js';
import type { DefaultPeer } from '../request/client.js';
import type { CompiledRule } from '../rules/compiled-rule.js';
import { digest } from '../rules/keys/key-text.js';
import type { Limiter } from './limiter-types.js';

/**
 * The second argument of `rateLimit(limiter, options)`.
 *
 * @example
 * app.use(rateLimit(limiter, { only: ['per-user'] }));
 */
export interface MountOptions<Id = string> {
  /** Run just these rules. */
  readonly only?: Suggested<Id> | readonly Suggested<Id>[];
}

declare const ROUTE_RULE: unique symbol;

/** A rule of a route or a class. Routes that are given the same one share its counters. */
export interface RouteRule {
  readonly [ROUTE_RULE]: true;
}

export interface RouteOptions {
  /** The route, for error messages. */
  readonly name: string;
  /** Whether the limiter's own rules run here. */
  readonly global: boolean;
  /** Rules from a class or a parent. */
  readonly inherited?: readonly RouteRule[];
  readonly own?: readonly RouteRule[];
  /** Those of `own` that `enter` never postpones. */
  readonly immediate?: readonly RouteRule[];
  /** The global and inherited rules to drop: all of them, or those with these ids. */
  readonly skip?: true | readonly string[] | undefined;
  /**
   * `inherited`, `own` and the rules that read `route` count each time that a request enters, as when it calls one
   * GraphQL resolver many times.
   */
  readonly repeats?: boolean;
}

/**
 * A limiter as an adapter sees it. Its methods throw a `ConfigError` for bad options.
 *
 * @example
 * const mount = openGate(options, memoryStore).mount();
 * const passage = await mount.enter(nodeRequest(req, req.url, req), req.rateLimit);
 */
export interface Gate {
  readonly limiter: Limiter;
  /** The user's `respond` option. */
  readonly respond: ((...args: unknown[]) => unknown) | undefined;
  /** A mount for middleware. */
  mount(options?: MountOptions): Mount;
  /** Whether the limiter has a rule with this id. */
  has(id: string): boolean;
  /** Compiles a rule, or looks up an id. A rule without an id is named from the route and its place in the list. */
  routeRule(rule: unknown, routeName: string, place: number): RouteRule;
  /** A mount for one route. */
  route(options: RouteOptions): Mount;
  /** Says who the peer is when the limiter's own methods get a request with headers and no `ip`. */
  setDefaultPeer(peerOf: DefaultPeer): void;
  /** Logs and emits the warning `HEADGATE_CODE`, once for each code and subject. */
  warn(code: string, message: string, subject?: string): void;
}

export class MountingGate implements Gate {
  readonly respond: Gate['respond'];

  constructor(
    private readonly engine: Engine,
    readonly limiter: Limiter,
  ) {
    this.respond = engine.settings.respond;
  }

  mount(options: MountOptions = {}): Mount {
    const { rulebook } = this.engine;
    const field = new Field(options);
    const only = field.object(['only']) && field.get('only').given ? field.get('only') : undefined;
    if (only?.items().length === 0) only.expected('at least one rule id');
    const named = only?.items().flatMap((item) => rulebook.named(item) ?? []);
    field.throwIfBad();
    if (!named) return this.mountOf({ global: true });
    const order = rulebook.global.rules;
    const placeOf = (rule: CompiledRule): number => (order.includes(rule) ? order.indexOf(rule) : order.length);
    rulebook.mount(named);
    return this.mountOf({ global: false, named: named.sort((a, b) => placeOf(a) - placeOf(b)).map(({ id }) => id) });
  }

  has(id: string): boolean {
    return this.engine.rulebook.find(id) !== undefined;
  }

  setDefaultPeer(peerOf: DefaultPeer): void {
    this.engine.context.clients.defaultPeer = peerOf;
  }

  warn(code: string, message: string, subject?: string): void {
    this.engine.reporter.warn(code, message, subject);
  }

  routeRule(rule: unknown, routeName: string, place: number): RouteRule {
    const { rulebook } = this.engine;
    const field = new Field(rule, [routeName, 'rateLimit', place]);
    if (typeof rule !== 'string')
      return rulebook.addRouteRule(field, routeRuleId(routeName, place)) as unknown as RouteRule;
    const named = rulebook.named(field);
    field.throwIfBad();
    rulebook.mount([named as CompiledRule]);
    return rule as unknown as RouteRule;
  }

  route({ name, global, skip, repeats, ...rules }: RouteOptions): Mount {
    const { rulebook } = this.engine;
    const own = (rules.own ?? []) as unknown as RuleReference[];
    const immediate = rules.immediate as unknown as RuleReference[] | undefined;
    if (skip === true) return this.mountOf({ global: false, named: own, immediate }, repeats);
    const field = new Field(skip ?? [], [name, 'skipRateLimit']);
    const skipped = new Set(field.items().flatMap((item) => rulebook.named(item)?.id ?? []));
    field.throwIfBad();
    const inherited = ((rules.inherited ?? []) as unknown as RuleReference[]).filter((it) => !skipped.has(idOf(it)));
    const resolve = (it: RuleReference): CompiledRule | [] => (typeof it === 'string' ? (rulebook.find(it) ?? []) : it);
    const globals = global ? rulebook.global.rules.filter(({ id, manual }) => !manual && !skipped.has(id)) : [];
    this.warnIfLooser(own.flatMap(resolve), [...globals, ...inherited.flatMap(resolve)]);
    return this.mountOf({ global, skipped, named: [...inherited, ...own], immediate }, repeats);
  }

  /** People who come from other limiters expect a route's rule to replace the global one. */
  private warnIfLooser(own: readonly CompiledRule[], inherited: readonly CompiledRule[]): void {
    for (const rule of own) {
      const tighter = inherited.find((other) => overshadows(other, rule));
      if (!tighter) continue;
      const message =
        `the route rule ${quote(rule.id)} is looser than ${quote(tighter.id)}, which still applies, because a route's ` +
        'rules add to those it inherits. Skip that rule on the route to raise its limit';
      this.engine.reporter.warn('LOOSER_ROUTE_RULE', message, rule.id);
    }
  }

  private mountOf(spec: MountRules, repeats = false): Mount {
    const { engine } = this;
    if (spec.global) engine.rulebook.mount();
    engine.warnOfUnreachableDocuments();
    const repeated = repeats ? new Set(spec.named?.map(idOf)) : undefined;
    return new RuleMount(engine, { ...spec, repeated });
  }
}

function idOf(reference: RuleReference): string {
  return typeof reference === 'string' ? reference : reference.id;
}

/** Readable, within an id's alphabet and length, and different for routes that differ only in punctuation. */
function routeRuleId(routeName: string, place: number): string {
  const words = routeName.match(/[A-Za-z0-9._]+/g)?.join('-') ?? '';
  const readable = words.slice(0, 48);
  return `${readable}${readable === routeName ? '' : `.${digest(routeName).slice(0, 8)}`}.${place}`;
}

/** Whether `inherited` always refuses before `rule` could. */
function overshadows(inherited: CompiledRule, rule: CompiledRule): boolean {
  const [theirs, ours] = [inherited.rate, rule.rate];
  const [theirLimit, ourLimit] = [theirs.limit.constant, ours.limit.constant];
  if (theirLimit === undefined || ourLimit === undefined || inherited.dryRun || inherited.pricing.countWhen)
    return false;
  if (inherited.applies || inherited.key.hasFunctions || String(inherited.key.sources) !== String(rule.key.sources))
    return false;
  const [theirWindow, ourWindow] = [theirs.window.constant?.span, ours.window.constant?.span];
  if (theirWindow === ourWindow) return ourWindow !== undefined && ourLimit > theirLimit;
  if (typeof theirWindow !== 'number' || typeof ourWindow !== 'number' || !theirWindow || !ourWindow) return false;
  return ourLimit > theirLimit * Math.ceil(ourWindow / theirWindow);
}
