import { formatDuration } from '../config/duration.js';
import type { Field } from '../config/field.js';
import type { AlgorithmName } from '../config/rule-types.js';
import { escapeText } from '../keys/key-text.js';
import type { Zone } from '../store/contract.js';
import { calendarEnds, readTimeZone } from './calendar.js';
import { compileQuantity, type QuantityReader, UNLIMITED } from './quantity.js';
import type { Usage } from './source.js';

/** Each algorithm's arithmetic, and its code in stored keys. */
const ALGORITHMS: Record<AlgorithmName, { arithmetic: Zone['algorithm']; code: string }> = {
  'fixed-window': { arithmetic: 'fixed-window', code: 'fw' },
  'sliding-window': { arithmetic: 'sliding-window', code: 'sw' },
  'sliding-log': { arithmetic: 'sliding-log', code: 'sl' },
  'token-bucket': { arithmetic: 'bucket', code: 'tb' },
  'leaky-bucket': { arithmetic: 'bucket', code: 'lb' },
  concurrency: { arithmetic: 'concurrency', code: 'cc' },
};
const NAMES = Object.keys(ALGORITHMS) as AlgorithmName[];
const WITH_A_WINDOW = NAMES.filter((name) => name !== 'concurrency');

/** Fields that mean something to some algorithms only. */
const APPLIES_TO: Record<string, readonly AlgorithmName[]> = {
  capacity: ['token-bucket'],
  burst: ['leaky-bucket'],
  delayAfter: ['leaky-bucket'],
  countRefused: ['fixed-window', 'sliding-window', 'sliding-log'],
  window: WITH_A_WINDOW,
  countWhen: WITH_A_WINDOW,
  resetWhen: WITH_A_WINDOW,
  reserve: WITH_A_WINDOW,
};

/** How much a rule allows, and over what time. */
export interface Rate {
  readonly algorithm: AlgorithmName;
  readonly limit: QuantityReader;
  /** Undefined where it is the limit. */
  readonly capacity: QuantityReader | undefined;
  readonly delayAfter: number;
  readonly windowMs: number;
  /** Such as `1m` or `calendar-day`. Empty without a window. */
  readonly windowText: string;
  /** Such as `100-per-1m`. */
  readonly description: string;
  zoneOf(ruleName: string, tenant: string | undefined): Zone;
}

export function compileRate(rule: Field, usage: Usage): Rate {
  const chosen = rule.get('algorithm').choice(NAMES);
  const algorithm = chosen ?? 'sliding-window';
  if (chosen || !rule.get('algorithm').given) reportMisplaced(rule, algorithm);
  const limit = compileQuantity(rule.get('limit'), usage);
  const needsWindow = algorithm !== 'concurrency' && limit.constant !== 0 && limit.constant !== UNLIMITED;
  const { windowMs, windowText, stored, calendarEnd } = readWindow(rule, algorithm, needsWindow);
  const amount = limit.constant === UNLIMITED ? 'unlimited' : (limit.constant ?? 'variable');
  const span = algorithm === 'concurrency' ? '-at-once' : windowText && `-per-${windowText}`;
  const { arithmetic, code } = ALGORITHMS[algorithm];
  return {
    algorithm,
    limit,
    capacity: readCapacity(rule, algorithm, usage),
    delayAfter: algorithm === 'leaky-bucket' ? (rule.get('delayAfter').whole(0) ?? 0) : -1,
    windowMs,
    windowText,
    description: amount === 0 && !span ? 'deny' : `${amount}${span}`,
    zoneOf: (name, tenant) => ({
      name: `${name}:${code}${stored}`,
      tenant,
      algorithm: arithmetic,
      windowMs,
      calendarEnd,
    }),
  };
}

function reportMisplaced(rule: Field, algorithm: AlgorithmName): void {
  for (const [name, algorithms] of Object.entries(APPLIES_TO)) {
    const field = rule.get(name);
    if (field.given && field.value !== false && !algorithms.includes(algorithm)) {
      field.report(`has no meaning for ${algorithm}: remove it, or set algorithm to ${algorithms.join(' or ')}`);
    }
  }
}

function readWindow(
  rule: Field,
  algorithm: AlgorithmName,
  required: boolean,
): Pick<Rate, 'windowMs' | 'windowText'> & Pick<Zone, 'calendarEnd'> & { stored: string } {
  const field = rule.get('window');
  const text = typeof field.value === 'string' ? field.value.trim().toLowerCase() : '';
  if (text === 'calendar-day' || text === 'calendar-month') {
    if (algorithm !== 'fixed-window') field.report(`'${text}' needs algorithm: 'fixed-window'`);
    const { name, wallClock } = readTimeZone(rule.get('timeZone'));
    const stored = `-${text.slice('calendar-'.length)}-${escapeText(name)}`;
    return { windowMs: 0, windowText: text, stored, calendarEnd: calendarEnds(text, wallClock) };
  }
  if (rule.get('timeZone').given) rule.get('timeZone').report(`needs window: 'calendar-day' or 'calendar-month'`);
  if (required && !field.given) field.expected(`a duration, such as '1m'`);
  const windowMs = field.duration() ?? 0;
  const windowText = windowMs > 0 ? formatDuration(windowMs) : '';
  return { windowMs, windowText, stored: windowMs > 0 ? String(windowMs) : '', calendarEnd: undefined };
}

function readCapacity(rule: Field, algorithm: AlgorithmName, usage: Usage): QuantityReader | undefined {
  if (algorithm === 'token-bucket') {
    return rule.get('capacity').given ? compileQuantity(rule.get('capacity'), usage) : undefined;
  }
  if (algorithm !== 'leaky-bucket') return undefined;
  if (!rule.get('burst').given) return rule.get('burst').expected('how many requests may queue, or 0 for none');
  const burst = compileQuantity(rule.get('burst'), usage);
  return {
    constant: burst.constant === undefined ? undefined : burst.constant + 1,
    looksUp: burst.looksUp,
    read: (view, onDefault) => burst.read(view, onDefault) + 1,
  };
}
