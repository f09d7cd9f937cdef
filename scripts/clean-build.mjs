import { rmSync } from 'node:fs';
import path from 'node:path';
import { packages } from './packages.mjs';
import { install, run } from './run.mjs';

/** Builds the packages from nothing, so that the output of a deleted source file is not shipped. */
export function cleanBuild() {
  install('--filter', 'headgate', '--filter', '@headgate/*');
  for (const { folder } of packages) rmSync(path.join(folder, 'dist'), { recursive: true, force: true });
  run('node', 'scripts/build.mjs', ...packages.map(({ name }) => `packages/${name}`));
}
