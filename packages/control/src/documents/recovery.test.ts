import { expect, test } from 'vitest';
import { difference } from './difference.js';
import { trailAfter } from './format.js';
import { recovery } from './recovery.js';

const limitsOf = ({ rules }) => Object.fromEntries(rules.map(({ id, limit }) => [id, limit]));

/** Adds a revision for each set of limits to a line, which is newest first. */
function edited(line, ...states) {
  const longer = [...line];
  for (const limits of states) {
    const [{ lineage, revision, rules: before }] = longer;
    const rules = Object.entries(limits).map(([id, limit]) => ({ id, limit }));
    const changes = revision < 0 ? [] : difference(before, rules);
    longer.unshift({
      lineage,
      revision: revision + 1,
      action: 'replace',
      trail: trailAfter(longer[0]),
      rules,
      changes,
    });
  }
  return longer;
}

const begun = (lineage, ...states) => edited([{ lineage, revision: -1, trail: [], rules: [] }], ...states).slice(0, -1);

const recover = ([held], stored) => recovery(held, stored[0], async () => stored, '');

const shared = begun('1', { a: 9, b: 9, c: 9 }, { a: 8, b: 9, c: 9 });
const held = edited(shared, { a: 1, b: 9, c: 9 }, { a: 1, b: 9, c: 9, d: 1 });

test('a successor is taken, however far ahead, also when the history between has gone', async () => {
  const later = edited(held, { a: 2 }, { a: 3 }, { e: 1 });
  for (const stored of [later.slice(2), later, later.slice(0, 2)]) expect(await recover(held, stored)).toBeUndefined();
});

test('revisions too far apart for their trails go by their numbers', async () => {
  const far = edited(held, ...Array.from({ length: 40 }, (_, a) => ({ a })));
  expect(await recover(held, far)).toBeUndefined();
  expect(await recover(far, held)).toBe(far[0]);
});

test('nothing, or an earlier revision, is replaced by the held one', async () => {
  for (const stored of [[], shared]) expect(await recover(held, stored)).toBe(held[0]);
});

test.each([1, 2, 3])('%i edits on an old snapshot are joined with the lost ones, once', async (count) => {
  const states = [3, 2, 1].slice(-count).map((b) => ({ a: 8, b }));
  const branch = edited(shared, ...states);
  const joined = await recover(held, branch);
  expect(limitsOf(joined)).toEqual({ a: 1, b: 1, d: 1 });
  for (const other of [held, held.slice(1), branch]) expect(await recover(other, [joined, ...branch])).toBeUndefined();
});

test('a join by a process that was behind does not stop one that holds more', async () => {
  const branch = edited(shared, { a: 8, b: 1, c: 9 });
  const partly = await recover(held.slice(1), branch);
  expect(limitsOf(await recover(held, [partly, ...branch]))).toEqual({ a: 1, b: 1, c: 9, d: 1 });
});

test('a join of a third branch is an edit like any other', async () => {
  const branch = edited(shared, { a: 8, b: 1, c: 9 });
  const third = await recover(edited(shared, { a: 8, b: 9, c: 1 }), branch);
  expect(limitsOf(await recover(held, [third, ...branch]))).toEqual({ a: 1, b: 1, c: 1, d: 1 });
});

test('a line begun anew brings its edits, and not the looser rules that it began with', async () => {
  const anew = begun('2', { a: 9, b: 9, c: 9 }, { a: 9, b: 2 });
  const joined = await recover(held, anew);
  expect([joined.lineage, joined.revision, limitsOf(joined)]).toEqual(['1', 4, { a: 1, b: 2, d: 1 }]);
  expect(await recover(anew, [joined, ...anew])).toBeUndefined();
  expect(limitsOf(await recover(anew, shared))).toEqual({ a: 8, b: 2 });
});

test('without its history, every rule of a line begun anew counts as an edit', async () => {
  const anew = begun('2', {}, { e: 1 }, { e: 1, b: 2 });
  expect(limitsOf(await recover(held, anew.slice(0, 1)))).toEqual({ a: 1, b: 2, c: 9, d: 1, e: 1 });
});
