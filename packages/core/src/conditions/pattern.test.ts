import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Field } from '../config/field.js';
import { compilePathPattern } from './pattern.js';

test('a pattern fits what the equivalent regular expression does, with the same captures', () => {
  const parts = fc.array(fc.constantFrom('**', ':', '*', 'a', 'b', 'a*', '*b', 'a*a', '*a*b*'), { maxLength: 5 });
  const paths = fc.array(fc.constantFrom('a', 'b', 'ab', 'ba', 'aa'), { maxLength: 6 });
  const property = fc.property(parts, paths, (written, segments) => {
    const pattern = `/${written.map((part, index) => (part === ':' ? `:v${index}` : part)).join('/')}`;
    const pieces = written.map((part, index) => {
      if (part === '**') return '(?:/[^/]+)*?';
      return part === ':' ? `/(?<v${index}>[^/]+)` : `/${part.replaceAll('*', '[^/]*')}`;
    });
    const oracle = new RegExp(`^${pieces.join('')}$`).exec(segments.map((segment) => `/${segment}`).join(''));
    const captures = compilePathPattern(new Field(pattern)).match(segments, segments);
    expect(captures).toEqual(oracle ? { ...oracle.groups } : undefined);
  });
  fc.assert(property, { seed: 3, numRuns: 5000 });
});

test('a variable may be named __proto__', () => {
  const captures = compilePathPattern(new Field('/:__proto__')).match(['a'], ['A']);
  expect(Object.entries(captures)).toEqual([['__proto__', 'A']]);
});
