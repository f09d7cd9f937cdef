import { Field } from '../config/field.js';
import type { Store } from '../contract.js';
import type { Engine } from '../decide/engine.js';
import { afterLookups } from '../decide/lookup-wait.js';
import type { StoreCall, WarningEvent } from '../reporting/events.js';
import type { CheckRequest } from '../request/check-request.js';
import { Lookup } from '../request/lookup.js';
import type { CompiledRule } from '../rules/compiled-rule.js';
import { compileList, listedRules, scopeOf } from '../rules/document.js';
import type { KeyReader } from '../rules/keys/key.js';
import { type Outline, outlineOf } from '../rules/outline.js';
import { OverrideTable } from '../rules/overrides/override-table.js';
import { UNLIMITED } from '../rules/quantity.js';
import { compileDefaults } from '../rules/rule.js';
import { type ClientOperations, clientOperationsFor } from './client-operations.js';
import { explain, type Trial, viewOnTrial } from './explain.js';
import type { TrialExplanation } from './explanations.js';
import { KeyedCalls } from './keyed-calls.js';
import type { StoredOverrides } from './overrides.js';
import { blockOf } from './standing.js';

export interface RuleSummary {
  readonly id: string;
  readonly origin: 'code' | 'route' | 'document';
  readonly algorithm: string;
  /** Such as `100-per-1m`. */
  readonly description: string;
  /** These two are `variable` if they depend on the request. */
  readonly limit: number | 'unlimited' | 'variable';
  readonly window: string | undefined;
  /** These two are undefined for a key function. */
  readonly keySources: KeyReader['sources'];
  readonly keyAlternatives: KeyReader['alternatives'] | undefined;
  readonly dryRun: boolean;
  readonly manual: boolean;
  readonly onStoreFailure: CompiledRule['onStoreFailure'];
  /** For a rule that no document shows. */
  readonly outline: Outline | undefined;
}

/** What the control API needs of a limiter, beyond its public methods. */
export interface Operations {
  readonly store: Store;
  readonly overrides: StoredOverrides;
  readonly clients: ClientOperations;
  /** False while the circuit breaker is open. */
  isStoreAvailable(): boolean;
  now(): number;
  /** Throws the `ConfigError` that `setRules` would. */
  validate(rules: unknown, document: string): void;
  /** `explain` for a request that is only described. */
  simulate(request: CheckRequest, trial: Trial): Promise<TrialExplanation[]>;
  /** A document's rules. The platform's come with those of the code and the routes. */
  describe(document: string): RuleSummary[];
  /** The documents that have rules. */
  documents(): string[];
  /** The very list that `setRules` last gave a document. Undefined if it has no rules. */
  sourceOf(document: string): readonly unknown[] | undefined;
  /** A key as results show it. Undefined if the rule would skip it. Throws if it does not fit the rule. */
  keyText(ruleId: string, key: unknown): string | undefined;
  /** Unlike `peek`, it needs no limit, and rejects if the store fails. */
  isBlocked(ruleId: string, keyText: string): Promise<boolean>;
  /** Runs the `attributes` functions on a described request. Those that fail become absent. */
  resolveAttributes(
    request: CheckRequest,
    nativeFor: (attribute: string) => unknown,
  ): Promise<{ attributes: Record<string, unknown>; unresolved: string[] }>;
  /** Why no request can meet a document's rules. Undefined if one can. */
  whyUnreachable(document: string): string | undefined;
  /** The latest that the limiter has given. */
  warnings(): readonly WarningEvent[];
  onStoreCall(listener: (call: StoreCall) => void): () => void;
  /** Logs and emits a warning, once for each code and subject. */
  warn(code: string, message: string, subject?: string): void;
}

export function operationsFor(engine: Engine, overrides: StoredOverrides): Operations {
  const { rulebook, reporter } = engine;
  const keyed = new KeyedCalls(engine);
  const summary = (rule: CompiledRule, origin: RuleSummary['origin']): RuleSummary => {
    const { id, rate, key, dryRun, manual } = rule;
    return {
      id,
      origin,
      algorithm: rate.algorithm,
      description: rate.description,
      limit: rate.limit.constant === UNLIMITED ? 'unlimited' : (rate.limit.constant ?? 'variable'),
      window: (rate.window.constant?.text ?? 'variable') || undefined,
      keySources: key.sources,
      keyAlternatives: key.sources && key.alternatives,
      dryRun,
      manual,
      onStoreFailure: rule.onStoreFailure,
      outline: origin === 'document' ? undefined : outlineOf(rule.written),
    };
  };
  return {
    store: engine.settings.store,
    overrides,
    clients: clientOperationsFor(engine),
    isStoreAvailable: () => engine.stores.primary.guarded.available,
    now: () => engine.context.now(),
    validate: (rules, document) => void rulebook.compile(rules, document),
    simulate: (request, trial) => explain(engine, request, trial),
    describe(document) {
      const scope = scopeOf(document);
      if (scope)
        return (rulebook.documents(scope.attribute).get(scope.id)?.rules ?? []).map((rule) =>
          summary(rule, 'document'),
        );
      return [
        ...rulebook.global.rules.map((rule) => summary(rule, rulebook.code.includes(rule) ? 'code' : 'document')),
        ...rulebook.routes.map((rule) => summary(rule, 'route')),
      ];
    },
    documents: () => [...rulebook.sources.keys()],
    sourceOf: (document) => rulebook.sources.get(document),
    keyText: (ruleId, key) => keyed.rule(ruleId).key.given(key, viewOnTrial(engine, {}), ruleId)?.toString(),
    isBlocked: async (ruleId, key) => (await blockOf(engine, keyed.rule(ruleId), key)) !== undefined,
    resolveAttributes: (request, nativeFor) => resolveAttributes(engine, request, nativeFor),
    whyUnreachable(document) {
      if (!engine.settings.enabled) return 'the limiter is not enabled';
      const name = rulebook.unreachableScopes.find((it) => it === scopeOf(document)?.attribute);
      return name && `the limiter has no attribute named '${name}' to say which ${name} a request belongs to`;
    },
    warnings: () => reporter.warnings,
    onStoreCall: (listener) => reporter.onStoreCall(listener),
    warn: (code, message, subject) => reporter.warn(code, message, subject),
  };
}

async function resolveAttributes(
  { settings, lookupDeadlines }: Engine,
  request: CheckRequest,
  nativeFor: (attribute: string) => unknown,
): ReturnType<Operations['resolveAttributes']> {
  const given = request.attributes ?? {};
  const lookups = [...settings.attributes]
    .filter(([name]) => !Object.hasOwn(given, name))
    .map(([name, read]) => ({ name, lookup: Lookup.run(read, nativeFor(name)) }));
  await afterLookups(lookupDeadlines, (pending) => {
    for (const { lookup } of lookups) if (lookup.state === 'pending') pending.push(lookup);
  });
  const found = lookups.map(({ name, lookup }) => [name, lookup.state === 'ready' ? lookup.read() : undefined]);
  return {
    attributes: { ...Object.fromEntries(found), ...given },
    unresolved: lookups.filter(({ lookup }) => lookup.state !== 'ready').map(({ name }) => name),
  };
}

/** Throws a `ConfigError` if no limiter could take these rules as this document. */
export function validateRules(rules: unknown, document: string, { requiresIds }: { requiresIds: boolean }): void {
  const list = new Field(rules, ['rules']);
  const defaults = compileDefaults(new Field({}));
  compileList(listedRules(list), {
    defaults,
    store: undefined,
    headerStyles: [],
    overrides: new OverrideTable(),
    requiresIds,
    scope: scopeOf(document),
  });
  list.throwIfBad();
}
