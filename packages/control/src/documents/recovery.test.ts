import { expect, test } from 'vitest';
import { recovery } from './recovery.js';

const at = (lineage, revision, ...ids) => ({ lineage, revision, rules: ids.map((id) => ({ id, lineage })) });

test.each([
  ['a later revision', at('1', 2, 'a'), at('1', 3)],
  ['another revision of the same number', at('1', 2, 'a'), at('1', 2, 'b')],
  ['a join that another process has made', at('2', 1, 'b'), at('1', 6, 'a', 'b')],
])('%s is taken', (_, held, stored) => {
  expect(recovery(held, stored, '')).toBeUndefined();
});

test.each([
  ['nothing', undefined],
  ['an earlier revision', at('1', 1)],
])('%s is replaced by the held revision', (_, stored) => {
  const held = at('1', 2, 'a');
  expect(recovery(held, stored, '')).toBe(held);
});

test('two lines are joined alike whichever is stored, and the newer wins a rule that both have', () => {
  const [older, newer] = [at('1', 2, 'a', 'b'), at('2', 4, 'c', 'b')];
  const rules = [older.rules[0], newer.rules[1], newer.rules[0]];
  for (const joined of [recovery(older, newer, ''), recovery(newer, older, '')]) {
    expect(joined).toMatchObject({ lineage: '1', revision: 5, rules });
  }
});
