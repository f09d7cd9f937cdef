import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/run.mjs';
import { newFolder, PNPM, sh } from '../packaging/scratch.ts';

/** What the packages built in this checkout export. */
async function exportsIn(folder) {
  const entries = ['core/index', 'core/store', 'memory/index', 'valkey/index', 'postgres/index', 'control/index'];
  const urlOf = (entry) => pathToFileURL(path.join(folder, 'packages', `${entry.replace('/', '/dist/esm/')}.js`)).href;
  const urls = entries.map(urlOf).filter((url) => existsSync(new URL(url)));
  return Object.assign({}, ...(await Promise.all(urls.map((url) => import(url)))));
}

/** A folder with the files of a commit. */
export async function filesAt(commit) {
  await sh(root, `git cat-file -e ${commit}^{commit}`).catch((cause) => {
    throw new Error(`This test needs commit ${commit}. In a shallow clone: git fetch --unshallow`, { cause });
  });
  const folder = newFolder(`released-${commit}`);
  await sh(root, `set -o pipefail; git archive ${commit} | tar -x -C '${folder}'`);
  return folder;
}

async function buildRelease(commit) {
  const folder = await filesAt(commit);
  const filters = '--filter headgate --filter @headgate/control... --filter @headgate/memory';
  await sh(folder, `${PNPM} install --frozen-lockfile --ignore-scripts ${filters}`);
  await sh(folder, 'node scripts/build.mjs packages/control packages/memory');
  return folder;
}

/** What an earlier release's packages export. */
export const releaseAt = async (commit) => exportsIn(await buildRelease(commit));
export const current = await exportsIn(root);
