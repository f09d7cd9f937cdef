import { type Algorithm, type Counter, empty } from './counter.js';
import { dropLapsedHolds, reservedSince } from './holds.js';

// Entries are numbered from 0, the oldest that still counts. Charges of one millisecond share an entry.
const entryCount = (counter: Counter): number => (counter.log ? counter.log.length / 2 - counter.carry : 0);
const timeOf = (counter: Counter, entry: number): number => counter.log?.[2 * (counter.carry + entry)] as number;
const unitsOf = (counter: Counter, entry: number): number => counter.log?.[2 * (counter.carry + entry) + 1] as number;

function dropOldest(counter: Counter): void {
  counter.used -= unitsOf(counter, 0);
  counter.carry++;
  counter.changed = true;
}

function append(counter: Counter, units: number): void {
  const { log } = counter;
  const count = entryCount(counter);
  if (!log) counter.log = [counter.stamp, units];
  else if (timeOf(counter, count - 1) === counter.stamp) log[log.length - 1] = unitsOf(counter, count - 1) + units;
  else log.push(counter.stamp, units);
  // Compacting only when half is stale keeps the cost per charge constant.
  if (log && counter.carry > count) {
    log.splice(0, 2 * counter.carry);
    counter.carry = 0;
  }
}

function setUnits(counter: Counter, entry: number, units: number): void {
  const place = 2 * (counter.carry + entry);
  if (units > 0) counter.log?.splice(place + 1, 1, units);
  else counter.log?.splice(place, 2);
}

function findEntry(counter: Counter, at: number): number {
  let low = 0;
  let high = entryCount(counter) - 1;
  let entry = high;
  while (low <= high) {
    const time = timeOf(counter, entry);
    if (time === at) return entry;
    if (time < at) low = entry + 1;
    else high = entry - 1;
    entry = Math.floor((low + high) / 2);
  }
  return -1;
}

export const slidingLog: Algorithm = {
  advance(counter, terms, time) {
    dropLapsedHolds(counter, time);
    // The newest entry is still live, or the counter would have ended.
    while (timeOf(counter, 0) + terms.zone.windowMs <= time) dropOldest(counter);
  },

  used: (counter) => counter.used,

  usedUnreserved: (counter, terms) => counter.used - reservedSince(counter, counter.stamp - terms.zone.windowMs + 1),

  fitsAt(counter, terms, need, extra) {
    const { windowMs } = terms.zone;
    if (extra + need > terms.capacity) return counter.stamp + windowMs;
    let over = counter.used + extra + need - terms.capacity;
    let entry = 0;
    while (over > unitsOf(counter, entry)) over -= unitsOf(counter, entry++);
    return timeOf(counter, entry) + windowMs;
  },

  resetAt(counter, terms, extra) {
    if (counter.used > 0) return timeOf(counter, 0) + terms.zone.windowMs;
    return extra > 0 ? counter.stamp + terms.zone.windowMs : counter.stamp;
  },

  charge(counter, terms, units) {
    append(counter, units);
    counter.used += units;
    counter.endsAt = counter.stamp + terms.zone.windowMs;
    // The newest `limit` entries decide every request. One that needs no units also depends on the entry before
    // them, and reserved entries may yet be refunded.
    const mostEntries = terms.limit + (terms.need === 0 ? 1 : 0) + (counter.holds?.length ?? 0);
    while (entryCount(counter) > mostEntries) dropOldest(counter);
  },

  refund(counter, terms, units, at) {
    const entry = findEntry(counter, at);
    if (entry < 0) return;
    const held = unitsOf(counter, entry);
    const returned = Math.min(held, units);
    counter.used -= returned;
    setUnits(counter, entry, held - returned);
    if (entryCount(counter) === 0) empty(counter);
    else counter.endsAt = timeOf(counter, entryCount(counter) - 1) + terms.zone.windowMs;
  },
};
