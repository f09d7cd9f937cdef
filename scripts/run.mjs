import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';

export const root = path.resolve(import.meta.dirname, '..');

/**
 * Runs a command in the repository's root, with its tools on the path. A failure ends this process.
 * @param {string} command
 * @param {string[]} args
 */
export function run(command, ...args) {
  const PATH = [path.join(root, 'node_modules', '.bin'), process.env.PATH].join(path.delimiter);
  const shell = process.platform === 'win32';
  const { status, error } = spawnSync(command, args, {
    cwd: root,
    stdio: 'inherit',
    shell,
    env: { ...process.env, PATH },
  });
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Runs the pnpm that package.json names, so that Node and npm are all it takes.
 * @param {string[]} args
 */
export function pnpm(...args) {
  const { packageManager } = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));
  run('npx', '--yes', packageManager, ...args);
}

/** @param {string[]} args */
export function install(...args) {
  pnpm('install', '--frozen-lockfile', ...args);
}
