// The charges, blocks and offences that one store should hold: the shared one, or a process's own during outages.
import { KnownGap } from './invariants.ts';
import { DAY, MINUTE } from './scenario.ts';
import { msOf, periodOf } from './terms.ts';

export const nameOf = ({ rule, customer }) => `${rule.id} ${customer}`;

const sum = (charges) => charges.reduce((total, { units }) => total + units, 0);
const isFixed = ({ rule }) => rule.algorithm === 'fixed-window';

function weigh(charges, { rule, window }, now) {
  if (rule.algorithm === 'fixed-window') return sum(charges);
  const ms = msOf(window);
  if (rule.algorithm !== 'sliding-window') return sum(charges.filter(({ at }) => at > now - ms));
  const start = now - (now % ms);
  const previous = sum(charges.filter(({ at }) => at < start && at >= start - ms));
  return sum(charges.filter(({ at }) => at >= start)) + Math.floor((previous * (start + ms - now)) / ms);
}

/** A store has only a period's end, and a short month can put two ends in another order than their starts. */
function isBlurredByShortMonth(old, next) {
  if ([old, next].every(({ anchor }) => new Date(anchor).getUTCDate() <= 28)) return false;
  const [startsLaterMs, endsLaterMs] = [next.start - old.start, next.end - old.end];
  if (startsLaterMs > MINUTE) return endsLaterMs <= 3 * DAY;
  return startsLaterMs < -MINUTE && endsLaterMs > MINUTE;
}

export class Ledger {
  /** By name: when the block ends. */
  blocks = new Map();
  offences = new Map();
  /** By name, and then by window: `{ count, end }`. */
  refusals = new Map();
  /** By name, and then by window: `{ plain, anchored }`, each `{ charges, start, end, anchor }`. */
  counts = new Map();

  constructor(clock, tally, onRenewal = () => {}) {
    Object.assign(this, { clock, tally, onRenewal });
  }

  blockedUntil(name) {
    return this.blocks.get(name) > this.clock() ? this.blocks.get(name) : undefined;
  }

  block(name, until) {
    this.blocks.set(name, Math.max(until, this.blocks.get(name) ?? 0));
  }

  /** Counts a refusal, and says whether it is the one that earns a block. */
  isLastStraw(terms) {
    const { rule, window } = terms;
    if (!rule.blockAfter) return true;
    const [name, now] = [nameOf(terms), this.clock()];
    const byWindow = this.refusals.get(name) ?? new Map();
    const followsCount = isFixed(terms) && window !== 'never';
    const { count: own, joining, period } = this.find(terms);
    const spanEnd = () => now + msOf(window === 'never' ? [rule.blockFor].flat()[0] : window);
    const end = followsCount ? (own ?? (joining && period)).end : spanEnd();
    const earlier = byWindow.get(window);
    const isRunning = followsCount ? Math.abs(earlier?.end - end) <= (terms.anchor ? MINUTE : 0) : earlier?.end > now;
    const count = (isRunning ? earlier.count : 0) + 1;
    const isLast = count >= rule.blockAfter;
    this.refusals.set(name, byWindow.set(window, isLast ? undefined : { count, end: isRunning ? earlier.end : end }));
    this.tally(isLast ? 'block: after several refusals' : 'block: not yet');
    return isLast;
  }

  /** Starts the block that a refusal earns. */
  punish(terms) {
    const [name, now] = [nameOf(terms), this.clock()];
    const steps = [terms.rule.blockFor].flat();
    const earlier = this.offences.get(name)?.until > now ? this.offences.get(name).count : 0;
    const until = now + msOf(steps[Math.min(earlier, steps.length - 1)]);
    this.block(name, until);
    this.tally(earlier > 0 ? 'block: grown' : 'block: earned');
    if (steps.length > 1) this.offences.set(name, { count: earlier + 1, until: until + msOf(terms.rule.forgetAfter) });
  }

  reset(name) {
    this.counts.delete(name);
    this.offences.delete(name);
    this.refusals.delete(name);
  }

  /** The windows in which something is counted. */
  windowsOf(name) {
    return [...(this.counts.get(name) ?? [])].filter(([, it]) => it.plain || it.anchored).map(([window]) => window);
  }

  /** The units in use, and those of them that are not merely reserved. */
  read(terms) {
    const now = this.clock();
    const { count, joining } = this.find(terms);
    const charges = [count, joining].flatMap((it) => it?.charges ?? []);
    const final = charges.filter(({ heldUntil }) => !(heldUntil > now));
    return { used: weigh(charges, terms, now), final: weigh(final, terms, now) };
  }

  /** Returns the charge, if there are units. A request that takes none may still tell the ledger of its anchor. */
  charge(terms, units, heldUntil = 0) {
    const now = this.clock();
    const { counts, place, period, joining, isRenewed, ...found } = this.find(terms);
    if (units === 0 && !found.count && !joining) return undefined;
    const count = found.count ?? { charges: [], ...period, anchor: terms.anchor };
    counts[place] = count;
    if (!found.count && terms.rule.anchor === 'first-request') this.tally('anchor: at the first request');
    if (isRenewed) {
      this.tally('anchor: restarts the count');
      this.onRenewal(terms);
    }
    if (joining) {
      this.tally('anchor: joins a count that had none');
      count.charges.push(...joining.charges);
      counts.plain = undefined;
    }
    if (found.count && place === 'anchored') this.keep(count, terms.anchor, period);
    if (units === 0) return undefined;
    const charge = { at: now, units, heldUntil };
    count.charges.push(charge);
    count.writtenAt = now;
    if (terms.rule.algorithm === 'sliding-log') {
      const entries = count.charges.filter((it) => it.units > 0 && it.at > now - msOf(terms.window));
      const moments = new Set(entries.map(({ at }) => at));
      if (moments.size > Math.max(1, terms.limit)) throw new KnownGap('a log past its limit');
    }
    return charge;
  }

  /** Without a charge to return them to, the units come off the total. */
  refund(terms, units, charge = undefined) {
    const count = charge ? this.countWith(terms, charge) : this.find(terms).count;
    if (!count) return;
    count.writtenAt = this.clock();
    if (charge) charge.units -= units;
    else count.charges.push({ at: 0, units: -units });
    if (sum(count.charges) <= 0) count.end = 0;
  }

  release(terms, charge) {
    if (this.isHeld(terms, charge)) this.countWith(terms, charge).writtenAt = this.clock();
    charge.heldUntil = 0;
  }

  isHeld(terms, charge) {
    return charge.heldUntil > this.clock() && this.countWith(terms, charge) !== undefined;
  }

  countWith(terms, charge) {
    return Object.values(this.liveCounts(terms)).find((it) => it?.charges.includes(charge));
  }

  keep(count, anchor, { start, end }) {
    if (anchor === undefined) return this.tally('anchor: missing');
    const newerMs = anchor - count.anchor;
    if (newerMs < -MINUTE) return this.tally('anchor: stale');
    if (newerMs <= MINUTE) return newerMs !== 0 && this.tally('anchor: within a minute');
    this.tally('anchor: moved');
    if (end >= count.end - MINUTE) Object.assign(count, { anchor, start, end });
  }

  /** The count that a request meets. One without an anchor joins it if it was charged or settled in this period. */
  find(terms) {
    const now = this.clock();
    const counts = this.liveCounts(terms);
    const { plain, anchored } = counts;
    if (!isFixed(terms)) return { counts, place: 'plain', count: plain, period: { end: Number.POSITIVE_INFINITY } };
    const anchor = terms.window.startsWith('calendar') ? terms.anchor : undefined;
    const startsNow = terms.rule.anchor === 'first-request' && terms.window !== 'never';
    const period = startsNow ? { start: now, end: now + msOf(terms.window) } : periodOf(terms.window, anchor, now);
    if (anchor === undefined)
      return { counts, period, place: anchored ? 'anchored' : 'plain', count: anchored ?? plain };
    const isNewer = anchored && anchor > anchored.anchor + MINUTE;
    const isRenewed = isNewer && period.start > anchored.start + MINUTE;
    if (isNewer && terms.window === 'calendar-month' && isBlurredByShortMonth(anchored, { ...period, anchor })) {
      throw new KnownGap('a renewal at the end of a month');
    }
    const joining = plain?.writtenAt >= period.start ? plain : undefined;
    return { counts, period, place: 'anchored', count: isRenewed ? undefined : anchored, joining, isRenewed };
  }

  liveCounts(terms) {
    const byWindow = this.counts.get(nameOf(terms)) ?? new Map();
    const counts = byWindow.get(terms.window) ?? {};
    this.counts.set(nameOf(terms), byWindow.set(terms.window, counts));
    for (const place in counts) if (counts[place]?.end <= this.clock()) counts[place] = undefined;
    return counts;
  }
}
