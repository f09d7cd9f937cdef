const EXACT = new Intl.NumberFormat('en');
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });
const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
  ['s', 1000],
] as const;

export function formatCount(count: number): string {
  return (count < 1_000_000 ? EXACT : COMPACT).format(count);
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function formatSpan(ms: number): string {
  const [unit, unitMs] = UNITS.find(([, size]) => ms >= size) ?? ['ms', 1];
  const amount = ms / unitMs;
  return `${amount < 10 ? Number(amount.toFixed(1)) : Math.round(amount)} ${unit}`;
}

export function formatClock(time: number, withSeconds: boolean): string {
  return new Date(time).toLocaleTimeString([], { hourCycle: 'h23', timeStyle: withSeconds ? 'medium' : 'short' });
}

export function formatMoment(iso: string): string {
  return new Date(iso).toLocaleString([], { hourCycle: 'h23', dateStyle: 'medium', timeStyle: 'short' });
}

/** Invisible and direction-changing characters are spelled out, so that an approver sees all that is there. */
export function formatValue(value: unknown): string {
  return JSON.stringify(value, null, 1)
    .replace(/\n */g, ' ')
    .replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (it) => `\\u{${it.codePointAt(0)?.toString(16)}}`);
}

/** What follows a limit. */
export const formatWindow = (window: string): string => (window === 'never' ? 'in all' : `per ${window}`);
