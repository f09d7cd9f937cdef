import { ALL_TIME, END_OF_TIME, type Terms } from '../../contract.js';
import { type Cases, expectFields, START, termsOf } from './trial.js';

/** Months begin at midnight five hours west of Greenwich, so that a store which works them out in UTC fails. */
const OFFSET_MS = 5 * 3_600_000;

function monthStart(time: number, monthsLater: number): number {
  const local = new Date(time - OFFSET_MS);
  return Date.UTC(local.getUTCFullYear(), local.getUTCMonth() + monthsLater) + OFFSET_MS;
}

/** The terms of a monthly quota of 2, from a caller whose clock shows `time`. */
function monthlyTerms(time: number, name = 'quota'): Terms {
  const terms = termsOf('fixed-window', 2, {}, name);
  return {
    ...terms,
    zone: { ...terms.zone, windowMs: 0 },
    windowBounds: [monthStart(time, -1), monthStart(time, 0), monthStart(time, 1), monthStart(time, 2)],
  };
}

function balanceTerms(limit: number, need: number): Terms {
  const terms = termsOf('fixed-window', limit, { need, windowBounds: ALL_TIME }, 'balance');
  return { ...terms, zone: { ...terms.zone, windowMs: 0, isBalance: true } };
}

const CENTURY_MS = 100 * 365 * 86_400_000;
const JANUARY = Date.UTC(2026, 0) + OFFSET_MS;
const FEBRUARY = Date.UTC(2026, 1) + OFFSET_MS;
const MARCH = Date.UTC(2026, 2) + OFFSET_MS;

export const CALENDAR_CASES: Cases = {
  async 'a calendar window ends with its month, however long that is'(trial) {
    const steps = [
      [JANUARY, { outcome: 'passed', remaining: 1, waitMs: FEBRUARY - JANUARY }],
      [FEBRUARY - 2, { outcome: 'passed', remaining: 0, waitMs: 2 }],
      [FEBRUARY - 1, { outcome: 'limited', waitMs: 1 }],
      [FEBRUARY, { outcome: 'passed', remaining: 1, waitMs: MARCH - FEBRUARY }],
    ] as const;
    for (const [time, expected] of steps) {
      expectFields(await trial.take(time - START, monthlyTerms(time)), expected, new Date(time).toISOString());
    }
  },

  async "the store's time chooses the calendar window, when the caller's is in the next or the last"(trial) {
    const early = await trial.take(FEBRUARY - 1 - START, monthlyTerms(FEBRUARY, 'early'));
    expectFields(early, { waitMs: 1 }, 'a store that is behind');
    const late = await trial.take(FEBRUARY - START, monthlyTerms(FEBRUARY - 1, 'late'));
    expectFields(late, { waitMs: MARCH - FEBRUARY }, 'a store that is ahead');

    const storeTime = (await trial.take(undefined, termsOf('fixed-window', 1))).now;
    const { now, waitMs } = await trial.take(undefined, monthlyTerms(storeTime));
    expectFields({ windowEnd: now + waitMs }, { windowEnd: monthStart(now, 1) }, "by the store's own clock");
  },

  async 'a balance never resets, and is exact up to 10^15'(trial) {
    expectFields(await trial.take(0, balanceTerms(1e15, 1e15 - 1)), { outcome: 'passed', remaining: 1 }, 'at first');
    const spent = { outcome: 'limited', used: 1e15 - 1, waitMs: END_OF_TIME - START - CENTURY_MS } as const;
    expectFields(await trial.take(CENTURY_MS, balanceTerms(1e15, 2)), spent, 'a century later');
    const toppedUp = await trial.take(CENTURY_MS, balanceTerms(1e15 + 1, 2));
    expectFields(toppedUp, { outcome: 'passed', remaining: 0 }, 'under a higher limit');
  },

  async 'a later charge begins a calendar window too'(trial) {
    const terms = monthlyTerms(JANUARY);
    await trial.amend(JANUARY - START, { action: 'charge', check: trial.check(terms), amount: 2 });
    const verdict = await trial.take(JANUARY - START, terms);
    expectFields(verdict, { outcome: 'limited', waitMs: FEBRUARY - JANUARY }, 'after the charge');
  },
};
