import { remembering } from './remembering.js';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const LOG_TIME = /^\[?(\d\d?)\/([a-z]{3})\/(\d{4})[: ]([^\]]+)\]?$/i;
const ISO_TIME = /^(\d{4})[-/](\d\d)[-/](\d\d)[T ](.+)$/i;
const CLOCK = /^(\d\d?:\d\d(?::\d\d)?) ?(?:Z|UTC|GMT)?(?:([+-]\d\d):?(\d\d)?)?$/i;
/** As seconds this is the year 5138, and as milliseconds 1973, so the size of a number shows its unit. */
const MOST_SECONDS = 1e11;

const LONGEST_TIME = 48;
const FRACTION = /(?<=:\d\d)[.,](\d{1,3})\d*/;

/** Neighbouring lines share a few seconds. */
const secondOf = remembering(fromText);

/** Epoch ms from the log format, ISO 8601 (UTC if it has no offset), or a number since the epoch. */
export function parseTime(value: unknown): number | undefined {
  if (typeof value === 'number') return fromEpoch(value);
  if (typeof value !== 'string' || value.length > LONGEST_TIME) return undefined;
  if (/^\s*\d+(\.\d+)?\s*$/.test(value)) return fromEpoch(Number(value));
  const [fraction = '', ms = ''] = FRACTION.exec(value) ?? [];
  const second = secondOf(value.replace(fraction, '').trim());
  return second === undefined ? undefined : second + Number(ms.padEnd(3, '0'));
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
