import { Ruling } from '../decision/decision.js';
import type { RuleResult } from '../decision/result.js';
import { type Claim, termsOf } from '../planning/claim.js';
import type { Selection } from '../planning/selection.js';
import { type CheckRequest, RequestView } from '../request/view.js';
import type { CompiledRule } from '../rules/rule.js';
import type { Store, Terms, Verdict } from '../store/contract.js';
import type { Engine } from './engine.js';

/** Ours, and no part of the contract for other stores. */
export interface InPlaceStore extends Store {
  /** `take` for a counter that exists and has room. Otherwise it changes nothing, and gives undefined. */
  takeInPlace(terms: Terms, key: string, now: number | undefined): Verdict | undefined;
}

const IPV4_IN_IPV6 = '::ffff:';
const COLON = 58;
const LONGEST_IPV4 = 15;

/**
 * Decides the commonest request without a plan: one unconditional rule by address, in memory, for a known client that
 * is within its limit. It does not even parse the address, since only canonical text can have become a counter's key.
 * Every other request gets undefined, and goes the usual way.
 */
export class Shortcut {
  private constructor(
    private readonly engine: Engine,
    private readonly store: InPlaceStore,
    private readonly rule: CompiledRule,
    private readonly terms: Terms,
  ) {}

  static of(engine: Engine, { first, documents, last }: Selection): Shortcut | undefined {
    const { store, clients } = engine.settings;
    const [rule, another] = [...first, ...last];
    if (!rule || another || documents || clients.trustsProxies || !('takeInPlace' in store)) return undefined;
    const { rate, pricing } = rule;
    const [limit, cost] = [rate.limit.constant, pricing.cost?.constant];
    if (rule.applies || rule.feeds || rule.scope || rule.dryRun || String(rule.key.sources) !== 'ip') return undefined;
    if (!limit || !Number.isFinite(limit) || !cost || rate.capacity || pricing.leaseMs || pricing.resetWhen)
      return undefined;
    return new Shortcut(engine, store as InPlaceStore, rule, termsOf(rule, limit, limit, cost, true, true));
  }

  decide(request: CheckRequest): Ruling | undefined {
    const { engine, terms } = this;
    const { reporter } = engine;
    let key = request.ip;
    if (typeof key !== 'string' || reporter.timesStoreCalls) return undefined;
    if (key.charCodeAt(0) === COLON && key.startsWith(IPV4_IN_IPV6)) key = key.slice(IPV4_IN_IPV6.length);
    const verdict = key.length <= LONGEST_IPV4 && this.store.takeInPlace(terms, key, engine.settings.clock?.());
    if (!verdict) return undefined;
    if (request.headers) engine.host.inspectClient(new RequestView(request, engine.host, undefined), true);
    const ruling = this.passOf(key, verdict);
    reporter.announce(ruling);
    return ruling;
  }

  private passOf(key: string, { used, remaining, waitMs, now }: Verdict): Ruling {
    const { rule, terms } = this;
    const result: RuleResult = {
      ruleId: rule.id,
      key,
      allowed: true,
      outcome: 'passed',
      dryRun: false,
      limit: terms.limit,
      used,
      remaining,
      resetAfterMs: waitMs,
      retryAfterMs: undefined,
      delayMs: 0,
    };
    const { engine } = this;
    const claim: Claim = {
      rule,
      terms,
      key,
      cost: terms.charge,
      feeds: true,
      ticket: 0,
      preset: undefined,
      engine,
      result,
      decidedAt: now,
      tab: undefined,
    };
    return new Ruling([claim], undefined, [result], result);
  }
}
