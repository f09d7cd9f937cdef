import { DAY_MS } from '../config/duration.js';
import type { Field } from '../config/field.js';

export const MINUTE_MS = 60_000;
const REMEMBERED_WINDOWS = 4;

/** Turns epoch ms into a number whose UTC fields are the local date and time. */
export type WallClock = (time: number) => number;

const wallClocks = new Map<string, WallClock>();

/** UTC if the field is absent. */
export function readTimeZone(field: Field): { name: string; wallClock: WallClock } {
  const utc = { name: 'UTC', wallClock: (time: number) => time };
  if (!field.given) return utc;
  // Runtimes disagree on a zone's canonical name, and the name is part of stored keys, so it stays as written.
  const name = typeof field.value === 'string' ? field.value.replace(/[a-z]/g, (it) => it.toUpperCase()) : '';
  const known = wallClocks.get(name);
  if (known) return { name, wallClock: known };
  try {
    const format = new Intl.DateTimeFormat('en-US', {
      timeZone: name,
      hourCycle: 'h23',
      ...({ year: 'numeric', month: 'numeric', day: 'numeric', hour: 'numeric', minute: 'numeric' } as const),
    });
    const wallClock = wallClockOf(format);
    wallClocks.set(name, wallClock);
    return { name, wallClock };
  } catch {
    return field.expected(`an IANA time zone, such as 'Europe/Prague'`) ?? utc;
  }
}

function wallClockOf(format: Intl.DateTimeFormat): WallClock {
  let knownMinute = Number.NaN;
  let offsetMs = 0;
  return (time) => {
    // Formatting is slow, and offsets only change on the minute.
    const minute = Math.floor(time / MINUTE_MS) * MINUTE_MS;
    if (minute !== knownMinute) {
      const parts = format.formatToParts(minute);
      const part = (type: string): number => Number(parts.find((it) => it.type === type)?.value);
      offsetMs = Date.UTC(part('year'), part('month') - 1, part('day'), part('hour'), part('minute')) - minute;
      knownMinute = minute;
    }
    return time + offsetMs;
  };
}

/** A function from a time to the end of its local day or month. */
export function calendarEnds(unit: 'calendar-day' | 'calendar-month', wallClock: WallClock): (time: number) => number {
  const periodOf = (time: number): number => {
    const local = wallClock(time);
    if (unit === 'calendar-day') return Math.floor(local / DAY_MS);
    const date = new Date(local);
    return date.getUTCFullYear() * 12 + date.getUTCMonth();
  };
  let known: { from: number; end: number }[] = [];
  return (time) => {
    for (const { from, end } of known) if (from <= time && time < end) return end;
    // A search, because local midnight may not exist, or may come twice.
    const period = periodOf(time);
    let inside = Math.floor(time / MINUTE_MS);
    let beyond = inside + ((unit === 'calendar-day' ? 2 : 33) * DAY_MS) / MINUTE_MS;
    while (beyond - inside > 1) {
      const middle = Math.floor((inside + beyond) / 2);
      if (periodOf(middle * MINUTE_MS) > period) beyond = middle;
      else inside = middle;
    }
    known = [{ from: time, end: beyond * MINUTE_MS }, ...known].slice(0, REMEMBERED_WINDOWS);
    return beyond * MINUTE_MS;
  };
}
