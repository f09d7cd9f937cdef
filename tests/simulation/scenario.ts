// Draws a scenario as plain data, so that a failing one shrinks and can be printed.
import fc from 'fast-check';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const PROCESSES = 3;
export const CUSTOMERS = ['ada', 'bob'];
/** No longer than the shortest window, and longer than all the timers of a scenario. */
export const LEASE = '5m';
export const COST_HEADER = 'x-cost';

const { constant, constantFrom: oneOf, record } = fc;
const weighted = (...pairs) => fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const sometimes = (arbitrary, oneIn = 3) => weighted([oneIn - 1, constant(undefined)], [1, arbitrary]);
const merged = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));

const small = fc.integer({ min: 1, max: 6 });
const span = oneOf('10m', '1h');
const limit = fc.oneof(
  small,
  small.map((free) => ({ by: 'attr.plan', values: { free, pro: 8, top: 'unlimited', suspended: 0 }, default: 2 })),
  constant({ from: 'attr.quota', default: 2 }),
);
const window = weighted(
  [2, span],
  [1, constant({ by: 'attr.plan', values: { pro: '1h' }, default: '10m' })],
  [1, constant({ from: 'attr.span', default: '10m' })],
);
const calendar = oneOf('calendar-day', 'calendar-month');

const countWhen = oneOf({ status: 401 }, { status: '2xx' }).map((it) => ({ countWhen: it, lease: LEASE }));
const pricing = weighted(
  [3, constant({})],
  [1, constant({ cost: 2 })],
  [1, countWhen],
  [2, record({ cost: constant('reported'), reserve: oneOf(1, 2, 3), lease: constant(LEASE) })],
  [1, constant({ cost: { responseHeader: COST_HEADER }, lease: LEASE })],
);
const fixed = record({ algorithm: constant('fixed-window'), limit, notifyAt: oneOf(undefined, [0.5, 1], [0.5, 1]) });
const counting = merged(pricing, record({ countUnlimited: fc.boolean() }));
const blockAfter = oneOf({}, {}, { blockAfter: 2 }, { blockAfter: 3 });
const rule = merged(
  weighted(
    [2, merged(fixed, counting, record({ window }))],
    [2, merged(fixed, counting, record({ window, anchor: constant('first-request') }))],
    [2, merged(fixed, counting, record({ window: constant('never') }))],
    [3, merged(fixed, counting, record({ window: calendar, anchor: constant('attr.since') }))],
    [2, merged(record({ algorithm: oneOf('sliding-log', 'sliding-window'), limit, window }), counting)],
    [1, merged(record({ limit: constant(1), window }), fc.oneof(constant({}), countWhen))],
  ),
  weighted(
    [1, constant({})],
    [1, merged(oneOf({ blockFor: '15m' }, { blockFor: ['1m', '20m', '2h'], forgetAfter: '1h' }), blockAfter)],
  ),
  record({
    dryRun: sometimes(constant(true), 8),
    onStoreFailure: sometimes(oneOf('open', 'closed'), 4),
    onLookupFailure: sometimes(constant('open')),
  }),
);

// Most steps are about one customer and one rule, so that they meet.
const customer = oneOf('ada', 'ada', 'ada', 'ada', 'bob');
const process = oneOf(0, 0, 1, 1, 2);
const target = { customer, rule: oneOf(0, 0, 0, 1, 2) };
/** What a cache makes of the customer's record. */
const reading = record({
  isStale: sometimes(constant(true), 6),
  anchorAs: oneOf('ms', 'ms', 'seconds', 'date', 'missing'),
  jitterMs: oneOf(0, 0, 123, -123, 29_000, -29_000),
});
const callFault = oneOf('rejected', 'lost', 'late');
const response = record({
  status: oneOf(200, 200, 401, 500),
  reported: sometimes(fc.nat(5), 2),
  header: oneOf(undefined, '1', '2.5', '3.0', ['1', '4'], '2, 1', '2000000'),
  fault: sometimes(callFault, 6),
});
const step = (kind, fields) => record({ kind: constant(kind), ...fields });

const steps = weighted(
  [
    30,
    step('request', {
      process,
      customer,
      reading,
      lookup: sometimes(record({ name: oneOf('plan', 'quota', 'span', 'since'), fault: oneOf('failed', 'late') }), 6),
      call: sometimes(record({ mount: fc.nat(1), fault: callFault }), 7),
      // Without one, the request stays in flight.
      response: weighted([1, constant(undefined)], [3, response]),
    }),
  ],
  [4, step('respond', { place: fc.nat(3), response })],
  [2, step('burst', { ...target, reading, size: fc.integer({ min: 2, max: 8 }) })],
  [6, step('wait', { ms: oneOf(5000, 5000, MINUTE, MINUTE, 4 * MINUTE, 10 * MINUTE, HOUR, 9 * HOUR, DAY, 17 * DAY) })],
  [3, step('outage', { process: sometimes(process, 2) })],
  [4, step('recovery', { stumble: sometimes(record({ after: fc.nat(2), fault: callFault }), 2) })],
  [2, step('block', { ...target, process, ms: oneOf(MINUTE, 30 * MINUTE, 2 * DAY), fault: sometimes(callFault, 5) })],
  [3, step('lift', { ...target, process, how: oneOf('unblock', 'unblock', 'reset') })],
  [2, step('adjust', { ...target, reading, units: oneOf(1, 2, 4, -1, -3) })],
  [
    3,
    step('customer', {
      customer,
      change: fc.oneof(
        record({ plan: oneOf('free', 'free', 'pro', 'top', 'suspended', undefined) }),
        record({ quota: oneOf(1, 3, 3.7, '6', 9, 0, 'unlimited', undefined) }),
        record({ span: sometimes(span, 2) }),
      ),
    }),
  ],
  [2, step('subscription', { customer, how: oneOf('renew', 'move to the end') })],
  [
    2,
    step('override', {
      ...target,
      forMs: sometimes(oneOf(MINUTE, HOUR)),
      override: oneOf(
        undefined,
        { limit: 2 },
        { limit: 9 },
        { limit: 0 },
        { limit: 'unlimited' },
        { window: '20m' },
        { window: '20m', limit: 2 },
        { address: 0 },
        { address: 'unlimited' },
      ),
    }),
  ],
  [
    2,
    step('rules', {
      rule: target.rule,
      change: fc.oneof(record({ limit }), record({ window }), record({ dryRun: fc.boolean() })),
    }),
  ],
);

export const scenario = fc.noBias(
  record({
    rules: fc.array(rule, { minLength: 1, maxLength: 3 }),
    combine: oneOf('all-or-nothing', 'in-order'),
    mounts: oneOf('one', 'apart', 'overlapping'),
    anchor: oneOf('2025-10-31T09:30:00Z', '2025-12-01T00:30:00Z', '2025-06-15T23:30:00Z'),
    steps: fc.array(steps, { maxLength: 80, size: 'max' }),
  }),
);
