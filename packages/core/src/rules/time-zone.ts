import { DAY_MS } from '../config/duration.js';
import type { Field } from '../config/field.js';

export const MINUTE_MS = 60_000;
/** For each time zone. */
const MOST_OFFSETS = 4096;

/** Turns epoch ms into a number whose UTC fields are the local date and time. */
export type WallClock = (time: number) => number;

export interface TimeZone {
  readonly name: string;
  readonly wallClock: WallClock;
}

const wallClocks = new Map<string, WallClock>();

/** UTC if the field is absent. */
export function readTimeZone(field: Field): TimeZone {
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
      year: 'numeric',
      month: 'numeric',
      day: 'numeric',
      hour: 'numeric',
      minute: 'numeric',
    });
    const wallClock = wallClockOf(format);
    wallClocks.set(name, wallClock);
    return { name, wallClock };
  } catch {
    return field.expected(`an IANA time zone, such as 'Europe/Prague'`) ?? utc;
  }
}

function wallClockOf(format: Intl.DateTimeFormat): WallClock {
  const offsets = new Map<number, number>();
  // Formatting is slow, and offsets only change on the minute.
  const offsetAt = (time: number, stepMs: number): number => {
    const moment = Math.floor(time / stepMs) * stepMs;
    let offsetMs = offsets.get(moment / MINUTE_MS);
    if (offsetMs !== undefined) return offsetMs;
    const parts = format.formatToParts(moment);
    const part = (type: string): number => Number(parts.find((it) => it.type === type)?.value);
    offsetMs = Date.UTC(part('year'), part('month') - 1, part('day'), part('hour'), part('minute')) - moment;
    if (offsets.size >= MOST_OFFSETS) offsets.clear();
    offsets.set(moment / MINUTE_MS, offsetMs);
    return offsetMs;
  };
  return (time) => {
    const offsetMs = offsetAt(time, DAY_MS);
    return time + (offsetMs === offsetAt(time + DAY_MS, DAY_MS) ? offsetMs : offsetAt(time, MINUTE_MS));
  };
}

/** The first moment at which the wall clock shows `local`. One that it skips is read as before the change. */
export function momentAt(local: number, wallClock: WallClock): number {
  const offsetAt = (time: number): number => wallClock(time) - time;
  const early = local - offsetAt(local - DAY_MS);
  const late = local - offsetAt(local + DAY_MS);
  return early === late || wallClock(early) === local || wallClock(late) !== local ? early : late;
}

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?)(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

interface Moment {
  /** Epoch ms or, if `isLocal`, a number whose UTC fields are the date and time as written. */
  readonly ms: number;
  /** Whether it was written without an offset. */
  readonly isLocal: boolean;
}

/** Reads a Date, or an ISO 8601 date or time. */
export function parseMoment(value: unknown): Moment | undefined {
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? undefined : { ms: value.getTime(), isLocal: false };
  const [, date, clock = '00:00', offset] = (typeof value === 'string' && ISO_TIME.exec(value)) || [];
  if (!date) return undefined;
  const zone =
    offset && offset.length > 1 ? `${offset.slice(0, 3)}:${offset.length > 3 ? offset.slice(-2) : '00'}` : 'Z';
  const ms = Date.parse(`${date}T${clock}${zone}`);
  // Date.parse reads 30 February as a day in March.
  const isReal = !Number.isNaN(ms) && new Date(date).getUTCDate() === Number(date.slice(-2));
  return isReal ? { ms, isLocal: offset === undefined } : undefined;
}
