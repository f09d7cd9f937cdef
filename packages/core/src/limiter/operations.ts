import { Field } from '../config/field.js';
import { listedRules } from '../config/options.js';
import type { Engine } from '../engine/engine.js';
import { awaitLookups } from '../planning/await-lookups.js';
import { termsOf } from '../planning/claim.js';
import type { StoreCall } from '../reporting/events.js';
import { Lookup } from '../request/lookup.js';
import type { CheckRequest } from '../request/view.js';
import { compileList, scopeOf } from '../rules/document.js';
import { type CompiledRule, compileDefaults } from '../rules/rule.js';
import type { Store } from '../store/contract.js';
import { explain } from './explain.js';
import { KeyedCalls } from './keyed-calls.js';
import type { Explanation } from './limiter-types.js';

const PEEK = { inOrder: false, peek: true };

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
  /** The documents that have rules. */
  documents(): string[];
  /** The very list that `setRules` last gave a document. Undefined if it has no rules. */
  sourceOf(document: string): readonly unknown[] | undefined;
  /** A key as results show it. Undefined if the rule would skip it. Throws if it does not fit the rule. */
  keyText(ruleId: string, key: unknown): string | undefined;
  /** Unlike `peek`, it needs no limit, and rejects if the store fails. */
  isBlocked(ruleId: string, keyText: string): Promise<boolean>;
  /** Runs the `attributes` functions on a described request. Those that need the framework's own become absent. */
  resolveAttributes(request: CheckRequest): Promise<{ attributes: Record<string, unknown>; unresolved: string[] }>;
  onStoreCall(listener: (call: StoreCall) => void): () => void;
  /** Logs and emits a warning, once for each code and subject. */
  warn(code: string, message: string, subject?: string): void;
}

export function operationsFor(engine: Engine): Operations {
  const { rulebook, reporter } = engine;
  const keyed = new KeyedCalls(engine);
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
    documents: () => [...rulebook.sources.keys()],
    sourceOf: (document) => rulebook.sources.get(document),
    keyText: (ruleId, key) => keyed.subject(ruleId, key).key,
    async isBlocked(ruleId, key) {
      const { rule } = keyed.subject(ruleId, { digest: key });
      const check = { terms: termsOf(rule, 1, 1, 0, true, false), key, ticket: 0 };
      const [verdict] = await engine.primary.store.take([check], PEEK, engine.settings.clock?.());
      return verdict?.outcome === 'blocked';
    },
    resolveAttributes: (request) => resolveAttributes(engine, request),
    onStoreCall: (listener) => reporter.events.on('storeCall', listener),
    warn: (code, message, subject) => reporter.warn(code, message, subject),
  };
}

async function resolveAttributes(
  { settings }: Engine,
  request: CheckRequest,
): ReturnType<Operations['resolveAttributes']> {
  const given = request.attributes ?? {};
  const lookups = [...settings.attributes]
    .filter(([name]) => !Object.hasOwn(given, name))
    .map(([name, read]) => ({ name, lookup: Lookup.run(read, request) }));
  const attempt = (): { pending: Lookup[] | undefined } => {
    const pending = lookups.map(({ lookup }) => lookup).filter(({ state }) => state === 'pending');
    return { pending: pending.length > 0 ? pending : undefined };
  };
  await awaitLookups(attempt(), attempt, settings.lookupTimeoutMs);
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
  compileList(listedRules(list), { defaults, hasFallback: true, requiresIds, scope: scopeOf(document) });
  list.throwIfBad();
}
