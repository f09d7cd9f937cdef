import { expect, test } from 'vitest';
import { KnownRows } from './known-rows.js';

const bytesOf = (length, fill) => new Uint8Array(length).fill(fill);
const EXPIRY = 1.8e12;

function learn(known, name, bytes, version = 2 ** 32 - 1) {
  const row = known.acquire(name, 0, 0);
  row.learn(bytes, version, EXPIRY);
  known.release(row, 0);
}

function recall(known, name, serverTime = 0) {
  const row = known.acquire(name, 0, serverTime);
  known.release(row, 0);
  return [row.bytes, row.version];
}

test('a record that grows, shrinks or is emptied leaves its neighbours as they were', () => {
  const known = new KnownRows();
  for (const name of ['a', 'b', 'c']) learn(known, name, bytesOf(57, 9));
  for (const [version, length] of [89, 57, 2000, 0, 57].entries()) {
    const bytes = length > 0 ? bytesOf(length, version) : undefined;
    learn(known, 'b', bytes, version + 1);
    expect(recall(known, 'b')).toEqual([bytes, bytes ? version + 1 : 0]);
    for (const name of ['a', 'c']) expect(recall(known, name)).toEqual([bytesOf(57, 9), 2 ** 32 - 1]);
  }
  expect(recall(known, 'a', EXPIRY)).toEqual([undefined, 0]);
});

test('a flood of keys pushes out only the rows that nobody has needed meanwhile', () => {
  const known = new KnownRows();
  for (const name of ['idle', 'regular']) learn(known, name, bytesOf(57, 1), 5);
  for (let i = 0; i < 30_000; i++) {
    learn(known, `k${i}`, bytesOf(2000, 2));
    if (i % 5000 === 0) recall(known, 'regular');
  }
  expect([recall(known, 'idle')[1], recall(known, 'regular')[1]]).toEqual([0, 5]);
});
