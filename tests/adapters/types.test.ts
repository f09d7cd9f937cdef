import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';

const tsc = path.join(import.meta.dirname, '../../node_modules/.bin/tsc');

// Nest's come apart, since its package must type the decision with no help from the others.
test.each(['types', 'types/nest'])("the apps in %s compile with no cast, and their mistakes don't", (folder) => {
  const { status, stdout } = spawnSync(tsc, ['-p', path.join(import.meta.dirname, folder)], { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});
