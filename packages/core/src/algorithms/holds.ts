import type { Counter, Hold } from './counter.js';

/** Where a hold with this end belongs. */
function placeOf(holds: readonly Hold[], until: number): number {
  let place = holds.length;
  while (place > 0 && (holds[place - 1] as Hold).until > until) place--;
  return place;
}

export function addHold(counter: Counter, hold: Hold): void {
  const { holds } = counter;
  if (holds) holds.splice(placeOf(holds, hold.until), 0, hold);
  else counter.holds = [hold];
}

export function removeHold(counter: Counter, ticket: number): Hold | undefined {
  const { holds } = counter;
  const place = holds?.findIndex((hold) => hold.ticket === ticket) ?? -1;
  if (!holds || place < 0) return undefined;
  counter.changed = true;
  if (holds.length > 1) return holds.splice(place, 1)[0];
  counter.holds = undefined;
  return holds[0];
}

/** In one pass, renews the holds whose ticket maps to true and removes the others named. Returns the units removed. */
export function changeHolds(counter: Counter, renews: ReadonlyMap<number, boolean>, until: number): number {
  const kept: Hold[] = [];
  const renewed: Hold[] = [];
  let released = 0;
  for (const hold of counter.holds ?? []) {
    const isRenewed = renews.get(hold.ticket);
    if (isRenewed === undefined) kept.push(hold);
    else if (isRenewed) renewed.push({ ...hold, until });
    else released += hold.units;
  }
  if (kept.length === (counter.holds?.length ?? 0)) return 0;
  const later = kept.splice(placeOf(kept, until));
  const holds = kept.concat(renewed, later);
  counter.holds = holds.length > 0 ? holds : undefined;
  counter.changed = true;
  return released;
}

/** Drops the holds whose lease has run out, and returns their units. */
export function dropLapsedHolds(counter: Counter): number {
  const { holds = [] } = counter;
  let units = 0;
  let count = 0;
  for (const hold of holds) {
    if (hold.until > counter.stamp) break;
    units += hold.units;
    count++;
  }
  if (count > 0) counter.holds = count < holds.length ? holds.slice(count) : undefined;
  return units;
}

/** Units still reserved by charges made at or after `from`. It counts from the newest, and may stop at `enough`. */
export function reservedSince({ holds = [] }: Counter, from: number, enough: number): number {
  let units = 0;
  for (let place = holds.length - 1; place >= 0 && units < enough; place--) {
    const hold = holds[place] as Hold;
    if (hold.at >= from) units += hold.units;
  }
  return units;
}

export function lastLeaseEnd(counter: Counter): number {
  const { holds } = counter;
  return holds?.[holds.length - 1]?.until ?? 0;
}
