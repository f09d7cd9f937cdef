import { Field, show, wholeNumber } from '../config/field.js';
import { quote } from '../config/quote.js';
import { ALL_OR_NOTHING, type Answer, PEEK } from '../contract.js';
import { decideInTurn } from '../decide/admission.js';
import { recordOf } from '../decide/decide.js';
import type { LimiterDecision } from '../decide/decision.js';
import type { Engine } from '../decide/engine.js';
import { bareChecks } from '../decide/key-counters.js';
import type { Manner, NamedCounter } from '../decide/record.js';
import { RequestView, type ViewContext } from '../request/view.js';
import type { CompiledRule } from '../rules/compiled-rule.js';
import { UNDER_CLEANED_PATH } from '../rules/conditions/match.js';
import type { Attributes } from '../rules/keys/key-part.js';
import { viewOnTrial } from './explain.js';
import { checkGivenAddress } from './given-address.js';
import type { ConsumeOptions } from './limiter-types.js';

const OPTIONS = ['cost', 'attributes', 'native', 'signal'];

export const CONSUMING: Manner = { mode: ALL_OR_NOTHING, isSync: false, isQuiet: false, longestWaitMs: 0 };
export const PEEKING: Manner = { mode: PEEK, isSync: false, isQuiet: true, longestWaitMs: 0 };

/** A call that names a rule and a key. */
export interface KeyedCall {
  readonly rule: CompiledRule;
  /** Undefined if a value is missing and the rule skips those. */
  readonly counter: NamedCounter | undefined;
  readonly view: RequestView;
}

export function decideCall(engine: Engine, { view, counter }: KeyedCall, manner: Manner): Answer<LimiterDecision> {
  return decideInTurn(recordOf(engine, view, manner, undefined, counter));
}

export function counterOf({ rule, counter }: KeyedCall): NamedCounter {
  if (rule.isAdaptive) throw new TypeError(`rule ${quote(rule.id)} is adaptive, so it has no counters and no blocks`);
  if (!counter) throw new TypeError('the key is missing, and the rule skips requests without one');
  return counter;
}

/** Reads the arguments of such calls, where there is no request. */
export class KeyedCalls {
  /** For calls without `native`. The `attributes` functions would have no request to read. */
  private readonly context: ViewContext;

  constructor(private readonly engine: Engine) {
    const absent = [...engine.settings.attributes.keys()].map(
      (name) => [name, () => this.warnOfNoRequest(`attr.${name}`, 'Pass its value in `attributes`, or pass')] as const,
    );
    this.context = { ...engine.context, attributes: new Map(absent) };
  }

  rule(id: unknown): CompiledRule {
    const rule = typeof id === 'string' ? this.engine.rulebook.find(id) : undefined;
    if (rule) return rule;
    const field = new Field(id, ['id']);
    this.engine.rulebook.named(field);
    return field.throwIfBad() as never;
  }

  /** A caller's key as results show it. It warns of nothing. */
  textOf(rule: CompiledRule, given: unknown): string | undefined {
    return rule.key.given(given, viewOnTrial(this.engine, {}), rule.id)?.toString();
  }

  read(id: unknown, given: unknown, options?: ConsumeOptions): KeyedCall {
    const rule = this.rule(id);
    if (options !== undefined) checkOptions(options);
    const cost = options?.cost === undefined ? undefined : readCost(options.cost);
    const known = options?.attributes;
    const attributes = rule.key.looksUp ? rule.key.attributes(given, known, this.context.clients.ipv6Prefix) : known;
    const view = this.viewOf(rule, attributes, options?.native);
    const knowsLimit = options?.native !== undefined || !rule.notifyAt || tellsLimit(rule, attributes);
    const key = rule.key.given(given, view, rule.id);
    checkGivenAddress(rule, given, this.context.clients.ipv6Prefix);
    return { rule, view, counter: key === undefined ? undefined : { rule, key, given, cost, knowsLimit } };
  }

  async block(call: KeyedCall, duration: unknown): Promise<void> {
    const ms = blockMsOf(duration, this.engine.context.now());
    const { rule, key } = counterOf(call);
    if (ms <= 0) return;
    await this.amend(call, 'block', ms);
    this.engine.reporter.events.emit('block', { ruleId: rule.id, key: String(key), ms });
  }

  async amend({ rule, counter, view }: KeyedCall, action: 'block' | 'unblock' | 'reset', amount = 0): Promise<boolean> {
    if (counter === undefined || rule.isAdaptive) return false;
    // A window that the caller's attributes name is then among the rule's.
    const { attributes } = view.request;
    if (attributes) rule.rate.window.read(viewOnTrial(this.engine, { attributes }, new Map()), UNDER_CLEANED_PATH);
    return this.engine.stores.amendKey(bareChecks(rule, counter.key, this.engine.context), action, amount);
  }

  private viewOf(rule: CompiledRule, attributes: Attributes, native: unknown): RequestView {
    if (native !== undefined) return new RequestView({ attributes, native }, this.engine.context, undefined);
    const standIn = rule.readsRequest ? this.standInRequest(rule, attributes) : undefined;
    return new RequestView({ attributes, native: standIn }, this.context, undefined);
  }

  /** What a rule's functions get in place of a request. It has the attributes, and warns if they look for more. */
  private standInRequest({ id }: CompiledRule, attributes: Attributes = {}): object {
    return new Proxy(
      { attributes },
      {
        get: (request, name) => {
          if (typeof name === 'string' && !(name in request)) this.warnOfNoRequest(`a function of rule ${quote(id)}`);
          return Reflect.get(request, name);
        },
      },
    );
  }

  private warnOfNoRequest(reader: string, advice = 'Pass'): undefined {
    const message = `${reader} reads the request, and a call such as consume, peek or usage has none. ${advice} the request as \`native\``;
    this.engine.reporter.warn('NO_REQUEST', message, reader);
  }
}

function tellsLimit(rule: CompiledRule, attributes: Attributes): boolean {
  if (rule.readsRequest && !attributes) return false;
  return rule.attributes.every(({ name, field }) => !field.steps.includes('limit') || attributes?.[name] !== undefined);
}

/** Other limiters take a cost in this place, and ignoring it would count too little. */
function checkOptions(options: unknown): void {
  if (typeof options !== 'object' || options === null) {
    throw new TypeError(`the options are ${show(options)}, expected an object such as { cost: 5 }`);
  }
  for (const name in options) {
    if (!OPTIONS.includes(name)) throw new TypeError(`unknown option ${show(name)}, expected ${OPTIONS.join(', ')}`);
  }
}

function readCost(cost: unknown): number {
  const units = wholeNumber(cost);
  if (units === undefined) throw new TypeError(`cost is ${show(cost)}, expected a whole number of at least 0`);
  return units;
}

/** 0 for a time that has passed. */
function blockMsOf(given: unknown, now: number): number {
  const untilMs = given instanceof Date ? Math.ceil(given.getTime() - now) : Number.NaN;
  if (untilMs <= 0) return 0;
  const field = new Field(untilMs > 0 ? `${Math.floor(untilMs / 1000)}s${untilMs % 1000}ms` : given, ['duration']);
  const isLength = field.given && !(field.value instanceof Date);
  const ms = isLength ? field.duration() : field.expected(`a duration, such as '10m', or a valid Date`);
  field.throwIfBad();
  return ms as number;
}
