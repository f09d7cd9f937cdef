import { Lookup } from '../request/lookup.js';
import type { RequestView } from '../request/view.js';
import type { CompiledRule } from '../rules/rule.js';
import { textOf } from '../rules/source.js';
import type { Store } from '../store/contract.js';
import { Claim, type ClaimNotes, claimOf, type Given, givenClaim, type Miss, unavailableClaim } from './claim.js';
import type { Selection } from './selection.js';

export interface LookupFailure {
  readonly rule: CompiledRule;
  readonly error: Error;
  readonly policy: 'open' | 'closed' | 'default';
}

/** The claims that a request makes, as far as its lookups have finished. */
export class Plan implements ClaimNotes {
  claims: Claim[] | undefined = undefined;
  /** If set, the plan is incomplete: make it again when these are done. */
  pending: Lookup[] | undefined = undefined;
  failures: LookupFailure[] | undefined = undefined;
  /** If set, the request is not admitted, and this goes to the caller. */
  error: Error | undefined = undefined;
  private stopped = false;

  constructor(
    private readonly view: RequestView,
    private readonly inOrder: boolean,
    /** What earlier mounts claimed for this request, and the store that this one uses. */
    private readonly earlier: readonly Claim[] | undefined,
    private readonly store: Store,
  ) {}

  addSelection({ first, documents, last }: Selection): void {
    for (let i = 0; i < first.length; i++) this.add(first[i] as CompiledRule, undefined);
    if (documents) {
      for (const attribute of ['app', 'tenant'] as const) {
        const rules = this.documentRules(documents.rulebook.documents(attribute), attribute);
        for (const rule of rules) if (!rule.manual && !documents.skipped.has(rule.id)) this.add(rule, undefined);
      }
    }
    for (let i = 0; i < last.length; i++) this.add(last[i] as CompiledRule, undefined);
  }

  add(rule: CompiledRule, given: Given | undefined): void {
    if (this.stopped || (this.earlier && this.hasMet(rule))) return;
    let claim: Claim | Miss;
    try {
      claim = given ? givenClaim(rule, this.view, this, given) : claimOf(rule, this.view, this);
    } catch (thrown) {
      this.interrupted(rule, thrown, rule.dryRun ? 'open' : rule.onLookupFailure);
      return;
    }
    if (typeof claim === 'string') return;
    const unrepeated = shares(this.earlier, claim) || shares(this.claims, claim) ? this.withoutRepeat(claim) : claim;
    if (unrepeated) this.push(unrepeated);
  }

  usedDefault(rule: CompiledRule, lookup: Lookup): void {
    this.failed(rule, lookup, 'default');
  }

  private hasMet(rule: CompiledRule): boolean {
    return !!this.earlier?.some((claim) => claim.rule === rule);
  }

  private push(claim: Claim): void {
    if (this.claims) this.claims.push(claim);
    else this.claims = [claim];
    if (!claim.preset || claim.rule.dryRun) return;
    this.stopped = true;
    // The refusal is certain and cancels every charge, so nothing else is worth asking or waiting for.
    if (this.inOrder) return;
    this.claims = [claim];
    this.pending = undefined;
  }

  /** Rules with one id share counters. The second to meet a request may refuse it, but must not count it again. */
  private withoutRepeat(claim: Claim): Claim | undefined {
    const { rule, terms, key } = claim;
    const isSame = (other: Claim): boolean => sameCounter(other, claim);
    const twin = this.claims?.find(isSame);
    if (twin) {
      // One call cannot check a counter twice, so the tighter rule stands for both.
      if (standsFor(twin, claim)) return undefined;
      this.claims = this.claims?.filter((other) => other !== twin);
    }
    const counted = this.earlier?.find(
      (other) => isSame(other) && other.feeds && other.result?.allowed && other.engine?.settings.store === this.store,
    );
    if (!counted || claim.preset) return claim;
    if (counted.terms.role === 'enforced' && counted.terms.capacity <= terms.capacity) return undefined;
    return new Claim(rule, { ...terms, need: 0, charge: 0, leaseMs: 0 }, key, undefined, false);
  }

  private documentRules(
    documents: ReadonlyMap<string, readonly CompiledRule[]>,
    attribute: string,
  ): readonly CompiledRule[] {
    if (this.stopped || documents.size === 0) return [];
    try {
      return documents.get(textOf(this.view.attribute(attribute)) ?? '') ?? [];
    } catch (thrown) {
      // Without the name, no rule's policy is known. The default holds, unless no document has a rule that wants it.
      const strict = thrown instanceof Lookup && thrown.state !== 'pending' ? strictRule(documents) : undefined;
      const rule = strict ?? (documents.values().next().value?.[0] as CompiledRule);
      // The stand-in is someone else's rule, and its name must not reach this client.
      const standIn = { ...rule, id: attribute, policyName: attribute, latestTerms: undefined, latestTexts: undefined };
      this.interrupted(standIn, thrown, strict ? 'closed' : 'open');
      return [];
    }
  }

  private interrupted(rule: CompiledRule, thrown: unknown, policy: 'open' | 'closed'): void {
    if (!(thrown instanceof Lookup)) throw thrown;
    if (thrown.state === 'pending') {
      this.pending ??= [];
      this.pending.push(thrown);
      return;
    }
    this.failed(rule, thrown, policy);
    if (policy === 'open') return;
    if (thrown.state === 'late') {
      this.push(unavailableClaim(rule));
      return;
    }
    this.error = thrown.error;
    this.stopped = true;
    if (!this.inOrder) this.pending = undefined;
  }

  private failed(rule: CompiledRule, lookup: Lookup, policy: LookupFailure['policy']): void {
    this.failures ??= [];
    this.failures.push({ rule, error: lookup.error as Error, policy });
  }
}

function sameCounter(a: Claim, b: Claim): boolean {
  return a.terms.zone.name === b.terms.zone.name && a.key === b.key;
}

function shares(claims: readonly Claim[] | undefined, claim: Claim): boolean {
  if (claims) for (const other of claims) if (sameCounter(other, claim)) return true;
  return false;
}

function standsFor({ terms }: Claim, { terms: other }: Claim): boolean {
  const enforced = terms.role === 'enforced';
  return enforced === (other.role === 'enforced') ? terms.capacity <= other.capacity : enforced;
}

function strictRule(documents: ReadonlyMap<string, readonly CompiledRule[]>): CompiledRule | undefined {
  for (const rules of documents.values()) {
    const rule = rules.find((it) => it.onLookupFailure === 'closed' && !it.dryRun && !it.manual);
    if (rule) return rule;
  }
  return undefined;
}
