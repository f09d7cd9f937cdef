import { Field } from '../config/field.js';
import { listedRules } from '../config/options.js';
import type { StoreCall } from '../reporting/events.js';
import type { CheckRequest } from '../request/view.js';
import { compileList, scopeOf } from '../rules/document.js';
import { type CompiledRule, compileDefaults } from '../rules/rule.js';
import type { Store } from '../store/contract.js';
import type { Engine } from './engine.js';
import { explain } from './explain.js';
import type { Explanation } from './limiter-types.js';

export interface RuleSummary {
  readonly id: string;
  readonly origin: 'code' | 'route' | 'document';
  readonly algorithm: string;
  /** Such as `100-per-1m`. */
  readonly description: string;
  /** Undefined for a key function. */
  readonly keySources: readonly string[] | undefined;
  readonly dryRun: boolean;
  readonly manual: boolean;
}

/** What the control API needs of a limiter, beyond its public methods. */
export interface Operations {
  readonly store: Store;
  /** False while the circuit breaker is open. */
  isStoreAvailable(): boolean;
  now(): number;
  /** Throws the `ConfigError` that `setRules` would. */
  validate(rules: unknown, document: string): void;
  /** `explain`, as if the document had these rules. */
  simulate(request: CheckRequest, rules: unknown, document: string): Promise<Explanation[]>;
  /** A document's rules. The platform's come with those of the code and the routes. */
  describe(document: string): RuleSummary[];
  onStoreCall(listener: (call: StoreCall) => void): () => void;
  /** Logs and emits a warning, once for each code and subject. */
  warn(code: string, message: string, subject?: string): void;
}

export function operationsFor(engine: Engine): Operations {
  const { rulebook, reporter } = engine;
  const summary = (rule: CompiledRule, origin: RuleSummary['origin']): RuleSummary => {
    const { id, rate, key, dryRun, manual } = rule;
    return {
      id,
      origin,
      algorithm: rate.algorithm,
      description: rate.description,
      keySources: key.sources,
      dryRun,
      manual,
    };
  };
  return {
    store: engine.settings.store,
    isStoreAvailable: () => engine.primary.store.available,
    now: () => engine.host.now(),
    validate: (rules, document) => void rulebook.compile(rules, document),
    simulate: async (request, rules, document) =>
      explain(engine, request, { scope: scopeOf(document), rules: rulebook.compile(rules, document) }),
    describe(document) {
      const scope = scopeOf(document);
      if (scope)
        return (rulebook.documents(scope.attribute).get(scope.id) ?? []).map((rule) => summary(rule, 'document'));
      return [
        ...rulebook.global.map((rule) => summary(rule, rulebook.code.includes(rule) ? 'code' : 'document')),
        ...rulebook.routes.map((rule) => summary(rule, 'route')),
      ];
    },
    onStoreCall: (listener) => reporter.events.on('storeCall', listener),
    warn: (code, message, subject) => reporter.warn(code, message, subject),
  };
}

/** Throws a `ConfigError` if no limiter could take these rules as this document. */
export function validateRules(rules: unknown, document: string, { requiresIds }: { requiresIds: boolean }): void {
  const list = new Field(rules, ['rules']);
  const defaults = compileDefaults(new Field({}));
  compileList(listedRules(list), { defaults, hasFallback: true, requiresIds, scope: scopeOf(document) });
  list.throwIfBad();
}
