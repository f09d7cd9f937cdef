import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test('the picture of the algorithms is what the engine does today', () => {
  const folder = new URL('../../docs/images/', import.meta.url);
  const drawn = execFileSync(process.execPath, ['algorithms.mjs'], { cwd: folder, encoding: 'utf8' });
  expect(readFileSync(new URL('algorithms.svg', folder), 'utf8')).toBe(drawn);
});
