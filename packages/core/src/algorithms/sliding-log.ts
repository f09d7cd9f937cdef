import { mostHolders } from './bundles.js';
import { type Algorithm, type Counter, empty, NEWEST } from './counter.js';
import { dropLapsedHolds, reservedSince } from './holds.js';

// Entries are numbered from 0, the oldest that still counts. Charges of one millisecond share an entry.
const entryCount = (counter: Counter): number => (counter.log ? counter.log.length / 2 - counter.carry : 0);
const timeOf = (counter: Counter, entry: number): number => counter.log?.[2 * (counter.carry + entry)] as number;
const unitsOf = (counter: Counter, entry: number): number => counter.log?.[2 * (counter.carry + entry) + 1] as number;

function sumOf(counter: Counter, from: number, to: number): number {
  let units = 0;
  for (let entry = from; entry < to; entry++) units += unitsOf(counter, entry);
  return units;
}

// No sums are stored, only the total. So entries are not read at all if each is one unit, and else from the nearer end.

function dropOldest(counter: Counter, count: number): void {
  if (count <= 0) return;
  const all = entryCount(counter);
  if (counter.used === all) counter.used -= count;
  else if (2 * count <= all) counter.used -= sumOf(counter, 0, count);
  else counter.used = sumOf(counter, count, all);
  counter.carry += count;
  counter.changed = true;
}

/** The entry that holds the log's `unit`th unit, counting from 1. */
function entryOfUnit(counter: Counter, unit: number): number {
  const all = entryCount(counter);
  if (counter.used === all) return unit - 1;
  const step = 2 * unit <= counter.used ? 1 : -1;
  let entry = step > 0 ? 0 : all - 1;
  let left = step > 0 ? unit : counter.used - unit + 1;
  for (; left > unitsOf(counter, entry); entry += step) left -= unitsOf(counter, entry);
  return entry;
}

/** How many entries are a window old. It doubles its way in from the front, since that is usually none or one. */
function lapsedCount(counter: Counter, windowMs: number): number {
  // The newest entry is still live, or the counter would have ended.
  let high = entryCount(counter) - 1;
  let low = 0;
  while (low < high) {
    const entry = Math.min(2 * low, Math.floor((low + high) / 2));
    if (timeOf(counter, entry) + windowMs <= counter.stamp) low = entry + 1;
    else high = entry;
  }
  return low;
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
  refills: false,

  advance(counter, terms) {
    if (counter.holds) dropLapsedHolds(counter);
    dropOldest(counter, lapsedCount(counter, terms.zone.windowMs));
  },

  rewind(counter, terms) {
    counter.log = [counter.stamp, counter.used];
    counter.carry = 0;
    counter.endsAt = counter.stamp + terms.zone.windowMs;
  },

  reserved: (counter, terms, enough) => reservedSince(counter, counter.stamp - terms.zone.windowMs + 1, enough),

  fitsAt(counter, terms, need, extra) {
    const { windowMs } = terms.zone;
    if (extra + need > terms.capacity) return counter.stamp + windowMs;
    return timeOf(counter, entryOfUnit(counter, counter.used + extra + need - terms.capacity)) + windowMs;
  },

  resetAfterMs(counter, terms, extra, now) {
    if (counter.used > 0) return timeOf(counter, 0) + terms.zone.windowMs - now;
    return counter.stamp + (extra > 0 ? terms.zone.windowMs : 0) - now;
  },

  charge(counter, terms, units) {
    append(counter, units);
    counter.used += units;
    counter.endsAt = counter.stamp + terms.zone.windowMs;
    // The newest `limit` entries decide every request. One that needs no units also depends on the entry before
    // them, and reserved entries may yet be refunded.
    const excess = entryCount(counter) - terms.limit - (terms.need === 0 ? 1 : 0);
    if (excess > 0) dropOldest(counter, excess - mostHolders(counter));
  },

  refund(counter, terms, units, at) {
    let left = units;
    do {
      const entry = at === NEWEST ? entryCount(counter) - 1 : findEntry(counter, at);
      if (entry < 0) return;
      const held = unitsOf(counter, entry);
      const returned = Math.min(held, left);
      counter.used -= returned;
      left -= returned;
      setUnits(counter, entry, held - returned);
    } while (at === NEWEST && left > 0);
    if (entryCount(counter) === 0) empty(counter);
    else counter.endsAt = timeOf(counter, entryCount(counter) - 1) + terms.zone.windowMs;
  },
};
