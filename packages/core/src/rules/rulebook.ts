import { ConfigError } from '../config/config-error.js';
import { Field } from '../config/field.js';
import { nearest } from '../config/nearest.js';
import { listedRules, type Settings } from '../config/options.js';
import { quote } from '../reporting/quote.js';
import { compileList, PLATFORM, scopeOf } from './document.js';
import { type CompiledRule, compileRule, type RuleContext, type Scope } from './rule.js';

/** All of a limiter's rules: those in its code, its documents, and its routes' own. */
export class Rulebook {
  /** Rises with each change, so that mounts know when to look again. */
  version = 0;
  readonly code: readonly CompiledRule[];
  /** What each document was last set to, as given. The control API edits from there. */
  readonly sources = new Map<string, readonly unknown[]>();
  private platform: readonly CompiledRule[] = [];
  private readonly scoped = { app: new Map<string, CompiledRule[]>(), tenant: new Map<string, CompiledRule[]>() };
  private readonly routeRules = new Map<string, CompiledRule>();
  /** What adapters run. They give no ready attributes, so these rules may read declared ones only. */
  private readonly mounted = { all: false, ids: new Set<string>() };
  private readonly context: Omit<RuleContext, 'defaultId'> & { readonly requiresIds: boolean };

  constructor(
    private readonly settings: Settings,
    fields: readonly Field[],
  ) {
    const { defaults, requiresIds, fallbackStore } = settings;
    this.context = { defaults, requiresIds, hasFallback: fallbackStore !== undefined };
    this.code = compileList(fields, this.context);
  }

  /** The rules that every request meets, in order. */
  get global(): readonly CompiledRule[] {
    return [...this.code, ...this.platform];
  }

  get routes(): readonly CompiledRule[] {
    return [...this.routeRules.values()];
  }

  documents(attribute: Scope['attribute']): ReadonlyMap<string, readonly CompiledRule[]> {
    return this.scoped[attribute];
  }

  find(id: string): CompiledRule | undefined {
    const [, attribute, scopeId] = /^(app|tenant):([^/]+)\//.exec(id) ?? [];
    const hasId = (rule: CompiledRule): boolean => rule.id === id;
    if (scopeId) return this.scoped[attribute as Scope['attribute']].get(scopeId)?.find(hasId);
    return this.code.find(hasId) ?? this.platform.find(hasId) ?? this.routeRules.get(id);
  }

  /** The rule that a field names. Reports it if there is none. */
  named(field: Field): CompiledRule | undefined {
    const rule = typeof field.value === 'string' ? this.find(field.value) : undefined;
    if (rule) return rule;
    const closest = nearest(
      typeof field.value === 'string' ? field.value : '',
      this.global.map(({ id }) => id),
    );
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
    if (!scope) this.platform = compiled;
    else if (compiled.length > 0) this.scoped[scope.attribute].set(scope.id, compiled);
    else this.scoped[scope.attribute].delete(scope.id);
    if (compiled.length > 0) this.sources.set(document as string, rules as readonly unknown[]);
    else this.sources.delete(document as string);
    this.version++;
  }

  /** Compiles a route's own rule. Operators can then name it, as they can any other. */
  addRouteRule(field: Field, defaultId: string): CompiledRule {
    const rule = compileRule(field, { ...this.context, defaultId: () => defaultId }) as CompiledRule;
    if (rule) this.reportUndeclared(rule);
    if (rule && this.global.some(({ id }) => id === rule.id)) {
      field
        .get('id')
        .report(`${quote(rule.id)} is the id of one of the limiter's rules: choose another, or give just the id`);
    }
    field.throwIfBad();
    if (!this.routeRules.has(rule.id)) this.routeRules.set(rule.id, rule);
    return rule;
  }

  /** Records that an adapter runs these rules, or all that are not manual. Throws if they read undeclared attributes. */
  mount(named?: readonly CompiledRule[]): void {
    if (!named && this.mounted.all) return;
    const documents = named ? [] : [...this.scoped.app.values(), ...this.scoped.tenant.values()];
    const rules = named ?? [...this.global, ...documents.flat()].filter((rule) => !rule.manual);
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
      this.mounted.all && this.scoped[name].size > 0 && !this.settings.attributes.has(name);
    return (['app', 'tenant'] as const).filter(isUnreachable);
  }

  private reportUndeclared(rule: CompiledRule): void {
    for (const { field, message } of this.undeclared(rule)) field.report(message);
  }

  private undeclared(rule: CompiledRule): { field: Field; message: string }[] {
    const declared = [...this.settings.attributes.keys()];
    return rule.attributes
      .filter(({ name }) => !declared.includes(name))
      .map(({ name, field }) => {
        const advice = declared.length > 0 ? `add it there, or use attr.${nearest(name, declared)}` : 'add it there';
        return {
          field,
          message: `reads ${quote(`attr.${name}`)}, which the limiter's \`attributes\` do not declare: ${advice}`,
        };
      });
  }
}
