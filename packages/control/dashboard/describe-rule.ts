import type { EnforcedRule, PlainRule } from '../src/api/wire.js';
import { formatValue } from './format.js';

/** A limit that depends on a value of the request, such as the plan. */
export interface LimitTable {
  readonly by: string;
  readonly values: Readonly<Record<string, unknown>>;
  readonly default: unknown;
}

export function isLimitTable(limit: unknown): limit is LimitTable {
  return typeof limit === 'object' && limit !== null && typeof (limit as LimitTable).values === 'object';
}

/** A rule in a few phrases. `plain` is missing for the rules of the code and the routes. */
export function describeRule({ description, algorithm, keySources }: EnforcedRule, plain?: PlainRule): string[] {
  const rate = description.replace('-per-', ' per ').replace('-at-once', ' at once');
  const key = keySources?.length === 0 ? 'one counter for all' : `by ${keySources?.join(' + ') ?? 'a function'}`;
  return [
    rate === 'deny' ? 'refuses all' : rate.replace('variable', describeLimit(plain?.limit)),
    key,
    ...(plain?.match ? [describeMatch(plain.match as Record<string, unknown>)] : []),
    ...(plain?.blockFor ? [`blocks for ${plain.blockFor}`] : []),
    algorithm.replace('-', ' '),
  ];
}

function describeLimit(limit: unknown): string {
  if (!isLimitTable(limit)) return 'a varying limit';
  const rows = Object.entries(limit.values);
  if (rows.length > 3) return `a limit by ${limit.by}`;
  return [...rows.map(([value, amount]) => `${value} ${amount}`), `others ${limit.default}`].join(', ');
}

function describeMatch({ method, path, ...rest }: Record<string, unknown>): string {
  const parts = [method, path].filter(Boolean).map((it) => [it].flat().join(', '));
  const text = [...parts, ...(Object.keys(rest).length > 0 ? [formatValue(rest)] : [])].join(' ');
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}
