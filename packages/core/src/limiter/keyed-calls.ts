import { Field, show, wholeNumber } from '../config/field.js';
import { Ruling } from '../decision/decision.js';
import type { StoreLedger } from '../decision/ledger.js';
import type { Engine } from '../engine/engine.js';
import { RequestHost } from '../engine/request-host.js';
import { termsOf } from '../planning/claim.js';
import { RequestView } from '../request/view.js';
import type { CompiledRule } from '../rules/rule.js';
import type { Answer } from '../store/contract.js';
import type { ConsumeOptions } from './limiter-types.js';

const TAKE = { inOrder: false, peek: false };
const PEEK = { inOrder: false, peek: true };
const OPTIONS = ['cost', 'attributes', 'signal'];

/** One counter, named by a caller. */
export interface Subject {
  readonly rule: CompiledRule;
  /** Undefined if a value is missing and the rule skips those. */
  readonly key: string | undefined;
  readonly cost: number | undefined;
  readonly attributes: Readonly<Record<string, unknown>>;
}

/** The calls that name a rule and a key, where there is no request. */
export class KeyedCalls {
  /** Without the `attributes` functions, which would have no request to read. */
  private readonly host: RequestHost;

  constructor(private readonly engine: Engine) {
    this.host = new RequestHost(engine.settings, engine.reporter, new Map());
  }

  subject(id: unknown, key: unknown, options?: ConsumeOptions): Subject {
    const rule = (typeof id === 'string' && this.engine.rulebook.find(id)) || this.unknownRule(id);
    if (options !== undefined) checkOptions(options);
    const cost = options?.cost;
    if (cost !== undefined && wholeNumber(cost) === undefined) {
      throw new TypeError(`cost is ${show(cost)}, expected a whole number of at least 0`);
    }
    return {
      rule,
      key: rule.key.given(key, this.engine.settings.clients.ipv6Prefix),
      cost: wholeNumber(cost),
      attributes: { ...attributesInKey(rule, key), ...options?.attributes },
    };
  }

  consume(subject: Subject): Answer<Ruling> {
    return this.decide(subject, TAKE, false);
  }

  peek(subject: Subject): Answer<Ruling> {
    return this.decide(subject, PEEK, true);
  }

  /** For a caller that will wait and ask again: a refusal is not counted, blocked or logged. */
  attempt(subject: Subject): Answer<Ruling> {
    const current = this.engine.rulebook.find(subject.rule.id) ?? this.unknownRule(subject.rule.id);
    const rule = { ...current, blockMs: 0, countRefused: false, latestTerms: undefined };
    return this.decide({ ...subject, rule }, TAKE, true);
  }

  /** Reports the attempt that ended the wait. */
  announce(ruling: Ruling): void {
    this.engine.reporter.decided(ruling, Ruling.claimsOf(ruling), new RequestView({}, this.host, undefined));
  }

  async block(subject: Subject, duration: unknown): Promise<void> {
    const field = new Field(duration, ['duration']);
    const ms = field.given ? field.duration() : field.expected(`a duration, such as '10m'`);
    field.throwIfBad();
    if (subject.key === undefined) throw new TypeError('the key is missing, and the rule skips requests without one');
    await this.amend(subject, 'block', ms);
  }

  async amend({ rule, key }: Subject, action: 'block' | 'unblock' | 'reset', amount = 0): Promise<boolean> {
    if (key === undefined) return false;
    const { primary, fallback, settings } = this.engine;
    const check = { terms: termsOf(rule, 1, 1, 1, true, false), key, ticket: 0 };
    const send = async ({ store }: StoreLedger): Promise<boolean> =>
      (await store.amend([{ action, check, amount }], settings.clock?.())).some((receipt) => receipt.found);
    // The fallback store hears of it too, or the next outage would undo it.
    const ledgers = fallback && rule.onStoreFailure === 'fallback' ? [primary, fallback] : [primary];
    return (await Promise.all(ledgers.map(send))).includes(true);
  }

  private decide({ rule, key, cost, attributes }: Subject, mode: typeof TAKE, quiet: boolean): Answer<Ruling> {
    const view = new RequestView({ attributes }, this.host, undefined);
    const given = key === undefined ? undefined : { key, cost };
    return this.engine.decide(
      view,
      { mode, fill: (plan) => given && plan.add(rule, given), sync: false, quiet },
      undefined,
    );
  }

  private unknownRule(id: unknown): never {
    const field = new Field(id, ['id']);
    this.engine.rulebook.named(field);
    return field.throwIfBad() as never;
  }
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

/** A limit chosen by the attribute that is also the key should not need the value twice. */
function attributesInKey(rule: CompiledRule, key: unknown): Record<string, unknown> {
  const values: unknown[] = Array.isArray(key) ? key : [key];
  const entries = (rule.key.sources ?? []).map((source, index) => [source, values[index]] as const);
  return Object.fromEntries(
    entries
      .filter(([source]) => source.startsWith('attr.'))
      .map(([source, value]) => [source.slice('attr.'.length), value]),
  );
}
