import { expect, test } from 'vitest';
import { amendCounter, amendInBulk, inBulks } from './amend.js';
import { Counter } from './counter.js';
import { takeFromCounters } from './take.js';

const START = Date.UTC(2026, 0, 1);
const NO_STUBS = { addStub: () => false, removeStub: () => undefined };

function setUp(algorithm, limit, cost) {
  const zone = { algorithm, windowMs: algorithm === 'concurrency' ? 0 : 1000 };
  const amounts = { limit, capacity: limit, need: cost, charge: cost };
  const terms = { zone, ...amounts, delayAfter: -1, blockMs: 0, leaseMs: 5000, countRefused: false, role: 'enforced' };
  const counter = new Counter();
  const take = (at, ticket, peek = false) =>
    takeFromCounters([counter], [{ terms, ticket }], { inOrder: false, peek }, START + at)[0];
  const amendment = (action, ticket, rest) => ({ action, check: { terms, ticket }, ...rest });
  return { counter, take, amendment };
}

test.each([
  ['fixed-window', 'refund', 999, 1],
  ['fixed-window', 'refund', 1000, 0],
  ['fixed-window', 'charge', 999, 7],
  ['fixed-window', 'clear', 999, 0],
  ['fixed-window', 'release', 999, 4],
  ['sliding-window', 'refund', 1000, 1],
  ['sliding-window', 'charge', 1500, 5],
  ['sliding-log', 'refund', 999, 1],
  ['sliding-log', 'charge', 1000, 3],
  ['bucket', 'refund', 0, 1],
  ['bucket', 'refund', 500, 0],
  ['bucket', 'charge', 250, 6],
  ['concurrency', 'release', 1, 0],
  ['concurrency', 'renew', 4999, 4],
  ['concurrency', 'renew', 5000, 0],
])('%s with 4 units taken: a %s of 3 at %i ms leaves %i in use', (algorithm, action, at, used) => {
  const { counter, take, amendment } = setUp(algorithm, 4, 4);
  amendCounter(counter, amendment(action, 1, { amount: 3, origin: take(0, 1) }), START + at);
  expect(take(at, 2, true).used).toBe(used);
});

test('in bulk, a release is final whatever the order, and the holds stay ordered by their end', () => {
  const { counter, take, amendment } = setUp('concurrency', 9, 1);
  for (const ticket of [1, 2, 3, 4]) take(ticket, ticket);
  const actions = ['renew 1', 'release 2', 'renew 2', 'renew 3', 'release 3', 'release 3', 'renew 7'];
  const amendments = actions.map((it) => it.split(' ')).map(([action, ticket]) => amendment(action, Number(ticket)));
  amendInBulk(counter, amendments, START + 100, NO_STUBS);
  expect(counter).toMatchObject({ used: 2, endsAt: START + 5100, holds: [{ ticket: 4 }, { ticket: 1 }] });
});

test('a bulk ends at another action, counter or lease, and is only for slots', () => {
  const of = (action, key = 'k', name = 'z', leaseMs = 1, algorithm = 'concurrency') => ({
    action,
    check: { key, terms: { zone: { name, algorithm }, leaseMs } },
  });
  const sizes = (...amendments) => inBulks(amendments).map((bulk) => bulk.length);
  expect(sizes(of('renew'), of('release'), of('refund'), of('refund'), of('release'))).toEqual([2, 1, 1, 1]);
  for (const other of [of('renew', 'other'), of('renew', 'k', 'other'), of('renew', 'k', 'z', 2)]) {
    expect(sizes(of('renew'), other, other)).toEqual([1, 2]);
  }
  const reservation = of('renew', 'k', 'z', 1, 'bucket');
  expect(sizes(reservation, reservation)).toEqual([1, 1]);
});

test('500 renewals look at each of 10,000 holds once', () => {
  const { counter, take, amendment } = setUp('concurrency', 10_000, 1);
  for (let ticket = 1; ticket <= 10_000; ticket++) take(0, ticket);
  let looks = 0;
  const get = (hold, name) => (name === 'ticket' ? ++looks && hold.ticket : hold[name]);
  counter.holds = counter.holds.map((hold) => new Proxy(hold, { get }));
  const renewals = Array.from({ length: 500 }, (_, i) => amendment('renew', 10_000 - i));
  amendInBulk(counter, renewals, START + 1000, NO_STUBS);
  expect(looks).toBeLessThanOrEqual(10_500);
  expect(take(5000, 0, true).used).toBe(500);
});
