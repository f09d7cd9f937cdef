import type { Field } from '../config/field.js';
import type { AlgorithmName } from '../config/rule-types.js';
import type { Zone } from '../contract.js';
import { type Anchor, compileAnchor } from './calendar.js';
import { type Choice, compileChoice, constantChoice } from './choice.js';
import { compileQuantity, type QuantityReader, UNLIMITED } from './quantity.js';
import type { RuleInputs } from './rule-inputs.js';
import { readTimeZone } from './time-zone.js';
import { formatSpan, isCalendar, type Period, type RuleWindow, RuleWindows, readSpan, type Span } from './window.js';

/** Each algorithm's arithmetic, and its code in stored keys. */
const ALGORITHMS: Record<AlgorithmName, { arithmetic: Zone['algorithm']; code: string }> = {
  'fixed-window': { arithmetic: 'fixed-window', code: 'fw' },
  'sliding-window': { arithmetic: 'sliding-window', code: 'sw' },
  'sliding-log': { arithmetic: 'sliding-log', code: 'sl' },
  'token-bucket': { arithmetic: 'bucket', code: 'tb' },
  'leaky-bucket': { arithmetic: 'bucket', code: 'lb' },
  concurrency: { arithmetic: 'concurrency', code: 'cc' },
  // It counts requests in flight too, but in no store.
  adaptive: { arithmetic: 'concurrency', code: 'ad' },
};
const NAMES = Object.keys(ALGORITHMS) as AlgorithmName[];
const FIRST_REQUEST = 'first-request';
const A_DURATION = `a duration, such as '1m'`;
const WITH_COUNTERS = NAMES.filter((name) => name !== 'adaptive');
const WITH_A_WINDOW = WITH_COUNTERS.filter((name) => name !== 'concurrency');
const OF_COUNTERS = [
  'limit',
  'key',
  'onMissingKey',
  'countMatch',
  'lease',
  'blockFor',
  'blockAfter',
  'forgetAfter',
  'advertise',
];

/** Fields that mean something to some algorithms only. */
const APPLIES_TO: Record<string, readonly AlgorithmName[]> = {
  capacity: ['token-bucket'],
  burst: ['leaky-bucket'],
  delayAfter: ['leaky-bucket'],
  countRefused: ['fixed-window', 'sliding-window', 'sliding-log'],
  countUnlimited: ['fixed-window', 'sliding-window', 'sliding-log', 'concurrency'],
  notifyAt: ['fixed-window'],
  prefetch: ['fixed-window', 'sliding-window', 'token-bucket'],
  window: WITH_A_WINDOW,
  countWhen: WITH_A_WINDOW,
  resetWhen: WITH_A_WINDOW,
  reserve: WITH_A_WINDOW,
  ...Object.fromEntries(OF_COUNTERS.map((name) => [name, WITH_COUNTERS])),
};

const ADAPTIVE_ADVICE: Record<string, string> = {
  limit: 'it finds its own, so remove it, or add a second rule with this limit',
  key: 'remove it, or name the clients that take turns in queue.fairBy',
};

/** How much a rule allows, and over what time. */
export interface Rate {
  readonly algorithm: AlgorithmName;
  readonly limit: QuantityReader;
  /** Undefined where it is the limit. */
  readonly capacity: QuantityReader | undefined;
  readonly delayAfter: number;
  readonly countsUnlimited: boolean;
  /** Whether a limit of 1 means one in each window's length, as it does where the rule names no algorithm. */
  readonly spacesOne: boolean;
  readonly window: Choice<RuleWindow>;
  /** The only one, or the `default`. */
  readonly usualWindow: RuleWindow;
  /** Set if it is the same for every request. */
  readonly period: Period | undefined;
  readonly windows: RuleWindows;
  /** Where calendar periods start. */
  readonly anchor: Anchor | undefined;
  /** Whether a window that is a duration starts at its key's first counted request. */
  readonly startsAtFirstRequest: boolean;
  /** Such as `100-per-1m`. */
  readonly description: string;
}

/** `nameOf` gives the rule's name in stored keys, which may be made from its description. */
export function compileRate(
  rule: Field,
  inputs: RuleInputs,
  tenant: string | undefined,
  nameOf: (description: string) => string,
): Rate {
  const chosen = rule.get('algorithm').choice(NAMES);
  const algorithm = chosen ?? 'sliding-window';
  const { arithmetic, code } = ALGORITHMS[algorithm];
  if (chosen || !rule.get('algorithm').given) reportMisplaced(rule, algorithm);
  if (algorithm === 'adaptive' && inputs.untrusted) {
    rule.get('algorithm').report(`a tenant's rules cannot be adaptive, since that guards the whole process`);
  }
  const limit = algorithm === 'adaptive' ? constantChoice(UNLIMITED) : compileQuantity(rule.get('limit'), inputs);
  const countsUnlimited = rule.get('countUnlimited').boolean() ?? false;
  const field = rule.get('window');
  const counts = limit.constant !== 0 && (limit.constant !== UNLIMITED || countsUnlimited);
  if (arithmetic !== 'concurrency' && counts && !field.given) field.expected(A_DURATION);
  const spans = new Map(writtenWindows(field).map((it) => [it.value, readSpan(it, arithmetic, tenant)]));
  const timeZone = readTimeZone(rule.get('timeZone'));
  const anchor = rule.get('anchor');
  const startsAtFirstRequest = typeof anchor.value === 'string' && anchor.value.trim().toLowerCase() === FIRST_REQUEST;
  reportUnfitWindows(rule, algorithm, [...spans.values()], startsAtFirstRequest);
  const description = describe(limit, algorithm, field.isObject ? undefined : spans.get(field.value));
  const base = { name: `${nameOf(description)}:${code}`, tenant, algorithm: arithmetic };
  const windows = new RuleWindows(base, timeZone, [...spans.values()]);
  const written = ({ value }: Field): RuleWindow => windows.of(spans.get(value) ?? 0);
  const kind = {
    right: A_DURATION,
    tableExample: `an object of values and their durations, such as { pro: '1s' }`,
    written: (it: Field) => written(it.given ? it : (it.expected(A_DURATION) ?? it)),
    given: (text: unknown) => windows.named(text),
  };
  const window = field.isObject ? compileChoice(field, inputs, kind) : constantChoice(written(field));
  return {
    algorithm,
    limit,
    capacity: readCapacity(rule, algorithm, inputs),
    delayAfter: algorithm === 'leaky-bucket' ? (rule.get('delayAfter').whole(0) ?? 0) : -1,
    countsUnlimited,
    spacesOne: chosen === undefined,
    window,
    usualWindow: (window.constant ?? window.fallback) as RuleWindow,
    period: window.constant?.onlyPeriod,
    windows,
    anchor: anchor.given && !startsAtFirstRequest ? compileAnchor(anchor, inputs, timeZone.wallClock) : undefined,
    startsAtFirstRequest,
    description,
  };
}

function writtenWindows(field: Field): Field[] {
  const table = field.get('values');
  return field.isObject ? [...table.names().map((name) => table.get(name)), field.get('default')] : [field];
}

/** `timeZone` and `anchor` each need some window that they have a meaning for. An attribute may name any. */
function reportUnfitWindows(rule: Field, algorithm: AlgorithmName, spans: Span[], startsAtFirstRequest: boolean): void {
  const [anchor, timeZone] = [rule.get('anchor'), rule.get('timeZone')];
  const isFixed = algorithm === 'fixed-window';
  const mayBeAny = isFixed && rule.get('window').get('from').given;
  const hasCalendar = mayBeAny || spans.some(isCalendar);
  const needsCalendar = `needs window: 'calendar-day', 'calendar-month' or the like`;
  if (timeZone.given && !hasCalendar) timeZone.report(needsCalendar);
  if (!startsAtFirstRequest) {
    if (anchor.given && !hasCalendar) anchor.report(`${needsCalendar}. A duration takes anchor: '${FIRST_REQUEST}'`);
  } else if (!isFixed) {
    anchor.report(`'${FIRST_REQUEST}' needs algorithm: 'fixed-window'`);
  } else if (!mayBeAny && !spans.some((span) => typeof span === 'number')) {
    anchor.report(`'${FIRST_REQUEST}' needs a window that is a duration, such as '1d' or '30d'`);
  }
}

/** `span` is undefined if it depends on the request. */
function describe({ constant }: QuantityReader, algorithm: AlgorithmName, span: Span | undefined): string {
  if (algorithm === 'adaptive') return algorithm;
  const amount = constant === UNLIMITED ? 'unlimited' : (constant ?? 'variable');
  if (algorithm === 'concurrency') return `${amount}-at-once`;
  if (span === 'never') return `${amount}-in-all`;
  if (span === 0) return amount === 0 ? 'deny' : String(amount);
  return `${amount}-per-${span ? formatSpan(span) : 'variable'}`;
}

function reportMisplaced(rule: Field, algorithm: AlgorithmName): void {
  for (const [name, algorithms] of Object.entries(APPLIES_TO)) {
    const field = rule.get(name);
    if (field.given && field.value !== false && !algorithms.includes(algorithm)) {
      const advice =
        algorithm === 'adaptive'
          ? (ADAPTIVE_ADVICE[name] ?? 'remove it')
          : `remove it, or set algorithm to ${algorithms.join(' or ')}`;
      field.report(`has no meaning for ${algorithm}: ${advice}`);
    }
  }
}

function readCapacity(rule: Field, algorithm: AlgorithmName, inputs: RuleInputs): QuantityReader | undefined {
  if (algorithm === 'token-bucket') {
    return rule.get('capacity').given ? compileQuantity(rule.get('capacity'), inputs) : undefined;
  }
  if (algorithm !== 'leaky-bucket') return undefined;
  if (!rule.get('burst').given) return rule.get('burst').expected('how many requests may queue, or 0 for none');
  const burst = compileQuantity(rule.get('burst'), inputs);
  return {
    constant: burst.constant === undefined ? undefined : burst.constant + 1,
    looksUp: burst.looksUp,
    fallback: burst.fallback === undefined ? undefined : burst.fallback + 1,
    read(view, match) {
      const queued = burst.read(view, match);
      return typeof queued === 'number' ? queued + 1 : queued;
    },
  };
}
