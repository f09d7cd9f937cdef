import { afterPendingIo } from '../../async/timers.js';
import { ALL_OR_NOTHING, type Answer, type Check, type Deadline, type Verdict } from '../../contract.js';
import { ALGORITHMS } from './cases.js';
import { type Cases, expectFields, PATIENCE_MS, START, type Trial, termsOf } from './trial.js';

const WAVES = 4;
const CALLS_PER_WAVE = 300;
const EXPIRED: Deadline = { remainingMs: () => 0 };
/** A store may drop a late call without a word, since nobody waits for it. */
const SILENCE_MS = 500;
/** More than a store that never waits for anything needs to answer through its promises. */
const MICROTASKS = 100;

async function settlesWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeUp = new Promise<false>((resolve) => {
    timer = setTimeout(resolve, ms, false);
  });
  const settled = await Promise.race([Promise.allSettled([work]), timeUp]);
  clearTimeout(timer);
  return settled !== false;
}

async function allAnswered<Result>(calls: readonly Promise<Result>[], where: string): Promise<Result[]> {
  const all = Promise.all(calls);
  if (await settlesWithin(PATIENCE_MS, all)) return all;
  throw new Error(`${where}: a call is still waiting, expected an answer within ${PATIENCE_MS} ms`);
}

/** Deadlines pass between turns of the event loop, so a store that answers within its caller's turn is never late. */
async function tookATurn(call: () => Answer<unknown>): Promise<boolean> {
  let settled = false;
  const ended = Promise.allSettled([(async () => call())()]).then(() => {
    settled = true;
  });
  for (let i = 0; i < MICROTASKS && !settled; i++) await undefined;
  if (settled) return false;
  await settlesWithin(SILENCE_MS, ended);
  return true;
}

/** `charge` tries to take one unit, too late. */
async function expectNoCharge(trial: Trial, name: string, charge: (check: Check) => Answer<unknown>): Promise<void> {
  const terms = termsOf('fixed-window', 9, {}, name);
  // The store is connected and warm, so nothing but the deadline holds the next call back.
  await trial.take(0, terms);
  if (await tookATurn(() => charge(trial.check(terms)))) {
    expectFields(await trial.take(0, terms), { used: 2 }, `after a late ${name}`);
  }
}

/** Calls that overlap, or come too late. */
export const TIMING_CASES: Cases = {
  async 'requests at the same moment get exactly the limit'(trial) {
    for (const algorithm of ALGORITHMS) {
      const terms = termsOf(algorithm, 25);
      const verdicts = await Promise.all(Array.from({ length: 100 }, () => trial.take(0, terms)));
      const passed = verdicts.filter(({ outcome }) => outcome === 'passed').length;
      expectFields({ passed }, { passed: 25 }, algorithm);
    }
  },

  async 'calls that name the same counters in opposite orders are all answered and counted'(trial) {
    const checks = ['a', 'b', 'c'].map((name) => trial.check(termsOf('fixed-window', 100, {}, name), name));
    const calls = Array.from({ length: 40 }, (_, i): Promise<unknown> => {
      const ordered = i % 2 === 0 ? checks : [...checks].reverse();
      if (i % 4 < 2) return trial.takeAll(0, ordered);
      return trial.amend(0, ...ordered.map((check) => ({ action: 'charge', check, amount: 1 }) as const));
    });
    await allAnswered(calls, 'opposite orders');
    for (const { terms, key } of checks) expectFields(await trial.take(0, terms, key), { used: 41 }, `counter ${key}`);
  },

  async 'a burst is answered whole, and each unit goes to one request'(trial) {
    const [roomy, tight] = [termsOf('sliding-window', 10_000), termsOf('bucket', 400)];
    const waves: Promise<Verdict[][]>[] = [];
    // The later waves come while the store is at work on the earlier, and the limit is reached in the second.
    for (let wave = 0; wave < WAVES; wave++) {
      const take = () => trial.takeAll(0, [trial.check(roomy), trial.check(tight)]);
      const calls = Promise.all(Array.from({ length: CALLS_PER_WAVE }, take));
      waves.push(calls);
      await Promise.race([calls, new Promise<void>((resolve) => afterPendingIo(resolve))]);
    }
    const verdicts = (await allAnswered(waves, 'the burst')).flat().map(([, verdict]) => verdict as Verdict);
    const counts = verdicts.filter(({ outcome }) => outcome === 'passed').map(({ used }) => used);
    const found = { passed: counts.length, distinctCounts: new Set(counts).size };
    expectFields(found, { passed: 400, distinctCounts: 400 }, 'the burst');
    expectFields(await trial.take(0, roomy), { used: 401 }, 'the rule that refused nobody');
  },

  async 'a call whose deadline has passed changes nothing'(trial) {
    const { store } = trial;
    await expectNoCharge(trial, 'take', (check) => store.take([check], ALL_OR_NOTHING, START, EXPIRED));
    await expectNoCharge(trial, 'amend', (check) =>
      store.amend([{ action: 'charge', check, amount: 1 }], START, EXPIRED),
    );
  },
};
