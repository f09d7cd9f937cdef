import type { SettledResponse } from '../conditions/response.js';
import { show, wholeNumber } from '../config/field.js';
import type { Claim } from '../planning/claim.js';
import type { Lookups } from '../request/lookup.js';
import { headersOf } from './headers.js';
import { decidingClaim, type Outcome, type RuleResult } from './result.js';
import { forEachTab } from './tab.js';

/**
 * A limiter's answer for one request. `ruleId` and the figures are the deciding rule's: the one that refuses, else
 * the one with the least remaining. They are undefined if no rule applied.
 *
 * @example
 * const decision = await limiter.check({ ip });
 * if (!decision.allowed) return reply(decision.status, decision.headers);
 */
export interface Decision {
  readonly allowed: boolean;
  readonly outcome: Outcome;
  /** Set when refused. */
  readonly status: number | undefined;
  /** How long the caller must wait before going on. Adapters wait for you. */
  readonly delayMs: number;
  /** One for each rule that applied. */
  readonly results: readonly RuleResult[];
  /** Response headers, with lower-case names. */
  readonly headers: Readonly<Record<string, string>>;
  readonly ruleId: string | undefined;
  readonly limit: number | undefined;
  readonly remaining: number | undefined;
  readonly resetAfterMs: number | undefined;
  /** The least wait after which the same request passes. Undefined when allowed, or when waiting cannot help. */
  readonly retryAfterMs: number | undefined;
  /** Reports the real cost to the rules with `cost: 'reported'`, or to one of them. The last call counts. */
  setCost(units: number, ruleId?: string): Promise<void>;
  /** Counts by the response and frees concurrency slots. It acts once and never rejects. Adapters call it for you. */
  settle(response?: SettledResponse): Promise<void>;
}

/** Stands in for the claim of a pass with one result and nothing to settle, until somebody needs it. */
export interface ClaimMaker {
  claimFor(result: RuleResult, decidedAt: number): Claim;
  /** Undefined if they take the claim to build. */
  headersFor(result: RuleResult): Record<string, string> | undefined;
}

const NO_CLAIMS: readonly Claim[] = [];

/** A decision, with what later mounts need to know of the request. */
export class Ruling implements Decision {
  allowed: boolean;
  outcome: Outcome;
  status: number | undefined;
  delayMs: number;
  readonly results: readonly RuleResult[];
  readonly ruleId: string | undefined;
  readonly limit: number | undefined;
  readonly remaining: number | undefined;
  readonly resetAfterMs: number | undefined;
  retryAfterMs: number | undefined;
  #claims: readonly Claim[] | ClaimMaker;
  /** These two are for a `ClaimMaker`. */
  readonly #deciding: RuleResult | undefined;
  readonly #decidedAt: number;
  #lookups: Lookups | undefined;
  #headers: Record<string, string> | undefined;

  /** The decision of these claims. */
  static of(claims: readonly Claim[], lookups: Lookups | undefined): Ruling {
    const results = new Array<RuleResult>(claims.length);
    let count = 0;
    let delayMs = 0;
    for (let i = 0; i < claims.length; i++) {
      const { result } = claims[i] as Claim;
      if (!result) continue;
      results[count++] = result;
      if (result.delayMs > delayMs && !result.dryRun) delayMs = result.delayMs;
    }
    if (count < results.length) results.length = count;
    const claim = decidingClaim(claims);
    const deciding = claim?.result;
    const ruling = new Ruling(claims, 0, results, deciding);
    ruling.#lookups = lookups;
    if (deciding?.allowed === false) {
      ruling.allowed = false;
      ruling.outcome = deciding.outcome;
      ruling.status = deciding.outcome === 'unavailable' ? 503 : claim?.rule.status;
      ruling.retryAfterMs = deciding.retryAfterMs;
    } else if (delayMs > 0) {
      ruling.outcome = 'delayed';
      ruling.delayMs = delayMs;
    }
    return ruling;
  }

  /** A pass without a delay. It is kept small, so that the compiler can inline it. */
  constructor(
    claims: readonly Claim[] | ClaimMaker,
    decidedAt: number,
    results: readonly RuleResult[],
    deciding: RuleResult | undefined,
  ) {
    this.allowed = true;
    this.outcome = 'passed';
    this.status = undefined;
    this.delayMs = 0;
    this.results = results;
    this.ruleId = deciding?.ruleId;
    this.limit = deciding?.limit;
    this.remaining = deciding?.remaining;
    this.resetAfterMs = deciding?.resetAfterMs;
    this.retryAfterMs = undefined;
    this.#claims = claims;
    this.#deciding = deciding;
    this.#decidedAt = decidedAt;
  }

  static claimsOf(ruling: Ruling): readonly Claim[] {
    if ('claimFor' in ruling.#claims) {
      ruling.#claims = [ruling.#claims.claimFor(ruling.#deciding as RuleResult, ruling.#decidedAt)];
    }
    return ruling.#claims;
  }

  /** The claims that may have something to settle. */
  static openClaimsOf(ruling: Ruling): readonly Claim[] {
    return 'claimFor' in ruling.#claims ? NO_CLAIMS : ruling.#claims;
  }

  static lookupsOf(ruling: Ruling): Lookups | undefined {
    return ruling.#lookups;
  }

  /** Built on first use, since work that is not HTTP never asks. */
  get headers(): Readonly<Record<string, string>> {
    if ('claimFor' in this.#claims) this.#headers ??= this.#claims.headersFor(this.#deciding as RuleResult);
    this.#headers ??= headersOf(Ruling.claimsOf(this), this.allowed, this.retryAfterMs);
    return this.#headers;
  }

  setCost(units: number, ruleId?: string): Promise<void> {
    const cost = wholeNumber(units);
    if (cost === undefined) throw new TypeError(`setCost got ${show(units)}, expected a whole number of at least 0`);
    const claims = Ruling.openClaimsOf(this).filter(({ rule }) => ruleId === undefined || rule.id === ruleId);
    return Promise.resolve(forEachTab(claims, (tab) => tab.setCost(cost)));
  }

  settle(response?: SettledResponse): Promise<void> {
    return Promise.resolve(forEachTab(Ruling.openClaimsOf(this), (tab) => tab.settle(response)));
  }

  toJSON(): object {
    return { ...this, headers: this.headers };
  }
}
