import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { packages } from '../../scripts/packages.mjs';
import { freshClone, PNPM, sh } from './scratch.ts';

test('a change to one package releases all of them, at one version', async () => {
  const clone = await freshClone();
  const versionOf = ({ name }) =>
    JSON.parse(readFileSync(path.join(clone, 'packages', name, 'package.json'), 'utf8')).version;
  const versions = () => [...new Set(packages.map(versionOf))];
  async function release(bump) {
    writeFileSync(path.join(clone, '.changeset/koa.md'), `---\n'@headgate/koa': ${bump}\n---\n\nA change.\n`);
    await sh(clone, 'npm run changeset -- version');
  }

  await sh(clone, `${PNPM} install --frozen-lockfile --filter headgate`);
  await release('major');
  const major = Number.parseInt(packages[0].manifest.version, 10) + 1;
  expect(versions()).toEqual([`${major}.0.0`]);
  await release('minor');
  expect(versions()).toEqual([`${major}.1.0`]);

  await sh(clone, 'npm run pack');
  const packed = await sh(clone, `tar -xOzf tarballs/headgate-express-${major}.1.0.tgz package/package.json`);
  expect(JSON.parse(packed).dependencies['@headgate/core']).toBe(`${major}.1.0`);
  expect(await sh(clone, 'node packages/cli/bin/headgate.js --version')).toBe(`${major}.1.0`);
});
