import { Counter } from '@headgate/core/store';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fingerprint, randomSecret } from './fingerprint.ts';
import { EXPIRES_AT } from './rows.ts';
import { Table } from './table.ts';

const zone = { algorithm: 'fixed-window' };

function printOf(text, secret = { high: 1, low: 2 }) {
  const print = { high: 0, low: 0 };
  fingerprint(text, secret, print);
  return print;
}

test('a table agrees with a Map as it grows, changes and shrinks', () => {
  const burst = fc.record({
    removes: fc.boolean(),
    from: fc.nat(2500),
    count: fc.nat(2500),
    endsAt: fc.integer({ min: 1, max: 99 }),
  });
  const agrees = (bursts, indexCount) => {
    const table = new Table(5000, indexCount);
    const model = new Map();
    for (const { removes, from, count, endsAt } of bursts) {
      for (let key = from; key < from + count; key++) {
        const print = printOf(String(key));
        const row = table.find(print);
        if (row >= 0 !== model.has(key)) throw new Error(`key ${key} is at row ${row}`);
        // Some have a block, which is kept beside the row.
        const counter = Object.assign(new Counter(), {
          used: key,
          endsAt: endsAt + (key % 50),
          blockedUntil: key % 7 ? 0 : 1,
        });
        if (removes) model.delete(key);
        else model.set(key, counter);
        if (removes && row >= 0) table.remove(row);
        else if (row >= 0) table.update(row, counter, 0);
        else if (!removes) table.add(print, counter, 0);
      }
      if (model.size === 0) continue;
      let lowest = -1;
      while (lowest < 0) lowest = table.expiries.probe();
      expect(table.rows.get(lowest, EXPIRES_AT)).toBe(Math.min(...[...model.values()].map((it) => it.endsAt)));
    }
    const loaded = [...model.keys()].map((key) => {
      const counter = new Counter();
      table.rows.load(table.find(printOf(String(key))), zone, counter);
      return counter;
    });
    expect(table.rows.count).toBe(model.size);
    expect(JSON.stringify(loaded)).toBe(JSON.stringify([...model.values()]));
  };
  fc.assert(fc.property(fc.array(burst, { maxLength: 8 }), fc.constantFrom(1, 4), agrees), { seed: 1, numRuns: 40 });
});

test('keys that crowd one place under one secret are spread under another', () => {
  const placeOf = (key, secret) => printOf(key, secret).low & 255;
  const chosen = Array.from({ length: 100_000 }, (_, i) => `10.0.${i}`).filter((key) => placeOf(key) === 0);
  expect(chosen.length).toBeGreaterThan(300);
  for (const secret of [
    { high: 1, low: 3 },
    { high: 0, low: 2 },
  ]) {
    expect(new Set(chosen.map((key) => placeOf(key, secret))).size).toBeGreaterThan(170);
  }
  expect(randomSecret()).not.toEqual(randomSecret());
});

test('every character and the length reach both halves of a fingerprint', () => {
  const texts = [''];
  for (let length = 1; length <= 20; length++) {
    texts.push('a'.repeat(length));
    for (let at = 0; at < length; at++) texts.push(`${'a'.repeat(at)}b`.padEnd(length, 'a'));
  }
  for (const half of ['high', 'low']) expect(new Set(texts.map((text) => printOf(text)[half])).size).toBe(texts.length);
});
