// An install from git gets the root package alone. This fills its dist/ with all the others, and offers
// `@headgate/NAME` as `headgate/NAME`.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { cleanBuild } from './clean-build.mjs';
import { isModule, packages } from './packages.mjs';
import { root } from './run.mjs';

const dist = path.join(root, 'dist');

/**
 * `exports` may not point into a node_modules folder, so each entry is a small file that does.
 * @param {string} entry Such as `core/adapter`.
 * @param {boolean} hasDefault
 */
function forward(entry, hasDefault) {
  const file = path.join(dist, entry);
  const reexport = ['*', ...(hasDefault ? ['{ default }'] : [])]
    .map((what) => `export ${what} from '@headgate/${entry}';\n`)
    .join('');
  mkdirSync(path.dirname(file), { recursive: true });
  for (const extension of ['.js', '.d.ts', '.d.cts']) writeFileSync(file + extension, reexport);
  writeFileSync(`${file}.cjs`, `module.exports = require('@headgate/${entry}');\n`);
}

cleanBuild();
rmSync(dist, { recursive: true, force: true });

for (const { name, folder, manifest, entries } of packages) {
  // Here the packages find each other by their own names, and find everything else in the user's install.
  const copy = path.join(dist, 'node_modules', manifest.name);
  for (const file of ['package.json', ...manifest.files]) {
    cpSync(path.join(folder, file), path.join(copy, file), { recursive: true });
  }
  for (const entry of entries) {
    if (isModule(entry)) {
      const code = readFileSync(path.join(folder, manifest.exports[entry].import.default), 'utf8');
      forward(path.posix.join(name, entry), /^export default /m.test(code));
    } else {
      cpSync(path.join(folder, manifest.exports[entry]), path.join(dist, name, entry));
    }
  }
}
