import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './run.mjs';

/** The published packages. `name` is the folder's, and `entries` are the public subpaths, such as `./adapter`. */
export const packages = readdirSync(path.join(root, 'packages'))
  .map((name) => ({ name, folder: path.join(root, 'packages', name) }))
  .filter(({ folder }) => existsSync(path.join(folder, 'package.json')))
  .map(({ name, folder }) => {
    const manifest = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
    const entries = Object.keys(manifest.exports).filter((entry) => !['./internal', './package.json'].includes(entry));
    return { name, folder, manifest, entries };
  });

/**
 * Tells `./adapter` from a plain file such as `./schema.json`.
 * @param {string} entry
 */
export const isModule = (entry) => path.extname(entry) === '';
