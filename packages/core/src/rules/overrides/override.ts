import { type Field, wholeNumber } from '../../config/field.js';
import type { PlainOverride } from '../../config/override-types.js';
import { quote } from '../../config/quote.js';
import { formatRange, parseRange, type Range } from '../../request/ranges.js';
import { UNLIMITED } from '../quantity.js';
import type { Rate } from '../rate.js';
import { parseMoment } from '../time-zone.js';
import { formatSpan, readSpan } from '../window.js';
import { identityOf } from './key-identity.js';

export const NEVER = Number.POSITIVE_INFINITY;
const LONGEST_NOTE = 500;
const KEY_FIELDS = ['rule', 'key', 'window'];
const FIELDS = [...KEY_FIELDS, 'ip', 'limit', 'until', 'note'];
const EXAMPLE = `an override, such as { rule: 'api', key: 'cus_42', limit: 500 } or { ip: '203.0.113.7', limit: 0 }`;

export interface CompiledOverride {
  readonly plain: PlainOverride;
  /** What it is for: some addresses, or one key of `plain.rule`, by its identity. */
  readonly subject: Range | string;
  /** Undefined where the rule's own stays. */
  readonly limit: number | undefined;
  /** Epoch ms, or `NEVER`. */
  readonly until: number;
}

/** What an override needs to know of its rule. */
export interface RuleOutline {
  readonly id: string;
  readonly rate: Rate;
}

/** Problems are recorded in `entry`, also by `spellKey`. The result is only usable if there were none. */
export function compileOverride(entry: Field, spellKey: () => string | undefined): CompiledOverride | undefined {
  if (!entry.object(FIELDS, EXAMPLE)) return undefined;
  const isForAddresses = entry.get('ip').given;
  if (!isForAddresses && !entry.get('rule').given) return entry.report('needs `ip`, or `rule` and `key`');
  const range = isForAddresses ? readRange(entry) : undefined;
  const key = isForAddresses ? undefined : spellKey();
  const limit = readLimit(entry, isForAddresses);
  const span = readSpan(entry.get('window'), 'fixed-window');
  const until = readTime(entry.get('until'));
  const note = readNote(entry.get('note'));
  if (!range && key === undefined) return undefined;
  const plain: { -readonly [Name in keyof PlainOverride]: PlainOverride[Name] } = range
    ? { ip: formatRange(range) }
    : { rule: entry.get('rule').value as string, key: key as string };
  if (limit !== undefined) plain.limit = limit === UNLIMITED ? 'unlimited' : limit;
  if (span) plain.window = formatSpan(span);
  if (until !== undefined) plain.until = new Date(until).toISOString();
  if (note !== undefined) plain.note = note;
  return { plain, subject: range ?? identityOf(key as string), limit, until: until ?? NEVER };
}

/** Why the rule cannot follow the override. Undefined if it can. */
export function misfitOf({ limit, plain }: CompiledOverride, { id, rate }: RuleOutline): string | undefined {
  if (rate.algorithm === 'adaptive') return `rule ${quote(id)} is adaptive, so it has no limit to override`;
  if (plain.window !== undefined) {
    if (rate.windows.named(plain.window)) return undefined;
    const kind = rate.algorithm === 'fixed-window' ? `a tenant's` : rate.algorithm;
    return `rule ${quote(id)} is ${kind}, so it cannot have the window '${plain.window}'`;
  }
  const counts = limit !== 0 && (limit !== UNLIMITED || rate.countsUnlimited);
  const lacksWindow = counts && rate.algorithm !== 'concurrency' && rate.window.constant?.span === 0;
  return lacksWindow ? `rule ${quote(id)} has no window, so the override needs one` : undefined;
}

function readRange(entry: Field): Range | undefined {
  for (const name of KEY_FIELDS) {
    const field = entry.get(name);
    if (field.given) field.report('cannot stand beside `ip`, which is for all rules. For one rule, give `key` instead');
  }
  const ip = entry.get('ip');
  const range = typeof ip.value === 'string' ? parseRange(ip.value) : undefined;
  return range ?? ip.expected(`an address or a CIDR range, such as '203.0.113.0/24'`);
}

function readLimit(entry: Field, isForAddresses: boolean): number | undefined {
  const field = entry.get('limit');
  const limit = field.value === 'unlimited' ? UNLIMITED : wholeNumber(field.value);
  if (isForAddresses) {
    return limit === 0 || limit === UNLIMITED ? limit : field.expected(`0 to ban, or 'unlimited' to exempt`);
  }
  if (!field.given && entry.get('window').given) return undefined;
  return limit ?? field.expected(`a whole number of at least 0, or 'unlimited'`);
}

const YEAR_10000 = 253_402_300_800_000;

function readTime(field: Field): number | undefined {
  if (!field.given) return undefined;
  const { value } = field;
  const moment = parseMoment(value);
  // A date alone starts in UTC. A time without a zone would mean another moment to each reader.
  const isVague = moment?.isLocal && String(value).includes(':');
  const time = typeof value === 'number' ? Math.floor(value) : moment && !isVague ? moment.ms : -1;
  if (time >= 0 && time < YEAR_10000) return time;
  return field.expected(`a Date, epoch milliseconds or ISO text with a zone, such as '2027-02-01T00:00:00Z'`);
}

function readNote(field: Field): string | undefined {
  const { value } = field;
  if (value === undefined || (typeof value === 'string' && value.length <= LONGEST_NOTE)) return value;
  return field.expected(`text of at most ${LONGEST_NOTE} characters`);
}
