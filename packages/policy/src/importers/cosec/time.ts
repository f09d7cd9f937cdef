import type { Condition } from '@headgate/core';
import type { Field } from '@headgate/core/internal';

const OUR_NAMES = {
  zone: 'timeZone',
  daysOfWeek: 'days',
  from: 'from',
  to: 'to',
  notBefore: 'notBefore',
  notAfter: 'notAfter',
};

export function translateTime(field: Field): Condition {
  field.object(Object.keys(OUR_NAMES));
  const fields = Object.entries(OUR_NAMES)
    .filter(([theirs]) => field.get(theirs).given)
    .map(([theirs, ours]) => [ours, translateValue(theirs, field.get(theirs).value)]);
  return { time: Object.fromEntries(fields) };
}

/** What this leaves as it is, the rule's validation accepts or reports. */
function translateValue(name: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((day) => (typeof day === 'string' ? day.toLowerCase() : day));
  if (typeof value !== 'string') return value;
  return name === 'zone' ? namedZone(value) : value.replace(/^(\d\d:\d\d:\d\d)\.0+$/, '$1');
}

/** Offsets of whole hours have IANA names, in which the sign is reversed. */
function namedZone(zone: string): string {
  const [, sign, hours] = /^(?:UTC|GMT|UT)?([+-])(\d\d?)(?::?00)?$/.exec(zone) ?? [];
  if (hours) return `Etc/GMT${sign === '+' ? '-' : '+'}${Number(hours)}`;
  return zone === 'Z' ? 'UTC' : zone;
}
