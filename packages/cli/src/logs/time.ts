import { remembering } from './names.js';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
/** `04/Mar/2027:10:15:20 +0000`, or HTTP's `Thu, 04 Mar 2027 10:15:20 GMT`. */
const LOG_TIME = /^\[?(?:[a-z]{3}, )?(\d\d?)[/ -]([a-z]{3})[/ -](\d{4})[: ]([^\]]+)\]?$/i;
const ISO_TIME = /^(\d{4})[-/](\d\d)[-/](\d\d)[T ](.+)$/i;
const CLOCK = /^(\d\d?:\d\d(?::\d\d)?) ?(?:Z|UTC|GMT)?(?:([+-]\d\d):?(\d\d)?)?$/i;
/** As seconds this is the year 5138, and as milliseconds 1973, so the size of a number shows its unit. */
const MOST_SECONDS = 1e11;

const LONGEST_TIME = 48;
const FRACTION = /(?<=:\d\d)[.,](\d{1,3})\d*/;

const DATE_PATTERN = String.raw`(?:\w{3}, )?\d\d?[/ -][A-Za-z]{3}[/ -]\d{4}[: ]|\d{4}[-/]\d\d[-/]\d\d[T ]`;
const ZONE_PATTERN = String.raw`(?:Z| UTC| GMT)?(?: ?[+-]\d\d:?\d\d)?`;
/** Finds where a time ends in a line. */
export const TIME_PATTERN = String.raw`(?:${DATE_PATTERN})\d\d:\d\d:\d\d(?:[.,]\d{3,9}(?!\.))?${ZONE_PATTERN}|\d{10,19}(?:\.\d{1,9})?`;

/** Neighbouring lines share a few seconds. */
const secondOf = remembering(fromText);
/** And most often the whole time, which a comparison shows sooner than a look-up. */
let latest: { text: string; time: number | undefined } = { text: '', time: undefined };

/** Epoch ms from the log format, ISO 8601 (UTC if it has no offset), or a number since the epoch. */
export function parseTime(value: unknown): number | undefined {
  if (typeof value === 'number') return fromEpoch(value);
  if (typeof value !== 'string' || value.length > LONGEST_TIME) return undefined;
  if (value !== latest.text) latest = { text: value, time: fromWritten(value) };
  return latest.time;
}

function fromWritten(value: string): number | undefined {
  if (/^\s*\d+(\.\d+)?\s*$/.test(value)) return fromEpoch(Number(value));
  const [fraction = '', ms = ''] = FRACTION.exec(value) ?? [];
  const second = secondOf(value.replace(fraction, '').trim());
  return second === undefined ? undefined : second + Number(ms.padEnd(3, '0'));
}

/** Whether a time that `parseTime` understands was written without a fraction of a second. */
export function hasWholeSeconds(value: unknown): boolean {
  return !/[.,]\d|\d{12}/.test(String(value));
}

function fromEpoch(number: number): number | undefined {
  const ms = [number * 1e3, number, number / 1e3, number / 1e6].find((it) => it < MOST_SECONDS * 1e3);
  return ms !== undefined && ms >= 0 ? Math.round(ms) : undefined;
}

function fromText(text: string): number | undefined {
  const [, day, month, year, clock] = LOG_TIME.exec(text) ?? [];
  if (month) return fromParts(year, String(MONTHS.indexOf(month.toLowerCase()) + 1), day, clock);
  const iso = ISO_TIME.exec(text);
  return iso ? fromParts(...iso.slice(1)) : undefined;
}

function fromParts(...[year, month = '', day = '', rest = '']: (string | undefined)[]): number | undefined {
  const [, clock, hours = '+00', minutes = '00'] = CLOCK.exec(rest) ?? [];
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  const time = Date.parse(`${date}T${clock?.replace(/^\d:/, '0$&')}${hours}:${minutes}`);
  // Date.parse reads 30 February as a day in March.
  return time >= 0 && new Date(date).getUTCDate() === Number(day) ? time : undefined;
}
