import { expect, test } from 'vitest';
import { Held } from './held.js';

test('a burst for one key waits as long as the server answers, up to ten seconds', () => {
  const wishes = [];
  const request = (name) => ({ names: [name], deadline: { extend: (...wish) => wishes.push([name, ...wish]) } });
  const held = new Held();
  held.add([...Array.from({ length: 49 }, () => request('busy')), request('other')], 1000);
  for (const now of [3000, 20_000]) held.serverAnswered(now);
  expect(wishes).toEqual([
    ['busy', 2000, true],
    ['busy', 10_000, true],
  ]);
});
