import { ALL_OR_NOTHING, type Answer, type Check, type Deadline } from '../../contract.js';
import { type Cases, expectFields, START, settlesWithin, type Trial, termsOf } from './trial.js';

const EXPIRED: Deadline = { remainingMs: () => 0 };
/** A store may drop a late call without a word, since nobody waits for it. */
const SILENCE_MS = 500;
/** More than a store that never waits for anything needs to answer through its promises. */
const MICROTASKS = 100;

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

export const DEADLINE_CASES: Cases = {
  async 'a call whose deadline has passed changes nothing'(trial) {
    const { store } = trial;
    await expectNoCharge(trial, 'take', (check) => store.take([check], ALL_OR_NOTHING, START, EXPIRED));
    await expectNoCharge(trial, 'amend', (check) =>
      store.amend([{ action: 'charge', check, amount: 1 }], START, EXPIRED),
    );
  },
};
