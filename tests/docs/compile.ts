import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root } from '../../scripts/run.mjs';

const compilerOptions = {
  target: 'es2022',
  module: 'nodenext',
  moduleDetection: 'force',
  types: ['node'],
  strict: true,
  skipLibCheck: true,
  experimentalDecorators: true,
  emitDecoratorMetadata: true,
};

/** Compiles each snippet to `NAME.js`. The folder must be inside this package, where the built packages are found. */
export function compile(snippets, folder) {
  rmSync(folder, { recursive: true, force: true });
  for (const { name, line, code } of snippets) {
    const file = path.join(folder, `${name}.ts`);
    mkdirSync(path.dirname(file), { recursive: true });
    // The blank lines make an error name its line in the page.
    writeFileSync(file, '\n'.repeat(line) + code);
  }
  writeFileSync(path.join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  return spawnSync(path.join(root, 'node_modules/.bin/tsc'), ['--pretty', 'false'], { cwd: folder, encoding: 'utf8' });
}
