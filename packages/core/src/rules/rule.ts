import { compileCondition } from '../conditions/condition.js';
import { allOf, not, type Test } from '../conditions/test.js';
import type { Field } from '../config/field.js';
import type { LogLevel } from '../config/rule-types.js';
import type { HeaderTexts } from '../decision/headers.js';
import { compileKey, type KeyReader } from '../keys/key.js';
import { escapeText } from '../keys/key-text.js';
import type { Terms, Zone } from '../store/contract.js';
import { compilePricing, type Pricing } from './pricing.js';
import { compileRate, type Rate } from './rate.js';
import { Usage, type Use } from './source.js';

export const DEFAULT_FIELDS = ['onStoreFailure', 'dryRun', 'status', 'logLevel'];
export const RULE_FIELDS = [
  ...['id', 'limit', 'window', 'timeZone', 'algorithm', 'capacity', 'burst', 'delayAfter', 'lease'],
  ...['match', 'skip', 'manual', 'key', 'onMissingKey', 'revealKey'],
  ...['cost', 'countWhen', 'countMatch', 'resetWhen', 'reserve', 'countRefused', 'blockFor'],
  ...['onLookupFailure', 'advertise', ...DEFAULT_FIELDS],
];
const ID = /^[A-Za-z0-9._-]{1,64}$/;

export interface Defaults {
  readonly onStoreFailure: 'open' | 'closed' | 'fallback';
  readonly dryRun: boolean;
  readonly status: number;
  readonly logLevel: LogLevel;
}

const BUILT_IN_DEFAULTS: Defaults = { onStoreFailure: 'open', dryRun: false, status: 429, logLevel: 'warn' };

export function compileDefaults(field: Field, inherited = BUILT_IN_DEFAULTS): Defaults {
  return {
    onStoreFailure: field.get('onStoreFailure').choice(['open', 'closed', 'fallback']) ?? inherited.onStoreFailure,
    dryRun: field.get('dryRun').boolean() ?? inherited.dryRun,
    status: field.get('status').whole(400, 599) ?? inherited.status,
    logLevel: field.get('logLevel').choice(['debug', 'info', 'warn', 'error', 'silent']) ?? inherited.logLevel,
  };
}

/** The app or tenant whose document a rule is in. */
export interface Scope {
  readonly attribute: 'app' | 'tenant';
  readonly id: string;
}

export interface RuleContext {
  readonly defaults: Defaults;
  readonly hasFallback: boolean;
  readonly scope?: Scope | undefined;
  /** Names a rule without an id, given its description. Undefined where ids are required. */
  readonly defaultId: ((description: string) => string) | undefined;
}

export interface CompiledRule extends Defaults {
  /** With its document, as in `tenant:acme/export`. */
  readonly id: string;
  /** The same in printable ASCII, for headers. */
  readonly policyName: string;
  readonly scope: Scope | undefined;
  readonly zone: Zone;
  readonly rate: Rate;
  readonly pricing: Pricing;
  readonly key: KeyReader;
  /** `match` and not `skip`. Undefined if it always holds. */
  readonly applies: Test | undefined;
  /** `countMatch` and not `skip`. Undefined without `countMatch`. */
  readonly feeds: Test | undefined;
  readonly manual: boolean;
  readonly countRefused: boolean;
  readonly blockMs: number;
  readonly onLookupFailure: 'open' | 'closed';
  readonly advertise: boolean;
  readonly attributes: readonly Use[];
  /** The last request's terms, which the next one most likely shares. */
  latestTerms: Terms | undefined;
  latestTexts: HeaderTexts | undefined;
}

/** Problems are recorded in `field`. The result is only usable if there were none. */
export function compileRule(field: Field, context: RuleContext): CompiledRule | undefined {
  if (!field.object(RULE_FIELDS, `a rule, such as { id: 'api', limit: 100, window: '1m' }`)) return undefined;
  const { scope } = context;
  const usage = new Usage(scope?.attribute === 'tenant');
  const rate = compileRate(field, usage);
  const ownId = readId(field.get('id'), rate.description, context);
  const id = scope ? `${scope.attribute}:${scope.id}/${ownId}` : ownId;
  const policyName = escapeText(id);
  const { applies, feeds } = compileSelection(field, usage);
  const pricing = compilePricing(field, rate.algorithm, usage);
  const key = compileKey(field, id, usage);
  reportUncaptured(usage, applies, feeds);
  const defaults = compileDefaults(field, context.defaults);
  if (defaults.onStoreFailure === 'fallback' && !context.hasFallback) {
    field.get('onStoreFailure').report(`'fallback' needs the limiter's fallbackStore option, such as memoryStore()`);
  }
  return {
    id,
    policyName,
    scope,
    zone: rate.zoneOf(policyName, usage.untrusted ? scope?.id : undefined),
    rate,
    pricing,
    key,
    applies,
    feeds,
    manual: field.get('manual').boolean() ?? false,
    countRefused: field.get('countRefused').boolean() ?? false,
    blockMs: field.get('blockFor').duration() ?? 0,
    onLookupFailure: field.get('onLookupFailure').choice(['open', 'closed']) ?? 'closed',
    advertise: field.get('advertise').boolean() ?? true,
    attributes: usage.attributes,
    latestTerms: undefined,
    latestTexts: undefined,
    onStoreFailure: defaults.onStoreFailure,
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

function compileSelection(field: Field, usage: Usage): Pick<CompiledRule, 'applies' | 'feeds'> {
  const match = compileCondition(field, 'match', usage);
  const countMatch = compileCondition(field, 'countMatch', usage);
  const skip = compileCondition(field, 'skip', usage);
  const unskipped = skip ? [not('skip', skip)] : [];
  return {
    applies: match || skip ? allOf('match', match ? [match, ...unskipped] : unskipped) : undefined,
    feeds: countMatch && allOf('countMatch', [countMatch, ...unskipped]),
  };
}

function reportUncaptured(usage: Usage, applies: Test | undefined, feeds: Test | undefined): void {
  const isCaptured = (name: string): boolean =>
    !!applies?.captures.includes(name) && (!feeds || feeds.captures.includes(name));
  const uses = [
    ...usage.params.filter(({ name }) => !isCaptured(name)),
    ...(applies?.needs ?? []),
    ...(feeds?.needs ?? []),
  ];
  const where = feeds ? 'match and countMatch do' : 'match does';
  for (const { name, field } of new Set(uses)) {
    field.report(`reads param.${name}, which ${where} not always capture: every path or pattern there needs :${name}`);
  }
}
