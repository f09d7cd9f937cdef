import { type ClaimMaker, Ruling } from '../decision/decision.js';
import { listedHeadersOf } from '../decision/headers.js';
import type { RuleResult } from '../decision/result.js';
import { Claim, termsOf } from '../planning/claim.js';
import type { Selection } from '../planning/selection.js';
import { type CheckRequest, RequestView } from '../request/view.js';
import type { CompiledRule } from '../rules/rule.js';
import type { Store, Terms } from '../store/contract.js';
import type { Engine } from './engine.js';

/** Charges counters on fixed terms, and allocates nothing. */
export interface Meter {
  /** `take` for a counter that exists and has room. Otherwise it changes nothing, and gives false. */
  charge(key: string, now: number | undefined): boolean;
  /** The verdict's figures, until the next charge. */
  readonly used: number;
  readonly remaining: number;
  readonly waitMs: number;
  readonly now: number;
}

/** Ours, and no part of the contract for other stores. */
export interface MeteredStore extends Store {
  meterFor(terms: Terms): Meter | undefined;
}

const IPV4_IN_IPV6 = '::ffff:';
const COLON = 58;
const LONGEST_IPV4 = 15;

/**
 * Decides the commonest request without a plan: one unconditional rule by address, in memory, for a known client that
 * is within its limit. It does not even parse the address, since only canonical text can have become a counter's key.
 * Every other request gets undefined, and goes the usual way.
 */
export class Shortcut implements ClaimMaker {
  private readonly hasUsualHeaders: boolean;

  private constructor(
    private readonly engine: Engine,
    private readonly meter: Meter,
    private readonly rule: CompiledRule,
    private readonly terms: Terms,
  ) {
    this.hasUsualHeaders = rule.advertise && String(engine.settings.headerStyles) === 'draft-11';
  }

  static of(engine: Engine, { first, documents, last }: Selection): Shortcut | undefined {
    const { store, clients } = engine.settings;
    const [rule, another] = [...first, ...last];
    if (!rule || another || documents || clients.trustsProxies || !('meterFor' in store)) return undefined;
    const { rate, pricing } = rule;
    const [limit, cost] = [rate.limit.constant, pricing.cost?.constant];
    if (rule.applies || rule.feeds || rule.scope || rule.dryRun || String(rule.key.sources) !== 'ip') return undefined;
    if (!limit || !Number.isFinite(limit) || !cost || rate.capacity || pricing.leaseMs || pricing.resetWhen)
      return undefined;
    const terms = termsOf(rule, limit, limit, cost, true, true);
    const meter = (store as MeteredStore).meterFor(terms);
    return meter && new Shortcut(engine, meter, rule, terms);
  }

  decide(request: CheckRequest): Ruling | undefined {
    const { engine, meter } = this;
    const { reporter, host } = engine;
    let key = request.ip;
    if (typeof key !== 'string' || reporter.timesStoreCalls) return undefined;
    if (key.charCodeAt(0) === COLON && key.startsWith(IPV4_IN_IPV6)) key = key.slice(IPV4_IN_IPV6.length);
    if (key.length > LONGEST_IPV4 || !meter.charge(key, engine.settings.clock?.())) return undefined;
    const result: RuleResult = {
      ruleId: this.rule.id,
      key,
      allowed: true,
      outcome: 'passed',
      dryRun: false,
      limit: this.terms.limit,
      used: meter.used,
      remaining: meter.remaining,
      resetAfterMs: meter.waitMs,
      retryAfterMs: undefined,
      delayMs: 0,
    };
    const ruling = new Ruling(this, meter.now, [result], result);
    if (request.headers && host.samplesNext()) host.lookForProxy(new RequestView(request, host, undefined));
    reporter.announce(ruling);
    return ruling;
  }

  headersFor(result: RuleResult): Record<string, string> | undefined {
    return this.hasUsualHeaders ? listedHeadersOf(this.rule, result) : undefined;
  }

  claimFor(result: RuleResult, decidedAt: number): Claim {
    const claim = new Claim(this.rule, this.terms, result.key, this.terms.charge, true);
    claim.engine = this.engine;
    claim.result = result;
    claim.decidedAt = decidedAt;
    return claim;
  }
}
