import { ConfigError } from '../config/config-error.js';
import { Field } from '../config/field.js';
import { closeTo, nearest } from '../config/nearest.js';
import { quote } from '../config/quote.js';
import type { CompiledRule, Scope } from './compiled-rule.js';
import { compileList, type ListContext, listedRules, PLATFORM, scopeOf } from './document.js';
import { HiddenParams } from './hidden-params.js';
import { compileRule } from './rule.js';
import { RuleList } from './rule-list.js';

const SCOPED_ID = /^(app|tenant):([^/]+)\//;
/** Tenants name their own rules, and could otherwise fill memory with names. */
const MOST_FORMER_NAMES = 100_000;

/** All of a limiter's rules: those in its code, its documents, and its routes' own. */
export class Rulebook {
  /** Rises with each change, so that mounts know when to look again. */
  version = 0;
  /** For decisions, each of which has a list of the rulebooks that its request has met. */
  readonly alone: readonly Rulebook[] = [this];
  readonly code: readonly CompiledRule[];
  /** The rules that every request meets: the code's, then the platform document's. */
  global: RuleList;
  /** What each document was last set to, as given. The control API edits from there. */
  readonly sources = new Map<string, readonly unknown[]>();
  private readonly scoped = { app: new Map<string, RuleList>(), tenant: new Map<string, RuleList>() };
  private readonly queued = new Map<unknown, CompiledRule[]>();
  private hidden: HiddenParams | undefined = undefined;
  private readonly routeRules = new Map<string, CompiledRule>();
  /** Routes may share an id and differ in their paths, and `routeRules` has only the first. */
  private readonly hidingRouteRules: CompiledRule[] = [];
  /** Of the rules that documents have had, oldest first. Their counters may still be in the store. */
  private readonly formerNames = new Set<string>();
  /** What adapters run. They give no ready attributes, so these rules may read declared ones only. */
  private readonly mounted = { all: false, ids: new Set<string>() };

  constructor(
    private readonly context: ListContext,
    private readonly declaredAttributes: readonly string[],
    fields: readonly Field[],
  ) {
    this.code = compileList(fields, context);
    this.global = new RuleList(this.code);
  }

  get routes(): readonly CompiledRule[] {
    return [...this.routeRules.values()];
  }

  /** Those of every rule, since a request may be refused before it has met the rule that hides a value. */
  get hiddenParams(): HiddenParams {
    this.hidden ??= new HiddenParams([...this.everyRule(), ...this.hidingRouteRules]);
    return this.hidden;
  }

  documents(attribute: Scope['attribute']): ReadonlyMap<string, RuleList> {
    return this.scoped[attribute];
  }

  /** The rules of apps' and tenants' documents that have a queue. */
  get queuedInDocuments(): readonly CompiledRule[] {
    return [...this.queued.values()].flat();
  }

  /** The `policyName` of each rule that there is or has been. */
  everyName(): Set<string> {
    return new Set([...this.formerNames, ...this.everyRule().map(({ policyName }) => policyName)]);
  }

  find(id: string): CompiledRule | undefined {
    const rule = this.global.withId(id) ?? this.routeRules.get(id);
    if (rule) return rule;
    const [, attribute, scopeId] = SCOPED_ID.exec(id) ?? [];
    return scopeId ? this.scoped[attribute as Scope['attribute']].get(scopeId)?.withId(id) : undefined;
  }

  /** The rule that a field names. Reports it if there is none. */
  named(field: Field): CompiledRule | undefined {
    const rule = typeof field.value === 'string' ? this.find(field.value) : undefined;
    if (rule) return rule;
    const ids = this.global.rules.map(({ id }) => id);
    const closest = nearest(typeof field.value === 'string' ? field.value : '', ids);
    return field.expected(
      `the id of one of the limiter's rules${closest ? `, such as ${quote(closest)}` : ', which has none'}`,
    );
  }

  /** Throws a `ConfigError` unless the document could be set. */
  compile(rules: unknown, document: unknown): CompiledRule[] {
    const scope = scopeOf(document);
    const list = new Field(rules, ['rules']);
    const taken = new Set(scope ? [] : this.code.map(({ id }) => id));
    const compiled = compileList(listedRules(list), { ...this.context, scope }, taken);
    const { all, ids } = this.mounted;
    for (const rule of compiled) if ((all && !rule.manual) || ids.has(rule.id)) this.reportUndeclared(rule);
    list.throwIfBad();
    return compiled;
  }

  set(rules: unknown, document: unknown = PLATFORM): void {
    const compiled = this.compile(rules, document);
    const scope = scopeOf(document);
    this.retire(scope ? this.scoped[scope.attribute].get(scope.id) : this.global);
    if (!scope) this.global = new RuleList([...this.code, ...compiled]);
    else if (compiled.length > 0) this.scoped[scope.attribute].set(scope.id, new RuleList(compiled));
    else this.scoped[scope.attribute].delete(scope.id);
    const queued = scope ? compiled.filter(({ queue }) => queue) : [];
    if (queued.length > 0) this.queued.set(document, queued);
    else this.queued.delete(document);
    if (compiled.length > 0) this.sources.set(document as string, rules as readonly unknown[]);
    else this.sources.delete(document as string);
    this.hidden = undefined;
    this.version++;
  }

  /** Compiles a route's own rule. Operators can then name it, as they can any other. */
  addRouteRule(field: Field, defaultId: string): CompiledRule {
    const rule = compileRule(field, { ...this.context, defaultId: () => defaultId }) as CompiledRule;
    if (rule) this.reportUndeclared(rule);
    if (rule && this.global.withId(rule.id)) {
      field
        .get('id')
        .report(`${quote(rule.id)} is the id of one of the limiter's rules: choose another, or give just the id`);
    }
    field.throwIfBad();
    if (!this.routeRules.has(rule.id)) this.routeRules.set(rule.id, rule);
    if (rule.hiddenParams.length > 0) this.hidingRouteRules.push(rule);
    this.hidden = undefined;
    return rule;
  }

  /**
   * Records that an adapter runs these rules, or all that are not manual. Throws if they read undeclared attributes.
   */
  mount(named?: readonly CompiledRule[]): void {
    if (!named && this.mounted.all) return;
    const documents = named ? [] : [...this.scoped.app.values(), ...this.scoped.tenant.values()];
    const rules = named ?? [this.global, ...documents].flatMap((list) => list.rules).filter((rule) => !rule.manual);
    const problems = rules.flatMap((rule) =>
      this.undeclared(rule).map(({ field, message }) => field.problem(`rule ${quote(rule.id)} ${message}`)),
    );
    if (problems.length > 0) throw new ConfigError(problems);
    if (named) for (const { id } of named) this.mounted.ids.add(id);
    else this.mounted.all = true;
  }

  /** The attributes that choose documents which an adapter could never reach. */
  get unreachableScopes(): Scope['attribute'][] {
    const isUnreachable = (name: Scope['attribute']): boolean =>
      this.mounted.all && this.scoped[name].size > 0 && !this.declaredAttributes.includes(name);
    return (['app', 'tenant'] as const).filter(isUnreachable);
  }

  everyQueued(): CompiledRule[] {
    return [...this.global.rules, ...this.routes].filter(({ queue }) => queue).concat(this.queuedInDocuments);
  }

  everyRule(): CompiledRule[] {
    const lists = [this.global, ...this.scoped.app.values(), ...this.scoped.tenant.values()];
    return [...lists.flatMap((list) => list.rules), ...this.routes];
  }

  private retire(list: RuleList | undefined): void {
    const { formerNames } = this;
    for (const { policyName } of list?.rules ?? []) formerNames.add(policyName);
    if (formerNames.size <= MOST_FORMER_NAMES) return;
    for (const name of [...formerNames].slice(0, MOST_FORMER_NAMES / 2)) formerNames.delete(name);
  }

  private reportUndeclared(rule: CompiledRule): void {
    for (const { field, message } of this.undeclared(rule)) field.report(message);
  }

  private undeclared(rule: CompiledRule): { field: Field; message: string }[] {
    const declared = this.declaredAttributes;
    return rule.attributes
      .filter(({ name }) => !declared.includes(name))
      .map(({ name, field }) => {
        const meant = closeTo(name, declared);
        const advice = meant ? `add it there, or use attr.${meant}` : 'add it there';
        return {
          field,
          message: `reads ${quote(`attr.${name}`)}, which the limiter's \`attributes\` do not declare: ${advice}`,
        };
      });
  }
}
