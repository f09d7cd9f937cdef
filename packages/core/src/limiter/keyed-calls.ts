import { Field } from '../config/field.js';
import { quote } from '../config/quote.js';
import type { Answer, Mode } from '../contract.js';
import type { CheckList } from '../decide/check-list.js';
import type { LimiterDecision } from '../decide/decision.js';
import type { Call, Engine } from '../decide/engine.js';
import { bareChecks } from '../decide/key-counters.js';
import { RequestContext } from '../decide/request-context.js';
import type { Address } from '../request/address.js';
import type { Range } from '../request/ranges.js';
import { RequestView } from '../request/view.js';
import type { CompiledRule } from '../rules/compiled-rule.js';
import { UNDER_CLEANED_PATH } from '../rules/conditions/match.js';
import type { Attributes } from '../rules/keys/key-part.js';
import { variantOf } from '../rules/terms.js';
import { ALL_OR_NOTHING, PEEK } from '../store/modes.js';
import { addressInKey, prefixInKey } from './address-in-key.js';
import { blockMsOf, checkOptions, readCost } from './call-arguments.js';
import { viewOnTrial } from './explain.js';
import type { ConsumeOptions } from './limiter-types.js';

/** One counter, named by a caller. */
export interface Subject {
  readonly rule: CompiledRule;
  /** Undefined if a value is missing and the rule skips those. */
  readonly key: string | undefined;
  /** The key as the caller wrote it. */
  readonly given: unknown;
  readonly cost: number | undefined;
  /** False if the caller left out what the limit is read from. */
  readonly knowsLimit: boolean;
  readonly view: RequestView;
}

class KeyedCall implements Call {
  readonly sync = false;

  constructor(
    private readonly subject: Subject,
    readonly mode: Mode,
    readonly quiet: boolean,
  ) {}

  addressOf(): Address | Range | undefined {
    const { rule, key, given } = this.subject;
    return key === undefined ? undefined : (addressInKey(rule, key, given) ?? prefixInKey(rule, key));
  }

  addChecks(list: CheckList): void {
    const { rule, key, cost, given, knowsLimit } = this.subject;
    if (key !== undefined) list.addGiven(rule, { key, cost, given, knowsLimit });
  }
}

/** The calls that name a rule and a key, where there is no request. */
export class KeyedCalls {
  /** For calls without `native`. The `attributes` functions would have no request to read. */
  private readonly context: RequestContext;
  private readonly patientRules = new WeakMap<CompiledRule, CompiledRule>();

  constructor(private readonly engine: Engine) {
    const absent = [...engine.settings.attributes.keys()].map(
      (name) => [name, () => this.warnOfNoRequest(`attr.${name}`, 'Pass its value in `attributes`, or pass')] as const,
    );
    this.context = new RequestContext(engine.settings, engine.reporter, new Map(absent));
  }

  rule(id: unknown): CompiledRule {
    const rule = typeof id === 'string' ? this.engine.rulebook.find(id) : undefined;
    if (rule) return rule;
    const field = new Field(id, ['id']);
    this.engine.rulebook.named(field);
    return field.throwIfBad() as never;
  }

  subject(id: unknown, key: unknown, options?: ConsumeOptions): Subject {
    const rule = this.rule(id);
    if (options !== undefined) checkOptions(options);
    const cost = options?.cost === undefined ? undefined : readCost(options.cost);
    const known = options?.attributes;
    const attributes =
      rule.attributes.length > 0 ? rule.key.attributes(key, known, this.context.clients.ipv6Prefix) : known;
    const view = this.viewOf(rule, attributes, options?.native);
    const knowsLimit = options?.native !== undefined || !rule.notifyAt || tellsLimit(rule, attributes);
    return { rule, key: rule.key.given(key, view), given: key, cost, knowsLimit, view };
  }

  consume(subject: Subject): Answer<LimiterDecision> {
    return this.engine.decide(subject.view, new KeyedCall(subject, ALL_OR_NOTHING, false), undefined);
  }

  peek(subject: Subject): Answer<LimiterDecision> {
    return this.engine.decide(subject.view, new KeyedCall(subject, PEEK, true), undefined);
  }

  /** For a caller that will wait and ask again: a refusal is not counted, blocked or logged. */
  attempt(subject: Subject, mode = ALL_OR_NOTHING): Answer<LimiterDecision> {
    const current = this.rule(subject.rule.id);
    // To skip the rule would let the whole queue go at once.
    const onStoreFailure = current.onStoreFailure === 'closed' ? 'closed' : 'fallback';
    const rule =
      this.patientRules.get(current) ?? variantOf(current, { blockMs: 0, countRefused: false, onStoreFailure });
    this.patientRules.set(current, rule);
    // A new view, so that the rule's functions run again.
    const view = new RequestView(subject.view.request, subject.view.context, undefined);
    return this.engine.decide(view, new KeyedCall({ ...subject, rule }, mode, true), undefined);
  }

  /** Reports the attempt that ended the wait. */
  announce({ view }: Subject, decision: LimiterDecision): void {
    this.engine.report(decision, view);
  }

  async block(subject: Subject, duration: unknown): Promise<void> {
    const ms = blockMsOf(duration, this.engine.context.now());
    if (subject.key === undefined) throw new TypeError('the key is missing, and the rule skips requests without one');
    if (ms <= 0) return;
    await this.amend(subject, 'block', ms);
    this.engine.reporter.events.emit('block', { ruleId: subject.rule.id, key: subject.key, ms });
  }

  async amend({ rule, key, view }: Subject, action: 'block' | 'unblock' | 'reset', amount = 0): Promise<boolean> {
    if (key === undefined) return false;
    // A window that the caller's attributes name is then among the rule's.
    const { attributes } = view.request;
    if (attributes) rule.rate.window.read(viewOnTrial(this.engine, { attributes }, new Map()), UNDER_CLEANED_PATH);
    return this.engine.stores.amendKey(bareChecks(rule, key, this.engine.context), action, amount);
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
