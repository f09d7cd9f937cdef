import { show, wholeNumber } from '../config/field.js';
import type { Outcome, RuleResult } from '../reporting/records.js';
import type { Lookups } from '../request/lookup.js';
import type { CompiledRule, RuleCheck } from '../rules/compiled-rule.js';
import type { SettledResponse } from '../rules/conditions/response.js';
import type { Rulebook } from '../rules/rulebook.js';
import { knownText } from '../store/memory/fingerprint.js';
import { headersOf } from './headers.js';
import { type Progress, progressOf, type RequestLease } from './lease.js';
import { VIOLATED_POLICIES } from './problem.js';
import type { Visit } from './queue/in-flight.js';
import { LEFT, outranks, type RuleVerdict, refusalOf, refuses, retryAfterMsOf, type Verdicts } from './verdict.js';

type Leases = readonly RequestLease[] | undefined;

interface HasGetters {
  __defineGetter__(name: string, get: () => unknown): void;
}

const DONE = Promise.resolve();
/** Where the runtime has no such symbol, compilers look for the registered one. */
const ASYNC_DISPOSE: unique symbol = (Reflect.get(Symbol, 'asyncDispose') ??
  Symbol.for('Symbol.asyncDispose')) as never;

/** The same whole number. V8 boxes one that came from a float, and would then box that field of every later object. */
const unboxed: (whole: number) => number = Math.trunc;

/** What the caller gets. Its checks and verdicts stay with it, for its headers and for the mounts that follow. */
export class LimiterDecision {
  declare readonly allowed: boolean;
  declare readonly outcome: Outcome;
  declare readonly status: number | undefined;
  declare readonly delayMs: number;
  declare readonly ruleId: string | undefined;
  declare readonly limit: number | undefined;
  declare readonly remaining: number | undefined;
  declare readonly resetAfterMs: number | undefined;
  declare readonly retryAfterMs: number | undefined;
  declare results: readonly RuleResult[];
  readonly #checks: readonly RuleCheck[];
  readonly #verdicts: Verdicts;
  readonly #leases: Leases;
  readonly #lookups: Lookups | undefined;
  /** Of the limiters that the request has met. */
  readonly #rulebooks: readonly Rulebook[];
  /** What `setCost` has been given, oldest first, for rules that are decided afterwards. */
  #costs: Map<string | undefined, number> | undefined;
  #headers: Record<string, string> | undefined;
  #results: readonly RuleResult[] | undefined;

  static of(
    checks: readonly RuleCheck[],
    verdicts: Verdicts,
    leases: Leases,
    lookups: Lookups | undefined,
    rulebooks: readonly Rulebook[],
  ): LimiterDecision {
    let delayMs = 0;
    let place = -1;
    let isLazy = false;
    for (let i = 0; i < verdicts.length; i++) {
      const verdict = verdicts[i];
      const { terms, key } = checks[i] as RuleCheck;
      isLazy ||= knownText(key) === undefined;
      if (verdict === undefined || terms.role !== 'enforced') continue;
      if (terms.isUnlimited && verdict.outcome === 'passed') continue;
      if (verdict.delayMs > delayMs) delayMs = verdict.delayMs;
      if (place < 0 || outranks(verdict, verdicts[place] as RuleVerdict)) place = i;
    }
    const check = place < 0 ? undefined : checks[place];
    const deciding = check && resultOf(check, verdicts[place] as RuleVerdict, knownText(check.key) ?? '');
    const status =
      deciding?.allowed !== false ? undefined : deciding.outcome === 'unavailable' ? 503 : check?.terms.rule.status;
    const decision = new LimiterDecision(checks, verdicts, leases, lookups, rulebooks, deciding, status, delayMs);
    // Results show keys, and most are never read, so they are not worth a new digest. The getter is each decision's own,
    // so that a copy has them too, and `Object.defineProperty` would take a third longer.
    if (isLazy) (decision as unknown as HasGetters).__defineGetter__('results', LimiterDecision.#lazyResults);
    else decision.results = deciding && verdicts.length === 1 ? [deciding] : resultsOf(checks, verdicts);
    return decision;
  }

  static readonly #lazyResults = function (this: LimiterDecision): readonly RuleResult[] {
    this.#results ??= resultsOf(this.#checks, this.#verdicts);
    return this.#results;
  };

  /** `status` is set for a refusal. */
  private constructor(
    checks: readonly RuleCheck[],
    verdicts: Verdicts,
    leases: Leases,
    lookups: Lookups | undefined,
    rulebooks: readonly Rulebook[],
    deciding: RuleResult | undefined,
    status: number | undefined,
    delayMs: number,
  ) {
    const allowed = status === undefined;
    this.#checks = checks;
    this.#verdicts = verdicts;
    this.#leases = leases;
    this.#lookups = lookups;
    this.#rulebooks = rulebooks;
    this.allowed = allowed;
    this.outcome = allowed ? (delayMs > 0 ? 'delayed' : 'passed') : (deciding as RuleResult).outcome;
    this.status = status;
    this.delayMs = allowed ? unboxed(delayMs) : 0;
    this.ruleId = deciding?.ruleId;
    this.limit = deciding?.limit;
    this.remaining = deciding?.remaining;
    this.resetAfterMs = deciding?.resetAfterMs;
    this.retryAfterMs = deciding?.retryAfterMs;
  }

  /** Built on first use, since work that is not HTTP never asks. */
  get headers(): Readonly<Record<string, string>> {
    this.#headers ??= headersOf(this.#checks, this.#verdicts, this.allowed, this.retryAfterMs);
    return this.#headers;
  }

  setCost(units: number | Readonly<Record<string, number>>, ruleId?: string): Promise<void> {
    const isByRule = typeof units === 'object' && units !== null && ruleId === undefined && !Array.isArray(units);
    const given = isByRule ? Object.entries(units) : [[ruleId, units] as const];
    // A promise or a Map has no entries, and its cost would be lost.
    if (given.length === 0) throw new TypeError(`setCost got no amounts, expected some such as { tokens: 1200 }`);
    const costs = given.map(([id, amount]) => [id, this.#readCost(amount, id)] as const);
    this.#costs ??= new Map();
    for (const [id, cost] of costs) {
      this.#costs.delete(id);
      this.#costs.set(id, cost);
    }
    return progressOf(costs, ([id, cost]) => reportCost(this, cost, id)) ?? DONE;
  }

  #readCost(amount: unknown, ruleId: string | undefined): number {
    const isNamed = ({ terms }: RuleCheck): boolean => terms.rule.id === ruleId;
    if (ruleId !== undefined && !this.#checks.some(isNamed) && !this.#rulebooks.some((it) => it.find(ruleId))) {
      const reported = this.#checks.flatMap(({ terms: { rule } }) => (rule.pricing.reported ? show(rule.id) : []));
      const example = reported.length > 0 ? `, such as ${reported.join(' or ')}` : '';
      throw new TypeError(`setCost got ${show(ruleId)}, expected the id of one of the limiter's rules${example}`);
    }
    const cost = wholeNumber(amount);
    if (cost !== undefined) return cost;
    const forRule = ruleId === undefined ? '' : ` for ${show(ruleId)}`;
    throw new TypeError(`setCost got ${show(amount)}${forRule}, expected a whole number of at least 0`);
  }

  settle(response?: SettledResponse): Promise<void> {
    if (response) for (const lease of this.#leases ?? []) void lease.respond(response);
    return progressOf(this.#leases ?? [], (lease) => lease.end('answered')) ?? DONE;
  }

  [ASYNC_DISPOSE](): Promise<void> {
    return this.settle();
  }

  toJSON(): object {
    return { ...this, headers: this.headers };
  }

  [Symbol.for('nodejs.util.inspect.custom')](): object {
    return { ...this };
  }

  // The rest is core's own.

  get checks(): readonly RuleCheck[] {
    return this.#checks;
  }

  get verdicts(): Verdicts {
    return this.#verdicts;
  }

  get leases(): Leases {
    return this.#leases;
  }

  get visits(): readonly Visit[] {
    return this.#leases?.flatMap(({ visits }) => visits) ?? [];
  }

  /** Whether its client left while it waited. */
  get hasLeft(): boolean {
    return !this.allowed && this.#verdicts.includes(LEFT);
  }

  get lookups(): Lookups | undefined {
    return this.#lookups;
  }

  get [VIOLATED_POLICIES](): string[] {
    const violated = this.#checks.filter((it, i) => refuses(it, this.#verdicts[i]) && it.terms.rule.advertise);
    return violated.map(({ terms }) => terms.rule.policyName);
  }

  hasMet(rule: CompiledRule): boolean {
    return this.#checks.some(({ terms }) => terms.rule === rule);
  }

  /** The request's handler will never run. */
  cancel(): Progress {
    return progressOf(this.#leases ?? [], (lease) => lease.end('never-ran'));
  }

  /** Gives the rules that were decided later the costs that have been set so far. */
  passCostsTo(later: LimiterDecision): undefined {
    for (const [ruleId, cost] of this.#costs ?? []) void reportCost(later, cost, ruleId);
  }

  /** Of a request that has met another mount. */
  joinedWith(later: LimiterDecision): LimiterDecision {
    const joined = LimiterDecision.of(
      [...this.#checks, ...later.#checks],
      [...this.#checks.map((_, i) => this.#verdicts[i]), ...later.#verdicts],
      [...(this.#leases ?? []), ...(later.#leases ?? [])],
      later.#lookups,
      [...new Set([...this.#rulebooks, ...later.#rulebooks])],
    );
    joined.#costs = this.#costs;
    return joined;
  }

  withoutRules(isLeftOut: (id: string) => boolean): LimiterDecision {
    const isKept = (check: RuleCheck | undefined): boolean => !!check && !isLeftOut(check.terms.rule.id);
    const verdicts = this.#verdicts.filter((_, i) => isKept(this.#checks[i]));
    const leases = this.#leases?.map((lease) => lease.only(isKept)).filter(({ charges }) => charges.length > 0);
    const rest = LimiterDecision.of(this.#checks.filter(isKept), verdicts, leases, this.#lookups, this.#rulebooks);
    rest.#costs = this.#costs;
    return rest;
  }

  withVerdicts(verdicts: Verdicts): LimiterDecision {
    return LimiterDecision.of(this.#checks, verdicts, this.#leases, this.#lookups, this.#rulebooks);
  }

  /** For a decision of one mount or call. */
  withLease(lease: RequestLease): LimiterDecision {
    const leases = [this.#leases?.[0]?.with(lease) ?? lease];
    return LimiterDecision.of(this.#checks, this.#verdicts, leases, this.#lookups, this.#rulebooks);
  }
}

function reportCost({ checks, leases = [] }: LimiterDecision, cost: number, ruleId: string | undefined): Progress {
  const named = checks.filter(({ terms }) => ruleId === undefined || terms.rule.id === ruleId);
  return progressOf(leases, (lease) => lease.setCost(cost, named));
}

function resultsOf(checks: readonly RuleCheck[], verdicts: Verdicts): RuleResult[] {
  const results = new Array<RuleResult>(verdicts.length);
  let count = 0;
  for (let i = 0; i < verdicts.length; i++) {
    const verdict = verdicts[i];
    const check = checks[i] as RuleCheck;
    if (verdict === undefined || (verdict.outcome === 'passed' && check.terms.involvement === 'unlimited')) continue;
    results[count++] = resultOf(check, verdict, knownText(check.key) ?? check.key.toString());
  }
  if (count < results.length) results.length = count;
  return results;
}

export function resultOf({ terms }: RuleCheck, verdict: RuleVerdict, key: string): RuleResult {
  const { id, dryRun } = terms.rule;
  const allowed = verdict.outcome === 'passed';
  const delayMs = allowed ? unboxed(verdict.delayMs) : 0;
  const hasFigures = allowed || verdict.outcome !== 'unavailable';
  const hasLimit = hasFigures && !terms.isUnlimited;
  return {
    ruleId: id,
    key,
    allowed,
    outcome: allowed ? (delayMs > 0 ? 'delayed' : 'passed') : refusalOf(verdict),
    dryRun,
    limit: hasLimit ? terms.limit : undefined,
    used: hasFigures ? unboxed(verdict.used) : undefined,
    remaining: hasLimit ? unboxed(verdict.remaining) : undefined,
    resetAfterMs: hasFigures && terms.limit > 0 && !terms.rule.isAdaptive ? unboxed(verdict.waitMs) : undefined,
    retryAfterMs: allowed ? undefined : retryAfterMsOf(verdict),
    delayMs,
  };
}
