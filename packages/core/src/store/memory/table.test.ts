import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Counter } from '../../algorithms/counter.ts';
import { absorb } from './fingerprint.ts';
import { COLUMNS } from './rows.ts';
import { Table } from './table.ts';

function seedOf(name) {
  const seed = { high: 0, low: 0 };
  absorb(name, seed);
  return seed;
}

const SEED = seedOf('rule');
const zone = { algorithm: 'fixed-window' };

function printOf(text, seed = SEED) {
  const print = { ...seed };
  absorb(text, print);
  return print;
}

test('a table agrees with a Map as it grows, changes and shrinks', () => {
  const burst = fc.record({
    removes: fc.boolean(),
    from: fc.nat(2500),
    count: fc.nat(2500),
    endsAt: fc.integer({ min: 1, max: 99 }),
  });
  const agrees = (bursts) => {
    const table = new Table(5000);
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
      expect(table.rows.get(lowest, COLUMNS.expiresAt)).toBe(Math.min(...[...model.values()].map((it) => it.endsAt)));
    }
    const loaded = [...model.keys()].map((key) => {
      const counter = new Counter();
      table.rows.load(table.find(printOf(String(key))), zone, counter);
      return counter;
    });
    expect(table.rows.count).toBe(model.size);
    expect(JSON.stringify(loaded)).toBe(JSON.stringify([...model.values()]));
  };
  fc.assert(fc.property(fc.array(burst, { maxLength: 8 }), agrees), {
    seed: Number(process.env.SEED ?? 1),
    numRuns: 40,
  });
});

test('a table finds its rows as it becomes large, and small again', () => {
  const table = new Table(50_000);
  const prints = Array.from({ length: 20_000 }, (_, key) => printOf(String(key)));
  const misplaced = (from) =>
    prints.filter((print, key) => key >= from && table.rows.get(table.find(print), COLUMNS.rank) !== key);
  for (const [key, print] of prints.entries()) table.add(print, Object.assign(new Counter(), { endsAt: 1 }), key);
  let removed = 0;
  for (const left of [20_000, 5000, 1030, 100, 1]) {
    for (; table.rows.count > left; removed++) table.remove(table.ranks.find(Number.MAX_VALUE));
    expect(misplaced(removed)).toEqual([]);
  }
});

test('keys that crowd one place in one process are spread in the next', async () => {
  const chosen = Array.from({ length: 150_000 }, (_, i) => `10.0.${i}`).filter((key) => (printOf(key).low & 255) === 0);
  expect(chosen.length).toBeGreaterThan(400);
  vi.resetModules();
  const next = await import('./fingerprint.ts');
  const print = { high: 0, low: 0 };
  next.absorb('rule', print);
  const seed = { ...print };
  const places = chosen.map((key) => {
    next.tabulate(key, print);
    next.mix(print, seed, print);
    return print.low & 255;
  });
  expect(new Set(places).size).toBeGreaterThan(170);
});

test('zones differ, also far into a long name, and a zone is not confused with a key', () => {
  const long = 'z'.repeat(600);
  const pairs = [
    ['a', 'b'],
    ['b', 'a'],
    ['a', 'a'],
    ['b', 'b'],
    [`${long}a`, 'a'],
    [`${long}b`, 'a'],
    [`a${long}`, 'a'],
  ];
  expect(new Set(pairs.map(([name, key]) => JSON.stringify(printOf(key, seedOf(name))))).size).toBe(pairs.length);
});

test('every character and the length reach the fingerprint', () => {
  const texts = [''];
  for (let length = 1; length <= 20; length++) {
    texts.push('a'.repeat(length));
    for (let at = 0; at < length; at++) texts.push(`${'a'.repeat(at)}b`.padEnd(length, 'a'));
  }
  expect(new Set(texts.map((text) => JSON.stringify(printOf(text)))).size).toBe(texts.length);
});
