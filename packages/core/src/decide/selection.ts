import { quote } from '../config/quote.js';
import type { Answer, Mode } from '../contract.js';
import type { Address } from '../request/address.js';
import type { CheckRequest } from '../request/check-request.js';
import { RequestView, type ViewContext } from '../request/view.js';
import type { CompiledRule } from '../rules/compiled-rule.js';
import type { Basis } from './basis.js';
import type { CheckList, Sieve } from './check-list.js';
import type { LimiterDecision } from './decision.js';
import type { Call, Engine, WayIn } from './engine.js';
import { mayBePostponed, Postponement } from './postponement.js';

/** A rule, or the id of one that `setRules` may replace. */
export type RuleReference = CompiledRule | string;

export interface SelectionSpec {
  /** Whether the limiter's rules run without being named. */
  readonly global: boolean;
  readonly skipped?: ReadonlySet<string>;
  /** A route's own rules, which run last. */
  readonly named?: readonly RuleReference[];
  /** Those of them that are never postponed. */
  readonly immediate?: readonly RuleReference[] | undefined;
}

type MountCall = Parameters<WayIn>[1];

/** What a spec means for the rules as they now stand. */
interface Resolved {
  readonly version: number;
  readonly hasDocuments: boolean;
  /** Ids that the limiter's rules and documents leave out. */
  readonly skipped: ReadonlySet<string> | undefined;
  readonly named: readonly CompiledRule[];
  readonly costHeaders: readonly string[];
  readonly mayPostpone: boolean;
}

/** The rules that `check`, or one mount, runs. */
export class Selection implements Call {
  readonly mode: Mode;
  readonly quiet = false;
  private readonly isGlobal: boolean;
  private resolved: Resolved | undefined = undefined;
  private silentContext: ViewContext | undefined = undefined;

  constructor(
    private readonly engine: Engine,
    private readonly spec: SelectionSpec,
    readonly sync: boolean,
  ) {
    this.mode = engine.settings.mode;
    this.isGlobal = spec.global;
  }

  /** Those of its rules, except the documents' for apps and tenants, which depend on the request. */
  get costHeaders(): readonly string[] {
    return this.current().costHeaders;
  }

  get mayPostpone(): boolean {
    return this.current().mayPostpone;
  }

  decide(request: CheckRequest, earlier: Basis | undefined): Answer<LimiterDecision> {
    const view = new RequestView(request, this.engine.context, earlier?.lookups);
    return this.run(view, this, earlier);
  }

  /** Decides the rules whose key is there. If that leaves any, `postpone` gets them. */
  decideEarly(
    request: CheckRequest,
    earlier: Basis | undefined,
    postpone: (postponement: Postponement) => void,
  ): Answer<LimiterDecision> {
    const view = new RequestView(request, this.engine.context, earlier?.lookups);
    const postponement = new Postponement(view, this.silent(), this.isImmediate);
    const call = this.sifted(this, postponement, false, () => {
      if (postponement.isEmpty) return;
      view.forgetLookups();
      postpone(postponement);
    });
    return this.run(view, call, earlier);
  }

  /** For a request that `isAnswered` already, the rules count without a word, since they can refuse nothing. */
  decidePostponed(
    request: CheckRequest,
    earlier: Basis | undefined,
    postponement: Postponement,
    isAnswered: boolean,
  ): Answer<LimiterDecision> {
    const view = new RequestView(request, isAnswered ? this.silent() : this.engine.context, earlier?.lookups);
    view.forgetLookups();
    const sieve = isAnswered ? postponement.restOfAnswered(view) : postponement.rest();
    const call = this.sifted(this, sieve, isAnswered);
    return isAnswered ? this.engine.decide(view, call, earlier) : this.run(view, call, earlier);
  }

  addressOf(view: RequestView): Address | undefined {
    return view.client();
  }

  addChecks(list: CheckList): void {
    const { rulebook } = this.engine;
    const { hasDocuments, skipped, named } = this.current();
    if (this.isGlobal) list.addList(rulebook.global, skipped);
    if (hasDocuments) {
      list.addDocument('app', rulebook.documents('app'), skipped);
      list.addDocument('tenant', rulebook.documents('tenant'), skipped);
    }
    for (let i = 0; i < named.length; i++) list.add(named[i] as CompiledRule);
  }

  private run(view: RequestView, call: MountCall, earlier: Basis | undefined): Answer<LimiterDecision> {
    return this.engine.wayIn?.(view, call, earlier) ?? this.engine.decide(view, call, earlier);
  }

  private sifted(call: Call, sieve: Sieve, quiet: boolean, onListed?: () => void): MountCall {
    return {
      mode: call.mode,
      sync: call.sync,
      quiet,
      ofCodeAlone: () => this.sifted(this.ofCodeAlone(), sieve, quiet, onListed),
      addressOf: (it) => call.addressOf(it),
      addChecks(list) {
        list.sieve = sieve;
        call.addChecks(list);
        if (list.pending === undefined) onListed?.();
      },
    };
  }

  private readonly isImmediate = (rule: CompiledRule): boolean =>
    this.spec.immediate?.some((it) => it === rule || it === rule.id) === true;

  private silent(): ViewContext {
    this.silentContext ??= Object.assign(Object.create(this.engine.context) as ViewContext, { warn() {} });
    return this.silentContext;
  }

  /** The same without what the control API can change: bans, and the rules of documents. */
  ofCodeAlone(): Call {
    const { rulebook, overrides, context } = this.engine;
    const { skipped, named } = this.current();
    const globals = this.isGlobal ? rulebook.code.filter(({ id, manual }) => !manual && !skipped?.has(id)) : [];
    const own = named.filter(
      (rule) => rulebook.code.includes(rule) || !(rule.scope || rulebook.global.withId(rule.id)),
    );
    return {
      ...{ mode: this.mode, sync: this.sync, quiet: false },
      addressOf(view) {
        const address = view.client();
        return address !== undefined && overrides.ofAddress(address, context)?.limit === 0 ? undefined : address;
      },
      addChecks(list) {
        for (const rule of [...globals, ...own]) list.add(rule);
      },
    };
  }

  private current(): Resolved {
    if (this.resolved?.version !== this.engine.rulebook.version) this.resolved = this.resolve();
    return this.resolved;
  }

  private resolve(): Resolved {
    const { rulebook, reporter } = this.engine;
    const skipped = new Set(this.spec.skipped);
    const first = this.isGlobal ? rulebook.global.rules.filter(({ id, manual }) => !manual && !skipped.has(id)) : [];
    const ids = new Set(first.map((rule) => rule.id));
    const named: CompiledRule[] = [];
    for (const reference of this.spec.named ?? []) {
      const isId = typeof reference === 'string';
      const rule = isId ? rulebook.find(reference) : reference;
      if (isId && !rule) {
        reporter.warn(
          'RULE_REMOVED',
          `a mount names the rule ${quote(reference)}, which setRules has removed`,
          reference,
        );
      }
      if (!rule || (isId && ids.has(rule.id)) || named.includes(rule)) continue;
      ids.add(rule.id);
      named.push(rule);
      if (rule.scope) skipped.add(rule.id);
    }
    const hasDocuments = this.isGlobal && rulebook.documents('app').size + rulebook.documents('tenant').size > 0;
    return {
      version: rulebook.version,
      hasDocuments,
      mayPostpone: hasDocuments || [...first, ...named].some(mayBePostponed),
      skipped: skipped.size > 0 ? skipped : undefined,
      named,
      costHeaders: [...new Set([...first, ...named].flatMap((rule) => rule.pricing.costHeader ?? []))],
    };
  }
}
