import type { Field } from '../config/field.js';
import type { HeaderStyle } from '../config/option-types.js';
import type { Store } from '../contract.js';
import { takesHashedKeys } from '../store/memory/store.js';
import { compileBlocks } from './blocks.js';
import type { CompiledRule, Defaults, Scope } from './compiled-rule.js';
import { compileCondition } from './conditions/condition.js';
import { allOf, not, pathsOfAny, type Test } from './conditions/test.js';
import { compileKey } from './keys/key.js';
import { escapeText } from './keys/key-text.js';
import { Spelling } from './keys/spelling.js';
import type { OverrideTable } from './overrides/override-table.js';
import { isIndexedExactly } from './path-index.js';
import { compilePrefetch, compilePricing } from './pricing.js';
import { compileQueueing } from './queueing.js';
import { compileRate, type Rate } from './rate.js';
import { RuleInputs } from './rule-inputs.js';
import { TermsCache } from './terms.js';

export const DEFAULT_FIELDS = ['onStoreFailure', 'dryRun', 'status', 'logLevel'];
export const RULE_FIELDS = [
  'id',
  'limit',
  'window',
  'timeZone',
  'anchor',
  'algorithm',
  'capacity',
  'burst',
  'delayAfter',
  'lease',
  'match',
  'skip',
  'manual',
  'key',
  'onMissingKey',
  'revealKey',
  'cost',
  'countWhen',
  'countMatch',
  'resetWhen',
  'reserve',
  'countRefused',
  'countUnlimited',
  'blockFor',
  'blockAfter',
  'forgetAfter',
  'notifyAt',
  'prefetch',
  'queue',
  'onLookupFailure',
  'advertise',
  ...DEFAULT_FIELDS,
];
const MOST_SHARES = 32;
const ID = /^[A-Za-z0-9._-]{1,64}$/;

const BUILT_IN_DEFAULTS: Defaults = { onStoreFailure: 'fallback', dryRun: false, status: 429, logLevel: 'warn' };

export function compileDefaults(field: Field, inherited = BUILT_IN_DEFAULTS): Defaults {
  return {
    onStoreFailure: field.get('onStoreFailure').choice(['open', 'closed', 'fallback']) ?? inherited.onStoreFailure,
    dryRun: field.get('dryRun').boolean() ?? inherited.dryRun,
    status: field.get('status').whole(400, 599) ?? inherited.status,
    logLevel: field.get('logLevel').choice(['debug', 'info', 'warn', 'error', 'silent']) ?? inherited.logLevel,
  };
}

export interface RuleContext {
  readonly defaults: Defaults;
  /** Undefined for rules that are only being validated. */
  readonly store: Store | undefined;
  readonly headerStyles: readonly HeaderStyle[];
  readonly overrides: OverrideTable;
  readonly scope?: Scope | undefined;
  /** Names a rule without an id, given its description. Undefined where ids are required. */
  readonly defaultId: ((description: string) => string) | undefined;
}

/** Problems are recorded in `field`. The result is only usable if there were none. */
export function compileRule(field: Field, context: RuleContext): CompiledRule | undefined {
  if (!field.object(RULE_FIELDS, `a rule, such as { id: 'api', limit: 100, window: '1m' }`)) return undefined;
  const { scope } = context;
  const inputs = new RuleInputs(scope?.attribute === 'tenant');
  let id = '';
  const rate = compileRate(field, inputs, inputs.untrusted ? scope?.id : undefined, (description) => {
    const ownId = readId(field.get('id'), description, context);
    id = scope ? `${scope.attribute}:${scope.id}/${ownId}` : ownId;
    return escapeText(id);
  });
  const policyName = escapeText(id);
  const { applies, feeds } = compileSelection(field, inputs);
  const pricing = compilePricing(field, rate.algorithm, inputs);
  const paramsBeforeKey = inputs.params.length;
  const isAdaptive = rate.algorithm === 'adaptive';
  const revealsKey = field.get('revealKey').boolean() ?? false;
  const onMissingKey = field.get('onMissingKey').choice(['shared', 'skip']);
  const spelling = new Spelling(onMissingKey, revealsKey, takesHashedKeys(context.store));
  const key = compileKey(isAdaptive ? field.withValue([]) : field.get('key'), inputs, spelling);
  const queue = compileQueueing(field, rate.algorithm, inputs, revealsKey);
  const hiddenParams = revealsKey ? [] : inputs.params.slice(paramsBeforeKey).map(({ name }) => name);
  reportUncaptured(inputs, applies, feeds);
  // The limiter's `status` is for clients that are over a limit.
  const defaults = compileDefaults(field, isAdaptive ? { ...context.defaults, status: 503 } : context.defaults);
  const blocks = compileBlocks(field, policyName, rate.usualWindow.zone.tenant, defaults.dryRun);
  return {
    id,
    policyName,
    scope,
    written: field.value,
    zone: rate.usualWindow.zone,
    rate,
    pricing,
    key,
    queue,
    isAdaptive,
    hiddenParams,
    applies,
    appliesIfFound: applies && !feeds && inputs.params.length === 0 ? withoutIndexedPart(applies) : applies,
    feeds,
    paths: pathsOfAny(feeds ? [applies, feeds] : [applies]),
    manual: field.get('manual').boolean() ?? false,
    countRefused: field.get('countRefused').boolean() ?? false,
    blockMs: blocks.blockMs,
    blockAfter: blocks.blockAfter,
    companions: blocks.companions,
    notifyAt: readShares(field.get('notifyAt')),
    prefetch: compilePrefetch(field, pricing),
    onLookupFailure: field.get('onLookupFailure').choice(['open', 'closed']) ?? 'closed',
    advertise: field.get('advertise').boolean() ?? true,
    headerStyles: context.headerStyles,
    store: context.store,
    overrides: context.overrides,
    readsRequest: inputs.hasFunctions,
    readsRoute: inputs.readsRoute,
    attributes: inputs.attributes,
    terms: new TermsCache(),
    onStoreFailure: readStorePolicy(field.get('onStoreFailure'), defaults, rate),
    dryRun: defaults.dryRun,
    status: defaults.status,
    logLevel: defaults.logLevel,
  };
}

function readId(field: Field, description: string, { defaultId }: RuleContext): string {
  if (typeof field.value === 'string' && ID.test(field.value)) return field.value;
  if (field.given) field.expected(`1 to 64 letters, digits, '.', '_' or '-'`);
  else if (defaultId) return defaultId(description);
  else field.expected(`a name such as 'api'. It names the rule's counters in the store, so it must not be guessed`);
  return '';
}

function readStorePolicy(field: Field, { onStoreFailure }: Defaults, { window }: Rate): Defaults['onStoreFailure'] {
  if (onStoreFailure !== 'fallback' || !window.constant?.zone.isBalance) return onStoreFailure;
  if (String(field.value).trim().toLowerCase() === 'fallback') {
    field.report(
      `'fallback' would give each key its whole balance again under window: 'never'. Use 'closed' or 'open'`,
    );
  }
  return 'closed';
}

/** In rising order. */
function readShares(field: Field): number[] | undefined {
  if (!field.given) return undefined;
  const items = field.items();
  if (items.length === 0 || items.length > MOST_SHARES)
    return field.expected(`1 to ${MOST_SHARES} shares, such as [0.8, 1]`);
  const shares = items.flatMap((item) => {
    const share = typeof item.value === 'string' ? Number(item.value) : item.value;
    if (typeof share === 'number' && share > 0 && share <= 1) return share;
    return item.expected('a share of the limit above 0 and at most 1, such as 0.8 for 80%') ?? [];
  });
  return [...new Set(shares)].sort((a, b) => a - b);
}

function compileSelection(field: Field, inputs: RuleInputs): Pick<CompiledRule, 'applies' | 'feeds'> {
  const match = compileCondition(field, 'match', inputs);
  const countMatch = compileCondition(field, 'countMatch', inputs);
  const skip = compileCondition(field, 'skip', inputs);
  const unskipped = skip ? [not('skip', skip)] : [];
  return {
    applies: match || skip ? allOf('match', match ? [match, ...unskipped] : unskipped) : undefined,
    feeds: countMatch && allOf('countMatch', [countMatch, ...unskipped]),
  };
}

/** The path is tested again only if the index is not exact, or a variable of it is read. */
function withoutIndexedPart(test: Test): Test | undefined {
  const parts = test.parts ?? [test];
  const indexed = parts.find(({ paths, testsPathsAlone }) => testsPathsAlone && paths === test.paths);
  if (!indexed?.paths?.every(isIndexedExactly) || parts.some(({ needs }) => needs.length > 0)) return test;
  const others = parts.filter((part) => part !== indexed);
  return others.length > 0 ? allOf(test.label, others) : undefined;
}

function reportUncaptured(inputs: RuleInputs, applies: Test | undefined, feeds: Test | undefined): void {
  const isCaptured = (name: string): boolean =>
    !!applies?.captures.includes(name) && (!feeds || feeds.captures.includes(name));
  const uses = [
    ...inputs.params.filter(({ name }) => !isCaptured(name)),
    ...(applies?.needs ?? []),
    ...(feeds?.needs ?? []),
  ];
  const where = feeds ? 'match and countMatch do' : 'match does';
  for (const { name, field } of new Set(uses)) {
    field.report(`reads param.${name}, which ${where} not always capture: every path or pattern there needs :${name}`);
  }
}
