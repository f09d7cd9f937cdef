import { inspect } from 'node:util';
import { expect, test, vi } from 'vitest';
import { HiddenValue, joinParts } from './hidden-key.js';
import { hiddenValue } from './key-text.js';

const digests = vi.hoisted(() => ({ count: 0 }));

vi.mock('./sha256.js', async (original) => {
  const { sha256 } = await original();
  const counted = (text) => {
    digests.count++;
    return sha256(text);
  };
  return { sha256: counted };
});

const hide = (value) => new HiddenValue(value, undefined);

/** How many of the values had to be digested. */
function missesAmong(values) {
  const before = digests.count;
  for (const value of values) hide(value).toString();
  return digests.count - before;
}

const valuesOf = (name, length) => Array.from({ length }, (_, i) => `${name}-${i}`.padEnd(40, '.'));

const LONG = 'x'.repeat(256);
/** Those that a careless hash would confuse: by a character's high bits, a place past the table, or an escape. */
const ALIKE = [
  ['a', 'á', 'š', 'aa', 'a\0', '\0a', 'é', '%u00E9', '\ud800', '\udc00', '"\\'],
  [LONG, `${LONG}x`, LONG + LONG, `a${LONG.slice(1)}b`, `b${LONG.slice(1)}a`, LONG.repeat(12)],
].flat();

test('its text is the digest, each time', () => {
  for (let i = 0; i < 3; i++) for (const value of ALIKE) expect(String(hide(value))).toBe(hiddenValue(value));
});

test('keys have one hash only if they have one text', () => {
  const keys = ALIKE.flatMap((value) => [
    hide(value),
    joinParts(['a', hide(value)]),
    joinParts([hide(value), 'a']),
    joinParts([hide('b'), hide(value)]),
    joinParts([hide(value), hide('b')]),
    joinParts(['(ip)', hide(value)], ''),
  ]);
  expect(new Set(keys.map(String)).size).toBe(keys.length);
  expect(new Set(keys.map(({ high, low }) => `${high} ${low}`)).size).toBe(keys.length);
});

test('it does not show its value', () => {
  expect(inspect(joinParts(['a', hide('hunter2')]), { depth: 9 })).not.toContain('hunter2');
});

test('a value is not digested until its text is wanted', () => {
  const before = digests.count;
  for (const value of valuesOf('unread', 100)) joinParts(['a', hide(value)]);
  expect(digests.count).toBe(before);
});

test('values that come again are kept, and a flood of new ones evicts few of them', () => {
  const regulars = valuesOf('regular', 2000);
  for (let round = 0; round < 20; round++) missesAmong(regulars);
  expect(missesAmong(regulars)).toBeLessThan(10);
  expect(missesAmong(valuesOf('flood', 100_000))).toBe(100_000);
  expect(missesAmong(regulars)).toBeLessThan(150);
});
