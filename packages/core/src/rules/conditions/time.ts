import { DAY_MS } from '../../config/duration.js';
import type { Field } from '../../config/field.js';
import { MINUTE_MS, parseMoment, readTimeZone } from '../time-zone.js';

const FIELDS = ['timeZone', 'days', 'from', 'to', 'notBefore', 'notAfter'];
/** In the order of the epoch's first week. */
const DAYS = ['thursday', 'friday', 'saturday', 'sunday', 'monday', 'tuesday', 'wednesday'];

/** Whether a moment, given as epoch ms and as wall-clock ms, has been reached. */
type Reached = (time: number, local: number) => boolean;

export function compileTime(field: Field): (time: number) => boolean {
  if (field.object(FIELDS) && !FIELDS.some((name) => name !== 'timeZone' && field.get(name).given)) {
    field.expected('at least one of days, from, to, notBefore and notAfter');
  }
  const { wallClock } = readTimeZone(field.get('timeZone'));
  const days = readDays(field.get('days'));
  const from = readTimeOfDay(field.get('from')) ?? 0;
  const to = readTimeOfDay(field.get('to')) ?? DAY_MS;
  if (from === to) field.get('to').expected('a time other than `from`, or the range is empty');
  const hasBegun = readMoment(field.get('notBefore'));
  const hasEnded = readMoment(field.get('notAfter'));
  const lengthMs = to > from ? to - from : to + DAY_MS - from;
  return (time) => {
    const local = wallClock(time);
    if (hasBegun?.(time, local) === false || hasEnded?.(time, local)) return false;
    // Counting days from `from` gives a range that crosses midnight to the day it starts on.
    const day = Math.floor((local - from) / DAY_MS);
    return local - from - day * DAY_MS < lengthMs && (!days || days.has((day + 7) % 7));
  };
}

function readDays(field: Field): Set<number> | undefined {
  if (!field.given) return undefined;
  const right = `a day of the week, 'mon' to 'sun'`;
  if (field.items().length === 0) field.expected(right);
  const days = field.items().map((item) => {
    const text = typeof item.value === 'string' ? item.value.toLowerCase() : '';
    const day = DAYS.findIndex((name) => text === name || text === name.slice(0, 3));
    if (day < 0) item.expected(right);
    return day;
  });
  return new Set(days);
}

function readTimeOfDay(field: Field): number | undefined {
  if (!field.given) return undefined;
  const text = typeof field.value === 'string' ? field.value : '';
  const [, hours, minutes, seconds = 0] = /^(\d\d?):([0-5]\d)(?::([0-5]\d))?$/.exec(text) ?? [];
  const ms = (Number(hours) * 60 + Number(minutes)) * MINUTE_MS + Number(seconds) * 1000;
  return ms <= DAY_MS ? ms : field.expected(`a time of day from '00:00' to '24:00'`);
}

function readMoment(field: Field): Reached | undefined {
  if (!field.given) return undefined;
  const moment = parseMoment(field.value);
  if (!moment) return field.expected(`an ISO 8601 date or time, such as '2027-01-31T22:00:00Z'`);
  return moment.isLocal ? (_time, local) => local >= moment.ms : (time) => time >= moment.ms;
}
