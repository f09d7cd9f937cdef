import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { packages } from '../../scripts/packages.mjs';
import { root } from '../../scripts/run.mjs';

const read = (name) => JSON.parse(readFileSync(path.join(root, name), 'utf8'));
const { dependencies, devDependencies } = read('package.json');
const isOurs = (name) => name.startsWith('@headgate/');

test('the root package, which an install from git gets, depends on just what the packages do', () => {
  const needed = packages.flatMap(({ manifest }) => Object.entries(manifest.dependencies ?? {}));
  const asText = (entries) => new Set(entries.map(([name, range]) => `${name}@${range}`));
  expect(asText(Object.entries(dependencies))).toEqual(asText(needed.filter(([name]) => !isOurs(name))));
});

// Without this lockfile, `npm install` takes pnpm's node_modules for its own and crashes.
test('package-lock.json is up to date', () => {
  const locked = read('package-lock.json').packages[''];
  const advice = 'Run: npm install --package-lock-only --ignore-scripts';
  expect([locked.dependencies, locked.devDependencies], advice).toEqual([dependencies, devDependencies]);
});

// Without it, TypeScript 7 cannot name our types in the declarations of a CommonJS app that pnpm installed.
test('every module has a default beside import and require', () => {
  const targets = packages.flatMap(({ manifest }) => Object.values(manifest.exports)).filter((it) => it.require);
  expect(targets.map((it) => it.default)).toEqual(targets.map((it) => it.require.default));
});

// They call each other's `/internal` entries, which may change in any release.
test('the packages depend on exactly their own version of each other', () => {
  const loose = packages.flatMap(({ manifest }) =>
    Object.entries(manifest.dependencies ?? {})
      .filter(([name, range]) => isOurs(name) && range !== 'workspace:*')
      .map(([name, range]) => `${manifest.name} wants ${name}@${range}`),
  );
  expect(loose).toEqual([]);
});
