// Builds every package as an ES module and as CommonJS, then the examples. Folders given as arguments narrow that to
// them and what they depend on.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root, run } from './run.mjs';

/** @param {string[]} parts */
const has = (...parts) => existsSync(path.join(root, ...parts));

/** @param {string} parent */
const foldersIn = (parent) => readdirSync(path.join(root, parent)).map((name) => `${parent}/${name}`);

/** @type {Set<string>} Each folder comes after those that it refers to. */
const folders = new Set();

/** @param {string} folder */
function include(folder) {
  if (folders.has(folder) || !has(folder, 'tsconfig.json')) return;
  const { references = [] } = JSON.parse(readFileSync(path.join(root, folder, 'tsconfig.json'), 'utf8'));
  for (const reference of references) include(path.posix.join(folder, reference.path));
  folders.add(folder);
  // No reference, since the package would then not emit the files that the two share.
  include(`${folder}/dashboard`);
}

const chosen = process.argv.slice(2);
// Next.js builds its example, which is outside the workspace.
const all = [...foldersIn('packages'), ...foldersIn('examples')].filter((folder) => folder !== 'examples/nextjs');
for (const folder of chosen.length > 0 ? chosen : all) include(folder);

for (const folder of folders) if (has(folder, 'generate.mjs')) run('node', `${folder}/generate.mjs`);
run('tsc', '-b', ...folders);
for (const folder of folders) {
  if (!has(folder, 'tsconfig.cjs.json')) continue;
  run('tsc', '-p', `${folder}/tsconfig.cjs.json`);
  // A bundler reads `sideEffects` from the nearest manifest.
  const { sideEffects } = JSON.parse(readFileSync(path.join(root, folder, 'package.json'), 'utf8'));
  const manifest = JSON.stringify({ type: 'commonjs', sideEffects });
  writeFileSync(path.join(root, folder, 'dist/cjs/package.json'), `${manifest}\n`);
}
