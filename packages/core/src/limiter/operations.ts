import { Field } from '../config/field.js';
import type { Engine } from '../decide/engine.js';
import { afterLookups } from '../decide/lookup-wait.js';
import type { StoreCall } from '../reporting/events.js';
import type { CheckRequest } from '../request/check-request.js';
import { Lookup } from '../request/lookup.js';
import type { CompiledRule } from '../rules/compiled-rule.js';
import { compileList, listedRules, scopeOf } from '../rules/document.js';
import type { KeyReader } from '../rules/keys/key.js';
import { OverrideTable } from '../rules/overrides/override-table.js';
import { UNLIMITED } from '../rules/quantity.js';
import { compileDefaults } from '../rules/rule.js';
import { clientOperationsFor } from './client-operations.js';
import { explain, type Trial } from './explain.js';
import { KeyedCalls } from './keyed-calls.js';
import type { Overrides } from './overrides.js';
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
  /** The rule as it was given. In code it may hold secrets. */
  readonly written: unknown;
}

/** A rule's queue in this process, at this moment. */
export interface QueueState {
  readonly ruleId: string;
  readonly dryRun: boolean;
  readonly waiting: number;
  /** Only for an adaptive rule. `limit` is undefined while no dependency is behind. */
  readonly load?: { readonly inFlight: number; readonly limit: number | undefined; readonly isShedding: boolean };
}

export type Operations = ReturnType<typeof operationsFor>;

/** What the control API needs of a limiter, beyond its public methods. */
export function operationsFor(engine: Engine, overrides: Omit<Overrides, 'setAll'>) {
  const { rulebook, reporter } = engine;
  const keyed = new KeyedCalls(engine);
  return {
    store: engine.settings.store,
    overrides,
    clients: clientOperationsFor(engine, keyed),
    /** False while the circuit breaker is open. */
    isStoreAvailable: () => engine.stores.primary.guarded.available,
    now: () => engine.context.now(),
    /** Throws the `ConfigError` that `setRules` would. */
    validate: (rules: unknown, document: string): void => void rulebook.compile(rules, document),
    simulate: (request: CheckRequest, trial: Trial) => explain(engine, request, trial),
    /** A document's rules. The platform's come with those of the code and the routes. */
    describe(document: string): RuleSummary[] {
      const scope = scopeOf(document);
      const list = scope ? rulebook.documents(scope.attribute).get(scope.id) : rulebook.global;
      return [
        ...(list?.rules ?? []).map((rule) => summaryOf(rule, rulebook.code.includes(rule) ? 'code' : 'document')),
        ...(scope ? [] : rulebook.routes).map((rule) => summaryOf(rule, 'route')),
      ];
    },
    queues: (): QueueState[] => rulebook.everyQueued().map((rule) => queueStateOf(engine, rule)),
    /** The documents that have rules. */
    documents: () => [...rulebook.sources.keys()],
    /** The very list that `setRules` last gave a document. Undefined if it has no rules. */
    sourceOf: (document: string) => rulebook.sources.get(document),
    /** A key as results show it. Undefined if the rule would skip it. Throws if it does not fit the rule. */
    keyText: (ruleId: string, key: unknown) => keyed.textOf(keyed.rule(ruleId), key),
    /** Unlike `peek`, it needs no limit, and rejects if the store fails. */
    isBlocked: async (ruleId: string, key: string) => (await blockOf(engine, keyed.rule(ruleId), key)) !== undefined,
    /** Runs the `attributes` functions on a described request. Those that fail become absent. */
    async resolveAttributes({ attributes }: CheckRequest, nativeFor: (attribute: string) => unknown) {
      const given = attributes ?? {};
      const lookups = [...engine.settings.attributes]
        .filter(([name]) => !Object.hasOwn(given, name))
        .map(([name, read]) => ({ name, lookup: Lookup.run(read, nativeFor(name)) }));
      await afterLookups(engine.lookupDeadlines, (pending) => {
        for (const { lookup } of lookups) if (lookup.state === 'pending') pending.push(lookup);
      });
      const found = lookups.map(({ name, lookup }) => [name, lookup.state === 'ready' ? lookup.read() : undefined]);
      return {
        attributes: { ...Object.fromEntries(found), ...given } as Record<string, unknown>,
        unresolved: lookups.filter(({ lookup }) => lookup.state !== 'ready').map(({ name }) => name),
      };
    },
    /** Why no request can meet a document's rules. Undefined if one can. */
    whyUnreachable(document: string): string | undefined {
      if (!engine.settings.enabled) return 'the limiter is not enabled';
      const name = rulebook.unreachableScopes.find((it) => it === scopeOf(document)?.attribute);
      return name && `the limiter has no attribute named '${name}' to say which ${name} a request belongs to`;
    },
    /** The latest that the limiter has given. */
    warnings: () => reporter.warnings,
    onStoreCall: (listener: (call: StoreCall) => void) => reporter.onStoreCall(listener),
    /** Logs and emits a warning, once for each code and subject. */
    warn: (code: string, message: string, subject?: string) => reporter.warn(code, message, subject),
  };
}

function queueStateOf({ queue }: Engine, { id, dryRun, isAdaptive }: CompiledRule): QueueState {
  const state = { ruleId: id, dryRun, waiting: queue.waitingFor(id) };
  if (!isAdaptive) return state;
  const shedder = queue.shedders.get(id);
  const load = {
    inFlight: shedder?.inFlight.count ?? 0,
    limit: shedder?.limit,
    isShedding: shedder?.isShedding ?? false,
  };
  return { ...state, load };
}

function summaryOf(rule: CompiledRule, origin: RuleSummary['origin']): RuleSummary {
  const { rate, key } = rule;
  return {
    id: rule.id,
    origin,
    algorithm: rate.algorithm,
    description: rate.description,
    limit: rule.isAdaptive
      ? 'variable'
      : rate.limit.constant === UNLIMITED
        ? 'unlimited'
        : (rate.limit.constant ?? 'variable'),
    window: (rate.window.constant?.text ?? 'variable') || undefined,
    keySources: key.sources,
    keyAlternatives: key.sources && key.alternatives,
    dryRun: rule.dryRun,
    manual: rule.manual,
    onStoreFailure: rule.onStoreFailure,
    written: rule.written,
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
