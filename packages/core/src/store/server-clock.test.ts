import { expect, test } from 'vitest';
import { ServerClock } from './server-clock.js';

const OFFSET = 1_000_000;

/** A call sent at local time `sentAt`, which runs `outMs` later, and is read `backMs` after that. */
const reading = (sentAt, outMs, backMs, offset = OFFSET) => ({
  serverTime: offset + sentAt + outMs,
  sentAt,
  receivedAt: sentAt + outMs + backMs,
});

test.each([
  ['a near server', [reading(0, 1, 1)], 99],
  ['a distant one', [reading(0, 40, 40)], 91],
  ['replies that are all read late', [reading(0, 1, 300), reading(400, 1, 200)], 52],
  ['a server that froze once', [reading(0, 1, 1), reading(10, 900, 1)], 99],
  ['a frozen server, then a busy process', [reading(0, 900, 1), reading(1000, 1, 300)], 99],
  ['a drift that shows after a freeze', [reading(0, 1, 1, OFFSET - 10), reading(10, 900, 1)], 99],
  ['a clock set back while busy', [reading(0, 1, 1, OFFSET + 5000), reading(10, 1, 300)], 99],
])('a call with 100 ms gets most of them and no more, after %s', (_, [first, ...others], expected) => {
  const clock = new ServerClock(first);
  for (const it of others) clock.narrow(it);
  expect(clock.deadlineOf(5000, 100) - 5000 - OFFSET).toBe(expected);
});

test('a clock set forward by less than the stall is followed once a call has been found late', () => {
  const clock = new ServerClock(reading(0, 1, 300, OFFSET - 200));
  const late = reading(400, 1, 300);
  clock.narrow(late);
  expect(clock.deadlineOf(5000, 100)).toBeLessThan(5000 + OFFSET);
  clock.widen(late.serverTime, late.sentAt);
  expect(clock.deadlineOf(5000, 100) - 5000 - OFFSET).toBe(52);
});
