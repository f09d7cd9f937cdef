import type { Counter, Hold } from './counter.js';

export function addHold(counter: Counter, hold: Hold): void {
  counter.holds ??= [];
  const { holds } = counter;
  let place = holds.length;
  while (place > 0 && (holds[place - 1] as Hold).until > hold.until) place--;
  holds.splice(place, 0, hold);
}

export function removeHold(counter: Counter, ticket: number): Hold | undefined {
  const { holds } = counter;
  const place = holds?.findIndex((hold) => hold.ticket === ticket) ?? -1;
  if (!holds || place < 0) return undefined;
  if (holds.length === 1) counter.holds = undefined;
  counter.changed = true;
  return holds.splice(place, 1)[0];
}

/** Drops the holds whose lease has run out, and returns their units. */
export function dropLapsedHolds(counter: Counter, time: number): number {
  const { holds } = counter;
  if (!holds) return 0;
  let units = 0;
  let count = 0;
  for (const hold of holds) {
    if (hold.until > time) break;
    units += hold.units;
    count++;
  }
  if (count > 0) counter.holds = count < holds.length ? holds.slice(count) : undefined;
  return units;
}

/** Units still reserved by charges made at or after `from`. */
export function reservedSince(counter: Counter, from: number): number {
  let units = 0;
  if (counter.holds) for (const hold of counter.holds) if (hold.at >= from) units += hold.units;
  return units;
}

export function lastLeaseEnd(counter: Counter): number {
  return counter.holds?.at(-1)?.until ?? 0;
}
