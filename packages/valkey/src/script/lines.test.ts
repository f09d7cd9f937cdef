import { expect, test, vi } from 'vitest';
import { Held } from './held.js';
import { Lines } from './lines.js';

/** A server that answers when it is told to. */
function setUp() {
  const server = { sent: [], isPrompt: false, isDown: false, now: 1000 };
  const wishes = new Map();
  const send = (request) => (server.isDown ? request.end(false) : server.sent.push(request));
  const lines = new Lines({ send, isPrompt: () => server.isPrompt, localTime: () => server.now });
  const ended = [];
  function ask(key, count) {
    for (let place = 0; place < count; place++) {
      const entrance = lines.entranceFor([{ key }]);
      const end = (wasAnswered) => ended.push(place) && entrance.leave(wasAnswered);
      entrance.join({ key, end, deadline: { extend: (...wish) => wishes.set(key, wish) } });
    }
  }
  /** Gives how many there were. */
  const answerAll = () => server.sent.splice(0).map((request) => request.end(true)).length;
  return { server, lines, wishes, ended, ask, answerAll };
}

test('a burst goes in order, more at a time while the server keeps up and fewer once it does not', () => {
  const { server, ended, ask, answerAll } = setUp();
  ask('busy', 3000);
  const trips = [false, true, true, true, false, false, false, false].map((isPrompt) => {
    server.isPrompt = isPrompt;
    return answerAll();
  });
  expect(trips).toEqual([112, 96, 192, 384, 768, 384, 192, 96]);
  while (answerAll() > 0);
  expect(ended).toEqual(Array.from({ length: 3000 }, (_, place) => place));
});

test('clients whose keys end alike do not wait for each other', () => {
  const { server, ask } = setUp();
  ask('10.0.0.1', 1000);
  ask('20.0.0.1', 50);
  expect(server.sent.filter(({ key }) => key === '20.0.0.1')).toHaveLength(50);
});

test('a burst waits as long as its own server answers, up to ten seconds', () => {
  const { server, wishes, ask } = setUp();
  ask('on a dead shard', 500);
  server.sent.length = 0;
  ask('busy', 500);
  const seen = [3000, 20_000].map((now) => {
    server.now = now;
    server.sent.pop().end(true);
    return [...wishes];
  });
  expect(seen).toEqual([[['busy', [2000, true]]], [['busy', [10_000, true]]]]);
});

test('a burst whose requests all wait for room stands behind the others, and keeps its line from failing', () => {
  const { server, wishes, ask } = setUp();
  ask('busy', 500);
  ask('other', 1);
  const held = new Held();
  held.add(server.sent);
  wishes.set = vi.fn();
  held.serverAnswered(3000);
  expect(wishes.set.mock.calls.length).toBeGreaterThanOrEqual(500 - 32);
  expect(new Set(wishes.set.mock.calls.map(String))).toEqual(new Set(['busy,2000,true']));
  expect(held.takeNext().map(({ key }) => key)).toEqual([...Array(32).fill('busy'), 'other']);
});

test('an outage fails a long line at once, and a store that closes sends all of it', () => {
  const { server, lines, ended, ask } = setUp();
  ask('busy', 100_000);
  server.isDown = true;
  for (const request of server.sent.splice(0)) request.end(false);
  expect(ended).toHaveLength(100_000);
  server.isDown = false;
  ask('busy', 1000);
  lines.releaseAll();
  expect(server.sent).toHaveLength(1000);
});
