import type { Terms, Zone } from '../contract.js';
import { refusalsTerms } from './blocks.js';
import { BOUNDLESS, type CompiledRule, type Involvement, type RuleTerms, type TermsSource } from './compiled-rule.js';
import { type Period, sideTerms } from './window.js';

/** The largest integer of a structured field (RFC 9651). */
export const LARGEST_HEADER_INTEGER = 999_999_999_999_999;
/** For each rule. A limit or a cost from a function can take any number of values. */
const MOST_CACHED = 256;
/** Scanning this many is quicker than a Map. */
const FEW = 4;

type Amounts = Pick<Terms, 'limit' | 'capacity' | 'need'> & Pick<RuleTerms, 'involvement' | 'cost' | 'period'>;

class CompiledTerms implements RuleTerms {
  readonly zone: Zone;
  readonly limit: number;
  readonly capacity: number;
  readonly need: number;
  readonly charge: number;
  readonly delayAfter: number;
  readonly blockMs: number;
  readonly leaseMs: number;
  readonly countRefused: boolean;
  readonly role: Terms['role'];
  readonly windowBounds: Terms['windowBounds'];
  readonly anchor: number | undefined;
  readonly renewsBefore: number | undefined;
  readonly spaced: boolean;
  readonly startsAtCharge: boolean;
  readonly companions: readonly Terms[];
  readonly #period: Period;
  readonly #isUnlimited: boolean;
  readonly #rule: CompiledRule;
  readonly #involvement: Involvement;
  readonly #cost: number | undefined;
  readonly #settles: boolean;
  readonly #hasSequel: boolean;
  readonly #defers: boolean;
  readonly #policyItem: string;

  constructor(
    rule: CompiledRule,
    { involvement, limit, capacity, need, cost, period }: Amounts,
    blockMs: number,
    isPatient = false,
  ) {
    const { policyName, pricing } = rule;
    const { zone } = period;
    const feeds = involvement === 'full' || involvement === 'counted' || involvement === 'metered';
    const hasNoLimit = involvement === 'unlimited' || involvement === 'metered';
    this.zone = zone;
    this.limit = limit;
    this.capacity = capacity;
    this.need = need;
    this.charge = feeds ? need : 0;
    this.delayAfter = involvement === 'counted' || hasNoLimit ? -1 : rule.rate.delayAfter;
    this.blockMs = hasNoLimit ? 0 : blockMs;
    this.leaseMs = feeds ? pricing.leaseMs : 0;
    this.countRefused = rule.countRefused && !isPatient;
    this.role = involvement === 'counted' ? 'counting' : rule.dryRun ? 'shadow' : 'enforced';
    this.windowBounds = period.bounds;
    this.anchor = period.anchor;
    this.renewsBefore = period.renewsBefore;
    this.spaced = limit === 1 && rule.rate.spacesOne;
    this.startsAtCharge = rule.rate.startsAtFirstRequest && zone.windowMs > 0;
    this.companions = companionsOf(rule, period);
    this.#period = period;
    this.#isUnlimited = hasNoLimit || (involvement === 'counted' && limit === BOUNDLESS);
    this.#rule = rule;
    this.#involvement = involvement;
    this.#cost = cost;
    this.#settles = feeds && (pricing.leaseMs > 0 || pricing.resetWhen !== undefined);
    this.#hasSequel = this.#settles || rule.notifyAt !== undefined || pricing.costHeader !== undefined;
    // Reading the claim would cost a prefetching rule a store call for each request.
    const mayDefer = isPatient || (rule.queue !== undefined && !rule.prefetch);
    this.#defers = mayDefer && this.role === 'enforced' && this.charge > 0 && !hasNoLimit;
    const unit = zone.algorithm === 'concurrency' ? ';qu="concurrent-requests"' : '';
    const window = zone.windowMs > 0 && zone.windowMs % 1000 === 0 ? `;w=${zone.windowMs / 1000}` : '';
    this.#policyItem = `"${policyName}";q=${Math.min(LARGEST_HEADER_INTEGER, limit)}${unit}${window}`;
  }

  get rule(): CompiledRule {
    return this.#rule;
  }

  get involvement(): Involvement {
    return this.#involvement;
  }

  get period(): Period {
    return this.#period;
  }

  get cost(): number | undefined {
    return this.#cost;
  }

  get settles(): boolean {
    return this.#settles;
  }

  get hasSequel(): boolean {
    return this.#hasSequel;
  }

  get isUnlimited(): boolean {
    return this.#isUnlimited;
  }

  get defers(): boolean {
    return this.#defers;
  }

  get policyItem(): string {
    return this.#policyItem;
  }
}

/** Valkey's script finds them by this order. */
function companionsOf(rule: CompiledRule, { zone, window }: Period): readonly Terms[] {
  const { blockAfter, dryRun, rate } = rule;
  const companions = blockAfter > 1 ? [...rule.companions, refusalsTerms(rule, window, dryRun)] : rule.companions;
  if (!rate.anchor || !window.anchoredZone) return companions;
  const other = zone === window.zone ? window.anchoredZone : window.zone;
  return [...companions, { ...sideTerms(other.name, other.tenant), capacity: BOUNDLESS, companion: 'twin' }];
}

/** Makes one rule's terms. Requests that ask the same get one object, by which a store can pack them. */
export class TermsCache implements TermsSource {
  /** Null until it is known. */
  private known: RuleTerms | undefined | null = null;
  private readonly newest: RuleTerms[] = [];
  private byHash: Map<number, RuleTerms> | undefined = undefined;

  constant(rule: CompiledRule): RuleTerms | undefined {
    if (this.known === null) this.known = this.constantOf(rule);
    return this.known;
  }

  of(
    rule: CompiledRule,
    involvement: Involvement,
    limit: number,
    capacity: number,
    need: number,
    cost: number | undefined,
    period: Period,
  ): RuleTerms {
    const { newest } = this;
    const amounts = { involvement, limit, capacity, need, cost, period };
    for (let i = 0; i < newest.length; i++) if (areFor(newest[i] as RuleTerms, amounts)) return newest[i] as RuleTerms;
    const known = this.byHash?.get(hashOf(amounts));
    if (known && areFor(known, amounts)) return known;
    const terms = new CompiledTerms(rule, amounts, rule.blockMs);
    if (newest.unshift(terms) <= FEW) return terms;
    const older = newest.pop() as RuleTerms;
    if (!this.byHash || this.byHash.size >= MOST_CACHED) this.byHash = new Map();
    this.byHash.set(hashOf(older), older);
    return terms;
  }

  private constantOf(rule: CompiledRule): RuleTerms | undefined {
    const { rate, pricing } = rule;
    const limit = rate.limit.constant;
    const capacity = (rate.capacity ?? rate.limit).constant;
    const cost = pricing.cost?.constant;
    const need = pricing.reserve ? pricing.reserve.constant : (cost ?? 1);
    if (!limit || capacity === undefined || !Number.isFinite(limit + capacity) || need === undefined) return undefined;
    if (!rate.period || (pricing.cost && cost === undefined)) return undefined;
    return this.of(rule, 'full', limit, capacity, need, cost, rate.period);
  }
}

function areFor(terms: RuleTerms, { involvement, limit, capacity, need, cost, period }: Amounts): boolean {
  return (
    terms.limit === limit &&
    terms.capacity === capacity &&
    terms.need === need &&
    terms.cost === cost &&
    terms.involvement === involvement &&
    terms.period === period
  );
}

/** 30 bits, which V8 need not allocate. */
function hashOf({ involvement, limit, capacity, need, cost, period: { zone, anchor = 0 } }: Amounts): number {
  const ofAmounts = mix(mix(mix(mix(involvement.length, limit), capacity), need), cost ?? -1);
  return mix(ofAmounts, zone.windowMs + zone.name.length + anchor) >> 2;
}

function mix(hash: number, amount: number): number {
  return Math.imul((hash ^ (hash >>> 15)) + amount, 0x9e3779b1);
}

/** For a counter that an earlier mount has charged: the request is tested, and takes nothing more. */
export function alreadyCounted({ rule, limit, capacity, period }: RuleTerms): RuleTerms {
  return rule.terms.of(rule, 'tested', limit, capacity, 0, undefined, period);
}

/** The store refuses where it would have delayed. That is not the client's fault, so it starts no block. */
export function withoutQueue(terms: RuleTerms): RuleTerms {
  const { rule, involvement, limit, need, cost, period } = terms;
  const capacity = terms.delayAfter + 1;
  if (terms.role !== 'enforced' || terms.delayAfter < 0 || capacity >= terms.capacity) return terms;
  return new CompiledTerms(rule, { involvement, limit, capacity, need, cost, period }, 0);
}

const patientTerms = new WeakMap<RuleTerms, RuleTerms>();

/** For a request that will ask again: a refusal is not counted, and starts no block. */
export function patient(terms: RuleTerms): RuleTerms {
  const known = patientTerms.get(terms) ?? new CompiledTerms(terms.rule, terms, 0, true);
  patientTerms.set(terms, known);
  return known;
}

/** A rule that differs in these fields, and shares the other's counters. */
export function variantOf(rule: CompiledRule, changes: Partial<CompiledRule>): CompiledRule {
  return { ...rule, ...changes, terms: new TermsCache() };
}
