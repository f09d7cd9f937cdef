import { Lookup } from '../request/lookup.js';
import { isAbsent, Probe } from '../request/probe.js';
import type { RequestView, ViewContext } from '../request/view.js';
import type { CompiledRule, Scope } from '../rules/compiled-rule.js';
import { type Finding, Match, UNDER_CLEANED_PATH } from '../rules/conditions/match.js';
import { holdsUnderAnyReading } from '../rules/conditions/test.js';
import type { Place } from './queue/fair-order.js';
import { readPlace } from './queue/place.js';
import type { Sieve } from './record.js';

type Attribute = Scope['attribute'];

export function mayBePostponed(rule: CompiledRule): boolean {
  return rule.key.looksUp || rule.scope !== undefined || waitsForPlace(rule);
}

/** A rule with a key may guard the very hooks that it would wait for. One without only shares out capacity. */
function waitsForPlace({ key, queue }: CompiledRule): boolean {
  return queue?.looksUp === true && key.alternatives.length === 0;
}

/** Before the body is parsed and the user is known: leaves out, and notes, the rules whose key is not there yet. */
export class Postponement implements Sieve {
  /** By id, since `setRules` may replace a rule meanwhile. */
  private rules: Map<string, CompiledRule> | undefined = undefined;
  private places: Map<string, Place> | undefined = undefined;
  /** Set once what was decided early has been given back. It tells those rules by id. */
  undone: ((id: string) => boolean) | undefined = undefined;
  private documents: Set<Attribute> | undefined = undefined;

  constructor(
    private readonly view: RequestView,
    /** The view's context, without its warnings. */
    private readonly silent: ViewContext,
    /** The rules, or their ids, that never wait. */
    private readonly immediate: readonly (CompiledRule | string)[] = [],
  ) {}

  get isEmpty(): boolean {
    return this.rules === undefined && this.documents === undefined;
  }

  has(id: string): boolean {
    return this.rules?.has(id) === true;
  }

  leavesRule(rule: CompiledRule): boolean | Lookup {
    // While calm, an adaptive rule has no need of the request's place.
    const lacks = !(rule.isAdaptive && !rule.scope) && this.lacksPlace(rule);
    if (lacks === true) this.leave(rule);
    return lacks;
  }

  lacksPlace(rule: CompiledRule): boolean | Lookup {
    const mayWait = mayBePostponed(rule) && !this.immediate.includes(rule) && !this.immediate.includes(rule.id);
    return mayWait && this.lacksKey(rule);
  }

  leave(rule: CompiledRule, place?: Place): void {
    this.rules = (this.rules ?? new Map()).set(rule.id, rule);
    if (place) this.places = (this.places ?? new Map()).set(rule.id, place);
  }

  leavesDocument(attribute: Attribute): boolean {
    const lacks = isAbsent(this.view.attribute(attribute));
    if (lacks) this.documents = (this.documents ?? new Set()).add(attribute);
    return lacks;
  }

  /** Leaves all but what was postponed. */
  rest(): Sieve {
    const { rules, documents, places } = this;
    return {
      earlyPlaceOf: ({ id }) => places?.get(id),
      leavesRule: ({ id, scope }) => !rules?.has(id) && !(scope && documents?.has(scope.attribute)),
      leavesDocument: (attribute) =>
        !documents?.has(attribute) && ![...(rules?.values() ?? [])].some(({ scope }) => scope?.attribute === attribute),
    };
  }

  /** The same for a request that was answered first. A function that still throws is then no failure. */
  restOfAnswered(view: RequestView): Sieve {
    const rest = this.rest();
    return {
      leavesRule: (rule) => rest.leavesRule(rule) || failsFor(rule, view),
      leavesDocument: (attribute) => rest.leavesDocument(attribute) || isAbsent(view.attribute(attribute)),
    };
  }

  private lacksKey(rule: CompiledRule): boolean | Lookup {
    const scope = rule.scope && this.view.attribute(rule.scope.attribute);
    if (rule.scope && isAbsent(scope)) return true;
    if (scope instanceof Lookup || !(rule.key.looksUp || waitsForPlace(rule))) return pendingOf(scope);
    const probe = new Probe(this.view, this.silent);
    const found = findingOf(rule, probe);
    // A condition that runs a function may hold later, though it does not yet.
    if (pendingOf(found) || (found === undefined && !probe.hasCalled)) return pendingOf(found);
    probe.hasMetAbsent = false;
    if (waitsForPlace(rule)) return missesPlace(rule, probe);
    const key = rule.key.read(probe, found instanceof Match ? found : UNDER_CLEANED_PATH, rule.id);
    return probe.hasMetAbsent || (key === undefined && !(found instanceof Match)) || pendingOf(key);
  }
}

function missesPlace(rule: CompiledRule, probe: Probe): boolean | Lookup {
  const pending: Lookup[] = [];
  readPlace(rule, probe, 1, [], pending);
  return pending[0] ?? probe.hasMetAbsent;
}

function findingOf({ applies, feeds }: CompiledRule, view: RequestView): Finding {
  const found = applies ? holdsUnderAnyReading(applies, view) : UNDER_CLEANED_PATH;
  return found ?? (feeds && holdsUnderAnyReading(feeds, view));
}

function failsFor(rule: CompiledRule, view: RequestView): boolean | Lookup {
  const scope = rule.scope && view.attribute(rule.scope.attribute);
  const found = scope instanceof Lookup ? scope : findingOf(rule, view);
  const last = found instanceof Match ? rule.key.read(view, found, rule.id) : found;
  return pendingOf(last) || last instanceof Lookup;
}

function pendingOf(value: unknown): Lookup | false {
  return value instanceof Lookup && value.state === 'pending' && value;
}
