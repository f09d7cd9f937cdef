import { withCompanions } from '../../algorithms/companions.js';
import { ALL_OR_NOTHING, PEEK, type Terms, type Zone } from '../../contract.js';
import { type Cases, expectFields, termsOf } from './trial.js';

export const ALGORITHMS: readonly Zone['algorithm'][] = [
  'fixed-window',
  'sliding-window',
  'sliding-log',
  'bucket',
  'concurrency',
];
const TIMED = ALGORITHMS.filter((algorithm) => algorithm !== 'concurrency');
const PASSED = { outcome: 'passed' } as const;
const limited = (waitMs: number) => ({ outcome: 'limited', waitMs, charged: 0 }) as const;

/** What each behaviour looks like, with figures worked out from the contract. */
export const CASES: Cases = {
  'a fixed window is aligned to the epoch': (trial) =>
    trial.timeline(termsOf('fixed-window', 2), [
      [400, { ...PASSED, remaining: 1, waitMs: 600 }],
      [500, { ...PASSED, remaining: 0 }],
      [999, limited(1)],
      [1000, { ...PASSED, remaining: 1, waitMs: 1000 }],
    ]),

  'a fixed window can start at its first charge': (trial) =>
    trial.timeline(termsOf('fixed-window', 2, { startsAtCharge: true }), [
      [400, { ...PASSED, remaining: 1, waitMs: 1000 }],
      [1100, { ...PASSED, remaining: 0, waitMs: 300 }],
      [1399, limited(1)],
      [1400, { ...PASSED, remaining: 1, waitMs: 1000 }],
      [7777, { ...PASSED, remaining: 1, waitMs: 1000 }],
    ]),

  'a sliding window weighs the previous window': (trial) =>
    trial.timeline(termsOf('sliding-window', 2), [
      [0, PASSED],
      [0, PASSED],
      [1000, limited(1)],
      [1001, { ...PASSED, remaining: 0 }],
      [1001, limited(500)],
      [1501, PASSED],
    ]),

  'a sliding log forgets each entry one window later': (trial) =>
    trial.timeline(termsOf('sliding-log', 2), [
      [100, { ...PASSED, waitMs: 1000 }],
      [700, { ...PASSED, waitMs: 400 }],
      [1099, limited(1)],
      [1100, PASSED],
      [1100, limited(600)],
    ]),

  'a bucket refills without losing the remainder': (trial) =>
    trial.timeline(termsOf('bucket', 3, { capacity: 2 }), [
      [0, PASSED],
      [0, PASSED],
      [333, limited(1)],
      [334, PASSED],
      [667, PASSED],
      [999, limited(1)],
      [1000, PASSED],
    ]),

  'a bucket delays the excess beyond delayAfter': (trial) =>
    trial.timeline(termsOf('bucket', 5, { capacity: 4, delayAfter: 1 }), [
      [0, { ...PASSED, delayMs: 0 }],
      [0, { ...PASSED, delayMs: 0 }],
      [0, { ...PASSED, delayMs: 200 }],
      [0, { ...PASSED, delayMs: 400 }],
      [0, limited(200)],
    ]),

  'a block outlasts the window, and refusals do not extend it': (trial) =>
    trial.timeline(termsOf('fixed-window', 1, { blockMs: 5000 }), [
      [0, PASSED],
      [10, limited(5000)],
      [5009, { outcome: 'blocked', waitMs: 1 }],
      [5010, PASSED],
    ]),

  async 'a block can wait for the second refusal of a window, which no peek is'(trial) {
    const side = (companion: Terms['companion'], more?: Partial<Terms>): Terms =>
      termsOf('fixed-window', 1, { companion, need: 0, role: 'counting', ...more }, companion);
    const companions = [side('block'), side('refusals', { tolerance: { blockAfter: 2, spanMs: 0 } })];
    const checks = withCompanions([trial.check(termsOf('fixed-window', 1, { blockMs: 5000, companions }))]);
    const steps = [
      [0, ALL_OR_NOTHING, PASSED],
      [0, PEEK, limited(1000)],
      [0, ALL_OR_NOTHING, limited(1000)],
      [1000, ALL_OR_NOTHING, PASSED],
      [1000, ALL_OR_NOTHING, limited(1000)],
      [1000, ALL_OR_NOTHING, limited(5000)],
      [5999, ALL_OR_NOTHING, { outcome: 'blocked', waitMs: 1 }],
    ] as const;
    for (const [i, [at, mode, expected]] of steps.entries()) {
      expectFields((await trial.takeAll(at, checks, mode))[0], expected, `step ${i + 1}, at ${at} ms`);
    }
  },

  async 'a clock that steps back grants nothing'(trial) {
    for (const algorithm of TIMED) {
      await trial.timeline(termsOf(algorithm, 1), [
        [5000, PASSED],
        [2000, { outcome: 'limited' }],
      ]);
    }
  },

  async 'keys and zones have counters of their own'(trial) {
    const [first, second] = [termsOf('fixed-window', 1, {}, 'a'), termsOf('fixed-window', 1, {}, 'b')];
    for (const key of ['x', 'X', 'x,y', 'x'.repeat(256)]) {
      for (const terms of [first, second])
        expectFields(await trial.take(0, terms, key), PASSED, `${terms.zone.name} ${key}`);
    }
  },

  async 'a refusal cancels the charges of the other checks, unless they are taken in order'(trial) {
    const [roomy, tight] = [termsOf('sliding-log', 9, {}, 'roomy'), termsOf('bucket', 1, {}, 'tight')];
    const checks = [trial.check(roomy, 'a'), trial.check(tight, 'b'), trial.check(roomy, 'c')];
    await trial.takeAll(0, checks);
    expectFields((await trial.takeAll(0, checks))[0], { ...PASSED, charged: 0, used: 1 }, 'all or nothing');
    const inOrder = await trial.takeAll(0, checks, { inOrder: true, peek: false });
    expectFields({ verdicts: inOrder.length }, { verdicts: 2 }, 'in order');
    expectFields(inOrder[0], { charged: 1, used: 2 }, 'the check before the refusal');
    expectFields(await trial.take(0, roomy, 'c'), { used: 2 }, 'the check after it');
  },

  async 'a peek changes nothing'(trial) {
    for (const algorithm of ALGORITHMS) {
      const terms = termsOf(algorithm, 1, { blockMs: 5000 });
      const peek = async () => (await trial.takeAll(0, [trial.check(terms)], { inOrder: false, peek: true }))[0];
      expectFields(await peek(), { ...PASSED, remaining: 1 }, algorithm);
      expectFields(await trial.take(0, terms), PASSED, algorithm);
      for (let i = 0; i < 2; i++) expectFields(await peek(), { outcome: 'limited' }, algorithm);
    }
  },

  async 'reserved units crowd others out until they are refunded'(trial) {
    for (const algorithm of TIMED) {
      const terms = termsOf(algorithm, 1, { leaseMs: 5000 });
      const check = trial.check(terms);
      const [origin] = await trial.takeAll(0, [check]);
      expectFields(await trial.take(1, terms), { outcome: 'crowded', waitMs: 1000 }, algorithm);
      await trial.amend(2, { action: 'release', check }, { action: 'refund', check, amount: 1, origin });
      expectFields(await trial.take(3, terms), PASSED, algorithm);
    }
  },

  async 'a late refund does not reach a later charge'(trial) {
    for (const algorithm of TIMED) {
      const terms = termsOf(algorithm, 1, { leaseMs: 5000 });
      const check = trial.check(terms);
      const [origin] = await trial.takeAll(0, [check]);
      await trial.take(3000, terms);
      await trial.amend(3000, { action: 'refund', check, amount: 1, origin });
      expectFields(await trial.take(3000, terms), { used: 1, charged: 0 }, algorithm);
    }
  },

  async 'a slot is free when it is released, or when its lease is not renewed'(trial) {
    const terms = termsOf('concurrency', 1);
    const [first, second] = [trial.check(terms), trial.check(terms)];
    await trial.takeAll(0, [first]);
    await trial.amend(1, { action: 'release', check: first });
    expectFields((await trial.takeAll(1, [second]))[0], PASSED, 'after a release');
    await trial.amend(4000, { action: 'release', check: first }, { action: 'renew', check: second });
    await trial.timeline(terms, [
      [8999, limited(1000)],
      [9000, PASSED],
    ]);
  },

  async 'unblock keeps the count, and reset clears both'(trial) {
    const terms = termsOf('sliding-log', 2);
    const check = trial.check(terms);
    const found = async (action: 'unblock' | 'reset') => (await trial.amend(0, { action, check }))[0];
    await trial.take(0, terms);
    await trial.amend(0, { action: 'block', check, amount: 9000 });
    expectFields(await trial.take(0, terms), { outcome: 'blocked', waitMs: 9000 }, 'blocked');
    expectFields(await found('unblock'), { found: true }, 'unblock');
    expectFields(await found('unblock'), { found: false }, 'unblock again');
    expectFields(await trial.take(0, terms), { ...PASSED, used: 2 }, 'unblocked');
    expectFields(await found('reset'), { found: true }, 'reset');
    expectFields(await found('reset'), { found: false }, 'reset again');
  },

  async 'without a given time, the store uses its own'(trial) {
    const { now, waitMs } = await trial.take(undefined, termsOf('fixed-window', 1));
    if (!(now > Date.UTC(2020, 0, 1))) throw new Error(`now is ${now}, expected epoch ms`);
    expectFields({ windowEnd: (now + waitMs) % 1000 }, { windowEnd: 0 }, 'the end of the window');
  },
};
