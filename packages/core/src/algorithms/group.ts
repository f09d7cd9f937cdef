import type { Check, Terms, Verdict } from '../contract.js';
import { ANCHOR_SLACK_MS } from './anchor.js';
import { adoptBlock, markOf, recordBlock } from './block.js';
import { type Counter, empty } from './counter.js';
import { advance, expire } from './dispatch.js';
import { fixedWindow } from './fixed-window.js';

/** One check with its companions: what they change before it is judged, and what its verdict changes in them. */
export class Group {
  /** What to judge. */
  counter: Counter;
  check: Check;
  private block: Counter | undefined = undefined;
  private offences: Counter | undefined = undefined;
  private growth: Terms['growth'] = undefined;
  private refusals: Counter | undefined = undefined;
  private tolerance: Terms['tolerance'] = undefined;
  private twin: Counter | undefined = undefined;
  private zone: Terms['zone'];

  /** `find` gives a companion's counter, if the store was asked for it. */
  constructor(counter: Counter, check: Check, find: (terms: Terms, key: string) => Counter | undefined, now: number) {
    const { terms, key } = check;
    this.counter = counter;
    this.check = check;
    this.zone = terms.zone;
    for (const companion of terms.companions ?? []) {
      const found = find(companion, key);
      if (!found) continue;
      if (companion.companion === 'block') this.block = found;
      else if (companion.companion === 'twin') this.meetTwin(found, companion, now);
      else if (terms.blockMs === 0) continue;
      else if (companion.companion === 'offences') this.meetOffences(found, companion, now);
      else [this.refusals, this.tolerance] = [found, companion.tolerance];
    }
    if (!this.block) return;
    advance(this.counter, terms, now);
    adoptBlock(this.counter, this.block, this.zone, now);
    if (this.refusals && this.tolerance) this.tolerate(this.refusals, this.tolerance);
  }

  conclude(verdict: Verdict, now: number): Verdict {
    const { counter, block, offences, growth, refusals } = this;
    const startsBlock = verdict.outcome === 'limited' && this.check.terms.blockMs > 0;
    const until = Math.max(0, counter.blockedUntil);
    if (block && block.blockedUntil !== until) recordBlock(block, until, markOf(this.zone), now);
    if (refusals && verdict.outcome === 'limited') {
      refusals.used++;
      if (startsBlock) empty(refusals);
      refusals.changed = true;
    }
    if (offences && growth && startsBlock) {
      offences.stamp = counter.stamp;
      offences.used = Math.min(offences.used + 1, growth.stepsMs.length);
      offences.endsAt = Math.abs(counter.blockedUntil) + growth.forgetAfterMs;
      offences.changed = true;
    }
    return counter === this.twin ? { ...verdict, onTwin: true } : verdict;
  }

  /** For a check that went unasked. */
  discard(): void {
    this.counter.changed = false;
    if (this.twin) this.twin.changed = false;
  }

  /** A key has one count: under its anchor while that period runs, and otherwise by the calendar. */
  private meetTwin(twin: Counter, { zone }: Terms, now: number): void {
    const { counter, check } = this;
    const { anchor, windowBounds } = check.terms;
    if (twin.endsAt <= now) return;
    this.twin = twin;
    if (anchor === undefined) {
      this.counter = twin;
      this.zone = zone;
    } else if (twin.stamp >= (windowBounds?.[1] ?? 0)) {
      advance(counter, check.terms, now);
      fixedWindow.charge(counter, check.terms, twin.used);
      counter.generation ||= twin.generation;
      counter.holds ??= twin.holds;
      empty(twin);
      counter.changed = true;
      twin.changed = true;
    }
  }

  /** Readies the count for one more refusal, which starts no block unless it is the `blockAfter`th. */
  private tolerate(refusals: Counter, { blockAfter, spanMs }: NonNullable<Terms['tolerance']>): void {
    const { counter, check } = this;
    const end = spanMs > 0 ? counter.stamp + spanMs : counter.endsAt;
    // An anchor, which a fixed window keeps in `carry`, may have put the window's end off a little.
    const isSameWindow = Math.abs(end - refusals.endsAt) <= (counter.carry > 0 ? ANCHOR_SLACK_MS : 0);
    const isRunning = refusals.endsAt > counter.stamp && (spanMs > 0 || isSameWindow);
    refusals.stamp = counter.stamp;
    refusals.used = isRunning ? refusals.used : 0;
    // The clock may have stepped back since the first.
    refusals.endsAt = isRunning && spanMs > 0 ? Math.min(refusals.endsAt, end) : end;
    if (refusals.used + 1 < blockAfter) this.check = { ...check, terms: { ...check.terms, blockMs: 0 } };
  }

  private meetOffences(offences: Counter, { growth }: Terms, now: number): void {
    const { terms } = this.check;
    expire(offences, now);
    this.offences = offences;
    this.growth = growth;
    const blockMs = growth?.stepsMs[Math.min(offences.used, growth.stepsMs.length - 1)] ?? terms.blockMs;
    if (blockMs !== terms.blockMs) this.check = { ...this.check, terms: { ...terms, blockMs } };
  }
}
