import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { packages } from '../../scripts/packages.mjs';
import { root } from '../../scripts/run.mjs';
import { freshClone, sh } from './scratch.ts';

const tools = path.join(root, 'tests/node_modules/.bin');
const BESIDE_THE_CODE = /^(package\.json|(README|CHANGELOG)\.md|LICENSE|dist\/cjs\/package\.json)$/;
let clone: string;

beforeAll(async () => {
  clone = await freshClone();
  await sh(clone, 'mkdir -p packages/core/dist/esm && touch packages/core/dist/esm/since-deleted.js && npm run pack');
});

test('packing writes one tarball for each package, and nothing that git sees', async () => {
  expect(readdirSync(path.join(clone, 'tarballs')).filter((name) => name.endsWith('.tgz'))).toHaveLength(
    packages.length,
  );
  expect(await sh(clone, 'git status --porcelain')).toBe('');
});

describe.each(packages)('$name', ({ name, folder, manifest }) => {
  const tarball = `tarballs/headgate-${name}-${manifest.version}.tgz`;
  const named = [...Object.values(manifest.exports), ...Object.values(manifest.bin ?? {})];

  function isNeeded(file) {
    const [, stem] = /^dist\/(?:esm|cjs)\/(.+?)\.(?:d\.c?ts|c?js)$/.exec(file) ?? [];
    if (!stem) return BESIDE_THE_CODE.test(file) || named.includes(`./${file}`);
    return !stem.endsWith('.test') && ['ts', 'cts'].some((it) => existsSync(path.join(folder, `src/${stem}.${it}`)));
  }

  test('holds its code, a README and the licence, and no more', async () => {
    const files = (await sh(clone, `tar -tzf ${tarball}`)).split('\n').map((file) => file.replace('package/', ''));
    expect(files.filter((file) => !isNeeded(file))).toEqual([]);
    expect(files).toContain('README.md');
    expect(await sh(clone, `tar -xOzf ${tarball} package/LICENSE`)).toBe(
      readFileSync(`${root}/LICENSE`, 'utf8').trim(),
    );
    expect(await sh(clone, `tar -xOzf ${tarball} package/package.json`)).not.toContain('workspace:');
  });

  test('passes publint', async () => {
    expect(await sh(clone, `"${tools}/publint" run --strict --level warning ${tarball}`)).toContain('All good');
  });

  test('has the right types under every kind of module resolution', async () => {
    const files = Object.keys(manifest.exports).filter((entry) => path.extname(entry) !== '');
    const output = await sh(
      clone,
      `"${tools}/attw" ${tarball} --no-definitely-typed --exclude-entrypoints ${files.join(' ')}`,
    );
    expect(output).toContain('No problems found');
  });
});
