const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
export const DAY_MS = 24 * HOUR;

const UNIT_MS = new Map<string, number>(
  (
    [
      [1, 'ms msec msecs millisecond milliseconds'],
      [SECOND, 's sec secs second seconds'],
      [MINUTE, 'm min mins minute minutes'],
      [HOUR, 'h hr hrs hour hours'],
      [DAY_MS, 'd day days'],
      [7 * DAY_MS, 'w week weeks'],
    ] as const
  ).flatMap(([ms, names]) => names.split(' ').map((name) => [name, ms] as const)),
);

/** To nginx and many people, `1M` is a month. */
export const MINUTES_OR_MONTHS = /\d\s*M(?![A-Za-z])/;
const PART = /(\d{1,15})(?:\.(\d{1,6}))?\s*([a-z]+)\s*/y;

/** Milliseconds in text such as `1h30m`, or undefined if it is no duration of whole milliseconds. */
export function parseDuration(text: string): number | undefined {
  if (MINUTES_OR_MONTHS.test(text)) return undefined;
  const parts = text.trim().toLowerCase();
  let total = 0;
  PART.lastIndex = 0;
  do {
    const [, whole, fraction = '', unit = ''] = PART.exec(parts) ?? [];
    const unitMs = UNIT_MS.get(unit);
    if (unitMs === undefined) return undefined;
    // Scaled apart from the whole part, because 1.1 * 1000 is not 1100 in floating point.
    total += Number(whole) * unitMs + (Number(fraction) * unitMs) / 10 ** fraction.length;
  } while (PART.lastIndex < parts.length);
  return Number.isSafeInteger(total) ? total : undefined;
}

/** The shortest one-unit spelling, such as `90m`. */
export function formatDuration(ms: number): string {
  const unit = ['d', 'h', 'm', 's'].find((name) => ms % (UNIT_MS.get(name) as number) === 0) ?? 'ms';
  return `${ms / (UNIT_MS.get(unit) as number)}${unit}`;
}
