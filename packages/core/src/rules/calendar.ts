import { inEpochMs } from '../algorithms/anchor.js';
import { DAY_MS } from '../config/duration.js';
import type { Field } from '../config/field.js';
import type { Terms } from '../contract.js';
import { Lookup } from '../request/lookup.js';
import type { RequestView } from '../request/view.js';
import { isAbsent, storedNumber, unusable } from './choice.js';
import type { RuleInputs } from './rule-inputs.js';
import { compileAttribute } from './source.js';
import { momentAt, parseMoment, type WallClock } from './time-zone.js';

export const CALENDAR_UNITS = ['day', 'week', 'month', 'year'] as const;
export type CalendarUnit = (typeof CALENDAR_UNITS)[number];
export type WindowBounds = NonNullable<Terms['windowBounds']>;

/** A Monday, the first of January, at midnight: counted from here, periods are the calendar's own. */
export const CALENDAR_ORIGIN = Date.UTC(2001, 0, 1);
const LATEST_ANCHOR = Date.UTC(9999, 0, 1);
const AVERAGE_MS = { day: DAY_MS, week: 7 * DAY_MS, month: 30.436875 * DAY_MS, year: 365.2425 * DAY_MS };

/** The period that holds `time`, with its neighbours. Periods start at the day and time of `origin`, a local time. */
export function boundsAt(time: number, unit: CalendarUnit, origin: number, wallClock: WallClock): WindowBounds {
  const start = (period: number): number => momentAt(localStart(unit, origin, period), wallClock);
  let period = Math.floor((time - origin) / AVERAGE_MS[unit]);
  while (start(period) > time) period--;
  while (start(period + 1) <= time) period++;
  return [start(period - 1), start(period), start(period + 1), start(period + 2)];
}

function localStart(unit: CalendarUnit, origin: number, period: number): number {
  if (unit === 'day' || unit === 'week') return origin + period * AVERAGE_MS[unit];
  const date = new Date(origin);
  const year = date.getUTCFullYear();
  const month = date.getUTCMonth() + period * (unit === 'year' ? 12 : 1);
  const timeOfDay = origin - Math.floor(origin / DAY_MS) * DAY_MS;
  // A day that the month lacks is its last, which is day 0 of the next.
  return Math.min(Date.UTC(year, month, date.getUTCDate()), Date.UTC(year, month + 1, 0)) + timeOfDay;
}

export interface Anchor {
  /** Gives epoch ms or seconds, or undefined for none. A value that is no time goes to `onBad`, and counts as none. */
  read(view: RequestView, onBad: (failed: Lookup) => void): number | undefined | Lookup;
}

export function compileAnchor(field: Field, inputs: RuleInputs, wallClock: WallClock): Anchor {
  const attribute = compileAttribute(field, inputs);
  return {
    read(view, onBad) {
      const value = view.attribute(attribute);
      if (value instanceof Lookup) return value;
      if (isAbsent(value)) return undefined;
      const moment = parseMoment(value);
      const ms = moment?.isLocal ? momentAt(moment.ms, wallClock) : moment?.ms;
      // So early a number would be read as seconds.
      const time = ms === undefined ? Math.floor(storedNumber(value) ?? -1) : inEpochMs(ms) === ms ? ms : ms / 1000;
      if (time >= 0 && inEpochMs(time) < LATEST_ANCHOR) return time;
      onBad(unusable(`attr.${attribute}`, value, 'a Date, ISO 8601 text, or epoch seconds or ms, from 1970 on'));
      return undefined;
    },
  };
}
